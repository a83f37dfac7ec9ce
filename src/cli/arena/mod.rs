//! `polydle arena`: bots on the same deals.

mod recorded;
mod report;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail, ensure};

use self::recorded::Recorded;
use super::destination::Destination;
use super::options::{BotInputs, Jobs, objectives};
use super::status::Status;
use super::word_file::WeightsOption;
use super::{interrupt, output};
use crate::bots::arena::{Deals, Entrants, GameResult, Judging, Match, Summary, json, page};
use crate::bots::{BotSpec, Limits, WatchCommand};
use crate::catalog::files::{self, AtomicFile};
use crate::catalog::{Catalog, RuleOptions, Setup};
use crate::player::home::{self, Home};
use crate::repl;
use polydle_core::game::{MAX_DEAL, Seed};
use polydle_core::text::shell_word;
use polydle_solver::Objective;

const USUAL_RULES: &str = "octordle";

/// Play bots on the same deals, and compare them
///
/// A bot that makes an illegal move, fails or runs over its budget forfeits that game, and the
/// match goes on. Ctrl-C prints the results so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle arena entropy best
  polydle arena mine.lua entropy --rules wordle --all
  polydle arena \"exec:python3 bot.py\" entropy --rules wordle --retries 3
  polydle arena mine.lua --baseline entropy --by score --sprt 0.2
  polydle arena entropy best --games 200 --html report.html
  polydle arena lookahead --rules wordle --param width=1,2,4
  polydle arena slate.tree --rules wordle --all --json
  polydle arena first --games 100 --seed demo --record first.replay
  polydle arena mine.lua first.replay --deal 3,17,30 --profile")]
pub(crate) struct Args {
    /// Lua bots by name or path, strategy files, .replay files, or programs as exec:COMMAND
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// The ruleset, by name or path [default: octordle, or that of the replays]
    #[arg(long, value_name = "RULES", help_heading = "Rules")]
    rules: Option<String>,
    /// Play this many deals [default: 1000; with --sprt, at most a million]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_DEAL))]
    games: Option<u64>,
    /// Play one pass through the deck: on one board, every answer once
    #[arg(long, conflicts_with = "games")]
    all: bool,
    /// Shuffle the deck with this seed [default: a random one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<Seed>,
    /// Start at this deal, or play just these [default: 0]
    #[arg(long, value_name = "FIRST|N,N…", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DEAL))]
    deal: Vec<u64>,
    #[command(flatten)]
    jobs: Jobs,
    /// Write every game to this file as a replay, in deal order
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a page with charts, and reviews of the hardest deals
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one line of JSON for each bot
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each game
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Show where each Lua bot's steps go, by line and by helper
    #[arg(long, conflicts_with = "csv")]
    profile: bool,
    #[command(flatten)]
    weights: WeightsOption,
    /// Compare the others with this bot, and enter it if need be [default: the best; with --sprt, the last]
    #[arg(long, value_name = "BOT", help_heading = "Comparison")]
    baseline: Option<String>,
    /// What makes a bot better, and a deal hard
    #[arg(long, value_name = "MEASURE", default_value = "guesses", help_heading = "Comparison")]
    #[arg(ignore_case = true, value_parser = objectives())]
    by: Objective,
    /// Play until a sequential test decides whether each bot beats the baseline by this much a game
    #[arg(long, value_name = "DELTA", value_parser = read_delta, help_heading = "Comparison")]
    #[arg(conflicts_with = "weights", allow_negative_numbers = true)]
    sprt: Option<f64>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    inputs: BotInputs,
    #[command(flatten)]
    changes: RuleOptions,
}

