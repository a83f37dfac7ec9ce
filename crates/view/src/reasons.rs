//! Hints, remarks on a guess and the reasons for advice, as sentences.

use super::Tone;
use polydle_core::game::View;
use polydle_core::text::{count, listed, ordinal, thousands};
use polydle_core::words::{Tile, Word, WordList};
use polydle_solver::Objective;
use polydle_solver::review::{
    GOOD_SKILL, Hint, Move, NOTICEABLE, Offer, Reason, Remark, Review, Role, Verdict,
};

/// What the sentences about one game need to know of it.
pub(crate) struct Wording<'a> {
    pub list: &'a WordList,
    pub boards: usize,
}

pub fn names(list: &WordList, words: &[Word]) -> Vec<String> {
    words.iter().map(|&word| list.capitals(word)).collect()
}

/// "0.04 guesses", "1 guess", "2.5 points".
pub(crate) fn amount(objective: Objective, figure: f64) -> String {
    let text = if figure < 0.095 { format!("{figure:.2}") } else { format!("{figure:.1}") };
    match (objective, text.trim_end_matches(".0")) {
        (Objective::Guesses, "1") => "1 guess".to_owned(),
        (Objective::Guesses, text) => format!("{text} guesses"),
        (Objective::Score, "1") => "1 point".to_owned(),
        (Objective::Score, text) => format!("{text} points"),
    }
}

/// A sentence for each remark on a guess.
pub fn remarks(review: &Review, played: &Move) -> Vec<String> {
    let wording = Wording::of(review);
    let sentence = |remark| {
        let rivals = wording.rivals(played, remark).unwrap_or_default();
        format!("{}{rivals}.", wording.remark(review, played, remark))
    };
    played.remarks.iter().map(sentence).collect()
}

/// The advised word and its reasons, as one sentence.
pub(crate) fn for_advice(review: &Review, played: &Move, verdict: &Verdict) -> String {
    let instead = verdict.is_improvable().then_some(played.word);
    let why = Wording::of(review).reasons(&verdict.reasons, instead);
    format!("{} {why}.", review.list.capitals(verdict.advice))
}

/// What would have been better and why, or why the guess was good. Nothing for a forced move.
pub fn advice(review: &Review, played: &Move) -> Option<String> {
    let (verdict, list) = (played.verdict.as_ref()?, &review.list);
    // The best familiar word can be far behind the engine's own.
    let praise =
        if verdict.skill >= GOOD_SKILL { "Good choice" } else { "No familiar guess is better" };
    let advice = match verdict.advice_saves {
        Some(..NOTICEABLE) => format!("Safer: {}", for_advice(review, played, verdict)),
        Some(saving) => {
            let saving = amount(review.objective, saving);
            format!("Better by {saving}: {}", for_advice(review, played, verdict))
        }
        None if verdict.is_forced => return None,
        None if verdict.advice == played.word => {
            // A remark has given the odds already.
            let is_shot = played.remarks.iter().any(|it| matches!(it, Remark::Shot { .. }));
            let mut reasons = verdict.reasons.clone();
            reasons.retain(|reason| !(is_shot && matches!(reason, Reason::Fits { .. })));
            match Wording::of(review).reasons(&reasons, None).as_str() {
                "" => format!("{praise}."),
                why => format!("{praise}: {} {why}.", list.capitals(played.word)),
            }
        }
        None if verdict.best == played.word => "Good choice: it is the engine's own.".to_owned(),
        None => format!("{praise}: about as good as {}.", list.capitals(verdict.advice)),
    };
    let engine = verdict.engine_saves.map(|saving| {
        let (best, saving) = (list.capitals(verdict.best), amount(review.objective, saving));
        format!(" The engine's own {best} would save {saving} more.")
    });
    Some(advice + &engine.unwrap_or_default())
}

/// A mean number of words: "3.2", "105".
fn mean(words: f64) -> String {
    if words < 19.95 { format!("{words:.1}") } else { thousands(words.round() as u64) }
}

/// "1 in 8", or a chance under weights, which never looks like none or a certainty.
fn odds(candidates: usize, chance: Option<f64>) -> String {
    match chance.map(|chance| 100.0 * chance) {
        None => format!("1 in {}", thousands(candidates)),
        Some(..0.1) => "under 0.1%".to_owned(),
        Some(99.9..) => "over 99.9%".to_owned(),
        Some(figure @ (..10.0 | 99.0..)) => format!("{figure:.1}%"),
        Some(figure) => format!("{figure:.0}%"),
    }
}

