//! Each game that was found, and what became of it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{GameResult, Points};
use crate::league::chat::Share;
use polydle_core::audit::Report;
use polydle_core::game::Puzzle;
use polydle_core::replay::Player;

#[derive(Default, Serialize)]
pub struct Finding {
    #[serde(serialize_with = "as_optional_text")]
    pub player: Option<Player>,
    /// None for a replay.
    pub site: Option<&'static str>,
    /// A share's number, or a replay's deal.
    pub puzzle: Option<u64>,
    #[serde(serialize_with = "as_optional_text")]
    pub date: Option<jiff::civil::Date>,
    /// None if the game is unfinished, or cannot be believed.
    pub won: Option<bool>,
    /// Those of a win.
    pub guesses: Option<usize>,
    pub score: Option<Points>,
    pub counted: bool,
    /// Why it does not count.
    pub reason: Option<String>,
    /// The reason without this machine's paths, for output that is passed on.
    #[serde(skip)]
    pub public_reason: Option<String>,
    /// What is odd about it, whether or not it counts.
    pub flag: Option<&'static str>,
    /// Whether it is a share, which nothing proves.
    pub claimed: bool,
    #[serde(flatten)]
    pub location: Location,
    /// False for the placeholder of a file that has no game.
    #[serde(skip)]
    pub is_game: bool,
    /// Whether only --from or --to leaves it out.
    #[serde(skip)]
    pub(super) is_of_other_dates: bool,
}

fn as_optional_text<S: Serializer>(
    value: &Option<impl ToString>,
    to: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(to)
}

impl Finding {
    fn new(location: Location, player: Option<Player>) -> Self {
        Self { player, location, counted: true, is_game: true, ..Self::default() }
    }

    pub(super) fn of_share(location: Location, player: Option<Player>, share: &Share) -> Self {
        let (site, puzzle) = (Some(share.site.name), Some(share.puzzle.into()));
        Self { site, puzzle, date: share.date(), claimed: true, ..Self::new(location, player) }
    }

    pub(super) fn of_replay(location: Location, player: Option<Player>, report: &Report) -> Self {
        let mut finding = Self::new(location, player);
        finding.is_game = !report.claims.is_placeholder;
        finding.date = report.daily().map(|claim| claim.daily.date);
        let Some(record) = &report.record else { return finding };
        if let Puzzle::Dealt { deal, .. } = record.game().puzzle() {
            finding.puzzle = Some(*deal);
        }
        if record.game().outcome().is_some() {
            finding.set(GameResult::of(record));
        }
        finding
    }

    pub(super) fn set(&mut self, result: GameResult) {
        (self.won, self.score) = (Some(result.is_won), Some(result.score));
        self.guesses = result.is_won.then_some(result.guesses);
    }

    pub(super) fn leave_out(&mut self, reason: impl Into<String>) {
        let reason = reason.into();
        self.leave_out_with(reason.clone(), reason);
    }

    /// For a reason that ends with the place of another game.
    pub(super) fn leave_out_for(&mut self, reason: &str, other: &Location) {
        self.leave_out_with(format!("{reason} {other}"), format!("{reason} {}", other.short()));
    }

    /// The first reason stands.
    pub(super) fn leave_out_with(&mut self, reason: String, public_reason: String) {
        if std::mem::take(&mut self.counted) {
            (self.reason, self.public_reason) = (Some(reason), Some(public_reason));
        }
    }
}

/// Where a game was found.
#[derive(Clone, Debug, Default, Serialize, derive_more::Display)]
#[display("{file}:{line}")]
pub struct Location {
    /// Counts through all the files.
    #[serde(skip)]
    pub order: usize,
    pub file: Arc<str>,
    pub line: usize,
}

impl Location {
    /// Without the file's folders, for output that is passed on.
    pub fn short(&self) -> String {
        format!("{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}
