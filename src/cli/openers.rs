//! `polydle openers`.

use std::io::Write;

use anyhow::ensure;
use serde_json::json;

use super::options::Jobs;
use super::table::Table;
use super::weights::WeightsOption;
use super::{Status, output};
use crate::catalog::{RuleOptions, Setup};
use polydle_core::text::{count, printable};
use polydle_core::words::{Word, WordList};
use polydle_solver::{Spread, check_fixed_opening, read_opening};

/// Rank first guesses by the information they give, or measure an opening
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle openers --top 5
  polydle openers --length 2  the best two words to play whatever their colours
  polydle openers slate crony  the two played together")]
pub(crate) struct Args {
    /// An opening to measure; with none, every accepted word is ranked
    #[arg(value_name = "WORD")]
    opening: Vec<String>,
    /// The ruleset whose list to use, by name or path
    #[arg(long, value_name = "RULES", default_value = "wordle")]
    rules: String,
    /// Search for the best fixed openings of this many words, up to 4
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "opening")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4))]
    length: u8,
    /// How many openings to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object for each opening
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let Setup { rules, list, .. } = args.options.setup(&catalog, &args.rules)?;
    let length = usize::from(args.length);
    check_fixed_opening(&rules, &list, length, args.top).map_err(anyhow::Error::msg)?;
    let weights = args.weights.read(&list)?;
    let (solver, weights) = (catalog.solver(&list), weights.as_deref());
    let (openings, is_proven) = if args.opening.is_empty() {
        let _spinner = output::spinner("Ranking");
        let found = args.jobs.install(|| solver.best_openings(length, args.top, weights))?;
        (found.best, Some(found.is_proven))
    } else {
        let words = read_opening(&list, &args.opening).map_err(anyhow::Error::msg)?;
        ensure!(
            !words.is_empty(),
            "the opening has no word in it; leave it out to rank every word"
        );
        (vec![(words.clone(), solver.measure_opening(&words, weights))], None)
    };

    let mut out = output::stdout();
    if args.json {
        for (words, spread) in &openings {
            let words: Vec<&str> = words.iter().map(|&word| list.text(word)).collect();
            let Spread { bits, groups, largest, left } = *spread;
            let mut object = json!({
                "words": words, "bits": bits, "groups": groups, "largest": largest, "expected_left": left,
            });
            if length > 1 {
                object["proven"] = json!(is_proven);
            }
            output::json(&mut out, &object)?;
        }
    } else {
        let answers = count(list.answers().len(), "answer", "answers");
        let weighted = args.weights.path().map_or_else(String::new, |path| {
            format!(", weighted by {}", printable(&path.to_string_lossy()))
        });
        let (table, name) = (table(&list, &openings), list.name());
        writeln!(out, "{table}\n\nOver the {answers} of {name}{weighted}.")?;
        match is_proven.filter(|_| length > 1) {
            Some(true) => {
                writeln!(out, "Proven: no other opening of {length} words gives more bits.")?
            }
            Some(false) => writeln!(out, "The best found. Not every opening was tried.")?,
            None => {}
        }
    }
    out.flush()?;
    Ok(Status::Fine)
}

fn table(list: &WordList, openings: &[(Vec<Word>, Spread)]) -> Table {
    let mut table = Table::new(["opening", ">bits", ">groups", ">largest", ">expected left"]);
    for (words, spread) in openings {
        table.row([
            words.iter().map(|&word| list.capitals(word)).collect::<Vec<_>>().join(" "),
            format!("{:.3}", spread.bits),
            spread.groups.to_string(),
            spread.largest.to_string(),
            format!("{:.3}", spread.left),
        ]);
    }
    table
}
