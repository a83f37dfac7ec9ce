//! How a game ended: in words, and in squares for a chat, which give away no letter.

use std::time::Duration;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::line::{StyledLine, finish, in_columns, wrapped};
use super::painter::tone_of;
use super::theme::Occasion;
use super::title::{Title, player};
use super::transcript::tell;
use super::{Painter, Tone};
use polydle_core::game::{Difficulty, Game, Outcome};
use polydle_core::replay::Record;
use polydle_core::text::{count, printable};

const UNSOLVED: &str = "🟥";
/// The turns from 10 on that one emoji stands for. Longer games write each turn in digits.
const FROM_TEN: [&str; 6] = ["🔟", "🕚", "🕛", "🕐", "🕑", "🕒"];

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

    /// How a game stands for `who`: in the theme's words, once it is over.
    pub fn headline(&self, who: &str, record: &Record) -> (Tone, String) {
        let game = record.game();
        let sentence = |end| format!("{who} {}{end}", outcome(record));
        let said = |event, end| (tone_of(event), self.reword(event, &game.view(), &sentence(end)));
        match game.outcome() {
            Some(Outcome::Won) => said(Occasion::Won, '!'),
            Some(_) => said(Occasion::Lost, '.'),
            None => (Tone::Plain, sentence('.')),
        }
    }

    /// The outcome, the score and the time; then, if the game is over, every answer.
    fn ending(&self, who: &str, record: &Record, columns: usize) -> Vec<String> {
        let game = record.game();
        let (tone, headline) = self.headline(who, record);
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

    /// Share text, with no final line end.
    pub fn share(&self, title: Title, record: &Record) -> String {
        let day = title.day("%F");
        let (game, hints) = (record.game(), record.hints());
        let rules = game.rules();
        let mut title = vec![title.name()];
        title.extend(day);
        let used = match game.outcome() {
            Some(Outcome::Won) => game.history().len().to_string(),
            Some(_) => "X".to_owned(),
            None => "?".to_owned(),
        };
        let stars = match rules.difficulty {
            Difficulty::Normal => "",
            Difficulty::Hard => "*",
            Difficulty::Ultra => "**",
        };
        title.push(format!("{used}/{}{stars}", rules.guesses));
        title.extend((hints > 0).then(|| format!("({})", count(hints, "hint", "hints"))));

        let mut lines = vec![title.join(" ")];
        lines.extend(record.clue().map(|clue| format!("Clue: {clue}")));
        if rules.boards == 1 {
            lines.push(String::new());
            lines.extend(game.unmasked().rows(0).map(|(_, colors)| {
                colors.iter().map(|color| self.look().face(color).square.as_str()).collect()
            }));
        } else {
            lines.extend(turn_grid(game));
            lines.extend(game.outcome().map(|_| format!("Score: {}", game.score())));
        }
        lines.join("\n")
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

/// The turn that solved each board: in pairs, or in fours when there are many.
fn turn_grid(game: &Game) -> Vec<String> {
    let rules = game.rules();
    let turns: Vec<_> = (0..rules.boards).map(|board| game.solved_at(board)).collect();
    let takes_digits = rules.guesses >= 10 + FROM_TEN.len();
    let digits = if takes_digits { rules.guesses.to_string().len() } else { 1 };
    let cell = |turn: &Option<usize>| match *turn {
        None => UNSOLVED.repeat(digits),
        Some(turn @ 10..) if !takes_digits => FROM_TEN[turn - 10].to_owned(),
        Some(turn) => format!("{turn:0digits$}").chars().map(keycap).collect(),
    };
    let (across, space) =
        (if rules.boards > 16 { 4 } else { 2 }, if takes_digits { " " } else { "" });
    turns.chunks(across).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(space)).collect()
}

fn keycap(digit: char) -> String {
    format!("{digit}\u{fe0f}\u{20e3}")
}
