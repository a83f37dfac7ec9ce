//! What the commands that read replays have in common.

use std::io::Write;
use std::path::Path;

use anyhow::{anyhow, bail};

use super::{Status, output};
use crate::catalog::{Catalog, CatalogLookup, RuleOptions};
use crate::player::home::inputs::Input;
use crate::player::home::{Home, SPOILER, SpoilerSafeVerifier};
use polydle_core::audit::{Facts, Report, Verdict, Verifier, caveats};
use polydle_core::replay::{Problem, Record};
use polydle_lua::inputs::Files;
use polydle_lua::{Kind, Script};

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
    pub(crate) fn for_game(changes: &RuleOptions, daily_script: Option<&String>) -> Self {
        Self {
            lists: Vec::from_iter(changes.words.clone()),
            feedback_scripts: Vec::from_iter(changes.feedback.clone()),
            daily_scripts: Vec::from_iter(daily_script.cloned()),
        }
    }

    /// A verifier that knows these lists and scripts as well as the installed ones.
    pub(crate) fn verifier<'a>(
        &self,
        catalog: &'a Catalog,
        spoil: bool,
    ) -> anyhow::Result<SpoilerSafeVerifier<'a>> {
        let verifier = self.verifier_with_bot(catalog, None, Files::default())?;
        Ok(SpoilerSafeVerifier::new(catalog, verifier, spoil))
    }

    /// An unguarded verifier that also knows one more bot, and the files that bots had.
    pub(crate) fn verifier_with_bot<'a>(
        &self,
        catalog: &'a Catalog,
        bot: Option<Script>,
        files: Files,
    ) -> anyhow::Result<Verifier<'a>> {
        let lists: Vec<_> =
            self.lists.iter().map(|it| catalog.list(it)).collect::<Result<_, _>>()?;
        self.feedback_scripts.iter().try_for_each(|it| catalog.feedback(it).map(drop))?;
        let mut lookup = CatalogLookup::new(catalog);
        for script in &self.daily_scripts {
            lookup.dailies.add(catalog.script(Kind::Daily, script)?)?;
        }
        lookup.bots.files = files;
        bot.map_or(Ok(()), |bot| lookup.bots.add(bot))?;
        Ok(lists.into_iter().fold(Verifier::new(lookup), Verifier::with_list))
    }

    /// The one valid or unfinished game that `argument` stands for. Prints why if there is none.
    pub(crate) fn load_one(
        &self,
        catalog: &Catalog,
        argument: &Path,
        spoil: bool,
    ) -> Result<Loaded, Status> {
        let mut verifier = self.verifier(catalog, spoil).map_err(failure)?;
        let only = Input::named(catalog, argument).and_then(Input::only_replay);
        let (file, replay) = only.map_err(failure)?;
        Loaded::of(file.to_string(), verifier.verify(replay))
    }
}

/// A replay that is valid or unfinished.
pub(crate) struct Loaded {
    pub file: String,
    pub report: Report,
    pub record: Record,
}

impl Loaded {
    /// Prints why if the report has no such game.
    pub(crate) fn of(file: String, report: Report) -> Result<Self, Status> {
        match (&report.problem, report.record.clone()) {
            (None, Some(record)) => return Ok(Self { file, report, record }),
            (Some(problem), _) => complain(&file, problem),
            (None, None) => output::error(&anyhow!("{file}: the replay stops before its puzzle")),
        }
        Err(status_of(report.verdict))
    }

    /// The keys of `verify --json`.
    pub(crate) fn json(&self) -> serde_json::Map<String, serde_json::Value> {
        Facts::of(&self.file, &self.report).to_map()
    }

    pub(crate) fn status(&self) -> Status {
        status_of(self.report.verdict)
    }

    /// That the game is not standard, and how, or is off-day.
    pub(crate) fn caveats(&self) -> Vec<String> {
        caveats(&self.report)
    }

    /// Fails if showing the game would spoil a daily, unless the user asked for that.
    pub(crate) fn refuse_spoiler(&self, catalog: &Catalog, spoil: bool) -> anyhow::Result<()> {
        if !spoil && Home::new(catalog).spoilers().hides(&self.record) {
            bail!(SPOILER);
        }
        Ok(())
    }
}

pub(crate) fn status_of(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Valid => Status::Fine,
        Verdict::Unfinished | Verdict::Unchecked => Status::Incomplete,
        Verdict::Invalid => Status::Wrong,
    }
}

/// Reports a problem on standard error, with the line at fault.
pub(crate) fn complain(file: &str, problem: &Problem) {
    output::error(&anyhow!(problem.in_file(file)));
}

/// Reports an input that cannot be used.
pub(crate) fn failure(error: anyhow::Error) -> Status {
    output::error(&error);
    Status::Failed
}

/// Reports such an input after what has been written to `out`.
pub(crate) fn fail(
    out: &mut impl Write,
    error: anyhow::Error,
    status: &mut Status,
) -> anyhow::Result<()> {
    let flushed = out.flush();
    *status = failure(error);
    Ok(flushed?)
}

/// The status of a pass over replays. One that a closed pipe cut short has left some unchecked.
pub(crate) fn after_pass(pass: anyhow::Result<()>, status: Status) -> anyhow::Result<Status> {
    let least = if pass.is_ok() { Status::Fine } else { Status::Incomplete };
    conclude(pass, status.max(least))
}

/// Ends a run whose reader may have gone away, as `head` does, without losing its status.
pub(crate) fn conclude(run: anyhow::Result<()>, status: Status) -> anyhow::Result<Status> {
    match run {
        Err(error) if !output::is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}
