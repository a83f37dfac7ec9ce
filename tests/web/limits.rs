//! Past each stated limit comes a refusal, and the server goes on.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;

use crate::support::server::Server;
use crate::support::{PROGRAM, User};
use crate::web::{MONDAY, daily, lose, referee, serve, text};

/// Sends the head of a request, and none of its body.
fn head_alone(url: &str, head: &str) -> String {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    write!(stream, "{head}\r\nhost: localhost\r\nconnection: close\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_large_body_is_refused_unread() {
    let user = User::new();
    let (server, key) = serve(&user);
    for (path, length) in
        [("/api/games", 65_537), ("/api/games/a/actions", 65_537), ("/api/paste", (8 << 20) + 1)]
    {
        let head = format!(
            "POST {path} HTTP/1.1\r\nauthorization: Bearer {key}\r\ncontent-length: {length}"
        );
        let answer = head_alone(&server.url, &head);
        assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("KiB"), "{answer}");
    }
}

#[test]
fn idle_connections_past_the_limit_shut_nobody_out() {
    let files = getrlimit(Resource::Nofile);
    let current = files.current.map(|current| current.max(8192));
    setrlimit(Resource::Nofile, Rlimit { current, ..files }).unwrap();
    let user = User::new();
    let mut few_files = user.program("sh");
    few_files.args(["-c", r#"ulimit -n 200; exec "$0" "$@""#, PROGRAM, "referee", "small"]);
    for (server, count) in [
        (serve(&user).0, 260),
        (referee(&user, MONDAY, &[]), 4100),
        (Server::start(few_files), 300),
    ] {
        let connect = |_| TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        let mut idle: Vec<_> = (0..count).map(connect).collect();
        server.get("", "/api/health").ok();
        // Without the limit, it would stay open for 30 s.
        idle[0].set_read_timeout(Some(Duration::from_secs(10))).unwrap();
        assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
    }
}

/// Runs `check` once `key` has had a 429, while 40 connections go on asking for `path`.
fn while_flooding(server: &Server, key: &str, path: &str, check: impl FnOnce()) {
    let (sender, statuses) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; 40] {
            scope.spawn(move || while sender.send(server.get(key, path).status).is_ok() {});
        }
        let statuses = statuses;
        assert!(statuses.iter().take(10_000).any(|status| status == 429));
        check();
    });
}

#[test]
fn a_flood_of_reviews_is_refused_and_holds_up_no_guess() {
    let user = User::new();
    user.install("words/lists/few.toml", "name = 'few'\nanswers = 'aahed plant candy crony'");
    let (server, key) = serve(&user);
    let lost =
        lose(&server, &key, json!({"rules": "wordle", "words": "few", "answers": ["plant"]}));
    let review = format!("/review/{}", text(&lost["id"]));
    let id = server.open(&key, json!({"rules": "wordle"}));
    while_flooding(&server, &key, &review, || {
        assert_eq!(server.guess(&key, &id, "aahed")["game"]["turn"], 2);
    });
    assert_eq!(server.get(&key, &review).status, 200);
}

#[test]
fn one_members_flood_is_refused_to_that_member_alone() {
    let user = User::new();
    let server = referee(&user, MONDAY, &["--rules", "wordle"]);
    let (ada, bo) = (server.join("Ada"), server.join("Bo"));
    lose(&server, &ada, daily());
    while_flooding(&server, &ada, "/league", || {
        for path in ["/league", "/api/table", "/api/replays", "/api/stats", "/past"] {
            assert_eq!(server.get(&bo, path).status, 200, "{path}");
        }
    });
}

#[test]
fn wrong_keys_are_slowed_but_an_office_is_not() {
    let user = User::new();
    let server = referee(&user, MONDAY, &[]);
    let keys: Vec<_> = (0..400).map(|desk| server.join(&format!("Desk {desk}"))).collect();
    let allowed = (0..2000).take_while(|_| server.get("wrong", "/api/table").status == 401).count();
    assert!((300..2000).contains(&allowed), "{allowed}");
    server.get(&keys[0], "/api/table").ok();
    server.join("Latecomer");

    let join = json!({"invite": server.said("invite"), "name": ""});
    assert!((0..20_000).any(|_| server.post("", "/api/join", join.clone()).status == 429));
}

#[test]
fn a_large_head_is_refused() {
    let user = User::new();
    let (server, _) = serve(&user);
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let head = format!("GET /api/health HTTP/1.1\r\nx-padding: {}\r\n\r\n", "x".repeat(66_000));
    // The server may hang up before all of it is sent.
    stream.write_all(head.as_bytes()).ok();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
}

#[test]
fn a_review_past_the_limit_is_refused_in_assist_too() {
    let user = User::new();
    let ruleset = "name = 'many'\nwords = 'en5'\nboards = 65\nguesses = 70";
    user.install("words/rulesets/many.toml", ruleset);
    let (server, key) = serve(&user);
    let lost = lose(&server, &key, json!({"rules": "many"}));
    assert_eq!(server.get(&key, &format!("/review/{}", text(&lost["id"]))).status, 413);
    let position = json!({"rules": "many", "guesses": ["slate"], "colors": [], "advice": true, "review": true});
    assert!(server.post(&key, "/api/assist", position).fails(413).contains("64 boards"));
}
