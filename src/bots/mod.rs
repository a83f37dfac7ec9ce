//! A bot of either kind: a script in the sandbox, or a program that the user named with `exec:`.

pub(crate) mod arena;
mod command;
mod function;
mod program;
mod recording;
mod rerun;
mod suggestion;
mod sweep;
mod watch;

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};

pub(crate) use self::command::{Command, PREFIX};
pub use self::function::Function;
#[cfg(unix)]
pub(crate) use self::program::keeper;
pub(crate) use self::program::{Limits, Played, Program, UNIX_ONLY};
pub(crate) use self::recording::{RecordedGame, Recording};
pub(crate) use self::rerun::Rerun;
use self::suggestion::suggestion;
pub(crate) use self::suggestion::{command_for, suggestion_for_pair};
pub(crate) use self::sweep::{Sweep, read_data};
pub(crate) use self::watch::WatchCommand;
use crate::caller::{self, Caller};
use crate::catalog::Catalog;
use polydle_core::game::{Game, Rules};
use polydle_core::replay::{BotClaim, Record};
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, Word};
use polydle_lua::inputs::Inputs;
use polydle_lua::{Bot, Kind, Script, ScriptError};
use polydle_solver::{ENGINE, Solver};

/// The command line that starts polydle, where the running program is another, such as Python.
pub(crate) static OWN_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// What the user typed for a bot, found but not yet run.
pub(crate) enum BotSpec {
    Script(Script),
    Command(Command),
    Function(Function),
}

impl BotSpec {
    /// This is the only way to a program, so `text` must come from the command line or the prompt.
    pub(crate) fn find(catalog: &Catalog, text: &str) -> Result<Self> {
        let named = |it: &mut Caller| it.functions.iter().find(|it| it.typed == text).cloned();
        if let Some(function) = caller::with(named).flatten() {
            return Ok(Self::Function(function));
        }
        if let Some(command) = Command::parse(text) {
            return Ok(Self::Command(command?));
        }
        let script = catalog.script(Kind::Bot, text);
        // Lua may have any file name, so only what does not load is taken for a program.
        if let Some(command) = suggestion(catalog, text)
            && !script.as_ref().is_ok_and(|script| Bot::new(script.clone()).is_ok())
        {
            bail!("`{text}` is no Lua bot; to run it as a program, give the bot as {command}");
        }
        Ok(Self::Script(script?))
    }

    pub(crate) fn script(&self) -> Option<&Script> {
        match self {
            Self::Script(script) => Some(script),
            Self::Command(_) | Self::Function(_) => None,
        }
    }

    /// Its name, and the fingerprint of its text or its command.
    pub(crate) fn identity(&self) -> (Name, Fingerprint) {
        match self {
            Self::Script(script) => (script.name().clone(), script.fingerprint()),
            Self::Command(command) => (command.name.clone(), command.fingerprint()),
            Self::Function(function) => function.identity(),
        }
    }

    /// Has a script count where its steps go.
    pub(crate) fn profiled(self) -> Self {
        if let Self::Script(script) = self { Self::Script(script.profiled()) } else { self }
    }

    /// What the bot prints goes to `sink`, a line at a time and safe to show.
    pub(crate) fn load(
        self,
        limits: Limits,
        sink: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<AnyBot> {
        Ok(match self {
            Self::Script(script) => AnyBot::Script(Bot::new(script.printing_to(sink))?),
            Self::Command(command) => AnyBot::Program(Program::new(command, limits, sink)),
            Self::Function(function) => AnyBot::Function(function),
        })
    }
}

/// A bot that is ready to play. Threads can share one.
pub enum AnyBot {
    /// Lua, or a strategy tree.
    Script(Bot),
    /// An outside program.
    Program(Program),
    /// A function of the program that runs the command.
    Function(Function),
    /// The moves of a file of replays.
    Recorded(Arc<Recording>),
}

impl AnyBot {
    /// What tables call it.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Script(bot) => bot.name().to_string(),
            Self::Program(program) => program.command.name.to_string(),
            Self::Function(function) => function.identity().0.to_string(),
            Self::Recorded(it) => arena::file_name(&it.file).to_owned(),
        }
    }

    /// Its script, if that is Lua.
    pub(crate) fn lua(&self) -> Option<&Script> {
        let Self::Script(bot) = self else { return None };
        Some(bot.script()).filter(|script| !script.is_tree())
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self, Self::Program(_))
    }

    /// What it was given. A program can have only weights.
    pub(crate) fn inputs(&self) -> Inputs {
        match self {
            Self::Script(bot) => bot.inputs().clone(),
            Self::Program(it) => {
                Inputs { weights: it.command.weights.clone(), ..Inputs::default() }
            }
            Self::Function(_) | Self::Recorded(_) => Inputs::default(),
        }
    }

    /// Notes its inputs in the new record of one of its games.
    pub(crate) fn annotate(&self, record: &mut Record) {
        if let Self::Script(bot) = self {
            bot.annotate(record);
        }
    }

    /// The `bot` line of its replays.
    pub(crate) fn claim(&self) -> Option<BotClaim> {
        let ((name, fingerprint), engine) = match self {
            Self::Script(bot) => ((bot.name().clone(), bot.fingerprint()), Some(ENGINE)),
            Self::Program(it) => ((it.command.name.clone(), it.command.fingerprint()), None),
            Self::Function(function) => (function.identity(), None),
            Self::Recorded(_) => return None,
        };
        Some(BotClaim { name, fingerprint, engine })
    }

    /// Whether another match on the same puzzles could have gone differently.
    pub(crate) fn may_vary(&self, rules: &Rules) -> bool {
        match self {
            // Against the adversary, `math.random` always starts alike.
            Self::Script(bot) => bot.has_used_chance() && !rules.adversary,
            Self::Program(_) | Self::Function(_) | Self::Recorded(_) => true,
        }
    }

    /// Plays a game to its end, as game `id` of a match. An `Err` is a game with no result.
    pub(crate) fn play(
        &self,
        game: &mut Game,
        id: u64,
        solver: &Arc<Solver>,
    ) -> Result<Played, ScriptError> {
        match self {
            Self::Script(bot) => Ok(Played { forfeit: bot.play(game, solver)?, refusals: 0 }),
            Self::Program(program) => program.play(game, id),
            Self::Function(function) => function.play(game, solver),
            Self::Recorded(recording) => {
                recording.play(game);
                Ok(Played { forfeit: None, refusals: 0 })
            }
        }
    }

    /// The legal move that the bot would make now.
    pub(crate) fn suggest(&self, record: &Record, solver: &Arc<Solver>) -> Result<Word> {
        match self {
            Self::Script(bot) => Ok(bot.suggest(record.game(), solver)?),
            Self::Program(program) => Ok(program.suggest(record)?),
            Self::Function(it) => bail!("{} plays only whole games", it.typed),
            Self::Recorded(it) => bail!("{} has only the moves of its own games", it.file),
        }
    }
}
