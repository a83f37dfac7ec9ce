//! One person's games over HTTP, beside the prompt.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{User, repository};
use crate::web::{MISSES, guess_at, lose, serve, text, with_small_disk};

fn wordle_daily() -> Value {
    json!({"rules": "wordle", "daily": true})
}

#[test]
fn a_daily_goes_between_the_browser_and_the_prompt_and_counts_once() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let id = server.open(&key, wordle_daily());
    user.pipe(&["play", "wordle", "--daily"], "aahed\n").exits(0);
    assert_eq!(
        server.act(&key, &id, guess_at(2, "aargh"))["game"]["history"],
        json!(["aahed", "aargh"])
    );
    assert_eq!(server.open(&key, wordle_daily()), id);

    user.pipe(&["play", "wordle", "--daily"], "slats\n:giveup\n").exits(0).prints("Resumed");
    let ended = server.guess(&key, &id, "crows");
    assert_eq!((text(&ended["refused"]["reason"]), &ended["game"]["turn"]), ("over", &json!(4)));
    let stats = user.run(&["stats", "--json"]).json();
    assert_eq!(
        (server.get(&key, "/api/stats").ok(), &stats[0]["played"]),
        (json!(stats), &json!(1))
    );
    user.run(&["verify", "last"]).exits(0);
}

#[test]
fn a_game_that_the_prompt_holds_is_left_alone() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let id = server.open(&key, wordle_daily());
    server.guess(&key, &id, "aahed");
    let mut prompt = user.command(&["play", "wordle", "--daily", "--json"]);
    let mut prompt = prompt.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut replies = BufReader::new(prompt.stdout.take().unwrap()).lines();
    replies.next();

    let path = format!("/api/games/{id}/actions");
    assert!(server.post(&key, &path, guess_at(2, "slats")).fails(409).contains("another polydle"));
    server.post(&key, "/api/games", wordle_daily()).fails(409);
    prompt.stdin.take().unwrap().write_all(b"aargh\n").unwrap();
    assert!(prompt.wait().unwrap().success());
    let late = server.act(&key, &id, guess_at(2, "slats"));
    assert_eq!(late["refused"]["reason"], "wrong-turn");
    assert_eq!(late["game"]["history"], json!(["aahed", "aargh"]));
}

#[test]
fn racing_tabs_play_each_turn_once() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let id = server.open(&key, json!({}));
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                for (word, turn) in MISSES[..5].iter().zip(1..) {
                    assert_eq!(server.act(&key, &id, guess_at(turn, word))["refused"], json!(null));
                }
            });
        }
    });
    drop(server);
    let (server, same_key) = serve(&user);
    assert_eq!(
        server.post(&same_key, "/api/games", json!({})).ok()["game"]["history"],
        json!(MISSES[..5])
    );
    assert_eq!(same_key, key);
}

#[test]
fn the_next_game_has_an_id_of_its_own() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let id = server.open(&key, json!({"rules": "wordle"}));
    server.guess(&key, &id, "aahed");
    let refused = server.act(&key, &id, json!({"action": "new", "answers": ["plant", "candy"]}));
    assert_eq!(
        (text(&refused["refused"]["reason"]), &refused["game"]["outcome"]),
        ("not-allowed", &json!(null))
    );
    let [next, retried] = [(); 2].map(|()| server.act(&key, &id, json!({"action": "new"})));
    assert!(next["id"] != id && next["id"] == retried["id"]);
    assert_eq!(server.get(&key, &format!("/api/games/{id}")).ok()["game"]["outcome"], "gave-up");
}

#[test]
fn replies_fit_the_schema_and_a_bad_action_gets_one() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let id = server.open(&key, json!({"rules": "dordle", "seed": "a", "deal": 3}));
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = compiler.compile(&repository("docs/protocol.schema.json"), &mut schemas).unwrap();
    for (action, reason) in [
        (json!({"action": "hint"}), None),
        (json!({"action": "dance"}), Some("bad-request")),
        (guess_at(1, "abc"), Some("too-short")),
        (guess_at(1, "aahed"), None),
        (json!({"action": "giveup"}), None),
    ] {
        let reply = server.act(&key, &id, action);
        assert_eq!(reply["refused"]["reason"].as_str(), reason);
        schemas.validate(&reply, schema).unwrap();
    }
}

