use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::output;
use crate::catalog::Catalog;
use crate::player::home::Home;

/// Print a challenge for each puzzle of a pack, to hand out
///
/// A line has the puzzle's number, its date if it has one, and a code for `play --challenge` or the
/// page. A code holds its clue, needs no file, and opens whatever the date. With the setting `site`,
/// it is a link.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle challenges porch\n  polydle challenges week.csv --json"
)]
pub(crate) struct Args {
    /// The pack, by name or path
    pack: String,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let (settings, mut out) = (Home::new(catalog).usable_settings().0, output::stdout());
    for ((date, own), number) in catalog.pack(&args.pack)?.puzzles.iter().zip(1..) {
        let code = catalog.challenge(&own.game()?, own.clue.as_ref());
        let code = settings.link(&code).unwrap_or(code);
        let (date, clue) = (date.map(|it| it.to_string()), own.clue.as_ref().map(|it| it.as_str()));
        let facts = json!({"puzzle": number, "date": date, "clue": clue, "challenge": code});
        match date {
            _ if args.json => output::json(&mut out, &facts)?,
            Some(date) => writeln!(out, "{number}  {date}  {code}")?,
            None => writeln!(out, "{number}  {code}")?,
        }
    }
    Ok(out.flush()?)
}
