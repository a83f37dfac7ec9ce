//! A referee that is away, and replies that are lost or false.

use serde_json::json;

use crate::client::league::{League, PLAY, Pipe, play, replays_at_home};
use crate::client::relay::Answer;
use crate::support::User;

#[test]
fn a_referee_that_is_away_never_gives_way_to_the_local_daily() {
    let (league, user) = (League::of(&["wordle"]), User::at_noon());
    let link = format!("{}/?key={}", league.server.url, league.server.join("Ada"));
    user.run(&["play", "--join", &link]).exits(0);
    league.server.stop();
    play(&user, &["wordle"], "aahed\n").exits(2).warns("is away").warns("Nothing is lost");
    user.pipe(&["play", "wordle"], ":set league office\n:daily\n").exits(0).prints("is away");
    for damaged in ["key = sesame", "referee = 'sesame'"] {
        user.install("leagues/office.toml", damaged);
        play(&user, &["wordle"], "aahed\n").exits(2).warns("is damaged").omits("sesame");
    }
    assert_eq!(replays_at_home(&user), 0);
    user.pipe(&["play", "--league", "club", "--player", "Ada"], "aahed\n").exits(0);
    assert_eq!(replays_at_home(&user), 1);
}

#[test]
fn a_join_whose_reply_is_lost_does_not_cost_the_name() {
    let (league, user) = (League::of(&["wordle"]), User::at_noon());
    let join = ["play", "--join", &league.invite(), "--player", "Ada"];
    league.relay.set(|_, _| None);
    user.run(&join).exits(2).warns("is away");
    league.relay.mend();
    user.run(&join).exits(0).prints("as Ada");
}

#[test]
fn a_guess_whose_reply_is_lost_is_played_once() {
    let league = League::of(&["wordle"]);
    let user = league.member("Ada");
    let (mut pipe, _) = Pipe::open(&user, &PLAY);
    league.relay.set(|_, _| None);
    let reply = pipe.send("aahed");
    assert_eq!(
        json!([reply["refused"]["reason"], reply["game"]["turn"]]),
        json!(["unavailable", 1])
    );
    league.relay.mend();
    let reply = pipe.send("aahed");
    assert_eq!(json!([reply["refused"], reply["game"]["history"]]), json!([null, ["aahed"]]));

    let mut is_first = true;
    league.relay.set(move |_, answer| (!std::mem::take(&mut is_first)).then_some(answer));
    let reply = pipe.send(r#"{"action": "giveup"}"#);
    assert_eq!(json!([reply["refused"], reply["game"]["outcome"]]), json!([null, "gave-up"]));
}

#[test]
fn whatever_answers_a_guess_stays_text_and_the_game_goes_on() {
    // The referee gets each of these guesses, so the game must be a long one.
    let league = League::of(&["octordle"]);
    let user = league.member("Ada");
    let error = json!({"error": {"reason": "x", "message": "no\u{1b}[2J room"}}).to_string();
    for (status, body, why) in [
        (503, error.clone(), "no␛[2J"),
        (403, error.clone(), "The referee says: no␛[2J"),
        (401, error, "does not know this key"),
        (502, "<html>".to_owned(), "is away"),
        (307, String::new(), "redirects"),
        (200, r#"{"id": "\u001b"}"#.to_owned(), "did not answer as"),
        (200, " ".repeat(33 << 20), "large"),
    ] {
        let answer = move || Answer { status, body: body.clone() };
        league
            .relay
            .set(move |path, own| Some(if path.ends_with("actions") { answer() } else { own }));
        let run = play(&user, &[], "aahed\n").exits(0).omits("\u{1b}");
        assert!(run.stdout.replace('\n', " ").contains(why), "{why}: {}", run.stdout);
    }
    assert!(!league.relay.paths().contains(&"/elsewhere".to_owned()));
}

#[test]
fn boards_that_make_no_game_are_refused() {
    let league = League::of(&["wordle"]);
    let user = league.member("Ada");
    play(&user, &[], "aahed\n").exits(0);
    for (from, to) in [
        (r#""boards":1"#, r#""boards":2"#),
        (r#""boards":1"#, r#""boards":99999999999"#),
        (r#""guesses":6"#, r#""guesses":1"#),
        (r#""colors":""#, r#""colors":"G"#),
        (r#""hidden":false"#, r#""hidden":true"#),
        (r#"["aahed"]"#, r#"["aahed","aahed"]"#),
        ("aahed", "zzzzz"),
        (r#""outcome":null"#, r#""outcome":"won""#),
    ] {
        league.relay.replace("/games", from, to);
        play(&user, &[], "").exits(2).warns("did not answer as");
    }
}

#[test]
fn only_the_pinned_referees_signature_is_kept() {
    let league = League::of(&["wordle"]);
    let user = league.member("Ada");
    league.relay.replace("/me", league.server.said("referee"), &"a".repeat(52));
    play(&user, &[], "").exits(2).warns("another key");
    league.relay.replace("", "player Ada", "player Bo");
    play(&user, &[], "aahed\n:giveup\n").exits(0).warns("not kept at home: bad signature");
    play(&user, &[], "").exits(0).warns("not all of your games");
    assert_eq!(replays_at_home(&user), 0);

    league.relay.replace("/games", r#""link":"http"#, r#""link":"$(reboot) http"#);
    play(&user, &[], ":share\n").exits(0).prints("X/6").omits("reboot");
    assert_eq!(replays_at_home(&user), 1);
}

#[test]
fn a_replay_that_cannot_be_written_is_fetched_later() {
    let league = League::of(&["wordle"]);
    let user = league.member("Ada");
    let obstacle = user.install("replays", "");
    play(&user, &[], "aahed\n:giveup\n").exits(0).warns("not kept at home: cannot write");
    std::fs::remove_file(obstacle).unwrap();
    play(&user, &[], "").exits(0).prints("Played 1");
}
