//! Standings and games as a table for people, and as CSV for spreadsheets.

use std::io;

use crate::cli::spreadsheet::inert;
use crate::cli::table::Table;
use crate::league::{Finding, Mark, Row, Standings};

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
            Some(Mark { score, hints: 0, .. }) => score.to_string(),
            Some(Mark { score, .. }) => format!("*{score}"),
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

const FINDING_KEYS: [&str; 9] =
    ["player", "site", "puzzle", "date", "won", "guesses", "score", "counted", "reason"];

fn cells(finding: &Finding) -> [String; 9] {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let Finding { player, site, puzzle, date, won, guesses, score, counted, reason, .. } = finding;
    [
        text(player.as_ref()),
        text(*site),
        text(*puzzle),
        text(*date),
        text(*won),
        text(*guesses),
        text(*score),
        counted.to_string(),
        text(reason.as_ref()),
    ]
}

pub(super) fn each(findings: &[&Finding]) -> Table {
    let mut table = Table::new(["player", "site", ">puzzle", "date", "result", ">score", "note"]);
    for finding in findings {
        let [player, site, puzzle, date, _, guesses, score, _, reason] = cells(finding);
        let site = if finding.claimed { format!("{site} (claimed)") } else { "replay".to_owned() };
        let result =
            finding.won.map(|won| if won { format!("won in {guesses}") } else { "lost".into() });
        let reason = (!finding.counted).then(|| format!("left out: {reason}"));
        let notes = Vec::from_iter(reason.as_deref().into_iter().chain(finding.flag)).join("; ");
        table.row([player, site, puzzle, date, result.unwrap_or_default(), score, notes]);
    }
    table
}

pub(super) fn write_each_csv(out: impl io::Write, findings: &[&Finding]) -> csv::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(FINDING_KEYS)?;
    for finding in findings {
        let mut cells = cells(finding);
        // A reason may quote a name.
        (cells[0], cells[8]) =
            (inert(&cells[0]), inert(finding.public_reason.as_deref().unwrap_or_default()));
        csv.write_record(cells)?;
    }
    Ok(csv.flush()?)
}
