//! A game together with its times, and all else that its replay says.

use std::time::Duration;

use jiff::civil::Date;

use super::model::{Aside, Section};
use super::read::tidy::single_spaced;
use super::{CLUE, Clue, ELSEWHERE, Header, Player, Replay};
use crate::game::{Game, Refusal};
use crate::words::Word;

/// A game that is known to be true, because it was played here or verified.
///
/// It displays as its canonical replay. That text only grows as the game goes on, so a journal can
/// append what is new after every move.
///
/// ```
/// use std::sync::Arc;
/// # mod polydle { pub use polydle_core::{game::*, replay::*, text::*, words::*}; }
/// use polydle::{Game, Header, Puzzle, Record, Rules, Source, WordList};
///
/// let toml = "name = 'pets'\nanswers = 'cat cow dog'";
/// let list = Arc::new(WordList::from_toml(&Source::new("pets.toml", toml))?);
/// let puzzle = Puzzle::Given(vec![list.find("cow")?]);
/// let game = Game::new(Rules::new("petle".parse()?, 1, 3), list, puzzle)?;
///
/// let mut record = Record::new(game, Header::default());
/// record.guess("dog", None)?;
/// assert!(record.to_string().ends_with("given cow\n1 dog .G.\n"));
/// record.guess("cow", None)?;
/// assert!(record.to_string().ends_with("answers cow\nresult won guesses=2 score=2\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, derive_more::Display)]
#[display("{}", self.text(true))]
pub struct Record {
    game: Game,
    header: Header,
    /// By turn. It stops at the last move that has a time.
    times: Vec<Option<PlayTime>>,
    /// The latest of all times, the result's included.
    clock: Option<PlayTime>,
    /// Whether the `result` line tells the time.
    pub(super) is_result_timed: bool,
    /// Sorted by place.
    pub(super) asides: Vec<(Section, Aside)>,
}

impl Record {
    /// Starts recording `game`, which may be new, under way or over.
    pub fn new(game: Game, header: Header) -> Self {
        let (times, asides) = (Vec::new(), Vec::new());
        Self { game, header, times, clock: None, is_result_timed: true, asides }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who played it, when, and as which daily.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Plays typed text. `time` is the play time so far; it never runs backwards in the replay.
    pub fn guess(&mut self, typed: &str, time: Option<PlayTime>) -> Result<(), Refusal> {
        self.game.guess(typed)?;
        self.stamp(self.game.history().len(), time);
        Ok(())
    }

    /// As [`Record::guess`], for a word of the game's list.
    pub fn play(&mut self, word: Word, time: Option<PlayTime>) -> Result<(), Refusal> {
        self.game.play(word)?;
        self.stamp(self.game.history().len(), time);
        Ok(())
    }

    /// Notes that the player took help before the next move. Does nothing once the game is over.
    pub fn hint(&mut self) {
        if self.game.outcome().is_none() {
            self.add_aside(Section::Move(self.game.history().len()), Aside::Hint);
        }
    }

    fn noted(&self, name: &str) -> Option<&str> {
        self.asides.iter().rev().find_map(|(_, aside)| aside.note(name))
    }

    /// Removes the `x-` lines of this name.
    pub(super) fn take_notes(&mut self, name: &str) -> Vec<(Section, Aside)> {
        self.asides.extract_if(.., |(_, aside)| aside.note(name).is_some()).collect()
    }

    pub(super) fn add_aside(&mut self, place: Section, aside: Aside) {
        let index = self.asides.partition_point(|&(other, _)| other <= place);
        self.asides.insert(index, (place, aside));
    }

    /// Ends the game as a loss.
    pub fn give_up(&mut self, time: Option<PlayTime>) -> Result<(), Refusal> {
        self.game.give_up()?;
        self.clock = self.clock.max(time);
        Ok(())
    }

    /// Takes the hints, the `x-` lines and the result's time of a replay that was read.
    pub(crate) fn complete_from(&mut self, replay: &Replay) {
        self.asides.clone_from(&replay.asides);
        self.asides.sort_by_key(|&(place, _)| place);
        if let Some(result) = &replay.result {
            self.clock = self.clock.max(result.time.map(|time| time.value));
            self.is_result_timed = result.time.is_some();
        }
    }

    /// How many times the player took help.
    pub fn hints(&self) -> usize {
        self.asides.iter().filter(|(_, aside)| *aside == Aside::Hint).count()
    }

    /// How many hints were taken between the move before `turn` and that of `turn`, from 1.
    pub fn hints_before(&self, turn: usize) -> usize {
        let hint = turn.checked_sub(1).map(|moves| (Section::Move(moves), Aside::Hint));
        self.asides.iter().filter(|&aside| Some(aside) == hint.as_ref()).count()
    }

    /// The play time at the move of `turn`, from 1.
    pub fn time_at(&self, turn: usize) -> Option<PlayTime> {
        *self.times.get(turn.checked_sub(1)?)?
    }

    /// The play time so far, or that of the whole game.
    pub fn time(&self) -> Option<PlayTime> {
        self.clock
    }
}

#[doc(hidden)]
impl Record {
    /// The name of the player, or else of the bot.
    pub fn player_name(&self) -> Option<&str> {
        let Header { player, bot, .. } = &self.header;
        player.as_ref().map(|it| it.as_str()).or(bot.as_ref().map(|bot| bot.name.as_str()))
    }

