//! `polydle verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use super::program_options::ProgramOptions;
use super::replays::{self, ReplayOptions};
use super::weights::WeightsOption;
use super::{Status, bot_inputs, output};
use crate::bots::{BotSpec, Program, Rerun};
use crate::player::home::{SpoilerSafeVerifier, inputs};
use polydle_core::audit::{Facts, Report, Summary, Verdict, caveats, description};
use polydle_core::replay::RefereeKey;
use polydle_lua::inputs::script_of;

const EXAMPLES: &str = "\
Examples:
  polydle verify replays/                 Every .replay file below a folder
  polydle verify chat.txt --standard      Whatever was pasted into a chat
  polydle verify match.replay --rerun     Prove that a bot made these moves
  polydle verify week.txt --referee aoqqpp7tzyil4hlq3umoos6atft6jvrqtosq2xy53sdgiesvgg4a

Exit status: 0 all valid, 1 one is invalid, 2 a file cannot be read, 3 one is unfinished or unchecked.";

/// Check that replays are true, without spoiling them
///
/// Deals the answers again, plays every move, and compares the colours, the answers and the result.
/// Replays are found in any text, such as a saved chat, in clear or sealed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    programs: ProgramOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let typed = args.bot.as_ref().map(|bot| BotSpec::find(&catalog, bot)).transpose()?;
    let mut unclaimed = typed.as_ref().map(BotSpec::identity);
    let (bot, outside) = match typed {
        Some(BotSpec::Script(script)) => (Some(script), None),
        Some(BotSpec::Command(command)) => {
            let program = Program::new(command, args.programs.limits(), output::pass_on);
            (None, Some(Rerun::of(program, bot_inputs::for_reruns(&[], &args.weights)?)))
        }
        Some(BotSpec::Function(_)) | None => (None, None),
    };
    let is_outside = outside.is_some();
    let files = bot_inputs::for_reruns(&args.data, &args.weights)?;
    let verifier = args.replays.verifier_with_bot(&catalog, bot, files)?;
    let verifier = verifier.rerunning(args.rerun).with_outside_bot(outside);
    let mut verifier = SpoilerSafeVerifier::new(&catalog, verifier, args.spoil);
    let (mut out, mut summary, mut status) = (output::stdout(), Summary::default(), Status::Fine);
    let run = inputs::replays_of(&catalog, &args.paths).try_for_each(|item| {
        let (file, report) = match item {
            Ok((file, replay)) => (file, verifier.verify(replay)),
            Err(error) => return replays::fail(&mut out, error, &mut status),
        };
        let claimed = script_of(&report.claims);
        unclaimed.take_if(|(_, fingerprint)| claimed == Some(*fingerprint));
        let is_by_program = report.claims.bot.as_ref().is_some_and(|it| it.value.engine.is_none());
        unclaimed.take_if(|_| is_outside && is_by_program);
        let own_status = args.status_of(&report);
        status = status.max(own_status);
        summary.add(&report);
        if !(args.quiet && own_status == Status::Fine) {
            args.print(&mut out, &file, &report)?;
        }
        Ok(())
    });
    if run.is_err() {
        return replays::after_pass(run, status);
    }
    let run = args.summarise(&mut out, &summary).map_err(Into::into);
    if let Some((name, fingerprint)) = unclaimed {
        output::warning(format!(
            "nothing is proved of the bot {name}: no replay has its fingerprint, {fingerprint}"
        ));
        status = status.max(Status::Incomplete);
    }
    replays::conclude(run, status)
}

impl Args {
    fn status_of(&self, report: &Report) -> Status {
        let departs = report.departures().next().is_some();
        let fails = (self.standard && departs) || self.lack_of_signature(report).is_some();
        if fails { Status::Wrong } else { replays::status_of(report.verdict) }
    }

    /// Why `--referee` fails this replay.
    fn lack_of_signature(&self, report: &Report) -> Option<String> {
        report.signed_by(self.referee?).err()
    }

    fn print(&self, out: &mut impl Write, file: &str, report: &Report) -> io::Result<()> {
        if self.json {
            return output::json(out, &Facts::of(file, report));
        }
        let invalid = report.problem.as_ref().filter(|_| report.verdict == Verdict::Invalid);
        // The error says all that a quiet run needs.
        if !(self.quiet && invalid.is_some()) {
            verdict_line(out, file, report)?;
            // A bad signature is among the caveats already.
            if let Some(lack) = self.lack_of_signature(report).filter(|_| !report.is_badly_signed())
            {
                writeln!(out, "  {lack}")?;
            }
        }
        if let Some(problem) = invalid {
            out.flush()?;
            replays::complain(file, problem);
        }
        Ok(())
    }

    fn summarise(&self, out: &mut impl Write, summary: &Summary) -> io::Result<()> {
        if let Some(counts) = summary.counts().filter(|_| !self.quiet && !self.json) {
            writeln!(out, "\n{counts}")?;
            let conclusions = summary.conclusions(self.rerun, self.referee);
            conclusions.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        out.flush()
    }
}

fn verdict_line(out: &mut impl Write, file: &str, report: &Report) -> io::Result<()> {
    let style = Style::new().fg_color(Some(match report.verdict {
        Verdict::Valid => AnsiColor::Green.into(),
        Verdict::Unfinished | Verdict::Unchecked => AnsiColor::Yellow.into(),
        Verdict::Invalid => AnsiColor::Red.into(),
    }));
    write!(out, "{file}:{}: {style}{}{style:#}", report.line, report.verdict)?;
    if let (Verdict::Invalid, Some(problem)) = (report.verdict, &report.problem) {
        write!(out, " at line {}", problem.line)?;
    }
    if report.claims.rules.is_some() {
        write!(out, ": {}", description(report))?;
    }
    if let (Verdict::Unchecked, Some(problem)) = (report.verdict, &report.problem) {
        write!(out, "\n  {problem}")?;
    }
    caveats(report).iter().try_for_each(|caveat| write!(out, "\n  {caveat}"))?;
    writeln!(out)
}
