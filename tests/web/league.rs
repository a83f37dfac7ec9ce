//! A league from day to day, as its members and its organiser use it.

use serde_json::{Value, json};

use crate::support::User;
use crate::support::server::Server;
use crate::web::{FRIDAY, MISSES, MONDAY, TUESDAY, daily, guess_at, lose, referee, text};

const WORDLE: &[&str] = &["--rules", "wordle"];

/// Wins today's game at this guess, having been told the answer.
fn win(server: &Server, key: &str, lost: &Value, turn: usize) -> Value {
    let id = server.open(key, daily());
    MISSES[..turn - 1].iter().for_each(|word| drop(server.guess(key, &id, word)));
    server.guess(key, &id, text(&lost["game"]["answers"][0]))
}

/// The server's table, once it is seen to be the one that its replays give offline.
#[track_caller]
fn table(user: &User, server: &Server, key: &str, flags: &[&str]) -> Vec<(String, Value)> {
    user.write("office.replay", server.get(key, "/api/replays").text);
    let args = [&["league", "office.replay", "--json", "--referee", server.said("referee")], flags]
        .concat();
    let rows = user.run(&args).exits(0).json();
    assert_eq!(server.get(key, "/api/table?rules=&from=&to=").ok(), json!(rows));
    rows.iter().map(|row| (text(&row["player"]).to_owned(), row["score"].clone())).collect()
}

#[test]
fn a_week_gives_the_same_table_offline_through_every_change() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| server.join(name));
    let lost = lose(&server, &cy, daily());
    win(&server, &ada, &lost, 2);
    win(&server, &bo, &lost, 4);
    lose(&server, &ada, json!({"rules": "wordle"}));
    drop(server);

    let server = referee(&user, TUESDAY, &[]);
    win(&server, &bo, &lose(&server, &cy, daily()), 3);
    let rows = |rows: &[(&str, i64)]| {
        rows.iter().map(|it| (it.0.to_owned(), json!(it.1))).collect::<Vec<_>>()
    };
    assert_eq!(table(&user, &server, &ada, &[]), rows(&[("Ada", 2), ("Bo", 4), ("Cy", 7)]));
    assert_eq!(table(&user, &server, &bo, &[]), rows(&[("Bo", 7), ("Ada", 9), ("Cy", 14)]));
    assert_eq!(server.get(&bo, "/api/table?from=2026-03-03").ok()[0]["score"], 3);
    server.get(&bo, "/api/table?from=tuesday").fails(400);
    server.get(&bo, "/api/table?rules=octordle").fails(400);

    let organiser = server.said("organiser");
    let members = server.get(organiser, "/api/organiser").ok()["members"].clone();
    let manage = |member: usize, action, body| {
        server.post(
            organiser,
            &format!("/api/organiser/members/{}/{action}", members[member]["id"]),
            body,
        )
    };
    manage(0, "name", json!({"name": "bo"})).fails(409);
    manage(0, "name", json!({"name": "Ada L"})).ok();
    manage(2, "remove", json!({})).ok();
    server.get(&cy, "/api/table").fails(401);
    assert_eq!(table(&user, &server, &bo, &[]), rows(&[("Bo", 7), ("Ada L", 9)]));

    server.post(organiser, "/api/organiser/score", json!({"name": "../spare"})).fails(400);
    server.post(organiser, "/api/organiser/score", json!({"name": "spare"})).ok();
    assert_eq!(table(&user, &server, &bo, &["--score", "spare"]), rows(&[("Bo", 7), ("Ada L", 5)]));
    let renewed = manage(1, "link", json!({})).ok();
    server.get(&bo, "/api/me").fails(401);
    assert_eq!(server.get(text(&renewed["key"]), "/api/me").ok()["name"], "Bo");

    let entered = server.get("", &format!("/?key={organiser}"));
    let cookie = entered.header("set-cookie").split(';').next().unwrap();
    let dead = format!("{}={bo}", cookie.split_once("-organiser=").unwrap().0);
    let page = |cookies: &str| server.send("GET", "/league", &[("cookie", cookies)], "").unwrap();
    assert_eq!((page(&dead).status, page(&format!("{dead}; {cookie}")).status), (401, 200));
}

