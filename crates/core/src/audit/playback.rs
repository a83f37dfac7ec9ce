//! Plays a replay's guesses on a [`Game`], and compares all that follows from them.

use std::sync::Arc;

use super::dealers::Dealers;
use super::findings::Finding;
use crate::game::{Colors, Game, Outcome, Puzzle, Refusal, Rules};
use crate::replay::model::{Move, ResultLine, SourceLine, Unlisted};
use crate::replay::transcript::{Claim, Span};
use crate::replay::{Record, Replay};
use crate::text::{count, excerpt};
use crate::words::{Word, WordError, WordList};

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
            return Err(Finding::fatal(rules_line, "unlisted= needs given answers"));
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
            Puzzle::chosen(&list, &answers).map_err(|(_, it)| Finding::fatal(rules_line, it))?
        }
        None => Puzzle::Adversary,
    };
    let blamed = match (&puzzle, &replay.source) {
        (Puzzle::Dealt { .. }, _) if rules.hand() > list.answers().len() => rules_line,
        (_, source) => source.as_ref().map_or(rules_line, |source| source.span),
    };
    let dealer = dealers.of(&puzzle);
    Game::dealt_by(rules.clone(), list, puzzle, dealer)
        .map_err(|error| Finding::fatal(blamed, error))
}

/// Takes `record` from its deal to where the replay ends, noting each false claim on the way.
pub(super) fn play_all(
    replay: &Replay,
    record: &mut Record,
    findings: &mut Vec<Finding>,
) -> Result<(), Finding> {
    for (played, turn) in replay.moves.iter().zip(1..) {
        play(replay, played, turn, record)?;
        compare_cells(replay, played, turn, record.game(), findings);
    }
    if let Some(answers) = &replay.answers {
        findings.extend(compare_answers(replay, answers, record.game()));
    }
    if let Some(result) = &replay.result {
        findings.extend(end(replay, result, record));
        let score = record.game().score();
        if let Some(claim) = result.score.filter(|claim| claim.value != score as u64) {
            let message = format!("the score is {score}, not {}", claim.value);
            findings.push(Finding::correctable(claim.span, message));
        }
        record.set_result_time(result.time.map(|time| time.value));
    }
    record.set_asides(&replay.asides);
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
        Finding::fatal(span, format!("\"{text}\" {why}"))
    })
}

fn play(replay: &Replay, played: &Move, turn: usize, record: &mut Record) -> Result<(), Finding> {
    let time = played.time.map(|time| time.value);
    let word = match word_at(replay, played.word, record.game().list()) {
        // It may be an answer that the list lacks.
        Err(it) => return record.guess(replay.transcript.text(played.word), time).or(Err(it)),
        Ok(word) => word,
    };
    let is_prefilled = turn <= record.game().rules().prefilled;
    let refusal = if is_prefilled {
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
    Err(Finding::fatal(played.word, message))
}

fn compare_cells(
    replay: &Replay,
    played: &Move,
    turn: usize,
    game: &Game,
    findings: &mut Vec<Finding>,
) {
    let (cells, boards) = (replay.cells_of(played), game.rules().boards);
    if !cells.is_empty() && cells.len() != boards {
        let (needed, written) = (count(boards, "cell", "cells"), cells.len());
        let message = format!("a move has {needed}, one for each board, not {written}");
        return findings.push(Finding::correctable(played.word, message));
    }
    for (board, (cell, rows)) in cells.iter().zip(game.unmasked().boards()).enumerate() {
        if cell.value.as_ref() != rows.colors().get(turn - 1) {
            findings
                .push(Finding::correctable(cell.span, wrong_cell(game, turn, board, cell.value)));
        }
    }
}

#[cold]
fn wrong_cell(game: &Game, turn: usize, board: usize, written: Option<Colors>) -> String {
    let written = written.map_or("-".to_owned(), |colors| colors.to_string());
    let truth = match game.colors(turn, board) {
        Some(colors) => {
            format!("{} gives {colors}", game.list().capitals(game.history()[turn - 1]))
        }
        None => format!(
            "it was solved at move {}, so its cell is -",
            game.solved_at(board).unwrap_or(0)
        ),
    };
    format!("board {}: {truth}, not {written}", board + 1)
}

fn compare_answers(replay: &Replay, claim: &Claim<Vec<Span>>, game: &Game) -> Vec<Finding> {
    let (list, answers) = (game.list(), game.answers());
    if claim.value.len() != answers.len() {
        let truth = count(answers.len(), "answer", "answers");
        let message = format!("the game has {truth}, not {}", claim.value.len());
        return vec![Finding::correctable(claim.span, message)];
    }
    let wrong = claim.value.iter().zip(answers).zip(1..).filter_map(|((&span, &answer), board)| {
        let text = replay.transcript.text(span);
        // The first test spares nearly every answer its folding.
        (text != list.text(answer) && list.alphabet().fold(text) != list.text(answer)).then(|| {
            let (answer, text) = (list.capitals(answer), excerpt(text));
            Finding::correctable(
                span,
                format!("board {board}: the answer is {answer}, not \"{text}\""),
            )
        })
    });
    wrong.collect()
}

/// Ends the game as the `result` line says or, where that is false, as nearly as can be.
fn end(replay: &Replay, result: &ResultLine, record: &mut Record) -> Option<Finding> {
    let claimed = result.outcome.value;
    let game = record.game();
    let (prefilled, guesses_left) = (game.rules().prefilled, game.unmasked().guesses_left());
    let message = match game.outcome() {
        Some(outcome) if outcome == claimed => return None,
        Some(outcome) => format!("the game was {outcome}, so the result cannot be {claimed}"),
        None => {
            let unsolved = game.unmasked().unsolved();
            let is_forfeit = claimed == Outcome::Forfeit && replay.bot.is_some();
            let ending = if is_forfeit { record.forfeit() } else { record.give_up(None) };
            match claimed {
                Outcome::Won => {
                    format!(
                        "the game was not won: {} unsolved",
                        count(unsolved, "board is", "boards are")
                    )
                }
                Outcome::Lost => {
                    format!(
                        "the game was not lost: {} left",
                        count(guesses_left, "guess is", "guesses are")
                    )
                }
                Outcome::GaveUp if ending.is_err() => {
                    "a player cannot give up before making a guess".to_owned()
                }
                _ if replay.moves.len() < prefilled => {
                    format!(
                        "the deal makes {}",
                        count(prefilled, "prefilled guess", "prefilled guesses")
                    )
                }
                Outcome::GaveUp | Outcome::Forfeit => return None,
            }
        }
    };
    Some(Finding::correctable(result.outcome.span, message))
}
