//! Holds time and memory to the size of the job: each command runs on some input and on one ten
//! times as large, and must not cost much more for each word or tile. An import must also stay
//! under eight times the size of its file.
//!
//! `cargo bench --bench scale`. It needs GNU time.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// Sorting and cache misses make a large job a little dearer for each word; a square law makes it
/// ten times dearer.
const TOLERATED: f64 = 2.5;

const RUNS: usize = 3;

struct Job {
    name: &'static str,
    usual: usize,
    /// Writes `input` and any other files for this size. Gives the arguments and the amount of work.
    prepare: fn(&Path, usize) -> (String, usize),
}

const JOBS: [Job; 7] = [
    Job { name: "load a list", usual: 100_000, prepare: load },
    Job { name: "import a CSV", usual: 100_000, prepare: import },
    Job { name: "play on a list", usual: 13_000, prepare: play_on_list },
    Job { name: "hint on a list", usual: 13_000, prepare: hint_on_list },
    Job { name: "review on a list", usual: 13_000, prepare: review_on_list },
    Job { name: "play boards", usual: 25, prepare: play_boards },
    Job { name: "bot on boards", usual: 25, prepare: bot_on_boards },
];

const IMPORT_BYTES: usize = 12_000_000;
const IMPORT_MEMORY_RATIO: f64 = 8.0;

/// Each kind of word file: its name, what opens it, an entry with `@` for the word, and its end.
const WORD_FILES: [[&str; 4]; 8] = [
    ["lines", "", "@\n", ""],
    ["one line", "", "@,", ""],
    ["CSV", "word,count\n", "@,17\n", ""],
    ["JSON array", "[", "\"@\",", "\"closing\"]"],
    ["JSON counts", "{", "\"@\":17,", "\"closing\":1}"],
    ["JSON records", "", "{\"word\":\"@\"}\n", ""],
    ["source code", "const words = [", "'@',", "];"],
    ["Hunspell", "1\n", "@/S\n", ""],
];

fn word(index: usize) -> String {
    let number = index * 1_000_003;
    (0..7).map(|place| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8)).collect()
}

fn lines(count: usize) -> String {
    (0..count).map(|index| word(index) + "\n").collect()
}

fn write_list(folder: &Path, words: usize) {
    let toml = format!("name = 'big'\nanswers = '''\n{}'''", lines(words));
    fs::write(folder.join("big.toml"), toml).unwrap();
}

fn load(folder: &Path, words: usize) -> (String, usize) {
    write_list(folder, words);
    ("check big.toml".to_owned(), words)
}

fn import(folder: &Path, words: usize) -> (String, usize) {
    let mut csv = String::from("word,count\n");
    (0..words).for_each(|index| writeln!(csv, "{},{}", word(index), index * 7 % 1000).unwrap());
    fs::write(folder.join("input"), csv).unwrap();
    ("words import - --out big.toml --force".to_owned(), words)
}

fn play_on_list(folder: &Path, words: usize) -> (String, usize) {
    write_list(folder, words);
    fs::write(folder.join("input"), lines(13)).unwrap();
    ("play octordle --words big.toml --seed scale".to_owned(), words)
}

/// Before the first guess, with no book.
fn hint_on_list(folder: &Path, words: usize) -> (String, usize) {
    let job = play_on_list(folder, words);
    fs::write(folder.join("input"), ":hint\n".repeat(3)).unwrap();
    job
}

fn review_on_list(folder: &Path, words: usize) -> (String, usize) {
    write_list(folder, words);
    let moves: String = (1..=3).map(|turn| format!("{turn} {}\n", word(turn))).collect();
    let replay =
        format!("polydle 1\nrules quordle\nwords big\nseed scale\n{moves}result gave-up\n");
    fs::write(folder.join("input"), replay).unwrap();
    ("review input --words big.toml".to_owned(), words)
}

/// Each guess solves one board, so the work is the rows of a triangle.
fn play_boards(folder: &Path, boards: usize) -> (String, usize) {
    write_list(folder, 1000);
    fs::write(folder.join("input"), lines(boards)).unwrap();
    let answers = lines(boards).trim_end().replace('\n', ",");
    let rules = format!("--words big.toml --boards {boards} --guesses {boards}");
    (format!("play wordle {rules} --answers {answers}"), boards * (boards + 1) / 2)
}

fn bot_on_boards(_: &Path, boards: usize) -> (String, usize) {
    let rules = format!("--boards {boards} --guesses {}", boards + 10);
    (format!("arena first --games 2 --jobs 1 --seed scale {rules}"), boards * (boards + 1) / 2)
}

struct Cost {
    seconds: f64,
    mebibytes: f64,
    work: usize,
}

/// Words repeat once a list has nearly all that it may. The work is the size in bytes.
fn import_kind(folder: &Path, [_, start, entry, end]: [&str; 4]) -> (String, usize) {
    let words = (0..990_000).cycle().take(IMPORT_BYTES / (entry.len() + 6));
    let entries: String = words.map(|index| entry.replace('@', &word(index))).collect();
    fs::write(folder.join("input"), [start, &entries, end].concat()).unwrap();
    ("words import input --out big.toml --force".to_owned(), entries.len())
}

fn measure(prepare: impl Fn(&Path) -> (String, usize)) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("input"), "").unwrap();
    let (arguments, work) = prepare(folder);
    let run = |index: usize| {
        let start = Instant::now();
        let output = Command::new("time")
            .args(["-f", "%M", "-o", "peak", env!("CARGO_BIN_EXE_polydle")])
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("POLYDLE_HOME", folder.join(format!("home-{index}")))
            .stdin(File::open(folder.join("input")).unwrap())
            .stdout(Stdio::null())
            .output()
            .unwrap();
        let seconds = start.elapsed().as_secs_f64();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let kibibytes: f64 =
            fs::read_to_string(folder.join("peak")).unwrap().trim().parse().unwrap();
        Cost { seconds, mebibytes: kibibytes / 1024.0, work }
    };
    (0..RUNS).map(run).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

#[expect(clippy::print_stdout, reason = "the table is this program's result")]
fn main() -> ExitCode {
    println!("{:<16} {:>9} {:>19} {:>17}  for each unit of work", "job", "size", "ms", "MiB");
    let mut holds = true;
    for job in &JOBS {
        let [usual, large] =
            [job.usual, 10 * job.usual].map(|size| measure(|it| (job.prepare)(it, size)));
        let growth = large.work as f64 / usual.work as f64;
        let time = large.seconds / usual.seconds / growth;
        let memory = large.mebibytes / usual.mebibytes / growth;
        println!(
            "{:<16} {:>9} {:>8.1} → {:>8.1} {:>7.1} → {:>7.1}  time {time:.2}x, memory {memory:.2}x",
            job.name,
            format!("{}×10", job.usual),
            usual.seconds * 1e3,
            large.seconds * 1e3,
            usual.mebibytes,
            large.mebibytes,
        );
        holds &= time <= TOLERATED && memory <= TOLERATED;
    }
    for kind in WORD_FILES {
        let cost = measure(|folder| import_kind(folder, kind));
        let ratio = cost.mebibytes * f64::from(1 << 20) / cost.work as f64;
        println!("import {:<13} {:>6.1} MiB, {ratio:.1}x its file", kind[0], cost.mebibytes);
        holds &= ratio < IMPORT_MEMORY_RATIO;
    }
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
