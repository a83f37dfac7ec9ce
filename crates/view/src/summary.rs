//! What a review opens with.

use super::line::{StyledLine, finish, wrapped};
use super::reasons::{amount, names};
use super::{Painter, Tone};
use polydle_core::game::{Game, Outcome};
use polydle_core::text::count;
use polydle_solver::Objective;
use polydle_solver::review::Review;

/// The engine's game is spelt out up to this many guesses.
const MAX_WORDS: usize = 16;

pub(crate) const NO_COSTLY_MOVE: &str = "No familiar word would have done clearly better.";

/// The findings, each under its label.
pub fn findings(review: &Review) -> Vec<(&'static str, String)> {
    let word = |word| review.list.capitals(word);
    let best = review.best_move().map(|(played, verdict)| {
        format!("Guess {}, {}, with skill {}.", played.turn, word(played.word), verdict.skill)
    });
    let costliest = review.costliest_move().map(|(played, verdict)| {
        let (guess, cost) = (word(played.word), amount(review.objective, verdict.cost));
        format!("Guess {}, {guess}, cost {cost}. {} was better.", played.turn, word(verdict.advice))
    });
    let costliest = costliest.or(best.as_ref().map(|_| NO_COSTLY_MOVE.to_owned()));
    let engine = review.engine.as_ref().map(|game| format!("{}: {}.", engine(game), words(game)));
    let all =
        [("Best move", best), ("Costliest", costliest), ("Luck", luck(review)), ("Engine", engine)];
    all.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

/// How much of the result was luck, and how much the player's choices.
pub fn luck(review: &Review) -> Option<String> {
    let account = review.account?;
    if !review.has_luck {
        return Some("The adversary leaves nothing to luck.".to_owned());
    }
    let amount = |figure| amount(review.objective, figure);
    let luck = match account.luck {
        saved @ 0.05.. => format!("Luck saved {}", amount(saved)),
        saved @ ..-0.05 => format!("Bad luck cost {}", amount(-saved)),
        _ => "Luck made no difference".to_owned(),
    };
    let cost = if account.cost < 0.005 { "nothing".to_owned() } else { amount(account.cost) };
    let par = match review.objective {
        Objective::Guesses => format!("{:.1} guesses", account.par),
        Objective::Score => format!("a score of {:.1}", account.par),
    };
    let is_unsolved = review.moves.last()?.left.iter().any(|left| left.count() > 0);
    let loss = match account.loss {
        0.0 => String::new(),
        loss => format!(", and {} for losing", amount(loss)),
    };
    let caveat = format!(" That counts the game as if played on to a win{loss}.");
    let caveat = if is_unsolved { &caveat } else { "" };
    Some(format!(
        "{luck}, and the choices cost {cost}.{caveat} With even luck the engine expects {par}."
    ))
}

/// How the engine does, without a full stop.
pub fn engine(game: &Game) -> String {
    let guesses = count(game.history().len(), "guess", "guesses");
    let result = match game.outcome() {
        Some(Outcome::Won) => format!("wins this puzzle in {guesses}"),
        _ => "loses this puzzle".to_owned(),
    };
    match game.rules().boards {
        1 => format!("The engine {result}"),
        _ => format!("The engine {result}, with a score of {}", game.score()),
    }
}

pub fn words(game: &Game) -> String {
    let shown = &game.history()[..game.history().len().min(MAX_WORDS)];
    names(game.list(), shown).join(" ")
        + if shown.len() < game.history().len() { " and more" } else { "" }
}

/// The two marks, and what they mean.
pub fn key(review: &Review) -> String {
    if !review.list.has_words() {
        return "This game has no list of words to judge its guesses by.".to_owned();
    }
    let by = match review.objective {
        _ if review.moves.first().is_none_or(|played| played.left.len() == 1) => "",
        Objective::Guesses => " for the fewest guesses",
        Objective::Score => " for the lowest score",
    };
    format!(
        "Skill is how good a guess was on what was known then: 100 is the engine's play{by}. \
         Luck is how kindly its colours fell: 50 is average."
    )
}

impl Painter {
    pub fn summary(&self, review: &Review, columns: usize) -> Vec<String> {
        finish(self.summary_lines(review, columns), columns)
    }

    pub(super) fn summary_lines(&self, review: &Review, columns: usize) -> Vec<StyledLine> {
        let means = [("Skill", review.skill()), ("Luck", review.luck())];
        let means: Vec<_> =
            means.iter().filter_map(|(it, mean)| Some(format!("{it} {}", (*mean)?))).collect();
        let mut lines = self.labelled(&findings(review), columns);
        if !means.is_empty() {
            lines.extend([
                StyledLine::default(),
                self.text(Tone::Strong, &means.join(self.separator())),
            ]);
        }
        lines.extend(wrapped(self.style(Tone::Dim), &key(review), columns));
        lines
    }

    /// Paragraphs that hang from their labels, where there is room for that.
    pub(super) fn labelled(&self, rows: &[(&str, String)], columns: usize) -> Vec<StyledLine> {
        const MIN_ROOM: usize = 40;
        let indent = rows.iter().map(|(label, _)| label.len() + 2).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (label, text) in rows {
            if self.is_spoken() || columns < indent + MIN_ROOM {
                let text = format!("{label}: {text}");
                lines.extend(wrapped(self.style(Tone::Plain), &text, columns));
                continue;
            }
            for (part, index) in textwrap::wrap(text, columns - indent).iter().zip(0..) {
                let mut line = self.text(Tone::Strong, if index == 0 { label } else { "" });
                line.pad(indent);
                lines.push(line.with(self.style(Tone::Plain), part));
            }
        }
        lines
    }
}
