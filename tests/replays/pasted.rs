//! Replays as they come out of chat, mail and word processors.

use polydle::Verdict::{Invalid, Unfinished, Valid};

use crate::replays::fixtures::{
    GAME, assert_blames, changed, cleaned, each_line, first_lines, report, verdicts,
};

#[test]
fn decorated_lines_read_as_clean_ones() {
    for text in [
        format!("Hi all,\n[09:15] Bob: {GAME}nice one\n"),
        format!("```{}``` (edited)", GAME.trim_end()),
        format!("```text\n{GAME}```\n"),
        each_line(|line| format!("> > {line}\n>")),
        each_line(|line| format!(">>`{line}` (edited)")),
        each_line(|line| format!("\t{line}  \n\n# a comment on polydle 1")),
        each_line(|line| format!("\u{200e}{line}\u{200f}\u{feff}")),
        GAME.replace(' ', " \t\u{a0}\u{202f}"),
        GAME.replace('e', "e\u{200b}"),
    ] {
        assert_eq!(cleaned(text), GAME);
    }
}

#[test]
fn every_encoding_and_line_end_is_read() {
    for end in ["\r\n", "\r", "\u{b}", "\u{2028}", "\u{2029}"] {
        let text = format!("\u{feff}{}", GAME.replace('\n', end));
        assert_eq!(cleaned(&text), GAME);
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(cleaned(text.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()), GAME);
        }
        assert_blames(text.replace("score=5", "score=4"), Invalid, 13, "the score is 5, not 4");
    }
}

#[test]
fn other_spellings_read_as_the_canonical_one() {
    for (from, to) in [
        (
            "polydle 1\nrules dordle boards=2 guesses=7",
            "POLYDLE 1\nRules DORDLE Guesses=7 BOARDS=2",
        ),
        ("guesses=7", "guesses=7 difficulty=NORMAL sequence=False prefilled=0 adversary=false"),
        ("words tiny 5046f82c24e5c01c\nseed 7", "SEED 7 Deal=0\nWORDS Tiny 5046F82C24E5C01C"),
        ("words tiny", "words renamed"),
        ("2026-12-25T09:14:03Z", "2026-12-25t10:14:03.5+01:00"),
        ("1 slate ..Y.. Y..YG 4.0s", "1. SLATE bbybb yBByg 4S"),
        ("2 candy GGGGG ..... 9.5s", "2) Candy 🟩🟩🟧🟩🟩 ….. 9,5s"),
        (
            "2 candy GGGGG ..... 9.5s",
            "2 candy\nGGGGG\n\n⬛⬜\u{fe0f}⬛⬛:white_large_square:\n9.5s",
        ),
        ("3 those - ", "3 those\n— "),
        ("hint\nx-note", "HINT\nX-Note"),
        ("answers candy those", "Answers CANDY Those"),
        ("won guesses=3 score=5 time=12.0s", "WON time=12s Score=5 guesses=3"),
    ] {
        assert_eq!(cleaned(changed(from, to)), GAME);
    }
}

#[test]
fn a_game_typed_by_hand_is_filled_in() {
    for (from, to) in [
        (" boards=2 guesses=7", ""),
        (" guesses=7", ""),
        (" 5046f82c24e5c01c", ""),
        (" ..Y.. Y..YG", ""),
        ("answers candy those\n", ""),
        (" guesses=3 score=5", ""),
    ] {
        assert_eq!(cleaned(changed(from, to)), GAME);
    }
    let typed =
        cleaned("polydle 1\nrules wordle guesses=2\ngiven soare\n1 slate\n2 crony\nresult lost");
    assert!(typed.contains("rules wordle boards=1 guesses=2\nwords en5 "), "{typed}");
    assert!(typed.ends_with("2 crony .YY..\nanswers soare\nresult lost guesses=2 score=3\n"));
}

#[test]
fn the_named_ruleset_applies_only_when_a_size_is_left_out() {
    let rules_of = |line| {
        let record = report(format!("polydle 1\nrules octordle-sequence{line}\nseed a\n")).record;
        let rules = record.unwrap().game().rules().clone();
        (rules.boards, rules.guesses, rules.sequence)
    };
    assert_eq!(rules_of(""), (8, 15, true));
    assert_eq!(rules_of(" boards=4"), (4, 15, true));
    assert_eq!(rules_of(" sequence=false"), (8, 15, false));
    assert_eq!(rules_of(" boards=8 guesses=15"), (8, 15, false));
}

