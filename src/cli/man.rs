use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::output;

const EXIT_STATUSES: [(&str, &str); 4] = [
    ("0", "All is well."),
    ("1", "A replay is invalid, a checked file is wrong, or a bot forfeited."),
    ("2", "Bad usage, or a file that cannot be read, written or loaded."),
    ("3", "A replay is unfinished, or could not be checked."),
];

const ENVIRONMENT: [(&str, &str); 3] = [
    (
        "POLYDLE_HOME",
        "The folder for replays, settings, lists, rulesets and scripts. The default is polydle in the platform's data folder.",
    ),
    ("XDG_DATA_HOME", "The data folder on Linux. The default is ~/.local/share."),
    ("NO_COLOR", "If set, nothing is coloured."),
];

/// Print the manual page, for `man`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle man | man -l -
  polydle man > ~/.local/share/man/man1/polydle.1")]
pub(crate) struct Args {}

pub(crate) fn run(definition: Command) -> Result<()> {
    let mut command = definition.disable_help_subcommand(true);
    command.build();
    let mut out = output::stdout();
    let page = Man::new(command.clone()).manual("User Commands");
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_description_section(&mut out)?;
    write_examples(&command, &mut out)?;
    write_commands(&command, &mut out)?;
    write_glossary("EXIT STATUS", &EXIT_STATUSES, &mut out)?;
    write_glossary("ENVIRONMENT", &ENVIRONMENT, &mut out)?;
    Ok(out.flush()?)
}

/// One page holds every command, so there is one file to install.
fn write_commands(parent: &Command, out: &mut impl Write) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if command.has_subcommands() {
            write_commands(command, out)?;
            continue;
        }
        let title = command.get_bin_name().unwrap_or_default().to_uppercase();
        Roff::new().control("SH", [title.as_str()]).to_writer(out)?;
        let page = Man::new(command.clone());
        let mut sections = Vec::new();
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        for line in String::from_utf8_lossy(&sections).lines() {
            // The sections of a page of its own become paragraphs of this one.
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        write_examples(command, out)?;
    }
    Ok(())
}

fn write_examples(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}

fn write_glossary(title: &str, terms: &[(&str, &str)], out: &mut impl Write) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [title]);
    for &(term, meaning) in terms {
        roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
    }
    roff.to_writer(out)
}