impl<'a> Wording<'a> {
    pub fn of(review: &'a Review) -> Self {
        let boards = review.moves.first().map_or(1, |played| played.left.len());
        Self { list: &review.list, boards }
    }

    /// " on board 3", or nothing in a game of one.
    fn on(&self, board: usize) -> String {
        if self.boards == 1 { String::new() } else { format!(" on board {}", board + 1) }
    }

    fn tile(&self, tile: Tile) -> &str {
        self.list.alphabet().capital(tile)
    }

    fn tiles(&self, tiles: &[Tile]) -> String {
        listed(&tiles.iter().map(|&tile| self.tile(tile)).collect::<Vec<_>>())
    }

    /// The rest of a sentence that starts with the advised word. `instead` is the one played.
    pub(crate) fn reasons(&self, reasons: &[Reason], instead: Option<Word>) -> String {
        let each: Vec<_> = reasons.iter().map(|reason| self.reason(reason, instead)).collect();
        each.join(", and ")
    }

    fn reason(&self, reason: &Reason, instead: Option<Word>) -> String {
        let (one, many) = noun(self.list);
        let played = instead.map(|word| self.list.capitals(word));
        let against = |figure: Option<String>| match figure.zip(played.as_ref()) {
            Some((figure, played)) => format!(", against {figure} for {played}"),
            None => String::new(),
        };
        match reason {
            &Reason::Fits { board, candidates, chance } => match (self.boards, candidates) {
                (1, 1) => "is the only answer that fits".to_owned(),
                (_, 1) => format!("is the only answer that fits board {}", board + 1),
                (1, _) => format!("may be the answer ({})", odds(candidates, chance)),
                _ => format!("may solve board {} ({})", board + 1, odds(candidates, chance)),
            },
            Reason::TellsApart { board, words, tiles } => {
                let by = (!tiles.is_empty()).then(|| format!(" by its {}", self.tiles(tiles)));
                let (words, on) = (listed(&names(self.list, words)), self.on(*board));
                format!("tells {words} apart{on}{}", by.unwrap_or_default())
            }
            Reason::TriesTiles { tiles } => {
                format!("tries {} for the first time", self.tiles(tiles))
            }
            Reason::Settles { boards, against: other } => {
                let against = against(other.map(|boards| format!("{boards:.1}")));
                format!("leaves {boards:.1} boards certain or solved on average{against}")
            }
            Reason::Splits { rows, against: other } => {
                let against = against(Some(thousands(other)));
                format!("can get {} different rows of colours{against}", thousands(rows))
            }
            Reason::Narrows { left, against: other, is_one_board } => {
                let (left, each) = (mean(*left), if *is_one_board { "" } else { " a board" });
                format!("leaves {left} {many}{each} on average{}", against(other.map(mean)))
            }
            Reason::LeavesAtMost { left, against: other } => {
                let against = against(other.map(thousands));
                format!("leaves {} at worst{against}", count(*left, one, many))
            }
        }
    }

