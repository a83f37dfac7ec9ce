//! Random play over several days, in which every answer to everyone is searched for secrets.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::User;
use crate::support::server::Server;
use crate::web::{MISSES, MONDAY, Random, challenge, lose, referee, text};

const RULES: [&str; 2] = ["wordle", "octordle-sequence"];
const MEMBERS: usize = 4;
const STEPS_A_DAY: usize = 150;

/// Someone who asks, and the games that they know of.
struct Visitor {
    key: String,
    /// Their league games of today, by ruleset.
    games: BTreeMap<&'static str, String>,
    finished: BTreeSet<&'static str>,
}

/// Makes a league whose puzzles are the same on every run. Its answers are like `q8042`, which no
/// markup, key or id holds. Each ruleset has its own, so a review of one never guesses the other's.
fn seeded_league(user: &User) {
    for (rules, digit, shape) in
        [(RULES[0], 8, "boards = 1"), (RULES[1], 9, "boards = 3\nsequence = true")]
    {
        let words: Vec<_> = (0..100).map(|number| format!("q{digit}{number:03}")).collect();
        let (answers, allowed) = (words.join(" "), MISSES.join(" "));
        let list = format!("name = 'coded{digit}'\nanswers = '{answers}'\nallowed = '{allowed}'");
        user.install(&format!("words/lists/coded{digit}.toml"), list);
        let ruleset = format!("name = '{rules}'\nwords = 'coded{digit}'\nguesses = 6\n{shape}");
        user.install(&format!("words/rulesets/{rules}.toml"), ruleset);
    }
    referee(user, MONDAY, &["--rules", RULES[0], "--rules", RULES[1]]).stop();
    let db = rusqlite::Connection::open(user.folder().join("office/league.sqlite")).unwrap();
    db.execute("UPDATE league SET secret = ?", [[1_u8; 32]]).unwrap();
}

/// The seed, the answers and the signature of a finished game.
fn secrets_of(reply: &Value) -> Vec<String> {
    let lines = text(&reply["replay"]).lines().filter_map(|line| line.split_once(' '));
    let secret = lines.filter(|(word, _)| ["seed", "answers", "x-signature"].contains(word));
    secret.flat_map(|(_, rest)| rest.split(' ')).map(str::to_owned).collect()
}

/// The review page of a game, made from its replay alone. The engine may guess today's answer in
/// the review of an earlier game, and it then does so here too, where no secret is known.
fn offline_review(user: &User, server: &Server, keys: &[String], id: &str) -> String {
    let mut replies = keys.iter().map(|key| server.get(key, &format!("/api/games/{id}")));
    let reply = replies.find(|reply| reply.status == 200).unwrap().ok();
    user.write("game.replay", text(&reply["replay"]));
    user.run(&["review", "game.replay", "--html", "game.html"]).exits(0);
    user.read("game.html").to_lowercase()
}

