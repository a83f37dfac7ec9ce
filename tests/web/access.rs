//! Who is let in, and what every answer says to the browser.

use serde_json::json;

use crate::support::User;
use crate::support::server::Server;
use crate::web::{MONDAY, referee, serve};

#[test]
fn only_the_key_lets_in_and_a_link_turns_it_into_a_cookie() {
    let user = User::new();
    let (server, key) = serve(&user);
    assert!(!server.said("url").contains(&key));
    assert_eq!(server.get("", "/api/health").status, 200);
    for wrong in ["", "wrong", &key[1..]] {
        for (method, path) in [
            ("GET", "/api/stats"),
            ("POST", "/api/games"),
            ("POST", "/api/paste"),
            ("POST", "/api/assist"),
        ] {
            server.try_as(wrong, method, path, "{}").unwrap().fails(401);
        }
        for page in ["/", "/?key=wrong", "/past", "/paste", "/assist", "/coach", "/review/a"] {
            assert_eq!(server.get(wrong, page).status, 401, "{page}");
        }
    }
    let entered = server.get("", &format!("/?key={key}"));
    assert_eq!((entered.status, entered.header("location")), (303, "/"));
    let (cookie, flags) = entered.header("set-cookie").split_once(';').unwrap();
    assert!(
        flags.contains("HttpOnly") && flags.contains("SameSite=Lax") && !flags.contains("Secure")
    );

    let page = server.send("GET", "/", &[("cookie", &format!("other=1; {cookie}"))], "").unwrap();
    let policy = page.header("content-security-policy");
    assert_eq!((page.status, page.header("set-cookie")), (200, entered.header("set-cookie")));
    assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
    assert!(!policy.contains("unsafe") && page.header("cache-control") == "no-store");
}

#[test]
fn a_visit_renews_each_cookie_that_is_still_good() {
    let user = User::new();
    let server = referee(&user, MONDAY, &[]);
    let sign_in =
        |key: &str| server.get("", &format!("/?key={key}")).header("set-cookie").to_owned();
    let [ada, bo, organiser] =
        [&server.join("Ada"), &server.join("Bo"), server.said("organiser")].map(sign_in);
    assert!(ada.contains("Max-Age=34560000"));
    let pair = |cookie: &str| cookie.split(';').next().unwrap().to_owned();
    let renewed = |method, path: &str, cookies: &str| {
        let response = server.send(method, path, &[("cookie", cookies)], "").unwrap();
        let all = response.headers.get_all("set-cookie").iter();
        all.map(|it| it.to_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let both = format!("{}; {}", pair(&ada), pair(&organiser));
    for (method, path) in
        [("GET", "/"), ("GET", "/league"), ("GET", "/organiser"), ("POST", "/api/games")]
    {
        assert_eq!(renewed(method, path, &both), [&*ada, &*organiser], "{path}");
    }
    assert!(renewed("GET", "/", &format!("{}x", pair(&ada))).is_empty());
    let link = format!("/?key={}", pair(&bo).split_once('=').unwrap().1);
    assert_eq!(renewed("GET", &link, &pair(&organiser)), [bo]);
}

#[test]
fn other_hosts_and_origins_are_refused_even_with_the_key() {
    let user = User::new();
    let (server, key) = serve(&user);
    let bearer = format!("Bearer {key}");
    let status = |header| {
        server.send("POST", "/api/games", &[("authorization", &bearer), header], "").unwrap().status
    };
    for header in [
        ("host", "rebound.example"),
        ("host", "localhost.rebound.example"),
        ("host", "192.0.2.1"),
        ("origin", "http://other.example"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
        ("sec-fetch-site", "same-site"),
    ] {
        assert_eq!(status(header), 403, "{header:?}");
    }
    for header in [
        ("host", "localhost:8000"),
        ("host", "[::1]"),
        ("host", "[::ffff:7f00:1]"),
        ("origin", &server.url),
    ] {
        assert_eq!(status(header), 200, "{header:?}");
    }
}

#[test]
fn behind_a_proxy_links_carry_its_address() {
    behind_a_proxy("127.0.0.1");
}

/// As on `--host ::`, the socket sees its IPv4 peers as `::ffff:127.0.0.1`.
#[test]
fn a_proxy_is_believed_at_a_mapped_address() {
    behind_a_proxy("::ffff:127.0.0.1");
}

fn behind_a_proxy(host: &str) {
    let user = User::new();
    let server = referee(&user, MONDAY, &["--host", host, "--url", "https://League.example:443/"]);
    assert_eq!(server.send("GET", "/", &[("host", "192.0.2.1")], "").unwrap().status, 403);
    assert_eq!(server.said("url"), "https://league.example");
    let join = |invite: &str, address: &str| {
        let headers = [
            ("host", "league.example"),
            ("origin", "https://league.example"),
            ("x-forwarded-for", address),
        ];
        server
            .send(
                "POST",
                "/api/join",
                &headers,
                &json!({"invite": invite, "name": "Ada"}).to_string(),
            )
            .unwrap()
    };
    assert!(join(server.said("invite"), "192.0.2.1").header("set-cookie").ends_with("; Secure"));
    // What a visitor writes comes first in the list, and what the proxy saw comes last.
    assert!(
        (0..2000)
            .any(|fake| join("wrong", &format!("10.0.0.{}, 192.0.2.1", fake % 256)).status == 429)
    );
    join("wrong", "192.0.2.2").fails(403);
}

#[test]
fn mistakes_in_the_flags_are_named() {
    let user = User::new();
    let server = Server::start(user.command(&["serve"]));
    user.run(&["serve", "--port", server.url.rsplit(':').next().unwrap()])
        .exits(2)
        .warns("is in use");
    user.run(&["serve", "--url", "https://a.example/polydle"]).exits(2).warns("no path");
    user.run(&["serve", "--host", "a.example"]).exits(2).warns("--url");
    assert_eq!(server.stop().0, Some(0));
}

#[test]
fn a_connection_survives_a_refusal_that_needs_no_body() {
    use std::io::{Read, Write};
    let user = User::new();
    let (server, _) = serve(&user);
    let mut stream =
        std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    stream
        .write_all(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n")
        .unwrap();
    // Meanwhile the server has the head alone.
    (0..3).for_each(|_| drop(server.get("", "/api/health").ok()));
    stream
        .write_all(b"{}GET /api/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        .unwrap();
    let mut replies = String::new();
    stream.read_to_string(&mut replies).unwrap();
    assert!(replies.starts_with("HTTP/1.1 401") && replies.contains("HTTP/1.1 200"), "{replies}");
}
