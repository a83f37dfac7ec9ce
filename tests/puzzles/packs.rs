//! Packs, from TOML and from CSV, on 2026-03-02.

use serde_json::Value;

use super::{replay, replies, verifies_anywhere};
use crate::support::User;

const PORCH: &str = r#"
name = "porch"
title = "The porch's week"
rules = "wordle"
[[puzzle]]
date = 2026-03-01
answers = "plant"
clue = "one"
[[puzzle]]
date = 2026-03-02
answers = "priya"
clue = "two"
[[puzzle]]
date = 2026-03-04
answers = "candy"
[[puzzle]]
rules = "dordle"
answers = "salt lime"
clue = "four"
"#;

fn with_porch() -> User {
    let user = User::at_noon();
    user.install("words/packs/porch.toml", PORCH);
    user
}

#[test]
fn todays_puzzle_comes_first_and_later_ones_wait() {
    let user = with_porch();
    user.run(&["play", "--pack", "porch", "--puzzle", "3"]).exits(2).warns("opens on 2026-03-04");
    user.run(&["play", "--pack", "porch", "--puzzle", "5"]).exits(2).warns("has 4 puzzles");
    let all = replies(&user, &["--pack", "porch"], "priya\n{\"action\":\"new\"}\nslate\n");
    assert_eq!(Vec::from_iter(all.iter().map(|it| &it["clue"])), ["two", "two", "one", "one"]);
    assert!(replay(&user, &["--pack", "porch"], "plant").contains("result won guesses=2"));
    user.pipe(&["play", "--pack", "porch"], "salt lime\n:share\n").exits(0).prints("Clue: four\n");
    user.run(&["play", "--pack", "porch"]).exits(2).warns("the next is on 2026-03-04");
}

#[test]
fn a_league_ranks_the_pack_whether_it_was_installed_or_handed_out() {
    let (ada, bo) = (with_porch(), User::at_noon());
    let codes = ada.run(&["challenges", "porch", "--json"]).exits(0).json();
    let mut chat = String::new();
    for (index, answer) in ["plant", "priya"].into_iter().enumerate() {
        let (number, code) = ((index + 1).to_string(), codes[index]["challenge"].as_str().unwrap());
        chat += &replay(&ada, &["--pack", "porch", "--puzzle", &number, "--player", "Ada"], answer);
        chat += &replay(&bo, &["--challenge", code, "--player", "Bo"], &format!("slate {answer}"));
    }
    User::new().pipe(&["league", "-"], chat).exits(0).prints("wordle challenges: 2 puzzles");
}

