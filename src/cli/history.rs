//! `polydle history`.

use std::io::Write;

use jiff::civil::Date;
use serde_json::json;

use super::{Status, output, viewing};
use crate::player::GameRequest;
use crate::player::home::{self, Home, ScanDepth};
use crate::repl;
use crate::repl::history::{self, Query, Reader};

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

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let (catalog, now) = (super::catalog(), home::now());
    let home = Home::new(&catalog);
    let library = home.library(ScanDepth::Thorough);
    library.warning().inspect(|warning| output::warning(warning));
    let games = library.history(now.time_zone());
    let name = |typed: &str| {
        history::ruleset_name(games.iter().map(|game| game.variant.rules.as_str()), &catalog, typed)
    };
    let rules = args.rules.as_deref().map(name).transpose()?;
    let query = Query { rules, words: args.words, month: args.month };

    let mut out = output::stdout();
    if args.json {
        for game in games.iter().filter(|game| query.includes(game)) {
            let result = game.result.as_ref();
            let facts = json!({
                "game": game.number,
                "rules": game.variant.rules,
                "words": game.variant.words,
                "date": game.date.to_string(),
                "daily": game.daily,
                "elsewhere": game.is_elsewhere,
                "won": result.is_some_and(|result| result.is_won),
                "guesses": result.map(|result| result.guesses),
                "score": result.map(|result| result.score),
            });
            output::json(&mut out, &facts)?;
        }
    } else {
        let settings = home.usable_settings().0;
        let painter = viewing::painter(&catalog, None, &settings)?;
        let variant =
            |words| GameRequest::variant(home, &settings, (query.rules.as_deref(), words), &[]);
        let (usual, asked) = (variant(None), variant(query.words.as_deref()));
        let reader = (Reader::Shell, [usual.as_ref(), asked.as_ref()], now.date());
        let lines = history::report(&painter, &games, &query, reader, repl::columns());
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    out.flush()?;
    Ok(Status::Fine)
}
