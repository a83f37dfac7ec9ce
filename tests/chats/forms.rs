//! The table to post back, the page, and names in each.

use unicode_width::UnicodeWidthStr;

use crate::chats::league;
use crate::chats::story::{android, story, telegram, wordle};
use crate::support::User;

#[test]
fn the_narrow_table_fits_a_phone() {
    let user = User::new();
    user.write("chat.txt", android(&[story(), vec![wordle(16, &"さくら".repeat(9), 1)]].concat()));
    let table = league(&user, &["chat.txt", "--narrow"])
        .exits(0)
        .prints("1. Ada: 12 (3)\n2. さくらさくらさく…: 15 (1)")
        .prints("claimed")
        .stdout;
    assert!(table.lines().all(|line| line.width() <= 28), "{table}");
}

#[test]
fn the_page_has_ranks_over_time_streaks_rivals_and_distributions() {
    let user = User::new();
    user.write("chat.txt", android(&story()));
    league(&user, &["chat.txt", "--html", "chat.txt"]).exits(2);
    league(&user, &["chat.txt", "--html", "table.html"]).exits(0);
    let page = user.read(user.folder().join("table.html"));
    assert_eq!(page.matches("<polyline").count(), 3);
    let words = |part: &str| {
        Vec::from_iter(
            part.split('<')
                .filter_map(|it| Some(it.split_once('>')?.1))
                .filter(|it| !it.is_empty()),
        )
        .join(" ")
    };
    let text = words(&page);
    assert!(text.contains("Current Best Ada 1 1 Bo 2 2 Cy 1 1"), "{text}");
    assert!(text.contains("Ada 1–0–1 1–0–0 Bo 1–0–1 0–0–0 Cy 0–0–1 0–0–0"), "{text}");
    assert!(text.contains("Ada 2 1 3 1 4 0 5 0 lost 1"), "{text}");
}

#[test]
fn names_stay_text() {
    let user = User::new();
    let names = ["\u{1b}[2Jwiper", "<script>alert(1)</script>", "=cmd()"];
    user.write("chat.json", telegram(&names.map(|name| wordle(14, name, 3))));
    for form in
        [&[][..], &["--narrow"], &["--each"], &["--csv"], &["--each", "--csv"], &["--html", "-"]]
    {
        let run = league(&user, &[&["chat.json"], form].concat())
            .exits(0)
            .prints("wiper")
            .omits("\u{1b}");
        match form.last() {
            Some(&"--csv") => drop(run.prints("'=cmd()")),
            Some(&"-") => drop(run.omits("<script").prints("&lt;script&gt;")),
            _ => {}
        }
    }
}

#[test]
fn what_is_passed_on_holds_no_path() {
    let user = User::new();
    user.install("rulesets/broken.toml", "boards = [");
    let chat = user.write("private/chat.txt", android(&story()));
    let game = |word| {
        format!("polydle 1\nrules wordle\ngiven plant\nplayer Ada\n1 {word}\nresult gave-up\n")
    };
    let unchecked = "polydle 1\nrules broken\nseed a\n1 slate\n";
    let games = user.write("private/a.replay", game("slate") + &game("crony") + unchecked);
    for (file, reason) in [(chat, "a duplicate of chat.txt:7"), (games, "which is a.replay:1")] {
        for form in [["--html", "-"], ["--each", "--csv"]] {
            league(&user, &[&[file.to_str().unwrap()], &form[..]].concat())
                .prints(reason)
                .omits("private")
                .omits(user.home().to_str().unwrap());
        }
    }
}
