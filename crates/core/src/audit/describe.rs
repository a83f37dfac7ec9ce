//! Describes a report, without giving away a valid game's guesses or answers.

use std::fmt::{self, Display};

use super::{Report, Verdict};
use crate::game::{Game, Outcome};
use crate::replay::{DailyClaim, Flaw, Record, RefereeClaim};
use crate::text::count;

/// Such as "octordle, daily 2026-12-25, by Ada, won in 11, score 60".
pub fn description(report: &Report) -> impl Display {
    fmt::from_fn(|out| {
        let claims = &report.claims;
        out.write_str(claims.rules.as_ref().map_or("unknown rules", |it| it.value.name.as_str()))?;
        if let Some(difficulty) = claims.rules.as_ref().and_then(|rules| rules.value.difficulty) {
            write!(out, " ({difficulty})")?;
        }
        if let Some(DailyClaim { daily, script }) = report.daily() {
            write!(out, ", daily {}", daily.date)?;
            if daily.game > 1 {
                write!(out, " #{}", daily.game)?;
            }
            if let Some(league) = &daily.league {
                write!(out, " of league {league}")?;
            }
            if script.is_some() {
                out.write_str(" (scripted)")?;
            }
        }
        if let Some(RefereeClaim { league, date, .. }) = report.signed() {
            write!(out, ", signed for {date} of league {league}")?;
        }
        if let Some(player) = &claims.player {
            write!(out, ", by {player}")?;
        }
        if let Some(bot) = &claims.bot {
            write!(out, ", by bot {}", bot.value.name)?;
        }

        let Some(record) = &report.record else { return Ok(()) };
        let (game, guesses) = (record.game(), record.game().history().len());
        match report.finished_game().and_then(Game::outcome) {
            Some(Outcome::Won) => write!(out, ", won in {guesses}, score {}", game.score())?,
            Some(outcome) => write!(out, ", {outcome} after {guesses}, score {}", game.score())?,
            None => write!(out, ", {} so far", count(guesses, "guess", "guesses"))?,
        }
        match record.hints() {
            0 => Ok(()),
            hints => write!(out, ", {}", count(hints, "hint", "hints")),
        }
    })
}

/// What a reader must be told before comparing this game with others.
pub fn caveats(report: &Report) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(departures) = report.departures.as_ref().filter(|it| !it.is_empty()) {
        caveats.push(format!("not standard: {}", departures.join(", ")));
    }
    if report.off_day {
        let when = report.claims.started.map(|started| format!("started {started}"));
        caveats.push(format!("off-day: {}", when.as_deref().unwrap_or("played after its date")));
    }
    match report.attestation.as_ref().and_then(|it| it.flaw) {
        Some(Flaw::NotValid) if report.verdict == Verdict::Unchecked => {
            caveats.push("its signature cannot be checked either".to_owned());
        }
        Some(flaw) => caveats.push(format!("bad signature: {flaw}")),
        None => {}
    }
    if let Some((here, claim)) = report.rerun_as.as_ref().zip(report.claims.bot.as_ref())
        && *here != claim.value.name
    {
        caveats.push(format!("its script is the bot {here}, under another name"));
    }
    if report.cut.is_some() && report.verdict == Verdict::Unfinished {
        caveats.push("its last line was cut off".to_owned());
    }
    caveats
}

/// What the clean replay of a rescored game does not show.
pub fn rescoring_notes(report: &Report) -> Vec<String> {
    let mut notes = caveats(report);
    if report.verdict == Verdict::Unfinished {
        notes.insert(0, "unfinished".to_owned());
    }
    if let Some(left_out @ 1..) = report.record.as_ref().map(Record::asides_left_out) {
        let lines = count(left_out, "hint or x- line is", "hint or x- lines are");
        notes.push(format!("{lines} left out, as the limit for a replay is 8 MiB"));
    }
    notes
}
