//! Every colouring of a list by the vector kernel, and `polydle openers`, beside the textbook loop.
//!
//! `POLYDLE_REFERENCE` switches from `en5` to the original game's list.

#[path = "../tests/engine/textbook.rs"]
mod textbook;

use std::hint::black_box;
use std::io::{Write, stdout};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use polydle::{Source, Word, WordList};
use polydle_solver::kernel::Columns;

/// The quickest of several runs is the one least disturbed.
fn quickest(runs: usize, mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn main() -> anyhow::Result<()> {
    let path = match std::env::var("POLYDLE_REFERENCE") {
        Ok(folder) => format!("{folder}/wordle-2021.toml"),
        Err(_) => concat!(env!("CARGO_MANIFEST_DIR"), "/words/lists/en5.toml").to_owned(),
    };
    let list = WordList::from_toml(&Source::new(&path, std::fs::read_to_string(&path)?))?;
    let letters = |word: Word| <[u8; 5]>::try_from(list.text(word).as_bytes());
    let guesses = list.accepted().map(letters).collect::<Result<Vec<_>, _>>()?;
    let answers: Vec<_> = list.answers().iter().map(|word| guesses[word.index()]).collect();

    let mut expected = vec![0_u8; guesses.len() * answers.len()];
    let baseline = quickest(5, || {
        for (guess, row) in guesses.iter().zip(expected.chunks_mut(answers.len())) {
            for (answer, code) in answers.iter().zip(row) {
                *code = textbook::colors(guess, answer) as u8;
            }
        }
        black_box(&mut expected);
    });

    let mut table = vec![0_u8; expected.len()];
    let kernel = quickest(50, || {
        let columns = Columns::new(&list, list.answers()).for_many_guesses();
        for (guess, row) in guesses.iter().zip(table.chunks_mut(answers.len())) {
            columns.color_guess(&guess.map(|letter| letter - b'a'), row);
        }
        black_box(&mut table);
    });
    anyhow::ensure!(table == expected, "the kernel and the textbook loop disagree");

    let mut command = Command::new(env!("CARGO_BIN_EXE_polydle"));
    command.args(["openers", "--jobs", "1", "--words", &path]).stdout(Stdio::null());
    let openers = quickest(20, || assert!(command.status().is_ok_and(|status| status.success())));

    let mut out = stdout();
    writeln!(out, "{} colourings of {}", table.len(), list.name())?;
    for (work, time) in
        [("textbook loop", baseline), ("kernel", kernel), ("openers, whole process", openers)]
    {
        writeln!(out, "{work:<24}{time:>10.1?}{:>8.1}x", baseline.div_duration_f64(time))?;
    }
    Ok(())
}
