//! `polydle league`.

mod form;

use std::path::PathBuf;

use anyhow::Result;
use jiff::civil::Date;

use self::form::Form;
use super::output;
use super::replays::ReplayOptions;
use super::status::{self, Status};
use crate::catalog::{Catalog, CatalogError, Kind};
use crate::league::chat::{DateOrder, Site};
use crate::league::{self, Filter, Group, Options, Scoring, Series};
use crate::player::home;
use crate::player::home::inputs::Input;
use polydle_core::game::Difficulty;
use polydle_core::replay::RefereeKey;
use polydle_core::text::Name;

/// Rank the players of shared puzzles
///
/// Reads replays, and exports of WhatsApp, Telegram, Slack, Discord and Messenger. A chat with no
/// replays gives the table of its most played site, whose results are claimed: nothing proves a
/// share.
///
/// Only valid replays count, and only a player's first attempt at each puzzle. A table holds one
/// kind of game: the one that most players played, unless --rules and --league say otherwise.
/// Everything that is left out is listed, with the reason.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle league chat.txt                                    Who is winning?
  polydle league chat.txt --from 2026-12-21 --to 2026-12-27  Who won the week?
  polydle league WhatsApp.zip --site octordle --narrow       To post back
  polydle league result.json --group family --html out.html  By your own rules, with charts
  polydle league games/ --league office --score spare --csv  For a spreadsheet
  polydle league replays.txt --referee aoqqpp7tzyil4hlq3umoos6atft6jvrqtosq2xy53sdgiesvgg4a")]
pub(crate) struct Args {
    /// Replays, a chat's export (zipped or not), folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Rank the shares of this site: wordle, octordle, octordle-sequence, quordle and others
    #[arg(long, value_name = "SITE", value_parser = Site::named, conflicts_with_all = [
        "rules", "league", "referee", "game", "challenges", "boards", "guesses", "ultra",
    ])]
    site: Option<&'static Site>,
    /// Use a group's own rules: a name or a file from `polydle new league`
    #[arg(long, value_name = "FILE")]
    group: Option<String>,
    /// How the export writes dates, where the file cannot tell: dmy, mdy or ymd
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Only games of this ruleset
    #[arg(long, value_name = "RULES")]
    rules: Option<String>,
    /// Only the dailies of this league
    #[arg(long, value_name = "NAME")]
    league: Option<Name>,
    /// Only games that the referee with this public key signed, each on the day that it names
    #[arg(long, value_name = "KEY", conflicts_with = "challenges")]
    referee: Option<RefereeKey>,
    /// Only games of this day or later
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<Date>,
    /// Only games of this day or earlier
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<Date>,
    /// Which game of each day's series counts, or `all`
    #[arg(long, value_name = "N", default_value = "1")]
    game: Series,
    /// Rank challenges and other shared puzzles instead of dailies
    #[arg(long, conflicts_with = "league")]
    challenges: bool,
    /// Also count dailies that were played outside their date, and shares posted over a day late
    #[arg(long)]
    off_day: bool,
    /// Only games with this many boards
    #[arg(long, value_name = "N")]
    boards: Option<usize>,
    /// Only games with this many guesses allowed
    #[arg(long, value_name = "N")]
    guesses: Option<usize>,
    /// Only games in hard or ultra mode
    #[arg(long)]
    hard: bool,
    /// Only games in ultra mode
    #[arg(long)]
    ultra: bool,
    /// Score each game with this script
    #[arg(long, value_name = "SCRIPT")]
    score: Option<String>,
    #[command(flatten)]
    replays: ReplayOptions,
    #[command(flatten)]
    form: Form,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let group = args.group.map(|name| Group::load(catalog, &catalog.find(Kind::Group, &name)?));
    let group = group.transpose()?.unwrap_or_default();
    let scoring = Scoring::named(catalog, args.score.as_deref())?;
    let filter = Filter {
        today: home::now().date(),
        site: args.site,
        rules: args.rules.map(|rules| ruleset_name(catalog, &rules)).transpose()?,
        boards: args.boards,
        guesses: args.guesses,
        difficulty: match (args.ultra, args.hard) {
            (true, _) => Difficulty::Ultra,
            (_, true) => Difficulty::Hard,
            _ => Difficulty::Normal,
        },
        league: args.league,
        referee: args.referee,
        from: args.from,
        to: args.to,
        series: args.game,
        challenges: args.challenges,
        allows_off_day: args.off_day,
    };
    let mut verifier = args.replays.verifier(catalog, false)?;
    let inputs = args.paths.iter().map(|path| Input::named(catalog, path));
    let options = Options { filter, scoring, group, date_order: args.date_order };
    let mut results = league::table(inputs, options, |replay| Ok(verifier.verify(replay)))?;
    results.errors.drain(..).for_each(status::fail);
    results.warnings.iter().for_each(output::warning);
    if results.has_signed && args.referee.is_none() {
        output::notice("signed games count as a league's dailies only with --referee KEY");
    }
    results.verdict.map_or(Status::Fine, Status::of).raise();
    args.form.print(catalog, &results)
}

/// A replay carries its own rules, so its ruleset need not be installed.
fn ruleset_name(catalog: &Catalog, rules: &str) -> Result<Name> {
    catalog.ruleset(rules).map(|setup| setup.rules.name).or_else(|error| match rules.parse() {
        Ok(name) if matches!(error, CatalogError::Unknown { .. }) => {
            output::warning(error);
            Ok(name)
        }
        _ => Err(error.into()),
    })
}
