//! Plays a replay's guesses on a [`Game`], and compares all that follows from them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::Severity::{Correctable, Fatal};
use crate::game::{Colors, Dealer, Game, Outcome, Puzzle, Refusal, Rules, Seed};
use crate::replay::model::{Cell, Move, ResultLine, SourceLine, Unlisted};
use crate::replay::transcript::{Claim, Span};
use crate::replay::{Record, Replay};
use crate::text::{count, excerpt};
use crate::words::{Word, WordError, WordList};

/// More than the daily series that one file is likely to mix.
const MAX_DEALERS: usize = 32;

/// A daily is a late deal of a seed that stays the same from day to day, and shuffling that far
/// costs as much as all the rest of a check. So each series has a dealer, and first deals share one.
pub(super) type Dealers = FxHashMap<Option<Seed>, Dealer>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    /// A false claim that can be worked out afresh, such as a colour.
    Correctable,
    /// A puzzle or a guess that makes no game.
    Fatal,
    /// A claim that cannot be checked without a missing list, ruleset or script.
    Unchecked,
}

/// A problem that was found in a replay.
pub(super) struct Finding {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
}

impl Severity {
    pub fn at(self, span: Span, message: impl ToString) -> Finding {
        Finding { severity: self, span, message: message.to_string() }
    }
}

/// Checks move numbers, times and counts against each other, which needs no word list.
pub(super) fn check_numbers(replay: &Replay, findings: &mut Vec<Finding>) {
    let mut untrue = |span, message: &str| findings.push(Correctable.at(span, message));
    for (Move { number, .. }, turn) in replay.moves.iter().zip(1..) {
        if number.value != turn {
            untrue(number.span, &format!("this is move {turn}, not move {}", number.value));
        }
    }

    let total = replay.result.as_ref().and_then(|result| result.time);
    let mut clock = Default::default();
    for time in replay.moves.iter().filter_map(|played| played.time).chain(total) {
        if time.value < clock {
            untrue(time.span, &format!("the time goes back from {clock} to {}", time.value));
        }
        clock = time.value.max(clock);
    }

    let Some(ResultLine { outcome, guesses, .. }) = &replay.result else { return };
    if outcome.value == Outcome::Forfeit && replay.bot.is_none() {
        untrue(outcome.span, "only a bot can forfeit, and this replay has no bot line");
    }
    if let Some(guesses) = guesses.filter(|it| it.value != replay.moves.len() as u64) {
        let made = count(replay.moves.len(), "guess", "guesses");
        untrue(guesses.span, &format!("the replay has {made}, not {}", guesses.value));
    }
}

/// Deals the replay's game. An error points at `rules_line` if there is no puzzle line.
pub(super) fn deal(
    replay: &Replay,
    rules_line: Span,
    (rules, list): (&Rules, &Arc<WordList>),
    dealers: &mut Dealers,
) -> Result<Game, Finding> {
    let unlisted = replay.rules.as_ref().and_then(|rules| rules.value.unlisted);
    let mut list = Arc::clone(list);
    let puzzle = match replay.source.as_ref().map(|source| &source.value) {
        Some(SourceLine::Seed { .. }) | None if unlisted.is_some() => {
            return Err(Fatal.at(rules_line, "unlisted= needs given answers"));
        }
        Some(SourceLine::Seed { seed, deal }) => Puzzle::Dealt { seed: seed.clone(), deal: *deal },
        Some(SourceLine::Given(words)) => {
            let text = |&span: &Span| replay.transcript.text(span);
            let guesses = replay.moves.iter().map(|played| text(&played.word));
            let answers: Vec<_> = words.iter().map(text).collect();
            let mut all = guesses.clone().chain(answers.iter().copied());
            let needs_any = replay.is_typed() && all.any(|word| list.find(word).is_err());
            if list.takes_any() || unlisted.map_or(needs_any, |it| it == Unlisted::Any) {
                list = list.taking_any(guesses);
            }
            for &span in words {
                let is_spelt = || list.spell(text(&span)).is_ok();
                if !((unlisted.is_some() || list.takes_any()) && is_spelt()) {
                    word_at(replay, span, &list)?;
                }
            }
            Puzzle::chosen(&list, &answers).map_err(|(_, it)| Fatal.at(rules_line, it))?
        }
        None => Puzzle::Adversary,
    };
    let blamed = match (&puzzle, &replay.source) {
        (Puzzle::Dealt { .. }, _) if rules.hand() > list.answers().len() => rules_line,
        (_, source) => source.as_ref().map_or(rules_line, |source| source.span),
    };
    if dealers.len() > MAX_DEALERS {
        dealers.clear();
    }
    let series = if let Puzzle::Dealt { seed, deal: 1.. } = &puzzle { Some(seed) } else { None };
    let dealer = dealers.entry(series.cloned()).or_default();
    Game::dealt_by(rules.clone(), list, puzzle, dealer).map_err(|error| Fatal.at(blamed, error))
}

/// Takes `record` from its deal to where the replay ends, noting each false claim on the way.
pub(super) fn play_all(
    replay: &Replay,
    record: &mut Record,
    findings: &mut Vec<Finding>,
) -> Result<(), Finding> {
    for (played, turn) in replay.moves.iter().zip(1..) {
        play(replay, played, turn, record)?;
        let (cells, game) = (&replay.cells[played.cells.clone()], record.game());
        if cells.is_empty() || cells.len() == game.rules().boards {
            compare_cells(cells, turn, game, findings);
        } else {
            let (needed, written) = (count(game.rules().boards, "cell", "cells"), cells.len());
            let message = format!("a move has {needed}, one for each board, not {written}");
            findings.push(Correctable.at(played.word, message));
        }
    }
    if let Some(answers) = &replay.answers {
        compare_answers(replay, answers, record.game(), findings);
    }
    if let Some(result) = &replay.result {
        let Claim { value: claimed, span } = result.outcome;
        findings.extend(end(replay, claimed, record).map(|message| Correctable.at(span, message)));
        let score = record.game().score();
        if let Some(claim) = result.score.filter(|claim| claim.value != score as u64) {
            let message = format!("the score is {score}, not {}", claim.value);
            findings.push(Correctable.at(claim.span, message));
        }
    }
    record.complete_from(replay);
    Ok(())
}

