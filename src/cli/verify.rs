//! `polydle verify`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use super::program_options::ProgramOptions;
use super::replays::facts::Facts;
use super::replays::{self, ReplayOptions, inputs};
use super::weights::WeightsOption;
use super::{Status, bot_inputs, output};
use crate::audit::{Report, Verdict, caveats, description};
use crate::bot::{Program, Rerun, Typed};
use crate::home::Home;
use crate::replay::RefereeKey;
use crate::script::inputs::script_of;
use crate::text::{count, thousands};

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
    let typed = args.bot.as_ref().map(|bot| Typed::find(&catalog, bot)).transpose()?;
    let mut unclaimed = typed.as_ref().map(Typed::identity);
    let (bot, outside) = match typed {
        Some(Typed::Script(script)) => (Some(script), None),
        Some(Typed::Command(command)) => {
            let program = Program::new(command, args.programs.limits(), output::pass_on);
            (None, Some(Rerun::of(program, bot_inputs::for_reruns(&[], &args.weights)?)))
        }
        None => (None, None),
    };
    let is_outside = outside.is_some();
    let files = bot_inputs::for_reruns(&args.data, &args.weights)?;
    let verifier = args.replays.verifier_with_bot(&catalog, bot, files)?;
    let mut verifier = verifier.rerunning(args.rerun).with_outside_bot(outside);
    let guard = (!args.spoil).then(|| Home::new(&catalog).guard());
    let mut out = output::stdout();
    let mut tally = Tally::default();
    let mut status = Status::Fine;
    let run = inputs::for_each(&catalog, &args.paths, |item| {
        let (file, replay) = match item {
            Ok(found) => found,
            Err(error) => {
                let flushed = out.flush();
                status = replays::failure(&error);
                return Ok(flushed?);
            }
        };
        let mut report = verifier.verify(replay);
        if let Some(guard) = &guard {
            guard.censor(&mut verifier, &mut report);
        }
        let claimed = script_of(&report.claims);
        unclaimed.take_if(|(_, fingerprint)| claimed == Some(*fingerprint));
        let is_by_program = report.claims.bot.as_ref().is_some_and(|it| it.value.engine.is_none());
        unclaimed.take_if(|_| is_outside && is_by_program);
        let own_status = args.status_of(&report);
        status = status.max(own_status);
        tally.add(&report);
        if !(args.quiet && own_status == Status::Fine) {
            args.print(&mut out, file, &report)?;
        }
        Ok(())
    });
    if run.is_err() {
        return replays::after_pass(run, status);
    }
    let run = args.summarise(&mut out, &tally).map_err(Into::into);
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
            if let Some(lack) = self.lack_of_signature(report).filter(|_| !is_badly_signed(report))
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

    fn summarise(&self, out: &mut impl Write, tally: &Tally) -> io::Result<()> {
        if !self.quiet && !self.json && tally.total() > 0 {
            writeln!(out, "\n{}", tally.summary())?;
            if tally.valid > 0 {
                writeln!(
                    out,
                    "Established: a valid game follows from its puzzle and its guesses."
                )?;
                let is_proved = self.rerun && tally.valid_bots > 0;
                if is_proved {
                    let games = count(tally.valid_bots, "game", "games");
                    writeln!(out, "Run again, the bots made every move of {games}.")?;
                }
                let bots =
                    if is_proved || tally.valid_bots == 0 { "" } else { ", bots (see --rerun)" };
                if self.signed(tally) < tally.valid {
                    let others = if self.signed(tally) > 0 { " for the others" } else { "" };
                    writeln!(
                        out,
                        "Not established{others}: names, times{bots}, or that nobody peeked."
                    )?;
                }
                self.explain_signatures(out, tally)?;
            }
        }
        out.flush()
    }

    /// How many games the referee of `--referee` has signed.
    fn signed(&self, tally: &Tally) -> usize {
        self.referee.and_then(|key| tally.signed.get(&key).copied()).unwrap_or(0)
    }

    fn explain_signatures(&self, out: &mut impl Write, tally: &Tally) -> io::Result<()> {
        if self.signed(tally) > 0 {
            let games = count(self.signed(tally), "game", "games");
            writeln!(
                out,
                "The referee signed {games}: it vouches for the name, day, guesses and times.\n\
                 A signature does not establish that the player had no help, or that whoever \
                 runs the referee is honest."
            )?;
        } else if self.referee.is_none() && !tally.signed.is_empty() {
            for (key, &games) in &tally.signed {
                writeln!(out, "The key {key} signed {}.", count(games, "game", "games"))?;
            }
            writeln!(
                out,
                "A signed game is as its signer recorded it, but anyone can make a key: \
                 give your league's as --referee KEY."
            )?;
        }
        Ok(())
    }
}

fn is_badly_signed(report: &Report) -> bool {
    report.attestation.as_ref().is_some_and(|it| it.flaw.is_some())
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

#[derive(Default)]
struct Tally {
    valid: usize,
    unfinished: usize,
    unchecked: usize,
    invalid: usize,
    not_standard: usize,
    off_day: usize,
    valid_bots: usize,
    /// Good signatures, by their key.
    signed: BTreeMap<RefereeKey, usize>,
    badly_signed: usize,
}

impl Tally {
    fn add(&mut self, report: &Report) {
        *match report.verdict {
            Verdict::Valid => &mut self.valid,
            Verdict::Unfinished => &mut self.unfinished,
            Verdict::Unchecked => &mut self.unchecked,
            Verdict::Invalid => &mut self.invalid,
        } += 1;
        self.not_standard += usize::from(report.departures().next().is_some());
        self.off_day += usize::from(report.off_day);
        if let Some(claim) = report.signed() {
            *self.signed.entry(claim.key).or_default() += 1;
        }
        self.badly_signed +=
            usize::from(is_badly_signed(report) && report.verdict != Verdict::Unchecked);
        self.valid_bots +=
            usize::from(report.claims.bot.is_some() && report.verdict == Verdict::Valid);
    }

    fn total(&self) -> usize {
        self.valid + self.unfinished + self.unchecked + self.invalid
    }

    /// Such as "5 replays: 4 valid, 1 invalid; 1 off-day."
    fn summary(&self) -> String {
        let list = |counts: &[(usize, &str)]| {
            let present = counts.iter().filter(|(number, _)| *number > 0);
            let phrases = present.map(|(number, what)| format!("{} {what}", thousands(number)));
            phrases.collect::<Vec<_>>().join(", ")
        };
        let verdicts = list(&[
            (self.valid, "valid"),
            (self.invalid, "invalid"),
            (self.unfinished, "unfinished"),
            (self.unchecked, "unchecked"),
        ]);
        let flags = list(&[
            (self.not_standard, "not standard"),
            (self.off_day, "off-day"),
            (self.badly_signed, "with a bad signature"),
        ]);
        let separator = if flags.is_empty() { "" } else { "; " };
        format!("{}: {verdicts}{separator}{flags}.", count(self.total(), "replay", "replays"))
    }
}
