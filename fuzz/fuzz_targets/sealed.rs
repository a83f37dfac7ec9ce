//! Any bytes are the letters of a word, and any text is sealed and found again.
#![no_main]

use std::collections::BTreeSet;

use libfuzzer_sys::fuzz_target;
use polydle_core::replay::challenge;
use polydle_core::replay::seal::{CHALLENGE_PREFIX, GAME_PREFIX, seal, unseal};
use polydle_fuzz::{assert_printable, cleaned, open_challenge, replays, verify};

fuzz_target!(|bytes: &[u8]| {
    replays(&[GAME_PREFIX.as_bytes(), bytes].concat()).map(verify).for_each(drop);

    let text = String::from_utf8_lossy(bytes);
    let word = seal(GAME_PREFIX, &text);
    match unseal(&word.as_bytes()[GAME_PREFIX.len()..]) {
        Ok(opened) => assert_eq!(opened, text.as_bytes()),
        Err(error) => assert!(text.len() > 256 << 10, "{error}"),
    }
    for code in [text.to_string(), seal(CHALLENGE_PREFIX, &text)] {
        if let Err(error) = open_challenge(&code) {
            assert_printable(&error);
        }
    }

    for record in replays(word.as_bytes()).filter_map(|replay| verify(replay).record) {
        // A sealed word has no `answers` line, so it cannot say on which side of it a note stood.
        let sorted = |text: String| text.lines().map(str::to_owned).collect::<BTreeSet<_>>();
        assert_eq!(sorted(cleaned(&record.sealed())), sorted(record.to_string()));
        let (game, again) = (record.game(), open_challenge(&challenge(record.game())).unwrap());
        assert_eq!((game.rules(), game.puzzle()), (again.rules(), again.puzzle()));
    }
});
