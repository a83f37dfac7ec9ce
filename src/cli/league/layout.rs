//! Standings and games as a table for people, and as CSV for spreadsheets.

use std::io;

use crate::cli::spreadsheet::inert;
use crate::cli::table::Table;
use crate::league::{Finding, GameResult, Row, Standings};

/// A week. With more puzzles than this, the table has no column for each.
const MAX_COLUMNS: usize = 7;

pub(super) fn table(standings: &Standings) -> Table {
    let rounds = if standings.rounds.len() <= MAX_COLUMNS { &standings.rounds[..] } else { &[] };
    let headings = rounds.iter().zip(1..).map(|(round, number)| match round {
        Some((date, 1)) => format!(">{}", date.strftime("%m-%d")),
        Some((date, game)) => format!(">{}#{game}", date.strftime("%m-%d")),
        None => format!(">#{number}"),
    });
    let totals = [">rank", "player", ">games", ">wins", ">hints", ">score"].map(str::to_owned);
    let mut table = Table::new(totals.into_iter().chain(headings));
    for row in &standings.rows {
        let results = (0..rounds.len()).map(|round| match row.results.get(&round) {
            Some(GameResult { score, hints: 0, .. }) => score.to_string(),
            Some(GameResult { score, .. }) => format!("*{score}"),
            None => "-".to_owned(),
        });
        let Row { player, games, wins, hints, score, .. } = row;
        let totals: [&dyn ToString; 6] = [&row.place(), player, games, wins, hints, score];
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

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn each(findings: &[&Finding]) -> Table {
    let mut table = Table::new(["player", "site", ">puzzle", "date", "result", ">score", "note"]);
    for Finding { player, site, puzzle, date, won, guesses, score, reason, flag, .. } in findings {
        let site = site.map_or("replay".to_owned(), |site| format!("{site} (claimed)"));
        let result = guesses.map(|it| format!("won in {it}")).or(won.map(|_| "lost".to_owned()));
        let reason = reason.as_ref().map(|reason| format!("left out: {reason}"));
        let notes = Vec::from_iter(reason.as_deref().into_iter().chain(*flag)).join("; ");
        let player = text(player.as_ref());
        table.row([player, site, text(*puzzle), text(*date), text(result), text(*score), notes]);
    }
    table
}

pub(super) fn write_each_csv(out: impl io::Write, findings: &[&Finding]) -> csv::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record("player site puzzle date won guesses score counted reason".split(' '))?;
    for it in findings {
        // A reason may quote a name.
        let [player, reason] =
            [text(it.player.as_ref()), text(it.public_reason.as_ref())].map(|it| inert(&it));
        let (date, score) = (text(it.date), text(it.score));
        csv.serialize((
            player, it.site, it.puzzle, date, it.won, it.guesses, score, it.counted, reason,
        ))?;
    }
    Ok(csv.flush()?)
}
