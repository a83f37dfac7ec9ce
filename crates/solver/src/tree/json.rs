//! A strategy as nested JSON.
//!
//! Every solver names its fields and writes colours in its own way. Only the nesting of the guesses is
//! needed, since the answer at the end of a branch gives all the colours on the way.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::value::RawValue;

use super::Tree;
use super::read::{Reader, Step};
use crate::colors;
use polydle_core::game::Colors;
use polydle_core::text::{Mistake, strict_json};
use polydle_core::words::{Word, WordError, WordList};

/// What solvers call the field with a node's guess, in lower case and without `_`.
const GUESS_KEYS: [&str; 10] =
    ["guess", "bestguess", "nextguess", "word", "bestword", "guessword", "play", "move", "g", "w"];

/// Objects and arrays inside each other, which is enough for 80 guesses.
const MAX_DEPTH: usize = 250;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// `text` as strict JSON, if it starts like an object or an array.
pub(super) fn recognised(text: &str) -> Option<String> {
    Some(strict_json(text)).filter(|text| outside_code(text).starts_with(['{', '[']))
}

/// Trees are also published as a JavaScript file of one value.
fn outside_code(text: &str) -> &str {
    let text = text.trim();
    let is_code =
        ["export ", "const ", "var ", "let ", "module."].iter().any(|it| text.starts_with(it));
    let value = text.lines().next().and_then(|line| line.find(['{', '['])).filter(|_| is_code);
    value.map_or(text, |start| text[start..].trim_end_matches(';'))
}

/// Many files have no branch for the win by a guess that may also miss.
fn mark_wins(tree: &mut Tree, list: &WordList, rows: &mut Vec<(Word, Colors)>) {
    let fits = rows.iter().all(|&(guess, shown)| colors(list, guess, tree.guess) == shown);
    tree.wins |= fits && list.is_answer(tree.guess);
    for (shown, next) in &mut tree.branches {
        rows.push((tree.guess, *shown));
        mark_wins(next, list, rows);
        rows.pop();
    }
}

