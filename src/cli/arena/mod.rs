//! `polydle arena`: bots on the same deals.

mod args;
mod recorded;
mod report;
mod rows;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};

pub(crate) use self::args::Args;
use self::recorded::Recorded;
use super::destination::{self, Output};
use super::{Status, interrupt, output, replays};
use crate::bots::arena::{self, Deals, Entrants, GameResult, Judging, Match, Summary, json, page};
use crate::bots::{BotSpec, Limits, WatchCommand};
use crate::catalog::files::{self, AtomicFile};
use crate::catalog::{Catalog, Setup};
use crate::player::home::{self, Home};
use polydle_core::text::shell_word;

pub(crate) fn run(args: Args) -> Result<Status> {
    let is_csv = |bot: &&String| args.csv && files::extension(bot.as_ref()) == "csv";
    if let Some(file) = args.bots.iter().find(is_csv) {
        bail!("--csv prints to standard output; to keep the rows, add `> {}`", shell_word(file));
    }
    let catalog = super::catalog();
    // A bot may set off the search for an opener.
    args.jobs.limit_all();
    let recorded = Recorded::read(&args, &catalog)?;
    let recordings = recorded.as_ref().map_or(&[][..], |it| &it.recordings);
    let contest = contest(&args, &catalog, recorded.as_ref())?;
    let weights = args.weights.read(contest.solver.list())?;
    let (interrupt, bar) = interrupt::watch(|| match args.sprt {
        Some(_) => output::counter("Playing"),
        None => output::progress(contest.deals.len(), "Playing"),
    })?;
    let limits = Limits { interrupt: Some(interrupt), ..args.programs.limits() };
    let load = |bot: BotSpec| {
        let (bot, bar) = (if args.profile { bot.profiled() } else { bot }, bar.clone());
        bot.load(limits, move |line| bar.suspend(|| output::pass_on(line)))
    };
    let sweep = args.inputs.sweep(weights.clone());
    let entrants =
        Entrants::load(&catalog, &args.bots, args.baseline.as_ref(), recordings, &sweep, load)?;
    let has_lua = entrants.bots.iter().any(|bot| bot.lua().is_some());
    ensure!(has_lua || !args.profile, "--profile counts the steps of Lua bots, and there is none");
    if let Some(path) = &args.record {
        let check = |file| destination::check_is_not(file, "--record", path, Output::Match);
        recordings.iter().try_for_each(|it| check(&it.file))?;
    }
    let judging = Judging::new(&contest.rules, &entrants, args.by, weights, args.sprt)?;
    let open = |flag, path: Option<&Path>, output| path.map(|it| open(&catalog, flag, it, output));
    let mut record = open("--record", args.record.as_deref(), Output::Match).transpose()?;
    let page = open("--html", args.html.as_deref(), Output::Page("arena")).transpose()?;

    // When the reader of the rows goes away, the match goes on only if it has a file to write.
    let mut rows = args.csv.then(|| Ok(csv::Writer::from_writer(output::stdout())));
    let (is_unread, recording) = (AtomicBool::new(false), record.is_some());
    let mut take = |games: &[GameResult]| -> io::Result<()> {
        if let Some(Ok(out)) = &mut rows
            && let Err(error) = rows::write(out, &entrants.labels, &judging, games)
        {
            rows = Some(Err(error));
            is_unread.store(!recording && page.is_none(), Relaxed);
        }
        let Some(record) = &mut record else { return Ok(()) };
        let mut replays = games.iter().filter_map(|game| game.replay.as_ref());
        replays.try_for_each(|replay| record.write_all(replay.as_bytes()))
    };
    let should_continue = || {
        bar.inc(1);
        !interrupt.load(Relaxed) && !is_unread.load(Relaxed)
    };
    let played =
        contest.play(&entrants.bots, judging.clone(), recording, &mut take, &should_continue);
    bar.finish_and_clear();
    let mut standings = played?;
    // After Ctrl-C, the error is only that a program's game was cut short.
    let error =
        standings.error.take().filter(|_| !interrupt.load(Relaxed)).map(anyhow::Error::from);
    if standings.games() == 0 {
        error.map_or(Ok(()), Err)?;
        output::warning("stopped before the first deal was played");
        return Ok(Status::Incomplete);
    }
    let committed = record.map_or(Ok(()), AtomicFile::commit);

    let (rules, changes, weights) = (args.rules(), &args.changes, args.weights.path());
    let command = WatchCommand { catalog: &catalog, rules, changes, weights, limits };
    let (contest, entrants, standings) = (&contest, &entrants, &standings);
    let recording = recordings.first().filter(|_| args.rules.is_none()).map(|it| &**it);
    let summary =
        Summary { contest, entrants, standings, command, recording, show_path: |path| path };
    let printed = print(&summary, args.json, rows);
    summary.failures().into_iter().for_each(output::warning);
    if let Some((file, path)) = page.zip(args.html.as_ref()) {
        write_page(&summary, file)?;
        output::notice(format!("wrote {}", path.display()));
    }
    committed?;
    replays::conclude(printed, conclude(&summary, error))
}