    /// Renames the player. A signed game must then be signed again.
    pub fn set_player(&mut self, player: Player) {
        self.header.player = Some(player);
    }

    /// Sets the time of `turn`, which is later than any that has one.
    pub fn stamp(&mut self, turn: usize, time: Option<PlayTime>) {
        if time.is_some() {
            self.clock = self.clock.max(time);
            self.times.resize(turn - 1, None);
            self.times.push(self.clock);
        }
    }

    /// Adds an `x-` line: in the header until the player has guessed, and then after the last move.
    pub fn note(&mut self, name: &str, text: &str) {
        let moves = self.game.history().len();
        let place = if self.game.is_begun() { Section::Move(moves) } else { Section::Started };
        self.add_aside(place, Aside::Note(single_spaced(&format!("{name} {text}"))));
    }

    /// What the puzzle's maker says of it.
    pub fn clue(&self) -> Option<Clue> {
        Clue::unquoted(self.noted(CLUE)?)
    }

    /// Gives a new game its clue, if it has one.
    pub fn with_clue(mut self, clue: Option<&Clue>) -> Self {
        clue.inspect(|clue| self.note(CLUE, &clue.quoted()));
        self
    }

    /// Marks it as played on another site, on this day.
    pub fn mark_elsewhere(&mut self, date: Date) {
        self.note_in_header(format!("{ELSEWHERE} {date}"));
    }

    /// Adds a whole `x-` line below the header, however far the game has come.
    pub fn note_in_header(&mut self, line: String) {
        self.add_aside(Section::Started, Aside::Note(line));
    }

    /// The day on which it was played on another site, if it was.
    pub fn played_elsewhere(&self) -> Option<Date> {
        self.noted(ELSEWHERE)?.parse().ok()
    }

    /// Whether the end of a league's day gave it up.
    pub fn has_lapsed(&self) -> bool {
        self.noted(super::LAPSED).is_some()
    }

    /// Ends the game of the bot that the header names.
    pub fn forfeit(&mut self) -> Result<(), Refusal> {
        self.game.forfeit()
    }
}

/// Time spent playing, in the tenths of a second that a replay keeps. Shown as `4.2s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{}.{}s", tenths / 10, tenths % 10)]
pub struct PlayTime {
    pub(super) tenths: u64,
}

impl PlayTime {
    /// The same time as a [`Duration`].
    pub fn duration(self) -> Duration {
        Duration::from_secs(self.tenths / 10) + Duration::from_millis(self.tenths % 10 * 100)
    }

    /// The same time in seconds.
    pub fn seconds(self) -> f64 {
        self.tenths as f64 / 10.0
    }
}

impl From<Duration> for PlayTime {
    /// Rounds down.
    fn from(duration: Duration) -> Self {
        Self { tenths: u64::try_from(duration.as_millis() / 100).unwrap_or(u64::MAX) }
    }
}
