//! `--html`: a match's results as one page, with the reviews of its hardest deals inside it.

use maud::{Markup, PreEscaped, html};

use super::entrants::file_name;
use super::standings::GameResult;
use super::statistics::Sample;
use super::summary::{Comparison, Summary, games};
use crate::bots::WatchCommand;
use polydle_core::text::{listed, printable_lines, thousands};
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::capitalized;
use polydle_view::page::{self, COMPONENTS_CSS, FILE_POLICY, review_page};

/// The measures of a chart.
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 150.0;
const TOP: f64 = 16.0;
const FLOOR: f64 = HEIGHT - 22.0;
/// More values than this share bars.
const MAX_BARS: i64 = 80;
const MAX_LABELS: usize = 12;

struct Bar {
    label: String,
    games: u64,
    /// A class that colours it.
    tone: Option<&'static str>,
}

/// `on_review` is called after each review. The page is passed on, so it names no folder.
pub fn document(summary: &Summary, on_review: &dyn Fn()) -> String {
    let command = WatchCommand { show_path: file_name, ..summary.command };
    let summary = &Summary { command, ..*summary };
    let [rules, puzzles] = summary.heading();
    let (title, labels) = (listed(&summary.entrants.labels), &summary.entrants.labels);
    let failures = summary.failures();
    let head =
        html! { style { (PreEscaped(COMPONENTS_CSS)) (PreEscaped(include_str!("page.css"))) } };
    let body = html! { main {
        header { h1 { "Arena: " bdi { (title) } } p { (capitalized(&rules)) ". " (puzzles) "." } }
        section #results .card {
            h2 { "Results" }
            (table(summary))
            @for note in summary.notes() { p .aside { (note) } }
            @for finding in summary.challengers().filter_map(|bot| summary.sprt(bot)) { p { b { (finding) } } }
        }
        @if labels.len() > 1 {
            section #differences .card {
                h2 { "Paired differences" small { "On each deal. Below zero is better than the baseline." } }
                @for bot in summary.challengers() { (differences(summary, bot)) }
            }
        }
        section #distributions .card { h2 { "Distributions" } (distributions(summary)) }
        section #hardest .card { h2 { "Hardest deals" small { "Open one for its review." } } (hardest(summary, on_review)) }
        @if !failures.is_empty() {
            section #forfeits .card {
                h2 { "Forfeits" }
                @for failure in &failures { pre tabindex="0" { (printable_lines(failure)) } }
            }
        }
    } };
    // The reviews inherit this policy, so it has to be theirs.
    page::document("arena", &format!("Arena: {title}"), Some(FILE_POLICY), [head, body])
}

fn table(summary: &Summary) -> Markup {
    let (headings, rows) = summary.table();
    html! {
        div .wide tabindex="0" role="group" aria-label="Each bot's results" { table {
            thead { tr { @for (place, heading) in headings.iter().enumerate() {
                th .name[place == 0] { (capitalized(heading)) }
            } } }
            tbody { @for row in rows { tr {
                th .name scope="row" { bdi { (row[0]) } }
                @for cell in &row[1..] { td { (cell) } }
            } } }
        } }
    }
}

fn differences(summary: &Summary, bot: usize) -> Markup {
    let describe = |value: i64| match value {
        0 => ("0".to_owned(), Some("level")),
        _ => (format!("{value:+}"), Some(if value < 0 { "good" } else { "bad" })),
    };
    html! {
        h3 { bdi { (summary.label(bot)) } " less " bdi { (summary.label(summary.standings.baseline())) } }
        div .charts { @for by in summary.measures() {
            @let Comparison { measure, difference, figure, verdict } = summary.comparison(bot, by);
            @let reach = difference.counts().map(|(value, _)| value.abs()).fold(1, i64::max);
            @let bars = bars(difference, (-reach, reach), describe);
            @let on_side = |sign| difference.counts().filter(|it| it.0.signum() == sign).map(|it| it.1).sum();
            figure {
                figcaption { b { (capitalized(measure)) " " (figure) } " " (verdict) }
                (chart(&bars, most([&bars]), &format!("Games by the difference in {measure}")))
                p .aside { "Better in " (games(on_side(-1))) ", level in " (games(on_side(0))) ", worse in " (games(on_side(1))) "." }
            }
        } }
    }
}

