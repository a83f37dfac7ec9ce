//! Times `polydle solve` as a whole process, beside alex1770/wordle and widmaN/mastermind-strategy.
//!
//! `cargo bench --bench solve -- NAME...` runs only the jobs of those names.
//!
//! | Variable | Names | Without it |
//! |---|---|---|
//! | `POLYDLE_REFERENCE` | the folder with `wordle-2021.toml` and `wordle-2023.toml` | both lists are `en5` |
//! | `POLYDLE_PEER` | a built `wordle` program | that comparison is left out |
//! | `POLYDLE_CODE_PEER` | a built `mmstrat` program | that comparison is left out |

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use anyhow::{Context, Result, ensure};
use polydle::{Source, Word, WordList};
use serde_json::Value;
use tempfile::TempDir;

#[path = "support/process.rs"]
mod process;

struct Job {
    name: &'static str,
    list: &'static str,
    flags: &'static str,
    /// The peer's flags for the same work, and how many times as fast it must be.
    beside_peer: Option<(&'static str, f64)>,
}

const fn job(
    name: &'static str,
    list: &'static str,
    flags: &'static str,
    beside_peer: Option<(&'static str, f64)>,
) -> Job {
    Job { name, list, flags, beside_peer }
}

/// Sets of codes of four digits: how many digits there are, and whether one may repeat.
const CODES: [(&str, u32, bool); 3] =
    [("p4c6r", 6, true), ("p4c7r", 7, true), ("p4c10n", 10, false)];

/// The list `all` has every accepted word of 2021 as an answer.
const JOBS: [Job; 13] = [
    job("salet", "2021", "--opener salet", Some(("-w salet", 3.0))),
    job("hard", "2021", "--opener salet --hard", Some(("-w salet -H", 3.0))),
    job("crane", "2021", "--opener crane", Some(("-w crane", 3.0))),
    job("narrow", "2021", "--breadth 10", Some(("-n 10", 3.0))),
    job("best", "2021", "", Some(("", 0.0))),
    job("top", "2021", "--top 10", None),
    job("qajaq", "2021", "--opener qajaq", Some(("-w qajaq", 0.0))),
    job("stott", "2023", "--opener stott --hard", Some(("-w stott -H", 0.0))),
    job("worst", "all", "--objective worst --opener prate", Some(("-w prate -d -n100", 5.0))),
    job("pegs", "p4c6r", "--rules mastermind", Some(("-s optimal -S", 1.0))),
    job("five", "p4c6r", "--rules mastermind --guesses 5", None),
    job("seven", "p4c7r", "--rules mastermind", Some(("-s optimal -S", 20.0))),
    job("bulls", "p4c10n", "--rules mastermind", Some(("-s optimal -S", 20.0))),
];
/// The top ten may take this many times as long as the best opener.
const TOP_TEN_FACTOR: f64 = 3.0;
/// The job `table` works out one opener in this many.
const SAMPLE_STEP: usize = 250;
/// A job that takes less than this many seconds is timed as the best of several runs.
const SHORT: f64 = 0.5;
const RUNS: usize = 9;
const PAIRS: usize = 21;
/// The peer is stopped once it has taken this many seconds, and the target is met.
const PATIENCE: f64 = 20.0;
const MOST_MEGABYTES: f64 = 200.0;

struct Bench {
    folder: TempDir,
    peer: Option<PathBuf>,
    code_peer: Option<PathBuf>,
    missed: Vec<String>,
}

struct Timing {
    seconds: f64,
    megabytes: f64,
    /// `None` if it was stopped.
    printed: Option<String>,
}

fn main() -> Result<()> {
    let names: Vec<String> = env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    for name in &names {
        ensure!(
            name == "table" || JOBS.iter().any(|job| job.name == name),
            "no job is called {name}"
        );
    }
    let program = |variable| {
        let path = env::var_os(variable).map(fs::canonicalize).transpose();
        path.with_context(|| format!("{variable} names no program"))
    };
    let (peer, code_peer) = (program("POLYDLE_PEER")?, program("POLYDLE_CODE_PEER")?);
    let mut bench = Bench { folder: tempfile::tempdir()?, peer, code_peer, missed: Vec::new() };
    let words = bench.write_lists()?;

    let mut best = None;
    for job in JOBS.iter().filter(|job| is_wanted(job.name)) {
        let seconds = bench.run(job)?;
        match (job.name, best) {
            ("best", _) => best = Some(seconds),
            ("top", Some(best)) => {
                writeln!(
                    io::stdout(),
                    "        {:.2}x as long as the best opener",
                    seconds / best
                )?;
                bench.require(seconds <= TOP_TEN_FACTOR * best, "top");
            }
            _ => {}
        }
    }
    if is_wanted("table") {
        bench.table(&words)?;
    }
    ensure!(bench.missed.is_empty(), "targets missed: {}", bench.missed.join(", "));
    Ok(())
}

impl Bench {
    /// Writes each list for polydle and for the peer, and returns the accepted words of 2021.
    fn write_lists(&self) -> Result<Vec<String>> {
        for (name, digits, repeats) in CODES {
            let is_code = |code: &String| {
                code.chars()
                    .all(|it| it.is_digit(digits) && (repeats || code.matches(it).count() == 1))
            };
            let codes: Vec<_> =
                (0..10_000).map(|code| format!("{code:04}")).filter(is_code).collect();
            let toml = format!("name = 'list'\nanswers = '{}'", codes.join(" "));
            fs::write(self.folder.path().join(format!("{name}.toml")), toml)?;
        }
        let mut accepted = Vec::new();
        for (name, year) in [("2023", "2023"), ("all", "2021"), ("2021", "2021")] {
            let file = match env::var_os("POLYDLE_REFERENCE") {
                Some(folder) => Path::new(&folder).join(format!("wordle-{year}.toml")),
                None => Path::new(env!("CARGO_MANIFEST_DIR")).join("words/lists/en5.toml"),
            };
            let text = fs::read_to_string(&file).with_context(|| file.display().to_string())?;
            let list = WordList::from_toml(&Source::new("list", text))?;
            let text = |word: Word| list.text(word).to_owned();
            accepted = list.accepted().map(text).collect();
            let answers = list.accepted().filter(|&word| name == "all" || list.is_answer(word));
            let (answers, allowed) =
                (answers.map(text).collect::<Vec<_>>().join("\n"), accepted.join("\n"));
            let write = |kind: &str, text| {
                fs::write(self.folder.path().join(format!("{name}.{kind}")), text)
            };
            write(
                "toml",
                format!("name = 'list'\nanswers = '''{answers}'''\nallowed = '''{allowed}'''"),
            )?;
            write("answers", answers + "\n")?;
            write("accepted", allowed + "\n")?;
        }
        Ok(accepted)
    }

    /// Prints a job's figures, and returns its time.
    fn run(&mut self, job: &Job) -> Result<f64> {
        let mut out = io::stdout();
        let ours = |threads| self.solve(job.list, job.flags, threads);
        let timing = self.fastest(&mut ours("1"))?;
        let (seconds, result) = (timing.seconds, first_line(&timing)?);
        write!(
            out,
            "{:7} {} {}, {} at worst",
            job.name, result["opener"], result["total"], result["worst"]
        )?;
        write!(out, ", proven {}: {seconds:.3} s, {:.0} MB", result["proven"], timing.megabytes)?;
        // The median over runs in turn, since a machine's speed drifts.
        let pair = |_| {
            let one = if seconds < SHORT {
                self.time(&mut ours("1"), f64::MAX)?.seconds
            } else {
                seconds
            };
            Ok(one / self.time(&mut ours("2"), f64::MAX)?.seconds)
        };
        let mut gains =
            (0..if seconds < SHORT { PAIRS } else { 1 }).map(pair).collect::<Result<Vec<_>>>()?;
        gains.sort_by(f64::total_cmp);
        writeln!(out, ", {:.2}x on two threads", gains[gains.len() / 2])?;
        self.require(timing.megabytes < MOST_MEGABYTES, &format!("{} in memory", job.name));

        let (peer, list) = if CODES.iter().any(|codes| codes.0 == job.list) {
            (&self.code_peer, format!("-r {}", job.list))
        } else {
            (&self.peer, format!("-a {0}.accepted -h {0}.answers", job.list))
        };
        if let (Some(peer), Some((flags, target))) = (peer, job.beside_peer) {
            let theirs = self.time(
                Command::new(peer).args(list.split_whitespace()).args(flags.split_whitespace()),
                PATIENCE.max(2.0 * target * seconds),
            )?;
            compare(theirs.seconds, theirs.printed.is_some(), seconds)?;
            self.require(
                theirs.seconds >= target * seconds,
                &format!("{} beside the peer", job.name),
            );
        }
        Ok(seconds)
    }

    /// Estimates the time of `--all` by resuming a table that lacks only a sample of its lines.
    fn table(&self, words: &[String]) -> Result<()> {
        let all = |flags: &str| self.time(&mut self.solve("2021", flags, "1"), f64::MAX);
        let mut line = first_line(&all("--all --time 3")?)?;
        let is_sampled = |index: usize| index % SAMPLE_STEP == SAMPLE_STEP / 2;
        let mut file = io::BufWriter::new(File::create(self.folder.path().join("table.jsonl"))?);
        let mut sample = Vec::new();
        for (index, word) in words.iter().enumerate() {
            line["opener"] = word.as_str().into();
            if is_sampled(index) { sample.push(word) } else { writeln!(file, "{line}")? }
        }
        file.flush()?;
        let seconds = all("--all --resume table.jsonl")?.seconds;
        let minutes = seconds / sample.len() as f64 * words.len() as f64 / 60.0;
        writeln!(
            io::stdout(),
            "table   {} openers: {seconds:.1} s, so all take {minutes:.0} minutes on one thread",
            sample.len()
        )?;
        Ok(())
    }

    fn require(&mut self, is_met: bool, target: &str) {
        self.missed.extend((!is_met).then(|| target.to_owned()));
    }

    fn solve(&self, list: &str, flags: &str, threads: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_polydle"));
        command
            .env("POLYDLE_HOME", self.folder.path())
            .args(["solve", "--json", "--jobs", threads]);
        command.args(["--words", &format!("{list}.toml")]).args(flags.split_whitespace());
        command
    }

    /// The best of several runs, if they are short.
    fn fastest(&self, command: &mut Command) -> Result<Timing> {
        let mut best = self.time(command, f64::MAX)?;
        for _ in 1..if best.seconds < SHORT { RUNS } else { 1 } {
            best.seconds = best.seconds.min(self.time(command, f64::MAX)?.seconds);
        }
        Ok(best)
    }

    /// Runs `command` for at most `limit` seconds.
    fn time(&self, command: &mut Command, limit: f64) -> Result<Timing> {
        let (output, errors) =
            (self.folder.path().join("output"), self.folder.path().join("errors"));
        command
            .current_dir(self.folder.path())
            .stdout(File::create(&output)?)
            .stderr(File::create(&errors)?);
        let (started, mut megabytes) = (Instant::now(), 0.0);
        let mut child = command.spawn()?;
        loop {
            let seconds = started.elapsed().as_secs_f64();
            if let Some(status) = child.try_wait()? {
                ensure!(status.success(), "{command:?}: {}", fs::read_to_string(errors)?);
                return Ok(Timing {
                    seconds,
                    megabytes,
                    printed: Some(fs::read_to_string(output)?),
                });
            }
            if seconds > limit {
                child.kill()?;
                child.wait()?;
                return Ok(Timing { seconds, megabytes, printed: None });
            }
            megabytes = process::peak_mb(child.id()).unwrap_or(megabytes);
            thread::sleep(Duration::from_secs_f64(0.0005 + seconds / 1000.0));
        }
    }
}

fn first_line(timing: &Timing) -> Result<Value> {
    let line = timing.printed.as_deref().and_then(|printed| printed.lines().next());
    Ok(serde_json::from_str(line.context("nothing was printed")?)?)
}

fn compare(theirs: f64, is_done: bool, ours: f64) -> io::Result<()> {
    let (stopped, over) = if is_done { ("", "") } else { ("stopped after ", "over ") };
    let ratio = theirs / ours;
    writeln!(io::stdout(), "        the peer: {stopped}{theirs:.3} s, {over}{ratio:.1}x as long")
}
