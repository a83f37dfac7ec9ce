//! Any bytes are a chat's export. A text gives the same games with a byte order mark as without.
#![no_main]

use libfuzzer_sys::fuzz_target;
use polydle::internals::league::chat::Chats;
use polydle_fuzz::assert_printable;

fn games(bytes: &[u8]) -> Option<usize> {
    let mut chats = Chats::new(None);
    let read = chats.read("chat", bytes, &mut |text| _ = std::io::copy(text, &mut std::io::sink()));
    read.inspect_err(|error| assert_printable(&error.to_string())).ok().map(|()| chats.games())
}

fuzz_target!(|bytes: &[u8]| {
    let found = games(bytes);
    if str::from_utf8(bytes).is_ok_and(|text| !text.starts_with(['P', '\u{feff}'])) {
        assert_eq!(found, games(&["\u{feff}".as_bytes(), bytes].concat()));
    }
});
