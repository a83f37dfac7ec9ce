//! `polydle assist`.

mod report;

use std::sync::Arc;

use super::by::ByOption;
use super::weights::WeightsOption;
use super::{Status, catalog, output, viewing};
use crate::catalog::RuleOptions;
use crate::player::GameRequest;
use crate::player::home::{self, Home, Settings, Told};
use crate::repl::{self, Console};
use polydle_core::text::{count, printable_lines};
use polydle_solver::Solver;
use polydle_solver::assist::{Assistant, HELP, Objection, Reply};
use polydle_view::{Tone, capitalized, guide};
use report::wrapped;

/// Get candidates and advice for a game that you are playing elsewhere
///
/// Type each guess and then its colours on each unsolved board, as in `slate .GGY. ..Y..`: G for
/// green, Y for yellow, and . or B for gray. Squares pasted from a share work too.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle assist wordle --hard
  polydle assist wordle --weights counts.csv
  echo 'slate .GGY. ..Y..' | polydle assist dordle")]
pub(crate) struct Args {
    /// The ruleset, by name or path [default: the `rules` setting]
    #[arg(value_name = "RULES")]
    rules: Option<String>,
    /// Draw in this theme instead of the one in the settings
    #[arg(long, value_name = "THEME")]
    theme: Option<String>,
    #[command(flatten)]
    by: ByOption,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    options: RuleOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = catalog();
    let (settings, mistake) = Home::new(&catalog).usable_settings();
    mistake.into_iter().for_each(output::warning);
    let request = GameRequest::elsewhere(args.rules, args.options);
    let setup = request.resolve(Home::new(&catalog), &settings, &[])?.setup;
    let painter = viewing::painter(&catalog, args.theme.as_deref(), &settings)?;
    let solver = match args.weights.read(&setup.list)? {
        Some(weights) => Arc::new(Solver::weighted(Arc::clone(&setup.list), weights)),
        None => catalog.solver(&setup.list),
    };
    output::print(format!(
        "Assisting {}: {} on {}. Type each guess and its colours, or :help.",
        setup.rules.name,
        count(setup.rules.boards, "board", "boards"),
        setup.list.name(),
    ))?;
    if !setup.list.feedback().is_wordle() {
        output::print(guide::symbols(&setup.list))?;
    }
    let (mut assistant, objective) = (Assistant::new(setup.rules, solver), args.by.or(&settings));
    let report = |assistant: &Assistant| match assistant.awaited() {
        Some(awaited) => vec![format!("Now the colours of {awaited}.")],
        None => report::position(&painter, &assistant.position(), objective),
    };
    let keep = |assistant: &Assistant, missed, replaces| {
        let (home, told) = (Home::new(&catalog), Told::seen(&assistant.position().view, missed));
        let today = home.system.now().date();
        match told.and_then(|told| home.log(&told, today, settings.player.clone(), replaces)) {
            Ok((_, record)) => {
                Ok(vec![format!("Kept as your {} of {today}.", record.game().rules().name)])
            }
            Err(error) if matches!(error.downcast_ref(), Some(home::Error::Logged { .. })) => Err(
                capitalized(&format!("{error}. Type :replace in place of :keep to replace it.")),
            ),
            Err(error) => Err(capitalized(&format!("{error}."))),
        }
    };
    let review = |assistant: &Assistant, by: Option<&str>| {
        let (by, position) =
            (by.map_or(Ok(objective), Settings::objective_named)?, assistant.position());
        let progress = output::progress(position.view.history().len() as u64, "Reviewing");
        let review = position.review(by, &|| progress.inc(1));
        Ok([painter.review(&review, repl::columns()), vec![String::new()]].concat())
    };
    let refusal = |objection: Objection| {
        let text = printable_lines(&objection);
        text.lines().map(|line| wrapped(&painter.paint(Tone::Bad, line))).collect::<Vec<_>>()
    };
    output::print(report(&assistant).join("\n"))?;
    let mut console = Console::open(None);
    while let Some(line) = console.read_line()? {
        let lines = match assistant.enter(&line) {
            Ok(Reply::Quit) => break,
            Ok(Reply::Nothing) => Vec::new(),
            Ok(Reply::Help) => vec![HELP.to_owned()],
            Ok(Reply::Changed) => report(&assistant),
            Ok(Reply::Undone) => [vec!["Undone.".to_owned()], report(&assistant)].concat(),
            Ok(Reply::Board(board)) => report::board(&painter, &assistant.position(), board),
            Ok(Reply::Review(by)) => review(&assistant, by.as_deref()).unwrap_or_else(refusal),
            Ok(Reply::Keep(missed, replaces)) => {
                keep(&assistant, missed, replaces).unwrap_or_else(refusal)
            }
            Err(objection) => refusal(objection),
        };
        painter.take_failure().into_iter().for_each(output::warning);
        lines.iter().try_for_each(output::print)?;
    }
    Ok(Status::Fine)
}
