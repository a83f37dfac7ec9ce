//! Random puzzles that avoid the player's recent answers.

use std::io;

use rustc_hash::FxHashSet;

use crate::catalog::Setup;
use crate::player::home::{Library, System, word_key};
use polydle_core::game::{Dealer, Puzzle};

/// How many of the latest answers are avoided. A short list has half of its own avoided.
const RECENT: usize = 400;
const MAX_TRIES: usize = 100;

/// The first random seed that deals no recent answer of `library`, or else the one with the fewest.
pub(crate) fn random_puzzle(
    Setup { rules, list, .. }: &Setup,
    library: &Library,
    system: &dyn System,
) -> io::Result<Puzzle> {
    if rules.adversary {
        return Ok(Puzzle::Adversary);
    }
    let answers = list.answers().len();
    let recent: FxHashSet<_> = library.answers().take(RECENT.min(answers / 2)).collect();
    let mut dealer = Dealer::default();
    let mut draw = || {
        let seed = system.random_seed()?;
        // A list that is too short is refused when the game is set up.
        let hand =
            if rules.boards > answers { &[] } else { dealer.hand(list, &seed, 0, rules.boards) };
        let repeats = hand.iter().filter(|&&it| recent.contains(&word_key(list.text(it)))).count();
        io::Result::Ok((repeats, seed))
    };
    let mut best = draw()?;
    for _ in 1..MAX_TRIES {
        if best.0 == 0 {
            break;
        }
        best = best.min(draw()?);
    }
    Ok(Puzzle::Dealt { seed: best.1, deal: 0 })
}