#[test]
fn each_member_has_one_attempt_with_no_hints() {
    let user = User::new();
    let server = referee(&user, MONDAY, &["--rules", "wordle", "--rules", "dordle"]);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    let id = server.open(&ada, daily());
    assert_eq!(
        server.act(&ada, &id, json!({"action": "hint"}))["refused"]["reason"],
        "not-allowed"
    );
    server.get(&bo, &format!("/api/games/{id}")).fails(404);
    server.post(&bo, &format!("/api/games/{id}/actions"), guess_at(1, "aahed")).fails(404);
    server.guess(&ada, &id, "aahed");
    assert_ne!(server.act(&ada, &id, json!({"action": "new"}))["id"], id);

    let again = server.post(&ada, "/api/games", json!({"daily": true, "hard": true})).ok();
    assert_eq!((text(&again["id"]), text(&again["game"]["outcome"])), (id.as_str(), "gave-up"));
    assert_eq!(again["link"], format!("{}/g/{id}", server.url));
    let verdict = &user
        .pipe(&["verify", "--json", "--standard", "-"], text(&again["replay"]))
        .exits(0)
        .json()[0];
    let signed = json!({"key": server.said("referee"), "league": "office", "date": "2026-03-02", "signature": "good"});
    assert_eq!(
        (&verdict["referee"], &verdict["daily"], text(&verdict["player"])),
        (&signed, &json!(null), "Ada")
    );

    lose(&server, &bo, json!({"rules": "dordle", "daily": true}));
    assert_eq!(
        server.get(&ada, "/api/table?rules=dordle").ok(),
        json!([]),
        "each ruleset opens by itself"
    );
    assert_eq!(server.get(&ada, "/api/stats").ok()[0]["mode"], "daily");
    server.post(&ada, "/api/games", json!({"rules": "octordle", "daily": true})).fails(400);
    server.post(&ada, "/api/games", json!({"date": "2026-03-01"})).fails(400);
}

#[test]
fn of_racing_guesses_one_is_played() {
    let user = User::new();
    let server = referee(&user, MONDAY, &[]);
    let key = server.join("Ada");
    for turn in 1..=6 {
        let race = |word| server.act(&key, &server.open(&key, daily()), guess_at(turn, word));
        let replies: Vec<_> = std::thread::scope(|scope| {
            MISSES
                .map(|word| scope.spawn(move || race(word)))
                .map(|racer| racer.join().unwrap())
                .into()
        });
        assert_eq!(replies.iter().filter(|reply| reply["refused"].is_null()).count(), 1);
        assert!(
            replies
                .iter()
                .all(|it| it["game"] == replies[0]["game"] && it["game"]["turn"] == turn + 1)
        );
    }
}

#[test]
fn joining_takes_the_open_invite_and_a_name_of_ones_own() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let (invite, organiser) = (server.said("invite"), server.said("organiser"));
    let join = |invite: &str, name: &str| {
        server.post("", "/api/join", json!({"invite": invite, "name": name}))
    };
    let preview = server.get("", &format!("/join/{invite}"));
    assert_eq!((preview.status, preview.header("set-cookie")), (200, ""));
    assert_eq!(server.get(organiser, "/api/organiser").ok()["members"], json!([]));

    assert_eq!(join(invite, "  Ada ").ok()["name"], "Ada");
    ["ada", "\u{410}da"].into_iter().for_each(|name| drop(join(invite, name).fails(409)));
    ["", "a\nb", &"a".repeat(65)].into_iter().for_each(|name| drop(join(invite, name).fails(400)));
    join("wrong", "Bo").fails(403);
    let hostile =
        text(&join(invite, "<img src=x>'); DROP TABLE players;--").ok()["key"]).to_owned();
    lose(&server, &hostile, daily());
    for (key, page) in [(hostile.as_str(), "/league"), (organiser, "/organiser")] {
        let page = server.get(key, page).text;
        assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img"));
    }

    server.post(organiser, "/api/organiser/invite/close", json!({})).ok();
    join(invite, "Bo").fails(403);
    let renewed = server.post(organiser, "/api/organiser/invite/renew", json!({})).ok();
    join(invite, "Bo").fails(403);
    join(text(&renewed["invite"]), "Bo").ok();
}

