//! What the reviews of many games add up to: trends, habits and the opening.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Adviser, Move, Remark, Review, Role, Verdict, hundredths, mean, objective_in};
use crate::{ENGINE, Objective, Solver};
use polydle_core::game::{Game, Rules, View};
use polydle_core::words::{Word, WordList};

/// Raise it when a review's figures change, so that none comes from an older cache.
const REVISION: u32 = 2;
/// The coach goes over no more than this many of the latest games of a ruleset.
pub const MAX_GAMES: usize = 300;
/// The trend has at most this many periods.
const PERIODS: usize = 6;
/// A word is a habit once it is played at the same turn of half the games, and this many.
const MIN_REPEATS: usize = 3;
/// How many openers the player's own is compared with.
const RIVALS: usize = 3;

/// Where results are kept between runs. The coach itself touches no file.
pub trait ReviewCache: Sync {
    fn look_up(&self, key: &str) -> Option<String>;

    /// A failure only costs time later.
    fn keep(&self, key: &str, value: &str);
}

/// The coach's view of the games of one ruleset. It serialises as a line of `stats --coach --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Coaching {
    pub rules: String,
    pub words: String,
    #[serde(skip)]
    pub list: Arc<WordList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
    pub boards: usize,
    pub by: Objective,
    pub games: usize,
    pub skill: Option<u8>,
    pub luck: Option<u8>,
    /// The oldest first.
    pub trend: Vec<Period>,
    /// The costliest first.
    pub habits: Vec<HabitCost>,
    /// None where the first guesses are prefilled.
    pub opening: Option<Opening>,
}

/// Some games in a row, counted from 1.
#[derive(Clone, Debug, Serialize)]
pub struct Period {
    pub first: usize,
    pub last: usize,
    pub skill: Option<u8>,
    pub luck: Option<u8>,
}

#[derive(Clone, Debug, Serialize)]
pub struct HabitCost {
    pub habit: Habit,
    pub moves: usize,
    /// In guesses or points, for each game played.
    pub cost: f64,
}

/// How the player starts.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    /// The usual first guess.
    #[serde(flatten)]
    pub own: Opener,
    /// How many games began with it.
    pub games: usize,
    /// The words that follow in most games.
    pub then: Vec<FixedWord>,
    /// The best familiar openers.
    pub best: Vec<Opener>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FixedWord {
    pub turn: usize,
    pub word: String,
    pub games: usize,
    /// Each time that it is played.
    pub cost: f64,
}

/// A first guess, measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opener {
    pub word: String,
    /// The candidates that it leaves on a board, on average.
    pub left: f64,
    /// The guesses, or the score, that the engine expects of a game that starts with it.
    pub expected: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// A weak first guess.
    Opener,
    /// The same later word in most games, whatever the colours.
    FixedWord,
    /// Another guess while an answer was certain.
    PassingCertain,
    /// A repeated word, a letter that was ruled out, or a yellow where it had failed.
    IgnoringClues,
    /// A possible answer where a probe was better.
    Gambling,
    /// A probe where a possible answer was better.
    Probing,
    /// The right kind of guess, but one that tells less.
    WeakWord,
}

/// One game's review, as far as the coach needs it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    skill: Option<u8>,
    luck: Option<u8>,
    moves: Vec<MoveDigest>,
}

/// One of the player's own moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct MoveDigest {
    turn: usize,
    word: String,
    cost: f64,
    /// None if the advice was no better.
    habit: Option<Habit>,
}

