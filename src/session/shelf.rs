//! Games that were left and that the disk has refused. They wait in memory until the session ends.

use anyhow::{Context as _, Result};

use super::sitting::Sitting;
use crate::home::System;
use crate::home::{Home, Library, ScanDepth, Summary};
use crate::replay::Record;

#[derive(Default)]
pub(super) struct Shelf(Vec<Sitting>);

impl Shelf {
    /// Keeps a game if it is not saved.
    pub fn put(&mut self, sitting: Sitting) {
        self.0.extend(Some(sitting).filter(|it| it.unsaved().is_some()));
    }

    /// Tries the disk again, and lets go of the games that it takes.
    pub fn save(&mut self) {
        self.0.retain_mut(|sitting| sitting.save().is_err());
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.0.iter().map(|sitting| &sitting.record)
    }

    /// The games at home, with these and `current` as if they were saved.
    pub fn library(&self, home: Home, current: Option<&Sitting>, depth: ScanDepth) -> Library {
        let unsaved: Vec<_> = self.0.iter().chain(current).filter_map(Sitting::unsaved).collect();
        home.with_unsaved(home.library(depth), &unsaved)
    }

    /// The record of a game of [`Shelf::library`].
    pub fn record(&self, home: Home, current: Option<&Sitting>, game: &Summary) -> Result<Record> {
        let mut in_memory = self.records().chain(current.map(|sitting| &sitting.record));
        match in_memory.find(|record| game.stands_for(record)) {
            Some(record) => Ok(record.clone()),
            None => home.record(game)?.context("the word list of that game is not here"),
        }
    }

    /// Takes a game up again, with its clock where it stopped.
    pub fn take(&mut self, game: &Summary, clock: &dyn System) -> Option<Sitting> {
        let place = self.records().position(|record| game.stands_for(record))?;
        let Sitting { record, file, is_repeat, .. } = self.0.remove(place);
        Some(Sitting::new(record, file, is_repeat, clock))
    }
}
