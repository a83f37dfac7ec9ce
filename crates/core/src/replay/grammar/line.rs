//! Each kind of line. A function takes the words after the keyword, or the whole of a move.

use jiff::Timestamp;

use super::cell::{canonical_cell, parse_cell};
use super::{Read, Tokens, Unreadable, choice, number, parsed, play_time, unreadable};
use crate::game::{Daily, Difficulty, MAX_BOARDS, MAX_DEAL, MAX_GUESSES, Outcome};
use crate::replay::model::{Cell, Move, ResultLine, RulesLine, SourceLine, Unlisted, WordsLine};
use crate::replay::transcript::{Span, Spans};
use crate::replay::{BotClaim, DailyClaim, Player};
use crate::text::Name;
use crate::words::{Fingerprint, MAX_LENGTH, MIN_LENGTH};

const RULES: [&str; 10] = [
    "boards",
    "guesses",
    "difficulty",
    "sequence",
    "prefilled",
    "adversary",
    "unlisted",
    "letters",
    "list",
    "feedback",
];

/// Sets `later_release` to the first part that this release does not know. That is done first, as
/// it may be why the rest of the line cannot be read.
pub fn rules<'a>(
    mut tokens: Tokens<'a>,
    later_release: &mut Option<Unreadable<'a>>,
) -> Read<'a, RulesLine> {
    let name = parsed(tokens.expect("a ruleset's name")?)?;
    let (values, new_key) = tokens.known_attributes(RULES)?;
    let get = |key| RULES.iter().zip(values).find(|it| *it.0 == key)?.1;
    let count = |key, what, limit: usize| {
        get(key).map(|text| Ok(number(text, what, limit as u64)? as usize)).transpose()
    };
    let truths = [("true", true), ("false", false)];
    let switch = |key| get(key).map(|text| choice(text, "value", &truths)).transpose();
    let kinds = [("answers", Unlisted::Answers), ("any", Unlisted::Any)];
    *later_release = new_key.or_else(|| parsed::<Difficulty>(get("difficulty")?).err());
    Ok(RulesLine {
        name,
        boards: count("boards", "the number of boards", MAX_BOARDS)?,
        guesses: count("guesses", "the number of guesses", MAX_GUESSES)?,
        difficulty: get("difficulty").and_then(|text| text.parse().ok()),
        sequence: switch("sequence")?,
        prefilled: count("prefilled", "the number of prefilled guesses", MAX_GUESSES)?,
        adversary: switch("adversary")?,
        unlisted: get("unlisted").map(|text| choice(text, "value", &kinds)).transpose()?,
        letters: get("letters").map(word_length).transpose()?,
        list: get("list").map(str::to_owned),
        feedback: get("feedback").map(script).transpose()?,
    })
}

fn word_length(text: &str) -> Read<'_, usize> {
    match number(text, "the number of letters", MAX_LENGTH as u64)? as usize {
        ..MIN_LENGTH => unreadable(text, format!("a word has at least {MIN_LENGTH} letters")),
        length => Ok(length),
    }
}

fn script(text: &str) -> Read<'_, (Name, Option<Fingerprint>)> {
    Ok(match text.split_once(':') {
        Some((name, fingerprint)) => (parsed(name)?, Some(parsed(fingerprint)?)),
        None => (parsed(text)?, None),
    })
}

