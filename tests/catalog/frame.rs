//! What every command shares: usage, pipes, completions and the manual page.

use crate::support::User;

#[test]
fn bad_usage_exits_2_and_is_quoted_safely() {
    let user = User::new();
    user.run(&["verfy"]).exits(2).warns("'verify'");
    user.run(&["list", "--x\u{1b}[2J\u{9b}\u{202e}"])
        .exits(2)
        .omits("\u{1b}")
        .omits("\u{9b}")
        .omits("\u{202e}");
    user.run(&["check", "a\u{1b}[2J.toml"]).exits(2).omits("\u{1b}");
    user.run(&["--version"]).exits(0).prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_no_mistake() {
    let user = User::new();
    user.write("wrong.toml", "boards = 1");
    for (args, status) in [
        (&["list"][..], 0),
        (&["--help"], 0),
        (&["completions", "zsh"], 0),
        (&["man"], 0),
        (&["assist", "wordle"], 0),
        (&["check", "en4", "wrong.toml"], 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = user.command(args).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{args:?}: {output:?}");
        assert_eq!(output.stderr.is_empty(), status == 0, "{args:?}: {output:?}");
    }
}

#[test]
fn completions_know_the_commands_and_the_installed_names() {
    let user = User::new();
    user.install("scripts/bots/homegrown.lua", "");
    for shell in ["bash", "zsh", "fish"] {
        user.run(&["completions", shell])
            .exits(0)
            .prints("rescore")
            .prints("octordle-rescue")
            .prints("homegrown");
    }
    for shell in ["powershell", "elvish"] {
        user.run(&["completions", shell]).exits(0).prints("rescore");
    }
}

#[test]
fn the_manual_page_has_every_command() {
    let user = User::new();
    let page = user.run(&["man"]).exits(0).prints("EXIT STATUS").stdout;
    let help = user.run(&["--help"]).exits(0).stdout;
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = commands
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let names: Vec<&str> = names.filter(|name| *name != "help").collect();
    assert!(names.len() >= 18);
    for name in names {
        assert!(page.contains(&format!("POLYDLE {}", name.to_uppercase())), "{name}");
    }
}

#[test]
fn no_flag_writes_over_a_file_of_another_kind() {
    let (user, game) = (User::new(), crate::support::repository("replays/wordle.replay"));
    for (command, files) in [
        (&["play", "wordle", "--bot", "first", "--save"][..], ["a.lua", "a.toml", "a.tree"]),
        (&["arena", "first", "--games", "1", "--record"], ["a.lua", "a.toml", "a.tree"]),
        (&["solve", "--opener", "slate", "--tree"], ["a.lua", "a.toml", "a.replay"]),
        (&["show", &game, "--html"], ["a.lua", "a.toml", "a.replay"]),
    ] {
        for file in files {
            user.write(file, "mine");
            user.run(&[command, &[file]].concat()).exits(2).warns("would write over");
            assert_eq!(user.read(file), "mine");
        }
        user.write("notes.txt", "mine");
        user.run(&[command, &["notes.txt"]].concat()).exits(2).warns("would write over");
        let kept = user.install("replays/kept.replay", "mine");
        user.run(&[command, &[kept.to_str().unwrap()]].concat()).exits(2).warns("your games");
        assert_eq!([user.read("notes.txt"), user.read(kept)], ["mine"; 2]);

        // An empty file is replaced, and so is the flag's own output.
        user.write("output", "");
        for _ in 0..2 {
            user.run(&[command, &["output"]].concat()).exits(0);
        }
    }
}

#[test]
fn a_flag_replaces_only_what_it_could_have_written() {
    let (user, game) = (User::new(), crate::support::repository("replays/wordle.replay"));
    let chat = crate::support::repository("examples/chat.txt");
    let arena = ["arena", "first", "--rules", "wordle", "--games", "2"];
    let writers = [
        ("game.replay", vec!["play", "wordle", "--answers", "plant", "--no-save", "--save"]),
        ("match.replay", [&arena[..], &["--record"]].concat()),
        ("arena.html", [&arena[..], &["--html"]].concat()),
        ("review.html", vec!["show", &game, "--html"]),
        ("league.html", vec!["league", &chat, "--html"]),
    ];
    let write = |command: &[&str], file: &str| user.pipe(&[command, &[file]].concat(), "plant\n");
    for (file, command) in &writers {
        write(command, file).exits(0);
        write(command, file).exits(0);
    }
    let played = user.read("game.replay");
    user.write("fifty.replay", played.repeat(50));
    user.write("noted.replay", format!("{played}# my best game\n"));
    user.write("chat.replay", format!("Look at this!\n{played}"));
    user.write("mine.html", "<!DOCTYPE html><html lang=\"en\"><head><title>Mine</title>");
    user.write("numbered.txt", "1 buy milk\n2 eggs\n");
    let others = ["fifty.replay", "noted.replay", "chat.replay", "mine.html", "numbered.txt"];
    for (own, command) in &writers {
        for file in writers.iter().map(|(file, _)| *file).chain(others).filter(|it| it != own) {
            let before = user.read(file);
            write(command, file).exits(2).warns("would write over");
            assert_eq!(user.read(file), before);
        }
    }
    user.write("notes.tree", "slate BBBBB1 crony GGGGG2\nand my notes on it\n");
    user.run(&["solve", "--opener", "slate", "--tree", "notes.tree"]).exits(2).warns("write over");
}

#[test]
fn an_argument_that_names_nothing_is_refused() {
    let user = User::new();
    user.run(&["solve", "--opener", "slate", "--tree", "-"]).exits(2).warns("standard output");
    user.run(&["openers", ","]).exits(2).warns("no word");
    user.run(&["new", "bot", ".."]).exits(2).warns("hidden file");
}
