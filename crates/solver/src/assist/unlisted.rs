//! Guesses that another game took, and our list lacks.

use std::sync::Arc;

use super::Objection;
use polydle_core::text::excerpt;
use polydle_core::words::{Word, WordError, WordList};

/// Adds the word that `typed` spells. One that the list lacks is a typo, unless a `!` says that
/// the other game took it; then it is added to the list.
pub(super) fn push_guess(
    list: &mut Arc<WordList>,
    guesses: &mut Vec<Word>,
    typed: &str,
) -> Result<(), Objection> {
    let text =
        if list.find(typed).is_ok() { typed } else { typed.trim_end_matches(['!', ',', ':']) };
    let shown = excerpt(text);
    match list.find(text) {
        Ok(word) => {
            guesses.push(word);
            return Ok(());
        }
        Err(WordError::NotAWord) => {}
        Err(error) => return Err(format!("{error}: {shown}")),
    }
    let wider = list.accepting(text).ok_or_else(|| format!("Not a valid word: {shown}"))?;
    if !typed.ends_with('!') {
        return Err(format!(
            "Not a valid word: {shown}. If your game took it, type it as {shown}!"
        ));
    }
    guesses.extend(wider.find(text));
    *list = wider;
    Ok(())
}
