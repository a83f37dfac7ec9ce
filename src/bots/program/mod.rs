//! A bot that is another program: its side of a game, and the processes that run it.

mod fault;
#[cfg(unix)]
pub(crate) mod keeper;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use self::fault::Fault;
pub(crate) use self::fault::UNIX_ONLY;
use self::process::Process;
use super::command::Command;
use polydle_core::game::{Game, Refusal, Rules};
use polydle_core::protocol::{BotMessage, Observation, Refused, answered_word};
use polydle_core::replay::Record;
use polydle_core::text::{Source, excerpt};
use polydle_core::words::{Fingerprint, Word};
use polydle_lua::{Console, Forfeit, ScriptError};

/// The longest that a program may take to stop once its input has ended.
const MAX_STOP_TIME: Duration = Duration::from_secs(5);

/// What a program is allowed for each move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub move_time: Duration,
    /// How often a turn is asked again after a refused answer.
    pub retries: u32,
    /// Once this is set, nobody waits for the move.
    pub interrupt: Option<&'static AtomicBool>,
}

impl Limits {
    pub const MOVE_TIME: Duration = Duration::from_secs(60);
    pub const DEFAULT: Self = Self { move_time: Self::MOVE_TIME, retries: 0, interrupt: None };
}

/// What a finished game does not itself record.
pub(crate) struct Played {
    pub forfeit: Option<Forfeit>,
    /// A program's answers that were not played, the one that forfeited included.
    pub refusals: u64,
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
    list: Fingerprint,
}

impl Program {
    /// Nothing is started until there is a game.
    pub(crate) fn new(
        command: Command,
        limits: Limits,
        sink: impl Fn(&str) + Send + Sync + 'static,
    ) -> Self {
        Self { command, limits, console: Arc::new(Console::new(sink)), idle: Mutex::default() }
    }

    pub(crate) fn play(&self, game: &mut Game, id: u64) -> Result<Played, ScriptError> {
        let mut worker = self.process_for(game).map_err(|fault| self.error(&fault))?;
        let (mut refusals, mut fault) = (0, None);
        while game.outcome().is_none() && fault.is_none() {
            let word = self.choose(&mut worker.process, game, (id, 0), &mut refusals);
            fault = word.map(|word| game.play(word).expect("the word was checked")).err();
        }
        let forfeit = match &fault {
            Some(fault @ (Fault::NotStarted(_) | Fault::Interrupted)) => {
                return Err(self.error(fault));
            }
            Some(fault) => Forfeit::declare(game, self.error(fault)),
            None => None,
        };
        // After any other fault the process is dropped, which ends it.
        if matches!(fault, None | Some(Fault::Refused(..))) {
            worker.process.tell(&BotMessage::End { id, game: Observation::of_game(game, 0) });
            self.idle().push(worker);
        }
        Ok(Played { forfeit, refusals })
    }

    pub(super) fn suggest(&self, record: &Record) -> Result<Word, ScriptError> {
        let game = record.game();
        let mut worker = self.process_for(game).map_err(|fault| self.error(&fault))?;
        let word = self.choose(&mut worker.process, game, (0, record.hints()), &mut 0);
        word.inspect(|_| self.idle().push(worker)).map_err(|fault| self.error(&fault))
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
            let answer = process.ask(&turn, self.limits.move_time, self.limits.interrupt)?;
            let refusal = match legal_word(game, &answer) {
                Ok(word) => return Ok(word),
                Err(refusal) => refusal,
            };
            *refusals += 1;
            if retries == 0 {
                return Err(Fault::Refused(excerpt(answer.trim()), refusal));
            }
            (refused, retries) = (Some(refusal), retries - 1);
        }
    }

    /// An idle process, or a new one. A `hello` holds for a whole life, so other rules need another.
    fn process_for(&self, game: &Game) -> Result<Worker, Fault> {
        let (rules, list) = (game.rules(), game.list().fingerprint());
        let idle = self.idle().pop();
        match idle {
            Some(idle) if (&idle.rules, idle.list) == (rules, list) => return Ok(idle),
            Some(other) => other.process.stop(self.stop_time()),
            None => {}
        }
        let (console, name) = (Arc::clone(&self.console), self.command.name.clone());
        let print = move |line: &[u8]| console.print(name.as_str(), line);
        let mut process = Process::start(&self.command.words, print)?;
        let counts = self.command.weights.as_ref().map(|weights| {
            Vec::from_iter(game.list().answers().iter().map(|&it| weights.as_count(weights.of(it))))
        });
        process.tell(&BotMessage::hello(&game.view(), counts.as_deref()));
        Ok(Worker { process, rules: rules.clone(), list })
    }

    fn stop_time(&self) -> Duration {
        self.limits.move_time.min(MAX_STOP_TIME)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn error(&self, fault: &Fault) -> ScriptError {
        ScriptError::new(&Arc::new(Source::new(&self.command.typed, "")), fault)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let (idle, time) = (std::mem::take(&mut *self.idle()), self.stop_time());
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