fn word_at(replay: &Replay, span: Span, list: &WordList) -> Result<Word, Finding> {
    let text = replay.transcript.text(span);
    list.find(text).map_err(|error| {
        let (text, name, length) = (excerpt(text), list.name(), list.length());
        let why = match error {
            WordError::TooShort => format!("is too short: the words of {name} have {length} tiles"),
            WordError::TooLong => format!("is too long: the words of {name} have {length} tiles"),
            WordError::NotAWord => format!("is not a valid word in the list {name}"),
        };
        Fatal.at(span, format!("\"{text}\" {why}"))
    })
}

fn play(replay: &Replay, played: &Move, turn: usize, record: &mut Record) -> Result<(), Finding> {
    let time = played.time.map(|time| time.value);
    let word = match word_at(replay, played.word, record.game().list()) {
        // It may be an answer that the list lacks.
        Err(it) => return record.guess(replay.transcript.text(played.word), time).or(Err(it)),
        Ok(word) => word,
    };
    let refusal = if turn <= record.game().rules().prefilled {
        record.stamp(turn, time);
        None
    } else {
        record.play(word, time).err()
    };

    let game = record.game();
    let capitals = |word| game.list().capitals(word);
    let message = match refusal {
        None if game.history()[turn - 1] == word => return Ok(()),
        None => {
            let dealt = capitals(game.history()[turn - 1]);
            format!("move {turn} is prefilled: the deal makes it {dealt}, not {}", capitals(word))
        }
        Some(Refusal::GameOver) => {
            let outcome = game.outcome().map_or("over", Outcome::as_str);
            format!("the game was {outcome} at move {}, so no move can follow", turn - 1)
        }
        Some(refusal) => {
            format!("{} breaks {} mode: {refusal}", capitals(word), game.rules().difficulty)
        }
    };
    Err(Fatal.at(played.word, message))
}

fn compare_cells(cells: &[Cell], turn: usize, game: &Game, findings: &mut Vec<Finding>) {
    for (board, (cell, rows)) in cells.iter().zip(game.unmasked().boards()).enumerate() {
        if cell.value.as_ref() != rows.colors().get(turn - 1) {
            findings.push(Correctable.at(cell.span, wrong_cell(game, turn, board, cell.value)));
        }
    }
}

#[cold]
fn wrong_cell(game: &Game, turn: usize, board: usize, written: Option<Colors>) -> String {
    let written = written.map_or("-".to_owned(), |colors| colors.to_string());
    let guess = game.list().capitals(game.history()[turn - 1]);
    let solved_at = game.solved_at(board).unwrap_or(0);
    let truth = match game.colors(turn, board) {
        Some(colors) => format!("{guess} gives {colors}"),
        None => format!("it was solved at move {solved_at}, so its cell is -"),
    };
    format!("board {}: {truth}, not {written}", board + 1)
}

fn compare_answers(replay: &Replay, claim: &Claim<Vec<Span>>, game: &Game, out: &mut Vec<Finding>) {
    let (list, answers) = (game.list(), game.answers());
    if claim.value.len() != answers.len() {
        let truth = count(answers.len(), "answer", "answers");
        let message = format!("the game has {truth}, not {}", claim.value.len());
        return out.push(Correctable.at(claim.span, message));
    }
    for ((&span, &answer), board) in claim.value.iter().zip(answers).zip(1..) {
        let text = replay.transcript.text(span);
        // The first test spares nearly every answer its folding.
        if text != list.text(answer) && list.alphabet().fold(text) != list.text(answer) {
            let (answer, text) = (list.capitals(answer), excerpt(text));
            let message = format!("board {board}: the answer is {answer}, not \"{text}\"");
            out.push(Correctable.at(span, message));
        }
    }
}

/// Ends the game as it is claimed or else as nearly as can be, and then says why the claim is false.
fn end(replay: &Replay, claimed: Outcome, record: &mut Record) -> Option<String> {
    if let Some(outcome) = record.game().outcome() {
        return (outcome != claimed)
            .then(|| format!("the game was {outcome}, so the result cannot be {claimed}"));
    }
    let is_forfeit = claimed == Outcome::Forfeit && replay.bot.is_some();
    let ending = if is_forfeit { record.forfeit() } else { record.give_up(None) };
    let (view, prefilled) = (record.game().unmasked(), record.game().rules().prefilled);
    let unsolved = || count(view.unsolved(), "board is", "boards are");
    let left = || count(view.guesses_left(), "guess is", "guesses are");
    let dealt = || count(prefilled, "prefilled guess", "prefilled guesses");
    match claimed {
        Outcome::Won => Some(format!("the game was not won: {} unsolved", unsolved())),
        Outcome::Lost => Some(format!("the game was not lost: {} left", left())),
        Outcome::GaveUp if ending.is_err() => {
            Some("a player cannot give up before making a guess".to_owned())
        }
        _ => (replay.moves.len() < prefilled).then(|| format!("the deal makes {}", dealt())),
    }
}
