//! A bot of any kind: a script, a program named with `exec:`, a host's function, or a recording.

pub mod arena;
mod command;
mod program;
mod sweep;
mod watch;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};

pub use self::command::{Command, PREFIX, command_for};
#[cfg(unix)]
pub use self::program::keeper;
pub use self::program::{Limits, Program, Rerun, UNIX_ONLY};
pub use self::sweep::{Sweep, read_data};
pub use self::watch::WatchCommand;
use crate::caller::{self, Caller};
use crate::catalog::{Catalog, name_after};
use polydle_core::game::{Game, Puzzle, Rules, View};
use polydle_core::replay::{BotClaim, Record};
use polydle_core::text::{Name, Source, excerpt};
use polydle_core::words::{Fingerprint, Word};
use polydle_lua::inputs::Inputs;
use polydle_lua::{Bot, Console, Forfeit, Kind, Script, ScriptError};
use polydle_solver::{ENGINE, Solver};

/// The command line that starts polydle, where the running program is another, such as Python.
pub static OWN_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// What the user typed for a bot, found but not yet run.
pub enum BotSpec {
    Script(Script),
    Command(Command),
    Function(Function),
}

impl BotSpec {
    /// This is the only way to a program, so `text` must come from the command line or the prompt.
    pub fn find(catalog: &Catalog, text: &str) -> Result<Self> {
        let named = |it: &mut Caller| it.functions.iter().find(|it| it.typed == text).cloned();
        if let Some(function) = caller::with(named).flatten() {
            return Ok(Self::Function(function));
        }
        if let Some(command) = Command::parse(text) {
            return Ok(Self::Command(command?));
        }
        let script = catalog.script(Kind::Bot, text);
        // Lua may have any file name, so only what does not load is taken for a program.
        if let Some(command) = command::suggestion(catalog, text)
            && !script.as_ref().is_ok_and(|script| Bot::new(script.clone()).is_ok())
        {
            bail!("`{text}` is no Lua bot; to run it as a program, give the bot as {command}");
        }
        Ok(Self::Script(script?))
    }

    pub fn script(&self) -> Option<&Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }

    /// Its name, and the fingerprint of its text or its command.
    pub fn identity(&self) -> (Name, Fingerprint) {
        match self {
            Self::Script(script) => (script.name().clone(), script.fingerprint()),
            Self::Command(command) => (command.name.clone(), command.fingerprint()),
            Self::Function(it) => (it.name(), Fingerprint::of_script(&it.typed)),
        }
    }

    /// Has a script count where its steps go.
    pub fn profiled(self) -> Self {
        if let Self::Script(script) = self { Self::Script(script.profiled()) } else { self }
    }

    /// What the bot prints goes to `sink`, a line at a time and safe to show.
    pub fn load(
        self,
        limits: Limits,
        sink: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<AnyBot> {
        Ok(match self {
            Self::Script(script) => AnyBot::Script(Bot::new(script.printing_to(sink))?),
            Self::Command(command) => {
                AnyBot::Program(Program::new(command, limits, Console::new(sink)))
            }
            Self::Function(function) => AnyBot::Function(function),
        })
    }
}

/// What a finished game does not itself record.
#[derive(Default)]
pub struct Played {
    pub forfeit: Option<Forfeit>,
    /// A program's answers that were not played, the one that forfeited included.
    pub refusals: u64,
}

/// A bot that is ready to play. Threads can share one.
pub enum AnyBot {
    /// Lua, or a strategy tree.
    Script(Bot),
    Program(Program),
    /// A function of the program that runs the command.
    Function(Function),
    /// The moves of a file of replays.
    Recorded(Arc<Recording>),
}

impl AnyBot {
    /// What tables call it.
    pub fn label(&self) -> String {
        match self {
            Self::Recorded(it) => arena::file_name(&it.file).to_owned(),
            _ => self.claim().map(|claim| claim.name.to_string()).unwrap_or_default(),
        }
    }

    pub fn lua(&self) -> Option<&Script> {
        let Self::Script(bot) = self else { return None };
        Some(bot.script()).filter(|script| !script.is_tree())
    }

    /// What it was given. A program can have only weights.
    pub fn inputs(&self) -> Inputs {
        match self {
            Self::Script(bot) => bot.inputs().clone(),
            Self::Program(it) => {
                Inputs { weights: it.command.weights.clone(), ..Inputs::default() }
            }
            Self::Function(_) | Self::Recorded(_) => Inputs::default(),
        }
    }

