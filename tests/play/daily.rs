//! The daily series, over days and time zones.

use crate::play::{DAILY, MONDAY, Player, TUESDAY, daily_answer, daily_puzzle, word_in};
use crate::support::{Run, User};

fn stats(user: &User, time: &str) -> [u64; 4] {
    let line = &user.at(time, "stats --json", "").json()[0];
    ["played", "wins", "streak", "days"].map(|key| line[key].as_u64().unwrap())
}

#[test]
fn a_series_goes_on_at_its_first_unfinished_game() {
    let user = User::new();
    let [first, second] = [1, 2].map(|game| daily_answer("2026-03-02", game));
    user.at(MONDAY, DAILY, &format!("{first}\naahed\n")).prints("daily 2026-03-02 #2");
    user.at(MONDAY, "play wordle --daily --hard", &second).prints("Resumed").prints("You won in 2");
    user.at(MONDAY, DAILY, "").prints("daily 2026-03-02 #3");
    user.at(TUESDAY, DAILY, "").prints("daily 2026-03-03:");
    user.run(&["verify", "--standard", user.home().to_str().unwrap()]).exits(0);
}

#[test]
fn the_date_is_the_players_own() {
    let new_york = "EST5EDT,M3.2.0,M11.1.0";
    for (zone, now, date) in [
        ("<+14>-14", "2026-03-02T10:00:00Z", "2026-03-03"),
        ("<-11>11", "2026-03-02T10:59:59Z", "2026-03-01"),
        // The day on which the clocks go forward has 23 hours.
        (new_york, "2026-03-08T04:59:59Z", "2026-03-07"),
        (new_york, "2026-03-09T04:00:00Z", "2026-03-09"),
    ] {
        let user = User::new();
        let mut command = user.command(&["play", "wordle", "--daily"]);
        command.env("TZ", zone).env("POLYDLE_NOW", now);
        Run::of(command, daily_answer(date, 1)).prints(date).prints("streak 1");
        assert!(user.replay().contains(&format!("started {now}\n")));
    }
}

#[test]
fn a_game_begun_before_midnight_belongs_to_that_day() {
    let user = User::new();
    user.at("2026-03-02T23:59:00", DAILY, "aahed\n");
    let [monday, tuesday] = ["2026-03-02", "2026-03-03"].map(|date| daily_answer(date, 1));
    user.at("2026-03-03T00:01:00", DAILY, &format!(":daily 2026-03-02\n{monday}\n{tuesday}"))
        .prints("Your daily of 2026-03-02 is unfinished")
        .omits("#2")
        .prints("2 days in a row");
    assert_eq!(stats(&user, TUESDAY), [2, 2, 2, 2]);
    assert_eq!(stats(&user, "2026-03-05T09:00:00"), [2, 2, 2, 0]);
}

#[test]
fn an_unfinished_daily_is_a_loss_once_a_later_one_is_begun() {
    let user = User::new();
    user.at(MONDAY, DAILY, &format!("{}\naahed\n", daily_answer("2026-03-02", 1)));
    user.at(TUESDAY, DAILY, "");
    assert_eq!(stats(&user, TUESDAY), [1, 1, 1, 1]);
    user.at(TUESDAY, DAILY, "aahed\n");
    assert_eq!(stats(&user, TUESDAY), [2, 1, 0, 1]);
    user.at(TUESDAY, "play wordle --date 2026-03-02", "").prints("2026-03-02 #3");
}

#[test]
fn past_days_count_for_no_streak_and_future_ones_are_refused() {
    let user = User::new();
    user.at(TUESDAY, DAILY, &daily_answer("2026-03-03", 1));
    let input = format!("{}\naahed\n:giveup\n", daily_answer("2026-03-02", 1));
    user.at(TUESDAY, "play wordle --daily --date 2026-03-02", &input)
        .prints("no streak")
        .prints("2026-03-02 #2");
    assert_eq!(stats(&user, TUESDAY), [3, 2, 1, 1]);
    user.at(TUESDAY, "play --daily --date 2026-03-04", "").exits(2).warns("in the future");
    user.at(TUESDAY, "play", ":daily 3/2/2026\n").prints("write it like 2026-03-03");
}

