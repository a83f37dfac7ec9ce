//! Nothing that a player is shown depends on an answer that the list lacks, but for its colours.

use polydle::Colors;
use serde_json::Value;

use crate::support::User;

const GAMES: u64 = 12;
const WORDS: [&str; 12] =
    ["bat", "cab", "cat", "dab", "dot", "eat", "oat", "tab", "tea", "toe", "bed", "cod"];

/// The twins would both raise a count by one, so counts are checked apart.
fn counts_only_the_list(reply: &Value) {
    let boards = reply["game"]["boards"].as_array().unwrap().iter();
    for (board, count) in boards.zip(reply["hint"]["candidates"].as_array().unwrap()) {
        let fits = |word: &&&str| {
            board["rows"].as_array().unwrap().iter().all(|row| {
                let guess = row["word"].as_str().unwrap().as_bytes();
                row["colors"] == Colors::of(guess, word.as_bytes()).to_string()
            })
        };
        let [listed, all] = [&WORDS[..8], &WORDS].map(|words| words.iter().filter(fits).count());
        assert!(count.is_null() || *count == if listed > 0 { listed } else { all }, "{reply}");
    }
}

/// What the program prints as this game is played with hints, and reviewed unfinished.
fn shown(rules: &str, answers: &str, lines: &[String]) -> String {
    let user = User::at_noon();
    let (listed, allowed) = WORDS.split_at(8);
    let list = format!(
        "name = 'few'\nanswers = {listed:?}\nallowed = {allowed:?}\nalphabet = 'abcdeotxyz'"
    );
    user.install("words/lists/few.toml", list);
    user.install(
        "words/rulesets/own.toml",
        format!("name = 'own'\nwords = 'few'\nguesses = 9\n{rules}"),
    );
    let game = ["play", "own", "--answers", answers];
    let typed = lines.join("\n");
    let hints = typed.replace(":hint", r#"{"action":"hint"}"#).replace(":bot entropy\n", "");
    let json =
        user.pipe(&[&game[..], &["--json", "--hello", "--no-save"]].concat(), hints).exits(0);
    let is_under_way = |reply: &Value| reply["game"]["outcome"].is_null();
    assert!(json.json().iter().all(is_under_way));
    json.json().iter().filter(|reply| reply["hint"].is_object()).for_each(counts_only_the_list);
    let prompt = user.pipe(&game, typed).exits(0);
    let reviews = [&["review", "last"][..], &["review", "last", "--json"], &["show", "last"]];
    let runs = [json, prompt].into_iter().chain(reviews.map(|command| user.run(command)));
    let all: String = runs.map(|run| run.stdout + &run.stderr).collect();
    all.replace(user.home().to_str().unwrap(), "")
}

#[test]
fn two_unlisted_answers_with_the_same_colours_look_the_same() {
    for seed in 0..GAMES {
        let mut bytes = *blake3::hash(&seed.to_le_bytes()).as_bytes();
        let mut next = |below: usize| {
            bytes.rotate_left(1);
            usize::from(bytes[0]) % below
        };
        // No guess that is played has X or Y, so its colours cannot tell the two apart.
        let (mut secret, place) = (WORDS[next(12)].to_owned(), next(3));
        secret.replace_range(place..=place, "_");
        let twins = ["x", "y"].map(|letter| secret.replace('_', letter));
        let (rules, answers) = match seed % 4 {
            0 => ("boards = 1", "_"),
            1 => ("boards = 1\ndifficulty = 'ultra'", "_"),
            2 => ("boards = 2\ndifficulty = 'hard'", "_,cod"),
            _ => ("boards = 2\nsequence = true", "tea,_"),
        };
        let mut lines = Vec::new();
        for _ in 0..3 {
            lines.extend(
                [":hint", ":hint", ":hint", ":bot entropy", "zzz", WORDS[next(12)]]
                    .map(String::from),
            );
        }
        lines.extend([":hint"; 3].map(String::from));
        let [one, other] =
            twins.clone().map(|twin| shown(rules, &answers.replace('_', &twin), &lines));
        assert_eq!(one, other, "seed {seed}");
        assert!(
            one.contains("Hint 3 of 3")
                && !one.to_lowercase().contains(&format!("\"{}\"", twins[0]))
        );
    }
}

#[test]
fn a_refusal_does_not_tell_a_hidden_answer_from_no_word() {
    let game = ["octordle-sequence", "--boards", "2", "--hard", "--answers", "slate,priya"];
    let replies = super::replies(&User::new(), &game, "slant\npriya\nzorbo\n");
    assert_eq!(replies[2]["refused"]["reason"], "not-a-word");
    assert_eq!(replies[2], replies[3]);
}
