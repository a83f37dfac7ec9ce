//! Whether a game is the one that its name suggests.

use super::Lookup;
use crate::game::Rules;
use crate::text::{Name, count};
use crate::words::Fingerprint;

/// The departure of a game whose answers were not dealt.
pub const GIVEN: &str = "answers chosen by hand";
/// How the departure of a game on another list than its ruleset's starts.
pub const OTHER_LIST: &str = "the list ";

/// Each way in which a game differs from the standard one of its name. A harder mode is no
/// difference.
pub(super) fn departures(
    lookup: &dyn Lookup,
    rules: &Rules,
    (list_name, fingerprint): (&Name, Fingerprint),
) -> Vec<String> {
    let Some((usual, list)) = lookup.standard_ruleset(&rules.name) else {
        return vec![format!("no ruleset named {} is installed", rules.name)];
    };
    let Rules {
        name: _,
        boards,
        guesses,
        difficulty,
        sequence,
        prefilled,
        adversary,
        ref feedback,
    } = *rules;
    let mut departures = Vec::new();
    for (actual, usual, one, many) in [
        (boards, usual.boards, "board", "boards"),
        (guesses, usual.guesses, "guess", "guesses"),
        (prefilled, usual.prefilled, "prefilled guess", "prefilled guesses"),
    ] {
        if actual != usual {
            departures.push(format!("{} instead of {usual}", count(actual, one, many)));
        }
    }
    for (actual, usual, with, without) in [
        (sequence, usual.sequence, "boards in sequence", "all boards shown"),
        (adversary, usual.adversary, "an adversary", "no adversary"),
    ] {
        if actual != usual {
            departures.push(if actual { with } else { without }.to_owned());
        }
    }
    if difficulty < usual.difficulty {
        departures.push(format!("{difficulty} difficulty instead of {}", usual.difficulty));
    }
    if *feedback != usual.feedback {
        departures.push(match (feedback, &usual.feedback) {
            (Some(it), Some(usual)) if it.name == usual.name => {
                format!("a different feedback script that is also named {}", it.name)
            }
            (Some(it), _) => format!("the feedback script {}", it.name),
            (None, _) => "Wordle's colours".to_owned(),
        });
    }
    if fingerprint != list.fingerprint() {
        departures.push(if list_name == list.name() {
            format!("a different list that is also named {list_name}")
        } else {
            format!("{OTHER_LIST}{list_name} instead of {}", list.name())
        });
    }
    departures
}
