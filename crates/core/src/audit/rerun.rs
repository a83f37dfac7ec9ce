//! Proves a `bot` line by having that script play the puzzle again.

use super::findings::Finding;
use super::{BotRun, Lookup, OutsideBot};
use crate::game::{Game, Outcome};
use crate::replay::transcript::Claim;
use crate::replay::{BotClaim, ENGINE, Replay};
use crate::text::Name;

/// `fresh` is the game as it was dealt, and `recorded` the game as the replay has it.
/// Returns the name that the script has here.
pub(super) fn check(
    lookup: &mut dyn Lookup,
    replay: &Replay,
    claim: &Claim<BotClaim>,
    mut fresh: Game,
    recorded: &Game,
) -> Result<Name, Finding> {
    let BotClaim { name, fingerprint, engine } = &claim.value;
    let unchecked = |message: String| Finding::unchecked(claim.span, message);
    let Some(run) = lookup.run_bot(replay, &mut fresh) else {
        let or_command = if engine.is_none() { ", or its command with --bot exec:…" } else { "" };
        let message = format!(
            "the bot {name} with the fingerprint {fingerprint} is not here; give its file with --bot{or_command}"
        );
        return Err(unchecked(message));
    };
    // Another engine revision may play other moves, so a mismatch is then only unchecked.
    compare(run, replay, claim, &fresh, recorded).map_err(|finding| match engine {
        Some(engine) if *engine != ENGINE => {
            let message = format!(
                "it was played on engine {engine}, and on engine {ENGINE} here {}",
                finding.message
            );
            Finding::unchecked(finding.span, message)
        }
        _ => finding,
    })
}

/// Any command that repeats the moves proves them, since one program can be started in many ways.
/// A mismatch is invalid only under the command that made the replay, and otherwise unchecked.
pub(super) fn check_outside(
    bot: &mut dyn OutsideBot,
    replay: &Replay,
    claim: &Claim<BotClaim>,
    mut fresh: Game,
    recorded: &Game,
) -> Result<Name, Finding> {
    compare(bot.run(&mut fresh), replay, claim, &fresh, recorded).map_err(|finding| {
        if bot.fingerprint() == claim.value.fingerprint {
            return finding;
        }
        let message =
            format!("it was played by another command, and with this one {}", finding.message);
        Finding::unchecked(finding.span, message)
    })
}

/// `fresh` is the game as the bot has played it again.
fn compare(
    run: Result<BotRun, String>,
    replay: &Replay,
    claim: &Claim<BotClaim>,
    fresh: &Game,
    recorded: &Game,
) -> Result<Name, Finding> {
    let cannot_run =
        |error: &str| Finding::unchecked(claim.span, format!("the bot cannot be run: {error}"));
    let BotRun { name, over_budget } = run.map_err(|error| cannot_run(&error))?;

    let capitals = |word| recorded.list().capitals(word);
    for (index, (played, &word)) in replay.moves.iter().zip(recorded.history()).enumerate() {
        let message = match (fresh.history().get(index), &over_budget) {
            (Some(&again), _) if again == word => continue,
            (Some(&again), _) => {
                format!("the bot plays {}, not {}", capitals(again), capitals(word))
            }
            // The replay may have been played with a larger budget.
            (None, Some(error)) => return Err(cannot_run(error)),
            (None, _) => format!("the bot forfeits here instead of playing {}", capitals(word)),
        };
        return Err(Finding::fatal(played.word, message));
    }
    let next = fresh.history().get(recorded.history().len());
    match (&replay.result, next) {
        (Some(result), Some(&next)) => {
            let message = format!(
                "the bot does not stop here: it plays {} (if it forfeited under a smaller --budget, give that)",
                capitals(next)
            );
            Err(Finding::fatal(result.outcome.span, message))
        }
        (Some(result), None) if recorded.outcome() == Some(Outcome::GaveUp) => {
            Err(Finding::fatal(result.outcome.span, "the bot forfeits here; it does not give up"))
        }
        _ => Ok(name),
    }
}
