//! Bots: a Lua script with a `guess` hook, or a strategy tree, playing a game.

mod arguments;
pub(super) mod engine;
pub(super) mod game;
mod prompt;
pub(super) mod set;
mod setup;
mod turn;

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use mlua::{Function, Table, Value};
use parking_lot::Mutex;

use self::arguments::find_word;
pub use self::prompt::{EntryError, Prompt};
use self::setup::{Frozen, freeze};
use self::turn::Turn;
use crate::inputs::Inputs;
use crate::sandbox::first_line;
use crate::values::describe;
use crate::{Kind, Sandbox, Script, ScriptError};
use polydle_core::game::{Game, Puzzle, Rules, View};
use polydle_core::replay::Record;
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, Word};
use polydle_solver::{Solver, Tree};

/// The cache is bounded because a file of replays can have any number of rulesets.
const MAX_PLANS: usize = 16;

/// A player that is a script. Threads can share one; each game gets a fresh Lua state.
pub struct Bot {
    script: Script,
    has_used_chance: AtomicBool,
    /// By the rules and the hash of the list, the latest first.
    plans: Mutex<Vec<(Rules, blake3::Hash, Planned)>>,
}

/// What all of a bot's games on the same rules and list share.
enum Plan {
    Tree(Tree),
    Lua {
        setup: Option<Arc<Frozen>>,
        /// A first move that ran over budget, as it would in every game. Without this an endless
        /// loop would spend a whole budget on each game of a match.
        first_move_error: OnceLock<ScriptError>,
    },
}

type Planned = Result<Arc<Plan>, ScriptError>;

impl Bot {
    /// Runs the script once, to see that it has the hook. A tree is read when it meets a list.
    pub fn new(script: Script) -> Result<Self, ScriptError> {
        if !script.is_tree() {
            let sandbox = Sandbox::open(&script, Kind::Bot)?;
            sandbox.required_hook("guess").and(sandbox.hook("setup"))?;
        }
        Ok(Self::of(script))
    }

