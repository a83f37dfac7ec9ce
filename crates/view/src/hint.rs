//! Hints and advice in words.

use super::Tone;
use super::reasons::Wording;
use polydle_core::game::View;
use polydle_core::text::{count, listed, thousands};
use polydle_core::words::WordList;
use polydle_solver::review::{Hint, Offer, Role};

/// An open board's number, from 1, and how many words fit it.
type Candidates = (usize, usize);

/// What one answer of a list is called, and what several are.
pub fn noun(list: &WordList) -> (&'static str, &'static str) {
    if list.has_letters() { ("word", "words") } else { ("answer", "answers") }
}

/// The paragraphs of a hint for the position `view`.
pub fn hint(view: &View, hint: &Hint) -> Vec<(Tone, String)> {
    let boards: Vec<_> = view.open_boards().map(|it| (it + 1, hint.possible[it].len())).collect();
    let fitted: Vec<_> = boards.iter().copied().filter(|&(_, words)| words > 0).collect();
    let lead = match hint.step {
        _ if fitted.is_empty() => "No word of the list fits, so think beyond it.".to_owned(),
        1 => candidates(view, &boards),
        2 => ripeness(view, &fitted),
        _ => "The best guesses:".to_owned(),
    };
    let mut lines = vec![(Tone::Plain, format!("Hint {} of {}. {lead}", hint.step, Hint::STEPS))];
    lines.extend(hint.offers.iter().map(|it| match it.is_risky {
        true => (Tone::Dim, risk(view, it)),
        false => (Tone::Accent, format!("{} {}", view.list().capitals(it.word), offer(view, it))),
    }));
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

/// Why a guess is offered, as the rest of a sentence that starts with it.
pub fn offer(view: &View, offer: &Offer) -> String {
    let role = match offer.role {
        Role::Advice => "",
        Role::Answer => "(the best that could be an answer) ",
        Role::Engine => "(the engine's own) ",
    };
    let outlook = match (offer.score, offer.guesses) {
        // This guess is sure to be the last.
        (_, ..1.05) => String::new(),
        (Some(score), _) => format!("; a score of about {score:.1}"),
        (None, guesses) => format!("; about {guesses:.1} guesses to go"),
    };
    let wording = Wording { list: view.list(), boards: view.boards().len() };
    format!("{role}{}{outlook}", wording.reasons(&offer.reasons, None))
}

/// The warning that takes the place of a risky offer.
pub fn risk(view: &View, offer: &Offer) -> String {
    let word = view.list().capitals(offer.word);
    format!("Guessing at an answer, such as {word}, may give up a sure win.")
}
