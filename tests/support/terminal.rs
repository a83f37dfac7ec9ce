//! The program in a pseudo-terminal, and the screen that a person would see.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use vt100::{Parser, Screen};

use crate::support::{PROGRAM, User};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    modes_at_start: String,
    /// Every byte that has been seen.
    pub raw: Vec<u8>,
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { cols: columns, rows, ..PtySize::default() }
}

pub fn blank_screen(columns: u16, rows: u16) -> Parser {
    Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

impl Terminal {
    /// A true-colour terminal, once the first prompt is ready.
    pub fn open(user: &User, args: &[&str], size: (u16, u16)) -> Self {
        let mut terminal = Self::with(user, args, size, &[]);
        terminal.until(is_at_prompt);
        terminal
    }

    pub fn with(
        user: &User,
        args: &[&str],
        (columns, rows): (u16, u16),
        env: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let modes_at_start = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args);
        command.cwd(user.folder());
        command.env("POLYDLE_HOME", user.home());
        command.env_remove("NO_COLOR");
        command.env_remove("SSH_CONNECTION");
        // No test may reach the real clipboard.
        command.env("PATH", user.folder());
        command.env("TZ", "UTC");
        for (name, value) in
            [("TERM", "xterm-256color"), ("COLORTERM", "truecolor")].iter().chain(env)
        {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();

        // Linux can report the end before the last bytes of a program that exits during the read.
        let [reader, rest] = [(); 2].map(|()| pair.master.try_clone_reader().unwrap());
        let mut reader = reader.chain(rest);
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..length].to_vec()).ok();
            }
        });
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), blank_screen(columns, rows));
        Self {
            master: pair.master,
            keyboard,
            child,
            output,
            parser,
            modes_at_start,
            raw: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(size(columns, rows)).unwrap();
    }

    /// Waits until the screen is as `is_wanted` says, and gives it.
    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&Screen) -> bool) -> Screen {
        while !is_wanted(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("the screen stayed like this:\n{}", self.parser.screen().contents());
            };
            self.take_in(&bytes);
        }
        self.parser.screen().clone()
    }

    /// Waits for `text`, and for the editor to be listening again.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> Screen {
        self.until(|screen| screen.contents().contains(text) && is_at_prompt(screen))
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the program to end, and asserts that it left the terminal as it found it.
    #[track_caller]
    pub fn ends(&mut self) -> (ExitStatus, Screen) {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.take_in(&bytes);
        }
        let screen = self.parser.screen().clone();
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes_at_start);
        assert!(!screen.hide_cursor() && !screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!((screen.fgcolor(), screen.bgcolor()), Default::default());
        assert_eq!(screen.cursor_position().1, 0, "{}", screen.contents());
        (self.child.wait().unwrap(), screen)
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.parser.process(bytes);
        self.raw.extend(bytes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal("KILL");
            self.child.wait().ok();
        }
    }
}

fn is_at_prompt(screen: &Screen) -> bool {
    screen.bracketed_paste() && cursor_line(screen).trim_start().starts_with('>')
}

/// The text of the row that the cursor is on.
pub fn cursor_line(screen: &Screen) -> String {
    let mut rows = screen.rows(0, screen.size().1.get());
    rows.nth(screen.cursor_position().0.into()).unwrap_or_default().trim_end().to_owned()
}
