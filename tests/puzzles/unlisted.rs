//! Chosen answers, and the challenges that carry them.

use super::{replay, replies, verifies_anywhere};
use crate::support::User;

fn challenge(user: &User, game: &[&str]) -> String {
    let run = user.pipe(&[&["play", "--no-save"], game].concat(), ":challenge\n").exits(0);
    run.stdout.split_whitespace().find(|word| word.starts_with("polydle-play-")).unwrap().into()
}

#[test]
fn an_answer_that_the_list_lacks_is_the_only_such_guess() {
    let user = User::new();
    let first = replies(&user, &["wordle", "--answers", "Priya"], "zorbo\nslate\n");
    assert!(first[0]["notes"][0].as_str().unwrap().contains("en5 lacks the answer"));
    assert_eq!(first[1]["refused"]["reason"], "not-a-word");
    let resumed = replay(&user, &["wordle", "--answers", "priya"], "PRIYA");
    assert!(
        resumed.contains("guesses=6 unlisted=answers\nwords en5 b6664a62bbf9314c\ngiven priya\n")
    );
    assert!(resumed.contains("\nresult won guesses=2 "), "{resumed}");
    verifies_anywhere(&resumed);
    for false_one in [
        resumed.replace(" unlisted=answers", ""),
        resumed.replace("1 slate ..Y..", "1 zzazz ..Y.."),
    ] {
        user.pipe(&["verify", "-"], false_one).exits(1).warns("is not a valid word");
    }
    user.run(&["review", "last"]).exits(0).prints("PRIYA is not on the list en5");
}

#[test]
fn the_answers_set_the_length() {
    let user = User::new();
    for (game, guesses, lines) in [
        ("wordle --answers kitchen", "morning kitchen", "guesses=6\nwords en7 "),
        ("wordle --answers mum", "zzz mum", "guesses=6 letters=3\nwords en5 "),
        ("dordle --answers christmas,halloween", "halloween aaaaaaaaa christmas", "letters=9\n"),
        ("wordle --words es5 --answers cumpleaños", "CUMPLEAÑOS", "letters=10\nwords es5 "),
        ("mastermind --answers 123456", "111111 123456", "letters=6 feedback=counts:"),
    ] {
        let replay = replay(&user, &game.split(' ').collect::<Vec<_>>(), guesses);
        assert!(replay.contains(lines), "{replay}");
        verifies_anywhere(&replay);
        user.run(&["review", "last"]).exits(0);
    }
    let next = replies(
        &user,
        &["wordle", "--answers", "dad"],
        "{\"action\":\"hint\"}\n{\"action\":\"new\"}\n",
    );
    assert_eq!(next[1]["refused"]["reason"], "not-allowed");
    assert_eq!(next[2]["game"]["rules"]["words"], "en5");
    for (answers, why) in
        [("salt,lemon", "of one length"), ("a,b", "2 to 16"), ("r2d2,c3po", "no letter `2`")]
    {
        user.run(&["play", "dordle", "--answers", answers]).exits(2).warns(why);
    }
}

#[test]
fn a_typed_game_may_have_a_guess_that_the_list_lacks() {
    let (user, typed) = (
        User::new(),
        "polydle 1\nrules wordle\ngiven abase\n1 slate\n2 zorbo\n3 abase\nresult won\n",
    );
    user.pipe(&["review", "-"], typed).exits(0).prints("ZORBO is not on the");
    let clean = user.pipe(&["rescore", "-"], typed).exits(0).prints(" unlisted=any\n").stdout;
    verifies_anywhere(&clean);
}

#[test]
fn a_challenge_carries_a_small_list_whole() {
    let (maker, friend) = (User::new(), User::new());
    maker.write(
        "birds.toml",
        "name = 'birds'\nanswers = 'ñandu robin'\nallowed = 'crane'\nfold = { 'ú' = 'u' }",
    );
    let code = challenge(&maker, &["wordle", "--words", "birds.toml", "--answers", "ñandu"]);
    assert_eq!(
        replies(&friend, &["--challenge", &code], "dance")[1]["refused"]["reason"],
        "not-a-word"
    );
    verifies_anywhere(&replay(&friend, &["--challenge", &code], "crane ÑANDÚ"));
}

#[test]
fn a_challenge_on_a_large_list_serves_a_friend_with_it_or_without() {
    let (maker, friend) = (User::new(), User::new());
    let words: Vec<_> = (1000..3000).map(|number| number.to_string()).collect();
    maker.install(
        "words/lists/years.toml",
        format!("name = 'years'\nanswers = '{}'", words.join(" ")),
    );
    let code = challenge(&maker, &["wordle", "--words", "years", "--seed", "a"]);
    assert!(code.len() < 600, "{code}");
    let lose = |user, word: &str| {
        replies(user, &["--challenge", &code], &format!("{word}\n").repeat(6)).pop().unwrap()
    };
    let (with, without) = (lose(&maker, "1000"), lose(&friend, "9999"));
    assert!(with["replay"].as_str().unwrap().contains("\nseed a\n"), "{with}");
    assert_eq!(with["game"]["answers"], without["game"]["answers"]);
    verifies_anywhere(without["replay"].as_str().unwrap());
}

#[test]
fn a_game_on_an_alphabet_is_followed_by_one_on_its_list_and_feedback() {
    let game = ["wordle", "--words", "es5", "--feedback", "counts", "--answers", "sol"];
    let next = &replies(&User::new(), &game, "{\"action\":\"new\"}\n")[1];
    assert!(next["refused"].is_null(), "{next}");
    let rules = &next["game"]["rules"];
    assert_eq!([&rules["words"], &rules["feedback"]], ["es5", "counts"]);
}

#[test]
fn a_challenge_on_an_alphabet_teaches_its_feedback_and_leads_to_a_random_game() {
    let user = User::new();
    let code = challenge(&user, &["jotto", "--answers", "mum"]);
    let play = |lines| user.pipe(&["play", "--challenge", &code], lines).exits(0);
    play(":help rules\n").omits(" elsewhere");
    play(":random\nslate\n").prints("Guess 1 of 20: SLATE");
}

#[test]
fn no_game_is_dealt_from_an_alphabet_that_a_challenge_carried() {
    let maker = User::new();
    maker.write("birds.toml", "name = 'birds'\nanswers = 'robin crane'");
    let code = challenge(&maker, &["wordle", "--words", "birds.toml", "--answers", "bin"]);
    let run = User::new().pipe(&["play", "--challenge", &code], ":random\nbin\n");
    run.exits(0).prints("has only 0 answers").prints("Guess 1 of 6: BIN");
}