fn contest(args: &Args, catalog: &Catalog, recorded: Option<&Recorded>) -> Result<Match> {
    let (setup, seed) = match recorded {
        Some(it) => (it.setup.clone(), it.seed.clone()),
        None => (args.changes.setup(catalog, args.rules())?, args.seed.clone()),
    };
    ensure!(seed.is_some() || args.deal.len() < 2, "a list of deals needs their --seed");
    let (seed, deals) = (seed.map_or_else(home::random_seed, Ok)?, deals(args, &setup, recorded)?);
    if let Some(recorded) = recorded {
        (0..deals.len()).try_for_each(|game| recorded.check_has(deals.at(game)))?;
    }
    let spoilers = Home::new(catalog).spoilers();
    let allow = |deals| spoilers.allow_deals(&setup.rules, &setup.list, &seed, deals);
    match &deals {
        Deals::Run(deals) => allow(deals.clone())?,
        Deals::Picked(deals) => deals.iter().try_for_each(|&deal| allow(deal..deal + 1))?,
    }
    let solver = catalog.solver(&setup.list);
    Ok(Match { rules: setup.rules, solver, seed, deals, jobs: args.jobs.count() })
}

fn deals(args: &Args, setup: &Setup, recorded: Option<&Recorded>) -> Result<Deals> {
    if args.deal.len() > 1 {
        ensure!(
            args.games.is_none() && !args.all,
            "a list of deals leaves nothing to --games or --all"
        );
        return Ok(Deals::of(args.deal.iter().copied().collect()));
    }
    let first = args.deal.first().copied().unwrap_or(0);
    let Some(recorded) = recorded.filter(|_| !args.all) else {
        let games =
            args.games.unwrap_or(arena::default_games(setup, args.all, args.sprt.is_some()));
        return Ok(Deals::Run(first..first + games));
    };
    args.deal.iter().try_for_each(|&deal| recorded.check_has(deal))?;
    let most = args.games.map_or(usize::MAX, |games| games as usize);
    let deals = BTreeSet::from_iter(recorded.deals().filter(|&deal| deal >= first).take(most));
    let shared = deals.len();
    ensure!(shared > 0, "there is no deal that every player of the replays has played");
    ensure!(
        args.games.is_none() || shared == most,
        "the replays have only {shared} of those deals"
    );
    Ok(Deals::of(deals))
}

fn open(catalog: &Catalog, flag: &str, path: &Path, output: Output) -> Result<AtomicFile> {
    destination::check(catalog, flag, path, output)?;
    Ok(AtomicFile::create(path)?)
}

fn print(
    summary: &Summary,
    as_json: bool,
    rows: Option<csv::Result<csv::Writer<impl Write>>>,
) -> Result<()> {
    let mut objects = (0..summary.entrants.bots.len()).map(|bot| json::describe(summary, bot));
    match rows {
        Some(rows) => rows?.flush()?,
        None if as_json => objects.try_for_each(|object| output::print_json(&object))?,
        None => output::print(report::text(summary))?,
    }
    Ok(())
}

fn write_page(summary: &Summary, mut file: AtomicFile) -> io::Result<()> {
    let reviews = (0..summary.entrants.bots.len()).flat_map(|bot| summary.hardest(bot)).count();
    let progress = output::progress(reviews as u64, "Reviewing");
    file.write_all(page::document(summary, &|| progress.inc(1)).as_bytes())?;
    file.commit()
}

fn conclude(summary: &Summary, error: Option<anyhow::Error>) -> Status {
    let shortfall = summary.shortfall().inspect(|why| output::warning(why));
    match error {
        Some(error) => replays::failure(error),
        None if summary.standings.tallies.iter().any(|tally| tally.forfeits > 0) => Status::Wrong,
        None if shortfall.is_some() => Status::Incomplete,
        None => Status::Fine,
    }
}
