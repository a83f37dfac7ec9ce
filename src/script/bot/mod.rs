//! Bots: a Lua script with a `guess` hook, or a strategy tree, playing a game.

pub(super) mod best;
mod candidates;
pub(super) mod game;
pub(super) mod rank;
pub(super) mod set;
mod turn;
mod words;

use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use mlua::{Function, Table, Value};

use self::candidates::Candidates;
use self::turn::Turn;
use super::values::describe;
use super::{Kind, Sandbox, Script, ScriptError};
use crate::game::{Game, Puzzle, Rules, View};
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
}

/// Why a bot lost a game without finishing it.
#[derive(Debug, Clone)]
pub struct Forfeit {
    /// The turn that it failed to play, from 1.
    pub turn: usize,
    /// What went wrong.
    pub error: ScriptError,
    puzzle: Puzzle,
}

impl Forfeit {
    /// Ends `game` as a forfeit, unless it is over.
    pub(crate) fn declare(game: &mut Game, error: ScriptError) -> Option<Self> {
        let turn = game.history().len() + 1;
        game.forfeit().ok().map(|()| Self { turn, error, puzzle: game.puzzle().clone() })
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nThe bot forfeits at {}.", self.error, describe_turn(&self.puzzle, self.turn))
    }
}

fn describe_turn(puzzle: &Puzzle, turn: usize) -> String {
    match puzzle {
        Puzzle::Dealt { seed, deal } => format!("turn {turn} of seed {seed}, deal {deal}"),
        _ => format!("turn {turn}"),
    }
}

/// A bot's state during one game.
enum BotState {
    Lua { guess: Function, sandbox: Sandbox, candidates: Rc<Candidates> },
    Tree(Arc<Tree>),
}

impl Bot {
    /// Runs the script once, to see that it has the hook. A tree is read when it meets a list.
    pub fn new(script: Script) -> Result<Self, ScriptError> {
        if !script.is_tree() {
            Sandbox::open(&script, Kind::Bot)?.required_hook("guess")?;
        }
        let (tree, first_move_error) = Default::default();
        Ok(Self { script, tree, first_move_error, has_used_chance: false.into() })
    }

    /// The name that its replays carry.
    pub fn name(&self) -> &Name {
        self.script.name()
    }

    /// The fingerprint that its replays carry.
    pub fn fingerprint(&self) -> Fingerprint {
        self.script.fingerprint()
    }

    /// Where the bot's text came from.
    pub fn origin(&self) -> &str {
        self.script.source().origin()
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
        let word = self.choose(&self.start(game)?, game.view(), solver)?;
        game.check(word).map(|()| word).map_err(|refusal| self.script.error(refusal))
    }

    fn play_on(&self, game: &mut Game, solver: &Arc<Solver>) -> Result<(), ScriptError> {
        if let Some((rules, list, error)) = self.first_move_error.get()
            && game.history().is_empty()
            && (rules, *list) == (game.rules(), game.list().fingerprint())
        {
            return Err(error.clone());
        }
        let state = self.start(game)?;
        while game.outcome().is_none() {
            let word = self.choose(&state, game.view(), solver).inspect_err(|error| {
                let repeatable =
                    matches!(&state, BotState::Lua { sandbox, .. } if !sandbox.used_its_seed());
                if error.is_over_budget() && repeatable && game.history().is_empty() {
                    let (rules, list) = (game.rules().clone(), game.list().fingerprint());
                    self.first_move_error.get_or_init(|| (rules, list, error.clone()));
                }
            })?;
            game.play(word).map_err(|refusal| self.script.error(refusal))?;
        }
        Ok(())
    }

    fn start(&self, game: &Game) -> Result<BotState, ScriptError> {
        if self.script.is_tree() {
            return self.tree_for(game.rules(), game.list()).map(BotState::Tree);
        }
        let sandbox = Sandbox::seeded(&self.script, Kind::Bot, random_seed(game.puzzle()))?;
        let guess = sandbox.required_hook("guess")?;
        Ok(BotState::Lua { guess, sandbox, candidates: Rc::default() })
    }

    /// It has only the view, so nothing from here on can leak an answer.
    fn choose(
        &self,
        state: &BotState,
        view: View,
        solver: &Arc<Solver>,
    ) -> Result<Word, ScriptError> {
        match state {
            BotState::Lua { guess, sandbox, candidates } => {
                let (solver, meter) = (Arc::clone(solver), Rc::clone(sandbox.meter()));
                let (candidates, best) = (Rc::clone(candidates), Default::default());
                let word =
                    ask(sandbox, guess, &Rc::new(Turn { view, solver, meter, candidates, best }));
                if sandbox.used_its_seed() {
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

fn ask(sandbox: &Sandbox, guess: &Function, turn: &Rc<Turn>) -> Result<Word, ScriptError> {
    let table = game::table(sandbox.lua(), turn).map_err(|error| sandbox.lua_error(error))?;
    let answer = sandbox.call(guess, table)?.pop_front().unwrap_or_default();
    let Value::String(text) = &answer else {
        let has_word = |table: &Table| matches!(table.raw_get("word"), Ok(Value::String(_)));
        let advice = if answer.as_table().is_some_and(has_word) { "; add `.word`" } else { "" };
        let message = format!("`guess` must return a word, not {}{advice}", describe(&answer));
        return Err(sandbox.wrong_result(guess, message));
    };
    turn.legal(&text.as_bytes()).map_err(|refusal| {
        sandbox.wrong_result(guess, format!("`guess` returned {}: {refusal}", describe(&answer)))
    })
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
