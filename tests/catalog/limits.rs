//! The limits on lists, rulesets and files, from both sides.

use std::fs::File;

use crate::catalog::made_up_words;
use crate::support::User;

fn list_of(words: &[String]) -> String {
    format!("name = 'big'\nanswers = '''\n{}'''", words.join("\n"))
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    let user = User::new();
    for (name, size, limit) in [("big.toml", 64 << 20, "64 MiB"), ("big.lua", 4 << 20, "4 MiB")] {
        // The file is all NULs, so reading it would give another error.
        File::create(user.folder().join(name)).unwrap().set_len(size + 1).unwrap();
        user.run(&["check", name]).exits(1).warns(limit);
    }
    user.run(&["solve", "--words", "big.toml"]).exits(2).warns("64 MiB");
}

#[cfg(unix)]
#[test]
fn a_stream_is_cut_off_at_the_limit() {
    let flood = vec![b'#'; (64 << 20) + 1];
    User::new().pipe(&["solve", "--words", "/dev/stdin"], flood).exits(2).warns("64 MiB");
}

#[test]
fn a_million_and_one_words_are_too_many() {
    let user = User::new();
    let numbers: Vec<String> = (1_000_000..=2_000_000).map(|number| number.to_string()).collect();
    user.write("big.toml", list_of(&numbers));
    user.run(&["check", "big.toml"]).exits(1).warns("1,000,000 words");
}

#[test]
fn a_flood_of_values_is_refused_unparsed() {
    let user = User::new();
    user.write("big.toml", format!("answers = [{}", "1,".repeat(2_100_000)));
    user.run(&["check", "big.toml"]).exits(1).warns("too many values").warns("1,000,000 words");
}

#[test]
fn words_and_alphabets_have_limits() {
    let user = User::new();
    let letters =
        |count| ('\u{4e00}'..).take(count).map(|it| format!("{it}{it}")).collect::<Vec<_>>();
    for (within, past, limit) in [
        (vec!["ab".to_owned()], vec!["a".to_owned()], "2 to 16"),
        (vec!["a".repeat(16)], vec!["a".repeat(17)], "2 to 16"),
        (letters(255), letters(256), "255"),
    ] {
        user.write("within.toml", list_of(&within));
        user.write("past.toml", list_of(&past));
        user.run(&["check", "within.toml", "past.toml"])
            .exits(1)
            .prints("within.toml: ok")
            .warns(limit);
    }
}

#[test]
fn flags_are_held_to_the_limits_of_rules() {
    let user = User::new();
    user.run(&["assist", "--boards", "257", "--guesses", "300"]).exits(2).warns("256");
    user.run(&["assist", "--guesses", "1000"]).exits(2).warns("999");
    user.run(&["assist", "octordle", "--boards", "20"]).exits(2).warns("try --guesses 25");
    user.run(&["assist", "absurdle", "--boards", "2"]).exits(2).warns("one board");
}

#[test]
fn a_list_of_130_000_words_is_imported_played_and_verified() {
    let user = User::new();
    let words = made_up_words(130_000, 7);
    user.pipe(&["words", "import", "-", "--name", "big"], words.join("\n"))
        .exits(0)
        .prints("130,000 answers");
    let play =
        ["play", "wordle", "--words", "big", "--answers", &words[129_999], "--save", "a.replay"];
    user.pipe(&play, format!("{}\n{}\n", words[5], words[129_999])).exits(0);
    assert_eq!(user.run(&["verify", "a.replay", "--json"]).exits(0).json()[0]["guesses"], 2);
}
