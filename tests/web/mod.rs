//! `serve` and `referee` over HTTP: real processes on loopback, with real files.

#![cfg(all(unix, feature = "web"))]

mod access;
mod crashes;
mod folder;
mod league;
mod limits;
#[cfg(target_os = "linux")]
mod nginx;
mod roles;
mod secrets;
mod serve;

use std::process::Command;

use crate::support::server::Server;
use crate::support::{PROGRAM, User};
use serde_json::{Value, json};

const MONDAY: &str = "2026-03-02T09:00:00Z";
const TUESDAY: &str = "2026-03-03T09:00:00Z";
const FRIDAY: &str = "2026-03-06T09:00:00Z";

/// Accepted words that are never answers, so that no game is won by chance.
const MISSES: [&str; 13] = [
    "aahed", "aargh", "slats", "crows", "humps", "fuzes", "jumps", "vexes", "winks", "gibes",
    "pelts", "mocks", "dirks",
];

/// A server of the user's own games, and its key.
fn serve(user: &User) -> (Server, String) {
    let server = Server::start(user.command(&["serve"]));
    let key = server.said("key").to_owned();
    (server, key)
}

/// The referee of the folder `office`, on a clock that stands still.
fn referee(user: &User, time: &str, flags: &[&str]) -> Server {
    let mut command = user.command(&[&["referee", "office"], flags].concat());
    command.env("POLYDLE_NOW", time);
    Server::start(command)
}

/// A command whose files can have only so many blocks. Writes then stop short and fail, as on a full disk.
fn with_small_disk(user: &User, blocks: u32, args: &[&str]) -> Command {
    let mut command = user.program("sh");
    command.args(["-c", &format!(r#"ulimit -f {blocks}; exec "$0" "$@""#), PROGRAM]).args(args);
    command
}

fn guess_at(turn: usize, word: &str) -> Value {
    json!({"action": "guess", "word": word, "turn": turn})
}

/// Makes one guess in a game and gives up. The reply has the answers.
#[track_caller]
fn lose(server: &Server, key: &str, request: Value) -> Value {
    let id = server.open(key, request);
    server.guess(key, &id, MISSES[0]);
    server.act(key, &id, json!({"action": "giveup"}))
}

/// The code of a challenge to a new practice game. Once the member has finished today's league
/// game, that may by chance have the same answer, and be refused.
fn challenge(server: &Server, key: &str) -> String {
    let path = format!("/api/games/{}/challenge", text(&lose(server, key, json!({}))["id"]));
    text(&server.post(key, &path, json!({})).ok()["link"]).rsplit('/').next().unwrap().to_owned()
}

fn daily() -> Value {
    json!({"daily": true})
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Numbers that a seed repeats.
struct Random(blake3::OutputReader);

impl Random {
    fn new(seed: u64) -> Self {
        Self(blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof())
    }

    fn below(&mut self, limit: usize) -> usize {
        let mut bytes = [0; 4];
        self.0.fill(&mut bytes);
        u32::from_le_bytes(bytes) as usize % limit
    }
}
