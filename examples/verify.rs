//! Verifies the replays in a file, and prints each true game as a sealed word.
//!
//! `cargo run --example verify -- replays/octordle.replay`

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};

use polydle::{Reader, Verifier};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give a file that holds replays")?;
    let mut verifier = Verifier::built_in();
    let mut out = io::stdout().lock();
    for replay in Reader::new(File::open(path)?) {
        let report = verifier.verify(replay?);
        writeln!(out, "line {}: {}", report.line, report.verdict)?;
        if let Some(problem) = &report.problem {
            writeln!(out, "  {problem}")?;
        }
        if let Some(record) = &report.record {
            writeln!(out, "  score {}: {}", record.game().score(), record.sealed())?;
        }
    }
    Ok(())
}
