//! Which verdict a replay gets, and which line takes the blame.

use polydle::Verdict::{Invalid, Unchecked, Unfinished};

use crate::replays::fixtures::{GAME, assert_blames, changed, cleaned, first_lines, report};

#[test]
fn an_unreadable_line_is_named_with_its_cause() {
    for (from, to, line, message) in [
        ("polydle 1", "polydle 0", 1, "versions start at 1"),
        ("rules dordle boards=2 guesses=7\n", "", 1, "no rules line"),
        ("dordle", "dor/dle", 2, "not a valid name"),
        ("boards=2", "boards=two", 2, "whole number"),
        ("boards=2", "boards=2 boards=2", 2, "given twice"),
        ("boards=2", "boards=2 hard", 2, "not of the form"),
        ("boards=2", "boards=2 sequence=yes", 2, "true, false"),
        ("5046f82c24e5c01c", "5046", 3, "16 hex digits"),
        ("seed 7", "seed", 4, "needs a seed"),
        ("seed 7", "seed 7 dael=1", 4, "did you mean \"deal\"?"),
        ("seed 7", "seed 7\ngiven candy those", 5, "already has a seed or given line"),
        ("seed 7", "seed 7\ndaily 2026-02-30 game=1", 5, "not a date"),
        ("seed 7", "seed 7\ndaily 2026-12-25", 5, "game=1"),
        ("seed 7", "seed 7\ndaily 2026-12-25 game=0", 5, "from 1"),
        ("Zoë B.", "Zoë\nplayer Bob", 6, "already has a player line"),
        ("Zoë B.", "Zo\u{202e}ë", 5, "U+202E"),
        ("T09:14:03Z", "", 6, "not a time"),
        ("Y..YG 4.0s", "Y..YG 4.0s GGGGG", 7, "unexpected"),
        ("hint", "hint please", 8, "unexpected \"please\""),
        ("hint", "bot first 5046f82c24e5c01c", 8, "above the moves"),
        ("those\nresult", "those\n4 plant\nresult", 13, "no move can follow the answers"),
        ("those\nresult", "those\nanswers candy those\nresult", 13, "already has its answers"),
    ] {
        assert_blames(changed(from, to), Invalid, line, message);
    }
}

#[test]
fn a_false_claim_is_named_with_the_truth() {
    for (from, to, line, message) in [
        ("guesses=7", "guesses=1", 2, "at least 2 guesses"),
        ("boards=2 guesses=7", "boards=21 guesses=30", 2, "has only 20 answers"),
        ("seed 7\n", "", 2, "need a seed or given answers"),
        ("seed 7", "given candy", 4, "1 answer is given for 2 boards"),
        ("seed 7", "given candy candy", 4, "must differ"),
        ("seed 7", "given candy thxse", 4, "not a valid word"),
        ("seed 7", "daily 2026-12-25 game=1\nseed 7", 4, "this daily's seed is"),
        ("seed 7", "given candy those\ndaily 2026-12-25 game=1", 5, "cannot have given answers"),
        ("guesses=7", "guesses=7 prefilled=1", 7, "move 1 is prefilled"),
        ("Y..YG", "Y..GG", 7, "board 2: SLATE gives Y..YG, not Y..GG"),
        (" Y..YG", "\n\nY..GG", 9, "board 2"),
        (" Y..YG", "", 7, "2 cells, one for each board, not 1"),
        ("Y..YG", "-", 7, "not -"),
        ("9.5s", "3.9s", 10, "goes back from 4.0s to 3.9s"),
        ("candy those", "candy", 12, "2 answers, not 1"),
        ("time=12.0s", "time=11.9s", 13, "goes back"),
        ("guesses=3", "guesses=2", 13, "3 guesses, not 2"),
        ("won", "gave-up", 13, "the game was won"),
    ] {
        assert_blames(changed(from, to), Invalid, line, message);
    }
}

#[test]
fn a_game_ends_early_only_in_the_permitted_ways() {
    let bot = "bot first 0123456789abcdef\n";
    assert_blames(first_lines(4) + "result gave-up\n", Invalid, 5, "before making a guess");
    assert_blames(first_lines(7) + "result forfeit\n", Invalid, 8, "no bot line");
    assert_blames(first_lines(7) + "result lost\n", Invalid, 8, "6 guesses are left");
    assert!(cleaned(first_lines(7) + "result gave-up\n").ends_with("guesses=1 score=16\n"));
    assert!(cleaned(first_lines(4) + bot + "result forfeit\n").ends_with("guesses=0 score=16\n"));

    let rescue = "polydle 1\nrules r boards=4 guesses=9 prefilled=2\nwords tiny\nseed 7 deal=3\n";
    assert_blames(
        format!("{rescue}1 brine\n2 elder\nresult gave-up\n"),
        Invalid,
        7,
        "before making",
    );
    assert_blames(format!("{rescue}{bot}1 brine\nresult forfeit\n"), Invalid, 7, "2 prefilled");
}

