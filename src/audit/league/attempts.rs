//! Every go that a player has had at a puzzle, whether or not it can count.
//!
//! A game that was left unfinished, or that a filter leaves out, has still shown its colours.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::entry::Place;
use crate::game::Puzzle;
use crate::replay::{Player, Record};
use crate::words::{Fingerprint, Word};

/// A player, and all that decides the answers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Subject {
    player: Player,
    list: Fingerprint,
    boards: usize,
    prefilled: usize,
    puzzle: Puzzle,
}

/// What tells one go from another, wherever it was pasted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Course {
    started: Option<Timestamp>,
    guesses: Vec<Word>,
    is_finished: bool,
}

/// Sorts attempts by their start, and those with none last. The order of the files settles ties.
type Precedence = (bool, Option<Timestamp>, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Attempt {
    subject: Subject,
    course: Course,
}

impl Attempt {
    pub fn new(player: Player, record: &Record, is_finished: bool) -> Self {
        let game = record.game();
        let (boards, prefilled) = (game.rules().boards, game.rules().prefilled);
        let (list, puzzle) = (game.list().fingerprint(), game.puzzle().clone());
        let (started, guesses) = (record.header().started, game.history().to_vec());
        Self {
            subject: Subject { player, list, boards, prefilled, puzzle },
            course: Course { started, guesses, is_finished },
        }
    }

    pub fn precedence(&self, place: &Place) -> Precedence {
        (self.course.started.is_none(), self.course.started, place.order)
    }
}

impl Course {
    /// Whether `later` is this very game: pasted again, or played on.
    fn leads_to(&self, later: &Course) -> bool {
        let starts_differ =
            self.started.zip(later.started).is_some_and(|(own, other)| own != other);
        let has_moves = if self.is_finished {
            self.guesses == later.guesses
        } else {
            later.guesses.starts_with(&self.guesses)
        };
        has_moves && !starts_differ
    }
}

/// Where each attempt was first found.
#[derive(Default)]
pub(super) struct Attempts {
    seen: HashSet<Attempt>,
    in_order: HashMap<Subject, BTreeMap<Precedence, (Course, Place)>>,
}

impl Attempts {
    pub fn add(&mut self, attempt: Attempt, place: &Place) {
        if self.seen.insert(attempt.clone()) {
            let precedence = attempt.precedence(place);
            let courses = self.in_order.entry(attempt.subject).or_default();
            courses.insert(precedence, (attempt.course, place.clone()));
        }
    }

    /// The player's first game of this puzzle, if that is not the one of `attempt`.
    pub fn before(&self, attempt: &Attempt, place: &Place) -> Option<&Place> {
        let earlier = self.in_order.get(&attempt.subject)?.range(..attempt.precedence(place));
        let is_part = |course: &Course| !course.is_finished && course.leads_to(&attempt.course);
        let (course, place) =
            earlier.map(|(_, found)| found).find(|(course, _)| !is_part(course))?;
        (!course.leads_to(&attempt.course)).then_some(place)
    }
}