/// On one board the score says no more than the guesses do.
fn distributions(summary: &Summary) -> Markup {
    let (tallies, histogram) = (&summary.standings.tallies, summary.histogram());
    let guesses = |bot: usize| {
        let bar = |(label, counts): &(String, Vec<u64>)| {
            let tone = label.parse::<usize>().is_err().then_some("bad");
            Bar { label: label.clone(), games: counts[bot], tone }
        };
        histogram.iter().map(bar).collect()
    };
    let values = || tallies.iter().flat_map(|it| it.results.score.counts()).map(|(score, _)| score);
    let range = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let bars_of = |by, bot: usize| match by {
        Objective::Guesses => guesses(bot),
        Objective::Score => bars(&tallies[bot].results.score, range, |it| (it.to_string(), None)),
    };
    let is_shown = |by: &Objective| *by == Objective::Guesses || summary.contest.rules.boards > 1;
    html! {
        @for by in summary.measures().into_iter().filter(is_shown) {
            @let charts = Vec::from_iter((0..tallies.len()).map(|bot| bars_of(by, bot)));
            h3 { (capitalized(by.name())) }
            div .charts { @for (bot, bars) in charts.iter().enumerate() {
                figure {
                    figcaption { bdi { (summary.label(bot)) } }
                    (chart(bars, most(&charts), &format!("Games by {}", by.name())))
                }
            } }
        }
    }
}

fn most<'a>(charts: impl IntoIterator<Item = &'a Vec<Bar>>) -> u64 {
    charts.into_iter().flatten().map(|bar| bar.games).fold(1, u64::max)
}

fn hardest(summary: &Summary, on_review: &dyn Fn()) -> Markup {
    let review = |bot: usize, result: &GameResult| {
        let record = super::record(&summary.entrants.bots[bot], result.game.clone());
        let by = summary.standings.judging.by;
        let review = Review::by(&result.game, &summary.contest.solver, by, &|| ());
        on_review();
        review_page(&record, &review, &[], None)
    };
    html! {
        @for bot in 0..summary.entrants.bots.len() {
            h3 { bdi { (summary.label(bot)) } }
            @for result in summary.hardest(bot) {
                @let title = format!("Deal {}: {}", result.deal, summary.result_of(result));
                details {
                    summary { (title) }
                    p .aside { code { (summary.command_to_watch(bot, result.deal)) } }
                    iframe title={ (summary.label(bot)) ". " (title) } srcdoc=(review(bot, result)) {}
                }
            }
            @if summary.hardest(bot).next().is_none() { p .aside { "It finished no game." } }
        }
    }
}

/// The bars for the values of `sample`, from `low` to `high`. `describe` gives a value's label and tone.
fn bars(
    sample: &Sample,
    (low, high): (i64, i64),
    describe: impl Fn(i64) -> (String, Option<&'static str>),
) -> Vec<Bar> {
    // An odd step keeps a round value, such as no difference, in the middle of its bar.
    let step = ((high - low) / MAX_BARS + 1) | 1;
    let place = |value: i64| (value + step / 2).div_euclid(step);
    let bar = |at| {
        let (label, tone) = describe(at * step);
        let within = sample.counts().filter(|&(value, _)| place(value) == at);
        Bar { label, tone, games: within.map(|(_, games)| games).sum() }
    };
    (place(low)..=place(high)).map(bar).collect()
}

/// A bar of `most` games fills the height, so that charts beside each other can share a scale.
fn chart(bars: &[Bar], most: u64, title: &str) -> Markup {
    let slot = WIDTH / bars.len() as f64;
    let every = bars.len().div_ceil(MAX_LABELS);
    let anchor = bars.iter().position(|bar| bar.label == "0").unwrap_or(bars.len() - 1);
    let tallest = (0..bars.len()).max_by_key(|&place| bars[place].games);
    let is_inside = |x: f64| (8.0..WIDTH - 8.0).contains(&x);
    let round = |length: f64| (length * 10.0).round() / 10.0;
    let spoken =
        bars.iter().filter(|bar| bar.games > 0).map(|it| format!("{}: {}", it.label, it.games));
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img"
            aria-label={ (title) ". " (spoken.collect::<Vec<_>>().join(", ")) } {
            line x1="0" x2=(WIDTH) y1=(FLOOR) y2=(FLOOR) {}
            @for (place, bar) in bars.iter().enumerate() {
                @let middle = round(slot * (place as f64 + 0.5));
                @let width = round((slot * 0.8).min(56.0));
                @let height = round(((FLOOR - TOP) * bar.games as f64 / most as f64).max(1.0));
                @if bar.games > 0 {
                    rect class=[bar.tone] x=(round(middle - width / 2.0)) y=(round(FLOOR - height))
                        width=(width) height=(height) { title { (bar.label) ": " (games(bar.games)) } }
                    @if every == 1 || Some(place) == tallest { text x=(middle.clamp(16.0, WIDTH - 16.0)) y=(round(FLOOR - height - 4.0)) { (thousands(bar.games)) } }
                }
                @if place % every == anchor % every && is_inside(middle) {
                    text .value x=(middle) y=(HEIGHT - 6.0) { (bar.label) }
                }
            }
        }
    }
}
