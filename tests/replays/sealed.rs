//! Sealed replays, wherever they turn up.

use polydle::Verdict::{Invalid, Unfinished, Valid};
use polydle::Verifier;
use polydle_core::replay::seal::{CHALLENGE_PREFIX, GAME_PREFIX, seal, unseal};

use crate::replays::fixtures::{
    GAME, assert_blames, changed, cleaned, first_lines, report, reports, user, verdicts,
};

fn word() -> String {
    report(GAME).record.unwrap().sealed()
}

#[test]
fn a_sealed_replay_leaves_out_cells_and_answers() {
    let text = unseal(word().strip_prefix(GAME_PREFIX).unwrap().as_bytes()).unwrap();
    let expected = first_lines(6)
        + "1 slate 4.0s\nhint\nx-note Kept As Written\n2 candy 9.5s\n3 those 12.0s\n"
        + "result won guesses=3 score=5 time=12.0s\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

#[test]
fn sealed_words_are_found_anywhere_outside_a_replay() {
    let word = word();
    for text in [
        format!("Zoë: done! {word}."),
        format!("# {}\n", word.to_uppercase()),
        format!("> `{}\u{200b}{}` (edited)", &word[..40], &word[40..]),
        format!(r#"[{{"text":"3/7\n{word}\nbeat that"}}]"#),
    ] {
        assert_eq!(cleaned(text), GAME);
    }
    let mixed = format!("{}{word} {word}\n{GAME}", first_lines(7));
    assert_eq!(verdicts(mixed), [(1, Unfinished), (8, Valid), (8, Valid), (9, Valid)]);
    assert_eq!(verdicts(changed("Kept As Written", &word)), [(1, Valid)]);
}

#[test]
fn an_unfinished_replay_does_not_swallow_the_sealed_ones_after_it() {
    let word = word();
    for stamp in ["25 Dec 09:15 Bob:", "#games", "Daily", "Player 2:", "hint", "result:"] {
        let chat = format!("{}{stamp} {word}\n{stamp} {word}\n", first_lines(7));
        assert_eq!(verdicts(chat), [(1, Unfinished), (8, Valid), (9, Valid)], "{stamp}");
    }
    assert_eq!(verdicts(changed("hint", &format!("# {word}"))), [(1, Valid)]);
}

#[test]
fn a_word_may_follow_a_result_and_its_mark() {
    for mark in [" (bearbeitet) Bob: ", "\",\"", "</p><p>", " edited "] {
        let text = format!("{}{mark}{}\n", GAME.trim_end(), word());
        assert_eq!(verdicts(&text), [(1, Valid), (13, Valid)], "{mark}");
        assert_eq!(verdicts(text.replace("hint", "hmm")), [(1, Invalid), (13, Valid)], "{mark}");
    }
}

#[test]
fn a_name_or_a_note_is_not_taken_for_a_sealed_replay() {
    let name = format!("{GAME_PREFIX}{}", "a".repeat(51));
    assert_eq!(verdicts(changed("Zoë B.", &name)), [(1, Valid)]);
    for line in [format!("# {name}"), format!("x-note {}", word())] {
        assert_eq!(verdicts(format!("{}{line}\n", first_lines(7))), [(1, Unfinished)]);
    }
}

#[test]
fn sealed_words_are_found_in_a_line_of_any_length() {
    let export = format!(r#"{{"user":"Zoë","text":"{}"}},"#, word()).repeat(1500);
    assert!(export.len() > 400_000);
    assert_eq!(verdicts(export), [(1, Valid); 1500]);
}

#[test]
fn a_wrapped_word_is_joined() {
    let word = word();
    let wrapped = |width: usize, gap: &str| {
        let parts: Vec<_> = word.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        parts.join(gap)
    };
    for gap in ["\n", "\r\n> > ", " ", "\n\n&gt; ", "=\n", "-\n", "\\n", "<wbr>", "`\n`", "\u{ad}"]
    {
        for width in [8, 13, 40, 76, word.len() - 1] {
            let text = format!("my game:\n{}\nbeat that\n", wrapped(width, gap));
            assert_eq!(cleaned(&text), GAME);
            assert_eq!(report(text).line, 2);
        }
    }
    let (twice, lines) = (format!("{0}\n{0}\n{GAME}", wrapped(60, "\n")), word.len().div_ceil(60));
    assert_eq!(verdicts(twice), [(1, Valid), (1 + lines, Valid), (1 + 2 * lines, Valid)]);
    assert_blames(wrapped(60, "\n") + "aa", Invalid, 1, "damaged or cut off");
    let cut = format!("{}\nwas cut\n{word}\n{}\n{GAME}", &word[..70], &word[..70]);
    assert_eq!(verdicts(cut), [(1, Invalid), (3, Valid), (4, Invalid), (5, Valid)]);
    assert_eq!(verdicts("a polydle-game- word is sealed\npolydle - game - on\n"), []);
    assert_eq!(user().run(&["rescore", &wrapped(60, "\n")]).exits(0).stdout, GAME);
}

#[test]
fn a_short_word_cannot_hold_a_flood_of_replays() {
    let word = seal(GAME_PREFIX, &"polydle 1\nx-a\n".repeat(100));
    let reports = reports(&word);
    assert!(reports.len() < word.len() / 7);
    assert!(reports.last().unwrap().problem.as_ref().unwrap().message.contains("too many replays"));
    assert_eq!(verdicts(seal(GAME_PREFIX, &GAME.repeat(500))), [(1, Valid); 500]);
}

const PADDINGS: [&str; 5] = ["hint\n", "# gg\n", "\n", "x-note hello\n", "         \n"];

#[test]
fn padding_is_refused_and_the_games_beside_it_count() {
    for padding in PADDINGS {
        let padded = |bytes: usize| {
            seal(
                GAME_PREFIX,
                &changed("hint\n", &(padding.repeat(bytes / padding.len()) + "hint\n")),
            )
        };
        assert_blames(padded(1 << 20), Invalid, 1, "more than a game needs");
        // Each of these is harmless alone, so the limit must be on all of them together.
        let chat = format!("{}\n", padded(100_000)).repeat(40) + &word();
        let valid = verdicts(chat).into_iter().filter(|&(_, verdict)| verdict == Valid);
        assert_eq!(Vec::from_iter(valid.map(|(line, _)| line)), [1, 2, 41], "{padding:?}");
    }
}

#[test]
fn a_challenge_holds_a_puzzle_and_no_padding() {
    let open = |text: &str| Verifier::built_in().open_challenge(&seal(CHALLENGE_PREFIX, text));
    let puzzle = "polydle 1\nrules wordle\nseed a\n";
    assert!(open(puzzle).is_ok());
    for padding in PADDINGS {
        let error = open(&(puzzle.to_owned() + &padding.repeat(70_000))).unwrap_err();
        assert!(error.to_string().contains("more than a game needs"), "{error}");
    }
    assert!(open(&format!("{puzzle}hint\n")).is_err());
    assert!(open(&seal(GAME_PREFIX, puzzle)).is_err());
}

#[test]
fn the_longest_game_opens_however_many_share_a_file() {
    let moves: String = (1..=999).map(|turn| format!("hint\nhint\n{turn} soare\n")).collect();
    let header = "polydle 1\nrules wordle boards=1 guesses=999\nwords en5\nseed a\n";
    let word = seal(GAME_PREFIX, &format!("{header}{moves}result lost\n"));
    assert_eq!(verdicts(format!("{word} ").repeat(30)), [(1, Valid); 30]);
}

#[test]
fn polydle_seals_no_word_that_it_would_refuse() {
    let text = changed("hint\n", &"hint\n".repeat(70_000));
    assert_eq!(cleaned(report(&text).record.unwrap().sealed()), text);
}

#[test]
fn a_damaged_word_is_invalid() {
    let word = word();
    assert_blames(format!("\n{}\n", &word[..word.len() - 9]), Invalid, 2, "damaged or cut off");
    assert_blames(word.replace('a', "b").replace("gbme", "game"), Invalid, 1, "damaged or cut off");
    assert_blames(seal(GAME_PREFIX, "hello"), Invalid, 1, "holds no replay");
    assert_blames(seal(GAME_PREFIX, &word), Invalid, 1, "sealed twice");
}

#[test]
fn a_false_line_inside_a_word_is_blamed_on_the_line_of_the_word() {
    let text = format!("hi\n{}", seal(GAME_PREFIX, &changed("score=5", "score=4")));
    assert_blames(text, Invalid, 2, "the score is 5, not 4 (line 13 of the sealed replay)");
}

#[test]
fn a_word_can_be_the_argument_itself() {
    assert_eq!(user().run(&["rescore", &word()]).exits(0).stdout, GAME);
}
