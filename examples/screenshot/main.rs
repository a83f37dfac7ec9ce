//! Makes the README's picture: plays a real game in a pseudo-terminal and draws the screen.
//!
//! ```sh
//! cargo build && cargo run --example screenshot -- --typing gra > docs/octordle.svg
//! ```

mod svg;

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use unicode_width::UnicodeWidthStr;

/// The program has finished drawing when it has been silent for this long.
const SILENCE: Duration = Duration::from_millis(700);

/// Prints a picture of a game of polydle, as SVG.
#[derive(Parser)]
struct Args {
    /// The guesses to type
    #[arg(default_values = ["slate", "crony", "steak", "boron", "crock"])]
    guesses: Vec<String>,
    /// What is being typed after them
    #[arg(long, default_value = "")]
    typing: String,
    /// The ruleset to play
    #[arg(long, default_value = "octordle")]
    rules: String,
    /// The theme to play in
    #[arg(long, default_value = "classic")]
    theme: String,
    /// The width of the terminal
    #[arg(long, default_value_t = 80)]
    columns: u16,
    /// The height of the terminal
    #[arg(long, default_value_t = 26)]
    rows: u16,
    /// Draw a terminal with a light background
    #[arg(long)]
    light: bool,
    /// Draw the coloured text on standard input instead of a game
    #[arg(long)]
    stdin: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let terminal = if args.stdin { read()? } else { play(&args)? };
    let colors = if args.light { svg::LIGHT } else { svg::DARK };
    io::stdout().write_all(svg::draw(terminal.screen(), colors).as_bytes())?;
    Ok(())
}

/// A terminal just large enough for the text on standard input.
fn read() -> Result<vt100::Parser> {
    let text = io::read_to_string(io::stdin())?;
    let plain = anstream::adapter::strip_str(&text).to_string();
    let columns = plain.lines().map(str::width).max().unwrap_or(0) + 1;
    let rows = plain.lines().count() + 1;
    let mut terminal = blank_terminal(rows.try_into()?, columns.try_into()?)?;
    terminal.process(text.replace('\n', "\r\n").as_bytes());
    terminal.process(b"\x1b[?25l");
    Ok(terminal)
}

/// The terminal as it is after the last guess.
fn play(args: &Args) -> Result<vt100::Parser> {
    let home = tempfile::tempdir()?;
    let mut command = CommandBuilder::new(program()?);
    command.args(["play", &args.rules, "--seed", "readme"]);
    command.args(["--theme", &args.theme]);
    command.env("POLYDLE_HOME", home.path());
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env_remove("NO_COLOR");

    let pty = native_pty_system().openpty(PtySize {
        rows: args.rows,
        cols: args.columns,
        ..PtySize::default()
    })?;
    let mut child = pty.slave.spawn_command(command)?;
    let output = listen(pty.master.try_clone_reader()?);
    let mut keys = pty.master.take_writer()?;
    let mut terminal = blank_terminal(args.rows, args.columns)?;
    watch(&output, &mut terminal)?;
    for guess in &args.guesses {
        write!(keys, "{guess}\r")?;
        watch(&output, &mut terminal)?;
    }
    if !args.typing.is_empty() {
        write!(keys, "{}", args.typing)?;
        watch(&output, &mut terminal)?;
    }
    ensure!(child.try_wait()?.is_none(), "polydle stopped:\n{}", terminal.screen().contents());
    child.kill()?;
    Ok(terminal)
}

fn blank_terminal(rows: u16, columns: u16) -> Result<vt100::Parser> {
    Ok(vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0))
}

/// Cargo puts examples in a folder beside the program.
fn program() -> Result<PathBuf> {
    let mut path = std::env::current_exe()?;
    path.pop();
    path.set_file_name(format!("polydle{}", std::env::consts::EXE_SUFFIX));
    ensure!(path.exists(), "run `cargo build` first");
    Ok(path)
}

fn listen(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Passes the program's output to the terminal until it falls silent.
fn watch(output: &Receiver<Vec<u8>>, terminal: &mut vt100::Parser) -> Result<()> {
    let first = output.recv_timeout(SILENCE * 20);
    terminal.process(&first.context("polydle drew nothing")?);
    loop {
        match output.recv_timeout(SILENCE) {
            Ok(bytes) => terminal.process(&bytes),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
