use std::io::IsTerminal;
use std::sync::Arc;

use anyhow::Result;

use super::options::ByOption;
use super::output;
use super::word_file::WeightsOption;
use crate::catalog::{Catalog, RuleOptions};
use crate::player::GameRequest;
use crate::player::home::{self, Home, Settings, Told};
use crate::repl::{self, Console, columns};
use polydle_core::text::{count, printable_lines};
use polydle_solver::assist::{Assistant, HELP, Next, Objection, Position, Reply};
use polydle_solver::review::Offer;
use polydle_solver::{Objective, Solver};
use polydle_view::{Painter, Tone, capitalized, guide, offer, risk};

/// A few candidates are all named; of more, a line's worth is.
const FEW: usize = 12;
const A_LINE: usize = 8;
const NAMED_ON_REQUEST: usize = 500;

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

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let home = Home::new(catalog);
    let (settings, mistake) = home.usable_settings();
    mistake.into_iter().for_each(output::warning);
    let request = GameRequest::elsewhere(args.rules, args.options);
    let setup = request.resolve(home, &settings, &[])?.setup;
    let painter = repl::painter(catalog, args.theme.as_deref(), &settings)?;
    let solver = match args.weights.read(&setup.list)? {
        Some(weights) => Arc::new(Solver::weighted(Arc::clone(&setup.list), weights)),
        None => catalog.solver(&setup.list),
    };
    let (rules, list) = (&setup.rules, setup.list.name());
    let game = format!("{}: {} on {list}", rules.name, count(rules.boards, "board", "boards"));
    output::print(format!("Assisting {game}. Type each guess and its colours, or :help."))?;
    if !setup.list.feedback().is_wordle() {
        output::print(guide::symbols(&setup.list))?;
    }
    let (mut assistant, objective) = (Assistant::new(setup.rules, solver), args.by.or(&settings));
    let report = |assistant: &Assistant| match assistant.awaited() {
        Some(awaited) => vec![format!("Now the colours of {awaited}.")],
        None => describe(&painter, &assistant.position(), objective),
    };
    let keep = |assistant: &Assistant, missed, replaces| {
        home::check_time_zone()?;
        let (told, today) =
            (Told::seen(&assistant.position().view, missed), home.system.now().date());
        let logged = told.and_then(|it| home.log(&it, today, settings.player.clone(), replaces));
        let (_, record) = logged.map_err(|error| match error.downcast_ref() {
            Some(home::Error::Logged { .. }) => {
                capitalized(&format!("{error}. Type :replace in place of :keep to replace it."))
            }
            _ => capitalized(&format!("{error}.")),
        })?;
        Ok(vec![format!("Kept as your {} of {today}.", record.game().rules().name)])
    };
    let review = |assistant: &Assistant, by: Option<String>| {
        let by = by.as_deref().map_or(Ok(objective), Settings::objective_named)?;
        let position = assistant.position();
        let review = position.review(by, &repl::reviewing(position.view.history().len()));
        Ok([painter.review(&review, columns()), vec![String::new()]].concat())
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
            Ok(Reply::Nothing) => continue,
            Ok(Reply::Help) => vec![HELP.to_owned()],
            Ok(Reply::Changed) => report(&assistant),
            Ok(Reply::Undone) => [vec!["Undone.".to_owned()], report(&assistant)].concat(),
            Ok(Reply::Board(board)) => {
                let position = assistant.position();
                let rows = painter.board(&position.view, board, columns());
                [rows, vec![candidates(&position, board, NAMED_ON_REQUEST)]].concat()
            }
            Ok(Reply::Review(by)) => review(&assistant, by).unwrap_or_else(refusal),
            Ok(Reply::Keep(missed, replaces)) => {
                keep(&assistant, missed, replaces).unwrap_or_else(refusal)
            }
            Err(objection) => refusal(objection),
        };
        output::print_drawn(&painter, &lines)?;
    }
    Ok(())
}

/// The newest guess as tiles, to compare with the other game's, then candidates and advice.
fn describe(painter: &Painter, position: &Position, objective: Objective) -> Vec<String> {
    let (view, mut lines) = (&position.view, Vec::new());
    if let Some(newest) = view.history().len().checked_sub(1) {
        lines = painter.transcript(view, newest, columns());
        for board in (0..view.boards().len()).filter(|&it| !view.boards()[it].is_hidden()) {
            let most = if position.candidates[board].len() <= FEW { FEW } else { A_LINE };
            lines.push(candidates(position, board, most));
        }
    }
    lines.push(advice(painter, position, objective));
    if view.unsolved() == 0 || view.guesses_left() == 0 {
        let missed = if view.unsolved() > 0 { " and each answer that you missed" } else { "" };
        let tip = format!("Type :keep{missed} to count this game in your statistics.");
        lines.push(wrapped(&painter.paint(Tone::Dim, &tip)));
    }
    lines.push(String::new());
    lines
}

/// What is known of a board, with up to `most` of its candidates.
fn candidates(position: &Position, board: usize, most: usize) -> String {
    let (view, words) = (&position.view, &position.candidates[board]);
    let label = match view.boards().len() {
        1 => String::new(),
        boards => format!("Board {:>width$}: ", board + 1, width = boards.to_string().len()),
    };
    let named: Vec<_> = words.iter().take(most).map(|&word| view.list().capitals(word)).collect();
    let named = named.join(" ") + if words.len() > most { " …" } else { "" };
    let no = if label.is_empty() { "No" } else { "no" };
    wrapped(&match words.len() {
        _ if view.boards()[board].is_solved() => format!("{label}solved, {named}"),
        0 => format!("{label}{no} accepted word fits; check the colours, or :undo"),
        many => format!("{label}{}: {named}", count(many, "candidate", "candidates")),
    })
}

/// The best guesses, or how the game ended.
fn advice(painter: &Painter, position: &Position, objective: Objective) -> String {
    let view = &position.view;
    let (turn, rules) = (view.history().len() + 1, view.rules());
    let line = |it: &Offer| {
        let word = painter.paint(Tone::Accent, &view.list().capitals(it.word));
        wrapped(&if it.is_risky { risk(view, it) } else { format!("{word} {}", offer(view, it)) })
    };
    match position.next(objective) {
        Next::Solved(turn) => format!(
            "Solved in {}. Type :review to go over it, or :new for another game.",
            count(turn, "guess", "guesses")
        ),
        Next::NoGuessLeft => {
            "No guess is left. Type :review to go over the game, or :new for another game.".into()
        }
        Next::Prefilled => {
            format!("Type guess {turn} of the {} that the game made for you.", rules.prefilled)
        }
        Next::Offers(offers) if offers.is_empty() => "There is no advice to give.".to_owned(),
        Next::Offers(offers) => {
            let heading = format!("For guess {turn} of {}:", rules.guesses);
            let lines: Vec<_> = offers.iter().map(line).collect();
            format!("{}\n{}", painter.paint(Tone::Strong, &heading), lines.join("\n"))
        }
    }
}

/// Breaks a line at its spaces to fit a terminal. In a pipe it stays one line, for `grep`.
fn wrapped(line: &str) -> String {
    let width = if std::io::stdout().is_terminal() { columns() } else { usize::MAX };
    textwrap::fill(line, textwrap::Options::new(width).subsequent_indent("  "))
}