impl Reader<'_> {
    /// The text comes from [`recognised`].
    pub fn read_json(&mut self) {
        let json = outside_code(self.text);
        self.is_array = json.starts_with('[');
        match serde_json::from_str(json) {
            Ok(root) => drop(self.descend(root, &[], 0)),
            Err(error) => {
                let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
                let before = self.span(json).start + lines.map(str::len).sum::<usize>();
                let at = before + error.column().saturating_sub(1);
                // Its own count of lines starts at the value.
                let error = error.to_string();
                let cause = error.split(" at line ").next().unwrap_or_default();
                self.mistakes.push(Mistake::new(at..at, format!("this is not JSON: {cause}")));
            }
        }
        self.tree.iter_mut().for_each(|tree| mark_wins(tree, self.list, &mut Vec::new()));
    }

    // Each method below reads what follows the guesses of `path`, and says whether it held a further one.
    fn descend(&mut self, value: &RawValue, path: &[Step], depth: usize) -> bool {
        if depth > MAX_DEPTH {
            let message = format!("the limit for nesting is {MAX_DEPTH} levels");
            self.mistakes.push(Mistake::new(self.span(value.get()), message));
            return true;
        }
        if let Some(fields) = fields(value) {
            return self.object(&fields, path, depth + 1);
        }
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
        let words: Vec<String> = items.iter().map_while(|item| string(item)).collect();
        match words.len() {
            0 => any(items.into_iter().map(|item| self.descend(item, path, depth + 1))),
            // A guess, and then its branches.
            1 if items.len() == 2 => self.guess(&words[0], items[0], path, |reader, path| {
                reader.descend(items[1], path, depth + 1)
            }),
            // In an array of arrays, a line of guesses. Anywhere else, candidates.
            _ if depth == 1 && self.is_array => {
                let word = |item: &&RawValue| string(item).unwrap_or_else(|| item.get().to_owned());
                let words = Vec::from_iter(items.iter().map(word));
                self.add_words(words.iter().zip(items).map(|(word, item)| (&**word, item.get())));
                true
            }
            _ => false,
        }
    }

    fn object(&mut self, fields: &Fields, path: &[Step], depth: usize) -> bool {
        if let Some((word, place)) = guess_in(fields) {
            return self
                .guess(&word, place, path, |reader, path| reader.branches(fields, path, depth));
        }
        let is_guess = |(key, value): (&String, &&RawValue)| {
            let is_node = self::fields(value).is_some_and(|inner| guess_in(&inner).is_some());
            !is_node && !self.is_colors(key) && self.list.find(key).is_ok()
        };
        let has_word_length =
            |key: &String| matches!(self.list.find(key), Ok(_) | Err(WordError::NotAWord));
        if !fields.iter().any(is_guess) || !fields.keys().all(has_word_length) {
            return self.branches(fields, path, depth);
        }
        any(fields.iter().map(|(word, value)| {
            self.guess(word, value, path, |reader, path| reader.descend(value, path, depth))
        }))
    }

    fn branches(&mut self, fields: &Fields, path: &[Step], depth: usize) -> bool {
        any(fields.iter().map(|(key, value)| {
            if !self.is_colors(key) || path.is_empty() {
                return self.descend(value, path, depth);
            }
            // Letters mean the same to every solver, and digits do not.
            let stated = key.parse().ok().filter(|it: &Colors| it.length() == self.list.length());
            if stated.is_some_and(Colors::is_win) {
                return false;
            }
            let mut path = path.to_vec();
            path.last_mut().into_iter().for_each(|step| step.colors = stated);
            let only_word = serde_json::from_str(value.get()).ok().map(|[word]: [String; 1]| word);
            match string(value).or(only_word) {
                Some(word) => self.guess(&word, value, &path, |_, _| false),
                None => self.descend(value, &path, depth),
            }
        }))
    }

    fn guess(
        &mut self,
        word: &str,
        place: &RawValue,
        path: &[Step],
        read_rest: impl FnOnce(&mut Self, &[Step]) -> bool,
    ) -> bool {
        let added = match self.step(path, word, place.get()) {
            // The branch of a win may name the word again.
            Ok(step) if path.last().is_some_and(|last| last.guess == step.guess) => return false,
            Ok(step) => {
                let mut line = [path, &[step]].concat();
                if read_rest(self, &line) {
                    return true;
                }
                self.add_line(&mut line)
            }
            Err(mistake) => Err(mistake),
        };
        self.mistakes.extend(added.err());
        true
    }

    /// Whether a key is a row of colours: a number, or a mark for each tile of three kinds at most.
    fn is_colors(&self, key: &str) -> bool {
        let marks: Vec<char> = key.chars().filter(|c| !"()[], \u{fe0f}".contains(*c)).collect();
        let is_number = !marks.is_empty() && marks.iter().all(char::is_ascii_digit);
        let is_row = marks.len() == self.list.length() && BTreeSet::from_iter(&marks).len() <= 3;
        key.parse::<Colors>().is_ok_and(|colors| colors.length() == self.list.length())
            || (is_number || is_row) && self.list.find(key).is_err()
    }
}

/// Whether any is true. Unlike [`Iterator::any`], it goes through them all.
fn any(held: impl Iterator<Item = bool>) -> bool {
    held.filter(|&held| held).count() > 0
}

fn fields(value: &RawValue) -> Option<Fields<'_>> {
    serde_json::from_str(value.get()).ok()
}

fn string(value: &RawValue) -> Option<String> {
    serde_json::from_str(value.get()).ok()
}

/// The guess that an object names in a field, and where.
fn guess_in<'a>(fields: &Fields<'a>) -> Option<(String, &'a RawValue)> {
    GUESS_KEYS.iter().find_map(|wanted| {
        let is_wanted = |key: &str| key.replace('_', "").eq_ignore_ascii_case(wanted);
        let (_, &value) = fields.iter().find(|(key, _)| is_wanted(key))?;
        Some((string(value)?, value))
    })
}
