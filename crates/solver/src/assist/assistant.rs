//! Takes typed lines, and keeps the game that they spell out.

use std::sync::Arc;

use super::typed_game::TypedGame;
use super::{Objection, Position};
use crate::Solver;
use polydle_core::game::{Colors, Rules};
use polydle_core::replay::{parse_cell, undecorated};
use polydle_core::text::{excerpt, is_unprintable, nearest};

pub const HELP: &str = "\
Type a guess, then its colours on each unsolved board: G or 2 for green,
Y or 1 for yellow, and any of . - _ X B 0 for gray.
Squares pasted from a share work too. The colours may go on over several lines.
  slate .GGY. ..Y..     a guess on two boards
  zoppo! ...Y. .....    a guess that the list lacks
  :board N              a board's rows and all its candidates
  :fix GUESS BOARD ...  correct some colours, as in :fix 2 1 ...G.
  :review [BY]          go over the guesses so far, by guesses or score
  :keep [ANSWERS]       keep a game that is over, with any answers that you missed
  :undo                 take back the last line
  :new                  start again
  :quit                 leave";

const FIX_HELP: &str =
    "Type the guess's number, the board's and the colours, like this: :fix 2 1 ...G.";
const COMMANDS: [&str; 9] =
    ["board", "fix", "review", "keep", "replace", "undo", "new", "help", "quit"];

/// What a line did, or asks to be shown.
pub enum Reply {
    Nothing,
    Changed,
    Undone,
    Board(usize),
    /// With what to judge by, if that is given.
    Review(Option<String>),
    /// With the answers that were missed, and whether it may replace that day's game.
    Keep(Vec<String>, bool),
    Help,
    Quit,
}

/// The game so far, and each earlier state of it for `:undo`.
pub struct Assistant {
    solver: Arc<Solver>,
    game: TypedGame,
    earlier: Vec<TypedGame>,
}

impl Assistant {
    pub fn new(rules: Rules, solver: Arc<Solver>) -> Self {
        Self { game: TypedGame::new(rules, &solver), solver, earlier: Vec::new() }
    }

    /// A line that is refused changes nothing.
    pub fn enter(&mut self, line: &str) -> Result<Reply, Objection> {
        let line = undecorated(line);
        let parts = line.split(|c: char| c.is_whitespace() || is_unprintable(c));
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        let Some((&first, rest)) = parts.split_first() else { return Ok(Reply::Nothing) };
        // A square's shortcode starts with a colon too.
        match first.strip_prefix([':', '/']).filter(|name| !name.contains(':')) {
            Some(name) => self.obey(name, rest),
            None if first.starts_with('#') => Ok(Reply::Nothing),
            None if COMMANDS.contains(&first) && self.game.list.find(first).is_err() => {
                self.obey(first, rest)
            }
            None => add_move(self.game.clone(), &parts).map(|game| self.adopt(game)),
        }
    }

