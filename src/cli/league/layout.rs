//! Standings as a table for people, and as CSV for spreadsheets.

use std::io;

use crate::cli::table::Table;
use crate::league::{Row, Standings};

/// A week. With more puzzles than this, the table has no column for each.
const MAX_COLUMNS: usize = 7;

pub(super) fn table(standings: &Standings) -> Table {
    let rounds = if standings.rounds.len() <= MAX_COLUMNS { &standings.rounds[..] } else { &[] };
    let headings = rounds.iter().zip(1..).map(|(round, number)| match round.day {
        Some((date, 1)) => format!(">{}", date.strftime("%m-%d")),
        Some((date, game)) => format!(">{}#{game}", date.strftime("%m-%d")),
        None => format!(">#{number}"),
    });
    let totals = [">rank", "player", ">games", ">wins", ">hints", ">score"].map(str::to_owned);
    let mut table = Table::new(totals.into_iter().chain(headings));
    for row in &standings.rows {
        let results = (0..rounds.len()).map(|round| match row.results.get(&round) {
            Some((score, 0)) => score.to_string(),
            Some((score, _)) => format!("*{score}"),
            None => "-".to_owned(),
        });
        let Row { rank, player, games, wins, hints, score, .. } = row;
        let totals: [&dyn ToString; 6] = [rank, player, games, wins, hints, score];
        table.row(totals.into_iter().map(ToString::to_string).chain(results));
    }
    table
}

pub(super) fn write_csv(out: impl io::Write, rows: &[Row]) -> csv::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(["rank", "player", "games", "wins", "score", "missed", "hints"])?;
    for Row { rank, player, games, wins, score, missed, hints, .. } in rows {
        csv.serialize((rank, inert(player), games, wins, score, missed, hints))?;
    }
    Ok(csv.flush()?)
}

/// Puts an apostrophe before whatever a spreadsheet would run as a formula. One that splits rows
/// at semicolons, as it does in much of Europe, sees a new cell after each.
fn inert(text: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let cells = text.split(';').map(|cell| {
        let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        format!("{}{cell}", if start.starts_with(FORMULA_STARTS) { "'" } else { "" })
    });
    cells.collect::<Vec<_>>().join(";")
}
