use anyhow::{Error, Result, anyhow};

use super::output;
use super::replays::ReplayOptions;
use crate::catalog::{Catalog, RuleOptions};
use crate::player::home::{self, Home, ScanDepth, Told, Totals};
use crate::player::{GameRequest, read_date};
use crate::repl::{self, stats};
use polydle_core::audit::Facts;

/// Keep a game that you played elsewhere, or carry in that site's totals
///
/// It then counts in `stats` under the mode `elsewhere`, and is in `history` and the coach.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle log wordle slate crony abase                  The last word won
  polydle log dordle slate plant candy --answers plant,candy --date yesterday
  polydle log wordle --totals 0,12,98,170,90,28 --lost 14 --streak 31 --best 77")]
pub(crate) struct Args {
    /// The ruleset, by name or path
    rules: String,
    /// Your guesses, in order
    #[arg(required_unless_present = "totals", conflicts_with = "carried", value_delimiter = ',')]
    guess: Vec<String>,
    /// The answers, one for each board [default: the last guess]
    #[arg(long, value_name = "W,W…", value_delimiter = ',', conflicts_with = "carried")]
    answers: Vec<String>,
    /// The day of the game, or the last that the totals count [default: today, or yesterday]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<String>,
    /// Replace the game that is kept for that day
    #[arg(long)]
    replace: bool,
    /// Print the object of `verify --json`, or for totals that of `stats --json`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    carried: Carried,
    #[command(flatten)]
    changes: RuleOptions,
}

#[derive(clap::Args)]
#[group(id = "carried", requires = "totals")]
struct Carried {
    /// Your wins there in 1 guess, in 2, and so on. They replace any given before
    #[arg(long, value_name = "N,N…", value_delimiter = ',', help_heading = "Totals")]
    totals: Vec<u32>,
    /// The games that you lost
    #[arg(long, value_name = "N", help_heading = "Totals")]
    lost: Option<u32>,
    /// Your streak of days
    #[arg(long, value_name = "N", help_heading = "Totals")]
    streak: Option<u32>,
    /// Your longest streak
    #[arg(long, value_name = "N", help_heading = "Totals")]
    best: Option<u32>,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let home = Home::new(catalog);
    let (settings, today) = (home.usable_settings().0, home.system.now().date());
    let request = GameRequest::elsewhere(Some(args.rules), args.changes);
    let setup = request.resolve(home, &settings, &[])?.setup;
    let usual_day = if args.guess.is_empty() { "yesterday" } else { "today" };
    let date = read_date(args.date.as_deref().unwrap_or(usual_day), today).map_err(Error::msg)?;
    let painter = repl::painter(catalog, None, &settings)?;
    let tally = || home.library(ScanDepth::Quick).tally_elsewhere(&setup, today);

    if args.guess.is_empty() {
        let Carried { totals: wins, lost, streak, best } = args.carried;
        let (lost, streak) = (lost.unwrap_or(0), streak.unwrap_or(0));
        let (words, best) = (setup.list.name().clone(), best.unwrap_or(streak));
        home.keep_totals(&setup, &Totals { words, date, wins, lost, streak, best })?;
        if args.json {
            return Ok(output::print_json(&tally())?);
        }
        let lines = stats::report(&painter, tally().as_slice(), None);
        return Ok(output::print_drawn(&painter, &lines)?);
    }

    let told =
        Told { setup: setup.clone(), guesses: args.guess, answers: args.answers, seen: None };
    let logged = home.log(&told, date, settings.player.clone(), args.replace);
    let (path, record) = logged.map_err(|error| match error.downcast_ref() {
        Some(home::Error::Logged { .. }) => anyhow!("{error}; --replace replaces it"),
        _ => error,
    })?;
    if args.json {
        let loaded = ReplayOptions::default().load(catalog, &path, true)?;
        return Ok(output::print_json(&Facts::of(&loaded.file, &loaded.report).to_map())?);
    }
    let game = record.game();
    for &word in game.history().iter().filter(|&&word| !game.list().is_listed(word)) {
        let (word, list) = (game.list().capitals(word), game.list().name());
        let advice = "if it is a slip, log again with --replace";
        output::notice(format!("{word} is not on the list {list}; {advice}"));
    }
    let review = repl::review_of(catalog, &record, settings.by);
    let mut lines = vec![format!("Kept as your {} of {date}.", setup.rules.name)];
    lines.extend(painter.result(&record, repl::columns()));
    lines.extend(tally().as_ref().map(stats::in_brief));
    lines.push(String::new());
    lines.extend(painter.summary(&review, repl::columns()));
    Ok(output::print_drawn(&painter, &lines)?)
}
