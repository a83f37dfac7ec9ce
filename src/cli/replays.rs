//! What the commands that read replays have in common.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::status::{self, Rejected, Status};
use crate::catalog::{Catalog, CatalogLookup, RuleOptions};
use crate::player::home::inputs::{self, Input};
use crate::player::home::{Home, SPOILER, SpoilerSafeVerifier};
use polydle_core::audit::{Report, Verifier};
use polydle_core::replay::{Problem, Record, Replay};
use polydle_lua::Kind;

#[derive(clap::Args, Default)]
pub(crate) struct ReplayOptions {
    /// A word list that the replays need, if it is not installed (may be repeated)
    #[arg(long = "words", value_name = "LIST")]
    pub lists: Vec<String>,
    /// A feedback script that the replays need, if it is not installed (may be repeated)
    #[arg(long = "feedback", value_name = "SCRIPT")]
    pub feedback_scripts: Vec<String>,
    /// A daily script that the replays need, if it is not installed (may be repeated)
    #[arg(long = "daily-script", value_name = "SCRIPT")]
    pub daily_scripts: Vec<String>,
}

impl ReplayOptions {
    /// What a command that plays was given, which a replay that it reads may need.
    pub fn for_game(changes: &RuleOptions, daily_script: Option<&String>) -> Self {
        Self {
            lists: Vec::from_iter(changes.words.clone()),
            feedback_scripts: Vec::from_iter(changes.feedback.clone()),
            daily_scripts: Vec::from_iter(daily_script.cloned()),
        }
    }

    /// A verifier that knows these lists and scripts as well as the installed ones.
    pub fn verifier<'a>(&self, of: &'a Catalog, spoil: bool) -> Result<SpoilerSafeVerifier<'a>> {
        Ok(SpoilerSafeVerifier::new(of, self.unguarded(of, CatalogLookup::new(of))?, spoil))
    }

    /// The same with no guard against spoilers, and with whatever `lookup` knows.
    pub fn unguarded<'a>(
        &self,
        of: &Catalog,
        mut lookup: CatalogLookup<'a>,
    ) -> Result<Verifier<'a>> {
        let lists = self.lists.iter().map(|it| of.list(it)).collect::<Result<Vec<_>, _>>()?;
        self.feedback_scripts.iter().try_for_each(|it| of.feedback(it).map(drop))?;
        for script in &self.daily_scripts {
            lookup.dailies.add(of.script(Kind::Daily, script)?)?;
        }
        Ok(lists.into_iter().fold(Verifier::new(lookup), Verifier::with_list))
    }

    /// The one valid or unfinished game that `argument` stands for.
    pub fn load(&self, catalog: &Catalog, argument: &Path, spoil: bool) -> Result<Loaded> {
        let mut verifier = self.verifier(catalog, spoil)?;
        let (file, replay) = Input::named(catalog, argument)?.only_replay()?;
        Loaded::of(&file, verifier.verify(replay))
    }
}

/// A replay that is valid or unfinished.
pub(crate) struct Loaded {
    pub file: String,
    pub report: Report,
    pub record: Record,
}

impl Loaded {
    pub fn of(file: &str, report: Report) -> Result<Self> {
        reject_problem(file, &report)?;
        let is_cut = || format!("{file}: the replay stops before its puzzle");
        let record = report.record.clone();
        let record = record.ok_or_else(|| Rejected(is_cut(), Status::of(report.verdict)))?;
        Ok(Self { file: file.to_owned(), report, record })
    }

    /// Fails if showing the game would spoil a daily, unless the user asked for that.
    pub fn refuse_spoiler(&self, catalog: &Catalog, spoil: bool) -> Result<()> {
        ensure!(spoil || !Home::new(catalog).spoilers().hides(&self.record), SPOILER);
        Ok(())
    }
}

/// The report's problem as an error, with the line at fault.
pub(super) fn reject_problem(file: &str, report: &Report) -> Result<(), Rejected> {
    let rejected = |problem: &Problem| Rejected(problem.in_file(file), Status::of(report.verdict));
    report.problem.as_ref().map(rejected).map_or(Ok(()), Err)
}

/// Lets `visit` write of each replay in `paths`. Any error but one in writing is reported, after
/// what has been written, and the pass goes on.
pub(super) fn for_each<W: Write>(
    catalog: &Catalog,
    paths: &[PathBuf],
    out: &mut W,
    mut visit: impl FnMut(&mut W, &str, Replay) -> Result<()>,
) -> Result<()> {
    let mut pass = inputs::replays_of(catalog, paths).map(|item| {
        let is_read = item.is_ok();
        let Err(error) = item.and_then(|(file, replay)| visit(out, &file, replay)) else {
            return Ok(());
        };
        if is_read && error.is::<io::Error>() {
            return Err(error);
        }
        let flushed = out.flush();
        status::fail(error);
        Ok(flushed?)
    });
    // A pass that is cut short has left some unchecked.
    pass.try_for_each(|step| step.inspect_err(|_| Status::Incomplete.raise()))
}
