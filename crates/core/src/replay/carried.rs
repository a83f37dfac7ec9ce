//! Challenges, and the word list that one may carry as the attribute `list=`: its TOML, sealed.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::Clue;
use super::seal::{CHALLENGE_BYTES, CHALLENGE_PREFIX, seal, unseal_up_to};
use super::write::puzzle_text;
use crate::game::{Game, Puzzle};
use crate::text::{Source, decode};
use crate::words::{Tile, WordList};

/// Some 600 words of five letters.
const MAX_BYTES: usize = 4 << 10;

#[derive(Serialize)]
struct ListFile<'a> {
    name: &'a str,
    colored: bool,
    answers: String,
    allowed: String,
    alphabet: Vec<&'a str>,
    keyboard: Vec<Vec<&'a str>>,
    fold: BTreeMap<char, String>,
}

/// One word, `polydle-play-…`, that gives a friend the same rules, list and answers.
pub fn challenge(game: &Game) -> String {
    seal(CHALLENGE_PREFIX, &puzzle_text(&game.for_a_friend(), None))
}

/// A challenge that a friend can play with only the built-in lists. `is_built_in` says whether
/// the game's is one. Any other is carried whole if it is small. A large one is named, and a
/// second puzzle on its alphabet alone serves a friend who lacks it.
pub fn portable_challenge(game: &Game, clue: Option<&Clue>, is_built_in: bool) -> String {
    let (list, rules) = (game.list().base(), game.rules());
    let text_on = |list: WordList, puzzle: Puzzle| {
        let list = Arc::new(list.with_feedback(game.list().feedback().clone()));
        Some(puzzle_text(&Game::new(rules.clone(), list, puzzle).ok()?, clue))
    };
    let named = puzzle_text(&game.for_a_friend(), clue);
    let whole = || text_on(copy(list, true).filter(|_| list.has_words())?, game.puzzle().clone());
    let with_alphabet = || {
        let answers = game.answers().iter().map(|&word| game.list().text(word).to_owned());
        let letters = Arc::new(copy(list.source(), false)?).letters(list.length());
        Some(named.clone() + &text_on(letters, Puzzle::Unlisted(answers.collect()))?)
    };
    let is_at_hand = is_built_in || list.carried_text().is_some();
    let carrying = if is_at_hand { None } else { whole().or_else(with_alphabet) };
    seal(CHALLENGE_PREFIX, &carrying.filter(|it| it.len() <= CHALLENGE_BYTES).unwrap_or(named))
}

/// A copy that replays carry, if it is small enough. Without its words it has one, as a list must.
fn copy(list: &WordList, with_words: bool) -> Option<WordList> {
    if with_words && list.accepted_count() > MAX_BYTES {
        return None;
    }
    let alphabet = list.alphabet();
    let texts = |tiles: &[Tile]| tiles.iter().map(|&tile| alphabet.text(tile)).collect();
    let words = |are_answers: bool| {
        let words = list.accepted().filter(|&word| list.is_answer(word) == are_answers);
        let most = if with_words { usize::MAX } else { usize::from(are_answers) };
        words.take(most).map(|word| list.text(word)).collect::<Vec<_>>().join(" ")
    };
    let mut file = ListFile {
        name: list.name().as_str(),
        colored: list.has_colored_tiles(),
        answers: words(true),
        allowed: words(false),
        alphabet: texts(&alphabet.tiles().collect::<Vec<_>>()),
        keyboard: list.keyboard().iter().map(|row| texts(row)).collect(),
        fold: alphabet.folding.replacements.clone(),
    };
    let carried = |file: &ListFile| read(&seal("", &toml::to_string(file).ok()?)).ok();
    // Korean folds thousands of syllables, and can be typed on its keys without them.
    carried(&file).or_else(|| {
        file.fold.clear();
        carried(&file).filter(|_| !with_words)
    })
}

/// The list that the value of `list=` holds.
pub(crate) fn read(letters: &str) -> Result<WordList, String> {
    let toml =
        unseal_up_to(letters.as_bytes(), MAX_BYTES).map_err(|it| format!("its list {it}"))?;
    let list = decode(&toml).ok().and_then(|it| WordList::from_toml(&Source::new("", it)).ok());
    Ok(list.ok_or("list= does not hold a word list")?.carried_as(&letters.to_ascii_lowercase()))
}
