//! Bots: a Lua script with a `guess` hook, or a strategy tree, playing a game.

mod after;
pub(super) mod best;
mod candidates;
mod forfeit;
mod freeze;
mod frozen;
pub(super) mod game;
mod prepared;
pub(super) mod rank;
mod read_only;
mod set;
pub(super) mod set_methods;
mod setups;
mod state;
mod turn;
mod words;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

pub use self::forfeit::Forfeit;
use self::forfeit::describe_turn;
use self::prepared::Outcome;
use self::setups::Setups;
use self::state::State;
use super::inputs::Inputs;
use super::{Script, ScriptError};
use crate::game::{Game, Puzzle, Rules, View};
use crate::replay::Record;
use crate::solver::{Solver, Tree};
use crate::text::Name;
use crate::words::{Fingerprint, Word, WordList};

/// A player that is a program. Threads can share one; each game gets a fresh Lua state.
#[derive(Debug)]
pub struct Bot {
    script: Script,
    /// A tree, as read with the first list that it met.
    tree: OnceLock<(Fingerprint, Arc<Tree>)>,
    /// A first move that ran over budget, which it will do again from the same position. Without
    /// this an endless loop would spend a whole budget on each game of a match.
    first_move_error: OnceLock<(Rules, Fingerprint, ScriptError)>,
    has_used_chance: AtomicBool,
    /// None if it has no `setup` hook.
    setups: Option<Setups>,
}

/// A bot's state during one game.
enum BotState {
    Lua(Box<State>),
    Tree(Arc<Tree>),
}

impl Bot {
    /// Runs the script once, to see that it has the hook. A tree is read when it meets a list.
    pub fn new(script: Script) -> Result<Self, ScriptError> {
        let has_setup = !script.is_tree() && State::apart(&script)?.has_setup();
        let setups = has_setup.then(Setups::default);
        let (tree, first_move_error) = Default::default();
        Ok(Self { script, tree, first_move_error, has_used_chance: false.into(), setups })
    }

    /// The name that its replays carry.
    pub fn name(&self) -> &Name {
        self.script.name()
    }

    /// The fingerprint that its replays carry.
    pub fn fingerprint(&self) -> Fingerprint {
        let text = self.script.fingerprint();
        self.inputs().data.as_ref().map_or(text, |data| data.joined_to(text))
    }

    pub(crate) fn inputs(&self) -> &Inputs {
        self.script.inputs()
    }

    /// Notes its inputs in the new record of one of its games.
    pub(crate) fn annotate(&self, record: &mut Record) {
        self.inputs().write(self.script.fingerprint(), record);
    }

    /// Whether any of its games so far drew on `math.random`, and so depended on the seed.
    pub fn has_used_chance(&self) -> bool {
        self.has_used_chance.load(Relaxed)
    }

    /// Whether the bot can play such games at all. A tree knows only one board and one list.
    pub fn suits(&self, rules: &Rules, list: &WordList) -> Result<(), ScriptError> {
        if self.script.is_tree() { self.tree_for(rules, list).map(drop) } else { Ok(()) }
    }

    /// Plays a game to its end. A bot that fails forfeits it, and the reason comes back.
    /// An `Err` is no result of the game: the bot does not suit it, or the clock ran out.
    pub fn play(
        &self,
        game: &mut Game,
        solver: &Arc<Solver>,
    ) -> Result<Option<Forfeit>, ScriptError> {
        self.suits(game.rules(), game.list())?;
        let Err(error) = self.play_on(game, solver) else { return Ok(None) };
        let turn = game.history().len() + 1;
        if error.is_timeout() {
            return Err(
                error.with_note(format!("This was at {}.", describe_turn(game.puzzle(), turn)))
            );
        }
        Ok(Forfeit::declare(game, error))
    }

    /// The legal move that the bot would make now, from a fresh state.
    pub fn suggest(&self, game: &Game, solver: &Arc<Solver>) -> Result<Word, ScriptError> {
        let word = self.choose(&self.start(game, solver)?, game.view(), solver)?;
        game.check(word).map(|()| word).map_err(|refusal| self.script.error(refusal))
    }

