//! `polydle assist`.

mod report;

use std::sync::Arc;

use super::by::ByOption;
use super::options::RuleOptions;
use super::weights::WeightsOption;
use super::{Status, catalog, output, viewing};
use crate::assist::{self, AssistInput, Objection, Position, Sheet};
use crate::home::{Home, Settings};
use crate::render::{Painter, Tone};
use crate::repl::{self, Console};
use crate::replay::undecorated;
use crate::solver::{Objective, Solver};
use crate::text::{count, printable_lines};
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

/// The game so far, and each earlier state of it for `:undo`.
struct Assistant<'a> {
    solver: Arc<Solver>,
    painter: &'a Painter,
    objective: Objective,
    sheet: Sheet,
    earlier: Vec<Sheet>,
    blank: Sheet,
}

impl Assistant<'_> {
    /// What to say to a line; nothing if it is time to leave.
    fn answer(&mut self, line: &str) -> Result<Option<Vec<String>>, Objection> {
        let mut next = self.sheet.clone();
        match assist::parse(&undecorated(line), &self.sheet)? {
            AssistInput::Quit => return Ok(None),
            AssistInput::Empty => return Ok(Some(Vec::new())),
            AssistInput::Help => return Ok(Some(vec![assist::HELP.to_owned()])),
            AssistInput::Board(board) => {
                return Ok(Some(report::board(self.painter, &self.position(), board)));
            }
            AssistInput::Review(by) => return self.review(by).map(Some),
            AssistInput::Undo => {
                self.sheet = self.earlier.pop().ok_or("There is nothing to undo.")?;
                return Ok(Some([vec!["Undone.".to_owned()], self.report()].concat()));
            }
            AssistInput::New => next = self.blank.clone(),
            AssistInput::Move { guess, cells } => next.add(guess, &cells)?,
            AssistInput::Fix { turn, board, colors } => next.fix(turn, board, colors)?,
        }
        self.earlier.push(std::mem::replace(&mut self.sheet, next));
        Ok(Some(self.report()))
    }

    fn position(&self) -> Position {
        Position::new(self.sheet.view(), &self.solver)
    }

    fn review(&self, by: Option<&str>) -> Result<Vec<String>, Objection> {
        let objective = by.map_or(Ok(self.objective), Settings::objective_named)?;
        if let Some(awaited) = self.sheet.awaited() {
            return Err(format!("Type the colours of {awaited} first."));
        } else if self.sheet.turns() == 0 {
            return Err("There is nothing to review yet. Type a guess and its colours.".to_owned());
        }
        let progress = output::progress(self.sheet.turns() as u64, "Reviewing");
        let review = self.position().review(objective, &|| progress.inc(1));
        Ok([self.painter.review(&review, repl::columns()), vec![String::new()]].concat())
    }

    fn report(&self) -> Vec<String> {
        match self.sheet.awaited() {
            Some(awaited) => vec![format!("Now the colours of {awaited}.")],
            None => report::position(self.painter, &self.position(), self.objective),
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = catalog();
    let (settings, mistake) = Home::new(&catalog).usable_settings();
    mistake.into_iter().for_each(output::warning);
    let setup = args.options.setup(&catalog, args.rules.as_ref().unwrap_or(&settings.rules))?;
    let painter = viewing::painter(&catalog, args.theme.as_deref(), &settings)?;
    let solver = match args.weights.read(&setup.list)? {
        Some(weights) => Arc::new(Solver::weighted(Arc::clone(&setup.list), weights)),
        None => catalog.solver(&setup.list),
    };
    let blank = Sheet::new(setup.rules, setup.list);
    let (rules, list) = (blank.rules(), blank.list());
    output::print(format!(
        "Assisting {}: {} on {}. Type each guess and its colours, or :help.",
        rules.name,
        count(rules.boards, "board", "boards"),
        list.name(),
    ))?;
    let mut assistant = Assistant {
        solver,
        painter: &painter,
        objective: args.by.or(&settings),
        sheet: blank.clone(),
        earlier: Vec::new(),
        blank,
    };
    output::print(assistant.report().join("\n"))?;
    let mut console = Console::open(None);
    while let Some(line) = console.read_line()? {
        let lines = match assistant.answer(&line) {
            Ok(None) => break,
            Ok(Some(lines)) => lines,
            Err(objection) => printable_lines(&objection)
                .lines()
                .map(|line| wrapped(&painter.paint(Tone::Bad, line)))
                .collect(),
        };
        painter.take_failure().into_iter().for_each(output::warning);
        lines.iter().try_for_each(output::print)?;
    }
    Ok(Status::Fine)
}
