//! Moves, and the lines that end a game.

use super::cell::{canonical_cell, parse_cell};
use super::clock::play_time;
use super::tokens::{Read, Tokens, choice, number, unreadable};
use crate::game::{Colors, MAX_BOARDS, Outcome};
use crate::replay::PlayTime;
use crate::replay::model::{Move, ResultLine};
use crate::replay::transcript::{Claim, Span, Spans};

pub(in crate::replay) const OUTCOMES: [(&str, Outcome); 4] = [
    ("won", Outcome::Won),
    ("lost", Outcome::Lost),
    ("gave-up", Outcome::GaveUp),
    ("forfeit", Outcome::Forfeit),
];

type Cells = Vec<Claim<Option<Colors>>>;

/// `3 plant GGGGG ..YY. 21.5s`, adding its cells to `cells`.
pub(in crate::replay) fn played<'a>(
    line: &'a str,
    spans: Spans,
    cells: &mut Cells,
) -> Read<'a, Move> {
    let mut tokens = Tokens::new(line);
    let label = tokens.expect("a move's number")?.trim_end_matches(['.', ')']);
    let number = spans.claim(label, number(label, "a move's number", u64::MAX)?);
    let word = spans.of(tokens.expect("the word that was guessed")?);
    let mut played = Move { number, word, cells: cells.len()..cells.len(), time: None };
    rest_of_move(tokens, spans, &mut played, cells)?;
    Ok(played)
}

/// Cells, then perhaps a time: what follows the word, on its own line or on later ones.
pub(in crate::replay) fn rest_of_move<'a>(
    mut tokens: Tokens<'a>,
    spans: Spans,
    played: &mut Move,
    cells: &mut Cells,
) -> Read<'a, ()> {
    loop {
        let (token, cell) = match canonical_cell(tokens.rest().as_bytes()) {
            Some((cell, length)) => (tokens.advance(length), cell),
            None => match tokens.next() {
                None => return Ok(()),
                Some(token) if starts_like_a_time(token) => {
                    played.time = Some(time(token, spans)?);
                    return tokens.finish();
                }
                Some(token) => (token, parse_cell(token).or_else(|it| unreadable(token, it))?),
            },
        };
        if played.cells.len() == MAX_BOARDS {
            return unreadable(token, too_many("cells"));
        }
        cells.push(spans.claim(token, cell));
        played.cells.end += 1;
    }
}

/// The number of cells on a line of only cells or a time, and `None` for any other line.
pub(in crate::replay) fn cells_in_continuation(line: &str) -> Option<usize> {
    let mut tokens = Tokens::new(line).peekable();
    let count = std::iter::from_fn(|| tokens.next_if(|token| parse_cell(token).is_ok())).count();
    tokens.next_if(|token| play_time(token).is_ok());
    tokens.next().is_none().then_some(count)
}

fn starts_like_a_time(token: &str) -> bool {
    token.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

fn time<'a>(text: &'a str, spans: Spans) -> Read<'a, Claim<PlayTime>> {
    Ok(spans.claim(text, play_time(text)?))
}

/// The words of a `given` or `answers` line.
pub(in crate::replay) fn one_word_a_board<'a>(
    tokens: Tokens<'a>,
    spans: Spans,
) -> Read<'a, Vec<Span>> {
    tokens.clone().expect("a word for each board")?;
    let mut words = Vec::with_capacity(8);
    for token in tokens {
        if words.len() == MAX_BOARDS {
            return unreadable(token, too_many("words"));
        }
        words.push(spans.of(token));
    }
    Ok(words)
}

fn too_many(things: &str) -> String {
    format!("there are more {things} here than the limit of {MAX_BOARDS} boards")
}

pub(in crate::replay) fn result<'a>(mut tokens: Tokens<'a>, spans: Spans) -> Read<'a, ResultLine> {
    let outcome = tokens.expect("an outcome: won, lost, gave-up or forfeit")?;
    let outcome = spans.claim(outcome, choice(outcome, "outcome", &OUTCOMES)?);
    let [guesses, score, total] = tokens.attributes(["guesses", "score", "time"])?.all_known()?;
    let count = |text: Option<&'a str>, what| {
        text.map(|text| Ok(spans.claim(text, number(text, what, u64::MAX)?))).transpose()
    };
    Ok(ResultLine {
        outcome,
        guesses: count(guesses, "the number of guesses")?,
        score: count(score, "the score")?,
        time: total.map(|text| time(text, spans)).transpose()?,
    })
}