#[test]
fn a_guess_that_the_disk_refuses_is_not_made() {
    let user = User::at_noon();
    let server = Server::start(with_small_disk(&user, 1, &["serve"]));
    let key = server.said("key");
    let path = format!("/api/games/{}/actions", server.open(key, json!({"rules": "sedecordle"})));
    let answers: Vec<_> = MISSES
        .iter()
        .zip(1..)
        .map(|(word, turn)| server.post(key, &path, guess_at(turn, word)))
        .collect();
    let saved = answers.iter().take_while(|it| it.status == 200).count();
    assert!(saved > 0 && answers[saved].fails(503).contains("not made"));
    assert_eq!(answers[saved + 1].ok()["game"]["history"], json!(MISSES[..saved]));
    assert_eq!(user.run(&["verify", "--json", "last"]).exits(3).json()[0]["guesses"], saved);
}

#[test]
fn settings_are_those_of_the_prompt() {
    let user = User::at_noon();
    user.install("settings.toml", "# mine\nlayout = 'wide'\n");
    let (server, key) = serve(&user);
    let changes = json!({"rules": "wordle", "words": "es5", "mode": "daily", "hard": true, "player": "Ada", "theme": "garden", "by": "score"});
    assert_eq!(server.post(&key, "/api/settings", changes.clone()).ok(), changes);
    assert!(user.read(user.home().join("settings.toml")).starts_with("# mine\nlayout = 'wide'\n"));
    user.run(&["play"]).prints("Wordle (es5) · daily").prints("hard").omits("Octordle");
    assert!(server.get(&key, "/theme.css").text.contains("--gray:#4d3d33"));

    server.post(&key, "/api/settings", json!({"hard": false, "mode": "weekly"})).fails(400);
    assert_eq!(server.get(&key, "/api/settings").ok(), changes);
}

#[test]
fn a_setting_that_cannot_be_written_changes_nothing() {
    let user = User::at_noon();
    let long = format!("# {}\nhard = false\n", "mine ".repeat(400));
    let file = user.install("settings.toml", &long);
    let server = Server::start(with_small_disk(&user, 1, &["serve"]));
    let change = || server.post(server.said("key"), "/api/settings", json!({"hard": true}));
    assert!(change().fails(503).contains("settings.toml"));
    assert_eq!(server.get(server.said("key"), "/api/settings").ok()["hard"], false);
    assert_eq!(user.read(&file), long);

    user.install("settings.toml", "hard = \n");
    assert!(change().fails(409).contains("has a mistake"));
    assert_eq!(user.read(&file), "hard = \n");
}

#[test]
fn a_request_names_installed_things_only() {
    let user = User::at_noon();
    let ruleset = user.write("mine.toml", "name = 'mine'\nwords = 'en5'\nboards = 1\nguesses = 6");
    let (theme, list) =
        (user.write("mine.lua", "return {}"), repository("tests/vectors/tiny.toml"));
    let (server, key) = serve(&user);
    for (path, request) in [
        ("/api/games", json!({"rules": ruleset})),
        ("/api/games", json!({"rules": "mine.toml"})),
        ("/api/games", json!({"words": list})),
        ("/api/assist", json!({"rules": "mine.toml", "guesses": [], "colors": []})),
        ("/api/settings", json!({"rules": "mine.toml"})),
        ("/api/settings", json!({"theme": "mine.lua"})),
        ("/api/settings", json!({"theme": theme})),
        ("/api/games", json!({"daily": true, "seed": "a"})),
        ("/api/games", json!({"rules": "absurdle", "daily": true})),
        ("/api/games", json!({"date": "2999-01-01"})),
        ("/api/games", json!({"challenge": "polydle-play-aaaa"})),
        ("/api/games", json!(["wordle"])),
    ] {
        server.post(&key, path, request).fails(400);
    }
    for path in ["/assets/..%2Fmod.rs", "/review/..%2Fsettings.toml", "/api/games/%ff"] {
        assert_eq!(server.get(&key, path).status, 404, "{path}");
    }
}

