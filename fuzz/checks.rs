//! What the fuzz targets share.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use polydle::{Game, Reader, Replay, Report, Source, Verifier, WordList};

/// The small lists of the test vectors, so that a changed word is often still a word.
pub static LISTS: LazyLock<[Arc<WordList>; 2]> = LazyLock::new(|| {
    [include_str!("../tests/vectors/tiny.toml"), include_str!("../tests/vectors/digraphs.toml")]
        .map(|toml| Arc::new(WordList::from_toml(&Source::new("list", toml)).unwrap()))
});

thread_local! {
    static VERIFIER: RefCell<Verifier<'static>> =
        RefCell::new(LISTS.iter().cloned().fold(Verifier::built_in(), Verifier::with_list));
}

pub fn verify(replay: Replay) -> Report {
    VERIFIER.with_borrow_mut(|verifier| verifier.verify(replay))
}

pub fn rescore(replay: Replay) -> Report {
    VERIFIER.with_borrow_mut(|verifier| verifier.rescore(replay).0)
}

pub fn open_challenge(code: &str) -> Result<Game, String> {
    VERIFIER.with_borrow_mut(|verifier| verifier.open_challenge(code).map_err(|it| it.to_string()))
}

pub fn replays(text: &[u8]) -> impl Iterator<Item = Replay> {
    Reader::new(text).map(|replay| replay.expect("memory can always be read"))
}

/// The canonical text of the one true replay in `text`.
pub fn cleaned(text: &str) -> String {
    let reports: Vec<Report> = replays(text.as_bytes()).map(verify).collect();
    match reports.as_slice() {
        [Report { problem: None, record: Some(record), .. }] => record.to_string(),
        _ => panic!("{text}\nis not one true replay: {reports:#?}"),
    }
}

/// Asserts that a message cannot steer a terminal.
pub fn assert_printable(message: &str) {
    let is_control = |character: char| character.is_control() && !"\n\t".contains(character);
    assert!(!message.contains(is_control), "{message:?}");
}
