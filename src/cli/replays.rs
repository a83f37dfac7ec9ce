//! What the commands that read replays have in common.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::destination::Destination;
use super::options::ByOption;
use super::output;
use super::status::{self, Rejected, Status};
use crate::catalog::{Catalog, CatalogLookup, RuleOptions};
use crate::player::home::inputs::{self, Input};
use crate::player::home::{Home, SPOILER, SpoilerSafeVerifier};
use crate::repl;
use polydle_core::audit::{Report, Verifier, caveats};
use polydle_core::replay::{Problem, Record, Replay};
use polydle_lua::Kind;
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::Painter;
use polydle_view::page::review_page;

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
        Ok(SpoilerSafeVerifier::new(of, self.unguarded(CatalogLookup::new(of))?, spoil))
    }

    /// The same with no guard against spoilers, and with whatever `lookup` knows.
    pub fn unguarded<'a>(&self, mut lookup: CatalogLookup<'a>) -> Result<Verifier<'a>> {
        let of = lookup.catalog;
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

// The flags of `show` and `review`.
#[derive(clap::Args)]
pub(super) struct ViewOptions {
    /// A replay file, FILE:LINE for one of many, a sealed word, `last`, game:N of `history`, or - for standard input
    #[arg(value_name = "REPLAY")]
    pub replay: PathBuf,
    /// Write a self-contained web page of the game and its review (- for standard output)
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    by: ByOption,
    /// Reveal today's daily even though you have not finished it
    #[arg(long)]
    pub spoil: bool,
    /// Draw in this theme instead of the one in the settings
    #[arg(long, value_name = "THEME")]
    theme: Option<String>,
    #[command(flatten)]
    pub replays: ReplayOptions,
}

impl ViewOptions {
    /// The game. If it `is_revealed`, it must spoil no daily.
    pub fn load(&self, catalog: &Catalog, is_revealed: bool) -> Result<Loaded> {
        let loaded = self.replays.load(catalog, &self.replay, self.spoil)?;
        loaded.refuse_spoiler(catalog, self.spoil || !is_revealed)?;
        caveats(&loaded.report).into_iter().for_each(output::notice);
        Ok(loaded)
    }

    pub fn painter(&self, catalog: &Catalog) -> Result<Painter> {
        repl::painter(catalog, self.theme.as_deref(), &Home::new(catalog).usable_settings().0)
    }

    pub fn objective(&self, catalog: &Catalog) -> Objective {
        self.by.or(&Home::new(catalog).usable_settings().0)
    }

    /// Reviews the game, and writes its page if that was asked for.
    pub fn review(&self, catalog: &Catalog, loaded: &Loaded) -> Result<Review> {
        let review = repl::review_of(catalog, &loaded.record, self.objective(catalog));
        if let Some(path) = &self.html {
            let page = review_page(&loaded.record, &review, &caveats(&loaded.report), None);
            Destination::Page("review").write(catalog, path, &[&loaded.file], &page)?;
        }
        Ok(review)
    }
}

/// Prints `lines`, and after a blank one how the game ended.
pub(super) fn print_with_result(painter: &Painter, lines: &[String], game: &Record) -> Result<()> {
    let result = painter.recorded_result(game, repl::columns());
    Ok(output::print_drawn(painter, &[lines, &[String::new()], &result].concat())?)
}
