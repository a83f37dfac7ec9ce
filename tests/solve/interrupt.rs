//! Progress, Ctrl-C and SIGTERM in a terminal, and `--time`.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{PROGRAM, User};

/// Every code of four of six digits. So many guesses tie that a proof takes far longer than a test.
fn codes() -> String {
    let digits = |code: u32| [216, 36, 6, 1].map(|unit| (code / unit % 6).to_string()).concat();
    let codes: Vec<String> = (0..1296).map(digits).collect();
    format!("name = 'codes'\nanswers = '{}'", codes.join(" "))
}

#[test]
fn ctrl_c_prints_the_best_so_far_as_unproven() {
    stop_with(|keyboard, _| keyboard.write_all(b"\x03").unwrap());
}

#[test]
fn sigterm_does_the_same() {
    stop_with(|_, process| kill_process(process, Signal::TERM).unwrap());
}

#[test]
fn each_kind_of_search_ends_with_a_strategy_when_its_time_is_up() {
    let user = User::new();
    user.write("codes.toml", codes());
    for flags in ["--opener 0012", "--top 3", "--objective worst"] {
        let command = format!("solve --words codes.toml --guesses 20 --time 0 --json {flags}");
        let result = user.run(&command.split(' ').collect::<Vec<_>>()).exits(0).json().remove(0);
        assert!(result["interrupted"] == true && result["proven"] == false, "{result}");
        let answers = result["histogram"].as_array().unwrap().iter().flat_map(|it| it.as_u64());
        assert_eq!(answers.sum::<u64>(), 1296, "{flags}");
    }
}

/// Calls `stop` once the search shows its progress.
fn stop_with(stop: impl Fn(&mut dyn Write, Pid)) {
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
            stop(&mut keyboard, Pid::from_raw(child.process_id().unwrap() as i32).unwrap());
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
