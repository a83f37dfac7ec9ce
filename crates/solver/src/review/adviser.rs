//! Chooses advice: the engine's search, kept to words that people know.

use std::sync::OnceLock;

use super::moves::Position;
use super::reasons::for_word;
use super::{Familiarity, Reason};
use crate::advice::{Advice, Analysis, Appraisal};
use crate::groups::MAX_COLORINGS;
use crate::many::COST_OF_LOSING;
use crate::threads::Memo;
use crate::{Objective, Ranked, Solver, WordSet};
use polydle_core::game::{Board, Rules, View};
use polydle_core::words::Word;

/// The engine's own word is shown beside the advice if it saves this much of a guess.
pub(super) const CLEARLY_BETTER: f64 = 0.05;
/// On a board with so few candidates, even a rare one is advised if it saves this much of a guess.
const FEW: usize = 4;
const FAR_BETTER: f64 = 0.25;
/// Advice may not be likelier to lose than the engine's move by more than this chance.
const MAX_ADDED_LOSS: f64 = 0.005;
/// How many familiar words, and how many possible answers, are weighed for the advice.
const FAMILIAR_WEIGHED: usize = 4;
const ANSWERS_WEIGHED: usize = 3;
/// On a last board with more candidates than this, fewer are.
const MANY: usize = 400;
const OPENERS_SEARCHED: usize = 12;
const GUESSES_HINTED: usize = 3;

/// Advises on games of one list, for one objective.
pub struct Adviser<'a> {
    pub(super) solver: &'a Solver,
    pub(super) objective: Objective,
    familiarity: OnceLock<Familiarity>,
    /// Games have their first positions in common, and those are the slowest.
    choices: Memo<(Rules, Vec<Word>, Vec<Board>), Option<Choice>>,
    openers: Memo<(Rules, Word), Appraisal>,
}

/// The advice in one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// The engine's own move.
    pub best: Word,
    pub advice: Word,
    /// How much of a guess the advice costs beside the engine's move.
    pub gap: f64,
}

/// A guess that a hint or the assistant suggests.
#[derive(Clone, Debug)]
pub struct Offer {
    pub word: Word,
    pub role: Role,
    pub reasons: Vec<Reason>,
    pub bits: f64,
    /// How many more guesses the game is expected to take, this one included.
    pub guesses: f64,
    /// The expected final score, if that is what is played for.
    pub score: Option<f64>,
    /// Whether it is not shown to keep a sure win. Only the best possible answer may, and is then a warning.
    pub is_risky: bool,
}

/// Why a word is among the offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Advice,
    /// The best word that could be an answer, where none of the advice could.
    Answer,
    /// The engine's own move, which is rare but clearly better.
    Engine,
}

/// Words weighed against each other.
struct Weighed {
    best: Advice,
    choice: Choice,
    /// Never empty: the best first.
    advice: Vec<Advice>,
    answer: Option<Advice>,
}

impl<'a> Adviser<'a> {
    pub fn new(solver: &'a Solver, objective: Objective) -> Self {
        let (choices, openers) = (Memo::of_megabytes(16), Memo::of_megabytes(16));
        Self { solver, objective, familiarity: OnceLock::new(), choices, openers }
    }

    /// What a wasted guess costs in `position`.
    pub(super) fn worth(&self, position: Position) -> f64 {
        self.objective.cost_of_miss(position.view.unsolved())
    }

    pub(crate) fn familiarity(&self) -> &Familiarity {
        self.familiarity.get_or_init(|| Familiarity::of(self.solver.list()))
    }

    /// Up to `top` familiar guesses, the best first; then the best possible answer and the engine's
    /// own move, where they add to those.
    pub fn offers(&self, view: &View, top: usize) -> Vec<Offer> {
        let possible = self.solver.possible(view);
        let position = Position { solver: self.solver, view, possible: &possible };
        let analysis = self.solver.analyse(view, self.objective);
        let Some(mut weighed) = self.weigh(&analysis, position) else { return Vec::new() };
        weighed.advice.truncate(top);
        let mut chosen: Vec<_> = weighed.advice.iter().map(|&it| (it, Role::Advice)).collect();
        let answer = weighed.answer.map(|it| (it, Role::Answer));
        let engine = (weighed.choice.gap >= CLEARLY_BETTER).then_some((weighed.best, Role::Engine));
        for extra in answer.into_iter().chain(engine) {
            if chosen.iter().all(|(it, _)| it.ranked.word != extra.0.ranked.word) {
                chosen.push(extra);
            }
        }

        let is_for_score = self.objective == Objective::Score && view.boards().len() > 1;
        let mut guesses: Vec<_> = chosen.iter().map(|(it, _)| it.expected).collect();
        if self.objective == Objective::Score {
            let words: Vec<_> = chosen.iter().map(|(it, _)| it.ranked.word).collect();
            let assessed = self.solver.analyse(view, Objective::Guesses).assess(&words);
            guesses = assessed.iter().map(|it| it.expected).collect();
        }
        let offer = |((it, role), guesses): ((Advice, Role), f64)| {
            let (Ranked { word, bits, .. }, is_risky) = (it.ranked, it.is_in_doubt);
            let (reasons, score) =
                (for_word(position, word, None), is_for_score.then_some(it.expected));
            Offer { word, role, reasons, bits, guesses, score, is_risky }
        };
        chosen.into_iter().zip(guesses).map(offer).collect()
    }

