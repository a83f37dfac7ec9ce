//! Playing, as a person does: through pipes, in a pseudo-terminal, over days, and through faults.

mod coach;
mod daily;
mod faults;
mod history;
mod json;
mod languages;
#[cfg(unix)]
mod live;
mod machines;
mod practice;
mod prompt;
#[cfg(unix)]
mod screen;
mod settings;
mod spoilers;
mod statistics;
mod unsaved;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use crate::support::{Run, User};
use polydle::internals::catalog::Catalog;
use polydle::{Daily, Game, Puzzle};

const DAILY: &str = "play wordle --daily";
const MONDAY: &str = "2026-03-02T09:00:00";
const TUESDAY: &str = "2026-03-03T09:00:00";

/// Two boards whose answers are PLANT and CANDY.
const DORDLE: &[&str] = &["play", "dordle", "--answers", "plant,candy"];

/// What these tests ask of a user beyond what all tests do.
trait Player {
    /// Runs a command, split at spaces, at this UTC time.
    fn at(&self, time: &str, command: &str, input: &str) -> Run;
    /// The replay files at home, by name.
    fn files(&self) -> Vec<PathBuf>;
    /// The text of the only replay at home.
    fn replay(&self) -> String;
}

impl Player for User {
    fn at(&self, time: &str, command: &str, input: &str) -> Run {
        let mut command = self.command(&command.split(' ').collect::<Vec<_>>());
        command.env("POLYDLE_NOW", format!("{time}Z"));
        Run::of(command, input)
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.home().join("replays")).into_iter().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "replay"));
        files.sort();
        files
    }

    #[track_caller]
    fn replay(&self) -> String {
        let [file] = &self.files()[..] else { panic!("not one replay: {:?}", self.files()) };
        self.read(file)
    }
}

/// The line that wins a deal of Wordle.
fn answer_to(seed: &str, deal: u64) -> String {
    let setup = Catalog::new(None).ruleset("wordle").unwrap();
    let puzzle = Puzzle::Dealt { seed: seed.parse().unwrap(), deal };
    let game = Game::new(setup.rules, Arc::clone(&setup.list), puzzle).unwrap();
    format!("{}\n", setup.list.text(game.answers()[0]))
}

/// The seed and the deal of a game of the Wordle daily.
fn daily_puzzle(date: &str, game: u64) -> (String, u64) {
    let daily = Daily { date: date.parse().unwrap(), game, league: None };
    (daily.seed(&"wordle".parse().unwrap()).to_string(), daily.day_number() as u64)
}

/// The line that wins a game of the Wordle daily.
fn daily_answer(date: &str, game: u64) -> String {
    let (seed, deal) = daily_puzzle(date, game);
    answer_to(&seed, deal)
}

/// The word of some output that starts with `prefix`.
#[track_caller]
fn word_in(text: &str, prefix: &str) -> String {
    text.split_whitespace().find(|word| word.starts_with(prefix)).expect(text).to_owned()
}