    fn of(script: Script) -> Self {
        Self { script, has_used_chance: false.into(), plans: Mutex::default() }
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn name(&self) -> &Name {
        self.script.name()
    }

    /// The fingerprint that its replays carry.
    pub fn fingerprint(&self) -> Fingerprint {
        let text = self.script.fingerprint();
        self.inputs().data.as_ref().map_or(text, |data| data.joined_to(text))
    }

    pub fn inputs(&self) -> &Inputs {
        self.script.inputs()
    }

    /// Notes its inputs in the new record of one of its games.
    pub fn annotate(&self, record: &mut Record) {
        self.inputs().write(self.script.fingerprint(), record);
    }

    /// Whether any of its games so far drew on `math.random`, and so depended on the seed.
    pub fn has_used_chance(&self) -> bool {
        self.has_used_chance.load(Ordering::Relaxed)
    }

    /// Plays a game to its end. A bot that fails forfeits it, and the reason comes back.
    /// An `Err` is no result of the game: a tree is not made for it, or the clock ran out.
    pub fn play(
        &self,
        game: &mut Game,
        solver: &Arc<Solver>,
    ) -> Result<Option<Forfeit>, ScriptError> {
        let played = match self.plan(game.rules(), solver) {
            Err(error) if self.script.is_tree() => return Err(error),
            plan => plan.and_then(|plan| {
                let mut player = None;
                while game.outcome().is_none() {
                    let word = self.choose(&plan, &mut player, game, solver)?;
                    game.play(word).map_err(|refusal| self.script.error(refusal))?;
                }
                Ok(())
            }),
        };
        let Err(error) = played else { return Ok(None) };
        if error.is_timeout() {
            let turn = describe_turn(game.puzzle(), game.history().len() + 1);
            return Err(error.with_note(format!("This was at {turn}.")));
        }
        Ok(Forfeit::declare(game, error))
    }

    /// The legal move that the bot would make now, from a fresh state.
    pub fn suggest(&self, game: &Game, solver: &Arc<Solver>) -> Result<Word, ScriptError> {
        let word = self.choose(&*self.plan(game.rules(), solver)?, &mut None, game, solver)?;
        game.check(word).map(|()| word).map_err(|refusal| self.script.error(refusal))
    }

    /// `player` is started at a Lua bot's first move. It gets only the view, which has no answers.
    fn choose(
        &self,
        plan: &Plan,
        player: &mut Option<LuaPlayer>,
        game: &Game,
        solver: &Arc<Solver>,
    ) -> Result<Word, ScriptError> {
        let (setup, first_move_error) = match plan {
            Plan::Tree(tree) => return self.follow(tree, &game.view()),
            Plan::Lua { setup, first_move_error } => (setup, first_move_error),
        };
        let is_first = game.history().is_empty();
        if let Some(error) = first_move_error.get().filter(|_| is_first) {
            return Err(error.clone());
        }
        let player = match player {
            Some(player) => player.at(game.view()),
            None => {
                let sandbox = Sandbox::seeded(&self.script, Kind::Bot, random_seed(game.puzzle()))?;
                player.insert(LuaPlayer::new(sandbox, game.view(), solver, setup.clone())?)
            }
        };
        let word = player.guess();
        if player.sandbox.is_seed_used.get() {
            self.has_used_chance.store(true, Ordering::Relaxed);
        } else if let Some(error) = word.as_ref().err().filter(|it| is_first && it.is_over_budget())
        {
            first_move_error.get_or_init(|| error.clone());
        }
        word
    }

    fn follow(&self, tree: &Tree, view: &View) -> Result<Word, ScriptError> {
        let word = tree.follow(view).map_err(|off| self.script.error(off))?;
        view.check(word).map(|()| word).map_err(|refusal| {
            self.script.error(format!("the tree plays \"{}\": {refusal}", view.list().text(word)))
        })
    }

    /// The lock is held while a plan is made, so that games which start together share it.
    fn plan(&self, rules: &Rules, solver: &Arc<Solver>) -> Planned {
        let mut plans = self.plans.lock();
        let list = *solver.list().hash();
        if let Some((.., plan)) = plans.iter().find(|it| it.0 == *rules && it.1 == list) {
            return plan.clone();
        }
        let plan = self.make_plan(rules, solver).map(Arc::new);
        plans.truncate(MAX_PLANS - 1);
        plans.insert(0, (rules.clone(), list, plan.clone()));
        plan
    }

    /// `setup` is given no puzzle and no seed, so it cannot matter which game comes first.
    fn make_plan(&self, rules: &Rules, solver: &Arc<Solver>) -> Result<Plan, ScriptError> {
        let source = self.script.source();
        if self.script.is_tree() {
            Tree::suits(rules).map_err(|off| self.script.error(off))?;
            let tree = Tree::parse(source, solver.list());
            return tree.map(Plan::Tree).map_err(|it| ScriptError::from_mistakes(source, it));
        }
        let start = View::seen(rules.clone(), Arc::clone(solver.list()), Vec::new(), &[]);
        let player = LuaPlayer::new(Sandbox::open(&self.script, Kind::Bot)?, start, solver, None)?;
        Ok(Plan::Lua { setup: player.setup()?.map(Arc::new), first_move_error: OnceLock::new() })
    }
}

/// Given answers stay out of the hash: there are so few that a bot could try them all.
fn random_seed(puzzle: &Puzzle) -> [i64; 2] {
    let text = match puzzle {
        Puzzle::Dealt { seed, deal } => format!("{seed}\n{deal}"),
        _ => String::new(),
    };
    // Scripts cannot call BLAKE3's keyed mode, so they cannot test a guess at the seed against it.
    let hash = blake3::keyed_hash(b"polydle 1 random stream of a bot", text.as_bytes());
    let (halves, _) = hash.as_bytes().as_chunks();
    [i64::from_le_bytes(halves[0]), i64::from_le_bytes(halves[1])]
}

/// Why a bot lost a game without finishing it.
#[derive(Debug, Clone, derive_more::Display)]
#[display("{error}\nThe bot forfeits at {}.", describe_turn(puzzle, *turn))]
pub struct Forfeit {
    /// The turn that it failed to play, from 1.
    pub turn: usize,
    pub error: ScriptError,
    puzzle: Puzzle,
}

impl Forfeit {
    /// Ends `game` as a forfeit, unless it is over.
    pub fn declare(game: &mut Game, error: ScriptError) -> Option<Self> {
        let turn = game.history().len() + 1;
        game.forfeit().ok().map(|()| Self { turn, error, puzzle: game.puzzle().clone() })
    }
}

fn describe_turn(puzzle: &Puzzle, turn: usize) -> String {
    match puzzle {
        Puzzle::Dealt { seed, deal } => format!("turn {turn} of seed {seed}, deal {deal}"),
        _ => format!("turn {turn}"),
    }
}

/// A bot's Lua state: in one game, or in the run of its `setup` hook.
struct LuaPlayer {
    guess: Function,
    sandbox: Sandbox,
    turn: Rc<Turn>,
}

impl LuaPlayer {
    pub fn new(
        sandbox: Sandbox,
        view: View,
        solver: &Arc<Solver>,
        setup: Option<Arc<Frozen>>,
    ) -> Result<Self, ScriptError> {
        // The helpers find these by their types.
        setup.map(|result| sandbox.lua.set_app_data(result));
        sandbox.script.inputs().weights.clone().map(|weights| sandbox.lua.set_app_data(weights));
        let turn = Rc::new(Turn::new(view, Arc::clone(solver), Rc::clone(&sandbox.meter)));
        Ok(Self { guess: sandbox.required_hook("guess")?, sandbox, turn })
    }

