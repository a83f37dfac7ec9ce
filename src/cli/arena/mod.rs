//! `polydle arena`: bots on the same deals.

mod args;
mod chart;
mod entrants;
mod json;
mod page;
mod report;
mod rows;
mod summary;

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

pub(crate) use self::args::Args;
use self::entrants::{Entrants, Surroundings};
use self::rows::Rows;
use self::summary::Summary;
use super::destination::{self, Output};
use super::{Status, interrupt, output};
use crate::arena::{GameResult, Judging, Match, Sprt, Standings};
use crate::catalog::files::AtomicFile;
use crate::catalog::{Catalog, Setup};
use crate::home::{self, Home};
use crate::text::count;

const DEFAULT_GAMES: u64 = 1000;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

pub(crate) fn run(args: Args) -> Result<Status> {
    let catalog = super::catalog();
    // A bot may set off the search for an opener.
    args.jobs.limit_all();
    let contest = args.contest(&catalog)?;
    let (list, planned) = (contest.solver.list(), contest.deals.end - contest.deals.start);
    let weights = args.weights.read(list)?;
    let (interrupt, bar) = interrupt::watch(|| match args.sprt {
        Some(_) => output::counter("Playing"),
        None => output::progress(planned, "Playing"),
    })?;
    let around =
        Surroundings { catalog: &catalog, list, weights: weights.as_ref(), bar: &bar, interrupt };
    let entrants = Entrants::load(&args, &around)?;
    let judging = Judging { weights, ..args.judging(&contest, &entrants)? };
    let open = |flag, path: Option<&Path>, output| path.map(|it| open(&catalog, flag, it, output));
    let mut record = open("--record", args.record.as_deref(), Output::Match).transpose()?;
    let page = open("--html", args.html.as_deref(), Output::Page("arena")).transpose()?;

    let started = Instant::now();
    let played = play(&args, &contest, &entrants, &judging, record.as_mut(), (interrupt, &bar));
    let time = started.elapsed();
    bar.finish_and_clear();
    let (standings, rows_written) = played?;
    if standings.games() == 0 {
        output::warning("stopped before the first deal was played");
        return Ok(Status::Incomplete);
    }
    let recorded = record.map_or(Ok(()), AtomicFile::commit);

    let (contest, entrants, standings) = (&contest, &entrants, &standings);
    let summary = Summary { args: &args, contest, entrants, standings, time };
    let printed = match (args.json, args.csv) {
        (true, _) => json::print(&summary).map_err(Into::into),
        (_, true) => rows_written,
        _ => output::print(report::text(&summary)).map_err(Into::into),
    };
    summary.failures().for_each(output::warning);
    if let Some((mut file, path)) = page.zip(args.html.as_ref()) {
        file.write_all(page::document(&summary).as_bytes())?;
        file.commit()?;
        output::notice(format!("wrote {}", path.display()));
    }
    recorded?;
    printed.or_else(|error| if output::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(conclude(&summary, planned))
}

fn open(catalog: &Catalog, flag: &str, path: &Path, output: Output) -> Result<AtomicFile> {
    destination::check(catalog, flag, path, output)?;
    Ok(AtomicFile::create(path)?)
}

/// Plays the match, and also gives how the writing of `--csv` went.
fn play(
    args: &Args,
    contest: &Match,
    entrants: &Entrants,
    judging: &Judging,
    mut record: Option<&mut AtomicFile>,
    (interrupt, bar): (&AtomicBool, &ProgressBar),
) -> Result<(Standings, Result<()>)> {
    let mut rows = args.csv.then(|| Ok(Rows::new(output::stdout(), &entrants.labels, judging)));
    // When the reader of the rows goes away, the match goes on only if it has a file to write.
    let (is_unread, has_files) = (AtomicBool::new(false), record.is_some() || args.html.is_some());
    let recording = record.is_some();
    let mut take = |games: &[GameResult]| -> io::Result<()> {
        if let Some(Ok(writer)) = &mut rows
            && let Err(error) = writer.write(games)
        {
            rows = Some(Err(anyhow::Error::from(error)));
            is_unread.store(!has_files, Relaxed);
        }
        let Some(record) = &mut record else { return Ok(()) };
        let mut replays = games.iter().filter_map(|game| game.replay.as_ref());
        replays.try_for_each(|replay| record.write_all(replay.as_bytes()))
    };
    let should_continue = || {
        bar.inc(1);
        !interrupt.load(Relaxed) && !is_unread.load(Relaxed)
    };
    let standings =
        contest.play(&entrants.bots, judging, recording, &mut take, &should_continue)?;
    bar.finish_and_clear();
    Ok((standings, rows.map_or(Ok(()), |rows| Ok(rows?.finish()?))))
}

fn conclude(Summary { args, standings, .. }: &Summary, planned: u64) -> Status {
    let deals = count(standings.games() as usize, "deal", "deals");
    let shortfall = match args.sprt {
        Some(_) => (!standings.is_decided())
            .then(|| format!("the sequential test has not decided after {deals}")),
        None => (standings.games() < planned).then(|| format!("stopped after {deals}")),
    };
    shortfall.iter().for_each(output::warning);
    match shortfall {
        _ if standings.tallies.iter().any(|tally| tally.forfeits > 0) => Status::Wrong,
        Some(_) => Status::Incomplete,
        None => Status::Fine,
    }
}

impl Args {
    fn contest(&self, catalog: &Catalog) -> Result<Match> {
        let Setup { rules, list, .. } = self.changes.setup(catalog, &self.rules)?;
        ensure!(
            !rules.adversary || self.sprt.is_none() && self.weights.path().is_none(),
            "an adversary is dealt no answers, so --sprt and --weights do not apply"
        );
        let games = match self.games {
            Some(games) => games,
            // An adversary has no deals, so a second game would only repeat the first.
            None if rules.adversary => 1,
            None if self.all => (list.answers().len() / rules.hand()).max(1) as u64,
            None if self.sprt.is_some() => DEFAULT_SPRT_GAMES,
            None => DEFAULT_GAMES,
        };
        let deals = self.deal..self.deal + games;
        let seed = match &self.seed {
            Some(seed) => seed.clone(),
            None => home::random_seed()?,
        };
        Home::new(catalog).guard().allow_deals(&rules, &list, &seed, deals.clone())?;
        Ok(Match { rules, solver: catalog.solver(&list), seed, deals, jobs: self.jobs.count() })
    }

    fn judging(&self, contest: &Match, entrants: &Entrants) -> Result<Judging> {
        let (by, last) = (self.by, entrants.bots.len() - 1);
        ensure!(
            self.sprt.is_none() || last > 0,
            "--sprt compares bots; name a second one, or give --baseline"
        );
        let sprt = self.sprt.map(|delta| Sprt::new(delta, &contest.rules, by));
        // A test must know its baseline before the games show who leads.
        Ok(Judging { by, weights: None, baseline: entrants.baseline.or(sprt.map(|_| last)), sprt })
    }
}
