//! A table and its history as HTML, for a file or for the paste page. Names are always text.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};

use super::describe::subtitle;
use super::{Results, Row, Standings};
use polydle_view::capitalized;
use polydle_view::page::{self, COMPONENTS_CSS, line_sample};

pub const CSS: &str = include_str!("page.css");

/// The file can fetch nothing and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// The chart has a line for each of the first players, with a hue and dashes of its own.
const MAX_LINES: usize = 8;
const MAX_STEPS: usize = 24;
const MAX_RIVALS: usize = 12;
const MAX_DISTRIBUTIONS: usize = 100;

pub fn document(results: &Results) -> String {
    let name = results.standings.as_ref().map_or("League", |it| &it.subject.name);
    let head = html! { style { (PreEscaped(COMPONENTS_CSS)) (PreEscaped(CSS)) } };
    let body = html! { main .alone { h1 { "League table" } (sections(results)) } };
    page::document("league", &capitalized(name), Some(POLICY), [head, body])
}

pub fn sections(results: &Results) -> Markup {
    html! {
        div .league {
            section .card {
                @if let Some(standings) = &results.standings {
                    h2 { (capitalized(&standings.subject.name)) small { (subtitle(standings)) } }
                    (rows(&standings.rows))
                }
                @for remark in results.remarks(true) {
                    @match remark.split_once('\n').filter(|(heading, _)| *heading != "Seasons:") {
                        Some((heading, lines)) => details .aside {
                            summary { (heading) " " (lines.lines().count()) } p .remark { (lines) }
                        },
                        None => p .aside .remark { (remark) },
                    }
                }
            }
            @if let Some(standings) = &results.standings {
                @if standings.rounds.len() > 1 { section .card { h2 { "Standings over time" } (chart(standings)) } }
                section .card { h2 { "Streaks" small { "Wins in a row" } } (streaks(standings)) }
                @if standings.rows.len() > 1 {
                    section .card {
                        h2 { "Head to head" small { "Better, level and worse, on the puzzles that both played" } }
                        (head_to_head(standings))
                    }
                }
                section .card { h2 { "Guess distribution" } (distributions(standings)) }
            }
        }
    }
}

fn name(row: &Row) -> Markup {
    html! { th .name scope="row" { bdi { (row.player) } @if row.hints > 0 { "*" } } }
}

pub fn rows(rows: &[Row]) -> Markup {
    html! {
        table {
            thead { tr { th { "Rank" } th .name { "Player" } th { "Games" } th { "Wins" } th { "Score" } } }
            tbody {
                @for row in rows {
                    tr { td { (row.place()) } (name(row)) td { (row.games) } td { (row.wins) } td { b { (row.score) } } }
                }
            }
        }
    }
}

/// Rank against time, with the first at the top. There are at least two rounds.
fn chart(standings: &Standings) -> Markup {
    // The tables after some of the rounds, evenly spread and with the last among them.
    let (rounds, shown) = (standings.rounds.len(), standings.rows.iter().take(MAX_LINES));
    let last_step = rounds.min(MAX_STEPS) - 1;
    let ranks_at = |step| {
        let rows = standings.rank_rounds(0..step * (rounds - 1) / last_step + 1).into_iter();
        BTreeMap::from_iter(rows.map(|row| (row.player, row.rank)))
    };
    let steps = Vec::from_iter((0..=last_step).map(ranks_at));
    let ranks = |row: &Row| Vec::from_iter(steps.iter().map(|it| it.get(&row.player).copied()));
    let lowest = shown.clone().flat_map(ranks).flatten().max().unwrap_or(1).max(2);
    let height = 24 * lowest.min(MAX_LINES) as i32;
    let x = |step: usize| 26.0 + 324.0 * step as f64 / last_step as f64;
    let y = |rank: usize| 10.0 + f64::from(height - 24) * (rank - 1) as f64 / (lowest - 1) as f64;
    let label = |at: usize| standings.date(at).map_or(format!("#{}", at + 1), |it| it.to_string());
    html! {
        svg .ranks viewBox={ "0 0 360 " (height + 14) } role="img" aria-label="Each player's rank over time" {
            @for rank in (1..=lowest).step_by(lowest.div_ceil(MAX_LINES)) {
                line x1="22" x2="354" y1=(y(rank)) y2=(y(rank)) {}
                text x="16" y=(y(rank) + 4.0) text-anchor="end" { (rank) }
            }
            text x="22" y=(height + 10) { (label(0)) }
            text x="354" y=(height + 10) text-anchor="end" { (label(rounds - 1)) }
            @for (hue, row) in shown.clone().enumerate() {
                // Level players' lines lie side by side.
                @let shift = 1.5 * (hue as f64 - shown.len() as f64 / 2.0);
                @let points = ranks(row).into_iter().enumerate().filter_map(|(step, rank)| Some((x(step), y(rank?) + shift)));
                g class={ "hue-" (hue) } {
                    title { (row.player) }
                    polyline points=(points.clone().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect::<String>()) {}
                    @for (x, y) in points { circle cx=(format!("{x:.1}")) cy=(format!("{y:.1}")) r="2.5" {} }
                }
            }
        }
        ul .legend {
            @for (hue, row) in shown.enumerate() {
                li { (line_sample(hue)) " " span class={ "number hue-" (hue) } { (row.place()) } " " bdi { (row.player) } }
            }
        }
    }
}