    /// None if no word fits any open board.
    pub(super) fn choose(&self, analysis: &Analysis, position: Position) -> Option<Choice> {
        let choose = || {
            let best = analysis.best()?;
            if self.familiarity().is_familiar(best) {
                return Some(Choice { best, advice: best, gap: 0.0 });
            }
            Some(self.weigh(analysis, position)?.choice)
        };
        let view = position.view;
        let key = (view.rules().clone(), view.history().to_vec(), view.boards().to_vec());
        self.choices.get(key, 256 + view.boards().len() * (128 + 8 * view.history().len()), choose)
    }

    pub(super) fn rate(&self, analysis: &Analysis, position: Position, word: Word) -> Appraisal {
        let rate = || analysis.appraise(word);
        if !position.view.history().is_empty() {
            return rate();
        }
        self.openers.get((position.view.rules().clone(), word), 256, rate)
    }

    fn weigh(&self, analysis: &Analysis, position: Position) -> Option<Weighed> {
        let best = analysis.best()?;
        let is_certain = position.is_certain(best);
        let mut words = vec![best];
        for word in self.contenders(analysis, position, is_certain) {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        let mut all = analysis.assess(&words);
        let best = *all.first()?;
        // Estimates are noisy, and one that beats the engine's fuller search is raised to it.
        all.iter_mut().for_each(|it| it.expected = it.expected.max(best.expected));
        // Elsewhere the order of the search stands, since it also weighs the chance of losing.
        if position.view.unsolved() == 1 && position.spare() >= Some(2) {
            all[1..].sort_by_key(|it| {
                let word = it.ranked.word;
                let thousandths = (1000.0 * it.cost()).round() as u64;
                (thousandths, !position.could_solve(word), !self.familiarity().frequency(word))
            });
        }

        let is_familiar = |it: &Advice| self.familiarity().is_familiar(it.ranked.word);
        let may_win = |it: &Advice| {
            let most_risk = COST_OF_LOSING * MAX_ADDED_LOSS * self.worth(position);
            !it.is_in_doubt
                && it.risk <= best.risk + most_risk
                && (position.spare() > Some(0) || position.could_solve(it.ranked.word))
        };
        let mut advice = all.clone();
        advice.retain(|it| (is_certain || is_familiar(it)) && (it == &best || may_win(it)));
        let is_among_few =
            position.likeliest_board(best.ranked.word).is_some_and(|(_, it)| it.len() <= FEW);
        let far_worse = best.expected + FAR_BETTER * self.worth(position);
        if advice.first().is_none_or(|first| is_among_few && first.expected >= far_worse) {
            advice.insert(0, best);
        }
        let least = advice[0].expected;
        advice.iter_mut().for_each(|it| it.expected = it.expected.max(least));
        advice.sort_by(|a, b| a.expected.total_cmp(&b.expected));

        let mut answers =
            advice.iter().chain(&all).filter(|it| position.could_solve(it.ranked.word));
        let answer = answers.clone().find(|it| !it.is_in_doubt).or(answers.next()).copied();
        let gap = (advice[0].cost() - best.cost()).max(0.0) / self.worth(position);
        let choice = Choice { best: best.ranked.word, advice: advice[0].ranked.word, gap };
        Some(Weighed { best, choice, advice, answer })
    }

    /// The familiar words to search. From the start of several boards, rollouts are too rough to be
    /// trusted with more than the words that make the most groups.
    fn pool(&self, position: Position) -> Vec<Word> {
        let (view, familiar) = (position.view, self.familiarity().words());
        if !view.history().is_empty() || view.boards().len() == 1 {
            return familiar.to_vec();
        }
        // A long list is judged by a sample, since a ranking takes the square of its length.
        let sample = self.solver.answers.sample(MAX_COLORINGS / self.solver.accepted.len());
        let mut words = self.solver.most_groups(&sample, familiar, OPENERS_SEARCHED);
        words.sort_unstable();
        words
    }

    /// The best familiar words, and then the best that could be answers.
    fn contenders(&self, analysis: &Analysis, position: Position, is_certain: bool) -> Vec<Word> {
        let mut candidates = position.candidates();
        if is_certain {
            candidates.retain(|&word| position.is_certain(word));
            return candidates.into_iter().take(FAMILIAR_WEIGHED).collect();
        }
        // Each word costs a search of its own there.
        let is_slow = position.view.unsolved() == 1 && candidates.len() > MANY;
        let (familiar, answers) =
            if is_slow { (FAMILIAR_WEIGHED - 1, 1) } else { (FAMILIAR_WEIGHED, ANSWERS_WEIGHED) };
        let mut words = analysis.finalists(Some(&self.pool(position)));
        words.retain(|&word| position.is_useful(word));
        words.truncate(familiar);
        if candidates.iter().any(|&word| self.familiarity().is_familiar(word)) {
            candidates.retain(|&word| self.familiarity().is_familiar(word));
        }
        let answers = if position.view.history().is_empty() { 1 } else { answers };
        if words.iter().filter(|&&word| position.could_solve(word)).count() < answers {
            words.extend(analysis.finalists(Some(&candidates)).into_iter().take(answers));
        }
        words
    }
}

/// Help with the next move. Step 1 counts each board's candidates, 2 names the ripest boards,
/// and 3 the best guesses.
pub struct Hint {
    pub step: usize,
    /// The words that fit each board.
    pub possible: Vec<WordSet>,
    /// Empty before the last step.
    pub offers: Vec<Offer>,
}

impl Hint {
    pub const STEPS: usize = 3;

    pub fn new(step: usize, view: &View, solver: &Solver, objective: Objective) -> Self {
        let offers = || Adviser::new(solver, objective).offers(view, GUESSES_HINTED);
        let offers = if step == Self::STEPS { offers() } else { Vec::new() };
        Self { step, possible: solver.possible(view), offers }
    }
}
