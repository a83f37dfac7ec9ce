//! `polydle arena`: bots on the same deals.

mod args;
mod json;
mod report;

use std::io::Write;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use indicatif::ProgressBar;

pub(crate) use self::args::Args;
use self::report::ArenaReport;
use super::{Status, destination, interrupt, output};
use crate::arena::Match;
use crate::catalog::files::AtomicFile;
use crate::catalog::{Catalog, Setup};
use crate::home::{self, Home};
use crate::script::{Bot, Kind};
use crate::text::count;

const DEFAULT_GAMES: u64 = 1000;

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let contest = args.contest(&catalog)?;
    let planned = contest.deals.end - contest.deals.start;
    let (interrupted, bar) = interrupt::watch(|| output::progress(planned, "Playing"))?;
    let bots =
        args.bots.iter().map(|bot| load(&catalog, bot, &bar)).collect::<Result<Vec<_>, _>>()?;
    let mut record = args.record.as_deref().map(|path| open_record(&catalog, path)).transpose()?;

    let should_continue = || {
        bar.inc(1);
        !interrupted.load(Relaxed)
    };
    let started = Instant::now();
    let standings =
        contest.play(&bots, record.as_mut().map(|file| file as &mut dyn Write), &should_continue);
    let time = started.elapsed();
    bar.finish_and_clear();
    let standings = standings?;
    let recorded = record.map_or(Ok(()), AtomicFile::commit);

    let report =
        ArenaReport { args: &args, contest: &contest, bots: &bots, standings: &standings, time };
    let printed = if args.json { json::print(&report) } else { output::print(&report) };
    let printed = printed.map_err(anyhow::Error::from);
    report.failures().for_each(output::warning);
    recorded?;
    printed.or_else(|error| if output::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;

    let mut status = Status::Fine;
    if standings.games() < planned {
        output::warning(format!(
            "stopped after {}",
            count(standings.games() as usize, "deal", "deals")
        ));
        status = Status::Incomplete;
    }
    if standings.tallies.iter().any(|tally| tally.forfeits > 0) {
        status = Status::Wrong;
    }
    Ok(status)
}

fn open_record(catalog: &Catalog, path: &Path) -> anyhow::Result<AtomicFile> {
    destination::check(catalog, "--record", path, destination::Output::Replay)?;
    Ok(AtomicFile::create(path)?)
}

fn load(catalog: &Catalog, name_or_path: &str, bar: &ProgressBar) -> anyhow::Result<Bot> {
    let bar = bar.clone();
    let script = catalog.script(Kind::Bot, name_or_path)?.printing_to(move |line| {
        bar.suspend(|| writeln!(std::io::stderr(), "{line}").ok());
    });
    Ok(Bot::new(script)?)
}

impl Args {
    fn contest(&self, catalog: &Catalog) -> anyhow::Result<Match> {
        let Setup { rules, list, .. } = self.changes.setup(catalog, &self.rules)?;
        let games = match self.games {
            Some(games) => games,
            // An adversary has no deals, so a second game would only repeat the first.
            None if rules.adversary => 1,
            None if self.all => (list.answers().len() / rules.hand()).max(1) as u64,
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
}
