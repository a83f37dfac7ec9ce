//! The clipboard: through the system's own program for it, and by asking the terminal.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// A program that has not finished by then is waiting for a display that is not there.
const TIMEOUT: Duration = Duration::from_secs(2);

/// Programs that copy their input, with their arguments, in the order that they are tried.
const PROGRAMS: [(&str, &[&str]); 6] = [
    ("pbcopy", &[]),
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
    ("clip.exe", &[]),
    ("termux-clipboard-set", &[]),
];

/// The escape sequence OSC 52. It works over SSH, but many terminals ignore it.
pub(super) fn request(text: &str) -> String {
    format!("\x1b]52;c;{}\x07", data_encoding::BASE64.encode(text.as_bytes()))
}

/// Whether one of the programs succeeded.
pub(super) fn copy_with_program(text: &str) -> bool {
    // Over SSH only X11, which is forwarded, leads to the clipboard in front of the player.
    let is_remote = env::var_os("SSH_CONNECTION").is_some_and(|it| !it.is_empty());
    let mut programs = PROGRAMS.iter().filter(|(name, _)| !is_remote || name.starts_with('x'));
    programs.any(|&(name, arguments)| {
        let mut command = Command::new(name);
        command.args(arguments);
        // These two would take UTF-8 for an older encoding, and spoil the squares.
        if name == "pbcopy" {
            command.env("LC_ALL", "en_US.UTF-8");
        }
        let wide = || format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let bytes = if name == "clip.exe" { wide() } else { text.into() };
        run_with_input(command, bytes).unwrap_or(false)
    })
}

fn run_with_input(mut command: Command, bytes: Vec<u8>) -> std::io::Result<bool> {
    // On X11 and Wayland it stays behind to serve the text, which must survive a Ctrl-C here.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let input = child.stdin.take();
    thread::Builder::new().spawn(move || input.map(|mut input| input.write_all(&bytes)))?;
    let start = Instant::now();
    while start.elapsed() < TIMEOUT {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    child.wait().map(|_| false)
}
