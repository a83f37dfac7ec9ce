//! The process between polydle and a program, which ends the program and all that it started.
//!
//! polydle cannot do that itself when it is killed. So it starts a second copy of itself, which
//! starts the program on the same three pipes, and acts when either of the two has gone.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, wait};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::bots::OWN_COMMAND;
use crate::catalog::files::explain;

/// The first argument of a keeper. The rest are the program's command.
const FLAG: &str = "--keep-bot";
/// How a keeper's own output starts. The cause follows.
pub(super) const NOT_STARTED: &str = "\0not started: ";
/// A process that belongs to another user cannot be killed, so the keeper may have to give up.
pub(super) const MAX_KILL_TIME: Duration = Duration::from_secs(2);

/// Starts a keeper, in a group of its own so that Ctrl-C at the terminal reaches only polydle.
pub(super) fn start(words: &[String]) -> io::Result<Child> {
    let mut keeper = own_command()?;
    keeper.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    keeper.arg(FLAG).args(words).process_group(0).spawn()
}

fn own_command() -> io::Result<Command> {
    if let Some([program, arguments @ ..]) = OWN_COMMAND.get().map(Vec::as_slice) {
        let mut command = Command::new(program);
        command.args(arguments);
        return Ok(command);
    }
    // On Linux this path survives an upgrade that replaces the file.
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    let mut command = Command::new(own.map_or_else(env::current_exe, Ok)?);
    command.arg0("polydle");
    Ok(command)
}

/// If these are a keeper's arguments, acts as one, and gives the program's exit status.
pub fn run_if_asked(args: &[OsString]) -> Option<u8> {
    let [_, flag, program, arguments @ ..] = args else { return None };
    let kept = (flag == FLAG).then(|| keep(program, arguments))?;
    Some(kept.unwrap_or_else(|error| {
        let is_here = !program.as_encoded_bytes().contains(&b'/') && Path::new(program).is_file();
        let advice =
            if is_here { "; for the file in this folder, put ./ before its name" } else { "" };
        let mut out = io::stdout();
        let report = format!("{NOT_STARTED}{}{advice}", explain(&error));
        out.write_all(report.as_bytes()).and_then(|()| out.flush()).ok();
        1
    }))
}

fn keep(program: &OsString, arguments: &[OsString]) -> io::Result<u8> {
    let mut signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        // The output loses its reader when polydle ends, however that happens.
        let output = io::stdout();
        while poll(&mut [PollFd::new(&output, PollFlags::HUP)], None) == Err(Errno::INTR) {}
        handle.close();
    })?;
    // A descendant that leaves the program's group then becomes a child once its parent is gone.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid())).ok();

    let child = Command::new(program).args(arguments).process_group(0).spawn()?;
    let program = Pid::from_child(&child);
    let mut endings = signals.forever().take_while(|&signal| signal == SIGCHLD);
    let status = endings.find_map(|_| reap(program));
    kill_process_group(program, Signal::KILL).ok();
    kill_descendants();
    Ok(status.unwrap_or(1))
}

/// Collects the children that have ended. Gives the exit status if `program` is among them.
fn reap(program: Pid) -> Option<u8> {
    let mut ended = std::iter::from_fn(|| wait(WaitOptions::NOHANG).ok()?);
    let (_, status) = ended.find(|&(child, _)| child == program)?;
    let by_signal = || status.terminating_signal().map(|signal| 128 + signal);
    Some(status.exit_status().or_else(by_signal).unwrap_or(1) as u8)
}

/// Kills children, and those that they leave, until there are none.
fn kill_descendants() {
    let started = Instant::now();
    while let Ok(ended) = wait(WaitOptions::NOHANG)
        && started.elapsed() < MAX_KILL_TIME
    {
        if ended.is_none() {
            children().for_each(|child| _ = kill_process(child, Signal::KILL));
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Empty where there is no `/proc`.
fn children() -> impl Iterator<Item = Pid> {
    let own = getpid().as_raw_nonzero().to_string();
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The state and the parent follow the name, which may hold anything.
        let fields = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next()?);
        (fields.split_whitespace().nth(1)? == own).then_some(id)
    })
}
