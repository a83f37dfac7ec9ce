//! How a game ended.

use std::time::Duration;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::line::{StyledLine, finish, in_columns, wrapped};
use super::painter::tone_of;
use super::theme::Occasion;
use super::title::player;
use super::transcript::tell;
use super::{Painter, Tone};
use polydle_core::game::{Game, Outcome};
use polydle_core::replay::Record;
use polydle_core::text::{count, printable};

/// A span of time as a clock shows it: `3:07`, or `1:02:03`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// The outcome in a few words that name no answer, to follow the player's name.
pub(super) fn outcome(record: &Record) -> String {
    let (game, has_lapsed) = (record.game(), record.has_lapsed());
    let guesses = count(game.history().len(), "guess", "guesses");
    let boards = game.rules().boards;
    let solved = (0..boards).filter_map(|board| game.solved_at(board)).count();
    let tally = if boards > 1 { &format!(", with {solved} of {boards} boards solved") } else { "" };
    match game.outcome() {
        Some(Outcome::Won) => format!("won in {guesses}"),
        Some(Outcome::Lost) => format!("ran out of guesses{tally}"),
        Some(Outcome::GaveUp) if has_lapsed => format!("ran out of time after {guesses}{tally}"),
        Some(Outcome::GaveUp) => format!("gave up after {guesses}{tally}"),
        Some(Outcome::Forfeit) => format!("forfeited after {guesses}{tally}"),
        None => format!("has made {guesses} so far{tally}"),
    }
}

/// "Score 52 · Time 3:07". A game in progress has no score.
pub(super) fn figures(record: &Record) -> Vec<String> {
    let (game, time) = (record.game(), record.time().map(|it| it.duration()));
    let score = game.outcome().map(|_| format!("Score {}", game.score()));
    score.into_iter().chain(time.map(|time| format!("Time {}", clock(time)))).collect()
}

impl Painter {
    /// The end of the player's own game.
    pub fn result(&self, record: &Record, columns: usize) -> Vec<String> {
        self.ending("You", record, columns)
    }

    /// The end of anyone's game.
    pub fn recorded_result(&self, record: &Record, columns: usize) -> Vec<String> {
        self.ending(&player(record), record, columns)
    }

    /// The outcome, the score and the time; then, if the game is over, every answer.
    fn ending(&self, who: &str, record: &Record, columns: usize) -> Vec<String> {
        let game = record.game();
        let sentence = |end| format!("{who} {}{end}", outcome(record));
        let said = |event, end| (tone_of(event), self.reword(event, &game.view(), &sentence(end)));
        let (tone, headline) = match game.outcome() {
            Some(Outcome::Won) => said(Occasion::Won, '!'),
            Some(_) => said(Occasion::Lost, '.'),
            None => (Tone::Plain, sentence('.')),
        };
        let mut lines = wrapped(self.style(tone), &headline, columns);
        let figures = StyledLine::plain(&figures(record).join(self.separator()));
        match lines.last_mut() {
            Some(last) if last.width() + 2 + figures.width() <= columns => {
                last.append(&figures.indented(2));
            }
            _ => lines.push(figures),
        }
        if game.outcome().is_some() {
            lines.extend(self.answers(game, columns));
        }
        finish(lines, columns)
    }

    /// The results of players on one puzzle, and who did best.
    pub fn versus(&self, players: &[(&str, &Record)]) -> Vec<String> {
        let rank = |it: &Record| (it.game().outcome() != Some(Outcome::Won), it.game().score());
        let best = players.iter().map(|(_, record)| rank(record)).min();
        let leaders = players.iter().filter(|(_, record)| Some(rank(record)) == best).count();
        let width = players.iter().map(|(name, ..)| printable(name).width()).max().unwrap_or(0);
        let line = |&(name, record): &(&str, &Record)| {
            let is_best = Some(rank(record)) == best;
            let tone = if is_best && leaders == 1 { Tone::Good } else { Tone::Plain };
            let mut line = self.text(tone, &printable(name));
            line.pad(width + 1);
            let mut facts = vec![outcome(record)];
            facts.extend(figures(record));
            facts.extend(is_best.then(|| if leaders == 1 { "Winner" } else { "Tied" }.to_owned()));
            line.with(self.style(tone), &facts.join(self.separator())).to_string()
        };
        players.iter().map(line).collect()
    }

    pub(super) fn separator(&self) -> &'static str {
        if self.is_spoken() { ". " } else { " · " }
    }

    fn answers(&self, game: &Game, columns: usize) -> Vec<StyledLine> {
        let boards = game.rules().boards;
        let word = |board: usize| game.list().capitals(game.answers()[board]);
        if boards == 1 {
            let line = StyledLine::plain("The answer was ");
            return vec![line.with(self.style(Tone::Strong), &word(0)).with(Style::new(), ".")];
        } else if self.is_spoken() {
            let told = (0..boards).map(|board| match game.solved_at(board) {
                Some(turn) => format!("Board {}: {}, guess {turn}.", board + 1, word(board)),
                None => format!("Board {}: {}, not solved.", board + 1, word(board)),
            });
            return tell(told, columns);
        }
        let item = |board: usize| {
            let number = format!("{:>1$} ", board + 1, boards.to_string().len());
            let (label, word) = (self.text(Tone::Dim, &number), word(board));
            match game.solved_at(board) {
                Some(turn) => (label.with(self.style(Tone::Strong), &word))
                    .with(self.style(Tone::Good), &format!(" ✓{turn}")),
                None => label.with(self.style(Tone::Bad), &format!("{word} ✗")),
            }
        };
        in_columns((0..boards).map(item).collect(), columns)
    }
}
