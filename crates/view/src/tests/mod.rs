//! What a terminal shows once it has been sent the lines.

mod aids;
mod claims;
mod frames;
mod keyboard;
mod reviews;
mod texts;

use std::sync::Arc;

use anstyle::{Color as Paint, RgbColor};

use super::*;
use crate::theme::{Face, Look, Manner};
use polydle_core::game::{Color, Game, Puzzle, Rules};
use polydle_core::text::Source;
use polydle_core::words::WordList;

const EIGHT: &str = "plant candy ocean thumb river ghost joker whisk";

/// A look like that of `classic`. The shipped themes need Lua, so they are tested with it.
fn look(manner: Manner) -> Look {
    let rgb = |hex: u32| {
        let [_, red, green, blue] = hex.to_be_bytes();
        Paint::from(RgbColor(red, green, blue))
    };
    let face = |name: &str, fill, ink, square: &str, brackets, sign| Face {
        name: name.to_owned(),
        fill: rgb(fill),
        ink: rgb(ink),
        square: square.to_owned(),
        brackets,
        sign,
    };
    Look {
        manner,
        green: face("green", 0x2f9449, 0xffffff, "🟩", ['[', ']'], '#'),
        yellow: face("yellow", 0xe3bc3f, 0x1c1a12, "🟨", ['(', ')'], '?'),
        gray: face("gray", 0x41454d, 0xe6e8eb, "⬛", [' ', ' '], '.'),
        untried: face("light gray", 0xaeb3bb, 0x15171c, "", [' ', ' '], '_'),
        dim: Some(rgb(0x80868f)),
        accent: Some(rgb(0x4a90d9)),
        good: Some(rgb(0x45a85c)),
        bad: Some(rgb(0xe5594f)),
    }
}

fn painter_at(theme: &str, depth: Depth) -> Painter {
    let manner = match theme {
        "classic" => Manner::Tiles,
        "mono" => Manner::Marks,
        "spoken" => Manner::Spoken,
        other => panic!("no look stands in for {other}"),
    };
    Painter::new(Ok::<_, String>(look(manner).into()), depth, look)
}

fn painter(theme: &str) -> Painter {
    painter_at(theme, Depth::True)
}

/// The rules and the list of a shipped ruleset.
fn setup(ruleset: &str) -> (Rules, Arc<WordList>) {
    let (boards, guesses) = match ruleset {
        "wordle" | "primel" => (1, 6),
        "dordle" => (2, 7),
        "quordle" => (4, 9),
        "octordle" => (8, 13),
        "octordle-sequence" => (8, 15),
        "duotrigordle" => (32, 37),
        other => panic!("no rules stand in for {other}"),
    };
    let mut rules = Rules::new(ruleset.parse().unwrap(), boards, guesses);
    rules.sequence = ruleset.ends_with("sequence");
    let toml = match ruleset {
        "primel" => include_str!("../../../../words/lists/primes5.toml"),
        _ => include_str!("../../../../words/lists/en5.toml"),
    };
    (rules, list(toml))
}

fn list(toml: &str) -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("list.toml", toml)).unwrap())
}

fn played(rules: Rules, list: Arc<WordList>, answers: &str, guesses: &str) -> Game {
    let answers = answers.split(' ').map(|answer| list.find(answer).unwrap()).collect();
    let mut game = Game::new(rules, list, Puzzle::Given(answers)).unwrap();
    for guess in guesses.split_whitespace() {
        game.guess(guess).unwrap();
    }
    game
}

/// A game of a fixed deal after three misses, and then the answers of its first `solved` boards.
fn dealt(ruleset: &str, solved: usize) -> Game {
    let (rules, list) = setup(ruleset);
    let puzzle = Puzzle::Dealt { seed: "frames".parse().unwrap(), deal: 0 };
    let mut game = Game::new(rules, list, puzzle).unwrap();
    for word in [&game.list().answers()[..3], &game.answers()[..solved]].concat() {
        game.play(word).unwrap();
    }
    game
}

fn game(ruleset: &str, answers: &str, guesses: &str) -> Game {
    let (rules, list) = setup(ruleset);
    played(rules, list, answers, guesses)
}

/// A terminal that has been sent some lines.
struct Screen(vt100::Parser);

impl Screen {
    fn of(lines: &[String]) -> Self {
        let rows = u16::try_from(lines.len() + 1).unwrap().try_into().unwrap();
        let mut terminal = vt100::Parser::new(rows, 300.try_into().unwrap(), 0);
        terminal.process(lines.join("\r\n").as_bytes());
        Self(terminal)
    }

    fn frame(painter: &Painter, game: &Game, columns: usize, rows: usize) -> Self {
        Self::of(&painter.frame(&Frame::of(&game.view()), Size { columns, rows }))
    }

    /// As the prompt draws it, in a terminal of this size.
    fn live(painter: &Painter, game: &Game, live: Live, (columns, rows): (usize, usize)) -> Self {
        let view = game.view();
        let frame = Frame { live: Some(Live { shows_known: true, ..live }), ..Frame::of(&view) };
        Self::of(&painter.frame(&frame, Size { columns, rows: rows - 3 }))
    }

    /// The text, with the seams between tiles as spaces.
    fn text(&self) -> String {
        self.0.screen().contents().replace(['▌', '▐'], " ")
    }

    /// For each line that has it, how often `word` stands there, however its letters are spaced.
    fn counts(&self, word: &str) -> Vec<usize> {
        let count = |line: &str| line.replace(' ', "").matches(word).count();
        self.text().lines().map(count).filter(|&count| count > 0).collect()
    }

    fn cell(&self, row: usize, column: usize) -> &vt100::Cell {
        self.0.screen().cell(row.try_into().unwrap(), column.try_into().unwrap()).unwrap()
    }

    /// The colours under the letters of a line, as in a replay; `_` is untried.
    fn colors(&self, painter: &Painter, row: usize) -> String {
        let cells = (0..300).map(|column| self.cell(row, column));
        let letters = cells.filter(|cell| cell.contents().starts_with(char::is_alphabetic));
        letters.map(|cell| symbol(painter, cell.bgcolor())).collect()
    }
}

fn symbol(painter: &Painter, shown: vt100::Color) -> char {
    let is_shown = |color: &Option<Color>| match painter.look().face(*color).fill {
        Paint::Rgb(rgb) => shown == vt100::Color::Rgb(rgb.0, rgb.1, rgb.2),
        Paint::Ansi256(index) => shown == vt100::Color::Idx(index.0),
        Paint::Ansi(basic) => shown == vt100::Color::Idx(anstyle::Ansi256Color::from(basic).0),
    };
    let faces = [None, Some(Color::Gray), Some(Color::Yellow), Some(Color::Green)];
    faces.into_iter().find(is_shown).map_or('?', |color| color.map_or('_', Color::symbol))
}
