//! Games that were left and that the disk has refused. They wait in memory until the session ends.

use anyhow::{Context as _, Result};

use super::local_game::LocalGame;
use crate::player::home::{Home, Library, ScanDepth, Summary, System};
use polydle_core::replay::Record;

#[derive(Default)]
pub(super) struct UnsavedGames<'a>(Vec<LocalGame<'a>>);

impl<'a> UnsavedGames<'a> {
    /// Keeps a game if it is not saved.
    pub fn put(&mut self, game: LocalGame<'a>) {
        self.0.extend(Some(game).filter(|it| it.unsaved().is_some()));
    }

    /// Tries the disk again, and lets go of the games that it takes.
    pub fn save(&mut self) {
        self.0.retain_mut(|game| game.save().is_err());
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.0.iter().map(|game| &game.record)
    }

    /// The games at home, with these and `current` as if they were saved.
    pub fn library(&self, home: Home, current: Option<&LocalGame>, depth: ScanDepth) -> Library {
        let unsaved: Vec<_> = self.0.iter().chain(current).filter_map(LocalGame::unsaved).collect();
        home.with_unsaved(home.library(depth), &unsaved)
    }

    /// The record of a game of [`Self::library`].
    pub fn record(
        &self,
        home: Home,
        current: Option<&LocalGame>,
        game: &Summary,
    ) -> Result<Record> {
        let mut in_memory = self.records().chain(current.map(|game| &game.record));
        match in_memory.find(|record| game.stands_for(record)) {
            Some(record) => Ok(record.clone()),
            None => home.record(game)?.context("the word list of that game is not here"),
        }
    }

    /// Takes a game up again, with its clock where it stopped.
    pub fn take(&mut self, game: &Summary, clock: &'a dyn System) -> Option<LocalGame<'a>> {
        let place = self.records().position(|record| game.stands_for(record))?;
        let LocalGame { record, store, attempt } = self.0.remove(place);
        Some(LocalGame::new(record, store.file, attempt, clock))
    }
}
