//! The guesses on the way to one answer, which every format of strategy comes down to.

use std::ops::Range;

use super::Tree;
use super::write::spell;
use crate::colors;
use polydle_core::game::{Colors, MAX_GUESSES};
use polydle_core::text::{Mistake, count, excerpt};
use polydle_core::words::{Word, WordError, WordList};

/// One guess on the way to an answer.
#[derive(Clone)]
pub(super) struct Step {
    pub guess: Word,
    /// The colours that the file gives, if it does.
    pub colors: Option<Colors>,
    pub guess_span: Range<usize>,
    pub colors_span: Range<usize>,
}

impl Step {
    /// The guess that `text`, at `span` of its file, spells as the one after `earlier`.
    pub(super) fn read(
        list: &WordList,
        earlier: &[Step],
        text: &str,
        span: Range<usize>,
    ) -> Result<Step, Mistake> {
        if earlier.len() == MAX_GUESSES {
            return Err(Mistake::new(span, format!("a game has at most {MAX_GUESSES} guesses")));
        }
        let guess = list.find(text).map_err(|error| {
            let message =
                format!("\"{}\" is not a word of the list {}", excerpt(text), list.name());
            Mistake::new(span.clone(), message).help(match error {
                WordError::NotAWord => "a tree is for one list; choose it with --words".to_owned(),
                _ => format!("its words have {}", count(list.length(), "tile", "tiles")),
            })
        })?;
        Ok(Step { guess, colors: None, guess_span: span.clone(), colors_span: span })
    }
}

/// Where `part`, a slice of `whole`, lies in it.
pub(super) fn span_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Adds a line whose last guess is its answer. After a clash, `line` keeps only the steps before it.
pub(super) fn add_line(
    tree: &mut Option<Tree>,
    list: &WordList,
    line: &mut Vec<Step>,
) -> Result<(), Mistake> {
    let Some((last, earlier)) = line.split_last() else { return Ok(()) };
    let shown: Vec<Colors> = line.iter().map(|step| colors(list, step.guess, last.guess)).collect();
    let is_wrong = |&turn: &usize| line[turn].colors.is_some_and(|stated| stated != shown[turn]);
    if let Some(turn) = (0..line.len()).find(is_wrong) {
        let step = &line[turn];
        let message = format!(
            "against {}, {} at turn {} gives {}, not {}",
            list.capitals(last.guess),
            list.capitals(step.guess),
            turn + 1,
            spell(shown[turn]),
            step.colors.map(spell).unwrap_or_default(),
        );
        // The colours may stand on an earlier line, but the answer is always on this one.
        let start = last.guess_span.start.max(step.colors_span.start);
        return Err(Mistake::new(start..last.colors_span.end, message));
    }
    if earlier.iter().any(|step| step.guess == last.guess) {
        let message = format!("{} was found earlier in this line", list.capitals(last.guess));
        return Err(Mistake::new(last.guess_span.clone(), message));
    }

    let leaf = |step: &Step| Tree::new(step.guess, false, Vec::new());
    let mut tree = tree.get_or_insert_with(|| leaf(&line[0]));
    for (turn, step) in line.iter().enumerate() {
        if tree.guess != step.guess {
            let message = format!("an earlier line plays {} here", list.capitals(tree.guess));
            let mistake = Mistake::new(step.guess_span.clone(), message);
            line.truncate(turn);
            return Err(mistake.help("a strategy has one guess for each row of colours"));
        }
        let Some(next) = line.get(turn + 1) else { break };
        let index = tree.find(shown[turn]).unwrap_or_else(|index| {
            tree.branches.insert(index, (shown[turn], leaf(next)));
            index
        });
        tree = &mut tree.branches[index].1;
    }
    tree.wins = true;
    Ok(())
}
