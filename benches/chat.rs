//! `polydle league` on a chat of a million messages, beside `wc -w` on the same file.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write, stdout};
use std::path::Path;
use std::process::{Command, Stdio};

use jiff::civil::Date;
use serde_json::json;

const MESSAGES: usize = 1_000_000;
const DAYS: usize = 1000;
const PLAYERS: usize = 20;
const RUNS: usize = 5;
const TARGET: f64 = 5.0;
const CHATTER: [&str; 5] = [
    "ok",
    "Is anyone coming to lunch on Thursday? I can book the place by the station",
    "haha 😂",
    "That was a hard one today, I had four letters by the second guess\nand still nearly lost",
    "Did you see the message from the school about next week?",
];

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Everyone shares a Wordle each day, and the rest is chatter, of which 1 in 50 names the game.
fn write_chat(path: &Path, kind: &str, messages: usize) -> Outcome<()> {
    let mut out = BufWriter::new(File::create(path)?);
    out.write_all(match kind {
        "Telegram" => b"{\"messages\": [\n",
        "Discord CSV" => b"AuthorID,Author,Date,Content,Attachments,Reactions\n",
        _ => b"",
    })?;
    let mut date = Date::constant(2022, 1, 1);
    for day in 0..DAYS {
        for index in 0..messages / DAYS {
            let (sender, guesses) = (format!("Player {}", index % PLAYERS), 2 + (day + index) % 5);
            let text = match index {
                ..PLAYERS => format!(
                    "Wordle {} {guesses}/6\n\n{}🟩🟩🟩🟩🟩",
                    196 + day,
                    "⬛🟨⬛⬛🟩\n".repeat(guesses - 1)
                ),
                _ if index % 50 == 0 => "Has everyone done the Wordle?".to_owned(),
                _ => CHATTER[index % CHATTER.len()].to_owned(),
            };
            let time = format!("{date}T19:05:33");
            match kind {
                "Telegram" => writeln!(
                    out,
                    "{:#},",
                    json!({"type": "message", "date": time, "from": sender, "from_id": sender, "text": text})
                ),
                "Discord CSV" => {
                    writeln!(out, "\"{sender}\",\"{sender}\",\"{time}+00:00\",\"{text}\",\"\",\"\"")
                }
                _ => writeln!(out, "{}, 7:05 PM - {sender}: {text}", date.strftime("%-m/%-d/%y")),
            }?;
        }
        date = date.tomorrow()?;
    }
    out.write_all(if kind == "Telegram" { b"{}]}" } else { b"" })?;
    Ok(out.flush()?)
}

/// The least CPU seconds of some runs, the peak megabytes, and the output. It needs GNU time.
fn measure(program: &str, args: &[&str], file: &Path) -> Outcome<(f64, f64, String)> {
    let mut best = (f64::MAX, 0.0, String::new());
    for _ in 0..RUNS {
        let mut command = Command::new("time");
        command.args(["-f", "%U %S %M", program]).args(args).arg(file).stdin(Stdio::null());
        let run =
            command.env("LC_ALL", "C").env("POLYDLE_HOME", file.with_extension("home")).output()?;
        let report = String::from_utf8(run.stderr)?;
        assert!(run.status.success(), "{report}");
        let figures = report.lines().last().unwrap_or_default().split(' ').map(str::parse);
        let figures = figures.collect::<Result<Vec<f64>, _>>()?;
        best = (
            best.0.min(figures[0] + figures[1]),
            figures[2] / 1024.0,
            String::from_utf8(run.stdout)?,
        );
    }
    Ok(best)
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let chat = folder.path().join("chat");
    let league = || measure(env!("CARGO_BIN_EXE_polydle"), &["league", "--json"], &chat);
    for kind in ["WhatsApp", "Telegram", "Discord CSV"] {
        write_chat(&chat, kind, MESSAGES / 10)?;
        let (_, quiet_megabytes, _) = league()?;
        write_chat(&chat, kind, MESSAGES)?;
        let ((seconds, megabytes, table), (counting, ..)) =
            (league()?, measure("wc", &["-w"], &chat)?);
        assert_eq!(table.matches(&format!("\"games\":{DAYS},")).count(), PLAYERS, "{table}");
        let (ratio, growth) = (seconds / counting, megabytes / quiet_megabytes);
        writeln!(
            stdout(),
            "{kind}: {seconds:.2} s, {ratio:.1} times wc -w (target {TARGET}); {megabytes:.0} MB, \
             {growth:.2} times that of the same games among a tenth of the messages"
        )?;
    }
    Ok(())
}
