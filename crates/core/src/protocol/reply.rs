//! The answer to an action.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Observation, Refused};
use crate::game::{Daily, View};
use crate::replay::Record;

/// The game as it stands after an action. More keys may be added.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reply {
    pub game: Observation,
    /// Null if the action was taken.
    pub refused: Option<Refused>,
    /// The canonical text of the game, once it is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    /// What the puzzle's maker says of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clue: Option<String>,
    /// What a `hint` action gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<HintReply>,
    /// The friend whose game this one is played against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<Rival>,
    /// What a player should know as a game opens, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The league whose referee keeps this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<LeagueDay>,
    /// The referee's short link to the game, once it is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
}

/// One day of a league that has a referee.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LeagueDay {
    pub name: String,
    /// YYYY-MM-DD, by the league's clock.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub date: Date,
}

/// Help with the next guess. Each hint before a guess goes one step further.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HintReply {
    /// From 1 to 3.
    pub step: usize,
    /// The hint in words.
    pub text: String,
    /// How many words fit each board; null for one that is solved or hidden.
    pub candidates: Vec<Option<usize>>,
    /// The best guesses, the best first. Empty before step 3.
    pub guesses: Vec<Advised>,
}

/// A guess that the engine advises.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Advised {
    pub word: String,
    /// The information that it is expected to give.
    pub bits: f64,
    /// The guesses that the game is then expected to take, this one included.
    pub expected: f64,
}

/// A friend's game as far as the player has come, without its letters.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rival {
    pub name: String,
    /// For each board, the colours of each guess. None on a board that is hidden from the player.
    pub boards: Vec<Vec<String>>,
}

impl Reply {
    pub fn of(record: &Record) -> Self {
        let replay = record.game().outcome().map(|_| record.to_string());
        let clue = record.clue().map(|clue| clue.to_string());
        Self { replay, clue, ..Self::showing(Observation::of(record)) }
    }

    /// A game in progress of which nothing more is known.
    pub fn of_view(view: &View) -> Self {
        Self::showing(Observation::in_progress(view, 0))
    }

    fn showing(game: Observation) -> Self {
        let (refused, replay, clue, hint, rival, notes, league, link) = Default::default();
        Self { game, refused, replay, clue, hint, rival, notes, league, link }
    }
}

impl LeagueDay {
    pub fn of(daily: &Daily) -> Option<Self> {
        Some(Self { name: daily.league.as_ref()?.to_string(), date: daily.date })
    }
}

impl Rival {
    /// `friend`, as the player who sees `view` may see it.
    pub fn of(friend: &Record, view: &View) -> Self {
        let theirs = friend.game().view();
        let boards = view.boards().iter().zip(theirs.boards()).map(|(own, theirs)| {
            let turns = if own.is_hidden() { 0 } else { view.history().len() };
            theirs.colors().iter().take(turns).map(ToString::to_string).collect()
        });
        Self { name: friend.player_name().unwrap_or("Friend").to_owned(), boards: boards.collect() }
    }
}
