//! A match's results, for a terminal or a spreadsheet.

use std::io::Write;

use serde::Serialize;

use crate::bots::arena::{Comparison, GameResult, Judging, Summary};
use crate::cli::table::{Table, inert};
use polydle_core::game::{Outcome, Puzzle};
use polydle_core::text::{excerpt, thousands};
use polydle_core::words::{Word, WordList};

/// Columns that the histogram's bars share.
const HISTOGRAM_WIDTH: usize = 66;
const PROFILE_ROWS: usize = 10;

pub(super) fn text(summary: &Summary) -> String {
    let bots = 0..summary.entrants.bots.len();
    let mut parts = vec![
        summary.heading().join("\n"),
        format!("{}\n{}", table(summary), summary.notes().join("\n")),
        histogram(summary).to_string(),
    ];
    parts.extend(summary.challengers().map(|bot| comparison(summary, bot)));
    parts.extend(summary.challengers().filter_map(|bot| partings(summary, bot)));
    parts.extend(bots.clone().filter_map(|bot| hardest(summary, bot)));
    parts.extend(bots.filter_map(|bot| profile(summary, bot)));
    parts.extend(summary.challengers().filter_map(|bot| summary.sprt(bot)));
    parts.join("\n\n")
}

fn table(summary: &Summary) -> Table {
    let (headings, rows) = summary.table();
    let figures = headings[1..].iter().map(|heading| format!(">{heading}"));
    let mut table = Table::new([headings[0].to_owned()].into_iter().chain(figures));
    rows.into_iter().for_each(|row| table.row(row));
    table
}

fn histogram(summary: &Summary) -> Table {
    let (rows, labels) = (summary.histogram(), &summary.entrants.labels);
    let most = rows.iter().flat_map(|(_, counts)| counts).copied().max().unwrap_or(1);
    let digits = thousands(most).len();
    let width = (HISTOGRAM_WIDTH / labels.len()).saturating_sub(digits + 3).clamp(1, 40);
    let cell = |&games: &u64| {
        let bar = "█".repeat((games * width as u64).div_ceil(most) as usize);
        format!("{:>digits$} {bar}", thousands(games))
    };
    let mut table = Table::new([">guesses"].into_iter().chain(labels.iter().map(String::as_str)));
    for (title, counts) in rows {
        table.row([title].into_iter().chain(counts.iter().map(cell)));
    }
    table
}

fn comparison(summary: &Summary, bot: usize) -> String {
    let lines = summary.measures().map(|by| {
        let Comparison { measure, figure, verdict, .. } = summary.comparison(bot, by);
        format!("  {measure:<7}  {figure}  {verdict}")
    });
    let (name, baseline) = (summary.label(bot), summary.label(summary.standings.baseline()));
    format!("Paired difference, {name} less {baseline} on each deal:\n{}", lines.join("\n"))
}

fn partings(summary: &Summary, bot: usize) -> Option<String> {
    let baseline = summary.standings.baseline();
    let shown = if summary.contest.rules.adversary { 1 } else { usize::MAX };
    let lines = summary.standings.partings(bot, baseline).iter().take(shown).map(|it| {
        let [mut ours, mut theirs] = it.0.each_ref().map(|game| summary.result_of(game));
        if ours == theirs {
            [ours, theirs] = it.0.each_ref().map(|it| format!("score {}", it.game.score()));
        }
        let words = it.words(WordList::capitals).map(|word| word.unwrap_or("no move".into()));
        let (deal, turn, words) = (it.deal(), it.turn(), words.join(" against "));
        let command = summary.command_to_open([bot, baseline], it);
        format!("\n  deal {deal}: {ours} against {theirs}; they part at turn {turn}, {words}\n    {command}")
    });
    let (name, baseline) = (summary.label(bot), summary.label(baseline));
    let lines = String::from_iter(lines);
    (!lines.is_empty()).then(|| format!("Where {name} and {baseline} differ most:{lines}"))
}

fn profile(summary: &Summary, bot: usize) -> Option<String> {
    let script = summary.entrants.bots[bot].lua()?;
    let (profile, source) = (script.profile()?, script.source());
    let (total, moves) = (profile.total(), summary.standings.tallies[bot].moves.max(1));
    let figures = |steps: u64| {
        [format!("{:.1}%", 100.0 * steps as f64 / total as f64), thousands(steps / moves)]
    };
    let mut lines = Table::new([">share", ">a move", "line", ""]);
    for (line, steps) in profile.lines().into_iter().take(PROFILE_ROWS) {
        let code = source.text().lines().nth(line - 1).unwrap_or_default().trim();
        lines
            .row([figures(steps), [format!("{}:{line}", source.origin()), excerpt(code)]].concat());
    }
    let mut helpers = Table::new([">share", ">a move", "helper"]);
    for (name, steps) in profile.helpers().into_iter().take(PROFILE_ROWS) {
        helpers.row(figures(steps).into_iter().chain([name.to_owned()]));
    }
    let (mean, most) = (thousands(total / moves), thousands(profile.costliest_call));
    let name = summary.label(bot);
    Some(format!(
        "Steps of {name}: {mean} a move, and {most} in its costliest call\n{lines}\n\n{helpers}"
    ))
}

fn hardest(summary: &Summary, bot: usize) -> Option<String> {
    let games: Vec<_> = summary.hardest(bot).map(|it| (summary.result_of(it), it.deal)).collect();
    let width = games.iter().map(|(result, _)| result.len()).max()?.max("won in 10".len());
    let lines = games.iter().map(|(result, deal)| {
        format!("\n  {result:<width$}  {}", summary.command_to_watch(bot, *deal))
    });
    Some(format!("Hardest deals for {}:{}", summary.label(bot), String::from_iter(lines)))
}

#[derive(Serialize)]
struct Row {
    bot: String,
    seed: Option<String>,
    deal: Option<u64>,
    outcome: Option<&'static str>,
    guesses: usize,
    score: usize,
    refusals: u64,
    seconds: f64,
    weight: f64,
    answers: String,
    words: String,
}

/// Writes one deal as CSV: a game for each bot.
pub(super) fn write_rows(
    out: &mut csv::Writer<impl Write>,
    labels: &[String],
    judging: &Judging,
    games: &[GameResult],
) -> csv::Result<()> {
    for (label, result) in labels.iter().zip(games) {
        let GameResult { game, refusals, time, .. } = result;
        let text = |words: &[Word]| {
            inert(&Vec::from_iter(words.iter().map(|&it| game.list().text(it))).join(" "))
        };
        let (seed, deal) = match game.puzzle() {
            Puzzle::Dealt { seed, deal } => (Some(inert(seed.as_str())), Some(*deal)),
            _ => (None, None),
        };
        out.serialize(Row {
            bot: inert(label),
            seed,
            deal,
            outcome: game.outcome().map(Outcome::as_str),
            guesses: result.guesses(),
            score: game.score(),
            refusals: *refusals,
            seconds: time.as_secs_f64(),
            weight: judging.weight(game),
            answers: text(game.answers()),
            words: text(game.history()),
        })?;
    }
    Ok(())
}
