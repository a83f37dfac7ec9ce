//! A strategy as nested JSON.
//!
//! Every solver names its fields and writes colours in its own way. Only the nesting of the guesses is
//! needed, since the answer at the end of a branch gives all the colours on the way.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::value::RawValue;

use super::Tree;
use super::steps::{Step, add_line, span_in};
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

/// `text` comes from [`recognised`].
pub(super) fn read(text: &str, list: &WordList, mistakes: &mut Vec<Mistake>) -> Option<Tree> {
    let json = outside_code(text);
    let mut reader = Reader { text, is_array: json.starts_with('['), list, tree: None, mistakes };
    match serde_json::from_str(json) {
        Ok(root) => drop(reader.descend(root, &[], 0)),
        Err(error) => {
            let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let before = span_in(text, json).start + lines.map(str::len).sum::<usize>();
            let at = before + error.column().saturating_sub(1);
            // Its own count of lines starts at the value.
            let error = error.to_string();
            let cause = error.split(" at line ").next().unwrap_or_default();
            reader.mistakes.push(Mistake::new(at..at, format!("this is not JSON: {cause}")));
        }
    }
    let mut tree = reader.tree?;
    mark_wins(&mut tree, list, &mut Vec::new());
    Some(tree)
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

struct Reader<'a> {
    text: &'a str,
    /// Whether the whole value is an array.
    is_array: bool,
    list: &'a WordList,
    tree: Option<Tree>,
    mistakes: &'a mut Vec<Mistake>,
}

// Each method reads what follows the guesses of `path`, and says whether it held a further guess.
impl Reader<'_> {
    fn descend(&mut self, value: &RawValue, path: &[Step], depth: usize) -> bool {
        if depth > MAX_DEPTH {
            let message = format!("the limit for nesting is {MAX_DEPTH} levels");
            self.mistakes.push(Mistake::new(span_in(self.text, value.get()), message));
            return true;
        }
        if let Some(fields) = fields(value) {
            return self.object(&fields, path, depth + 1);
        }
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
        let words: Vec<String> = items.iter().map_while(|item| string(item)).collect();
        match words.len() {
            0 => self.read_each(items, |reader, item| reader.descend(item, path, depth + 1)),
            // A guess, and then its branches.
            1 if items.len() == 2 => self.guess(&words[0], items[0], path, |reader, path| {
                reader.descend(items[1], path, depth + 1)
            }),
            // In an array of arrays, a line of guesses. Anywhere else, candidates.
            _ => depth == 1 && self.is_array && self.line(&items),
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
        if !fields.iter().any(is_guess) || fields.keys().any(|key| !self.is_as_long_as_words(key)) {
            return self.branches(fields, path, depth);
        }
        self.read_each(fields, |reader, (word, value)| {
            reader.guess(word, value, path, |reader, path| reader.descend(value, path, depth))
        })
    }

    fn branches(&mut self, fields: &Fields, path: &[Step], depth: usize) -> bool {
        self.read_each(fields, |reader, (key, value)| {
            if !reader.is_colors(key) || path.is_empty() {
                return reader.descend(value, path, depth);
            }
            // Letters mean the same to every solver, and digits do not.
            let stated = key.parse().ok().filter(|it: &Colors| it.length() == reader.list.length());
            if stated.is_some_and(Colors::is_win) {
                return false;
            }
            let mut path = path.to_vec();
            path.last_mut().into_iter().for_each(|step| step.colors = stated);
            let only_word = serde_json::from_str(value.get()).ok().map(|[word]: [String; 1]| word);
            match string(value).or(only_word) {
                Some(word) => reader.guess(&word, value, &path, |_, _| false),
                None => reader.descend(value, &path, depth),
            }
        })
    }

    fn guess(
        &mut self,
        word: &str,
        place: &RawValue,
        path: &[Step],
        read_rest: impl FnOnce(&mut Self, &[Step]) -> bool,
    ) -> bool {
        let added = match Step::read(self.list, path, word, span_in(self.text, place.get())) {
            // The branch of a win may name the word again.
            Ok(step) if path.last().is_some_and(|last| last.guess == step.guess) => return false,
            Ok(step) => {
                let mut line = [path, &[step]].concat();
                if read_rest(self, &line) {
                    return true;
                }
                add_line(&mut self.tree, self.list, &mut line)
            }
            Err(mistake) => Err(mistake),
        };
        self.mistakes.extend(added.err());
        true
    }

    fn line(&mut self, items: &[&RawValue]) -> bool {
        let mut line = Vec::new();
        let read = items.iter().try_for_each(|item| {
            let word = string(item).unwrap_or_else(|| item.get().to_owned());
            Step::read(self.list, &line, &word, span_in(self.text, item.get()))
                .map(|it| line.push(it))
        });
        self.mistakes
            .extend(read.and_then(|()| add_line(&mut self.tree, self.list, &mut line)).err());
        true
    }

    /// Reads every item, and says whether any held a guess.
    fn read_each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        read: impl Fn(&mut Self, T) -> bool,
    ) -> bool {
        items.into_iter().fold(false, |any, item| read(self, item) | any)
    }

    fn is_as_long_as_words(&self, key: &str) -> bool {
        matches!(self.list.find(key), Ok(_) | Err(WordError::NotAWord))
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