#[test]
fn an_unreadable_line_is_blamed_before_an_earlier_false_one() {
    assert_blames(changed("Y..YG", "Y..GG").replace("score=5", "score=five"), Invalid, 13, "five");
    assert_blames(changed("Y..YG", "Y..GG").replace("3 those", "4 those"), Invalid, 7, "board 2");
}

#[test]
fn what_is_not_here_or_is_newer_is_unchecked() {
    for (from, to, line, message) in [
        ("polydle 1", "polydle 2", 1, "newer format"),
        ("polydle 1", "polydle 99999999999999999999", 1, "newer format"),
        ("boards=2", "boards=2 timed=true", 2, "unknown attribute \"timed\""),
        ("boards=2", "boards=2 difficulty=brutal", 2, "brutal"),
        ("dordle boards=2", "dordel", 2, "did you mean `dordle`?"),
        ("tiny 5046f82c24e5c01c", "huge 0123456789abcdef", 3, "huge is not here"),
        ("tiny 5046f82c24e5c01c", "en5 0123456789abcdef", 3, "en5 here has other words"),
        ("seed 7", "seed 7\ndaily 2026-12-25 game=1 script=0123456789abcdef", 5, "--daily-script"),
    ] {
        assert_blames(changed(from, to), Unchecked, line, message);
    }
    assert_blames(changed("polydle 1", "polydle 2").replace("hint", "undo"), Unchecked, 1, "newer");
}

#[test]
fn a_later_rule_may_change_how_any_line_is_written() {
    for novelty in ["clues=counts", "difficulty=brutal"] {
        for (from, to) in [
            ("Y..YG", "Y..YP"),
            ("..Y.. Y..YG", "1/0 2/1"),
            ("..Y.. Y..YG", "1 3"),
            ("Y..YG 4.0s", "Y..YG +1 4.0s"),
            ("hint", "undo"),
            ("seed 7", "seed 7 deck=2"),
            ("polydle 1", "polydle 1\nbot b 0123456789abcdef level=3"),
            ("boards=2", "boards=300"),
            ("boards=2", "boards=2 sequence=reverse"),
            ("won", "timed-out"),
            ("score=5", "score=4.5"),
        ] {
            let text = changed(from, to);
            assert_eq!(report(&text).verdict, Invalid, "{to}");
            let later = report(text.replacen("guesses=7", &format!("guesses=7 {novelty}"), 1));
            assert_eq!(later.verdict, Unchecked, "{novelty} {to}");
            assert!(later.problem.unwrap().message.contains("later release"), "{novelty} {to}");
        }
    }
}

#[test]
fn invalid_beats_unchecked_which_beats_unfinished() {
    let no_list = changed("5046f82c24e5c01c", "0123456789abcdef");
    assert_blames(no_list.replace("2 candy", "7 candy"), Invalid, 10, "move 2, not move 7");
    assert_blames(no_list.replace("seed 7", "seed 7\ndaily 2026-12-25 game=1"), Invalid, 5, "seed");
    let no_script = changed("seed 7", "seed 7\ndaily 2026-12-25 game=1 script=0123456789abcdef");
    assert_blames(no_script.replace("score=5", "score=4"), Invalid, 14, "the score is 5");
    assert_blames(changed("boards=2", "boards=2 x=1").replace("4.0s", "4.0"), Invalid, 7, "time");
    assert_blames(first_lines(7).replace("5046", "0000"), Unchecked, 3, "not here");
    for lines in 2..13 {
        assert_eq!(report(first_lines(lines)).verdict, Unfinished);
    }
}

#[test]
fn a_replay_says_how_it_is_not_standard() {
    let departures = |lines: &str| {
        let report = report(format!("polydle 1\n{lines}\n"));
        assert_eq!(report.is_standard(), report.departures().count() == 0);
        report.departures().collect::<Vec<_>>().join("; ")
    };
    assert_eq!(departures("rules octordle\nseed a"), "");
    assert_eq!(departures("rules octordle difficulty=ultra\nseed a"), "");
    assert_eq!(departures("rules absurdle"), "");
    assert_eq!(departures("rules octordle guesses=14\nseed a"), "14 guesses instead of 13");
    assert_eq!(departures("rules wordle\ngiven plant"), "answers chosen by hand");
    assert_eq!(departures("rules octordle-sequence sequence=false\nseed a"), "all boards shown");
    assert_eq!(departures("rules wordle\nwords en6\nseed a"), "the list en6 instead of en5");
    assert_eq!(
        departures("rules x boards=1 guesses=6\nwords en5\nseed a"),
        "no ruleset named x is installed"
    );
    assert!(!report(GAME).is_standard());
}