impl Coaching {
    /// `games` are finished ones of one ruleset and list, the oldest first; none for none.
    /// `step` is called after each.
    pub fn of(
        games: &[Game],
        solver: &Arc<Solver>,
        objective: Objective,
        cache: &dyn ReviewCache,
        step: &(dyn Fn() + Sync),
    ) -> Option<Self> {
        let latest = games.last()?;
        let adviser = Adviser::new(solver, objective_in(latest.unmasked(), objective));
        let open = LazyLock::new(|| Adviser::new(solver.open(), adviser.objective));
        let digests = games.par_iter().map(|game| match game.list() {
            list if list.has_added_words() => {
                prepare(game, &solver.widened(list), objective, cache)
            }
            list => digest(game, if list.takes_any() { &open } else { &adviser }, cache),
        });
        let digests: Vec<Digest> = digests.inspect(|_| step()).collect();
        let is_habit = |usual: &FixedWord| usual.games >= MIN_REPEATS.max(games.len().div_ceil(2));
        let fixed: Vec<_> =
            (2..).map_while(|turn| usual_at(&digests, turn).filter(is_habit)).collect();
        let whole = period(&digests, 0);
        let size = digests.len().div_ceil(PERIODS);
        let opening = usual_at(&digests, 1).and_then(|usual| {
            let word = solver.list().find(&usual.word).ok()?;
            let compare = || compare(latest.rules(), word, &adviser);
            let mut best: Vec<Opener> = cached(cache, &key(latest, &adviser, &usual.word), compare);
            let own = (!best.is_empty()).then(|| best.remove(0))?;
            Some(Opening { own, games: usual.games, then: fixed.clone(), best })
        });
        Some(Self {
            rules: latest.rules().name.to_string(),
            words: latest.list().name().to_string(),
            list: Arc::clone(solver.list()),
            feedback: latest.rules().feedback.as_ref().map(|it| it.name.to_string()),
            boards: latest.rules().boards,
            by: adviser.objective,
            games: games.len(),
            skill: whole.skill,
            luck: whole.luck,
            trend: digests.chunks(size).zip(0..).map(|(it, at)| period(it, at * size)).collect(),
            habits: habits(&digests, &fixed),
            opening,
        })
    }
}

/// Has `cache` keep the review of one game, with the solver of the game's own list. One that takes
/// any guess was played elsewhere.
pub fn prepare(game: &Game, solver: &Solver, by: Objective, cache: &dyn ReviewCache) -> Digest {
    let solver = if game.list().takes_any() { solver.open() } else { solver };
    digest(game, &Adviser::new(solver, objective_in(game.unmasked(), by)), cache)
}

fn digest(game: &Game, adviser: &Adviser, cache: &dyn ReviewCache) -> Digest {
    let answers: Vec<_> = game.answers().iter().map(|&word| game.list().text(word)).collect();
    let facts = format!("{answers:?} {:?} {}", game.history(), adviser.solver.is_open);
    cached(cache, &key(game, adviser, &facts), || {
        let review = Review::moves_only(game.unmasked(), adviser, &|| ());
        let digest = |(played, verdict): (&Move, &Verdict)| MoveDigest {
            turn: played.turn,
            word: review.list.text(played.word).to_owned(),
            // Whole hundredths read back from the cache exactly as they were written.
            cost: hundredths(verdict.cost),
            habit: verdict.is_improvable().then(|| Habit::of(played, verdict)),
        };
        let moves = review.judged().map(digest).collect();
        Digest { skill: review.skill(), luck: review.luck(), moves }
    })
}

/// All that a cached result depends on.
fn key(game: &Game, adviser: &Adviser, facts: &str) -> String {
    let program = (REVISION, ENGINE, env!("CARGO_PKG_VERSION"));
    let (list, rules, by) = (game.list().hash(), game.rules(), adviser.objective);
    let all = format!("{program:?} {list} {rules:?} {by:?} {facts}");
    blake3::hash(all.as_bytes()).to_hex()[..32].to_owned()
}

fn cached<T: Serialize + DeserializeOwned>(
    cache: &dyn ReviewCache,
    key: &str,
    work_out: impl FnOnce() -> T,
) -> T {
    let kept = cache.look_up(key).and_then(|text| serde_json::from_str(&text).ok());
    kept.unwrap_or_else(|| {
        let value = work_out();
        serde_json::to_string(&value).iter().for_each(|text| cache.keep(key, text));
        value
    })
}

