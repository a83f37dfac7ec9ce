//! What a session tells its front end.

use std::fmt;

use jiff::civil::Date;

use polydle_core::game::Difficulty;
use polydle_core::replay::Record;

/// Something that has happened. A move is told only once it has been saved, or that has failed.
pub(crate) enum Event {
    /// Another game is now the current one. It may be new, resumed, or even over.
    Opened(Vec<Note>),
    Guessed,
    /// The player took this step of [`polydle_solver::review::Hint`]. Working it out can be slow, and is
    /// left to the front end, which need not hold the game meanwhile.
    Hinted(usize),
    Finished,
    /// This game was given up for the next.
    Abandoned(Box<Record>),
    /// Trouble with the files at home.
    Warning(String),
    /// The game had to be dropped, and no other can be opened.
    Closed,
}

#[cfg(feature = "web")]
impl Event {
    pub(super) fn left_behind(&self) -> Option<Date> {
        let Self::Opened(notes) = self else { return None };
        notes.iter().find_map(|it| if let Note::LeftBehind(date) = it { Some(*date) } else { None })
    }
}

/// What the player should know as a game opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// Of a chosen puzzle: its place in a pack, or what its list lacks.
    Own(String),
    Repeat,
    /// A finished game is tried again, from the guess of this turn.
    Practice(usize),
    /// A resumed game keeps this difficulty, though another was asked for.
    KeepsDifficulty(Difficulty),
    OtherIsBusy,
    /// A game of this difficulty was not resumed.
    OtherIsKept(Difficulty),
    PastDay,
    /// The daily of this date is unfinished.
    LeftBehind(Date),
    /// The referee's game of this date comes before today's.
    Overdue(Date),
    AlreadyPlayed,
    /// This is the daily that the player finished earlier today.
    DailyDone,
    /// The referee has guesses that were not shown here.
    MovedOn,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(text) => out.write_str(text),
            Self::Repeat => {
                write!(out, "You have finished this puzzle before, so it will not count.")
            }
            Self::Practice(turn) => {
                write!(
                    out,
                    "Practice: play on from guess {turn}. It is not saved, and does not count."
                )
            }
            Self::KeepsDifficulty(mode) => {
                write!(out, "This game stays in {mode} mode, as it began.")
            }
            Self::OtherIsBusy => write!(out, "Your other game is open in another polydle."),
            Self::OtherIsKept(mode) => {
                write!(out, "Your game in {mode} mode is kept until you next play in that mode.")
            }
            Self::PastDay => write!(out, "A past day counts for no streak."),
            Self::Overdue(date) => {
                write!(out, "This is your game of {date}, which ends an hour after midnight.")
            }
            Self::AlreadyPlayed => write!(out, "You have played the league's game of today."),
            Self::DailyDone => write!(out, "You have played today's daily."),
            Self::MovedOn => write!(out, "The game has moved on since it was last shown here."),
            Self::LeftBehind(date) => {
                write!(out, "Your daily of {date} is unfinished; a guess here makes it a loss.")
            }
        }
    }
}