    fn play_on(&self, game: &mut Game, solver: &Arc<Solver>) -> Result<(), ScriptError> {
        if let Some((rules, list, error)) = self.first_move_error.get()
            && game.history().is_empty()
            && (rules, *list) == (game.rules(), game.list().fingerprint())
        {
            return Err(error.clone());
        }
        let state = self.start(game, solver)?;
        while game.outcome().is_none() {
            let word = self.choose(&state, game.view(), solver).inspect_err(|error| {
                let repeatable = matches!(&state, BotState::Lua(state) if !state.used_its_seed());
                if error.is_over_budget() && repeatable && game.history().is_empty() {
                    let (rules, list) = (game.rules().clone(), game.list().fingerprint());
                    self.first_move_error.get_or_init(|| (rules, list, error.clone()));
                }
            })?;
            game.play(word).map_err(|refusal| self.script.error(refusal))?;
        }
        Ok(())
    }

    fn start(&self, game: &Game, solver: &Arc<Solver>) -> Result<BotState, ScriptError> {
        if self.script.is_tree() {
            return self.tree_for(game.rules(), game.list()).map(BotState::Tree);
        }
        let seed = random_seed(game.puzzle());
        match self.setup(game.rules(), solver) {
            Err(error) if error.is_timeout() => Err(error),
            setup => Ok(BotState::Lua(Box::new(State::new(&self.script, seed, setup)?))),
        }
    }

    /// Why its `setup` hook fails on these rules, whether or not a game reads the result.
    pub(super) fn fault_in_setup(
        &self,
        rules: &Rules,
        solver: &Arc<Solver>,
    ) -> Option<ScriptError> {
        self.setup(rules, solver).err()
    }

    /// The hook is given no puzzle and no seed, so it cannot matter which game comes first.
    fn setup(&self, rules: &Rules, solver: &Arc<Solver>) -> Outcome {
        let Some(setups) = &self.setups else { return Ok(None) };
        let run = || State::apart(&self.script)?.set_up(rules, solver);
        let warn = |error: &ScriptError| {
            self.script.print(format!("`setup` failed: {}", error.summary()).as_bytes());
        };
        setups.get(rules, solver.list(), || run().inspect_err(warn))
    }

    /// It has only the view, so nothing from here on can leak an answer.
    fn choose(
        &self,
        state: &BotState,
        view: View,
        solver: &Arc<Solver>,
    ) -> Result<Word, ScriptError> {
        match state {
            BotState::Lua(state) => {
                let word = state.guess(view, solver);
                if state.used_its_seed() {
                    self.has_used_chance.store(true, Relaxed);
                }
                word
            }
            BotState::Tree(tree) => {
                let word = tree.follow(&view).map_err(|off| self.script.error(off))?;
                view.check(word).map(|()| word).map_err(|refusal| {
                    let word = view.list().text(word);
                    self.script.error(format!("the tree plays \"{word}\": {refusal}"))
                })
            }
        }
    }

    fn tree_for(&self, rules: &Rules, list: &WordList) -> Result<Arc<Tree>, ScriptError> {
        Tree::suits(rules).map_err(|off| self.script.error(off))?;
        if let Some((_, tree)) = self.tree.get().filter(|(known, _)| *known == list.fingerprint()) {
            return Ok(Arc::clone(tree));
        }
        let tree = Tree::parse(self.script.source(), list)
            .map_err(|mistakes| ScriptError::from_mistakes(self.script.source(), mistakes))?;
        let tree = Arc::new(tree);
        self.tree.get_or_init(|| (list.fingerprint(), Arc::clone(&tree)));
        Ok(tree)
    }
}

/// Given answers stay out of the hash: there are so few that a bot could try them all.
fn random_seed(puzzle: &Puzzle) -> [i64; 2] {
    let text = match puzzle {
        Puzzle::Dealt { seed, deal } => format!("{seed}\n{deal}"),
        _ => String::new(),
    };
    // Scripts are offered the plain and derive-key modes, but not this one.
    let hash = blake3::keyed_hash(b"polydle 1 random stream of a bot", text.as_bytes());
    let (halves, _) = hash.as_bytes().as_chunks();
    [i64::from_le_bytes(halves[0]), i64::from_le_bytes(halves[1])]
}