    /// A remark without its full stop. It names no word but those played so far, and no colour, as
    /// those are the theme's.
    pub fn remark(&self, review: &Review, played: &Move, remark: &Remark) -> String {
        let word = self.list.capitals(played.word);
        match remark {
            Remark::Prefilled => "Prefilled by the rules".to_owned(),
            Remark::WasCertain(_) if self.boards == 1 => "The answer was certain".to_owned(),
            Remark::WasCertain(boards) => match &Vec::from_iter(boards.iter().map(|it| it + 1))[..]
            {
                [board] => format!("Board {board} was certain"),
                several => format!("Boards {} were certain", listed(several)),
            },
            Remark::Repeated { turn } => format!("{word} had been played as guess {turn}"),
            &Remark::YellowAgain { board, place, turn } => {
                let (tile, on) = (self.tile(self.list.tiles(played.word)[place]), self.on(board));
                let (place, earlier) =
                    (ordinal(place + 1), self.list.capitals(review.moves[turn - 1].word));
                format!(
                    "{word} put the {tile}{on} back in {place} place, where it had failed in {earlier}"
                )
            }
            Remark::GrayAgain { board, tiles } => {
                let on = board.map_or(" on every open board".to_owned(), |board| self.on(board));
                format!("{word} used {}, which had been ruled out{on}", self.tiles(tiles))
            }
            &Remark::LeftOut { board, tile, place } => {
                let place = place.map(|place| format!(" in {} place", ordinal(place + 1)));
                let (tile, on, place) =
                    (self.tile(tile), self.on(board), place.unwrap_or_default());
                format!("{word} could not be the answer{on}: it lacks the {tile}{place}")
            }
            Remark::Impossible if self.boards == 1 => format!("{word} could not be the answer"),
            Remark::Impossible => format!("{word} could not be the answer on any open board"),
            Remark::NeverAnAnswer => {
                format!("{word} fits the colours, but is not on the answer list")
            }
            Remark::Unlisted => format!("{word} is not on the list {}", self.list.name()),
            Remark::TaughtNothing => format!("{word} ruled nothing out"),
            Remark::ThrewAway => {
                "No guess was spare, so only a possible answer could still win".to_owned()
            }
            Remark::RiskedTheWin => {
                format!("A win was sure with the best play, and {word} risked it")
            }
            &Remark::Shot { board, candidates, chance, is_hit, .. } => {
                let (verb, on) = (if is_hit { "hit" } else { "missed" }, self.on(board));
                match (chance, odds(candidates, chance)) {
                    (None, odds) => format!("{word} {verb} a {odds} shot{on}"),
                    (Some(_), odds) => format!("{word} {verb}{on}, where its chance was {odds}"),
                }
            }
            Remark::OffTheList { board } => format!(
                "The answer{} is not on the answer list, so every accepted guess now counts",
                self.on(*board)
            ),
        }
    }

    /// The end of a remark that names other candidates, one of which may be an answer.
    pub fn rivals(&self, played: &Move, remark: &Remark) -> Option<String> {
        let Remark::Shot { named, .. } = remark else { return None };
        let others: Vec<_> = named.iter().copied().filter(|&word| word != played.word).collect();
        match &names(self.list, &others)[..] {
            [] => None,
            [other] => Some(format!("; the other {} was {other}", noun(self.list).0)),
            others => Some(format!("; the others were {}", listed(others))),
        }
    }
}

/// What one answer of a list is called, and what several are.
pub fn noun(list: &WordList) -> (&'static str, &'static str) {
    if list.has_letters() { ("word", "words") } else { ("answer", "answers") }
}

/// The paragraphs of a hint for the position `view`.
pub fn hint(view: &View, hint: &Hint) -> Vec<(Tone, String)> {
    // Each open board's number, from 1, and how many words fit it.
    let boards: Vec<_> = view.open_boards().map(|it| (it + 1, hint.possible[it].len())).collect();
    let fitted: Vec<_> = boards.iter().copied().filter(|&(_, words)| words > 0).collect();
    // No-break spaces keep each board with its count.
    let each = boards.iter().map(|(board, words)| format!("#{board}:\u{a0}{}", thousands(words)));
    let lead = match hint.step {
        _ if fitted.is_empty() => {
            format!("No {} of the list fits, so think beyond it.", noun(view.list()).0)
        }
        1 if view.boards().len() == 1 => {
            format!("{} left.", count(boards[0].1, "candidate is", "candidates are"))
        }
        1 => format!("Candidates left on each board: {}", Vec::from_iter(each).join("  ")),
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

fn ripeness(view: &View, boards: &[(usize, usize)]) -> String {
    let (one, many) = noun(view.list());
    let ripe = Vec::from_iter(boards.iter().filter(|it| it.1 == 1).map(|it| it.0));
    let (board, words) = boards.iter().copied().min_by_key(|it| it.1).unwrap_or_default();
    let name = if view.boards().len() == 1 { "The board" } else { &format!("Board {board}") };
    match (words, thousands(words)) {
        _ if ripe.len() > 1 => {
            format!("Boards {} are ripe: only one {one} fits each.", listed(&ripe))
        }
        (1, _) => format!("{name} is ripe: only one {one} fits it."),
        (2, _) => format!("{name} is nearly ripe: it is one of two {many}."),
        (_, words) if boards.len() == 1 => {
            format!("{name} is not ripe: a guess at it has 1 chance in {words}.")
        }
        (_, words) => format!("No board is ripe yet. {name} is nearest, with {words} {many}."),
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
