//! A player's way through a pack.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::home::{Home, Keys, ScanDepth, Settings};
use super::{Answers, Note, Plan};
use crate::catalog::{OwnPuzzle, Pack};
use polydle_core::text::count;

/// One puzzle of a pack.
#[derive(Clone)]
pub struct Place {
    pub pack: Arc<Pack>,
    /// From 1.
    pub number: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Open,
    /// It is open, and has today's date.
    Today,
    Finished,
    /// Its date is still to come.
    Waiting(Date),
}

/// How far the player is with each puzzle. A pack may have the same answers on a later day.
pub fn progress(pack: &Pack, home: Home) -> Vec<Progress> {
    let (now, library) = (home.system.now(), home.library(ScanDepth::Quick));
    let finished: FxHashMap<_, _> = library.finished_puzzles().collect();
    let mut met = FxHashMap::default();
    let of = |(date, own): &(Option<Date>, OwnPuzzle)| {
        let key = Keys::of_puzzle(&own.setup.rules, &own.setup.list, &own.puzzle).puzzle;
        let is_repeat = met.insert(key, ()).is_some();
        let played = finished.get(&key).map(|&at| now.time_zone().to_datetime(at).date());
        match (*date, played) {
            (Some(date), _) if date > now.date() => Progress::Waiting(date),
            (date, Some(played)) if !is_repeat || date <= Some(played) => Progress::Finished,
            (Some(date), _) if date == now.date() => Progress::Today,
            _ => Progress::Open,
        }
    };
    pack.puzzles.iter().map(of).collect()
}

impl Place {
    /// The puzzle of this number. Without one, today's, or else the first that is open.
    pub(super) fn find(pack: Arc<Pack>, number: Option<usize>, home: Home) -> Result<Self> {
        let (all, name) = (progress(&pack, home), pack.heading().to_owned());
        let number = number.or(Progress::next(&all).map(|index| index + 1));
        let number =
            number.with_context(|| match all.iter().filter_map(Progress::opens).min() {
                Some(date) => format!("{name} has no puzzle left for now; the next is on {date}"),
                None => format!("you have finished every puzzle of {name}"),
            })?;
        let has = count(all.len(), "puzzle", "puzzles");
        ensure!((1..=all.len()).contains(&number), "there is no puzzle {number}: {name} has {has}");
        match all[number - 1].opens() {
            Some(date) => Err(anyhow!("puzzle {number} of {name} opens on {date}")),
            None => Ok(Self { pack, number }),
        }
    }

    pub(super) fn next(&self, home: Home) -> Option<Self> {
        let mut all = progress(&self.pack, home);
        // Nothing is kept of earlier games, so the only way on is forwards.
        let done = if home.is_read_only { 0 } else { self.number - 1 };
        all[done..self.number].fill(Progress::Finished);
        Some(Self { pack: self.pack.clone(), number: Progress::next(&all)? + 1 })
    }

    pub(super) fn plan(self, settings: &Settings) -> Plan {
        let OwnPuzzle { setup, puzzle, clue } = self.pack.puzzles[self.number - 1].1.clone();
        let (name, puzzles) = (self.pack.heading(), self.pack.puzzles.len());
        let note = Note::Own(format!("{name}: puzzle {} of {puzzles}.", self.number));
        let plan = Plan::new(setup, Answers::Fixed(puzzle, None), settings);
        Plan { clue, note: Some(note), place: Some(self), is_borrowed: true, ..plan }
    }
}

impl Progress {
    /// Where the puzzle to play is: today's, or else the first that is open.
    pub fn next(all: &[Self]) -> Option<usize> {
        let first = |wanted| all.iter().position(|&it| it == wanted);
        first(Self::Today).or_else(|| first(Self::Open))
    }

    fn opens(&self) -> Option<Date> {
        if let Self::Waiting(date) = self { Some(*date) } else { None }
    }
}