#[test]
fn a_personal_link_outlasts_previews_and_signs_nobody_else_out() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    let made = server.post(&ada, "/api/link", json!({})).ok();
    let link = text(&made["link"]).strip_prefix(&server.url).unwrap();
    for _ in 0..3 {
        let opened = server.get("", link);
        let cookie = opened.header("set-cookie").split(';').next().unwrap();
        assert_eq!(
            server.send("GET", "/api/me", &[("cookie", cookie)], "").unwrap().ok()["name"],
            "Ada"
        );
    }
    server.get(&ada, "/api/me").ok();
    let asked = server.get(&bo, link);
    assert!(asked.header("set-cookie").is_empty() && asked.text.contains("Switch player"));
}

#[test]
fn a_guest_races_a_challenge_and_sees_its_colours_turn_by_turn() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let ada = server.join("Ada");
    let id = server.open(&ada, daily());
    MISSES[..3].iter().for_each(|word| drop(server.guess(&ada, &id, word)));
    let theirs = server.act(&ada, &id, json!({"action": "giveup"}))["game"].clone();
    let path = format!("/api/games/{id}/challenge");
    server.post(&ada, &path, json!({})).fails(403);
    drop(server);

    let server = referee(&user, FRIDAY, &[]);
    let made = server.post(&ada, &path, json!({})).ok();
    let challenge = json!({"challenge": text(&made["link"]).rsplit('/').next()});
    let guest = text(&server.post("", "/api/guest", challenge.clone()).ok()["key"]).to_owned();
    let id = server.open(&guest, challenge);
    let reply = server.guess(&guest, &id, "dirks");
    assert_eq!(
        reply["rival"],
        json!({"name": "Ada", "boards": [[theirs["boards"][0]["rows"][0]["colors"]]]})
    );
    assert!(!reply.to_string().contains(MISSES[0]));
    assert_eq!(server.guess(&guest, &id, text(&theirs["answers"][0]))["game"]["outcome"], "won");
    assert_eq!(
        server.act(&guest, &id, json!({"action": "new"}))["refused"]["reason"],
        "not-allowed"
    );
}

#[test]
fn the_organiser_removes_a_guest_and_ends_a_challenge() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let (ada, organiser) = (server.join("Ada"), server.said("organiser"));
    let path = format!("/api/games/{}/challenge", text(&lose(&server, &ada, json!({}))["id"]));
    let made = server.post(&ada, &path, json!({})).ok();
    let code = text(&made["link"]).rsplit('/').next().unwrap();
    let challenge = json!({"challenge": code});
    let admit = || server.post("", "/api/guest", challenge.clone());
    let [idle, busy] = [(); 2].map(|()| text(&admit().ok()["key"]).to_owned());
    lose(&server, &busy, challenge.clone());

    let state = server.get(organiser, "/api/organiser");
    let listed = &state.ok()["challenges"][0];
    assert!(listed["member"] == "Ada" && !state.text.contains(code), "{listed}");
    let manage =
        |path: String| server.post(organiser, &format!("/api/organiser/{path}"), json!({}));
    manage(format!("guests/{}/remove", listed["guests"][0]["id"])).ok();
    server.get(&busy, "/api/stats").fails(401);
    server.get(&idle, "/api/stats").ok();
    assert_eq!(manage(format!("challenges/{}/end", listed["id"])).ok()["challenges"], json!([]));
    server.get(&idle, "/api/stats").fails(401);
    admit().fails(404);
    assert_ne!(server.post(&ada, &path, json!({})).ok(), made);
}

