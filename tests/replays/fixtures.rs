//! Sample replays, and short ways to judge a text.

use std::sync::{Arc, LazyLock};

use polydle::{Reader, Report, Source, Verdict, Verifier, WordList};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::support::User;

pub const TINY: &str = include_str!("../vectors/tiny.toml");
pub const DIGRAPHS: &str = include_str!("../vectors/digraphs.toml");

/// A canonical replay on the list `tiny`, with nearly every kind of line.
pub const GAME: &str = "\
polydle 1
rules dordle boards=2 guesses=7
words tiny 5046f82c24e5c01c
seed 7
player Zoë B.
started 2026-12-25T09:14:03Z
1 slate ..Y.. Y..YG 4.0s
hint
x-note Kept As Written
2 candy GGGGG ..... 9.5s
3 those - GGGGG 12.0s
answers candy those
result won guesses=3 score=5 time=12.0s
";

/// The first lines of [`GAME`].
pub fn first_lines(count: usize) -> String {
    GAME.split_inclusive('\n').take(count).collect()
}

/// [`GAME`] with one piece of text changed.
#[track_caller]
pub fn changed(from: &str, to: &str) -> String {
    assert!(GAME.contains(from), "{from:?} is in the game");
    GAME.replacen(from, to, 1)
}

/// [`GAME`] with every line changed.
pub fn each_line(change: impl Fn(&str) -> String) -> String {
    GAME.lines().map(|line| change(line) + "\n").collect()
}

pub static LISTS: LazyLock<[Arc<WordList>; 2]> = LazyLock::new(|| {
    [TINY, DIGRAPHS].map(|toml| Arc::new(WordList::from_toml(&Source::new("list", toml)).unwrap()))
});

pub fn verifier() -> Verifier<'static> {
    LISTS.iter().cloned().fold(Verifier::built_in(), Verifier::with_list)
}

pub fn reports(text: impl AsRef<[u8]>) -> Vec<Report> {
    let mut verifier = verifier();
    Reader::new(text.as_ref()).map(|replay| verifier.verify(replay.unwrap())).collect()
}

/// The report on a text that holds exactly one replay.
#[track_caller]
pub fn report(text: impl AsRef<[u8]>) -> Report {
    let mut reports = reports(text);
    assert_eq!(reports.len(), 1, "{reports:#?}");
    reports.remove(0)
}

/// Each replay's first line and verdict.
pub fn verdicts(text: impl AsRef<[u8]>) -> Vec<(usize, Verdict)> {
    reports(text).iter().map(|report| (report.line, report.verdict)).collect()
}

/// The canonical text of the one valid replay in `text`.
#[track_caller]
pub fn cleaned(text: impl AsRef<[u8]>) -> String {
    let report = report(&text);
    let shown = String::from_utf8_lossy(text.as_ref());
    assert_eq!((report.verdict, report.problem), (Verdict::Valid, None), "{shown}");
    report.record.unwrap().to_string()
}

/// Asserts the verdict on the one replay in `text`, the line it blames and part of the message.
#[track_caller]
pub fn assert_blames(text: impl AsRef<[u8]>, verdict: Verdict, line: usize, message: &str) {
    let report = report(text);
    let problem = report.problem.unwrap_or_else(|| panic!("it is {}", report.verdict));
    assert_eq!((report.verdict, problem.line), (verdict, line), "{problem}");
    assert!(problem.message.contains(message), "{problem}");
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Someone who has installed both lists.
pub fn user() -> User {
    let user = User::new();
    user.install("words/lists/tiny.toml", TINY);
    user.install("words/lists/digraphs.toml", DIGRAPHS);
    user
}
