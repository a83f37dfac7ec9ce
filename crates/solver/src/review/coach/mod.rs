//! What the reviews of many games add up to: trends, habits and the opening.

mod habit;
mod opening;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use habit::Habit;
use habit::{Digest, MoveDigest};
pub use opening::Opener;

use super::{Adviser, Review, hundredths, mean, objective_in, open_solver};
use crate::{ENGINE, Objective, Solver};
use polydle_core::game::Game;

/// Raise it when a review's figures change, so that none comes from an older cache.
const REVISION: u32 = 2;
/// The coach goes over no more than this many of the latest games of a ruleset.
pub const MAX_GAMES: usize = 300;
/// The trend has at most this many periods.
const PERIODS: usize = 6;
/// A word is a habit once it is played at the same turn of half the games, and this many.
const MIN_REPEATS: usize = 3;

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
    #[serde(skip)]
    pub capitals: String,
    pub games: usize,
    /// Each time that it is played.
    pub cost: f64,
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
        let open = games.iter().any(|game| game.list().takes_any()).then(|| open_solver(solver));
        let open = open.as_deref().map(|solver| Adviser::new(solver, adviser.objective));
        let digests = games.par_iter().map(|game| match &open {
            _ if game.list().has_added_words() => {
                own_digest(game, &solver.widened(game.list()), objective, cache)
            }
            Some(open) if game.list().takes_any() => digest(game, open, cache),
            _ => digest(game, &adviser, cache),
        });
        let digests: Vec<Digest> = digests.inspect(|_| step()).collect();
        let fixed = fixed_words(&digests);
        let whole = period(&digests, 0);
        let size = digests.len().div_ceil(PERIODS);
        Some(Self {
            rules: latest.rules().name.to_string(),
            words: latest.list().name().to_string(),
            feedback: latest.rules().feedback.as_ref().map(|it| it.name.to_string()),
            boards: latest.rules().boards,
            by: adviser.objective,
            games: games.len(),
            skill: whole.skill,
            luck: whole.luck,
            trend: digests
                .chunks(size)
                .zip((0..).step_by(size))
                .map(|(it, at)| period(it, at))
                .collect(),
            habits: habits(&digests, &fixed),
            opening: opening_of(latest, &digests, fixed, &adviser, cache),
        })
    }
}

fn opening_of(
    latest: &Game,
    digests: &[Digest],
    mut then: Vec<FixedWord>,
    adviser: &Adviser,
    cache: &dyn ReviewCache,
) -> Option<Opening> {
    let (list, usual) = (adviser.solver.list(), usual_at(digests, 1)?);
    let word = list.find(&usual.word).ok()?;
    let compare = || opening::compare(latest.rules(), word, adviser);
    let mut all: Vec<Opener> = cached(cache, key(latest, adviser, &usual.word), compare);
    let capitals = |text: &str| list.find(text).map(|word| list.capitals(word)).unwrap_or_default();
    all.iter_mut().for_each(|it| it.capitals = capitals(&it.word));
    then.iter_mut().for_each(|it| it.capitals = capitals(&it.word));
    let (own, best) = all.split_first()?;
    Some(Opening { own: own.clone(), games: usual.games, then, best: best.to_vec() })
}

/// Has `cache` keep the review of one game, for a caller that shows its own progress.
pub fn prepare(game: &Game, solver: &Solver, objective: Objective, cache: &dyn ReviewCache) {
    own_digest(game, solver, objective, cache);
}

/// `solver` is that of the game's own list. One that takes any guess was played elsewhere.
fn own_digest(game: &Game, solver: &Solver, by: Objective, cache: &dyn ReviewCache) -> Digest {
    let open = game.list().takes_any().then(|| open_solver(solver));
    let adviser =
        Adviser::new(open.as_deref().unwrap_or(solver), objective_in(game.unmasked(), by));
    digest(game, &adviser, cache)
}

fn digest(game: &Game, adviser: &Adviser, cache: &dyn ReviewCache) -> Digest {
    let answers: Vec<_> = game.answers().iter().map(|&word| game.list().text(word)).collect();
    let facts = format!("{answers:?} {:?} {}", game.history(), adviser.solver.is_open());
    cached(cache, key(game, adviser, &facts), || {
        Digest::of(&Review::moves_only(game.unmasked(), adviser, &|| ()))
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
    key: String,
    work_out: impl FnOnce() -> T,
) -> T {
    let kept = cache.look_up(&key).and_then(|text| serde_json::from_str(&text).ok());
    kept.unwrap_or_else(|| {
        let value = work_out();
        serde_json::to_string(&value).iter().for_each(|text| cache.keep(&key, text));
        value
    })
}

fn period(digests: &[Digest], before: usize) -> Period {
    Period {
        first: before + 1,
        last: before + digests.len(),
        skill: mean(digests.iter().filter_map(|game| game.skill)),
        luck: mean(digests.iter().filter_map(|game| game.luck)),
    }
}

/// The word that is played most at `turn`; of equals, the one played last.
fn usual_at(digests: &[Digest], turn: usize) -> Option<FixedWord> {
    let moves: Vec<_> =
        digests.iter().flat_map(|it| &it.moves).filter(|it| it.turn == turn).collect();
    let costs = |word: &str| moves.iter().filter(|it| it.word == word).map(|it| it.cost).collect();
    let all = moves.iter().map(|played| (&played.word, costs(&played.word)));
    let (word, costs): (_, Vec<f64>) = all.max_by_key(|(_, costs): &(_, Vec<f64>)| costs.len())?;
    let cost = hundredths(costs.iter().sum::<f64>() / costs.len() as f64);
    Some(FixedWord { turn, word: word.clone(), capitals: String::new(), games: costs.len(), cost })
}

fn fixed_words(digests: &[Digest]) -> Vec<FixedWord> {
    let is_habit = |usual: &FixedWord| usual.games >= MIN_REPEATS.max(digests.len().div_ceil(2));
    (2..).map_while(|turn| usual_at(digests, turn).filter(is_habit)).collect()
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
