//! The forms in which `polydle league` gives its results.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::layout::{each, table, write_csv, write_each_csv};
use crate::catalog::files;
use crate::cli::output;
use crate::league::{Finding, Results, narrow, page, title};

#[derive(clap::Args)]
pub(super) struct Form {
    /// Give a row for every game found, share or replay, in place of the standings
    #[arg(long, conflicts_with_all = ["narrow", "html"])]
    each: bool,

    /// Print the standings narrow enough to post in a chat
    #[arg(long, conflicts_with_all = ["csv", "json", "html"])]
    narrow: bool,

    /// Write a web page with standings over time, streaks, head-to-head records and distributions
    /// (- for standard output)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "json"])]
    pub html: Option<PathBuf>,

    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print one JSON object for each player, or with --each for each game
    #[arg(long)]
    json: bool,
}

impl Form {
    pub fn print(&self, results: &Results) -> anyhow::Result<()> {
        if self.each {
            return self.print_each(results);
        } else if let Some(path) = &self.html {
            let page = page::document(results);
            if path == Path::new("-") {
                return Ok(output::print(page.trim_end())?);
            }
            files::write(path, page.as_bytes())?;
            output::notice(format!("wrote {}", path.display()));
        }
        let (mut out, standings) = (output::stdout(), results.standings.as_ref());
        let rows = standings.map_or(&[][..], |standings| &standings.rows);
        match standings {
            _ if self.json => rows.iter().try_for_each(|row| output::json(&mut out, row))?,
            _ if self.csv => write_csv(&mut out, rows)?,
            Some(standings) if self.narrow => writeln!(out, "{}", narrow(standings))?,
            Some(standings) => writeln!(out, "{}\n\n{}\n", title(standings), table(standings))?,
            None => {}
        }
        if self.json || self.csv || self.narrow {
            out.flush()?;
            standings.iter().filter(|_| !self.narrow).for_each(|it| output::notice(title(it)));
            results.remarks(false).iter().for_each(output::notice);
        } else {
            results.remarks(false).iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        }
        Ok(out.flush()?)
    }

    fn print_each(&self, results: &Results) -> anyhow::Result<()> {
        let (games, others): (Vec<_>, Vec<_>) = results.findings.iter().partition(|it| it.is_game);
        for Finding { location, reason, .. } in others {
            output::notice(format!("{}: {}", location.file, reason.as_deref().unwrap_or_default()));
        }
        let mut out = output::stdout();
        if self.json {
            games.iter().try_for_each(|game| output::json(&mut out, game))?;
        } else if self.csv {
            write_each_csv(&mut out, &games)?;
        } else {
            writeln!(out, "{}", each(&games))?;
        }
        Ok(out.flush()?)
    }
}