fn read_delta(text: &str) -> Result<f64, &'static str> {
    let is_gain = |delta: &f64| *delta > 0.0 && *delta <= 1e6;
    text.parse().ok().filter(is_gain).ok_or("give a gain above 0, such as 0.05")
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let is_csv = |bot: &&String| args.csv && files::extension(bot.as_ref()) == "csv";
    if let Some(file) = args.bots.iter().find(is_csv) {
        bail!("--csv prints to standard output; to keep the rows, add `> {}`", shell_word(file));
    }
    // A bot may set off the search for an opener.
    args.jobs.limit_all();
    let recorded = Recorded::read(&args, catalog)?;
    let recordings = recorded.as_ref().map_or(&[][..], |it| &it.recordings);
    let contest = contest(&args, catalog, recorded.as_ref())?;
    let weights = args.weights.read(contest.solver.list())?;
    let interrupt = interrupt::watch()?;
    let bar = interrupt::shown_on(match args.sprt {
        Some(_) => output::counter("Playing"),
        None => output::progress(contest.deals.count(), "Playing"),
    });
    let limits = Limits { interrupt: Some(interrupt), ..args.limits };
    let load = |bot: BotSpec| {
        let (bot, bar) = (if args.profile { bot.profiled() } else { bot }, bar.clone());
        bot.load(limits, move |line| bar.suspend(|| output::pass_on(line)))
    };
    let sweep = args.inputs.sweep(weights.clone());
    let entrants =
        Entrants::load(catalog, &args.bots, args.baseline.as_ref(), recordings, &sweep, load)?;
    let has_lua = entrants.bots.iter().any(|bot| bot.lua().is_some());
    ensure!(has_lua || !args.profile, "--profile counts the steps of Lua bots, and there is none");
    let judging = Judging::new(&contest.rules, &entrants, args.by, weights, args.sprt)?;
    let read = Vec::from_iter(recordings.iter().map(|it| it.file.as_str()));
    let record = args.record.as_ref().map(|it| Destination::Match.create(catalog, it, &read));
    let mut record = record.transpose()?;
    let page = args.html.as_ref().map(|it| Destination::Page("arena").create(catalog, it, &[]));
    let page = page.transpose()?;

    // When the reader of the rows goes away, the match goes on only if it has a file to write.
    let mut rows = args.csv.then(|| Ok(csv::Writer::from_writer(output::stdout())));
    let (is_unread, recording) = (AtomicBool::new(false), record.is_some());
    let mut take = |games: &[GameResult]| -> io::Result<()> {
        if let Some(Ok(out)) = &mut rows
            && let Err(error) = report::write_rows(out, &entrants.labels, &judging, games)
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
    let error = standings.error.take().filter(|_| !interrupt.load(Relaxed));
    if standings.games() == 0 {
        error.map_or(Ok(()), Err)?;
        output::warning("stopped before the first deal was played");
        Status::Incomplete.raise();
        return Ok(());
    }
    let committed = record.map_or(Ok(()), AtomicFile::commit);

    let rules = args.rules.as_deref().unwrap_or(USUAL_RULES);
    let (changes, weights) = (&args.changes, args.weights.path.as_deref());
    let command = WatchCommand { catalog, rules, changes, weights, limits, show_path: |path| path };
    let (contest, entrants, standings) = (&contest, &entrants, &standings);
    let recording = recordings.first().filter(|_| args.rules.is_none()).map(|it| &**it);
    let summary = Summary { contest, entrants, standings, command, recording };
    let objects = (0..entrants.bots.len()).map(|bot| json::describe(&summary, bot));
    let printed = match rows {
        Some(rows) => rows.and_then(|mut rows| Ok(rows.flush()?)),
        None if args.json => output::print_json_lines(objects).map_err(Into::into),
        None => output::print(report::text(&summary)).map_err(Into::into),
    };
    summary.failures().into_iter().for_each(output::warning);
    if let Some((mut file, path)) = page.zip(args.html.as_ref()) {
        let reviews = (0..entrants.bots.len()).flat_map(|bot| summary.hardest(bot)).count();
        file.write_all(page::document(&summary, &repl::reviewing(reviews)).as_bytes())?;
        file.commit()?;
        output::notice(format!("wrote {}", path.display()));
    }
    committed?;
    if let Some(why) = summary.shortfall() {
        output::warning(why);
        Status::Incomplete.raise();
    }
    if standings.tallies.iter().any(|tally| tally.forfeits > 0) {
        Status::Wrong.raise();
    }
    error.map_or(Ok(()), Err)?;
    Ok(printed?)
}

fn contest(args: &Args, catalog: &Catalog, recorded: Option<&Recorded>) -> Result<Match> {
    let rules = args.rules.as_deref().unwrap_or(USUAL_RULES);
    let (setup, seed) = match recorded {
        Some(it) => (it.setup.clone(), it.seed.clone()),
        None => (args.changes.setup(catalog, rules)?, args.seed.clone()),
    };
    ensure!(seed.is_some() || args.deal.len() < 2, "a list of deals needs their --seed");
    let (seed, deals) = (seed.map_or_else(home::random_seed, Ok)?, deals(args, &setup, recorded)?);
    if let Some(recorded) = recorded {
        (0..deals.count()).try_for_each(|game| recorded.check_has(deals.at(game)))?;
    }
    let spoilers = Home::new(catalog).spoilers();
    let allow = |deals| spoilers.allow_deals(&setup, &seed, deals);
    match &deals {
        Deals::Run(deals) => allow(deals.clone())?,
        Deals::Picked(deals) => deals.iter().try_for_each(|&deal| allow(deal..deal + 1))?,
    }
    let solver = catalog.solver(&setup.list);
    Ok(Match { rules: setup.rules, solver, seed, deals, jobs: args.jobs.count() })
}

fn deals(args: &Args, setup: &Setup, recorded: Option<&Recorded>) -> Result<Deals> {
    if args.deal.len() > 1 {
        let is_alone = args.games.is_none() && !args.all;
        ensure!(is_alone, "a list of deals leaves nothing to --games or --all");
        return Ok(Deals::of(args.deal.iter().copied().collect()));
    }
    let first = args.deal.first().copied().unwrap_or(0);
    let Some(recorded) = recorded.filter(|_| !args.all) else {
        let games = match args.games {
            Some(games) => games,
            // An adversary has no deals, so a second game would only repeat the first.
            None if setup.rules.adversary => 1,
            None if args.all => (setup.list.answers().len() / setup.rules.hand()).max(1) as u64,
            None if args.sprt.is_some() => 1_000_000,
            None => 1000,
        };
        return Ok(Deals::Run(first..first + games));
    };
    args.deal.iter().try_for_each(|&deal| recorded.check_has(deal))?;
    let most = args.games.map_or(usize::MAX, |games| games as usize);
    let deals = BTreeSet::from_iter(recorded.deals().filter(|&deal| deal >= first).take(most));
    let shared = deals.len();
    ensure!(shared > 0, "there is no deal that every player of the replays has played");
    let has_enough = args.games.is_none() || shared == most;
    ensure!(has_enough, "the replays have only {shared} of those deals");
    Ok(Deals::of(deals))
}
