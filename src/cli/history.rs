use anyhow::Result;
use jiff::civil::Date;
use serde_json::json;

use super::output;
use crate::catalog::Catalog;
use crate::player::home::{self, Home, PastGame, ScanDepth};
use crate::repl;
use crate::repl::history::{self, Query};

/// List your past games, with a calendar of dailies
///
/// Each game has a number. `review`, `show` and the other commands that read replays take it as
/// game:N.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle history
  polydle history wordle --month 2026-12
  polydle review game:12                   go over a game of the list
  polydle play wordle --date 2026-12-24    play a day that you missed")]
pub(crate) struct Args {
    /// Show only this ruleset, by name or path
    #[arg(value_name = "RULES")]
    rules: Option<String>,
    /// Show only the games on the word list of this name
    #[arg(long, value_name = "LIST")]
    words: Option<String>,
    /// List every game of this month, instead of the latest few
    #[arg(long, value_name = "YYYY-MM", value_parser = history::read_month)]
    month: Option<Date>,
    /// Print one JSON object for each game, the latest first
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let home = Home::new(catalog);
    let library = home.library(ScanDepth::Thorough);
    library.warning().inspect(|warning| output::warning(warning));
    let games = library.history(home::now().time_zone());
    let played = || games.iter().map(|game| game.variant.rules.as_str());
    let rules = args.rules.map(|typed| history::ruleset_name(played(), catalog, &typed));
    let query = Query { rules: rules.transpose()?, words: args.words, month: args.month };
    if args.json {
        let games = games.iter().filter(|game| query.includes(game));
        return Ok(output::print_json_lines(games.map(facts))?);
    }
    let settings = home.usable_settings().0;
    let painter = repl::painter(catalog, None, &settings)?;
    let lines = query.report(&painter, home, &settings, &games, None);
    Ok(output::print_drawn(&painter, &lines)?)
}

fn facts(game: &PastGame) -> serde_json::Value {
    let result = game.result.as_ref();
    json!({
        "game": game.number,
        "rules": game.variant.rules,
        "words": game.variant.words,
        "date": game.date.to_string(),
        "daily": game.daily,
        "elsewhere": game.is_elsewhere,
        "won": result.is_some_and(|result| result.is_won),
        "guesses": result.map(|result| result.guesses),
        "score": result.map(|result| result.score),
    })
}
