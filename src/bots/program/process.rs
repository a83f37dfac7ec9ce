//! One running program and its pipes. No call here waits without a limit.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, kill_process};

use super::{Fault, Limits, keeper};
use crate::catalog::files::explain;
use polydle_core::protocol::BotMessage;
use polydle_core::text::excerpt;

const MAX_LINE_KIB: usize = 64;
/// How often a wait looks for Ctrl-C.
const WAKE_EVERY: Duration = Duration::from_millis(100);

/// Dropping it ends the program, and whatever that started.
pub(super) struct Process {
    keeper: Child,
    /// `None` once it is closed, at either end.
    input: Option<ChildStdin>,
    output: ChildStdout,
    /// What the pipe has had no room for.
    unsent: Vec<u8>,
    received: Vec<u8>,
    /// Disconnects once all of standard error has been passed on.
    errors: Receiver<()>,
}

impl Process {
    /// `print` is given each line of the program's standard error.
    pub fn start(words: &[String], print: impl Fn(&[u8]) + Send + 'static) -> Result<Self, Fault> {
        let start = || -> io::Result<Self> {
            let mut keeper = keeper::start(words)?;
            let pipes = keeper.stdin.take().zip(keeper.stdout.take()).zip(keeper.stderr.take());
            let ((input, output), error_output) = pipes.expect("all three are piped");
            let (open, errors) = mpsc::channel();
            let nonblocking = ioctl_fionbio(&input, true).and(ioctl_fionbio(&output, true));
            let (input, unsent, received) = (Some(input), Vec::new(), Vec::new());
            let process = Self { keeper, input, output, unsent, received, errors };
            thread::Builder::new().spawn(move || {
                forward_lines(error_output, print);
                drop(open);
            })?;
            Ok(nonblocking.map(|()| process)?)
        };
        start().map_err(|error| Fault::NotStarted(explain(&error)))
    }

    /// Sends a message that takes no answer, without waiting for it to be read.
    pub fn tell(&mut self, message: &BotMessage) {
        self.queue(message);
        self.send();
    }

    /// Sends a message, and waits for the one line that answers it.
    pub fn ask(&mut self, message: &BotMessage, limits: &Limits) -> Result<String, Fault> {
        let (started, time) = (Instant::now(), limits.move_time);
        self.queue(message);
        loop {
            let is_asked = self.unsent.is_empty();
            let searched = self.received.len();
            self.receive()?;
            let end = memchr::memchr(b'\n', &self.received[searched..]).map(|at| searched + at + 1);
            // Left unnoticed, a stray line would make every later answer one turn late.
            let stray = if is_asked { end.unwrap_or(self.received.len()) } else { 0 };
            if stray < self.received.len() {
                return Err(self.out_of_turn(stray));
            } else if self.received.len() > MAX_LINE_KIB << 10 {
                let why = format!("wrote a line longer than the limit of {MAX_LINE_KIB} KiB");
                return Err(Fault::Broken(why));
            } else if end.is_some() {
                return Ok(String::from_utf8_lossy(&std::mem::take(&mut self.received)).into());
            } else if limits.interrupt.is_some_and(|interrupt| interrupt.load(Relaxed)) {
                return Err(Fault::Interrupted);
            }
            self.send();
            let Some(left) = time.checked_sub(started.elapsed()) else { break };
            self.wait(left);
        }
        let rule = "it must flush each line, and --move-time allows longer";
        Err(Fault::Broken(format!("gave no answer in {} s: {rule}", time.as_secs_f64())))
    }

    /// Ends the program's input, and gives it `time` to finish.
    pub fn stop(mut self, time: Duration) {
        let started = Instant::now();
        while let Some(left) = time.checked_sub(started.elapsed()) {
            self.send();
            self.input.take_if(|_| self.unsent.is_empty());
            self.wait(left);
            self.received.clear();
            if self.receive().is_err() {
                break;
            }
        }
    }

    fn queue(&mut self, message: &BotMessage) {
        serde_json::to_writer(&mut self.unsent, message).expect("a message is plain data");
        self.unsent.push(b'\n');
    }

    /// Writes as much as the pipe takes.
    fn send(&mut self) {
        let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match input.write(&self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            Err(error) if is_transient(&error) => {}
            // The program has ended, as its output is about to show.
            Err(_) => self.input = None,
        }
    }

    /// Reads some of what has arrived, if anything has.
    fn receive(&mut self) -> Result<(), Fault> {
        let mut bytes = [0; 1024];
        match self.output.read(&mut bytes) {
            Ok(count @ 1..) => self.received.extend_from_slice(&bytes[..count]),
            Err(error) if is_transient(&error) => {}
            // The keeper holds the pipe open for as long as it lives.
            ended => {
                let code = ended.and_then(|_| self.keeper.wait()).ok().and_then(|it| it.code());
                let status = code.map_or(String::new(), |it| format!(", with exit status {it}"));
                return Err(Fault::Broken(format!("ended without answering{status}")));
            }
        }
        match self.received.strip_prefix(keeper::NOT_STARTED.as_bytes()) {
            Some(cause) => Err(Fault::NotStarted(String::from_utf8_lossy(cause).into_owned())),
            None => Ok(()),
        }
    }

    /// Returns when there is something to read or room to write, and otherwise soon.
    fn wait(&self, time: Duration) {
        let time = Timespec::try_from(time.min(WAKE_EVERY)).expect("the time is short");
        let output = PollFd::new(&self.output, PollFlags::IN);
        match self.input.as_ref().filter(|_| !self.unsent.is_empty()) {
            Some(input) => poll(&mut [output, PollFd::new(input, PollFlags::OUT)], Some(&time)),
            None => poll(&mut [output], Some(&time)),
        }
        .ok();
    }

    /// Quotes the stray line at `start`, with the answer before it if there was one.
    fn out_of_turn(&self, start: usize) -> Fault {
        let text = String::from_utf8_lossy(&self.received);
        let lines: Vec<_> = text.lines().take(if start == 0 { 1 } else { 2 }).collect();
        let rule = "standard output is for one line a turn, and standard error for the rest";
        Fault::Broken(format!("wrote \"{}\" out of turn: {rule}", excerpt(&lines.join("\n"))))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.keeper.try_wait() {
            kill_process(Pid::from_child(&self.keeper), Signal::TERM).ok();
        }
        self.errors.recv_timeout(keeper::MAX_KILL_TIME * 2).ok();
        self.keeper.kill().and_then(|()| self.keeper.wait()).ok();
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Hands `print` the start of each line, until the pipe closes.
fn forward_lines(errors: ChildStderr, print: impl Fn(&[u8])) {
    const KEPT_BYTES: u64 = 1024;
    let (mut errors, mut line) = (BufReader::new(errors), Vec::new());
    while let Ok(1..) = errors.by_ref().take(KEPT_BYTES).read_until(b'\n', &mut line) {
        print(line.trim_ascii_end());
        if !line.ends_with(b"\n") {
            errors.skip_until(b'\n').ok();
        }
        line.clear();
    }
}
