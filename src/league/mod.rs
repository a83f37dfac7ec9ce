//! Standings from verified replays.
//!
//! Each game is first admitted on its own merits. Once all are in, one kind of game is chosen for
//! the table, each player's first attempt at each puzzle is kept, and the scores are added up.

mod attempts;
mod describe;
mod entry;
mod filter;
mod location;
mod scoring;
mod selection;
mod standings;

use unicode_normalization::UnicodeNormalization;

pub(crate) use self::describe::{remarks, title};
pub(crate) use self::entry::Round;
pub(crate) use self::filter::{Filter, Series};
pub(crate) use self::location::Location;
pub(crate) use self::scoring::{Points, Scoring};
pub(crate) use self::selection::LeftOut;
pub(crate) use self::standings::{Row, Standings};

use self::attempts::{Attempt, Attempts};
use self::entry::Entry;
use crate::audit::{Report, Verdict};
use crate::replay::{Player, Record};
use crate::script::ScriptError;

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
        let location = Location { order, file: file.to_owned(), line: report.line };
        let player = report.claims.player.as_ref().map(normalized);
        if let (Some(record), Some(player), None) = (&report.record, &player, &report.claims.bot)
            && self.is_attempt(record)
        {
            let is_finished = report.verdict == Verdict::Valid || report.revealed;
            self.attempts.add(Attempt::new(player.clone(), record, is_finished), &location);
        }
        let reason = match (&report.record, player, &report.problem) {
            (_, _, Some(problem)) => format!("{} at {problem}", report.verdict),
            _ if report.verdict != Verdict::Valid => report.verdict.to_string(),
            _ if report.claims.bot.is_some() => "played by a bot".to_owned(),
            (Some(record), Some(player), None) => match self.filter.rejection(record) {
                Some(rejection) => rejection,
                None => {
                    let score = self.scoring.score(record)?;
                    self.entries.push(Entry::new(location, player, (report, record), score));
                    return Ok(());
                }
            },
            _ => "it names no player (see `:set player`)".to_owned(),
        };
        self.left_out.push(LeftOut { location, player: report.claims.player.clone(), reason });
        Ok(())
    }

    /// A header alone has shown nothing. An adversary has no secret, so its games outside the
    /// filter, such as last week's, use nothing up.
    fn is_attempt(&self, record: &Record) -> bool {
        let game = record.game();
        game.is_begun() && !(game.rules().adversary && self.filter.rejection(record).is_some())
    }

    /// The table, if any game counts, and all that was left out of it.
    pub fn finish(mut self) -> (Option<Standings>, Vec<LeftOut>) {
        let counted =
            selection::select(self.entries, &self.attempts, &self.filter, &mut self.left_out);
        self.left_out.sort_by_key(|left_out| left_out.location.order);
        (Standings::new(counted, self.scoring), self.left_out)
    }
}

/// Keyboards differ in how they write the same accent.
fn normalized(player: &Player) -> Player {
    player.as_str().nfc().collect::<String>().parse().unwrap_or_else(|_| player.clone())
}
