//! `polydle log`, on 2026-03-02.

use serde_json::{Value, json};

use super::{replies, verifies_anywhere};
use crate::support::{Run, User};

fn log(user: &User, line: &str) -> Run {
    user.run(&[&["log", "--json"], &line.split(' ').collect::<Vec<_>>()[..]].concat())
}

/// Played, wins, and the two streaks of days.
fn tally(user: &User) -> Value {
    let [tally] = &user.run(&["stats", "wordle", "--json"]).exits(0).json()[..] else { panic!() };
    assert_eq!(tally["mode"], "elsewhere");
    json!([tally["played"], tally["wins"], tally["days"], tally["best_days"]])
}

#[test]
fn a_day_has_one_game_and_days_make_a_streak() {
    let user = User::at_noon();
    let kept = log(&user, "wordle slate zorbo abase").exits(0).json().remove(0);
    assert_eq!(
        json!([kept["verdict"], kept["outcome"], kept["guesses"]]),
        json!(["valid", "won", 3])
    );
    verifies_anywhere(&user.read(kept["file"].as_str().unwrap()));
    log(&user, "wordle slate might fight light right tight --answers night --date 2026-02-28")
        .exits(0);
    log(&user, "wordle slate abase --date yesterday").exits(0);
    assert_eq!(tally(&user), json!([3, 2, 2, 2]));

    log(&user, "wordle night --date 2026-02-28").exits(2).warns("--replace");
    log(&user, "wordle night --date 2026-02-28 --replace").exits(0);
    assert_eq!(tally(&user), json!([3, 3, 3, 3]));
    user.run(&["history"]).exits(0).prints("2026-03-01  Wordle elsewhere  won in 2");
    let daily = replies(&user, &["wordle", "--daily"], "slate\n{\"action\":\"giveup\"}").remove(2);
    assert!(daily["replay"].as_str().unwrap().contains("\ndaily 2026-03-02 game=1\n"));
}

#[test]
fn a_game_that_cannot_have_been_played_is_not_kept() {
    let user = User::at_noon();
    for (line, why) in [
        ("wordle slate crony --answers night", "not over"),
        ("wordle slate crony slate", "won at guess 1"),
        ("wordle slate cronyy", "`cronyy` does not have 5 letters"),
        ("wordle slate crony abase --hard", "guess 2"),
        ("dordle slate plant candy", "--answers"),
        ("wordle slate --date 2026-03-03", "future"),
        ("wordle --totals 1,2,3,4,5,6,7", "--lost"),
        ("wordle --totals 1,2 --streak 3 --best 2", "longer than the best"),
    ] {
        log(&user, line).exits(2).warns(why);
    }
    assert!(user.run(&["stats", "--json"]).exits(0).json().is_empty());
}

#[test]
fn later_games_add_to_the_totals() {
    let user = User::at_noon();
    log(&user, "wordle slate abase --date 2026-02-20").exits(0);
    let totals = "wordle --totals 0,12,98,170,90,28 --lost 14 --streak 77 --best 77";
    log(&user, totals).exits(0);
    assert_eq!(tally(&user), json!([412, 398, 77, 77]));
    log(&user, "wordle slate crony abase").exits(0);
    assert_eq!(tally(&user), json!([413, 399, 78, 78]));
    assert_eq!(user.run(&["stats", "--json"]).json()[0]["guesses"]["3"], 99);
    log(&user, &format!("{totals} --date 2026-02-28")).exits(0);
    assert_eq!(tally(&user), json!([413, 399, 1, 77]));
    log(&user, "wordle --words es5 --totals 0,0,5").exits(0);
    let played =
        Vec::from_iter(user.run(&["stats", "--json"]).json().iter().map(|it| it["played"].clone()));
    assert_eq!(played, [413, 5]);
    user.install("totals/wordle.toml", "words = 'en5'\n\nwins = 'many'");
    user.run(&["stats"]).exits(0).warns("wordle.toml is damaged (line 3: ");
    user.run(&["check"]).exits(1).warns("wordle.toml: line 3: ").prints("wordle+es5.toml: ok");
}

#[test]
fn the_review_and_the_coach_count_every_accepted_word_and_a_league_no_game() {
    let user = User::at_noon();
    user.install(
        "words/lists/few.toml",
        "name = 'few'\nanswers = 'cat dog'\nallowed = 'bat hat mat'",
    );
    user.install("settings.toml", "player = 'Ada'");
    log(&user, "wordle --words few dog ddd hat").exits(0);
    let moves = user.run(&["review", "last", "--json"]).exits(0).json();
    assert_eq!(moves[0]["left"], json!([4]));
    let summary = user.run(&["review", "last", "--json", "--summary"]).json().remove(0);
    let coached = user.run(&["stats", "--coach", "--json"]).exits(0).json().remove(0);
    assert_eq!((&coached["skill"], &coached["luck"]), (&summary["skill"], &summary["luck"]));
    user.run(&["league", user.home().to_str().unwrap(), "--each"]).prints("played elsewhere");
}

#[test]
fn assist_offers_to_keep_a_game_that_is_over() {
    let user = User::at_noon();
    user.install("words/lists/few.toml", "name = 'few'\nanswers = 'cat dog bat hat'");
    let assist = |lines| {
        user.pipe(&["assist", "wordle", "--words", "few", "--guesses", "2"], lines).exits(0)
    };
    assist("dog ...\nbat .GG\n:keep\n:keep dog\n")
        .prints("give its answer")
        .prints("won at guess 1");
    assist("dog ...\nbat .GG\n:keep hot\n").prints("colours of guess 1").omits("Kept");
    assist("dog ...\nbat .GG\n:keep hat\n").prints("Kept as your wordle of 2026-03-02");
    assist("cat GGG\n:keep\n").prints("Type :keep ").prints("Type :replace");
    assert_eq!(tally(&user), json!([1, 0, 0, 0]));
    assist("cat GGG\n:replace\n").prints("Kept");
    assert_eq!(tally(&user), json!([1, 1, 1, 1]));
}
