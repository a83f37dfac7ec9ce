//! Kills, torn lines, disks that refuse, and copies that race.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use crate::play::{DORDLE, Player, word_in};
use crate::support::{Run, User, repository};

/// A copy of the program that has not ended.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    fn start(user: &User, args: &[&str], input: &str) -> Self {
        let mut command = user.command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut copy = Self { output: BufReader::new(child.stdout.take().unwrap()), child };
        copy.send(input);
        copy
    }

    fn send(&mut self, input: &str) {
        self.child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
    }

    /// The output up to a line that has `text` in it.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        let mut output = String::new();
        while !output.contains(text) {
            assert!(self.output.read_line(&mut output).unwrap() > 0, "no {text:?} in {output}");
        }
        output
    }

    /// Ends its input, and gives its exit status and standard error.
    fn finish(self) -> (i32, String) {
        let output = self.child.wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }
}

/// Someone who has a list that loads in no time, and a ruleset `short` for it.
fn hasty_user() -> User {
    let user = User::new();
    user.install("words/lists/tiny.toml", user.read(repository("tests/vectors/tiny.toml")));
    user.install(
        "words/rulesets/short.toml",
        "name = 'short'\nwords = 'tiny'\nboards = 2\nguesses = 3",
    );
    user
}

/// Kills a player of short games again and again: at the start, in a move, or as a game ends.
fn kill_repeatedly(mut random: u64, kills: usize) {
    let (user, args) = (hasty_user(), ["play", "short"]);
    // SLATE is never an answer, and an empty line starts the next game if one is over.
    let input = "slate\n\n".repeat(6);
    let mut stored = 0;
    for _ in 0..kills {
        random =
            random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mut copy = Running::start(&user, &args, &input);
        let mut output: String = (0..random >> 62).map(|_| copy.until("> slate")).collect();
        std::thread::sleep(Duration::from_micros((random >> 32) % 2000));
        copy.child.kill().unwrap();
        copy.output.read_to_string(&mut output).unwrap();
        copy.child.wait().unwrap();

        let texts: Vec<String> = user.files().iter().map(|file| user.read(file)).collect();
        let before = std::mem::replace(&mut stored, texts.concat().matches(" slate ").count());
        let shown = output.matches("> slate\nGuess").count();
        assert!((shown..=shown + 1).contains(&(stored - before)), "{before} to {stored}: {output}");
        let open = texts.iter().filter(|text| !text.contains("\nresult ")).count();
        assert!(open <= 1, "a game was not resumed: {texts:#?}");
    }
    assert!(stored > kills / 2, "the kills came too early to test anything");
    user.pipe(&args, "slate slate slate\n").exits(0);
    user.run(&["verify", user.home().to_str().unwrap()]).exits(0);
}

#[test]
fn every_guess_shown_survives_a_kill() {
    std::thread::scope(|scope| {
        (0..6).for_each(|seed| _ = scope.spawn(move || kill_repeatedly(seed, 50)))
    });
}

#[test]
fn a_game_torn_anywhere_in_its_last_lines_is_finished_properly() {
    let (user, args) = (hasty_user(), ["play", "short", "--answers", "plant,candy"]);
    user.pipe(&args, "slate plant candy\n");
    let (whole, file) = (user.replay(), &user.files()[0]);
    let last_move = whole.find("\n3 ").unwrap();
    let mut mended = String::new();
    for length in last_move..whole.len() {
        fs::write(file, &whole[..length]).unwrap();
        user.pipe(&args, "candy\n").exits(0).omits("damaged");
        assert!(user.read(file).starts_with(&whole[..last_move]));
        mended += &(user.read(file) + "\n");
        // Where the result was whole enough, a second game has begun.
        user.files()
            .iter()
            .filter(|other| *other != file)
            .for_each(|it| fs::remove_file(it).unwrap());
    }
    let verdicts = user.pipe(&["verify", "--json", "-"], mended).exits(0).json();
    assert_eq!(verdicts.len(), whole.len() - last_move);
    assert!(verdicts.iter().all(|verdict| verdict["score"] == 5));
}

#[test]
fn a_game_whose_answers_were_written_is_not_played_on() {
    let user = User::new();
    user.pipe(DORDLE, "slate\n:giveup\n");
    fs::write(&user.files()[0], user.replay().split("result").next().unwrap()).unwrap();
    user.pipe(DORDLE, "plant\n").prints("gave up").prints("The game is over");
    user.run(&["verify", "last"]).exits(0);
}

#[test]
fn a_game_that_an_editor_has_saved_goes_on_or_says_why_not() {
    let user = User::new();
    user.pipe(DORDLE, "slate\n");
    let (text, file) = (user.replay(), &user.files()[0]);
    let edited = format!("\u{feff}{}# so far so good", text.replace('\n', "\r\n"));
    fs::write(file, &edited).unwrap();
    user.pipe(DORDLE, "plant candy\n").prints("You won in 3");
    assert!(user.replay().starts_with(&edited));
    user.run(&["verify", "last"]).exits(0);

    let utf16: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(file, &utf16).unwrap();
    user.pipe(DORDLE, "plant\n").exits(0).warns("UTF-8").prints("Guess 1 of 7: PLANT");
    assert_eq!(fs::read(file).unwrap(), utf16);
}

