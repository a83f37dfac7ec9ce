//! Each release's league: its database, its keys and its routes.
//!
//! `requests.jsonl` has requests to its referee, in order, and `v2/member` is a member's home folder.

use serde::Deserialize;
use serde_json::Value;

use crate::release::answers::keeps;
use crate::release::{NOW, files, records, user_of};
use crate::support::server::Server;
use crate::support::{Run, User};

/// Where the referee listened when the member joined.
const OLD_URL: &str = "http://127.0.0.1:18814";

#[derive(Deserialize)]
struct Request {
    key: String,
    path: String,
    /// None for a GET.
    body: Option<Value>,
    status: u16,
    /// A string if it is no JSON. `$URL` stands for the server's.
    reply: Value,
}

fn referee(organiser: &User) -> Server {
    let mut command = organiser.command(&["referee", "office"]);
    command.env("POLYDLE_NOW", NOW);
    Server::start(command)
}

#[test]
fn the_league_opens_whole_and_its_routes_answer_as_they_did() {
    ["v2", "v3"].into_iter().for_each(check_requests);
}

fn check_requests(release: &str) {
    let organiser = user_of(release);
    let server = referee(&organiser);
    for Request { key, path, body, status, reply } in records(&format!("{release}/requests.jsonl"))
    {
        let response = match body {
            Some(body) => server.post(&key, &path, body),
            None => server.get(&key, &path),
        };
        let text = response.text.replace(&server.url, "$URL");
        assert_eq!(response.status, status, "{path}: {text}");
        let new = serde_json::from_str(&text).unwrap_or(Value::String(text));
        assert!(keeps(&path, &reply, &new), "{path}\nwas {reply}\n is {new}");
    }
}

#[test]
fn a_member_at_the_prompt_is_still_one() {
    let (organiser, member) = (user_of("v2"), User::new());
    let server = referee(&organiser);
    for (path, contents) in files("v2/member") {
        let text = String::from_utf8(contents).unwrap();
        assert!(text.contains(OLD_URL), "{text}");
        member.install(&path, text.replace(OLD_URL, &server.url));
    }
    let mut command = member.command(&["play", "wordle", "--league", "office", "--json"]);
    command.env("POLYDLE_NOW", NOW);
    let replies = Run::of(command, "slats\n{\"action\": \"giveup\"}\n").exits(0).json();
    let replay = replies[2]["replay"].as_str().unwrap();
    assert!(replay.contains("player Zoë\n") && replay.contains("x-signature "), "{replay}");
}

#[test]
fn the_league_is_a_backup_too_and_what_it_stores_is_counted() {
    let (organiser, other) = (user_of("v2"), User::new());
    let file = organiser.folder().join("office/league.sqlite");
    let restore = ["referee", "office", "--json", "--restore", file.to_str().unwrap()];
    let restored = other.run(&restore).exits(0).json().remove(0);
    let members = restored["members"].as_array().unwrap();
    assert_eq!(members.iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["Ada", "Bo", "Zoë"]);
    let (key, old) = (restored["organiser"].as_str().unwrap(), referee(&organiser));
    let monday = "/api/replays?to=2026-03-02";
    assert_eq!(referee(&other).get(key, monday).text, old.get(old.said("organiser"), monday).text);

    // Bo has one practice game, and one guest has begun it.
    let state = old.get(old.said("organiser"), "/api/organiser").ok();
    let (bo, guest) = (&state["members"][1], &state["challenges"][0]["guests"][0]);
    assert!(
        [bo, guest].iter().all(|it| (500..1000).contains(&it["bytes"].as_i64().unwrap())),
        "{state}"
    );
    assert_eq!(state["members"][0]["bytes"], 0);
    let db = rusqlite::Connection::open(file).unwrap();
    let sum = db.query_row("SELECT sum(guest_bytes) FROM players", [], |row| row.get(0)).ok();
    assert_eq!(sum, guest["bytes"].as_i64());
}
