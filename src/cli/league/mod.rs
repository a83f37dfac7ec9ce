//! `polydle league`.

mod layout;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use jiff::civil::Date;

use self::layout::{table, write_csv};
use super::replays::{self, ReplayOptions, inputs};
use super::{Status, output};
use crate::catalog::{Catalog, CatalogError};
use crate::game::Difficulty;
use crate::home::Home;
use crate::league::{Filter, League, LeftOut, Series, Standings, remarks, title};
use crate::replay::RefereeKey;
use crate::text::Name;

const EXAMPLES: &str = "\
Examples:
  polydle league chat.txt                                    Who is winning?
  polydle league chat.txt --from 2026-12-21 --to 2026-12-27  Who won the week?
  polydle league games/ --league office --score spare --csv  For a spreadsheet
  polydle league replays.txt --referee aoqqpp7tzyil4hlq3umoos6atft6jvrqtosq2xy53sdgiesvgg4a";

/// Rank the players of shared puzzles
///
/// Only valid replays count, and only a player's first attempt at each puzzle. A table holds one
/// kind of game: the one that most players played, unless --rules and --league say otherwise.
/// Everything that is left out is listed, with the reason.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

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

    /// Also count dailies that began more than a day outside their date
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

    /// Print the standings as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print one JSON object for each player
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let scoring = replays::scoring(&catalog, args.score.as_deref())?;
    let mut league = League::new(args.filter(&catalog)?, scoring);
    let mut verifier = args.replays.verifier(&catalog)?;
    let guard = Home::new(&catalog).guard();
    let (mut status, mut has_signed) = (Status::Fine, false);
    inputs::for_each(&catalog, &args.paths, |item| {
        match item {
            Ok((file, replay)) => {
                let mut report = verifier.verify(replay);
                guard.censor(&mut verifier, &mut report);
                status = status.max(replays::status_of(report.verdict));
                has_signed |= report.signed().is_some();
                let place = || format!("cannot score {file}:{}", report.line);
                league.add(file, &report).with_context(place)?;
            }
            Err(error) => status = replays::failure(&error),
        }
        Ok(())
    })?;
    if has_signed && args.referee.is_none() {
        output::notice("signed games count as a league's dailies only with --referee KEY");
    }
    let (standings, left_out) = league.finish();
    replays::conclude(args.print(standings.as_ref(), &left_out), status)
}

impl Args {
    fn filter(&self, catalog: &Catalog) -> anyhow::Result<Filter> {
        if let Some((from, to)) = self.from.zip(self.to).filter(|(from, to)| from > to) {
            bail!("--from {from} is after --to {to}");
        }
        Ok(Filter {
            rules: self.rules.as_deref().map(|rules| ruleset_name(catalog, rules)).transpose()?,
            boards: self.boards,
            guesses: self.guesses,
            difficulty: match (self.ultra, self.hard) {
                (true, _) => Difficulty::Ultra,
                (_, true) => Difficulty::Hard,
                _ => Difficulty::Normal,
            },
            league: self.league.clone(),
            referee: self.referee,
            from: self.from,
            to: self.to,
            series: self.game,
            challenges: self.challenges,
            allows_off_day: self.off_day,
        })
    }

    fn print(&self, standings: Option<&Standings>, left_out: &[LeftOut]) -> anyhow::Result<()> {
        let mut out = output::stdout();
        let rows = standings.map_or(&[][..], |standings| &standings.rows);
        if self.json {
            rows.iter().try_for_each(|row| output::json(&mut out, row))?;
        } else if self.csv {
            write_csv(&mut out, rows)?;
        } else if let Some(standings) = standings {
            writeln!(out, "{}\n\n{}\n", title(standings), table(standings))?;
        }
        if self.json || self.csv {
            out.flush()?;
            standings.iter().for_each(|standings| output::notice(title(standings)));
            remarks(standings, left_out).iter().for_each(output::notice);
        } else {
            remarks(standings, left_out).iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        }
        Ok(out.flush()?)
    }
}

/// A replay carries its own rules, so its ruleset need not be installed.
fn ruleset_name(catalog: &Catalog, rules: &str) -> anyhow::Result<Name> {
    catalog.ruleset(rules).map(|setup| setup.rules.name).or_else(|error| match rules.parse() {
        Ok(name) if matches!(error, CatalogError::Unknown { .. }) => {
            output::warning(error);
            Ok(name)
        }
        _ => Err(error.into()),
    })
}