    fn obey(&mut self, name: &str, arguments: &[&str]) -> Result<Reply, Objection> {
        let (boards, turns) = (self.game.rules.boards, self.game.turns());
        let index = |text: &str, what: &str, last: usize| match text.parse::<usize>() {
            Ok(number) if (1..=last).contains(&number) => Ok(number - 1),
            _ => Err(format!("There is no {what} {}.", excerpt(text))),
        };

        match (name.to_ascii_lowercase().as_str(), arguments) {
            ("undo" | "u", []) => {
                self.game = self.earlier.pop().ok_or("There is nothing to undo.")?;
                Ok(Reply::Undone)
            }
            ("review", [_, _, ..]) => Err("Type :review, :review guesses or :review score.".into()),
            ("review" | "keep" | "replace", _) if let Some(awaited) = self.awaited() => {
                Err(format!("Type the colours of {awaited} first."))
            }
            ("review", _) if turns == 0 => {
                Err("There is nothing to review yet. Type a guess and its colours.".into())
            }
            ("review", _) => Ok(Reply::Review(arguments.first().map(ToString::to_string))),
            (name @ ("keep" | "replace"), answers) => {
                let answers = answers.iter().flat_map(|it| it.split_terminator(','));
                Ok(Reply::Keep(answers.map(str::to_owned).collect(), name == "replace"))
            }
            ("new", []) => Ok(self.adopt(TypedGame::new(self.game.rules.clone(), &self.solver))),
            ("help" | "h" | "?", _) => Ok(Reply::Help),
            ("quit" | "q" | "exit", []) => Ok(Reply::Quit),
            ("board", []) if boards == 1 => Ok(Reply::Board(0)),
            ("board", [board]) => index(board, "board", boards).map(Reply::Board),
            ("board", _) => Err("Type it like this: :board 3".into()),
            ("fix", [turn, board @ .., colors])
                if board.len() == 1 || board.is_empty() && boards == 1 =>
            {
                let (mut game, board) = (self.game.clone(), board.first().unwrap_or(&"1"));
                let (turn, board) = (index(turn, "guess", turns)?, index(board, "board", boards)?);
                game.fix(turn, board, cell(colors)?.ok_or("Give colours, not a dash.")?)?;
                Ok(self.adopt(game))
            }
            ("fix", _) => Err(FIX_HELP.into()),
            (known, _) if COMMANDS.contains(&known) => Err(format!("Type :{known} on its own.")),
            _ => {
                let meant = nearest(name, COMMANDS).map(|meant| format!("Did you mean :{meant}?"));
                let advice = meant.as_deref().unwrap_or("Type :help to see them.");
                Err(format!("There is no command :{}. {advice}", excerpt(name)))
            }
        }
    }

    /// Makes `game` the current one, in a change that `:undo` can take back.
    fn adopt(&mut self, game: TypedGame) -> Reply {
        self.earlier.push(std::mem::replace(&mut self.game, game));
        Reply::Changed
    }

    /// What the next colours are for, if any are missing, such as `SLATE on board 2`.
    pub fn awaited(&self) -> Option<String> {
        self.game.awaited()
    }

    pub fn position(&self) -> Position {
        Position::new(self.game.view(), &self.solver)
    }
}

/// Colours as a replay has them, or as people type them. A dash alone is still a solved board.
pub fn cell(text: &str) -> Result<Option<Colors>, Objection> {
    let text = text.trim_end_matches(',');
    let usual = |mark| match mark {
        'x' | 'X' | '-' | '_' | '0' => '.',
        '1' => 'Y',
        '2' => 'G',
        other => other,
    };
    parse_cell(text)
        .or_else(|error| parse_cell(&text.chars().map(usual).collect::<String>()).or(Err(error)))
        .map_err(|error| format!("{error}."))
}

/// A move as a replay has it will do: its number and its time are passed over.
fn add_move(mut game: TypedGame, mut parts: &[&str]) -> Result<TypedGame, Objection> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = |part: &str| {
        let is_colors = is_digits(part) && part.len() == game.list.length();
        !is_colors && part.trim_end_matches(['.', ')']).parse::<u16>().is_ok_and(|it| it < 1000)
    };
    let is_time =
        |part: &str| part.starts_with(|c: char| c.is_ascii_digit()) && part.ends_with(['s', 'S']);
    if let [number, guess, ..] = parts
        && is_number(number)
        && parse_cell(guess).is_err()
    {
        parts = &parts[1..];
    }
    if let [before @ .., time] = parts
        && !before.is_empty()
        && is_time(time)
    {
        parts = before;
    }
    // Where a guess is due, digits are one: some lists are of numbers.
    let is_guess = |part: &str| {
        let could_be = is_digits(part) || game.list.find(part).is_ok();
        cell(part).is_err() || game.waiting_board().is_none() && could_be
    };
    let guess = parts.first().copied().filter(|first| is_guess(first));
    let cells = parts[usize::from(guess.is_some())..].iter().map(|part| cell(part));
    game.add(guess, &cells.collect::<Result<Vec<_>, _>>()?).map(|()| game)
}
