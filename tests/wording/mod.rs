//! Whole texts, as people read them. Other tests assert only a reason, a place and a status.
//!
//! `INSTA_UPDATE=always cargo test wording::` renews the files in `snapshots/`.

use crate::support::{User, repository};

/// Each command with its input, and then all that it prints.
fn transcript(commands: &[(&str, &str)]) -> String {
    let user = User::at_noon();
    user.write("game.replay", std::fs::read(repository("replays/octordle.replay")).unwrap());
    user.write("false.replay", user.read("game.replay").replacen("...", "GGG", 1));
    user.write("family.toml", "name = 'family'\nanswers = 'bat cat hat mat'\nallowed = 'bch'");
    user.write("rules.toml", "name = 'mine'\nbords = 2\nguesses = 'six'\n");
    let run = |&(line, input): &(&str, &str)| {
        let run = user.pipe(&line.split(' ').collect::<Vec<_>>(), input);
        format!("$ polydle {line}\n{}{}(status {})\n\n", run.stdout, run.stderr, run.status)
    };
    // A game takes longer on a busy machine.
    let timeless = |text: String, second| text.replace(&format!(" 0:{second:02}"), " 0:00");
    (1..60).fold(commands.iter().map(run).collect(), timeless)
}

#[test]
fn playing() {
    insta::assert_snapshot!(transcript(&[
        (
            "play dordle --answers plant,candy",
            "slat\nzzzzz\nslate\nslate\ncrony\n:hint\n:hint\n:hint\nhumid\nplant\ncandy\n:review\n"
        ),
        ("play wordle --hard --answers plant --no-save", "slate\ncrony\n:nonsense\n:giveup\n"),
        ("log wordle slate crony abase", ""),
        ("stats", ""),
    ]));
}

#[test]
fn verdicts_and_mistakes() {
    insta::assert_snapshot!(transcript(&[
        ("verify game.replay false.replay", ""),
        ("check rules.toml", ""),
        ("play wordel", ""),
        ("solve --words family.toml --opener dog", ""),
    ]));
}