fn period(digests: &[Digest], before: usize) -> Period {
    let mean_of = |mark: fn(&Digest) -> Option<u8>| mean(digests.iter().filter_map(mark));
    let (skill, luck) = (mean_of(|game| game.skill), mean_of(|game| game.luck));
    Period { first: before + 1, last: before + digests.len(), skill, luck }
}

/// The word that is played most at `turn`; of equals, the one played last.
fn usual_at(digests: &[Digest], turn: usize) -> Option<FixedWord> {
    let moves: Vec<_> =
        digests.iter().flat_map(|it| &it.moves).filter(|it| it.turn == turn).collect();
    let costs = |word: &str| moves.iter().filter(|it| it.word == word).map(|it| it.cost).collect();
    let all = moves.iter().map(|played| (&played.word, costs(&played.word)));
    let (word, costs): (_, Vec<f64>) = all.max_by_key(|(_, costs): &(_, Vec<f64>)| costs.len())?;
    let cost = hundredths(costs.iter().sum::<f64>() / costs.len() as f64);
    Some(FixedWord { turn, word: word.clone(), games: costs.len(), cost })
}

fn habits(digests: &[Digest], fixed: &[FixedWord]) -> Vec<HabitCost> {
    let is_fixed =
        |it: &MoveDigest| fixed.iter().any(|own| (own.turn, &own.word) == (it.turn, &it.word));
    let mut costs = BTreeMap::new();
    for played in digests.iter().flat_map(|game| &game.moves) {
        let Some(habit) = played.habit else { continue };
        let habit = if is_fixed(played) { Habit::FixedWord } else { habit };
        let entry = costs.entry(habit).or_insert(HabitCost { habit, moves: 0, cost: 0.0 });
        entry.moves += 1;
        entry.cost += played.cost / digests.len() as f64;
    }
    let mut habits: Vec<_> = costs.into_values().collect();
    habits.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    habits.iter_mut().for_each(|it| it.cost = hundredths(it.cost));
    habits
}

impl Habit {
    /// A fixed word shows only over many games.
    fn of(played: &Move, verdict: &Verdict) -> Self {
        use Remark::{GrayAgain, Repeated, WasCertain, YellowAgain};
        let is_slip =
            |it: &_| matches!(it, Repeated { .. } | YellowAgain { .. } | GrayAgain { .. });
        match (verdict.was_candidate, verdict.is_advice_candidate) {
            _ if played.turn == 1 => Self::Opener,
            _ if played.remarks.iter().any(|it| matches!(it, WasCertain(_))) => {
                Self::PassingCertain
            }
            _ if played.remarks.iter().any(is_slip) => Self::IgnoringClues,
            (true, false) => Self::Gambling,
            (false, true) => Self::Probing,
            _ => Self::WeakWord,
        }
    }
}

/// `own` and then the best familiar openers, the best first, all measured on the same deals.
fn compare(rules: &Rules, own: Word, adviser: &Adviser) -> Vec<Opener> {
    let list = adviser.solver.list();
    let view = View::blank(rules.clone(), Arc::clone(list));
    let offers = adviser.offers(&view, RIVALS);
    let rivals: Vec<_> =
        offers.iter().filter(|it| it.role == Role::Advice).map(|it| it.word).collect();
    let mut words = rivals.clone();
    words.extend((!rivals.contains(&own)).then_some(own));
    let assessed = adviser.solver.analyse(&view, adviser.objective).assess(&words);
    // As in a review, an estimate that beats the fuller search is raised to it.
    let least = assessed.first().map_or(0.0, |it| it.expected);
    let opener = |word: Word| {
        let advice = assessed.iter().find(|it| it.ranked.word == word)?;
        let left = hundredths(advice.ranked.left / rules.boards as f64);
        let expected = hundredths(advice.expected.max(least));
        Some(Opener { word: list.text(word).to_owned(), left, expected })
    };
    let mut rivals: Vec<_> = rivals.into_iter().filter_map(opener).collect();
    rivals.sort_by(|a, b| a.expected.total_cmp(&b.expected));
    opener(own).into_iter().chain(rivals).collect()
}