#[test]
fn a_download_of_many_pages_has_every_game_once() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let play = |desk| {
        let key = server.join(&format!("Desk {desk}"));
        lose(&server, &key, daily());
        key
    };
    std::thread::scope(|scope| {
        for row in 0..10 {
            scope.spawn(move || (0..52).for_each(|desk| drop(play(100 * row + desk))));
        }
    });
    let key = play(9999);
    assert_eq!(table(&user, &server, &key, &[]).len(), 521);
    assert_eq!(server.get(&key, "/api/replays").text.matches("x-signature").count(), 521);

    // Two scripts at once overwrite each other's scores, and each table is still whole.
    std::thread::scope(|scope| {
        for name in ["timed", "spare"] {
            server
                .post(server.said("organiser"), "/api/organiser/score", json!({"name": name}))
                .ok();
            scope.spawn(|| {
                assert_eq!(server.get(&key, "/api/table").ok().as_array().unwrap().len(), 521)
            });
        }
    });
    assert_eq!(server.get(&key, "/api/replays?mine=true").text.matches("x-signature").count(), 1);
}

#[test]
fn serve_does_not_race_a_rivals_game_of_today() {
    let (organiser, user) = (User::at_noon(), User::at_noon());
    let server = Server::start(organiser.command(&["referee", "office", "--rules", "wordle"]));
    let invite = format!("{}/join/{}", server.url, server.said("invite"));
    user.run(&["play", "--join", &invite, "--player", "Ada"]).exits(0);
    organiser.write("bo.replay", text(&lose(&server, &server.join("Bo"), daily())["replay"]));
    let shared = organiser.run(&["show", "bo.replay", "--sealed"]).exits(0).stdout;
    let sealed = shared.split_whitespace().find(|word| word.starts_with("polydle-game-")).unwrap();

    let (own, key) = crate::web::serve(&user);
    let refusal = own.post(&key, "/api/games", json!({"challenge": sealed})).fails(403);
    assert!(refusal.contains("today's game of office"), "{refusal}");
}

#[test]
fn a_members_own_puzzle_keeps_its_clue_and_its_secret_when_passed_on() {
    let user = User::new();
    user.write("p.toml", "name = 'p'\n[[puzzle]]\nanswers = 'priya'\nclue = 'Who?'");
    let made = user.run(&["challenges", "p.toml", "--json"]).exits(0).json().remove(0);
    let server = referee(&user, MONDAY, WORDLE);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    let id = server.open(&ada, json!({"challenge": made["challenge"]}));
    assert_eq!(server.guess(&ada, &id, "priya")["clue"], "Who?");

    let link = server.post(&ada, &format!("/api/games/{id}/challenge"), json!({})).ok();
    let id = server.open(&bo, json!({"challenge": text(&link["link"]).rsplit('/').next()}));
    ["slate", "crony", "pudgy"].iter().for_each(|word| drop(server.guess(&bo, &id, word)));
    let hinted = server.act(&bo, &id, json!({"action": "hint"}));
    assert_eq!(json!([hinted["clue"], hinted["hint"]["candidates"]]), json!(["Who?", [0]]));
}

#[test]
fn a_game_that_its_day_outran_is_told_from_one_that_was_given_up() {
    let user = User::new();
    let server = referee(&user, MONDAY, WORDLE);
    let (ada, bo) = (server.join("Ada"), server.join("Bo"));
    let (lapsed, given_up) = (server.open(&ada, daily()), lose(&server, &bo, daily()));
    server.guess(&ada, &lapsed, MISSES[0]);
    server.stop();

    let server = referee(&user, FRIDAY, &[]);
    for (key, id, has_lapsed) in [(&ada, &*lapsed, true), (&bo, text(&given_up["id"]), false)] {
        let headers = [("authorization", &*format!("Bearer {key}")), ("polydle-view", "html")];
        let reply = server.send("GET", &format!("/api/games/{id}"), &headers, "").unwrap().ok();
        let result = text(&reply["view"]["result"]);
        assert_eq!(result.contains("You ran out of time"), has_lapsed, "{result}");
        assert_eq!(reply["view"].to_string().contains("gave up"), !has_lapsed);
        assert_eq!(result.contains("You gave up"), !has_lapsed, "{result}");
        assert_eq!(text(&reply["replay"]).contains("\nx-lapsed "), has_lapsed);
        let refused = &server.act(key, id, guess_at(2, MISSES[1]))["refused"];
        assert_eq!(refused["reason"], "over");
        assert_eq!(text(&refused["message"]).contains("day ended"), has_lapsed);
    }
}
