//! Whether a game is the one that its name suggests.

use crate::catalog::{Catalog, Setup};
use crate::game::Rules;
use crate::text::{Name, count};
use crate::words::Fingerprint;

/// The departure of a game whose answers were not dealt.
pub(crate) const GIVEN: &str = "answers chosen by hand";

/// Each way in which a game differs from the standard one of its name. A harder one is no less so.
pub(super) fn departures(
    catalog: &Catalog,
    rules: &Rules,
    (list_name, fingerprint): (&Name, Fingerprint),
) -> Vec<String> {
    let Some(Setup { rules: usual, list, .. }) = catalog.standard_ruleset(&rules.name) else {
        return vec![format!("no ruleset named {} is installed", rules.name)];
    };
    let mut departures = Vec::new();
    for (actual, usual, one, many) in [
        (rules.boards, usual.boards, "board", "boards"),
        (rules.guesses, usual.guesses, "guess", "guesses"),
        (rules.prefilled, usual.prefilled, "prefilled guess", "prefilled guesses"),
    ] {
        if actual != usual {
            departures.push(format!("{} instead of {usual}", count(actual, one, many)));
        }
    }
    for (actual, usual, with, without) in [
        (rules.sequence, usual.sequence, "boards in sequence", "all boards shown"),
        (rules.adversary, usual.adversary, "an adversary", "no adversary"),
    ] {
        if actual != usual {
            departures.push(if actual { with } else { without }.to_owned());
        }
    }
    if rules.difficulty < usual.difficulty {
        departures.push(format!("{} difficulty instead of {}", rules.difficulty, usual.difficulty));
    }
    if fingerprint != list.fingerprint() {
        departures.push(if list_name == list.name() {
            format!("a different list that is also named {list_name}")
        } else {
            format!("the list {list_name} instead of {}", list.name())
        });
    }
    departures
}