#[test]
fn a_league_asks_for_a_name_once() {
    let user = User::new();
    let league = "play wordle --daily --league Office";
    user.at(MONDAY, league, "Ada L\naahed\n").prints("What is your player name?");
    assert!(user.replay().contains("daily 2026-03-02 game=1 league=office\nplayer Ada L\n"));
    assert!(!user.replay().contains(&daily_puzzle("2026-03-02", 1).0));
    user.at(TUESDAY, league, "").omits("player name");
}

#[test]
fn todays_daily_cannot_be_previewed() {
    let user = User::new();
    let (seed, deal) = daily_puzzle("2026-03-02", 1);
    let previews = [
        format!("{DAILY} --bot first"),
        format!("{DAILY} --guesses 20"),
        format!("{DAILY} --daily-script standard --bot first"),
        format!("play wordle --seed {seed} --deal {deal} --guesses 20"),
        format!("play wordle --seed {seed} --deal {deal} --bot first"),
        format!("arena first --rules wordle --seed {seed} --deal {deal} --games 1"),
    ];
    user.at(MONDAY, DAILY, "aahed\n");
    for command in &previews {
        user.at(MONDAY, command, "").exits(2).warns("finish it first");
    }
    user.at(MONDAY, DAILY, ":giveup\n");
    for command in &previews {
        user.at(MONDAY, command, "").exits(0);
    }
    let tomorrow = format!("play wordle --seed {seed} --deal {}", deal + 1);
    user.at(MONDAY, &tomorrow, "").exits(2).warns("still to come");
}

#[test]
fn a_friends_copy_of_todays_daily_is_played_as_the_daily() {
    let (ada, bob) = (User::new(), User::new());
    let answer = daily_answer("2026-03-02", 1);
    let code =
        word_in(&ada.at(MONDAY, DAILY, &format!("{answer}:challenge\n")).stdout, "polydle-play-");
    bob.write("ada.replay", ada.replay().replace("daily 2026-03-02 game=1\n", ""));
    bob.at(MONDAY, "show ada.replay", "").exits(2).warns("--spoil");
    bob.at(MONDAY, &format!("play --challenge {code}"), "aahed\n").prints("daily 2026-03-02");
    bob.at(MONDAY, "play --against ada.replay", &answer).prints("You won in 2");
    bob.at(MONDAY, "show ada.replay", "").exits(0);
    assert_eq!(stats(&bob, MONDAY), [1, 1, 1, 1]);
}

#[test]
fn a_weekly_puzzle_is_played_once() {
    let (user, weekly) = (User::new(), "play wordle --daily --daily-script weekly");
    user.at(MONDAY, weekly, "aahed\n");
    assert!(user.replay().contains(" script="));
    user.at(TUESDAY, weekly, ":giveup\n").prints("Resumed");
    user.at(TUESDAY, weekly, "").prints("daily 2026-03-03 #2");
}

#[test]
fn daily_mode_survives_a_game_that_has_no_daily() {
    let user = User::new();
    user.install("settings.toml", "mode = 'daily'");
    user.at(MONDAY, "play absurdle", ":rules wordle\n").prints("Wordle · daily 2026-03-02");
}

#[test]
fn an_extra_game_left_behind_does_not_break_the_streak_shown_first() {
    let user = User::new();
    user.at(MONDAY, DAILY, &format!("{}\naahed\n", daily_answer("2026-03-02", 1)));
    user.at(TUESDAY, DAILY, &daily_answer("2026-03-03", 1))
        .prints("streak 2 days in a row (best 2).");
    user.at(TUESDAY, "stats", "").prints("Streak 2 days in a row (best 2), 1 win in a row");
}

#[test]
fn a_daily_on_another_list_says_so_in_its_title() {
    let user = User::new();
    let title = "Wordle (es5) 2026-03-02 X/6";
    (user.at(MONDAY, "play wordle --daily --words es5", "perro\n:giveup\n:share\n").prints(title))
        .prints("Wordle (es5) · daily 2026-03-02");
    user.at(MONDAY, "show last --share", "").prints(title);
    user.at(MONDAY, DAILY, "aahed\n:giveup\n:share\n").prints("Wordle 2026-03-02 X/6");
}
