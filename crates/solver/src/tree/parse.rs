//! Tells the formats of a strategy apart by their content.

use super::{Tree, commas, indented, json};
use polydle_core::text::{Mistake, Mistakes, Source, without_fences};
use polydle_core::words::WordList;

impl Tree {
    /// Reads a strategy: a `.tree` file, lines of guesses between commas, or nested JSON. Colours that
    /// it gives must be those of its answers.
    pub fn parse(source: &Source, list: &WordList) -> Result<Tree, Mistakes> {
        let (text, mut mistakes) = (&without_fences(source.text()), Vec::new());
        let first_word = text.split([' ', ',', '\n']).find(|word| !word.is_empty());
        let may_be_json = first_word.is_none_or(|it| list.find(it).is_err());
        let tree = if may_be_json && let Some(text) = json::recognised(text) {
            json::read(&text, list, &mut mistakes)
        } else if first_lines(text).any(indented::recognises) {
            indented::read(text, list, &mut mistakes)
        } else {
            commas::read(text, list, &mut mistakes)
        };
        match tree {
            Some(tree) if mistakes.is_empty() => return Ok(tree),
            None if mistakes.is_empty() => {
                mistakes.push(Mistake::new(0..0, "there is no strategy in this file").help(
                    "write a line of guesses for each answer, as in \"slate,plant\", or JSON \
                     such as {\"guess\": \"slate\", \"next\": {\"BGGYB\": \"plant\"}}",
                ));
            }
            _ => {}
        }
        Err(Mistakes::new(source, mistakes))
    }

    /// Whether `text` starts like a strategy, and unlike a script.
    pub fn resembles(text: &str) -> bool {
        let text = &without_fences(text);
        let lines = || first_lines(text).filter(|line| !line.starts_with('#'));
        let is_code = |line: &str| ["(", "{", " = ", "--"].iter().any(|sign| line.contains(sign));
        let has_guesses = |line: &str| {
            let mut words = line.split_whitespace().map(|word| word.chars().count());
            let has_even_words = words.next().is_some_and(|it| words.next() == Some(it));
            line.contains(commas::SEPARATORS) || indented::recognises(line) || has_even_words
        };
        json::recognised(text).is_some() || !lines().any(is_code) && lines().any(has_guesses)
    }
}

/// Enough lines to tell a format by.
fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| line == "#" || line.starts_with("# ");
    text.lines().map(str::trim).filter(move |line| !line.is_empty() && !is_comment(line)).take(200)
}
