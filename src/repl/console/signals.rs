//! Gives the terminal back as it was found when the process is stopped from outside.

use std::io;

use rustix::process::{Signal, kill_current_process_group};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";

/// The line editor puts the terminal right after each line, but a signal does not wait for one.
pub(super) fn restore_terminal_when_killed() {
    let Ok(found) = tcgetattr(io::stdin()) else { return };
    let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Not through the lock on standard output, which the main thread may hold.
            rustix::io::write(io::stdout(), END_BRACKETED_PASTE).ok();
            tcsetattr(io::stdin(), OptionalActions::Now, &found).ok();
            emulate_default_handler(signal).ok();
        }
    });
}

/// Does what Ctrl-Z does, and returns when the shell has brought the program back.
pub(super) fn suspend() {
    kill_current_process_group(Signal::TSTP).ok();
}
