//! Standings from verified replays.
//!
//! Each game is first admitted on its own merits. Once all are in, one kind of game is chosen for
//! the table, each player's first attempt at each puzzle is kept, and the scores are added up.

mod attempts;
mod entry;
mod filter;
mod selection;
mod standings;

use unicode_normalization::UnicodeNormalization;

pub(crate) use self::entry::{Place, Round};
pub(crate) use self::filter::{Filter, Series};
pub(crate) use self::standings::{Row, Standings};

use self::attempts::{Attempt, Attempts};
use self::entry::Entry;
use super::{Report, Scoring, Verdict};
use crate::replay::{Player, Record};
use crate::script::ScriptError;

/// A replay that does not count, and why.
#[derive(Clone, Debug)]
pub(crate) struct LeftOut {
    pub place: Place,
    pub player: Option<Player>,
    pub reason: String,
}

/// Gathers games, in the order of their files.
pub(crate) struct League {
    filter: Filter,
    scoring: Scoring,
    entries: Vec<Entry>,
    attempts: Attempts,
    left_out: Vec<LeftOut>,
}

impl League {
    pub fn new(filter: Filter, scoring: Scoring) -> Self {
        Self {
            filter,
            scoring,
            entries: Vec::new(),
            attempts: Attempts::default(),
            left_out: Vec::new(),
        }
    }

    /// Fails only if the score script does.
    pub fn add(&mut self, file: &str, report: &Report) -> Result<(), ScriptError> {
        let order = self.entries.len() + self.left_out.len();
        let place = Place { order, file: file.to_owned(), line: report.line };
        let player = report.claims.player.as_ref().map(composed);
        if let (Some(record), Some(player), None) = (&report.record, &player, &report.claims.bot)
            && self.is_attempt(record)
        {
            let is_finished = report.verdict == Verdict::Valid || report.revealed;
            self.attempts.add(Attempt::new(player.clone(), record, is_finished), &place);
        }
        let reason = match (&report.record, player, &report.problem) {
            (_, _, Some(problem)) => format!("{} at {problem}", report.verdict),
            _ if report.verdict != Verdict::Valid => report.verdict.to_string(),
            _ if report.claims.bot.is_some() => "played by a bot".to_owned(),
            (Some(record), Some(player), None) => match self.filter.objection(record) {
                Some(objection) => objection,
                None => {
                    let score = self.scoring.score(record)?;
                    self.entries.push(Entry::new(place, player, (report, record), score));
                    return Ok(());
                }
            },
            _ => "it names no player (see `:set player`)".to_owned(),
        };
        self.left_out.push(LeftOut { place, player: report.claims.player.clone(), reason });
        Ok(())
    }

    /// A header alone has shown nothing. An adversary has no secret, so its games outside the
    /// filter, such as last week's, use nothing up.
    fn is_attempt(&self, record: &Record) -> bool {
        let game = record.game();
        game.is_begun() && !(game.rules().adversary && self.filter.objection(record).is_some())
    }

    /// The table, if any game counts, and all that was left out of it.
    pub fn finish(mut self) -> (Option<Standings>, Vec<LeftOut>) {
        let counted =
            selection::select(self.entries, &self.attempts, &self.filter, &mut self.left_out);
        self.left_out.sort_by_key(|left_out| left_out.place.order);
        (Standings::new(counted, self.scoring), self.left_out)
    }
}

/// Keyboards differ in how they write the same accent.
fn composed(player: &Player) -> Player {
    player.as_str().nfc().collect::<String>().parse().unwrap_or_else(|_| player.clone())
}