pub fn words(mut tokens: Tokens<'_>) -> Read<'_, WordsLine> {
    let name = parsed(tokens.expect("a word list's name")?)?;
    let fingerprint = tokens.next().map(parsed).transpose()?;
    tokens.finish().map(|()| WordsLine { name, fingerprint })
}

pub fn seed(mut tokens: Tokens<'_>) -> Read<'_, SourceLine> {
    let seed = parsed(tokens.expect("a seed")?)?;
    let [deal] = tokens.attributes(["deal"])?;
    let deal = deal.map_or(Ok(0), |text| number(text, "the deal", MAX_DEAL))?;
    Ok(SourceLine::Seed { seed, deal })
}

pub fn daily(mut tokens: Tokens<'_>) -> Read<'_, DailyClaim> {
    let date_text = tokens.expect("a date")?;
    let date = super::date(date_text)?;
    let [game, league, script] = tokens.attributes(["game", "league", "script"])?;
    let unnumbered = "a daily needs its number in the day's series, such as game=1";
    let game_text = game.map_or_else(|| unreadable(date_text, unnumbered), Ok)?;
    let game = match number(game_text, "the game's number", u64::MAX)? {
        0 => return unreadable(game_text, "a day's games are numbered from 1"),
        game => game,
    };
    let league = league.map(parsed).transpose()?;
    Ok(DailyClaim { daily: Daily { date, game, league }, script: script.map(parsed).transpose()? })
}

pub fn bot(mut tokens: Tokens<'_>) -> Read<'_, BotClaim> {
    let name = parsed(tokens.expect("a script's name")?)?;
    let fingerprint = parsed(tokens.expect("the script's fingerprint")?)?;
    let [engine] = tokens.attributes(["engine"])?;
    let engine = engine.map(|text| number(text, "the engine's revision", u32::MAX.into()));
    Ok(BotClaim { name, fingerprint, engine: engine.transpose()?.map(|engine| engine as u32) })
}

/// `3 plant GGGGG ..YY. 21.5s`, adding its cells to `cells`.
pub fn played<'a>(line: &'a str, spans: Spans, cells: &mut Vec<Cell>) -> Read<'a, Move> {
    let mut tokens = Tokens::new(line);
    let label = tokens.expect("a move's number")?.trim_end_matches(['.', ')']);
    let number = spans.claim(label, number(label, "a move's number", u64::MAX)?);
    let word = spans.of(tokens.expect("the word that was guessed")?);
    let mut played = Move { number, word, cells: cells.len()..cells.len(), time: None };
    rest_of_move(tokens, spans, &mut played, cells)?;
    Ok(played)
}

/// Cells, then perhaps a time: what follows the word, on its own line or on later ones.
pub fn rest_of_move<'a>(
    mut tokens: Tokens<'a>,
    spans: Spans,
    played: &mut Move,
    cells: &mut Vec<Cell>,
) -> Read<'a, ()> {
    loop {
        let (token, cell) = match canonical_cell(tokens.rest.as_bytes()) {
            Some((cell, length)) => (tokens.advance(length), cell),
            None => match tokens.next() {
                None => return Ok(()),
                Some(token) if token.as_bytes()[0].is_ascii_digit() => {
                    played.time = Some(spans.claim(token, play_time(token)?));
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
pub fn cells_in_continuation(line: &str) -> Option<usize> {
    let mut tokens = Tokens::new(line).peekable();
    let count = std::iter::from_fn(|| tokens.next_if(|token| parse_cell(token).is_ok())).count();
    tokens.next_if(|token| play_time(token).is_ok());
    tokens.next().is_none().then_some(count)
}

/// The words of a `given` or `answers` line.
pub fn one_word_a_board<'a>(mut tokens: Tokens<'a>, spans: Spans) -> Read<'a, Vec<Span>> {
    tokens.clone().expect("a word for each board")?;
    let mut words = Vec::with_capacity(8);
    words.extend(tokens.by_ref().take(MAX_BOARDS).map(|token| spans.of(token)));
    tokens.next().map_or(Ok(words), |extra| unreadable(extra, too_many("words")))
}

fn too_many(things: &str) -> String {
    format!("there are more {things} here than the limit of {MAX_BOARDS} boards")
}

pub fn result<'a>(mut tokens: Tokens<'a>, spans: Spans) -> Read<'a, ResultLine> {
    let outcome = tokens.expect("an outcome: won, lost, gave-up or forfeit")?;
    let outcomes = Outcome::ALL.map(|it| (it.as_str(), it));
    let outcome = spans.claim(outcome, choice(outcome, "outcome", &outcomes)?);
    let [guesses, score, total] = tokens.attributes(["guesses", "score", "time"])?;
    let count = |text: Option<&'a str>, what| {
        text.map(|text| Ok(spans.claim(text, number(text, what, u64::MAX)?))).transpose()
    };
    Ok(ResultLine {
        outcome,
        guesses: count(guesses, "the number of guesses")?,
        score: count(score, "the score")?,
        time: total.map(|text| Ok(spans.claim(text, play_time(text)?))).transpose()?,
    })
}

pub fn player(tokens: Tokens<'_>) -> Read<'_, Player> {
    tokens.clone().expect("a name").and_then(|_| parsed(tokens.rest))
}

pub fn started(tokens: Tokens<'_>) -> Read<'_, Timestamp> {
    tokens.clone().expect("a time").and_then(|_| super::timestamp(tokens.rest))
}
