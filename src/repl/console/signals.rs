//! On a fatal signal, restores the terminal and prints the games that could not be saved.

use std::io;
use std::os::fd::AsFd;
use std::sync::{Once, OnceLock};

use parking_lot::Mutex;
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

const END_BRACKETED_PASTE: &str = "\x1b[?2004l\n";

static ORIGINAL_MODES: OnceLock<Termios> = OnceLock::new();
static EXIT_MESSAGE: Mutex<Option<String>> = Mutex::new(None);

/// The line editor restores the terminal after each line, but a signal can come during one.
pub(super) fn restore_terminal_when_killed() {
    if let Ok(found) = tcgetattr(io::stdin()) {
        ORIGINAL_MODES.get_or_init(|| found);
        watch();
    }
}

/// Sets the error that goes to standard error if a signal ends the process.
pub(crate) fn say_if_killed(words: Option<String>) {
    if words.is_some() {
        watch();
    }
    *EXIT_MESSAGE.lock() = words;
}

fn watch() {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| {
        let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                // Nothing may be painted over the message.
                let _screen = ORIGINAL_MODES.get().map(|_| io::stdout().lock());
                if let Some(found) = ORIGINAL_MODES.get() {
                    write_unlocked(io::stdout(), END_BRACKETED_PASTE);
                    tcsetattr(io::stdin(), OptionalActions::Now, found).ok();
                }
                if let Some(words) = EXIT_MESSAGE.lock().as_ref() {
                    write_unlocked(io::stderr(), &format!("\nerror: {words}\n"));
                }
                emulate_default_handler(signal).ok();
            }
        });
    });
}

/// Not through the stream's buffer and lock, which the main thread may be using.
fn write_unlocked(stream: impl AsFd, text: &str) {
    let mut rest = text.as_bytes();
    while let Ok(written @ 1..) = rustix::io::write(&stream, rest) {
        rest = &rest[written..];
    }
}
