//! Standings from verified replays.
//!
//! Each game is first admitted on its own merits. Once all are in, one kind of game is chosen for
//! the table, each player's first attempt at each puzzle is kept, and the scores are added up.

mod attempts;
mod describe;
mod entry;
mod filter;
mod location;
mod ranking;
mod scoring;
mod selection;
mod standings;

use unicode_normalization::UnicodeNormalization;

pub(crate) use self::describe::{remarks, title};
pub(crate) use self::entry::Round;
pub(crate) use self::filter::{Filter, Series};
pub(crate) use self::location::Location;
pub(crate) use self::ranking::{Counted, Row, rank};
pub(crate) use self::scoring::{Points, Scoring};
pub(crate) use self::selection::LeftOut;
pub(crate) use self::standings::Standings;

use self::attempts::{Attempt, Attempts};
use self::entry::Entry;
use crate::audit::{Report, Verdict};
use crate::replay::{DailyClaim, Player, Record};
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
        // A referee has settled how each name is spelled.
        let spell = if self.filter.referee.is_some() { Player::clone } else { normalized };
        let player = report.claims.player.as_ref().map(spell);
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
            (Some(record), Some(player), None) => match self.admit(report, record) {
                Err(rejection) => rejection,
                Ok(daily) => {
                    let (game, score) = ((report, record), self.scoring.score(record)?);
                    self.entries.push(Entry::new(location, player, game, daily.as_ref(), score));
                    return Ok(());
                }
            },
            _ => "it names no player (see `:set player`)".to_owned(),
        };
        self.left_out.push(LeftOut { location, player: report.claims.player.clone(), reason });
        Ok(())
    }

    /// The daily that a valid game counts as, or why it was not asked for.
    fn admit(&self, report: &Report, record: &Record) -> Result<Option<DailyClaim>, String> {
        let daily = self.filter.daily_of(report)?;
        self.filter.rejection(record, daily.as_ref()).map_or(Ok(daily), Err)
    }

    /// A referee allows one attempt, and what it did not sign must not displace that.
    ///
    /// A header alone has shown nothing. An adversary has no secret, so its games outside the
    /// filter, such as last week's, use nothing up.
    fn is_attempt(&self, record: &Record) -> bool {
        let game = record.game();
        let is_outside = || self.filter.rejection(record, record.header().daily.as_ref()).is_some();
        self.filter.referee.is_none()
            && game.is_begun()
            && !(game.rules().adversary && is_outside())
    }

    /// The table, if any game counts, and all that was left out of it.
    pub fn finish(mut self) -> (Option<Standings>, Vec<LeftOut>) {
        let counted =
            selection::select(self.entries, &self.attempts, &self.filter, &mut self.left_out);
        self.left_out.sort_by_key(|left_out| left_out.location.order);
        let is_refereed = self.filter.referee.is_some();
        (Standings::new(counted, self.scoring, is_refereed), self.left_out)
    }
}

/// Keyboards differ in how they write the same accent.
fn normalized(player: &Player) -> Player {
    player.as_str().nfc().collect::<String>().parse().unwrap_or_else(|_| player.clone())
}
