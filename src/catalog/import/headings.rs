//! What people call the columns of a table of words.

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
    let cells: Vec<String> =
        cells.iter().map(|cell| cell.trim_end_matches(':').to_lowercase()).collect();
    let is_among = |names: &str, cell: &str| names.split(' ').any(|name| name == cell);
    let names_words = |cell: &&String| {
        WORD_HEADINGS.split(", ").any(|name| name == *cell)
            || cells.len() > 1 && is_among(OTHER_WORD_HEADINGS, cell)
    };
    let is_known = |cell: &&String| {
        names_words(cell)
            || is_among(OTHER_HEADINGS, cell)
            || names_frequencies(cell)
            || names_ranks(cell)
    };
    let known = cells.iter().filter(is_known).count();
    let is_uneven = cells.iter().any(|cell| cell.chars().count() != cells[0].chars().count());
    // Beside counts, a column of any name is one of words.
    let is_counted = is_uneven && matches!(&cells[..], [_, last] if names_frequencies(last));
    is_counted
        || cells.iter().any(|cell| names_words(&cell))
            && (known == cells.len() || is_uneven && 3 * known >= cells.len())
}
