//! Long calls: off the interpreter's lock, and stopped by Ctrl-C.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::game::Game;
use polydle::embed::{self, Caller, Function};
use polydle_solver::STACK_BYTES;

/// How often signals are looked at.
const POLL: Duration = Duration::from_millis(20);
/// How long work that was stopped is waited for, so that it can close its files.
const GRACE: Duration = Duration::from_secs(1);

/// What the working thread tells the waiting one.
pub enum Message<T> {
    /// Which function is to move, in what game, and where its guess goes.
    Turn(usize, Box<Game>, Sender<String>),
    Done(T),
}

/// Does `work` on a thread of its own. Python's `functions` are called on this one, where their
/// exceptions, a debugger and thread-local settings all work as usual.
pub fn wait<T: Send + 'static>(
    py: Python<'_>,
    functions: &[Bound<'_, PyAny>],
    stop: &AtomicBool,
    work: impl FnOnce(&Sender<Message<T>>) -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let work = move || drop(sender.send(Message::Done(work(&sender))));
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    let result = serve(py, functions, receiver);
    stop.store(true, Relaxed);
    let stopped = Instant::now();
    while result.is_err() && !worker.is_finished() && stopped.elapsed() < GRACE {
        py.detach(|| thread::sleep(POLL));
    }
    result
}

fn serve<T: Send>(
    py: Python<'_>,
    functions: &[Bound<'_, PyAny>],
    mut receiver: Receiver<Message<T>>,
) -> PyResult<T> {
    loop {
        py.check_signals()?;
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(Message::Done(result)) => return Ok(result),
            Ok(Message::Turn(function, game, reply)) => {
                let guess = functions[function].call1((*game,))?;
                let Ok(guess) = guess.cast::<PyString>() else {
                    let given = guess.get_type().name()?;
                    return Err(PyTypeError::new_err(format!("a bot returns a word, not {given}")));
                };
                reply.send(guess.to_string_lossy().into_owned()).ok();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("polydle failed; standard error says where"));
            }
        }
    }
}

type Reports = Vec<(&'static str, String)>;

/// Runs a command in this process. Gives its output, and its notes, warnings and errors.
#[pyfunction]
pub fn call(
    py: Python<'_>,
    args: Vec<OsString>,
    stdin: &[u8],
    bots: Vec<(String, Bound<'_, PyAny>)>,
) -> PyResult<(Vec<u8>, Reports)> {
    // A command's threads may outlive the call.
    let stop: &'static AtomicBool = Box::leak(Box::default());
    let (input, (names, functions)): (_, (Vec<_>, Vec<_>)) =
        (stdin.to_vec(), bots.into_iter().unzip());
    wait(py, &functions, stop, move |sender| {
        let function = |(place, typed)| {
            let sender = sender.clone();
            let choose = move |view, solver| {
                let (reply, guess) = mpsc::channel();
                sender
                    .send(Message::Turn(place, Box::new(Game::seen(view, solver)), reply))
                    .ok()?;
                guess.recv().ok()
            };
            Function { typed, choose: Arc::new(choose) }
        };
        let functions = names.into_iter().enumerate().map(function).collect();
        let (output, reports) = Default::default();
        let done = embed::call(args, Caller { input, functions, stop, output, reports });
        (done.output, done.reports)
    })
}

/// Runs the `polydle` program, and gives its exit status.
#[pyfunction]
pub fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| embed::main(args))
}

/// Says which command line starts the `polydle` program.
#[pyfunction]
pub fn set_own_command(words: Vec<OsString>) {
    embed::set_own_command(words);
}
