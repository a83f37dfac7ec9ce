//! Progress and Ctrl-C, in a terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::support::{PROGRAM, User};

/// Every code of four of six digits. So many guesses tie that a proof takes far longer than a test.
fn codes() -> String {
    let digits = |code: u32| [216, 36, 6, 1].map(|unit| (code / unit % 6).to_string()).concat();
    let codes: Vec<String> = (0..1296).map(digits).collect();
    format!("name = 'codes'\nanswers = '{}'", codes.join(" "))
}

#[test]
fn ctrl_c_prints_the_best_so_far_as_unproven() {
    let user = User::new();
    user.write("codes.toml", codes());
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(["solve", "--words", "codes.toml", "--guesses", "9", "--tree", "best.tree"]);
    command.cwd(user.folder());
    command.env("POLYDLE_HOME", user.home());
    command.env("TERM", "xterm");
    command.env_remove("NO_COLOR");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);

    let mut reader = terminal.master.try_clone_reader().unwrap();
    let mut keyboard = terminal.master.take_writer().unwrap();
    let mut screen = vt100::Parser::default();
    let (mut bytes, mut pressed) = ([0; 4096], false);
    while let Ok(count @ 1..) = reader.read(&mut bytes) {
        screen.process(&bytes[..count]);
        if !pressed && screen.screen().contents().contains("Solving") {
            keyboard.write_all(b"\x03").unwrap();
            pressed = true;
        }
    }

    let shown = screen.screen().contents();
    assert!(child.wait().unwrap().success(), "{shown}");
    assert!(shown.contains("guesses in total"), "{shown}");
    assert!(shown.contains("Not proven: the search was interrupted."), "{shown}");
    assert!(!shown.contains("Finishing"), "{shown}");
    assert_eq!(user.read("best.tree").lines().count(), 1296);
}
