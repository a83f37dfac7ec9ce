//! Hints and advice in words.

use super::Tone;
use crate::game::View;
use crate::review::Hint;
use crate::solver::{Advice, WordSet};
use crate::text::{count, listed, thousands};

/// An open board's number, from 1, and how many words fit it.
type Candidates = (usize, usize);

/// The paragraphs of a hint for the position `view`.
pub(crate) fn hint(view: &View, hint: &Hint) -> Vec<(Tone, String)> {
    let boards: Vec<_> = view.open_boards().map(|it| (it + 1, hint.possible[it].len())).collect();
    let lead = match hint.step {
        1 => candidates(view, &boards),
        2 => ripeness(view, &boards),
        _ => "The best guesses:".to_owned(),
    };
    let mut lines = vec![(Tone::Plain, format!("Hint {} of {}. {lead}", hint.step, Hint::STEPS))];
    for advice in &hint.advice {
        let word = view.list().capitals(advice.ranked.word);
        lines.push((Tone::Accent, format!("{word} {}", reason(view, &hint.possible, advice))));
    }
    if hint.step == Hint::STEPS && view.unsolved() > view.guesses_left() {
        lines.push((Tone::Dim, "Too few guesses are left to solve every board.".to_owned()));
    }
    lines
}

fn candidates(view: &View, boards: &[Candidates]) -> String {
    match boards {
        [(_, words)] if view.boards().len() == 1 => {
            format!("{} left.", count(*words, "candidate is", "candidates are"))
        }
        _ => {
            // No-break spaces keep each board with its count.
            let each = |(board, words): &Candidates| format!("#{board}:\u{a0}{}", thousands(words));
            let each: Vec<_> = boards.iter().map(each).collect();
            format!("Candidates left on each board: {}", each.join("  "))
        }
    }
}

fn ripeness(view: &View, boards: &[Candidates]) -> String {
    let ripe = boards.iter().filter(|(_, words)| *words == 1);
    let ripe: Vec<_> = ripe.map(|(board, _)| board).collect();
    if ripe.len() > 1 {
        return format!("Boards {} are ripe: only one word fits each.", listed(&ripe));
    }
    let Some((board, words)) = boards.iter().min_by_key(|(_, words)| *words) else {
        return String::new();
    };
    let name =
        if view.boards().len() == 1 { "The board".to_owned() } else { format!("Board {board}") };
    match *words {
        1 => format!("{name} is ripe: only one word fits it."),
        2 => format!("{name} is nearly ripe: it is one of two words."),
        many if boards.len() == 1 => {
            format!("{name} is not ripe: a guess at it has 1 chance in {}.", thousands(many))
        }
        many => format!(
            "No board is ripe yet. Board {board} is nearest, with {} words.",
            thousands(many)
        ),
    }
}

/// Why a guess is advised, as the rest of a sentence that starts with it.
/// `possible` has the words that fit each board.
pub(crate) fn reason(view: &View, possible: &[WordSet], advice: &Advice) -> String {
    let word = advice.ranked.word;
    let fitted = view.open_boards().map(|board| (board + 1, &possible[board]));
    let fitted = fitted.filter(|(_, words)| words.contains(word));
    let place = |board: usize| match view.boards().len() {
        1 => "be the answer".to_owned(),
        _ => format!("solve board {board}"),
    };
    let chance = match fitted.min_by_key(|(_, words)| words.len()) {
        Some((board, words)) if words.len() == 1 => format!("must {}", place(board)),
        Some((board, words)) => format!("may {} (1 in {})", place(board), thousands(words.len())),
        None => "cannot be an answer".to_owned(),
    };
    let bits = advice.ranked.bits;
    let news = if bits < 0.05 { String::new() } else { format!(", tells {bits:.1} bits") };
    let outlook = match advice.expected {
        // This guess is sure to be the last.
        ..1.05 => String::new(),
        expected => format!("; about {expected:.1} guesses to go"),
    };
    format!("{chance}{news}{outlook}")
}
