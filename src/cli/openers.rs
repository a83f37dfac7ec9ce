//! `polydle openers`.

use std::io::Write;

use anyhow::{anyhow, ensure};
use serde_json::json;

use super::options::{Jobs, RuleOptions};
use super::table::Table;
use super::{Status, output};
use crate::solver::Spread;
use crate::text::{count, excerpt};
use crate::words::{Word, WordList};

/// Rank first guesses by the information they give, or measure an opening
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle openers --top 5
  polydle openers slate crony  the two played together")]
pub(crate) struct Args {
    /// An opening to measure; with none, every accepted word is ranked
    #[arg(value_name = "WORD")]
    opening: Vec<String>,
    /// The ruleset whose list to use, by name or path
    #[arg(long, value_name = "RULES", default_value = "wordle")]
    rules: String,
    /// How many words to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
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
    let list = args.options.setup(&catalog, &args.rules)?.list;
    let solver = catalog.solver(&list);
    let openings: Vec<(Vec<Word>, Spread)> = if args.opening.is_empty() {
        let _spinner = output::spinner("Ranking");
        let best = args.jobs.install(|| solver.best_openers(args.top))?;
        best.into_iter().map(|(word, spread)| (vec![word], spread)).collect()
    } else {
        let words = read_opening(&list, &args.opening)?;
        vec![(words.clone(), solver.measure_opening(&words))]
    };

    let mut out = output::stdout();
    if args.json {
        for (words, spread) in &openings {
            let words: Vec<&str> = words.iter().map(|&word| list.text(word)).collect();
            let Spread { bits, groups, largest, left } = *spread;
            let object = json!({
                "words": words, "bits": bits, "groups": groups, "largest": largest, "expected_left": left,
            });
            output::json(&mut out, &object)?;
        }
    } else {
        let answers = count(list.answers().len(), "answer", "answers");
        writeln!(out, "{}\n\nOver the {answers} of {}.", table(&list, &openings), list.name())?;
    }
    out.flush()?;
    Ok(Status::Fine)
}

fn read_opening(list: &WordList, arguments: &[String]) -> anyhow::Result<Vec<Word>> {
    let typed =
        arguments.iter().flat_map(|text| text.split([' ', ','])).filter(|it| !it.is_empty());
    let find = |typed| {
        list.find(typed).map_err(|why| anyhow!("\"{}\": {why} for {}", excerpt(typed), list.name()))
    };
    let words: Vec<Word> = typed.map(find).collect::<Result<_, _>>()?;
    ensure!(!words.is_empty(), "the opening has no word in it; leave it out to rank every word");
    Ok(words)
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
