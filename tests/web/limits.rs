//! Past each stated limit comes a refusal, and the server goes on.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::User;
use crate::{MONDAY, lose, referee, serve, text};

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
fn a_connection_past_the_limit_is_told_so() {
    let user = User::new();
    let (server, _) = serve(&user);
    let connect = |_| TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let idle: Vec<_> = (0..256).map(connect).collect();
    assert!(server.get("", "/api/health").fails(429).contains("256 connections"));
    drop(idle);
    assert!((0..10_000).any(|_| server.get("", "/api/health").status == 200));
}

#[test]
fn a_flood_of_reviews_is_refused_and_holds_up_no_guess() {
    let user = User::new();
    let (server, key) = serve(&user);
    let review = format!("/review/{}", text(&lose(&server, &key, json!({"seed": "a"}))["id"]));
    let id = server.open(&key, json!({"rules": "wordle"}));
    let (sender, statuses) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 0..40 {
            scope.spawn(|| sender.send(server.get(&key, &review).status));
        }
        assert!(statuses.iter().take(40).any(|status| status == 429));
        assert_eq!(server.guess(&key, &id, "aahed")["game"]["turn"], 2);
    });
    assert_eq!(server.get(&key, &review).status, 200);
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
    stream.write_all(head.as_bytes()).unwrap();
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