#[test]
fn a_damaged_replay_is_named_and_left_alone() {
    let user = User::new();
    user.pipe(&["play", "wordle", "--daily"], "aahed aargh\n");
    let (damaged, file) = (user.replay().replace("1 aahed", "1 xxxxx"), &user.files()[0]);
    fs::write(file, &damaged).unwrap();
    user.pipe(&["play", "wordle", "--daily"], "aahed\n:giveup\n")
        .exits(0)
        .warns("damaged (line 7)");
    user.run(&["stats"]).exits(0).warns(file.to_str().unwrap()).prints("Played 1,");
    assert_eq!(user.read(file), damaged);
}

#[test]
fn without_a_writable_home_the_game_is_handed_over_sealed() {
    let user = User::new();
    // Permissions do not stop root, but a file in the way stops anyone.
    fs::write(user.home(), "not a folder").unwrap();
    let run =
        user.pipe(DORDLE, "plant candy\n").exits(2).warns("not being saved").prints("You won");
    user.run(&["verify", &word_in(&run.stderr, "polydle-game-")]).exits(0);
    assert_eq!(user.read(user.home()), "not a folder");
    user.run(&["stats"]).exits(0);
}

#[test]
fn a_home_that_is_missing_is_made() {
    let user = User::new();
    let mut command = user.command(DORDLE);
    command.env("POLYDLE_HOME", user.home().join("far/away"));
    Run::of(command, "plant candy\n").exits(0);
    user.run(&["verify", user.home().join("far/away/replays").to_str().unwrap()]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_that_was_stored() {
    let user = User::new();
    let settings = user.install("settings.toml", format!("# {}\n", "x".repeat(2000)));
    // A limit on the size of files makes writes stop short and then fail, as a full disk does.
    let mut command = user.program("sh");
    let script = r#"ulimit -f 1; exec "$0" play --seed a --guesses 40"#;
    command.args(["-c", script, crate::support::PROGRAM]);
    let run = Run::of(command, "aahed\n".repeat(20) + ":set hard on\n").exits(2).warns("too large");

    assert_eq!(user.read(settings).len(), 2003);
    assert!(user.replay().ends_with("s\n"), "{}", user.replay());
    let guesses =
        |what: &str| user.run(&["verify", "--json", what]).exits(3).json()[0]["guesses"].clone();
    assert_eq!(guesses(&word_in(&run.stderr, "polydle-game-")), 20);
    assert_eq!(guesses("last"), user.replay().matches("aahed").count());
    user.run(&["play", "--seed", "a", "--guesses", "40"]).exits(0).prints("Resumed");
}

#[test]
fn two_copies_never_write_one_game() {
    let user = User::new();
    let mut first = Running::start(&user, &["play"], "aahed\n");
    first.until("12 guesses left");
    user.pipe(&["play"], "aargh\n").exits(0).prints("open in another polydle").prints("Guess 1");
    assert_eq!(first.finish().0, 0);
    let moves =
        |file| user.read(file).lines().filter(|line| line.starts_with(char::is_numeric)).count();
    assert_eq!(user.files().iter().map(moves).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn two_copies_never_play_one_daily() {
    let (user, args) = (User::new(), ["play", "--daily"]);
    let [mut first, mut second] = [(); 2].map(|()| Running::start(&user, &args, ""));
    first.until("first guess");
    second.until("first guess");
    first.send("aahed\n");
    first.until("12 guesses left");
    user.run(&args).exits(2).warns("another polydle");

    second.send("aargh aargh\n");
    assert!(!second.until("first guess").contains("Guess 1"));
    assert!(second.finish().1.contains("another polydle has begun this daily"));
    first.finish();
    assert!(!user.replay().contains("aargh"));
}

#[test]
fn copies_that_change_settings_at_once_all_succeed() {
    let user = User::new();
    let changes = ["hard on", "player Ada", "sealed off", "layout wide", "league office"];
    let copies =
        changes.map(|change| Running::start(&user, &["play"], &format!(":set {change}\n")));
    assert_eq!(copies.map(|copy| copy.finish().0), [0; 5]);
    assert_eq!(user.read(user.home().join("settings.toml")).lines().count(), 5);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_keeps_the_game() {
    let user = User::new();
    let mut copy = Running::start(&user, DORDLE, "slate\n");
    copy.until("6 guesses left");
    let Running { child, output } = copy;
    drop(output);
    child.stdin.as_ref().unwrap().write_all(b"crony\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    user.run(DORDLE).prints("Resumed");
}
