//! Any text is sealed in a site's link, which then opens just as the bare word does.
#![no_main]

use libfuzzer_sys::fuzz_target;
use polydle_core::replay::seal::{CHALLENGE_PREFIX, GAME_PREFIX, seal};
use polydle_fuzz::{assert_printable, open_challenge, replays, verify};

const SITE: &str = "https://example.org/games/#";

fuzz_target!(|text: &str| {
    let open = |code: &str| {
        let game = open_challenge(code).inspect_err(|error| assert_printable(error))?;
        Ok::<_, String>((game.rules().clone(), game.list().fingerprint(), game.answers().to_vec()))
    };
    let challenge = seal(CHALLENGE_PREFIX, text);
    assert_eq!(open(&format!("{SITE}{challenge}")), open(&challenge));

    let records = |link: String| {
        let records = replays(link.as_bytes()).filter_map(|replay| verify(replay).record);
        Vec::from_iter(records.map(|record| record.to_string()))
    };
    let game = seal(GAME_PREFIX, text);
    assert_eq!(records(format!("{SITE}{game}")), records(game));
});
