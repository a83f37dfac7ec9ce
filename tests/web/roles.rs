//! Every route of the referee, as a stranger, a guest, a member and the organiser.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::User;
use crate::support::server::Server;
use crate::web::{MONDAY, challenge, daily, lose, referee, text};

/// The status for each role, in that order. `{id}` is the member's finished league game, whose day
/// is open, or in the organiser's routes another member.
const ROUTES: &[(&str, &str, [u16; 4])] = &[
    ("GET", "/", [401, 200, 200, 303]),
    ("GET", "/api/health", [200; 4]),
    ("GET", "/assets/{name}", [200; 4]),
    ("GET", "/theme.css", [200; 4]),
    ("GET", "/join/{invite}", [200, 200, 303, 200]),
    ("GET", "/c/{code}", [200; 4]),
    ("POST", "/api/join", [403; 4]),
    ("POST", "/api/guest", [404; 4]),
    ("POST", "/api/sign-in", [401; 4]),
    ("POST", "/api/link", [401, 403, 200, 403]),
    ("GET", "/api/me", [401, 403, 200, 403]),
    ("POST", "/api/games", [401, 403, 200, 403]),
    ("GET", "/api/games/{id}", [401, 404, 200, 404]),
    ("POST", "/api/games/{id}/actions", [401, 404, 200, 404]),
    ("POST", "/api/games/{id}/next", [401, 403, 200, 403]),
    ("POST", "/api/games/{id}/challenge", [401, 403, 403, 403]),
    ("GET", "/api/stats", [401, 200, 200, 403]),
    ("GET", "/api/settings", [401, 200, 200, 200]),
    ("POST", "/api/settings", [401, 200, 200, 403]),
    ("GET", "/api/dialogs/stats", [401, 200, 200, 403]),
    ("GET", "/api/dialogs/settings", [401, 200, 200, 200]),
    ("GET", "/api/dialogs/help/{id}", [401, 404, 200, 404]),
    ("GET", "/past", [401, 200, 200, 403]),
    ("GET", "/review/{id}", [401, 404, 200, 403]),
    ("GET", "/g/{id}", [401, 404, 200, 403]),
    ("GET", "/league", [401, 403, 200, 200]),
    ("GET", "/api/table", [401, 403, 200, 200]),
    ("GET", "/api/replays", [401, 403, 200, 200]),
    ("GET", "/organiser", [401, 403, 403, 200]),
    ("GET", "/api/organiser", [401, 403, 403, 200]),
    ("POST", "/api/organiser/score", [401, 403, 403, 200]),
    ("POST", "/api/organiser/members/{id}/name", [401, 403, 403, 200]),
    ("POST", "/api/organiser/members/{id}/link", [401, 403, 403, 200]),
    ("POST", "/api/organiser/members/{id}/remove", [401, 403, 403, 200]),
    ("POST", "/api/organiser/guests/{id}/remove", [401, 403, 403, 404]),
    ("POST", "/api/organiser/challenges/{id}/end", [401, 403, 403, 404]),
    ("POST", "/api/organiser/invite/close", [401, 403, 403, 200]),
    ("POST", "/api/organiser/invite/renew", [401, 403, 403, 200]),
    // These are `serve`'s alone.
    ("GET", "/paste", [404; 4]),
    ("POST", "/api/paste", [404; 4]),
    ("GET", "/replay/{id}", [404; 4]),
    ("GET", "/transfer", [404; 4]),
    ("GET", "/api/export", [404; 4]),
    ("POST", "/api/import", [404; 4]),
    ("GET", "/coach", [404; 4]),
    ("GET", "/assist", [404; 4]),
    ("POST", "/api/assist", [404; 4]),
    ("POST", "/api/log", [404; 4]),
    ("GET", "/make", [404; 4]),
    ("POST", "/api/challenges", [404; 4]),
    ("GET", "/packs", [404; 4]),
];

/// On a short list, whose reviews take no time.
fn small_league(user: &User) -> Server {
    let list = "name = 'few'\nanswers = 'plant candy slate'\nallowed = 'aahed'";
    user.install("words/lists/few.toml", list);
    user.write("short.toml", "name = 'short'\nwords = 'few'\nboards = 1\nguesses = 6");
    referee(user, MONDAY, &["--rules", "short.toml"])
}

#[test]
fn the_table_has_every_route() {
    let source = include_str!("../../src/web/routes.rs").split(".route(").skip(1);
    let routed: BTreeSet<_> = source.map(|rest| rest.split('"').nth(1).unwrap()).collect();
    assert_eq!(routed, ROUTES.iter().map(|route| route.1).collect());
}

#[test]
fn each_role_gets_only_what_is_its_own() {
    let user = User::new();
    let server = small_league(&user);
    let (member, organiser) = (server.join("Ada"), server.said("organiser"));
    server.join("Bo");
    let other = server.get(organiser, "/api/organiser").ok()["members"][1]["id"].to_string();
    let code = &challenge(&server, &member);
    let league = lose(&server, &member, daily());
    let guest = server.post("", "/api/guest", json!({"challenge": code})).ok();

    for (method, route, expected) in ROUTES {
        let id = if route.contains("members") { &other } else { text(&league["id"]) };
        let path = route.replace("{id}", id).replace("{code}", code).replace("{name}", "game.js");
        let path = path.replace("{invite}", server.said("invite"));
        let body = match *route {
            "/api/join" => json!({"invite": "wrong", "name": "Cy"}),
            "/api/guest" => json!({"challenge": "wrong"}),
            "/api/settings" => json!({"hard": true}),
            "/api/organiser/members/{id}/name" => json!({"name": "Bob"}),
            _ => json!({}),
        };
        let status = |key| server.try_as(key, method, &path, &body.to_string()).unwrap().status;
        assert_eq!(
            ["", text(&guest["key"]), &member, organiser].map(status),
            *expected,
            "{method} {route}"
        );
    }
    server.post(&member, "/api/settings", json!({"player": "Bo"})).fails(403);
}

#[test]
fn no_page_offers_a_link_that_its_reader_cannot_open() {
    let user = User::new();
    let server = small_league(&user);
    let member = server.join("Ada");
    let challenge = json!({"challenge": challenge(&server, &member)});
    lose(&server, &member, daily());
    let guest = server.post("", "/api/guest", challenge.clone()).ok();
    lose(&server, text(&guest["key"]), challenge);

    let players_pages = ["/", "/past", "/api/dialogs/stats"];
    for (key, pages) in [
        (member.as_str(), [&players_pages[..], &["/league"]].concat()),
        (text(&guest["key"]), players_pages.to_vec()),
        (server.said("organiser"), vec!["/organiser", "/league"]),
    ] {
        let markup: String = pages.iter().map(|page| server.get(key, page).text).collect();
        let links = markup.split("href=\"").filter_map(|rest| rest.split('"').next());
        let links: BTreeSet<_> = links.filter(|link| link.starts_with('/')).collect();
        assert!(links.contains("/past") || links.contains("/organiser"), "{links:?}");
        for link in links {
            assert_eq!(server.get(key, &link.replace("&amp;", "&")).status, 200, "{link}");
        }
    }
}
