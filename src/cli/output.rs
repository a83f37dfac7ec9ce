//! Standard output and standard error, without a panic when either is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::status::Status;
use crate::caller;
use crate::catalog::files;
use polydle_core::text::{is_unprintable, printable, printable_lines, shell_word};
use polydle_view::Painter;

/// Buffered standard output, which drops colours where they do not belong. Flush it at the end.
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, caller::Stdout(anstream::stdout()))
}

/// Prints a result and a line end. Users' text in it must have been made [`printable`].
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "{text}")?;
    out.flush()
}

pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_json_lines([value])
}

pub(crate) fn print_json_lines(values: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
    let mut out = stdout();
    values.into_iter().try_for_each(|value| json(&mut out, &value))?;
    out.flush()
}

/// Prints what `painter` has drawn, and reports a theme that failed at it.
pub(crate) fn print_drawn(painter: &Painter, lines: &[String]) -> io::Result<()> {
    painter.take_failure().inspect(|failure| warning(failure));
    print(lines.join("\n"))
}

/// Writes one line of JSON, in which every character that could steer a terminal is escaped.
pub(crate) fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, InertJson))?;
    out.write_all(b"\n")
}

/// JSON escapes only the ASCII control characters; this escapes the others too.
struct InertJson;

impl serde_json::ser::Formatter for InertJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, s: &str) -> io::Result<()> {
        // Nearly all text is plain ASCII, which is much quicker to tell.
        if s.bytes().all(|byte| byte < 0x7f) || !s.contains(is_unprintable) {
            return out.write_all(s.as_bytes());
        }
        s.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => out.write_all(&[byte]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}

/// A path as a [`shell_word`].
pub(crate) fn quoted(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

/// Writes a line that a bot printed, which has been made safe, to standard error.
pub(crate) fn pass_on(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Tells the user something that is neither a result nor a problem.
pub(crate) fn notice(text: impl Display) {
    report("note", AnsiColor::Cyan, &text.to_string());
}

/// Reports a problem that the command can work around.
pub(crate) fn warning(text: impl Display) {
    report("warning", AnsiColor::Yellow, &text.to_string());
}

pub(crate) fn error(error: &anyhow::Error) {
    report("error", AnsiColor::Red, &explained(error));
}

/// An error and its causes, as one message.
pub fn explained(error: &anyhow::Error) -> String {
    let mut causes: Vec<String> = Vec::new();
    for cause in error.chain() {
        let text = cause.downcast_ref().map_or_else(|| cause.to_string(), files::explain);
        // Some errors quote their own cause.
        if !causes.last().is_some_and(|last| last.contains(&text)) {
            causes.push(text);
        }
    }
    // Annotated snippets bring their own label, and start a line.
    let text = causes.join(": ").replace(": error: ", "\nerror: ");
    text.strip_prefix("error: ").unwrap_or(&text).to_owned()
}

fn report(label: &'static str, color: AnsiColor, text: &str) {
    let text = printable_lines(text.trim_end());
    if caller::with(|caller| caller.reports.push((label, text.to_string()))).is_some() {
        return;
    }
    let style = Style::new().bold().fg_color(Some(color.into()));
    let line = format!("{style}{label}:{style:#} {text}\n");
    // There is nowhere left to report a failure of standard error.
    anstream::stderr().write_all(line.as_bytes()).ok();
}

/// Prints what clap has to say: help that was asked for, or a mistake in the arguments.
pub(super) fn usage(usage: &clap::Error) -> Result<()> {
    if usage.use_stderr() {
        Status::Failed.raise();
    }
    // clap quotes the arguments as they came, so a mistake goes without its colours.
    match usage.to_string().strip_prefix("error: ") {
        Some(mistake) => bail!("{mistake}"),
        None => Ok(usage.print()?),
    }
}

/// Drops an error that is only that the reader went away, as `head` does.
pub(crate) fn unless_closed(error: anyhow::Error) -> Result<()> {
    let cause = match error.downcast_ref().map(csv::Error::kind) {
        Some(csv::ErrorKind::Io(inner)) => Some(inner),
        _ => error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()),
    };
    if cause.is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) { Ok(()) } else { Err(error) }
}

/// A progress bar of `steps` steps. It shows only on a terminal, and is erased when dropped.
pub(crate) fn progress(steps: u64, label: &str) -> ProgressBar {
    let template = "{prefix} {wide_bar} {human_pos}/{human_len}, {eta} left {msg}";
    styled(ProgressBar::new(steps), template, label)
}

/// Like [`progress`], for work of unknown length.
pub(crate) fn spinner(label: &str) -> ProgressBar {
    let spinner =
        styled(ProgressBar::new_spinner(), "{spinner} {prefix} {elapsed} {wide_msg}", label);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}

/// Like [`progress`], for steps of which nobody knows how many there will be.
pub(crate) fn counter(label: &str) -> ProgressBar {
    styled(ProgressBar::no_length(), "{prefix} {human_pos} in {elapsed}", label)
}

/// A bar for the search for an opener. It is told of each share of the work, out of 1.
pub(crate) fn opener_progress() -> Box<dyn Fn(f64) + Sync> {
    const STEPS: u64 = 1 << 40;
    let template = "{prefix} {wide_bar} {percent}%, {eta} left";
    let bar = styled(ProgressBar::new(STEPS), template, "Working out the opener, once");
    bar.tick();
    Box::new(move |share| bar.inc((share * STEPS as f64) as u64))
}

fn styled(bar: ProgressBar, template: &str, label: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the template is well formed"))
        .with_prefix(printable(label).into_owned())
        .with_finish(ProgressFinish::AndClear)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_has_no_raw_control_character_and_reads_back() {
        let value = ["niño", "a\u{1b}\u{7f}\u{9b}\u{202e}😀\"z"];
        let mut line = Vec::new();
        json(&mut line, &value).unwrap();
        let line = String::from_utf8(line).unwrap();
        assert_eq!(line, concat!(r#"["niño","a\u001b\u007f\u009b\u202e\ud83d\ude00\"z"]"#, "\n"));
        assert_eq!(serde_json::from_str::<[String; 2]>(&line).unwrap(), value);
    }
}
