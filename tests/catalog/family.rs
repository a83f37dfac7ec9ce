//! Every built-in ruleset and list, at the prompt, for a bot and through `verify`.

use crate::support::User;

const FAMILY: [(&str, &str); 16] = [
    ("wordle", "boards=1 guesses=6"),
    ("dordle", "boards=2 guesses=7"),
    ("quordle", "boards=4 guesses=9"),
    ("octordle", "boards=8 guesses=13"),
    ("sedecordle", "boards=16 guesses=21"),
    ("duotrigordle", "boards=32 guesses=37"),
    ("octordle-sequence", "boards=8 guesses=15 sequence=true"),
    ("octordle-rescue", "boards=8 guesses=13 prefilled=4"),
    ("absurdle", "boards=1 guesses=99 adversary=true"),
    ("primel", "boards=1 guesses=6"),
    ("mastermind", "boards=1 guesses=10 feedback=counts:2e170ff9a18aaff1"),
    ("bulls-and-cows", "boards=1 guesses=10 feedback=counts:2e170ff9a18aaff1"),
    ("word500", "boards=1 guesses=8 feedback=counts:2e170ff9a18aaff1"),
    ("jotto", "boards=1 guesses=20 feedback=common:7460dae61b04638f"),
    ("peaks", "boards=1 guesses=6 feedback=order:e1771b4196a939ee"),
    ("equations", "boards=1 guesses=6"),
];

/// A replay's moves, without their times.
fn moves(replay: &str) -> Vec<Vec<&str>> {
    let lines = replay.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    let is_time = |part: &&str| part.ends_with('s') && part.contains('.');
    lines.map(|line| line.split(' ').filter(|part| !is_time(part)).collect()).collect()
}

/// Has a bot play, types its guesses at the prompt, and verifies both games. Gives the replay.
fn played_both_ways(game: &[&str]) -> String {
    let user = User::new();
    let seed: &[&str] = if game[0] == "absurdle" { &[] } else { &["--seed", "family"] };
    let play = [&["play"], game, seed].concat();
    user.run(&[&play[..], &["--bot", "first", "--save", "bot.replay"]].concat()).exits(0);
    let by_bot = user.read("bot.replay");
    let prefilled = if game[0] == "octordle-rescue" { 4 } else { 0 };
    let typed: String =
        moves(&by_bot)[prefilled..].iter().map(|parts| format!("{}\n", parts[1])).collect();
    user.pipe(&[&play[..], &["--save", "person.replay"]].concat(), typed).exits(0);
    assert_eq!(moves(&user.read("person.replay")), moves(&by_bot));
    let verdicts = user.run(&["verify", ".", "--json"]).exits(0).json();
    assert_eq!(verdicts.len(), 2);
    assert!(verdicts.iter().all(|it| it["standard"] == (game.len() == 1)), "{verdicts:?}");
    by_bot
}

#[test]
fn every_ruleset_is_as_published_and_plays() {
    for (name, rules) in FAMILY {
        let replay = played_both_ways(&[name]);
        assert!(replay.contains(&format!("\nrules {name} {rules}\n")), "{replay}");
    }
}

#[test]
fn every_other_list_plays() {
    for list in ["en4", "en6", "en7", "es5"] {
        assert!(
            played_both_ways(&["dordle", "--words", list]).contains(&format!("\nwords {list} "))
        );
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let user = User::new();
    for (game, typed, refusal) in [
        (&["wordle", "--hard", "--answers", "candy"][..], "table\ncrony", "2nd letter must be A"),
        (&["wordle", "--hard", "--answers", "occur"], "cynic\ncrony", "Guess must contain two Cs"),
        (&["wordle", "--ultra", "--answers", "candy"], "slate\nchain", "3rd letter can't be A"),
        (&["dordle", "--hard", "--answers", "plant,candy"], "slate\ncrony", "oard 2"),
    ] {
        user.pipe(&[&["play"], game].concat(), typed).exits(0).prints(refusal);
    }
}
