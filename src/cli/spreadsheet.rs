//! Other people's text in a cell of CSV.

/// Puts an apostrophe before whatever a spreadsheet would run as a formula. One that splits rows
/// at semicolons, as it does in much of Europe, sees a new cell after each.
pub(crate) fn inert(text: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let cells = text.split(';').map(|cell| {
        let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        format!("{}{cell}", if start.starts_with(FORMULA_STARTS) { "'" } else { "" })
    });
    cells.collect::<Vec<_>>().join(";")
}
