//! A group's own rules.

use crate::chats::story::{android, story};
use crate::chats::{league, rows, standings};
use crate::support::User;

fn with_chat() -> User {
    let user = User::new();
    user.write("chat.txt", android(&story()));
    user
}

/// Ada has 3, lost and 2; Bo 4, 5 and none; Cy only the last, 3.
#[test]
fn each_rule_changes_the_table() {
    let user = with_chat();
    user.write(
        "own/half.lua",
        "return { score = function(game) return game.solved_at[1] and game.guesses / 2 or 9 end }",
    );
    for (rules, expected) in [
        ("", "1 Ada 12,2 Bo 16,3 Cy 17"),
        ("missed = 4.5", "1 Ada 12,2 Cy 12,3 Bo 13.5"),
        ("loss = 20\nmissed = 7", "1 Bo 16,2 Cy 17,3 Ada 25"),
        ("loss = 10", "1 Ada 15,2 Bo 19,3 Cy 23"),
        ("drop_worst = 1", "1 Ada 5,2 Bo 9,3 Cy 10"),
        ("drop_worst = 99", "1 Ada 2,2 Cy 3,3 Bo 4"),
        ("rank_by = 'average'", "1 Cy 3,2 Ada 4,3 Bo 4.5"),
        ("rank_by = 'average'\nleast_games = 2", "1 Ada 4,2 Bo 4.5,3 Cy 3"),
        ("site = 'octordle'", "1 Cy 68"),
        ("score = 'spare'", "1 Ada 9,2 Bo 5,3 Cy 4"),
        ("score = 'half.lua'", "1 Ada 11.5,2 Bo 13.5,3 Cy 19.5"),
        ("[aliases]\nBoris = ['BO', 'cy']", "1 Ada 12,1 Boris 12"),
    ] {
        user.write("own/rules.toml", rules);
        assert_eq!(
            standings(&user, &["chat.txt", "--group", "own/rules.toml"]).join(","),
            expected,
            "{rules}"
        );
    }
}

#[test]
fn each_season_has_its_winners() {
    let user = with_chat();
    user.install("groups/weekly.toml", "seasons = 'week'");
    league(&user, &["chat.txt", "--group", "weekly"])
        .prints("2026-W46: Bo, with 9\n  2026-W47: Ada, with 2");
    let won = rows(&league(&user, &["chat.txt", "--group", "weekly", "--json"]), &["seasons_won"]);
    assert_eq!(won, [r#"["2026-W47"]"#, r#"["2026-W46"]"#, "[]"]);

    user.install("groups/monthly.toml", "seasons = 'month'\nleast_games = 4");
    league(&user, &["chat.txt", "--group", "monthly"]).prints("2026-11: nobody has enough games");
}

#[test]
fn the_starter_changes_nothing_and_each_of_its_lines_is_sound() {
    let user = with_chat();
    user.run(&["new", "league", "family"]).exits(0).prints("--group family");
    assert_eq!(
        standings(&user, &["chat.txt", "--group", "family"]),
        standings(&user, &["chat.txt"])
    );
    let starter = user.read(user.home().join("groups/family.toml"));
    let used = starter
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|it| it.contains(" = ")).unwrap_or(line));
    user.write("all.toml", Vec::from_iter(used).join("\n"));
    user.run(&["check", "family", "all.toml"]).exits(0).prints("all.toml: ok, a group's rules");
}

#[test]
fn every_mistake_is_named_with_its_line() {
    let user = with_chat();
    let rules = "site = 'wordel'\nloss = nan\ndrop_worst = -1\nseasons = 'year'\nmised = 1\nscore = 'none'\n\
                 [aliases]\nAda = ['x']\nBo = ['X']";
    user.write("bad.toml", rules);
    let run = user.run(&["check", "bad.toml"]).exits(1);
    for line in [1, 2, 3, 4, 5, 6, 9] {
        assert!(
            format!("{}{}", run.stdout, run.stderr).contains(&format!("bad.toml:{line}:")),
            "{line}: {}",
            run.stderr
        );
    }
    league(&user, &["chat.txt", "--group", "bad.toml"]).exits(2).warns("did you mean `missed`?");
}
