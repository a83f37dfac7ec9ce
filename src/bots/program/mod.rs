//! A bot that is another program: its side of a game, and the processes that run it.

#[cfg(unix)]
pub mod keeper;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use self::process::Process;
use super::{Command, Played, error_of};
use polydle_core::audit::{BotRun, OutsideBot};
use polydle_core::game::{Game, Refusal, Rules};
use polydle_core::protocol::{BotMessage, Observation, Refused, answered_word};
use polydle_core::replay::Record;
use polydle_core::text::excerpt;
use polydle_core::words::{Fingerprint, Word};
use polydle_lua::inputs::Files;
use polydle_lua::{Console, Forfeit, ScriptError};

pub const UNIX_ONLY: &str = "`exec:` bots do not start on Windows; they need Linux, macOS or WSL";
/// The longest that a program may take to stop once its input has ended.
const MAX_STOP_TIME: Duration = Duration::from_secs(5);

const HEADING: &str = "Bots given as exec:COMMAND";

// What a program is allowed for each move.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Limits {
    /// Ask again after a refused word, up to this many times in a turn
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    pub retries: u32,
    /// Forfeit the game after waiting this long for an answer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = read_seconds, help_heading = HEADING)]
    pub move_time: Duration,
    /// Once this is set, nobody waits for the move.
    #[arg(skip)]
    #[cfg_attr(not(unix), expect(dead_code, reason = "no program starts there"))]
    pub interrupt: Option<&'static AtomicBool>,
}

impl Limits {
    pub const DEFAULT: Self =
        Self { retries: 0, move_time: Duration::from_secs(60), interrupt: None };
}

fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds above 0, such as 2.5")
}

/// Why a program made no move.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(unix), expect(dead_code, reason = "no program starts there"))]
enum Fault {
    #[error("the program cannot be started: {0}")]
    NotStarted(String),
    #[error("the program answered \"{0}\": {1}")]
    Refused(String, Refused),
    /// It broke the protocol, so its process is of no more use.
    #[error("the program {0}")]
    Broken(String),
    #[error("the game was interrupted")]
    Interrupted,
}

/// A program that plays. Each game under way has a process, which is kept for later games.
pub struct Program {
    pub(super) command: Command,
    limits: Limits,
    console: Arc<Console>,
    idle: Mutex<Vec<Worker>>,
}

/// A process, and what its `hello` told it.
struct Worker {
    process: Process,
    rules: Rules,
    list: blake3::Hash,
}

impl Program {
    /// Nothing is started until there is a game.
    pub fn new(command: Command, limits: Limits, console: Console) -> Self {
        Self { command, limits, console: Arc::new(console), idle: Mutex::default() }
    }

    pub fn play(&self, game: &mut Game, id: u64) -> Result<Played, ScriptError> {
        let mut worker = self.process_for(game).map_err(|fault| self.error(&fault))?;
        let (mut refusals, mut fault) = (0, None);
        while game.outcome().is_none() && fault.is_none() {
            let word = self.choose(&mut worker.process, game, (id, 0), &mut refusals);
            fault = word.map(|word| game.play(word).expect("the word was checked")).err();
        }
        if let Some(fault @ (Fault::NotStarted(_) | Fault::Interrupted)) = &fault {
            return Err(self.error(fault));
        }
        let forfeit = fault.as_ref().and_then(|fault| Forfeit::declare(game, self.error(fault)));
        // After any other fault the process is dropped, which ends it.
        if matches!(fault, None | Some(Fault::Refused(..))) {
            worker.process.tell(&BotMessage::End { id, game: Observation::of_game(game, 0) });
            self.idle.lock().push(worker);
        }
        Ok(Played { forfeit, refusals })
    }

    pub(super) fn suggest(&self, record: &Record) -> Result<Word, ScriptError> {
        let game = record.game();
        let mut worker = self.process_for(game).map_err(|fault| self.error(&fault))?;
        let word = self.choose(&mut worker.process, game, (0, record.hints()), &mut 0);
        word.inspect(|_| self.idle.lock().push(worker)).map_err(|fault| self.error(&fault))
    }

    /// Asks for a move until one is legal, or the retries are used up.
    fn choose(
        &self,
        process: &mut Process,
        game: &Game,
        (id, hints): (u64, usize),
        refusals: &mut u64,
    ) -> Result<Word, Fault> {
        let (mut refused, mut retries) = (None, self.limits.retries);
        loop {
            let turn = BotMessage::Turn { id, game: Observation::of_game(game, hints), refused };
            let answer = process.ask(&turn, &self.limits)?;
            match legal_word(game, &answer).inspect_err(|_| *refusals += 1) {
                Err(why) if retries > 0 => (refused, retries) = (Some(why), retries - 1),
                word => return word.map_err(|why| Fault::Refused(excerpt(answer.trim()), why)),
            }
        }
    }

    /// An idle process, or a new one. A `hello` holds for life, so other rules or words need another.
    fn process_for(&self, game: &Game) -> Result<Worker, Fault> {
        let (rules, list) = (game.rules(), *game.list().hash());
        let idle = self.idle.lock().pop();
        match idle {
            Some(idle) if (&idle.rules, idle.list) == (rules, list) => return Ok(idle),
            Some(other) => other.process.stop(self.stop_time()),
            None => {}
        }
        let (console, name) = (Arc::clone(&self.console), self.command.name.clone());
        let print = move |line: &[u8]| console.print(name.as_str(), line);
        let mut process = Process::start(&self.command.words, print)?;
        let (weights, answers) = (self.command.weights.as_ref(), game.list().answers().iter());
        let counts =
            weights.map(|it| Vec::from_iter(answers.map(|&word| it.as_count(it.of(word)))));
        process.tell(&BotMessage::hello(&game.view(), counts.as_deref()));
        Ok(Worker { process, rules: rules.clone(), list })
    }

    fn stop_time(&self) -> Duration {
        self.limits.move_time.min(MAX_STOP_TIME)
    }

    fn error(&self, fault: &Fault) -> ScriptError {
        error_of(&self.command.typed, &fault.to_string())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let (idle, time) = (std::mem::take(&mut *self.idle.lock()), self.stop_time());
        thread::scope(|scope| {
            for Worker { process, .. } in idle {
                // Without a thread, the process is ended at once.
                thread::Builder::new().spawn_scoped(scope, move || process.stop(time)).ok();
            }
        });
    }
}

fn legal_word(game: &Game, answer: &str) -> Result<Word, Refused> {
    let word = game.list().find(&answered_word(answer)?).map_err(Refusal::from)?;
    Ok(game.check(word).map(|()| word)?)
}

/// For the verifier: a program that is given each replay as the next game of one match.
pub struct Rerun {
    pub program: Program,
    /// How many it has played.
    pub games: u64,
    pub files: Files,
}

impl OutsideBot for Rerun {
    fn fingerprint(&self) -> Fingerprint {
        self.program.command.fingerprint()
    }

    fn run(&mut self, game: &mut Game) -> Result<BotRun, String> {
        self.program.command.weights = self.files.weights_of(game.list())?;
        self.games += 1;
        let played = self.program.play(game, self.games - 1).map_err(|it| it.summary())?;
        // The match may have allowed more time or more retries, so a forfeit disproves nothing.
        let advice = if played.refusals > 0 { "; if it had --retries, give that" } else { "" };
        let over_budget = played.forfeit.map(|it| it.error.summary() + advice);
        Ok(BotRun { name: self.program.command.name.clone(), over_budget })
    }
}
