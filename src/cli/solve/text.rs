//! Results as people read them.

use crate::cli::table::Table;
use polydle_core::text::{count, listed, printable, thousands};
use polydle_solver::solve::{Figures, Question, Report, Start};

pub(super) fn strategy(question: &Question, report: &Report) -> String {
    let (start, figures) = (&question.start, &report.figures);
    let opening = Vec::from_iter(start.opening.iter().map(|&it| spelt(start, start.list.text(it))));
    let (verb, more) = if start.rows.is_empty() { ("opens", "") } else { ("goes on", "more ") };
    let strategy = match opening[..] {
        [] => "strategy".to_owned(),
        _ => format!("strategy that {verb} with {}", listed(&opening)),
    };
    let guesses = |number| count(number, &format!("{more}guess"), &format!("{more}guesses"));
    let within = |number| format!("always wins within {}", guesses(number));
    let average = if question.weights.is_some() { "weighted average" } else { "average" };
    let (mut text, allowed) = (heading(start), start.guesses_left());
    let claim = if let (Some(opener), Some(total), Some(mean), Some(worst)) =
        (&figures.opener, figures.total, figures.mean, figures.worst)
    {
        let opener = if opening.is_empty() { spelt(start, opener) } else { opening.join(" ") };
        let (total, bars) = (guesses(total), histogram(&report.histogram));
        text += &format!("{opener}: {total} in total, {mean:.4} on {average}, {worst} at worst");
        text += &format!("\n\n{bars}\n\n");
        if report.worst_at_least.is_some() {
            let excess =
                if worst > allowed { &format!(", but the rules leave {allowed}") } else { "" };
            text += &format!("Proven: this strategy {}{excess}.\n", within(worst));
            "always wins in fewer".to_owned()
        } else if question.weights.is_some() {
            format!("takes fewer on {average}")
        } else {
            "takes fewer".to_owned()
        }
    } else {
        if !figures.proven {
            text += &format!("Found no {strategy} that {}.\n", within(allowed));
        }
        if let Some((guess, it)) = report.guess.zip(report.evaluation) {
            // Rounded down, so that only a sure win is 100%.
            let (guess, percent) = (spelt(start, guess), (it.win * 1e4 + 1e-9).floor() / 100.0);
            let (play, mean) =
                (if it.exact { "best play" } else { "best play found" }, it.expected);
            text += &format!("{guess} and the {play} win {percent}%, in {mean:.4} on {average}.\n");
        }
        within(allowed)
    };
    let doubt = doubt(question, figures.interrupted);
    text + &match report.worst_at_least {
        _ if figures.proven => format!("Proven: no {strategy} {claim}."),
        Some(least) => format!("Not proven: {} may be enough, as {doubt}.", guesses(least)),
        None => format!("Not proven: {doubt}."),
    }
}

/// Openers, best first. `claim` is what has been proven, unless the search was `cut` short.
pub(super) fn ranking(question: &Question, rows: &[&Figures], claim: &str, cut: bool) -> String {
    let mean = if question.weights.is_some() { ">weighted mean" } else { ">mean" };
    let mut table = Table::new([">rank", "guess", ">total", mean, ">worst", ""]);
    let (mut rank, mut above) = (0, None);
    for (place, row) in (1_usize..).zip(rows) {
        let opener = spelt(&question.start, row.opener.as_deref().unwrap_or_default());
        let (Some(total), Some(mean), Some(worst)) = (row.total, row.mean, row.worst) else {
            let remark = if row.proven { "cannot always win" } else { "no sure win found" };
            table.row(["", &opener, "", "", "", remark]);
            continue;
        };
        if above.replace(mean) != Some(mean) {
            rank = place;
        }
        let (mean, worst) = (format!("{mean:.4}"), worst.to_string());
        table.row([thousands(rank), opener, thousands(total), mean, worst]);
    }
    let proof = match cut || question.breadth.is_some() {
        true => format!("Not proven: {}", doubt(question, cut)),
        false => format!("Proven: {claim}"),
    };
    format!("{}{table}\n\n{proof}.", heading(&question.start))
}

fn heading(start: &Start) -> String {
    let Start { rules, list, rows, candidates, .. } = start;
    let row = |&(word, colors)| format!("{} {colors}", spelt(start, list.text(word)));
    let (after, left) = match rows[..] {
        [] => (String::new(), ""),
        _ => (format!(", after {}", listed(&Vec::from_iter(rows.iter().map(row)))), " left"),
    };
    let answers = count(candidates.len(), "answer", "answers");
    let guesses = count(start.guesses_left(), "guess", "guesses");
    let (name, list, mode) = (&rules.name, list.name(), rules.difficulty);
    format!("{name} on {list}{after}: {answers}, {guesses}{left}, {mode} mode\n\n")
}

/// Why a result is not proven.
fn doubt(question: &Question, is_interrupted: bool) -> String {
    match question.breadth.filter(|_| !is_interrupted).map(|it| count(it, "guess", "guesses")) {
        Some(breadth) => format!("the search tried at most {breadth} at each step"),
        None => "the search was interrupted".to_owned(),
    }
}

/// A word of the list, in capitals.
fn spelt(Start { list, .. }: &Start, text: &str) -> String {
    list.find(text).map(|word| printable(&list.capitals(word)).into_owned()).unwrap_or_default()
}

fn histogram(answers_by_guesses: &[usize]) -> Table {
    const MAX_BAR_WIDTH: usize = 40;
    let most = answers_by_guesses.iter().copied().max().unwrap_or(1);
    let mut table = Table::new([">guesses", ">answers", ""]);
    for (guesses, &answers) in (1_usize..).zip(answers_by_guesses) {
        let bar = "█".repeat((answers * MAX_BAR_WIDTH).div_ceil(most));
        table.row([guesses.to_string(), thousands(answers), bar]);
    }
    table
}
