//! Follows a game that is played elsewhere, from the guesses and colours that its player types.

mod assistant;
mod contradiction;
mod typed_game;

use std::sync::Arc;

pub use assistant::{Assistant, HELP, Reply, cell};
pub use typed_game::Transcription;

use crate::review::{Adviser, Familiarity, Offer, Reason, Review};
use crate::{Objective, Solver};
use polydle_core::game::{Rules, View};
use polydle_core::words::Word;

/// Why a line was not taken, as a sentence for the person who typed it.
pub type Objection = String;

const GUESSES_OFFERED: usize = 4;

/// One position of a game, and the words that fit it.
pub struct Position {
    pub view: View,
    /// For each board, every accepted word that fits, the likelier first.
    pub candidates: Vec<Vec<Word>>,
    solver: Arc<Solver>,
}

/// What there is to say about the next guess.
pub enum Next {
    /// Every board was solved, the last at this turn.
    Solved(usize),
    NoGuessLeft,
    /// The game makes this guess for its player.
    Prefilled,
    /// The best first. There is none if no word fits an open board.
    Offers(Vec<Offer>),
}

impl Position {
    /// `solver` is that of the list before it took any guess that it lacked.
    pub fn new(view: View, solver: &Arc<Solver>) -> Self {
        let solver = Arc::clone(solver.widened(view.list()).open());
        let familiarity = Familiarity::of(view.list());
        let possible = solver.possible(&view).into_iter();
        let sorted = possible.map(|it| solver.likeliest_first(&familiarity.sorted(it.words())));
        Self { candidates: sorted.collect(), view, solver }
    }

    pub fn next(&self, objective: Objective) -> Next {
        let view = &self.view;
        let last_solve = view.boards().iter().filter_map(|board| board.solved_at()).max();
        match last_solve {
            Some(turn) if view.unsolved() == 0 => Next::Solved(turn),
            _ if view.guesses_left() == 0 => Next::NoGuessLeft,
            _ if view.history().len() < view.rules().prefilled => Next::Prefilled,
            _ => Next::Offers(self.offers(objective)),
        }
    }

    /// A board that nothing fits is left out, so that it does not stop the advice for the others.
    fn offers(&self, objective: Objective) -> Vec<Offer> {
        let view = &self.view;
        let is_alive = |board: &usize| !self.candidates[*board].is_empty();
        if !view.open_boards().any(|board| is_alive(&board)) {
            return Vec::new();
        }
        let alive: Vec<usize> = (0..view.boards().len()).filter(is_alive).collect();
        let colors: Vec<_> = alive.iter().map(|&it| view.boards()[it].colors().to_vec()).collect();
        let rules = Rules { boards: alive.len(), ..view.rules().clone() };
        let view = View::seen(rules, Arc::clone(view.list()), view.history().to_vec(), &colors);
        let mut offers = Adviser::new(&self.solver, objective).offers(&view, GUESSES_OFFERED);
        for reason in offers.iter_mut().flat_map(|it| &mut it.reasons) {
            if let Reason::Fits { board, .. } | Reason::TellsApart { board, .. } = reason {
                *board = alive[*board];
            }
        }
        offers
    }

    /// Goes over the guesses so far, with a call to `step` after each.
    pub fn review(&self, objective: Objective, step: &dyn Fn()) -> Review {
        Review::of_colors(&self.view, &self.solver, objective, step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WordSet;
    use polydle_core::text::Source;
    use polydle_core::words::WordList;

    /// Follows the first advice for all of `answers` at once. Gives the length of each game won.
    fn wins(view: &View, solver: &Arc<Solver>, answers: &WordSet) -> Vec<usize> {
        let Next::Offers(offers) = Position::new(view.clone(), solver).next(Objective::Guesses)
        else {
            return if view.unsolved() == 0 { vec![view.history().len()] } else { Vec::new() };
        };
        let follow = |(colors, answers)| {
            let mut view = view.clone();
            view.push(offers[0].word, &[Some(colors)]);
            wins(&view, solver, &answers)
        };
        answers.groups(offers[0].word).into_iter().flat_map(follow).collect()
    }

    #[test]
    #[ignore = "needs POLYDLE_REFERENCE"]
    fn the_first_advice_wins_nearly_all_reference_answers() {
        let path = std::env::var("POLYDLE_REFERENCE").unwrap() + "/wordle-2023.toml";
        let text = std::fs::read_to_string(path).unwrap();
        let other = WordList::from_toml(&Source::new("reference", text)).unwrap();
        let solver = crate::testing::english_solver();
        let list = solver.list();
        let answers = other.answers().iter().filter_map(|&word| list.find(other.text(word)).ok());
        let answers = WordSet::new(list, answers.collect());
        let start = View::blank(Rules::new("wordle".parse().unwrap(), 1, 6), Arc::clone(list));

        let wins = wins(&start, &solver, &answers);
        let mean = wins.iter().sum::<usize>() as f64 / wins.len() as f64;
        let figures = format!("won {} of {}, in {mean:.3} guesses", wins.len(), answers.len());
        std::io::Write::write_all(&mut std::io::stderr(), figures.as_bytes()).unwrap();
        assert!(answers.len() > 3000 && 1000 * wins.len() >= 995 * answers.len(), "{figures}");
    }
}
