//! Plays a game from Rust: the engine against four boards, with its replay printed at the end.
//!
//! Run it with `cargo run --release --example solve`.

use std::error::Error;
use std::io::{Write, stdout};
use std::sync::Arc;

use polydle::{Game, Header, Measure, Puzzle, Ranking, Record, Rules, Solver, Source, WordList};

fn main() -> Result<(), Box<dyn Error>> {
    let source = Source::new("en5.toml", include_str!("../words/lists/en5.toml"));
    let list = Arc::new(WordList::from_toml(&source)?);
    let rules = Rules::new("quordle".parse()?, 4, 9);
    let puzzle = Puzzle::Dealt { seed: "example".parse()?, deal: 0 };
    let mut record = Record::new(Game::new(rules, Arc::clone(&list), puzzle)?, Header::default());
    let solver = Solver::new(Arc::clone(&list));
    let mut out = stdout();

    // The solver sees only a view, which holds no answers.
    let openers = solver.rank(&record.game().view(), &Ranking::by(Measure::Bits).top(1));
    let mut next = openers.first().map(|opener| opener.word);
    while let Some(word) = next {
        record.play(word, None)?;
        let view = record.game().view();
        let candidates = solver.candidates(&view);
        let left: Vec<usize> = view.open_boards().map(|board| candidates[board].len()).collect();
        writeln!(out, "{} leaves {left:?}", list.capitals(word))?;
        next = solver.best(&view).filter(|_| record.game().outcome().is_none());
    }
    write!(out, "\n{record}")?;
    Ok(())
}
