//! Progress, Ctrl-C and SIGTERM in a terminal, and `--time`.

use crate::support::User;
use crate::support::terminal::Terminal;

/// Every code of four of six digits. So many guesses tie that a proof takes far longer than a test.
fn codes() -> String {
    let digits = |code: u32| [216, 36, 6, 1].map(|unit| (code / unit % 6).to_string()).concat();
    let codes: Vec<String> = (0..1296).map(digits).collect();
    format!("name = 'codes'\nanswers = '{}'", codes.join(" "))
}

#[test]
fn ctrl_c_prints_the_best_so_far_as_unproven() {
    stop_with(|terminal| _ = terminal.press("\x03"));
}

#[test]
fn sigterm_does_the_same() {
    stop_with(|terminal| terminal.signal("TERM"));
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
fn stop_with(stop: impl Fn(&mut Terminal)) {
    let user = User::new();
    user.write("codes.toml", codes());
    let args = ["solve", "--words", "codes.toml", "--guesses", "9", "--tree", "best.tree"];
    let mut terminal = Terminal::with(&user, &args, (80, 24), &[]);
    terminal.until(|screen| screen.contents().contains("Solving"));
    stop(&mut terminal);

    let (status, screen) = terminal.ends();
    let shown = screen.contents();
    assert!(status.success(), "{shown}");
    assert!(shown.contains("guesses in total"), "{shown}");
    assert!(shown.contains("Not proven: the search was interrupted."), "{shown}");
    assert!(!shown.contains("Finishing"), "{shown}");
    assert_eq!(user.read("best.tree").lines().count(), 1296);
}