    /// Notes its inputs in the new record of one of its games.
    pub fn annotate(&self, record: &mut Record) {
        if let Self::Script(bot) = self {
            bot.annotate(record);
        }
    }

    /// The `bot` line of its replays.
    pub fn claim(&self) -> Option<BotClaim> {
        let (name, fingerprint, engine) = match self {
            Self::Script(bot) => (bot.name().clone(), bot.fingerprint(), Some(ENGINE)),
            Self::Program(it) => (it.command.name.clone(), it.command.fingerprint(), None),
            Self::Function(it) => (it.name(), Fingerprint::of_script(&it.typed), None),
            Self::Recorded(_) => return None,
        };
        Some(BotClaim { name, fingerprint, engine })
    }

    /// Whether another match on the same puzzles could have gone differently.
    pub fn may_vary(&self, rules: &Rules) -> bool {
        match self {
            // Against the adversary, `math.random` always starts alike.
            Self::Script(bot) => bot.has_used_chance() && !rules.adversary,
            Self::Program(_) | Self::Function(_) | Self::Recorded(_) => true,
        }
    }

    /// Plays a game to its end, as game `id` of a match. An `Err` is a game with no result.
    pub fn play(
        &self,
        game: &mut Game,
        id: u64,
        solver: &Arc<Solver>,
    ) -> Result<Played, ScriptError> {
        match self {
            Self::Script(bot) => Ok(Played { forfeit: bot.play(game, solver)?, refusals: 0 }),
            Self::Program(program) => program.play(game, id),
            Self::Function(function) => function.play(game, solver),
            Self::Recorded(recording) => Ok(recording.play(game)),
        }
    }

    /// The legal move that the bot would make now.
    pub fn suggest(&self, record: &Record, solver: &Arc<Solver>) -> Result<Word> {
        match self {
            Self::Script(bot) => Ok(bot.suggest(record.game(), solver)?),
            Self::Program(program) => Ok(program.suggest(record)?),
            Self::Function(it) => bail!("{} plays only whole games", it.typed),
            Self::Recorded(it) => bail!("{} has only the moves of its own games", it.file),
        }
    }
}

/// Gives a guess, or none to end the match.
type Choose = dyn Fn(View, Arc<Solver>) -> Option<String> + Send + Sync;

/// A bot that is a function of the program in which polydle runs.
#[derive(Clone)]
pub struct Function {
    /// What stands for it among the bots of a command.
    pub typed: String,
    /// What chooses its moves.
    pub choose: Arc<Choose>,
}

impl Function {
    fn name(&self) -> Name {
        let name = self.typed.rsplit(':').next().unwrap_or_default();
        name_after(Path::new(&format!("{name}.py")))
    }

    fn play(&self, game: &mut Game, solver: &Arc<Solver>) -> Result<Played, ScriptError> {
        while game.outcome().is_none() {
            let typed = (self.choose)(game.view(), Arc::clone(solver));
            let typed = typed.ok_or_else(|| error_of(&self.typed, "it gave no guess"))?;
            if let Err(refusal) = game.guess(&typed) {
                let why = format!("\"{}\" was refused: {refusal}", excerpt(&typed));
                let forfeit = Forfeit::declare(game, error_of(&self.typed, &why));
                return Ok(Played { forfeit, refusals: 1 });
            }
        }
        Ok(Played::default())
    }
}

/// The error of a bot that has no source, but only what was `typed` for it.
fn error_of(typed: &str, why: &str) -> ScriptError {
    ScriptError::new(&Arc::new(Source::new(typed, "")), why)
}

/// One player's verified games in a file of replays, on the rules, list and seed of the match.
pub struct Recording {
    /// As it was typed.
    pub file: String,
    /// The bot or the person who played.
    pub player: String,
    /// By deal.
    pub games: BTreeMap<u64, RecordedGame>,
}

pub struct RecordedGame {
    /// Where its replay starts.
    pub line: usize,
    /// The guesses, with spaces between them.
    pub words: String,
}

impl Recording {
    /// An adversary's one game counts as deal 0.
    pub fn deal_of(game: &Game) -> u64 {
        if let Puzzle::Dealt { deal, .. } = game.puzzle() { *deal } else { 0 }
    }

    /// Makes the recorded moves. A game that was given up or forfeited ends as a forfeit.
    fn play(&self, game: &mut Game) -> Played {
        let words = self.games[&Self::deal_of(game)].words.split_terminator(' ');
        for word in words.skip(game.rules().prefilled) {
            game.guess(word).expect("the verifier has played this move");
        }
        game.forfeit().ok();
        Played::default()
    }
}
