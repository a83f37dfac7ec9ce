use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::destination::Destination;
use super::output;
use super::replays::ReplayOptions;
use super::status::{self, Status};
use super::table::{Table, inert};
use crate::catalog::{Catalog, CatalogError, Kind};
use crate::league::chat::DateOrder;
use crate::league::{
    self, Filter, Finding, Group, Options, Results, Row, Scoring, Standings, page,
};
use crate::player::home;
use crate::player::home::inputs::Input;
use polydle_core::text::Name;

/// A week. With more puzzles than this, the table has no column for each.
const MAX_COLUMNS: usize = 7;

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
    /// Use a group's own rules: a name or a file from `polydle new league`
    #[arg(long, value_name = "FILE")]
    group: Option<String>,
    /// How the export writes dates, where the file cannot tell: dmy, mdy or ymd
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Only games of this ruleset
    #[arg(long, value_name = "RULES")]
    rules: Option<String>,
    #[command(flatten)]
    filter: Filter,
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
    let rules = args.rules.map(|rules| ruleset_name(catalog, &rules)).transpose()?;
    let filter = Filter { today: home::now().date(), rules, ..args.filter };
    let mut verifier = args.replays.verifier(catalog, false)?;
    let inputs = args.paths.iter().map(|path| Input::named(catalog, path));
    let options = Options { filter, scoring, group, date_order: args.date_order };
    let mut results = league::table(inputs, options, |replay| Ok(verifier.verify(replay)))?;
    results.errors.drain(..).for_each(status::fail);
    results.warnings.iter().for_each(output::warning);
    if results.has_signed && args.filter.referee.is_none() {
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

#[derive(clap::Args)]
struct Form {
    /// Give a row for every game found, share or replay, in place of the standings
    #[arg(long, conflicts_with_all = ["narrow", "html"])]
    each: bool,
    /// Print the standings narrow enough to post in a chat
    #[arg(long, conflicts_with_all = ["csv", "json", "html"])]
    narrow: bool,
    /// Write a web page with standings over time, streaks, head-to-head records and distributions
    /// (- for standard output)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "json"])]
    html: Option<PathBuf>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object for each player, or with --each for each game
    #[arg(long)]
    json: bool,
}

impl Form {
    fn print(&self, catalog: &Catalog, results: &Results) -> Result<()> {
        if self.each {
            return self.print_each(results);
        } else if let Some(path) = &self.html {
            Destination::Page("league").write(catalog, path, &[], &page::document(results))?;
            if path == "-" {
                return Ok(());
            }
        }
        let (mut out, standings) = (output::stdout(), results.standings.as_ref());
        let rows = standings.map_or(&[][..], |standings| &standings.rows);
        match standings {
            _ if self.json => rows.iter().try_for_each(|row| output::json(&mut out, row))?,
            _ if self.csv => write_csv(&mut out, rows)?,
            Some(standings) if self.narrow => writeln!(out, "{}", league::narrow(standings))?,
            Some(standings) => {
                writeln!(out, "{}\n\n{}\n", league::title(standings), table(standings))?
            }
            None => {}
        }
        if self.json || self.csv || self.narrow {
            out.flush()?;
            standings
                .iter()
                .filter(|_| !self.narrow)
                .for_each(|it| output::notice(league::title(it)));
            results.remarks(false).iter().for_each(output::notice);
        } else {
            results.remarks(false).iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        }
        Ok(out.flush()?)
    }

    fn print_each(&self, results: &Results) -> Result<()> {
        let (games, others): (Vec<_>, Vec<_>) = results.findings.iter().partition(|it| it.is_game);
        for Finding { location, reason, .. } in others {
            output::notice(format!("{}: {}", location.file, reason.as_deref().unwrap_or_default()));
        }
        let mut out = output::stdout();
        if self.json {
            games.iter().try_for_each(|game| output::json(&mut out, game))?;
        } else if self.csv {
            write_each_csv(&mut out, &games)?;
        } else {
            writeln!(out, "{}", each(&games))?;
        }
        Ok(out.flush()?)
    }
}

fn table(standings: &Standings) -> Table {
    let rounds = if standings.rounds.len() <= MAX_COLUMNS { &standings.rounds[..] } else { &[] };
    let headings = rounds.iter().zip(1..).map(|(round, number)| match round {
        Some((date, 1)) => format!(">{}", date.strftime("%m-%d")),
        Some((date, game)) => format!(">{}#{game}", date.strftime("%m-%d")),
        None => format!(">#{number}"),
    });
    let totals = [">rank", "player", ">games", ">wins", ">hints", ">score"].map(str::to_owned);
    let mut table = Table::new(totals.into_iter().chain(headings));
    for row in &standings.rows {
        let results = (0..rounds.len()).map(|round| match row.results.get(&round) {
            Some(result) if result.hints > 0 => format!("*{}", result.score),
            Some(result) => result.score.to_string(),
            None => "-".to_owned(),
        });
        let Row { player, games, wins, hints, score, .. } = row;
        let totals: [&dyn ToString; 6] = [&row.place(), player, games, wins, hints, score];
        table.row(totals.into_iter().map(ToString::to_string).chain(results));
    }
    table
}

fn write_csv(out: impl Write, rows: &[Row]) -> csv::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(["rank", "player", "games", "wins", "score", "missed", "hints"])?;
    for Row { rank, player, games, wins, score, missed, hints, .. } in rows {
        csv.serialize((rank, inert(player), games, wins, score, missed, hints))?;
    }
    Ok(csv.flush()?)
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn each(findings: &[&Finding]) -> Table {
    let mut table = Table::new(["player", "site", ">puzzle", "date", "result", ">score", "note"]);
    for Finding { player, site, puzzle, date, won, guesses, score, reason, flag, .. } in findings {
        let site = site.map_or("replay".to_owned(), |site| format!("{site} (claimed)"));
        let result = guesses.map(|it| format!("won in {it}")).or(won.map(|_| "lost".to_owned()));
        let reason = reason.as_ref().map(|reason| format!("left out: {reason}"));
        let notes = Vec::from_iter(reason.as_deref().into_iter().chain(*flag)).join("; ");
        let player = text(player.as_ref());
        table.row([player, site, text(*puzzle), text(*date), text(result), text(*score), notes]);
    }
    table
}

fn write_each_csv(out: impl Write, findings: &[&Finding]) -> csv::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record("player site puzzle date won guesses score counted reason".split(' '))?;
    for it in findings {
        // A reason may quote a name.
        let [player, reason] =
            [text(it.player.as_ref()), text(it.public_reason.as_ref())].map(|it| inert(&it));
        let (date, score) = (text(it.date), text(it.score));
        csv.serialize((
            player, it.site, it.puzzle, date, it.won, it.guesses, score, it.counted, reason,
        ))?;
    }
    Ok(csv.flush()?)
}
