//! Frequencies, as the spreadsheets of different countries write them.

use unicode_normalization::UnicodeNormalization;

pub(super) fn is_number(cell: &str) -> bool {
    // `nan` and `infinity` are words.
    cell.contains(char::is_numeric) && bare(cell).replace(['.', ','], "").parse::<f64>().is_ok()
}

/// The parser of a column's cells. Only the whole column can tell whether `1.200` is over a thousand.
pub(super) fn parser<'a>(column: impl Iterator<Item = &'a str>) -> impl Fn(&str) -> Option<f64> {
    let marked = column.filter(|cell| !cell.bytes().all(|byte| byte.is_ascii_digit()));
    let point = marked.filter(|cell| is_number(cell)).find_map(|cell| decimal_point(&bare(cell)));
    move |cell| {
        let mut number = is_number(cell).then(|| bare(cell))?;
        number.retain(|c| !".,".contains(c) || Some(c) == point);
        number.replace(',', ".").parse().ok()
    }
}

/// The cell in plain digits, without the spaces, apostrophes and signs that decorate numbers.
fn bare(cell: &str) -> String {
    cell.nfkc().filter(|&c| !c.is_whitespace() && !"'’%)".contains(c)).collect()
}

/// The number's decimal point, if it has one that cannot be a separator of thousands.
fn decimal_point(number: &str) -> Option<char> {
    let at = number.rfind(['.', ','])?;
    let (whole, mark, fraction) =
        (&number[..at], char::from(number.as_bytes()[at]), &number[at + 1..]);
    let leads_a_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    let is_group = fraction.len() == 3 && fraction.bytes().all(|byte| byte.is_ascii_digit());
    (!is_group || !(leads_a_group || whole.contains(mark))).then_some(mark)
}
