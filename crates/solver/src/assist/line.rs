//! What can be typed to the assistant.

use super::Objection;
use super::typed_game::TypedGame;
use polydle_core::game::Colors;
use polydle_core::replay::parse_cell;
use polydle_core::text::{excerpt, is_unprintable, nearest};

pub const HELP: &str = "\
Type a guess, then its colours on each unsolved board: G or 2 for green,
Y or 1 for yellow, and any of . - _ X B 0 for gray.
Squares pasted from a share work too. The colours may go on over several lines.
  slate .GGY. ..Y..     a guess on two boards
  zoppo! ...Y. .....    a guess that the word list lacks
  :board N              a board's rows and all its candidates
  :fix GUESS BOARD ...  correct some colours, as in :fix 2 1 ...G.
  :review [BY]          go over the guesses so far, by guesses or score
  :keep [ANSWERS]       keep a game that is over, with any answers that you missed
  :undo                 take back the last line
  :new                  start again
  :quit                 leave";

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

/// A line, understood. Boards and guesses count from 0.
pub(super) enum AssistInput<'a> {
    /// It changes nothing.
    Show(Reply),
    /// A guess, colours, or both. A cell of `None` is the dash of a solved board.
    Move {
        guess: Option<&'a str>,
        cells: Vec<Option<Colors>>,
    },
    Fix {
        turn: usize,
        board: usize,
        colors: Colors,
    },
    Undo,
    New,
}

pub(super) fn parse<'a>(line: &'a str, game: &TypedGame) -> Result<AssistInput<'a>, Objection> {
    let parts = line.split(|c: char| c.is_whitespace() || is_unprintable(c));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let Some((&first, rest)) = parts.split_first() else {
        return Ok(AssistInput::Show(Reply::Nothing));
    };
    // A square's shortcode starts with a colon too.
    match first.strip_prefix([':', '/']).filter(|name| !name.contains(':')) {
        Some(name) => command(name, rest, game),
        None if first.starts_with('#') => Ok(AssistInput::Show(Reply::Nothing)),
        None if COMMANDS.contains(&first) && game.list().find(first).is_err() => {
            command(first, rest, game)
        }
        None => parse_move(&parts, game),
    }
}

/// A move as a replay has it will do: its number and its time are passed over.
fn parse_move<'a>(mut parts: &[&'a str], game: &TypedGame) -> Result<AssistInput<'a>, Objection> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = |part: &str| {
        let is_colors = is_digits(part) && part.len() == game.list().length();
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
        let could_be = is_digits(part) || game.list().find(part).is_ok();
        cell(part).is_err() || game.is_up_to_date() && could_be
    };
    let guess = parts.first().copied().filter(|first| is_guess(first));
    let cells = parts[usize::from(guess.is_some())..].iter().map(|part| cell(part));
    Ok(AssistInput::Move { guess, cells: cells.collect::<Result<_, _>>()? })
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

fn command<'a>(
    name: &str,
    arguments: &[&'a str],
    game: &TypedGame,
) -> Result<AssistInput<'a>, Objection> {
    let boards = game.rules().boards;
    let index = |text: &str, what: &str, last: usize| match text.parse::<usize>() {
        Ok(number) if (1..=last).contains(&number) => Ok(number - 1),
        _ => Err(format!("There is no {what} {}.", excerpt(text))),
    };
    let fix = |turn, board, colors| {
        let (turn, board) = (index(turn, "guess", game.turns())?, index(board, "board", boards)?);
        let colors = cell(colors)?.ok_or("Give colours, not a dash.")?;
        Ok(AssistInput::Fix { turn, board, colors })
    };
    match (name.to_ascii_lowercase().as_str(), arguments) {
        ("undo" | "u", []) => Ok(AssistInput::Undo),
        ("review", [] | [_]) => {
            Ok(AssistInput::Show(Reply::Review(arguments.first().map(ToString::to_string))))
        }
        ("review", _) => Err("Type :review, :review guesses or :review score.".to_owned()),
        (name @ ("keep" | "replace"), answers) => {
            let answers = answers.iter().flat_map(|it| it.split_terminator(',')).map(str::to_owned);
            Ok(AssistInput::Show(Reply::Keep(answers.collect(), name == "replace")))
        }
        ("new", []) => Ok(AssistInput::New),
        ("help" | "h" | "?", _) => Ok(AssistInput::Show(Reply::Help)),
        ("quit" | "q" | "exit", []) => Ok(AssistInput::Show(Reply::Quit)),
        ("board", []) if boards == 1 => Ok(AssistInput::Show(Reply::Board(0))),
        ("board", [board]) => Ok(AssistInput::Show(Reply::Board(index(board, "board", boards)?))),
        ("board", _) => Err("Type it like this: :board 3".to_owned()),
        ("fix", [turn, colors]) if boards == 1 => fix(turn, "1", colors),
        ("fix", [turn, board, colors]) => fix(turn, board, colors),
        ("fix", _) => {
            Err("Type the guess's number, the board's and the colours, like this: :fix 2 1 ...G."
                .to_owned())
        }
        (known, _) if COMMANDS.contains(&known) => Err(format!("Type :{known} on its own.")),
        _ => Err(match nearest(name, COMMANDS) {
            Some(meant) => {
                format!("There is no command :{}. Did you mean :{meant}?", excerpt(name))
            }
            None => format!("There is no command :{}. Type :help to see them.", excerpt(name)),
        }),
    }
}
