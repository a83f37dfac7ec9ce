//! `polydle openers` with `--length` and `--weights`.

use crate::support::User;

fn user() -> User {
    let user = User::new();
    user.write("hats.toml", "name = 'hats'\nanswers = 'bat cat hat mat'\nallowed = 'bcz hzz'");
    user
}

fn openers(user: &User, args: &[&str]) -> crate::support::Run {
    user.run(&[&["openers", "--words", "hats.toml"], args].concat())
}

#[test]
fn the_best_pair_is_proven() {
    let user = user();
    let best = &openers(&user, &["--length", "2", "--top", "1", "--json"]).exits(0).json()[0];
    assert_eq!((&best["bits"], &best["proven"]), (&2.0.into(), &true.into()));
    assert_eq!(best["words"], serde_json::json!(["bcz", "hat"]));
    openers(&user, &["--length", "3"]).exits(0).prints("Not every opening was tried");
    openers(&user, &["--length", "2", "--hard"]).exits(2).warns("no fixed opening of 2 words");
}

#[test]
fn an_opening_is_typed_alike_for_both_commands() {
    let user = user();
    user.write("commas.toml", "name = 'commas'\nanswers = ['a,b', 'b,a']");
    for (list, typed, words) in [
        ("hats.toml", "bcz hat", &["bcz", "hat"][..]),
        ("hats.toml", "bcz, hat", &["bcz", "hat"]),
        ("commas.toml", "a,b", &["a,b"]),
    ] {
        let measured = user.run(&["openers", "--words", list, "--json", typed]).exits(0);
        let solved = user.run(&["solve", "--words", list, "--json", "--opener", typed]).exits(0);
        assert_eq!(measured.json()[0]["words"], serde_json::json!(words));
        assert_eq!(solved.json()[0]["opening"], serde_json::json!(words));
    }
}

#[test]
fn weights_are_read_from_any_file_of_counts() {
    let user = user();
    for counts in [
        "bat 3\ncat 1\nhat 1\nmat 1\nzebra 90\n",
        "word;frequency\r\nBAT;0,3\r\nCAT;0,1\r\nHAT;0,1\r\nMAT;0,1\r\n",
        "{\"bat\": 3, // common\n\"cat\": 1,}",
        r#"[["bat", 3], ["cat", 1],]"#,
        r#"{"bat": 3, "cat": 1}"#,
        r#"{"bat": "3", "cat": "1"}"#,
    ] {
        user.write("counts.txt", counts);
        let run = openers(&user, &["bat", "--weights", "counts.txt", "--json"]).exits(0);
        // Half of the weight is on BAT, and half on the three others.
        let row = &run.json()[0];
        assert!((row["bits"].as_f64().unwrap() - 1.0).abs() < 1e-9, "{counts}: {row}");
        assert_eq!(row["expected_left"], 2.0);
    }
    let run = openers(&user, &["--weights", "counts.txt"]).exits(0);
    run.prints("weighted by counts.txt").warns("leaves out 2 of the 4 answers, such as HAT");
}

#[test]
fn a_file_that_cannot_weigh_says_why() {
    let user = user();
    for (counts, cause) in [
        ("bat\ncat\n", "there are no counts"),
        ("word,rank\nbat,1\ncat,2\n", "\"bat\" has a rank"),
        ("bat,4\ncat,lots\nhat,2\n", "\"cat\" has no count"),
        ("zebra,4\nbat,0\n", "no answer of hats has a count above 0"),
    ] {
        user.write("counts.txt", counts);
        openers(&user, &["--weights", "counts.txt"]).exits(2).warns("counts.txt").warns(cause);
    }
}