#[test]
fn todays_daily_is_not_given_away() {
    let (friend, user) = (User::at_noon(), User::at_noon());
    let ((theirs, their_key), (server, key)) = (serve(&friend), serve(&user));
    let answer = lose(&theirs, &their_key, wordle_daily())["game"]["answers"][0].clone();
    let sealed = friend.run(&["show", "last", "--sealed"]).stdout;
    let review = format!("/review/{}", sealed.trim());
    assert_eq!(server.get(&key, &review).status, 403);
    let pasted = server.try_as(&key, "POST", "/api/paste", &sealed).unwrap().text;
    assert!(pasted.contains("valid") && !pasted.contains(&review));

    let id = server.open(&key, wordle_daily());
    server.guess(&key, &id, "aahed");
    assert_eq!(server.get(&key, &format!("/review/{id}")).status, 409);
    server.post(&key, &format!("/api/games/{id}/challenge"), json!({})).fails(409);
    server.act(&key, &id, json!({"action": "giveup"}));
    assert!(server.get(&key, &review).text.contains(text(&answer)));
}

#[test]
fn a_challenge_link_gives_the_puzzle_at_the_prompt_too() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let lost = lose(&server, &key, json!({"rules": "wordle"}));
    let made =
        server.post(&key, &format!("/api/games/{}/challenge", text(&lost["id"])), json!({})).ok();
    assert!(!text(&made["link"]).contains(&key));
    User::at_noon()
        .pipe(&["play", "--challenge", text(&made["link"])], text(&lost["game"]["answers"][0]))
        .prints("You won");
}

#[test]
fn a_guess_never_goes_to_the_daily_of_another_list() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let english = server.open(&key, wordle_daily());
    let spanish = server.open(&key, json!({"rules": "wordle", "daily": true, "words": "es5"}));
    server.guess(&key, &spanish, "perro");
    assert_eq!(server.guess(&key, &english, "aahed")["game"]["history"], json!(["aahed"]));
    assert_eq!(
        server.get(&key, &format!("/api/games/{spanish}")).ok()["game"]["history"],
        json!(["perro"])
    );
}

#[test]
fn hints_taken_elsewhere_before_the_first_guess_are_kept() {
    let user = User::at_noon();
    let (server, key) = serve(&user);
    let id = server.open(&key, wordle_daily());
    let hints = "{\"action\":\"hint\"}\n".repeat(2);
    user.pipe(&["play", "wordle", "--daily", "--json"], &hints).exits(0);
    assert_eq!(server.guess(&key, &id, "aahed")["game"]["hints"], 2);
}

#[test]
fn a_theme_runs_once_and_again_when_it_changes() {
    let user = User::new();
    let install = |fill: &str| {
        let theme = format!("print('loaded')\nreturn {{ gray = {{ fill = '{fill}' }} }}");
        user.install("scripts/themes/mine.lua", theme);
    };
    user.install("settings.toml", "theme = 'mine'");
    install("#111111");
    let (server, key) = serve(&user);
    let path = format!("/api/games/{}/actions", server.open(&key, json!({"rules": "wordle"})));
    let headers = [("authorization", &*format!("Bearer {key}")), ("polydle-view", "html")];
    for (word, turn) in MISSES[..3].iter().zip(1..) {
        let reply = server.send("POST", &path, &headers, &guess_at(turn, word).to_string());
        assert!(reply.unwrap().ok()["view"].is_object());
    }
    assert!(server.get(&key, "/theme.css").text.contains("--gray:#111111"));
    install("#222222");
    assert!(server.get(&key, "/theme.css").text.contains("--gray:#222222"));
    assert_eq!(server.stop().1.matches("loaded").count(), 2);
}
