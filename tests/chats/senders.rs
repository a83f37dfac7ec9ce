//! What senders settle about replays.

use crate::chats::story::{android, exports, said, wordle};
use crate::chats::{case, league, rows, standings};
use crate::support::User;

/// A replay of the daily of the 20th, given up after `guesses`, begun at this hour.
fn replay(player: &[&str], hour: u8, guesses: &str) -> String {
    let user = User::new();
    let mut play =
        user.command(&[&["play", "wordle", "--daily", "--save", "game.replay"], player].concat());
    play.env("POLYDLE_NOW", format!("2026-11-20T{hour:02}:00:00Z"))
        .env_remove("USER")
        .env_remove("LOGNAME");
    crate::support::Run::of(play, format!("{guesses}\n:giveup\n")).exits(0);
    user.read(user.folder().join("game.replay"))
}

#[test]
fn a_borrowed_name_is_left_out_and_false_squares_are_flagged() {
    let (user, chat) = (User::new(), case("borrowed-name.txt"));
    assert_eq!(standings(&user, &[&chat]), ["1 ana 3", "2 bo 4", "3 cy 5"]);
    league(&user, &[&chat])
        .prints(":17 (ana): posted by bo, and that name belongs to ana")
        .prints(":22 (cy): its squares are not those of the replay")
        .omits("Also found");
}

#[test]
fn a_game_marked_late_is_off_day_and_one_from_the_future_is_left_out() {
    let (user, late) = (User::new(), case("played-next-day.replay"));
    assert_eq!(standings(&user, &[&late]), ["1 ana 3"]);
    assert_eq!(standings(&user, &[&late, "--off-day"]).len(), 2);
    assert_eq!(standings(&user, &[&case("from-the-future.replay"), "--off-day"]), ["1 ana 3"]);
}

#[test]
fn the_first_posted_counts_and_a_nameless_game_is_its_senders() {
    let named = |name, hour, guesses| replay(&["--player", name], hour, guesses);
    let nameless = named("x", 9, "aahed").replace("player x\n", "");
    let chat = [
        said(20, "Bo", &named("Ada", 1, "crows")),
        said(20, "Ada", &named("Ada", 9, "aahed")),
        said(20, "Ada", &named("Ada", 7, "slats")),
        said(20, "Cy", &nameless),
        said(20, "Di", &named("fox", 9, "aahed")),
        said(20, "Bo", &named("Fox", 8, "slats")),
        wordle(20, "Bo", 2),
    ];
    let user = User::new();
    for (number, export) in exports(&chat).iter().enumerate() {
        user.write("chat", export);
        let found = rows(
            &league(&user, &["chat", "--each", "--json"]).exits(0),
            &["player", "site", "counted"],
        );
        let expected = "Ada null false,Ada null true,Ada null false,Cy null true,fox null true,Fox null false,Bo wordle true";
        assert_eq!(found.join(","), expected, "{number}");
    }
    user.write("chat", android(&chat));
    league(&user, &["chat"]).prints("wordle dailies").prints("1 claimed wordle share");
    league(&user, &["chat", "--site", "wordle"]).prints("Also found: 6 replays");
}

#[test]
fn a_sealed_replay_in_json_of_no_known_export_still_counts() {
    let user = User::new();
    user.write("game.replay", replay(&["--player", "Ada"], 9, "aahed"));
    let game = user.run(&["show", "game.replay", "--sealed"]).exits(0).stdout;
    for message in
        [serde_json::json!({"body": game}), serde_json::json!({"timestamp": 7, "text": game})]
    {
        user.write("chat.json", serde_json::json!({"messages": [message]}).to_string());
        assert_eq!(standings(&user, &["chat.json"]), ["1 Ada 7"]);
    }
}

#[test]
fn a_quoted_replay_counts_only_under_its_senders_name() {
    let quoted = |name| format!(">>> {}", replay(&["--player", name], 9, "aahed"));
    let user = User::new();
    let chat = [
        said(20, "Bo", &quoted("x").replace("player x\n", "")),
        said(20, "Cy", &quoted("fox")),
        said(20, "Di", &quoted("Di")),
    ];
    user.write("chat", android(&chat));
    assert_eq!(standings(&user, &["chat"]), ["1 Di 7"]);
}
