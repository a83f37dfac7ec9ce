//! The lines above the first move. Each function takes the words after the keyword.

use jiff::Timestamp;

use super::clock;
use super::tokens::{Read, Tokens, Unreadable, choice, number, parsed, unreadable};
use crate::game::{Daily, MAX_BOARDS, MAX_DEAL, MAX_GUESSES};
use crate::replay::model::{RulesLine, SourceLine, Unlisted, WordsLine};
use crate::replay::{BotClaim, DailyClaim, Player};
use crate::text::Name;
use crate::words::{Fingerprint, MAX_LENGTH, MIN_LENGTH};

/// Sets `later_release` to the first part that this release does not know. That is done first, as
/// it may be why the rest of the line cannot be read.
pub(in crate::replay) fn rules<'a>(
    mut tokens: Tokens<'a>,
    later_release: &mut Option<Unreadable<'a>>,
) -> Read<'a, RulesLine> {
    let name = parsed(tokens.expect("a ruleset's name")?)?;
    let keys = [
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
    let attributes = tokens.attributes(keys)?;
    let [
        boards,
        guesses,
        difficulty,
        sequence,
        prefilled,
        adversary,
        unlisted,
        letters,
        list,
        feedback,
    ] = attributes.values;
    let (difficulty, new_difficulty) = match difficulty.map(parsed).transpose() {
        Ok(difficulty) => (difficulty, None),
        Err(unknown) => (None, Some(unknown)),
    };
    *later_release = attributes.all_known().err().or(new_difficulty);
    let kinds = [("answers", Unlisted::Answers), ("any", Unlisted::Any)];
    Ok(RulesLine {
        name,
        boards: count(boards, "the number of boards", MAX_BOARDS)?,
        guesses: count(guesses, "the number of guesses", MAX_GUESSES)?,
        difficulty,
        sequence: switch(sequence)?,
        prefilled: count(prefilled, "the number of prefilled guesses", MAX_GUESSES)?,
        adversary: switch(adversary)?,
        unlisted: unlisted.map(|text| choice(text, "value", &kinds)).transpose()?,
        letters: letters.map(word_length).transpose()?,
        list: list.map(str::to_owned),
        feedback: feedback.map(script).transpose()?,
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

fn count<'a>(text: Option<&'a str>, what: &str, limit: usize) -> Read<'a, Option<usize>> {
    text.map(|text| Ok(number(text, what, limit as u64)? as usize)).transpose()
}

fn switch(text: Option<&str>) -> Read<'_, Option<bool>> {
    text.map(|text| choice(text, "value", &[("true", true), ("false", false)])).transpose()
}

pub(in crate::replay) fn words(mut tokens: Tokens<'_>) -> Read<'_, WordsLine> {
    let name = parsed(tokens.expect("a word list's name")?)?;
    let fingerprint = tokens.next().map(parsed).transpose()?;
    tokens.finish()?;
    Ok(WordsLine { name, fingerprint })
}

pub(in crate::replay) fn seed(mut tokens: Tokens<'_>) -> Read<'_, SourceLine> {
    let seed = parsed(tokens.expect("a seed")?)?;
    let [deal] = tokens.attributes(["deal"])?.all_known()?;
    let deal = deal.map_or(Ok(0), |text| number(text, "the deal", MAX_DEAL))?;
    Ok(SourceLine::Seed { seed, deal })
}

pub(in crate::replay) fn daily(mut tokens: Tokens<'_>) -> Read<'_, DailyClaim> {
    let date_text = tokens.expect("a date")?;
    let date = clock::date(date_text)?;
    let [game, league, script] = tokens.attributes(["game", "league", "script"])?.all_known()?;
    let Some(game_text) = game else {
        return unreadable(
            date_text,
            "a daily needs its number in the day's series, such as game=1",
        );
    };
    let game = match number(game_text, "the game's number", u64::MAX)? {
        0 => return unreadable(game_text, "a day's games are numbered from 1"),
        game => game,
    };
    let league = league.map(parsed).transpose()?;
    Ok(DailyClaim { daily: Daily { date, game, league }, script: script.map(parsed).transpose()? })
}

pub(in crate::replay) fn player(tokens: Tokens<'_>) -> Read<'_, Player> {
    tokens.clone().expect("a name")?;
    parsed(tokens.rest())
}

pub(in crate::replay) fn bot(mut tokens: Tokens<'_>) -> Read<'_, BotClaim> {
    let name = parsed(tokens.expect("a script's name")?)?;
    let fingerprint = parsed(tokens.expect("the script's fingerprint")?)?;
    let [engine] = tokens.attributes(["engine"])?.all_known()?;
    let engine = engine.map(|text| number(text, "the engine's revision", u32::MAX.into()));
    Ok(BotClaim { name, fingerprint, engine: engine.transpose()?.map(|engine| engine as u32) })
}

pub(in crate::replay) fn started(tokens: Tokens<'_>) -> Read<'_, Timestamp> {
    tokens.clone().expect("a time")?;
    clock::timestamp(tokens.rest())
}
