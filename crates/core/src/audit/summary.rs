//! What many reports come to, and what that does and does not establish.

mod coverage;

use std::collections::BTreeMap;

use self::coverage::Coverage;
use super::{Report, Verdict};
use crate::replay::RefereeKey;
use crate::text::{count, thousands};

const ANY_KEY: &str = "A signed game is as its signer recorded it, but anyone can make a key: \
                       give your league's as --referee KEY.";

#[derive(Default)]
pub struct Summary {
    /// By [`Verdict`].
    verdicts: [usize; 4],
    not_standard: usize,
    off_day: usize,
    valid_bots: usize,
    /// Good signatures, by their key.
    signed: BTreeMap<RefereeKey, usize>,
    badly_signed: usize,
    coverage: Coverage,
}

impl Summary {
    pub fn add(&mut self, report: &Report) {
        let verdict = report.verdict;
        self.verdicts[verdict as usize] += 1;
        self.not_standard += usize::from(report.departures().next().is_some());
        self.off_day += usize::from(report.off_day);
        if let Some(claim) = report.signed() {
            *self.signed.entry(claim.key).or_default() += 1;
        }
        self.badly_signed += usize::from(report.is_badly_signed() && verdict != Verdict::Unchecked);
        self.valid_bots += usize::from(report.claims.bot.is_some() && verdict == Verdict::Valid);
        if let (Verdict::Valid, Some(_), Some(record)) = (verdict, &report.rerun_as, &report.record)
        {
            self.coverage.add(report, record.game());
        }
    }

    /// Such as "5 replays: 4 valid, 1 invalid; 1 off-day." None if there were none.
    pub fn counts(&self) -> Option<String> {
        let list = |counts: &[(usize, &str)]| {
            let present = counts.iter().filter(|(number, _)| *number > 0);
            let phrases = present.map(|(number, what)| format!("{} {what}", thousands(number)));
            phrases.collect::<Vec<_>>().join(", ")
        };
        let [valid, unfinished, unchecked, invalid] = self.verdicts;
        let verdicts = list(&[
            (valid, "valid"),
            (invalid, "invalid"),
            (unfinished, "unfinished"),
            (unchecked, "unchecked"),
        ]);
        let flags = list(&[
            (self.not_standard, "not standard"),
            (self.off_day, "off-day"),
            (self.badly_signed, "with a bad signature"),
        ]);
        let (total, separator) =
            (self.verdicts.iter().sum(), if flags.is_empty() { "" } else { "; " });
        (total > 0).then(|| {
            format!("{}: {verdicts}{separator}{flags}.", count(total, "replay", "replays"))
        })
    }

    /// What the valid games prove, given whether their bots were run again, and whose key is trusted.
    pub fn conclusions(&self, is_rerun: bool, referee: Option<RefereeKey>) -> Vec<String> {
        let valid @ 1.. = self.verdicts[Verdict::Valid as usize] else { return Vec::new() };
        let games = |number| count(number, "game", "games");
        let mut lines =
            vec!["Established: a valid game follows from its puzzle and its guesses.".into()];
        if is_rerun && self.valid_bots > 0 {
            lines.push(format!(
                "Run again, the bots made every move of {}.",
                games(self.valid_bots)
            ));
            lines.extend(self.coverage.lines());
        }
        let signed = referee.and_then(|key| self.signed.get(&key).copied()).unwrap_or(0);
        if signed < valid {
            let others = if signed > 0 { " for the others" } else { "" };
            let bots = if is_rerun || self.valid_bots == 0 { "" } else { ", bots (see --rerun)" };
            lines.push(format!(
                "Not established{others}: names, times{bots}, or that nobody peeked."
            ));
        }
        if signed > 0 {
            lines.push(format!(
                "The referee signed {}: it vouches for the name, day, guesses and times.\n\
                 A signature does not establish that the player had no help, or that whoever \
                 runs the referee is honest.",
                games(signed)
            ));
        } else if referee.is_none() && !self.signed.is_empty() {
            let keys = self.signed.iter();
            lines.extend(
                keys.map(|(key, &number)| format!("The key {key} signed {}.", games(number))),
            );
            lines.push(ANY_KEY.to_owned());
        }
        lines
    }
}
