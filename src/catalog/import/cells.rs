//! What a cell of a table is: a heading as people word one, or a number as any country writes one.

use unicode_normalization::UnicodeNormalization;

/// What people call a column of words, the likeliest first.
pub(super) const WORD_HEADINGS: &str = "word, words, answer, answers, solution, solutions, wordlist, \
    word list, term, token, lemma, wort, wörter, mot, mots, ortho, palabra, palabras, parola, palavra, \
    woord, kelime";
/// Parts of the headings of a column of frequencies.
const FREQUENCY_HEADINGS: &str =
    "freq fréq frec count häufig occur zipf anzahl antal nombre počet liczba częstość частота";

/// More names for a column of words. Each is a likely first word of a list, so they are known only
/// where there is nothing else.
const OTHER_WORD_HEADINGS: &str = "ord sana slovo słowo szó слово λέξη cuvânt riječ beseda 単語 단어 词 詞 \
    guess guesses entry entries lemme form name text ngram unigram string spelling";
const OTHER_HEADINGS: &str = "id no index number length len pos type date day score weight total clue hint meaning definition notes";
/// No heading has more cells, and a line of words may well hold some of these.
const MAX_CELLS: usize = 12;

/// Whether a heading in small letters is that of a column of frequencies.
pub(super) fn names_frequencies(heading: &str) -> bool {
    FREQUENCY_HEADINGS.split(' ').any(|part| heading.contains(part))
}

pub(super) fn names_ranks(heading: &str) -> bool {
    heading.contains("rank") || heading.contains("rang")
}

/// Whether these cells are a heading, though there is nothing below them to show it.
pub(super) fn is_heading_alone(cells: &[&str]) -> bool {
    if cells.len() > MAX_CELLS {
        return false;
    }
    let cells = Vec::from_iter(cells.iter().map(|cell| cell.trim_end_matches(':').to_lowercase()));
    let is_among = |names: &str, cell: &str| names.split(' ').any(|name| name == cell);
    let names_words = |cell: &&String| {
        WORD_HEADINGS.split(", ").any(|name| name == *cell)
            || cells.len() > 1 && is_among(OTHER_WORD_HEADINGS, cell)
    };
    let is_other = |it| is_among(OTHER_HEADINGS, it) || names_frequencies(it) || names_ranks(it);
    let known = cells.iter().filter(|cell| names_words(cell) || is_other(cell)).count();
    let is_uneven = cells.iter().any(|cell| cell.chars().count() != cells[0].chars().count());
    // Beside counts, a column of any name is one of words.
    let is_counted = is_uneven && matches!(&cells[..], [_, last] if names_frequencies(last));
    is_counted
        || cells.iter().any(|cell| names_words(&cell))
            && (known == cells.len() || is_uneven && 3 * known >= cells.len())
}

pub(super) fn is_number(cell: &str) -> bool {
    // `nan` and `infinity` are words.
    cell.contains(char::is_numeric) && bare(cell).replace(['.', ','], "").parse::<f64>().is_ok()
}

/// The parser of a column's cells. Only the whole column can tell whether `1.200` is over a thousand.
pub(super) fn number_parser<'a>(
    column: impl Iterator<Item = &'a str>,
) -> impl Fn(&str) -> Option<f64> {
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
    let (whole, mark, fraction) = (&number[..at], number[at..].chars().next()?, &number[at + 1..]);
    let leads_a_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    let is_group = fraction.len() == 3 && fraction.bytes().all(|byte| byte.is_ascii_digit());
    (!is_group || !(leads_a_group || whole.contains(mark))).then_some(mark)
}