/// The current and the best run of wins on days in a row. A loss or a missed day ends one.
fn streaks_of(standings: &Standings, row: &Row) -> (usize, usize) {
    let follows = |earlier: usize, later: usize| {
        let days = standings.date(earlier).zip(standings.date(later));
        later == earlier + 1 && days.is_none_or(|(a, b)| a.duration_until(b).as_hours() <= 24)
    };
    let (mut run, mut best, mut last) = (0, 0, 0);
    for (&round, result) in &row.results {
        let before = if follows(last, round) { run } else { 0 };
        run = if result.is_won { before + 1 } else { 0 };
        (best, last) = (best.max(run), round);
    }
    // The newest day is perhaps still being played.
    let newest = standings.rounds.len() - 1;
    (if last == newest || follows(last, newest) { run } else { 0 }, best)
}

fn streaks(standings: &Standings) -> Markup {
    html! {
        table {
            thead { tr { th .name { "Player" } th { "Current" } th { "Best" } } }
            tbody {
                @for row in &standings.rows {
                    @let (current, best) = streaks_of(standings, row);
                    tr { (name(row)) td { (current) } td { (best) } }
                }
            }
        }
    }
}

fn head_to_head(standings: &Standings) -> Markup {
    let rivals = &standings.rows[..standings.rows.len().min(MAX_RIVALS)];
    let record = |one: &Row, other: &Row| {
        let orders = one.results.iter().filter_map(|(round, own)| {
            Some(standings.scoring.compare(own.score, other.results.get(round)?.score))
        });
        let times = |wanted| orders.clone().filter(|&order| order == wanted).count();
        [Ordering::Less, Ordering::Equal, Ordering::Greater].map(times)
    };
    html! {
        div .rivals tabindex="0" role="group" aria-label="Head to head" {
            table {
                thead { tr { th .name { "Player" } @for row in rivals { th scope="col" { bdi { (row.player) } } } } }
                tbody {
                    @for one in rivals {
                        tr {
                            (name(one))
                            @for other in rivals {
                                @let [better, level, worse] = record(one, other);
                                td .good[better > worse] .bad[better < worse] {
                                    @if one.player != other.player { (better) "–" (level) "–" (worse) }
                                }
                            }
                        }
                    }
                }
            }
        }
        @if standings.rows.len() > MAX_RIVALS { p .aside { "These are the first " (MAX_RIVALS) " players." } }
    }
}

/// The guesses of each of a player's wins.
fn wins(row: &Row) -> impl Iterator<Item = usize> {
    row.results.values().filter(|result| result.is_won).map(|result| result.guesses)
}

/// Everyone has the same bars, so that they can be compared.
fn distributions(standings: &Standings) -> Markup {
    let shown = standings.rows.iter().take(MAX_DISTRIBUTIONS);
    let guesses = BTreeSet::from_iter(shown.clone().flat_map(wins));
    html! {
        div .distributions {
            @for row in shown {
                @let bars = guesses.iter().map(|it| (it.to_string(), wins(row).filter(|own| own == it).count()));
                @let bars = Vec::from_iter(bars.chain([("lost".to_owned(), row.games - row.wins)]));
                @let tallest = bars.iter().map(|bar| bar.1).max().unwrap_or(1);
                table .bars {
                    caption { bdi { (row.player) } }
                    @for (label, games) in bars {
                        tr {
                            th scope="row" { (label) }
                            td { svg .green[label != "lost"] aria-hidden="true" { rect width={ (100 * games / tallest) "%" } height="100%" {} } }
                            td { (games) }
                        }
                    }
                }
            }
        }
        @if standings.rows.len() > MAX_DISTRIBUTIONS { p .aside { "These are the first " (MAX_DISTRIBUTIONS) " players." } }
    }
}
