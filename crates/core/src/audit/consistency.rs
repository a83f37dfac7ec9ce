//! Checks move numbers, times and counts against each other, which needs no word list.

use super::findings::Finding;
use crate::game::Outcome;
use crate::replay::Replay;
use crate::text::count;

pub(super) fn check(replay: &Replay, findings: &mut Vec<Finding>) {
    for (played, turn) in replay.moves.iter().zip(1..) {
        let number = played.number;
        if number.value != turn {
            let message = format!("this is move {turn}, not move {}", number.value);
            findings.push(Finding::correctable(number.span, message));
        }
    }

    let total = replay.result.as_ref().and_then(|result| result.time);
    let mut clock = Default::default();
    for time in replay.moves.iter().filter_map(|played| played.time).chain(total) {
        if time.value < clock {
            let message = format!("the time goes back from {clock} to {}", time.value);
            findings.push(Finding::correctable(time.span, message));
        }
        clock = time.value.max(clock);
    }

    let Some(result) = &replay.result else { return };
    if result.outcome.value == Outcome::Forfeit && replay.bot.is_none() {
        let message = "only a bot can forfeit, and this replay has no bot line";
        findings.push(Finding::correctable(result.outcome.span, message));
    }
    if let Some(guesses) = result.guesses.filter(|it| it.value != replay.moves.len() as u64) {
        let made = count(replay.moves.len(), "guess", "guesses");
        let message = format!("the replay has {made}, not {}", guesses.value);
        findings.push(Finding::correctable(guesses.span, message));
    }
}