    /// Moves on to a later turn of its game.
    pub fn at(&mut self, view: View) -> &mut Self {
        self.turn = Rc::new(self.turn.followed_by(view));
        self
    }

    /// Calls `setup` if there is one, and copies its result on what is left of the budget.
    pub fn setup(&self) -> Result<Option<Frozen>, ScriptError> {
        let sandbox = &self.sandbox;
        let Some(hook) = sandbox.hook("setup")? else { return Ok(None) };
        let arguments = self.game().and_then(|game| Ok((game.get::<Value>("rules")?, game)));
        let frozen = freeze(&sandbox.lua, &sandbox.meter, &sandbox.ask(&hook, arguments)?);
        frozen.map(Some).map_err(|error| sandbox.lua_error(error).or_at(first_line(&hook)))
    }

    /// Calls `guess`, for whatever it returns.
    pub fn ask(&self) -> Result<Value, ScriptError> {
        self.sandbox.ask(&self.guess, self.game())
    }

    /// Calls `guess`, for a legal word.
    pub fn guess(&self) -> Result<Word, ScriptError> {
        let answer = self.ask()?;
        let wrong = |message| self.sandbox.wrong_result(&self.guess, message);
        let Value::String(text) = &answer else {
            let has_word = |table: &Table| matches!(table.raw_get("word"), Ok(Value::String(_)));
            let advice = if answer.as_table().is_some_and(has_word) { "; add `.word`" } else { "" };
            let got = describe(&answer);
            return Err(wrong(format!("`guess` must return a word, not {got}{advice}")));
        };
        let word = find_word(self.turn.list(), &text.as_bytes()).map_err(Into::into);
        let legal = word.and_then(|word| self.turn.view.check(word).map(|()| word));
        legal.map_err(|refusal| wrong(format!("`guess` returned {}: {refusal}", describe(&answer))))
    }

    pub fn game(&self) -> mlua::Result<Table> {
        self.sandbox.lua.set_app_data(Rc::clone(&self.turn));
        game::table(&self.sandbox.lua, &self.turn)
    }
}
