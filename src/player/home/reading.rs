//! Reads the replay files at home.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Summary;
use polydle_core::audit::{Report, Verdict, Verifier};
use polydle_core::replay::Reader;
use polydle_core::replay::limits::REPLAY_BYTES;

/// The games of a file, and the first thing wrong with it. `modified` is the file's time.
pub(super) fn summarise(
    verifier: &mut Verifier,
    path: &Path,
    modified: i64,
) -> io::Result<(Vec<Summary>, Option<String>)> {
    let file = File::open(path)?;
    let mut start = Vec::with_capacity(2048);
    (&file).take(REPLAY_BYTES as u64).read_to_end(&mut start)?;
    if start.len() < REPLAY_BYTES
        && let Some((report, _)) = sole_game(verifier, &start)
    {
        return Ok((Summary::of(&report, modified).into_iter().collect(), None));
    }
    let (mut games, mut fault, mut is_empty) = (Vec::new(), None, true);
    for replay in Reader::new(start.chain(file)) {
        is_empty = false;
        let report = verifier.verify(replay?);
        if report.verdict == Verdict::Invalid {
            fault = fault.or(report.problem.map(|problem| format!("line {}", problem.line)));
        } else {
            games.extend(Summary::of(&report, modified));
        }
    }
    Ok((games, fault.or_else(|| is_empty.then(|| "no replay in it".to_owned()))))
}

/// The one sound game of a file, and how many of the bytes are left once a torn line is dropped.
pub(super) fn sole_game(verifier: &mut Verifier, bytes: &[u8]) -> Option<(Report, usize)> {
    let mut read = |bytes: &[u8]| {
        let mut replays = Reader::new(bytes).flatten();
        let replay = replays.next().filter(|_| replays.next().is_none())?;
        let report = verifier.verify(replay);
        let length = report.cut.map_or(bytes.len(), |cut| bytes.len().min(cut as usize));
        (report.verdict != Verdict::Invalid).then_some((report, length))
    };
    // Readers forgive no torn `result` line, but a crash can tear that one like any other.
    read(bytes).or_else(|| {
        let whole_lines = memchr::memrchr(b'\n', bytes)? + 1;
        read(&bytes[..whole_lines])
    })
}
