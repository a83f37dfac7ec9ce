//! Runs the real program in a temporary home, as its user would.

#[cfg(all(unix, feature = "web"))]
pub mod server;
#[cfg(unix)]
pub mod terminal;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_polydle");

/// The full path of a file of this repository, ready to be an argument.
pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The full path of a file in the reference folder. Fails if `POLYDLE_REFERENCE` is unset.
pub fn reference(file: &str) -> String {
    let folder = std::env::var("POLYDLE_REFERENCE").expect("POLYDLE_REFERENCE names a folder");
    format!("{folder}/{file}")
}

/// Someone with an empty home folder and an empty working folder, both deleted on drop.
pub struct User {
    root: TempDir,
    now: Option<&'static str>,
}

impl User {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("work")).unwrap();
        Self { root, now: None }
    }

    /// A user whose clock stands still, so that midnight cannot fall inside a test.
    pub fn at_noon() -> Self {
        Self { now: Some("2026-03-02T12:00:00Z"), ..Self::new() }
    }

    /// `$POLYDLE_HOME`, which does not exist until something is written there.
    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    /// The folder in which commands run.
    pub fn folder(&self) -> PathBuf {
        self.root.path().join("work")
    }

    /// Writes a file in the working folder.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        write(self.folder().join(path), contents.as_ref())
    }

    /// Writes a file in the home folder, such as `words/lists/tiny.toml`.
    pub fn install(&self, path: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        write(self.home().join(path), contents.as_ref())
    }

    /// Reads a file, by its full path or one relative to the working folder.
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        let path = self.folder().join(path);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// The program, set up to run as this user, for tests that spawn it themselves.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(PROGRAM);
        command.args(args);
        command
    }

    /// Any program, such as a shell, with this user's folders and a neutral environment.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder()).env("POLYDLE_HOME", self.home()).env("TZ", "UTC");
        command.envs(self.now.map(|now| ("POLYDLE_NOW", now)));
        for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLORTERM", "COLUMNS", "LINES"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs the program with nothing on standard input.
    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    /// Runs the program with `input` on standard input.
    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(args), input)
    }
}

fn write(path: PathBuf, contents: &[u8]) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path
}

/// What a finished command did. Its assertions chain, and show all of this when they fail.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end. Fails if it panics or is killed.
    pub fn of(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        let input = input.as_ref();
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may stop before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let run = Self {
            status: output.status.code().expect("the program was not killed"),
            stdout: String::from_utf8(output.stdout).expect("standard output is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("standard error is UTF-8"),
        };
        let calm = !run.stderr.contains("panicked at");
        run.require(calm, "no panic")
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        let holds = self.status == status;
        self.require(holds, &format!("exit status {status}"))
    }

    /// Asserts that standard output contains `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        let holds = self.stdout.contains(text);
        self.require(holds, &format!("{text:?} on standard output"))
    }

    /// Asserts that standard error contains `text`.
    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        let holds = self.stderr.contains(text);
        self.require(holds, &format!("{text:?} on standard error"))
    }

    /// Asserts that neither stream contains `text`.
    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        let holds = !self.stdout.contains(text) && !self.stderr.contains(text);
        self.require(holds, &format!("no {text:?} in the output"))
    }

    /// Standard output as one JSON value a line.
    #[track_caller]
    pub fn json(&self) -> Vec<serde_json::Value> {
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|e| panic!("{e}: {line}"));
        self.stdout.lines().map(parse).collect()
    }

    #[track_caller]
    fn require(self, holds: bool, expected: &str) -> Self {
        assert!(
            holds,
            "expected {expected}\n--- status {}\n--- stdout\n{}--- stderr\n{}",
            self.status, self.stdout, self.stderr
        );
        self
    }
}
