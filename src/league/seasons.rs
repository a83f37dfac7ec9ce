//! Weeks or months, each with its winners.

use std::fmt;

use jiff::civil::Date;
use serde::Deserialize;

use super::{Points, Standings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Period {
    /// From Monday to Sunday.
    Week,
    Month,
}

pub(crate) struct Season {
    /// Such as `2026-W46` or `2026-11`.
    pub name: String,
    /// Several if they are level, and none if nobody has the least number of games.
    pub winners: Vec<String>,
    pub score: Points,
    pub is_over: bool,
}

impl Period {
    fn name(self, date: Date) -> String {
        date.strftime(if self == Self::Week { "%G-W%V" } else { "%Y-%m" }).to_string()
    }
}

impl fmt::Display for Season {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, winners, score, is_over } = self;
        let so_far = if *is_over { "" } else { " so far" };
        match winners.as_slice() {
            [] => write!(formatter, "{name}{so_far}: nobody has enough games"),
            _ => write!(formatter, "{name}{so_far}: {}, with {score}", winners.join(" and ")),
        }
    }
}

/// Puzzles that have no date are in no season.
pub(super) fn add_to(table: &mut Standings, today: Date) {
    let Some(period) = table.group.seasons else { return };
    let names = table.rounds.iter().map(|day| day.map(|(date, _)| period.name(date)));
    let (names, current, mut start) = (Vec::from_iter(names), period.name(today), 0);
    for rounds in names.chunk_by(|one, other| one == other) {
        let rows = table.part(start..start + rounds.len());
        start += rounds.len();
        let Some(name) = rounds[0].clone() else { continue };
        let winners = rows.iter().filter(|row| row.rank == 1 && row.is_ranked());
        table.seasons.push(Season {
            winners: winners.map(|row| row.player.clone()).collect(),
            score: rows.first().map(|row| row.score).unwrap_or_default(),
            is_over: name < current,
            name,
        });
    }
    for row in &mut table.rows {
        let won = table.seasons.iter().filter(|it| it.is_over && it.winners.contains(&row.player));
        row.seasons_won = Some(won.map(|season| season.name.clone()).collect());
    }
}
