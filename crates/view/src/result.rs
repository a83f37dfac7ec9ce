//! How a game ended.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::line::{StyledLine, finish, in_columns, wrapped};
use super::painter::tone_of;
use super::title::player;
use super::{Painter, Tone};
use crate::theme::Occasion;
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
pub(super) fn outcome(game: &Game) -> String {
    let guesses = count(game.history().len(), "guess", "guesses");
    let (solved, boards) = (solved(game), game.rules().boards);
    let tally = match boards {
        1 => String::new(),
        _ => format!(", with {solved} of {boards} boards solved"),
    };
    match game.outcome() {
        Some(Outcome::Won) => format!("won in {guesses}"),
        Some(Outcome::Lost) => format!("ran out of guesses{tally}"),
        Some(Outcome::GaveUp) => format!("gave up after {guesses}{tally}"),
        Some(Outcome::Forfeit) => format!("forfeited after {guesses}{tally}"),
        None => format!("has made {guesses} so far{tally}"),
    }
}

/// "Score 52 · Time 3:07". A game in progress has no score.
pub(super) fn figures(game: &Game, time: Option<Duration>) -> Vec<String> {
    let score = game.outcome().map(|_| format!("Score {}", game.score()));
    score.into_iter().chain(time.map(|time| format!("Time {}", clock(time)))).collect()
}

fn solved(game: &Game) -> usize {
    (0..game.rules().boards).filter_map(|board| game.solved_at(board)).count()
}

impl Painter {
    /// The end of the player's own game.
    pub fn result(&self, game: &Game, time: Option<Duration>, columns: usize) -> Vec<String> {
        self.result_of("You", game, time, columns)
    }

    /// The end of anyone's game.
    pub fn recorded_result(&self, record: &Record, columns: usize) -> Vec<String> {
        let time = record.time().map(|time| time.duration());
        self.result_of(&player(record), record.game(), time, columns)
    }

    /// The outcome, the score and the time; then, if the game is over, every answer.
    fn result_of(
        &self,
        player: &str,
        game: &Game,
        time: Option<Duration>,
        columns: usize,
    ) -> Vec<String> {
        let sentence = |end| format!("{} {}{end}", printable(player), outcome(game));
        let said = |event, end| (tone_of(event), self.reword(event, &game.view(), &sentence(end)));
        let (tone, headline) = match game.outcome() {
            Some(Outcome::Won) => said(Occasion::Won, '!'),
            Some(_) => said(Occasion::Lost, '.'),
            None => (Tone::Plain, sentence('.')),
        };
        let mut lines = wrapped(self.style(tone), &headline, columns);
        let figures = StyledLine::plain(&figures(game, time).join(self.separator()));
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
    pub fn versus(&self, players: &[(&str, &Game, Option<Duration>)]) -> Vec<String> {
        let rank = |game: &Game| (game.outcome() != Some(Outcome::Won), game.score());
        let best = players.iter().map(|(_, game, _)| rank(game)).min();
        let leaders = players.iter().filter(|(_, game, _)| Some(rank(game)) == best).count();
        let width = players.iter().map(|(name, ..)| printable(name).width()).max().unwrap_or(0);
        let line = |&(name, game, time): &(&str, &Game, _)| {
            let is_best = Some(rank(game)) == best;
            let tone = if is_best && leaders == 1 { Tone::Good } else { Tone::Plain };
            let mut line = self.text(tone, &printable(name));
            line.pad(width + 1);
            let mut facts = vec![outcome(game)];
            facts.extend(figures(game, time));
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
            let line =
                StyledLine::plain("The answer was ").with(self.style(Tone::Strong), &word(0));
            return vec![line.with(self.style(Tone::Plain), ".")];
        }
        let digits = boards.to_string().len();
        let item = |board: usize| {
            let (number, word) = (board + 1, word(board));
            let label = self.text(Tone::Dim, &format!("{number:>digits$} "));
            match (self.is_spoken(), game.solved_at(board)) {
                (true, Some(turn)) => {
                    StyledLine::plain(&format!("Board {number}: {word}, guess {turn}."))
                }
                (true, None) => StyledLine::plain(&format!("Board {number}: {word}, not solved.")),
                (false, Some(turn)) => (label.with(self.style(Tone::Strong), &word))
                    .with(self.style(Tone::Good), &format!(" ✓{turn}")),
                (false, None) => label.with(self.style(Tone::Bad), &format!("{word} ✗")),
            }
        };
        let items = (0..boards).map(item).collect();
        if self.is_spoken() { items } else { in_columns(items, 3, columns) }
    }
}
