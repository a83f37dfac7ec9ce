use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::Result;

use super::output;
use super::replays::{self, ReplayOptions};
use super::status::Status;
use super::word_file::WeightsOption;
use crate::bots::{BotSpec, Limits, Program, Rerun, read_data};
use crate::catalog::{Catalog, CatalogLookup};
use crate::player::home::SpoilerSafeVerifier;
use polydle_core::audit::{Facts, Report, Summary, Verdict, caveats, description};
use polydle_core::replay::RefereeKey;
use polydle_lua::Console;
use polydle_lua::inputs::{Files, script_of};

/// Check that replays are true, without spoiling them
///
/// Deals the answers again, plays every move, and compares the colours, the answers and the result.
/// Replays are found in any text, such as a saved chat, in clear or sealed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle verify replays/                 Every .replay file below a folder
  polydle verify chat.txt --standard      Whatever was pasted into a chat
  polydle verify match.replay --rerun     Prove that a bot made these moves
  polydle verify week.txt --referee aoqqpp7tzyil4hlq3umoos6atft6jvrqtosq2xy53sdgiesvgg4a

Exit status: 0 all valid, 1 one is invalid, 2 a file cannot be read, 3 one is unfinished or unchecked.")]
#[command(mut_arg("weights", |it| it.requires("rerun").help("The weights that a bot had")))]
pub(crate) struct Args {
    /// Files, folders, FILE:LINE, `last`, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    replays: ReplayOptions,
    /// Fail a replay whose rules, list or answers are not the usual ones of its ruleset
    #[arg(long)]
    standard: bool,
    /// Fail a replay that has no good signature by the referee with this public key
    #[arg(long, value_name = "KEY")]
    referee: Option<RefereeKey>,
    /// Play each replay's bot again, and confirm every move
    #[arg(long)]
    rerun: bool,
    /// The bot to run again, if it is not installed, or a program as exec:COMMAND
    #[arg(long, value_name = "BOT", requires = "rerun")]
    bot: Option<String>,
    /// The data file that a bot had (may be repeated)
    #[arg(long, value_name = "FILE", requires = "rerun")]
    data: Vec<PathBuf>,
    #[command(flatten)]
    weights: WeightsOption,
    /// Say what is wrong with today's daily even if you have not finished it
    #[arg(long)]
    spoil: bool,
    /// Say nothing of the replays that pass
    #[arg(long, short)]
    quiet: bool,
    /// Print one JSON object for each replay
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let typed = args.bot.as_ref().map(|bot| BotSpec::find(catalog, bot)).transpose()?;
    let mut unclaimed = typed.as_ref().map(BotSpec::identity);
    let (mut lookup, mut outside) = (CatalogLookup::new(catalog), None);
    lookup.bot_files = args.files(&args.data)?;
    if let Some(BotSpec::Script(script)) = typed {
        lookup.add_bot(script)?;
    } else if let Some(BotSpec::Command(command)) = typed {
        let program = Program::new(command, args.limits, Console::new(output::pass_on));
        outside = Some(Box::new(Rerun { program, games: 0, files: args.files(&[])? }) as _);
    }
    let (is_outside, verifier) = (outside.is_some(), args.replays.unguarded(lookup)?);
    let verifier = verifier.rerunning(args.rerun).with_outside_bot(outside);
    let mut verifier = SpoilerSafeVerifier::new(catalog, verifier, args.spoil);
    let (mut out, mut summary) = (output::stdout(), Summary::default());
    replays::for_each(catalog, &args.paths, &mut out, |out, file, replay| {
        let report = verifier.verify(replay);
        let claimed = script_of(&report.claims);
        let is_by_program = report.claims.bot.as_ref().is_some_and(|it| it.value.engine.is_none());
        unclaimed.take_if(|(_, own)| claimed == Some(*own) || is_outside && is_by_program);
        summary.add(&report);
        args.judge(out, file, &report)
    })?;
    if let Some((name, fingerprint)) = unclaimed {
        let why = format!("no replay has its fingerprint, {fingerprint}");
        output::warning(format!("nothing is proved of the bot {name}: {why}"));
        Status::Incomplete.raise();
    }
    if let Some(counts) = summary.counts().filter(|_| !args.quiet && !args.json) {
        writeln!(out, "\n{counts}")?;
        let conclusions = summary.conclusions(args.rerun, args.referee);
        conclusions.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    Ok(out.flush()?)
}

impl Args {
    /// What a bot is given when it runs again. Weights are read once the replay names its list.
    fn files(&self, data: &[PathBuf]) -> Result<Files> {
        let data = data.iter().map(|it| read_data(it, output::warning)).collect::<Result<_>>()?;
        let flag = self.weights.clone();
        Ok(Files::new(data, Box::new(move |list| flag.read(list).map_err(|it| format!("{it:#}")))))
    }

    /// Raises the status, and says what is due of one replay.
    fn judge(&self, out: &mut impl Write, file: &str, report: &Report) -> Result<()> {
        let unsigned = self.referee.and_then(|key| report.signed_by(key).err());
        let fails = unsigned.is_some() || self.standard && report.departures().next().is_some();
        let status = if fails { Status::Wrong } else { Status::of(report.verdict) };
        status.raise();
        if self.quiet && status == Status::Fine {
            return Ok(());
        } else if self.json {
            return Ok(output::json(out, &Facts::of(file, report))?);
        }
        let is_invalid = report.verdict == Verdict::Invalid;
        // The error says all that a quiet run needs.
        if !(self.quiet && is_invalid) {
            write_verdict(out, file, report)?;
            // A bad signature is among the caveats already.
            let unsigned = unsigned.filter(|_| !report.is_badly_signed());
            caveats(report).iter().chain(&unsigned).try_for_each(|it| writeln!(out, "  {it}"))?;
        }
        if is_invalid { Ok(replays::reject_problem(file, report)?) } else { Ok(()) }
    }
}

fn write_verdict(out: &mut impl Write, file: &str, report: &Report) -> io::Result<()> {
    let style = match report.verdict {
        Verdict::Valid => AnsiColor::Green.on_default(),
        Verdict::Unfinished | Verdict::Unchecked => AnsiColor::Yellow.on_default(),
        Verdict::Invalid => AnsiColor::Red.on_default(),
    };
    write!(out, "{file}:{}: {style}{}{style:#}", report.line, report.verdict)?;
    let what = report.claims.rules.as_ref().map(|_| format!(": {}", description(report)));
    let what = what.unwrap_or_default();
    match (report.verdict, &report.problem) {
        (Verdict::Invalid, Some(problem)) => writeln!(out, " at line {}{what}", problem.line),
        (Verdict::Unchecked, Some(problem)) => writeln!(out, "{what}\n  {problem}"),
        _ => writeln!(out, "{what}"),
    }
}
