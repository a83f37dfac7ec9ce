//! `--html`: a match's results as one page, with the reviews of its hardest deals inside it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Bar, bars, chart};
use super::entrants::file_name;
use super::standings::GameResult;
use super::statistics::Sample;
use super::summary::{Comparison, Summary, games};
use polydle_core::text::{listed, printable_lines};
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::capitalized;
use polydle_view::page::{COMPONENTS_CSS, FILE_POLICY, head, review_page};

/// `on_review` is called after each review. The page is passed on, so it names no folder.
pub(crate) fn document(summary: &Summary, on_review: &dyn Fn()) -> String {
    let summary = &Summary { show_path: file_name, ..*summary };
    let [rules, puzzles] = summary.heading();
    let (title, labels) = (listed(&summary.entrants.labels), &summary.entrants.labels);
    let failures = summary.failures();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                // The reviews inherit this policy, so it has to be theirs.
                (head("arena", &format!("Arena: {title}"), Some(FILE_POLICY)))
                style { (PreEscaped(COMPONENTS_CSS)) (PreEscaped(include_str!("page.css"))) }
            }
            body { main {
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
            } }
        }
    };
    page.into_string() + "\n"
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
    let scores = || tallies.iter().map(|tally| &tally.results.score);
    let values = || scores().flat_map(Sample::counts).map(|(score, _)| score);
    let range = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let group = |by| -> Option<(&str, Vec<Vec<Bar>>)> {
        match by {
            Objective::Guesses => Some(("Guesses", (0..tallies.len()).map(guesses).collect())),
            Objective::Score if summary.contest.rules.boards == 1 => None,
            Objective::Score => {
                let bars = |sample| bars(sample, range, |score| (score.to_string(), None));
                Some(("Score", scores().map(bars).collect()))
            }
        }
    };
    html! {
        @for (measure, charts) in summary.measures().into_iter().filter_map(group) {
            h3 { (measure) }
            div .charts { @for (bot, bars) in charts.iter().enumerate() {
                figure {
                    figcaption { bdi { (summary.label(bot)) } }
                    (chart(bars, most(&charts), &format!("Games by {}", measure.to_lowercase())))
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
