//! Kills and a full disk: no guess that was acknowledged is lost, and none is doubled.

use std::collections::BTreeMap;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{User, repository};
use crate::web::{MISSES, MONDAY, Random, daily, guess_at, referee, text, with_small_disk};

/// A member who plays one game after another, and remembers what the server has acknowledged.
struct Player {
    key: String,
    /// The guesses in each game.
    games: BTreeMap<String, usize>,
    current: Option<String>,
    /// Whether a guess was sent and not answered.
    is_unsure: bool,
}

/// The guess of a turn, from 0. None is an answer of the list.
fn word(turn: usize) -> &'static str {
    ["slate", "crony"][turn % 2]
}

impl Player {
    /// Plays until the server stops answering.
    fn play(&mut self, server: &Server, progress: &Sender<()>) -> Option<()> {
        let post = |path: &str, body: Value| {
            Some(server.try_as(&self.key, "POST", path, &body.to_string()).ok()?.ok())
        };
        loop {
            let Some(id) = self.current.clone() else {
                let request = if self.games.is_empty() { daily() } else { json!({}) };
                let id = text(&post("/api/games", request)?["id"]).to_owned();
                assert_eq!(self.games.insert(id.clone(), 0), None, "a finished game came back");
                self.current = Some(id);
                continue;
            };
            let made = self.games[&id];
            self.is_unsure = true;
            let reply = post(&format!("/api/games/{id}/actions"), guess_at(made + 1, word(made)))?;
            self.is_unsure = false;
            assert_eq!(
                (&reply["refused"], &reply["game"]["turn"]),
                (&json!(null), &json!(made + 2))
            );
            self.games.insert(id, made + 1);
            self.current.take_if(|_| !reply["game"]["outcome"].is_null());
            progress.send(()).ok();
        }
    }

    fn check(&self, server: &Server, id: &str) {
        let stored =
            server.get(&self.key, &format!("/api/games/{id}")).ok()["game"]["history"].clone();
        let made = |turns| (0..turns).map(word).collect::<Value>();
        let may_have_more = self.is_unsure && self.current.as_deref() == Some(id);
        let acknowledged = self.games[id];
        assert!(
            stored == made(acknowledged) || may_have_more && stored == made(acknowledged + 1),
            "{acknowledged}: {stored}"
        );
    }
}

#[test]
fn a_hundred_kills_under_load_lose_and_double_nothing() {
    let user = User::new();
    // A list that loads in no time.
    user.install("words/lists/tiny.toml", user.read(repository("tests/vectors/tiny.toml")));
    user.install(
        "words/rulesets/short.toml",
        "name = 'short'\nwords = 'tiny'\nboards = 2\nguesses = 9",
    );
    let (mut random, mut server) = (Random::new(1), referee(&user, MONDAY, &["--rules", "short"]));
    let player = |name| Player {
        key: server.join(name),
        games: BTreeMap::new(),
        current: None,
        is_unsure: false,
    };
    let mut players = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"].map(player);

    for _ in 0..100 {
        let (progress, guesses) = channel();
        std::thread::scope(|scope| {
            for player in &mut players {
                let (server, progress) = (&server, progress.clone());
                scope.spawn(move || player.play(server, &progress));
            }
            drop(progress);
            guesses.iter().nth(random.below(30));
            std::thread::sleep(Duration::from_micros(random.below(3000) as u64));
            kill_process(Pid::from_child(&server.child), Signal::KILL).unwrap();
        });
        drop(server);
        server = referee(&user, MONDAY, &[]);
        players
            .iter()
            .for_each(|player| player.current.iter().for_each(|id| player.check(&server, id)));
    }
    players.iter().for_each(|player| player.games.keys().for_each(|id| player.check(&server, id)));
    assert!(players.iter().flat_map(|player| player.games.values()).sum::<usize>() > 1000);
    let replays = server.get(&players[0].key, "/api/replays").text;
    assert_eq!(
        user.pipe(&["verify", "--json", "--referee", server.said("referee"), "-"], replays)
            .exits(0)
            .json()
            .len(),
        8
    );
}

#[test]
fn on_a_full_disk_no_colour_is_sent_and_nothing_is_lost() {
    let user = User::new();
    let server = referee(&user, MONDAY, &[]);
    let keys: Vec<_> = (0..16).map(|desk| server.join(&format!("Desk {desk}"))).collect();
    let games: Vec<_> = keys.iter().map(|key| (key, server.open(key, daily()))).collect();
    server.stop();

    // Less than the main file has already, so the log cannot be emptied into it.
    let mut command = with_small_disk(&user, 80, &["referee", "office"]);
    command.env("POLYDLE_NOW", MONDAY);
    let server = Server::start(command);
    let play = |(key, id): &(&String, String)| {
        let guess = |&(word, turn): &(&&str, usize)| {
            let answer =
                server.post(key, &format!("/api/games/{id}/actions"), guess_at(turn, word));
            answer.status == 200 || !answer.fails(503).contains("database")
        };
        MISSES.iter().zip(1..).take_while(guess).count()
    };
    let made: Vec<usize> = std::thread::scope(|scope| {
        let players: Vec<_> = games.iter().map(|game| scope.spawn(|| play(game))).collect();
        players.into_iter().map(|player| player.join().unwrap()).collect()
    });
    assert!(
        (1..16 * 13).contains(&made.iter().sum::<usize>()),
        "the disk fills during play: {made:?}"
    );
    let check = |server: &Server| {
        for ((key, id), &made) in games.iter().zip(&made) {
            assert_eq!(
                server.get(key, &format!("/api/games/{id}")).ok()["game"]["history"],
                json!(MISSES[..made])
            );
        }
    };
    check(&server);
    let (status, log) = server.stop();
    assert!(status == Some(0) && log.contains("database") && !log.contains(&keys[0]), "{log}");

    let server = referee(&user, MONDAY, &[]);
    check(&server);
    let stuck = made.iter().position(|&made| made < 13).unwrap();
    assert_eq!(server.guess(games[stuck].0, &games[stuck].1, "aahed")["refused"], json!(null));
}
