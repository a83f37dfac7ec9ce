//! A referee with a relay in front of it, and its members.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::client::relay::Relay;
use crate::support::server::Server;
use crate::support::{Run, User};

pub const PLAY: [&str; 3] = ["play", "--league", "office"];

/// `play --json`, one line at a time. It is killed on drop.
pub struct Pipe {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Pipe {
    /// Also gives the first line.
    pub fn open(user: &User, args: &[&str]) -> (Self, Value) {
        let mut command = user.command(args);
        command.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut pipe = Self { output: BufReader::new(child.stdout.take().unwrap()), child };
        let first = pipe.read();
        (pipe, first)
    }

    pub fn send(&mut self, line: &str) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.read()
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub struct League {
    pub server: Server,
    pub relay: Relay,
    _organiser: User,
}

impl League {
    pub fn of(rules: &[&str]) -> Self {
        Self::run_by(User::at_noon(), rules)
    }

    pub fn run_by(organiser: User, rules: &[&str]) -> Self {
        let mut command = organiser.command(&["referee", "league", "--name", "office"]);
        command.args(rules.iter().flat_map(|rules| ["--rules", rules]));
        let server = Server::start(command);
        Self { relay: Relay::to(&server.url), server, _organiser: organiser }
    }

    pub fn invite(&self) -> String {
        format!("{}/join/{}", self.relay.url, self.server.said("invite"))
    }

    pub fn member(&self, name: &str) -> User {
        let user = User::at_noon();
        user.run(&["play", "--join", &self.invite(), "--player", name]).exits(0);
        user
    }

    /// Guesses in today's game as the page would, and perhaps gives up. Gives the last reply.
    pub fn browse(&self, key: &str, rules: &str, words: &[&str], gives_up: bool) -> Value {
        let id = self.server.open(key, json!({"rules": rules, "daily": true}));
        words.iter().for_each(|word| drop(self.server.guess(key, &id, word)));
        if gives_up {
            self.server.act(key, &id, json!({"action": "giveup"}));
        }
        self.server.get(key, &format!("/api/games/{id}")).ok()
    }

    /// Today's answers, which a new member gives up to see.
    pub fn answers(&self, rules: &str) -> Vec<String> {
        let reply =
            self.browse(&self.server.join(&format!("scout of {rules}")), rules, &["aahed"], true);
        serde_json::from_value(reply["game"]["answers"].clone()).unwrap()
    }
}

pub fn key_of(user: &User) -> String {
    let file: toml::Table = user.read(user.home().join("leagues/office.toml")).parse().unwrap();
    file["key"].as_str().unwrap().to_owned()
}

/// Types lines at the prompt of the league's game.
pub fn play(user: &User, flags: &[&str], lines: &str) -> Run {
    user.pipe(&[&PLAY, flags].concat(), lines)
}

pub fn replays_at_home(user: &User) -> usize {
    user.home().join("replays").read_dir().map_or(0, Iterator::count)
}