/// One random request. `ids` are those of everyone's games.
fn step(
    server: &Server,
    visitor: &mut Visitor,
    ids: &mut Vec<String>,
    random: &mut Random,
) -> String {
    let rules = RULES[random.below(RULES.len())];
    let own = visitor.games.get(rules).filter(|_| random.below(4) > 0);
    let id = own.unwrap_or(&ids[random.below(ids.len())]).clone();
    let actions = format!("/api/games/{id}/actions");
    let (path, body) = match random.below(24) {
        0..=3 => ("/api/games".to_owned(), json!({"daily": true, "rules": rules})),
        4..=9 => (actions, json!({"action": "guess", "word": MISSES[random.below(MISSES.len())]})),
        10 => (actions, json!({"action": "giveup"})),
        11 => (actions, json!({"action": "hint"})),
        12 => (format!("/api/games/{id}/challenge"), json!({})),
        13 => ("/api/games".to_owned(), json!({"challenge": id})),
        page => {
            let pages = [
                "/api/games/ID",
                "/g/ID",
                "/api/dialogs/help/ID",
                "/api/replays",
                "/api/table?rules=R",
            ];
            let others = ["/league?rules=R", "/organiser", "/api/me", "/api/stats", "/past"];
            (
                [pages, others].concat()[page - 14]
                    .replace("ID", &id)
                    .replace("=R", &format!("={rules}")),
                Value::Null,
            )
        }
    };
    let bearer = format!("Bearer {}", visitor.key);
    let method = if body.is_null() { "GET" } else { "POST" };
    let answer = server.send(
        method,
        &path,
        &[("authorization", &bearer), ("polydle-view", "html")],
        &body.to_string(),
    );
    let answer = answer.unwrap();
    assert!(answer.status < 500, "{path}: {}", answer.text);

    let reply: Value = serde_json::from_str(&answer.text).unwrap_or_default();
    if body["daily"] == true && answer.status == 200 {
        visitor.games.insert(rules, text(&reply["id"]).to_owned());
        ids.push(text(&reply["id"]).to_owned());
    }
    if reply["game"]["outcome"].is_string() {
        visitor.finished.extend(
            visitor.games.iter().filter(|game| reply["id"] == **game.1).map(|game| *game.0),
        );
    }
    if path.starts_with("/api/table") && !visitor.finished.contains(rules) {
        assert!(!answer.text.contains("Witness of today"), "{path}");
    }
    format!("{path} {:?} {}", answer.headers, answer.text).to_lowercase()
}

#[test]
fn no_answer_to_anyone_holds_a_secret_before_its_time() {
    let (user, mut random) = (User::new(), Random::new(2));
    seeded_league(&user);
    let (mut keys, mut owners, mut ids, mut shown) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for day in 1..=3 {
        let server = referee(&user, &format!("2026-03-0{day}T09:00:00Z"), &[]);
        let organiser = server.said("organiser");
        let witness = server.join("Witness of today");
        owners.push(witness.clone());
        let earlier_ids = ids.clone();
        let finished =
            RULES.map(|rules| lose(&server, &witness, json!({"daily": true, "rules": rules})));
        ids.extend(finished.iter().map(|reply| text(&reply["id"]).to_owned()));
        if keys.is_empty() {
            keys.extend((0..MEMBERS).map(|member| server.join(&format!("Member {member}"))));
            owners.extend(keys.clone());
            let visit = json!({"challenge": challenge(&server, &keys[0])});
            let guest = server.post("", "/api/guest", visit).ok();
            keys.extend([text(&guest["key"]), organiser, "stranger"].map(str::to_owned));
        }
        let visitor = |key: &String| Visitor {
            key: key.clone(),
            games: BTreeMap::new(),
            finished: BTreeSet::new(),
        };
        let mut visitors: Vec<_> = keys.iter().map(visitor).collect();
        let [one, other] = finished.each_ref().map(secrets_of);

        for _ in 0..STEPS_A_DAY {
            let visitor = &mut visitors[random.below(keys.len() + MEMBERS) % keys.len()];
            let said = step(&server, visitor, &mut ids, &mut random);
            let reviewed = earlier_ids.iter().find(|id| said.starts_with(&format!("/g/{id} ")));
            let is_chance = |secret: &str| {
                reviewed
                    .is_some_and(|id| offline_review(&user, &server, &owners, id).contains(secret))
            };
            for (rules, secrets) in RULES.iter().zip([&one, &other]) {
                let told = secrets.iter().find(|it| said.contains(*it) && !is_chance(it));
                assert!(told.is_none() || visitor.finished.contains(rules), "{told:?} in {said}");
                shown += usize::from(told.is_some());
            }
        }
        let id = server.get(organiser, "/api/organiser").ok()["members"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == "Witness of today")
            .unwrap()["id"]
            .clone();
        server
            .post(
                organiser,
                &format!("/api/organiser/members/{id}/name"),
                json!({"name": format!("Witness {day}")}),
            )
            .ok();
        let (_, log) = server.stop();
        assert!(one.iter().chain(&other).chain(&keys).all(|secret| !log.contains(secret)), "{log}");
    }
    assert!(shown > 5, "the search finds secrets once they are due");
}