#[test]
fn a_clue_is_text_whatever_it_holds() {
    let user = User::new();
    for (written, shown) in [
        (r"\u001b[2J\u202e two\nlines ", "␛[2J\u{fffd} two lines"),
        (r#"\"<b>`code`</b>\" (edited)"#, "\"<b>`code`</b>\" (edited)"),
        (r"x\nresult won\npolydle 1", "x result won polydle 1"),
        (&"polydle-game-".repeat(9), &"polydle-game-".repeat(9)),
    ] {
        user.write(
            "p.toml",
            format!("name = 'p'\n[[puzzle]]\nanswers = 'mum'\nclue = \"{written}\""),
        );
        let code = user.run(&["challenges", "p.toml", "--json"]).exits(0).json().remove(0);
        let (friend, game) = (User::new(), ["--challenge", code["challenge"].as_str().unwrap()]);
        replies(&friend, &game, "dad");
        let resumed = replies(&friend, &game, "mum").remove(1);
        assert_eq!(resumed["clue"], shown);
        verifies_anywhere(resumed["replay"].as_str().unwrap());
        friend.run(&["show", "last", "--share"]).exits(0).prints(shown);
    }
}

#[test]
fn a_clue_in_a_share_is_no_share_itself() {
    let (user, mut chat) = (User::at_noon(), String::new());
    user.write(
        "p.toml",
        "name = 'p'\n[[puzzle]]\nanswers = 'plant'\nclue = 'Wordle 1,717 1/6 🟩🟩🟩🟩🟩'",
    );
    replies(&user, &["--pack", "p.toml"], "slate\nplant");
    for form in ["--share", "--sealed"] {
        chat += &user.run(&["show", "last", form]).exits(0).stdout;
    }
    let chat = ["Ada", "Bo"].map(|name| format!("[02/03/2026, 19:05:33] {name}: {chat}")).concat();
    let games =
        user.pipe(&["league", "-", "--each", "--json"], chat).omits("1717").omits("squares").json();
    assert_eq!(games.len(), 2, "{games:?}");
}

#[test]
fn every_mistake_is_reported_at_its_line() {
    let user = User::new();
    let puzzles = [
        "answers = 'salt lemon'\nrules = 'dordle'",
        "answers = 'plant'\ndate = 2027-01-04",
        "date = 2027-01-04\nanswers = 'candy'",
        "date = 04/01/2027\nanswers = 'ocean'",
        "date = '5/1/27'\nanswers = 'crony'",
        &format!("clue = '{}'\nanswers = 'slate'", "é".repeat(201)),
        "rules = 'wordel'\nanswers = 'slate'",
        "answer = 'slate'\ndate = 4 Feb 2027",
    ];
    user.write("p.toml", format!("name = 'p'\n[[puzzle]]\n{}\n", puzzles.join("\n[[puzzle]]\n")));
    let run = user.run(&["check", "p.toml"]).exits(1);
    let text = run.stdout + &run.stderr;
    let mistakes: Vec<_> = text.split("error: ").skip(1).collect();
    let expected = [
        (3, "of one length"),
        (9, "has a puzzle already, number 2"),
        (12, "could be 2027-01-04 or 2027-04-01"),
        (15, "could be"),
        (18, "the limit is 200"),
        (21, "did you mean `wordle`"),
        (24, "did you mean `answers`"),
    ];
    assert_eq!(mistakes.len(), expected.len(), "{text}");
    for (mistake, (line, why)) in mistakes.into_iter().zip(expected) {
        assert!(mistake.contains(why) && mistake.contains(&format!("p.toml:{line}:")), "{mistake}");
    }
}

fn from_sheet(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Result<Vec<Value>, String> {
    let user = User::new();
    user.write("week.csv", bytes);
    let run = user.run(&[&["new", "pack", "week", "--from", "week.csv"], flags].concat());
    if run.status == 0 {
        Ok(user.run(&["challenges", "week", "--json"]).exits(0).json())
    } else {
        Err(run.stderr)
    }
}

#[test]
fn a_sheet_gives_the_same_pack_however_it_was_saved() {
    let plain =
        "date,answers,clue\n2027-01-12,priya,\"Zoë's \"\"twin\"\", too\"\n2027-01-13,salt lime,\n";
    let clean = from_sheet(plain, &[]).unwrap();
    assert_eq!(
        (&clean[0]["clue"], &clean[1]["date"]),
        (&"Zoë's \"twin\", too".into(), &"2027-01-13".into())
    );
    let excel = "\u{feff}Our week;;\r\n;;\r\nClue;Date;Answers\r\n\"Zoë's \"\"twin\"\",\ntoo\";12.01.2027;PRIYA\r\n;13.01.2027;salt, lime\r\n;;\r\n";
    let unicode = "\u{feff}date\tanswers\tclue\r\n1/12/27\tpriya\tZoë's \"twin\", too\r\n1/13/27\tsalt lime\r\n";
    assert_eq!(from_sheet(excel, &[]).unwrap(), clean);
    assert_eq!(
        from_sheet(Vec::from_iter(unicode.encode_utf16().flat_map(u16::to_le_bytes)), &[]).unwrap(),
        clean
    );
    let windows = Vec::from_iter(plain.chars().map(|it| it as u8));
    assert_eq!(from_sheet(&windows, &["--encoding", "windows-1252"]).unwrap(), clean);

    let doubtful = "date,answers\n4/1/2027,plant\n";
    assert_eq!(from_sheet(doubtful, &["--date-order", "mdy"]).unwrap()[0]["date"], "2027-04-01");
    for (sheet, why) in [
        (doubtful.as_bytes(), "--date-order"),
        (&windows, "line 2 is not UTF-8"),
        (b"answers,clue\nplant,\"green\ncandy,sweet\n", "never closed"),
        (b"answers,clue\nplant,green, leafy\n", "more cells"),
        (b"plant,green\n", "no column is headed"),
    ] {
        assert!(from_sheet(sheet, &[]).unwrap_err().contains(why), "{why}");
    }
}

#[test]
fn the_starter_is_a_pack_that_is_listed_and_plays() {
    let user = User::new();
    user.run(&["new", "pack", "mine"]).exits(0).prints("polydle play --pack mine");
    user.run(&["check", "mine"]).exits(0).prints("2 puzzles");
    assert_eq!(user.run(&["list", "packs", "--json"]).exits(0).json()[0]["puzzles"], 2);
    user.pipe(&["play", "--pack", "mine"], "priya").exits(0).prints("You won");
}
