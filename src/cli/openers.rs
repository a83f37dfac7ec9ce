use anyhow::{Result, ensure};
use serde_json::json;

use super::options::Jobs;
use super::output;
use super::table::Table;
use super::word_file::WeightsOption;
use crate::catalog::{Catalog, RuleOptions, Setup};
use polydle_core::text::{count, printable};
use polydle_core::words::Word;
use polydle_solver::{Spread, check_fixed_opening, read_opening};
use polydle_view::reasons::names;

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
    #[arg(long, value_name = "N", default_value = "10", value_parser = super::solve::parse_count)]
    top: std::num::NonZeroUsize,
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

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let Setup { rules, list, .. } = args.options.setup(catalog, &args.rules)?;
    let (length, top) = (usize::from(args.length), args.top.get());
    check_fixed_opening(&rules, &list, length, top).map_err(anyhow::Error::msg)?;
    let weights = args.weights.read(&list)?;
    let (solver, weights) = (catalog.solver(&list), weights.as_deref());
    let (openings, is_proven) = if args.opening.is_empty() {
        let _spinner = output::spinner("Ranking");
        let found = args.jobs.install(|| solver.best_openings(length, top, weights))?;
        (found.best, Some(found.is_proven))
    } else {
        let words = read_opening(&list, &args.opening).map_err(anyhow::Error::msg)?;
        let advice = "leave it out to rank every word";
        ensure!(!words.is_empty(), "the opening has no word in it; {advice}");
        (vec![(words.clone(), solver.measure_opening(&words, weights))], None)
    };

    if args.json {
        let facts = |(words, spread): &(Vec<Word>, Spread)| {
            let words: Vec<&str> = words.iter().map(|&word| list.text(word)).collect();
            let Spread { bits, groups, largest, left } = *spread;
            let mut object = json!({
                "words": words, "bits": bits, "groups": groups, "largest": largest, "expected_left": left,
            });
            if length > 1 {
                object["proven"] = json!(is_proven);
            }
            object
        };
        return Ok(output::print_json_lines(openings.iter().map(facts))?);
    }
    let mut table = Table::new(["opening", ">bits", ">groups", ">largest", ">expected left"]);
    for (words, Spread { bits, groups, largest, left }) in &openings {
        let (words, bits) = (names(&list, words).join(" "), format!("{bits:.3}"));
        table.row([words, bits, groups.to_string(), largest.to_string(), format!("{left:.3}")]);
    }
    let answers = count(list.answers().len(), "answer", "answers");
    let weighted = args.weights.path.map(|path| format!(", weighted by {}", path.display()));
    let over = format!("Over the {answers} of {}{}.", list.name(), weighted.unwrap_or_default());
    let proof = match is_proven.filter(|_| length > 1) {
        Some(true) => &format!("\nProven: no other opening of {length} words gives more bits."),
        Some(false) => "\nThe best found. Not every opening was tried.",
        None => "",
    };
    Ok(output::print(format!("{table}\n\n{}{proof}", printable(&over)))?)
}