#[test]
fn notes_stay_in_place() {
    for line in 1..13 {
        let (above, below) = GAME.split_at(first_lines(line).len());
        let text = format!("{above}x-tool made by polydle 1\nx-empty\n{below}");
        assert_eq!(cleaned(&text), text);
    }
}

#[test]
fn a_name_that_looks_like_a_start_is_still_a_name() {
    let text = changed("Zoë B.", "fan of polydle 1");
    assert_eq!(cleaned(&text), text);
    let chat = format!("{}player one: {GAME}", first_lines(7));
    assert_eq!(verdicts(chat), [(1, Unfinished), (8, Valid)]);
}

#[test]
fn talk_about_polydle_starts_no_replay() {
    let chat =
        format!("I got polydle 1\nworking at last\nrules are rules\nresult: fun\n{GAME}polydle 1");
    assert_eq!(verdicts(chat), [(5, Valid)]);
}

#[test]
fn an_unfinished_replay_ends_where_the_chat_goes_on() {
    for chat in ["brb", "gg", "...", "polydle play --daily", "Bob: hm\n3 of us\nresult of the vote"]
    {
        let text = format!("{}{chat}\n", first_lines(7));
        assert_eq!(report(&text).record.unwrap().to_string(), first_lines(7), "{chat}");
        let next = text.lines().count() + 1;
        assert_eq!(verdicts(text + "12 Bob: " + GAME), [(1, Unfinished), (next, Valid)]);
    }
}

#[test]
fn chat_inside_a_replay_that_has_a_result_is_an_error() {
    assert_blames(changed("hint", "Bob: wow"), Invalid, 8, "\"Bob:\" is neither a keyword");
    assert_blames(changed("answers", "anwsers"), Invalid, 12, "did you mean \"answers\"?");
    assert_blames(first_lines(7) + "3 of us are leaving\n", Invalid, 8, "\"us\" is not a board's");
}

#[test]
fn a_replay_that_lost_its_start_is_not_skipped() {
    let headless = changed("polydle 1\n", "");
    assert_eq!(verdicts(format!("{headless}{GAME}")), [(1, Invalid), (13, Valid)]);
    assert_blames("hi\n> RESULT won guesses=3\n", Invalid, 2, "\"polydle 1\", is missing");
    assert_blames(each_line(|line| format!("<bob> {line}")), Invalid, 2, "in front");
    let after_chat = format!("{}brb\nrules dordle boards=2\n", first_lines(7));
    assert_eq!(verdicts(after_chat), [(1, Unfinished), (9, Invalid)]);
}

#[test]
fn bytes_that_are_not_utf8_matter_only_inside_a_replay() {
    assert_eq!(cleaned([b"caf\xe9\nZo\xeb: ", GAME.as_bytes(), b"\xff\n"].concat()), GAME);
    let latin1: Vec<u8> = GAME.chars().map(|character| character as u8).collect();
    assert_blames(latin1, Invalid, 5, "not UTF-8");
}

#[test]
fn a_last_line_that_was_cut_off_is_dropped() {
    for stump in
        ["2", "2 can", "2 candy GGG", "2 candy GGGGG ..... 9", "2 candy\nGGGGG ..", "hin", "\0\0"]
    {
        let report = report(first_lines(9) + stump);
        assert_eq!((report.verdict, report.problem), (Unfinished, None), "{stump}");
        let kept = report.record.unwrap().game().history().len();
        assert_eq!(kept, if stump.contains('\n') { 2 } else { 1 }, "{stump}");
    }
    assert_blames(first_lines(9) + "2 can\n", Invalid, 10, "too short");
    assert_blames(first_lines(12) + "result wo", Invalid, 13, "did you mean \"won\"?");
    assert_blames(first_lines(9).replace("..Y..", "..G..") + "2 can", Invalid, 7, "SLATE gives");
}
