//! `rescore` mends what follows from the puzzle and the guesses, and nothing else.

use crate::replays::fixtures::{GAME, changed, cleaned, first_lines, user};
use crate::support::{Run, User};

fn rescore(text: &str) -> Run {
    user().pipe(&["rescore", "-"], text)
}

#[test]
fn each_false_claim_is_corrected_and_named() {
    let text = changed("Y..YG", "YY.YG")
        .replace("seed 7", "seed 7\ndaily 2020-01-01 game=1")
        .replace("2 candy", "5 candy")
        .replace("candy those", "candy plant")
        .replace("won guesses=3 score=5", "lost guesses=4 score=9");
    let run = rescore(&text).exits(0);
    assert_eq!(run.stdout, GAME);
    let corrections = run.stderr.lines().filter(|line| line.contains(": corrected: "));
    let lines: Vec<_> = corrections.map(|line| line.split(':').nth(2).unwrap()).collect();
    assert_eq!(lines, ["5", "8", "11", "13", "14", "14", "14"]);
}

#[test]
fn what_it_prints_is_true() {
    let run = rescore(&changed("9.5s", "1.0s").replace("time=12.0s", "time=2s")).exits(0);
    assert_eq!(cleaned(&run.stdout), changed("9.5s", "4.0s"));
    rescore(&(first_lines(7) + "result won\n"))
        .exits(0)
        .prints("result gave-up guesses=1 score=16\n");
    assert_eq!(rescore(&first_lines(11)).exits(0).stdout, GAME);
    assert_eq!(
        rescore(&(first_lines(9) + "2 can")).exits(3).warns("cut off").stdout,
        first_lines(9)
    );
}

#[test]
fn what_cannot_be_mended_fails_and_hides_no_other_replay() {
    for (from, to, status, cause) in [
        ("4.0s", "4.0", 1, "not a time"),
        ("slate", "slatx", 1, "not a valid word"),
        ("answers", "4 plant\nanswers", 1, "no move can follow"),
        ("5046", "0000", 3, "--words"),
    ] {
        let run = rescore(&(changed(from, to) + GAME)).exits(status).warns(cause);
        assert_eq!(run.stdout, GAME);
    }
}

#[test]
fn json_describes_the_mended_game() {
    let reports =
        user().pipe(&["rescore", "-", "--json"], changed("score=5", "score=4")).exits(0).json();
    assert_eq!((&reports[0]["verdict"], &reports[0]["score"]), (&"valid".into(), &5.into()));
    assert_eq!(reports[0]["corrections"][0]["message"], "the score is 5, not 4");
}

#[test]
fn todays_daily_is_shown_only_to_someone_who_has_finished_it_or_insists() {
    let today = |user: &User, arguments: &[&str], input: &str| {
        let mut command = user.command(arguments);
        command.env("POLYDLE_NOW", "2027-03-01T12:00:00Z");
        Run::of(command, input)
    };
    let (friend, me) = (User::new(), User::new());
    today(&friend, &["play", "wordle", "--daily"], "soare\n:giveup\n").exits(0);
    let replay = today(&friend, &["rescore", "last"], "").exits(0).stdout;

    today(&me, &["verify", "-"], &replay).exits(0);
    today(&me, &["rescore", "-"], &replay).exits(2).warns("--spoil").omits("soare");
    assert_eq!(today(&me, &["rescore", "-", "--spoil"], &replay).exits(0).stdout, replay);
}
