//! Each limit admits what is at it, and names itself to what is past it.

use polydle::Verdict::{Invalid, Unfinished, Valid};
use polydle_core::replay::seal::{GAME_PREFIX, seal};

use crate::replays::fixtures::{
    GAME, assert_blames, changed, cleaned, first_lines, report, user, verdicts,
};

const LINE: usize = 64 << 10;
const REPLAY: usize = 8 << 20;

fn note_of(bytes: usize) -> String {
    format!("x-note {}", "n".repeat(bytes - 7))
}

#[test]
fn a_line_has_at_most_64_kib() {
    let with_note = |bytes| changed("x-note Kept As Written", &note_of(bytes));
    assert_eq!(cleaned(with_note(LINE)), with_note(LINE));
    for bytes in [LINE + 1, 9 * LINE] {
        assert_blames(with_note(bytes), Invalid, 9, "limit of 64 KiB");
    }
    assert_blames(changed("hint", &"z".repeat(LINE + 1)), Invalid, 8, "limit of 64 KiB");
}

#[test]
fn long_lines_outside_a_replay_are_skipped() {
    let long = "z".repeat(5 * LINE);
    let text = format!("{long}\n{}{long}\n{GAME}{long}", first_lines(7));
    assert_eq!(verdicts(text), [(2, Unfinished), (10, Valid)]);
}

#[test]
fn a_replay_has_at_most_8_mib() {
    let padded = |bytes: usize| {
        let padding = bytes - GAME.len();
        let comments = format!("#{}\n", " ".repeat(1022)).repeat(padding / 1024);
        changed("hint", &format!("{comments}{}hint", "\n".repeat(padding % 1024)))
    };
    assert_eq!(report(padded(REPLAY)).verdict, Valid);
    let over = padded(REPLAY + 1);
    assert_blames(&over, Invalid, over.lines().count(), "limit of 8 MiB");
    assert_eq!(verdicts(over + GAME)[1].1, Valid);
    assert_blames(seal(GAME_PREFIX, &"\n".repeat(REPLAY + 1)), Invalid, 1, "its limit is");
}

#[test]
fn no_replay_is_written_over_the_limit() {
    // Each control character is written as a symbol of three bytes.
    let notes = format!("x-note {}\n", "\u{7}".repeat(21_000)).repeat(140);
    let text = changed("hint\n", &format!("{notes}hint\n"));
    let run = user().pipe(&["rescore", "-"], &text).exits(0).warns("7 hint or x- lines are left");
    let record = report(&run.stdout).record.unwrap();
    assert_eq!((record.hints(), record.to_string() == run.stdout), (1, true));
}

#[test]
fn the_largest_game_is_valid() {
    let moves: String = (1..=999).map(|turn| format!("{turn} soare\n")).collect();
    let header = "polydle 1\nrules octordle boards=256 guesses=999\nwords en5\nseed a deal=9007199254740991\n";
    let text = cleaned(format!("{header}{moves}result lost score=256000\n"));
    assert_eq!(cleaned(&text), text);
    assert_blames(format!("{header}{moves}1000 soare\n"), Invalid, 1004, "limit of 999");
}

#[test]
fn numbers_and_names_past_their_limits_are_refused() {
    for (from, to, line, limit) in [
        ("boards=2", "boards=257".to_owned(), 2, "limit of 256"),
        ("guesses=7", "guesses=1000".to_owned(), 2, "limit of 999"),
        ("guesses=7", format!("guesses={}", "9".repeat(40)), 2, "limit of 999"),
        ("dordle", "d".repeat(65), 2, "1 to 64"),
        ("seed 7", "seed 7 deal=9007199254740992".to_owned(), 4, "limit of 9007199254740991"),
        ("seed 7", format!("given{}", " candy".repeat(257)), 4, "limit of 256"),
        ("Zoë B.", "ë".repeat(65), 5, "limit of 64"),
        ("Y..YG", "G".repeat(17), 7, "at most 16"),
        ("Y..YG", "- ".repeat(256), 7, "limit of 256"),
    ] {
        assert_blames(changed(from, &to), Invalid, line, limit);
    }
}
