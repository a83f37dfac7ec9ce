//! Help with the next move. It is given only what the player can see, and each use is recorded.

use anyhow::{Result, bail};

use crate::game::{Puzzle, Refusal, View};
use crate::render::Tone;
use crate::repl::columns;
use crate::repl::console::paragraph;
use crate::repl::session::Session;
use crate::script::{self, Bot};
use crate::solver::{Advice, WordSet};
use crate::text::{count, listed, thousands};

const ADVICE_SHOWN: usize = 3;
const USUAL_BOT: &str = "best";

/// An open board's number, from 1, and the words that fit it.
type Fitting = (usize, WordSet);

impl Session<'_> {
    /// Each use before a move goes one step further.
    pub(super) fn hint(&mut self) -> Result<()> {
        if self.sitting.is_over() {
            bail!(Refusal::GameOver);
        }
        let view = self.sitting.game().view();
        let taken = self.sitting.record().hints_before(view.history().len() + 1);
        self.sitting.hint();
        self.save();

        let solver = self.catalog.solver(view.list());
        let possible = solver.possible(&view);
        let boards: Vec<Fitting> =
            view.open_boards().map(|board| (board + 1, possible[board].clone())).collect();
        match taken {
            0 => {
                self.say(Tone::Plain, &format!("Hint 1 of 3. {}", candidates(&view, &boards)));
                self.say(Tone::Dim, "Type :hint again to learn what is ripe for solving.");
            }
            1 => {
                self.say(Tone::Plain, &format!("Hint 2 of 3. {}", ripeness(&view, &boards)));
                self.say(Tone::Dim, "Type :hint again for the best guesses.");
            }
            _ => {
                self.say(Tone::Plain, "Hint 3 of 3. The best guesses:");
                for advice in solver.advise(&view, ADVICE_SHOWN) {
                    self.say(Tone::Accent, &reasons(&view, &possible, &advice));
                }
                if view.unsolved() > view.guesses_left() {
                    self.say(Tone::Dim, "Too few guesses are left to solve every board.");
                }
            }
        }
        if matches!(self.sitting.game().puzzle(), Puzzle::Given(_)) {
            self.say(
                Tone::Dim,
                "Hints go by the answer list, but a chosen answer may be any accepted word.",
            );
        }
        Ok(())
    }

    /// The script is read afresh, so that its author can edit it between moves.
    pub(super) fn bot(&mut self, name: &str) -> Result<()> {
        if self.sitting.is_over() {
            bail!(Refusal::GameOver);
        }
        let name = if name.is_empty() { USUAL_BOT } else { name };
        let notices = self.notices.clone();
        let mut script = self.catalog.script(script::Kind::Bot, name)?;
        if self.paints() {
            script = script.printing_to(move |line| notices.add(line));
        }
        let bot = Bot::new(script)?;
        // A bot that fails may still have said something useful.
        self.sitting.hint();
        self.save();
        let list = self.sitting.game().list().clone();
        let word = bot.suggest(self.sitting.game(), &self.catalog.solver(&list))?;
        let played =
            format!("{} plays {}, which counts as a hint.", bot.name(), list.capitals(word));
        self.guess_all(&[list.text(word)]);
        self.reply.lines.splice(..0, paragraph(&self.painter, Tone::Plain, &played, columns()));
        Ok(())
    }
}

fn candidates(view: &View, boards: &[Fitting]) -> String {
    match boards {
        [(_, words)] if view.boards().len() == 1 => {
            format!("{} left.", count(words.len(), "candidate is", "candidates are"))
        }
        _ => {
            // No-break spaces keep each board with its count.
            let each =
                |(board, words): &Fitting| format!("#{board}:\u{a0}{}", thousands(words.len()));
            let each: Vec<_> = boards.iter().map(each).collect();
            format!("Candidates left on each board: {}", each.join("  "))
        }
    }
}

fn ripeness(view: &View, boards: &[Fitting]) -> String {
    let ripe = boards.iter().filter(|(_, words)| words.len() == 1);
    let ripe: Vec<_> = ripe.map(|(board, _)| board).collect();
    if ripe.len() > 1 {
        return format!("Boards {} are ripe: only one word fits each.", listed(&ripe));
    }
    let Some((board, words)) = boards.iter().min_by_key(|(_, words)| words.len()) else {
        return String::new();
    };
    let name =
        if view.boards().len() == 1 { "The board".to_owned() } else { format!("Board {board}") };
    match words.len() {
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

/// A recommended guess, and why. `possible` has the words that fit each board.
pub(crate) fn reasons(view: &View, possible: &[WordSet], advice: &Advice) -> String {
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
    format!("{} {chance}{news}{outlook}", view.list().capitals(word))
}
