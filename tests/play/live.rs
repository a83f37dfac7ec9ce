//! What the prompt does for a person at a terminal, and not for a pipe.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::play::{DAILY, DORDLE, MONDAY, Player, daily_answer, word_in};
use crate::support::User;
use crate::support::terminal::{Terminal, cursor_line};

const SIZE: (u16, u16) = (80, 24);

#[test]
fn a_repeated_word_is_held_back_once() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, DORDLE, SIZE);
    terminal.press("slate\rSLATE\r").sees("SLATE was guess 1 already");
    terminal.press("crony\r").sees("5 guesses left");
    terminal.press("\rhumid crony aahed\r").sees("CRONY was guess 2 already");
    terminal.press("\r").sees("2 guesses left");
    terminal.press("humid\r").sees("HUMID was guess 3 already");
    terminal.press("humid\r").sees("can no longer be won");
    let replay = user.replay();
    let moves = replay.lines().filter(|line| line.starts_with(char::is_numeric));
    let words: Vec<_> = moves.filter_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(words, ["slate", "crony", "humid", "crony", "aahed", "humid"]);

    User::new().pipe(DORDLE, "slate\nslate\n").prints("Guess 2 of 7: SLATE").omits("already");
}

#[test]
fn a_daily_that_is_done_is_shown_until_enter() {
    let user = User::new();
    user.at(MONDAY, DAILY, &daily_answer("2026-03-02", 1));
    let (args, now) = (["play", "wordle", "--daily"], ("POLYDLE_NOW", "2026-03-02T18:47:30Z"));
    let mut terminal = Terminal::with(&user, &args, SIZE, &[now]);
    let text = terminal.sees("You have played today's daily").contents();
    for part in ["You won in 1 guess", "1 day in a row", "The next daily is in 5 h 13 min."] {
        assert!(text.contains(part) && !text.contains("#2"), "{text}");
    }
    terminal.press("aahed\r").sees("The game is over");
    assert!(terminal.press("\r").sees("Game 2 of the day").contents().contains("2026-03-02 #2"));
    terminal.press(":random\r:daily\r").sees("You have played today's daily");
    terminal.press("\raahed\r:quit\r").ends();
    assert_eq!(user.files().len(), 2);
    Terminal::with(&user, &args, SIZE, &[now]).sees("Resumed");
}

#[test]
fn a_copy_is_claimed_only_when_a_program_has_taken_it() {
    let user = User::new();
    let install = |name, script: &str| {
        let path = user.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    };
    install("wl-copy", "exit 1");
    let mut terminal = Terminal::open(&user, DORDLE, SIZE);
    let screen = terminal.press("plant candy\r:share\r").sees("asked to copy");
    assert!(!screen.contents().contains("Copied"));

    install("xclip", "/bin/cat > clipboard");
    terminal.press(":share\r").sees("Copied to the clipboard");
    assert!(user.read("clipboard").starts_with("Dordle 2/7\n"));
}

#[test]
fn an_unsaved_game_is_handed_over_however_the_player_is_stopped() {
    for (term, way) in [("dumb", "\x03"), ("dumb", "HUP"), ("xterm", "TERM"), ("xterm", "HUP")] {
        let user = User::new();
        fs::write(user.home(), "not a folder").unwrap();
        let mut terminal = Terminal::with(&user, DORDLE, (200, 40), &[("TERM", term)]);
        // On so wide a terminal the prompt stands under the game.
        terminal.until(|screen| cursor_line(screen).trim_start() == ">");
        terminal.press("slate crony\r").until(|it| {
            it.contents().contains("5 guesses left")
                && cursor_line(it).trim_start() == ">"
                && it.bracketed_paste() == (term != "dumb")
        });
        if way == "\x03" {
            terminal.press(way);
        } else {
            terminal.signal(way);
        }
        assert!(!terminal.ends().0.success());
        let sealed = word_in(&String::from_utf8_lossy(&terminal.raw), "polydle-game-");
        assert_eq!(user.run(&["verify", "--json", &sealed]).json()[0]["guesses"], 2);
    }
}
