//! A table to post back. A chat's font is proportional, so nothing in it lines up in columns.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::describe::dates;
use super::{RankBy, Standings};
use polydle_core::text::{count, printable};

/// What fits in a message on a small phone.
const WIDTH: usize = 28;
/// The latest seasons whose winners are named.
const MAX_SEASONS: usize = 3;

pub(crate) fn narrow(standings: &Standings) -> String {
    let wrap = |text: &str| textwrap::fill(&printable(text), WIDTH);
    let mut lines = vec![wrap(&standings.subject.name)];
    lines.extend(dates(standings));
    let figure = if standings.group.ranking.rank_by == RankBy::Total { "total" } else { "average" };
    let way = if standings.scoring.high_wins() { "high" } else { "low" };
    let puzzles = count(standings.rounds.len(), "puzzle", "puzzles");
    lines.extend([wrap(&format!("{puzzles}, {way} {figure} wins")), String::new()]);
    for row in &standings.rows {
        let place = if row.is_ranked() { format!("{}. ", row.rank) } else { "- ".to_owned() };
        let figures = format!(": {} ({})", row.score, row.games);
        let room = WIDTH.saturating_sub(place.len() + figures.len());
        lines.push(format!("{place}{}{figures}", shortened(&printable(&row.player), room)));
    }
    lines.push("(games played in brackets)".to_owned());
    let seasons = &standings.seasons[standings.seasons.len().saturating_sub(MAX_SEASONS)..];
    lines.extend(seasons.first().map(|_| String::new()));
    lines.extend(seasons.iter().map(|season| wrap(&season.to_string())));
    lines.join("\n")
}

fn shortened(name: &str, room: usize) -> String {
    if name.width() <= room {
        return name.to_owned();
    }
    let mut used = 1;
    let fits = |letter: &&str| {
        used += letter.width();
        used <= room
    };
    name.graphemes(true).take_while(fits).chain(["…"]).collect()
}
