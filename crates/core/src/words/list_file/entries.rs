//! The `answers` and `allowed` of a list's file.

use std::borrow::Cow;
use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use crate::text::{Fields, Mistake, Source, count, excerpt, is_unprintable, thousands};
use crate::words::list::prefix;
use crate::words::{Alphabet, Fold, MAX_LENGTH, MAX_WORD_BYTES, MAX_WORDS, MIN_LENGTH};

/// Twice the limit for a file, which only a `fold` can reach.
const MAX_FOLDED_MIB: usize = 128;
/// Enough of a misfolded word for a message.
const QUOTED_BYTES: usize = 80;
const UNSETTLED: &str = "`fold` is not settled: it would change on being read again";

/// A word as the file gives it.
pub(super) struct Entry<'a> {
    pub folded: Cow<'a, str>,
    pub span: Range<usize>,
    pub is_answer: bool,
}

/// Every word in the file's order, or none if there is no answer or far too many words.
pub(super) fn gather<'a>(
    fields: &mut Fields,
    source: &Source,
    fold: &Fold,
    answers: &'a Spanned<DeValue>,
    allowed: Option<&'a Spanned<DeValue>>,
) -> Option<Vec<Entry<'a>>> {
    let (mut entries, mut total) = (Vec::new(), 0);
    for (value, is_answer) in [(Some(answers), true), (allowed, false)] {
        let Some(value) = value else { continue };
        for (written, span) in written_words(fields, source, value)? {
            let folded = fold.apply(written);
            total += folded.len();
            let is_too_long = folded.len() > MAX_WORD_BYTES;
            let entry = Entry { folded, span, is_answer };
            if is_too_long || total > MAX_FOLDED_MIB << 20 {
                // Words with only commas between them are one long word, which has its own message.
                refuse_separators(fields, std::slice::from_ref(&entry))?;
                let limit = match is_too_long {
                    true => format!("a word is {} KiB", MAX_WORD_BYTES >> 10),
                    false => format!("all the words is {MAX_FOLDED_MIB} MiB"),
                };
                return fields.refuse(entry.span, format!("the limit for {limit}, once folded"));
            }
            entries.push(entry);
            // Repeats do not count against the limit, so they are dropped before it is applied.
            if entries.len() > 2 * MAX_WORDS {
                put_in_list_order(fields, &mut entries)?;
            }
        }
        if entries.is_empty() {
            return fields.refuse(value.span(), "a list needs at least one answer");
        }
    }
    Some(entries)
}

type WrittenWords<'a, 's> = Box<dyn Iterator<Item = (&'a str, Range<usize>)> + 's>;

fn written_words<'a: 's, 's>(
    fields: &mut Fields,
    source: &'s Source,
    value: &'a Spanned<DeValue>,
) -> Option<WrittenWords<'a, 's>> {
    let span = value.span();
    match value.get_ref() {
        DeValue::String(text) => {
            // Where the string's text starts in the file, unless escapes make the two differ.
            let written = source.text().get(span.clone()).unwrap_or_default();
            let opening = written.len() - written.trim_start_matches(['"', '\'']).len();
            let is_at =
                |skip: &usize| written.get(*skip..).is_some_and(|it| it.starts_with(&**text));
            let start = (opening..=opening + 1).find(is_at).map(|skip| span.start + skip);
            Some(Box::new(text.split_whitespace().map(move |word| {
                let offset = word.as_ptr().addr() - text.as_ptr().addr();
                let place = start.map(|start| start + offset..start + offset + word.len());
                (word, place.unwrap_or(span.clone()))
            })))
        }
        DeValue::Array(items) => {
            for item in items.iter().filter(|item| !item.get_ref().is_str()) {
                fields.report(Mistake::new(item.span(), "a word must be text in quotes"));
            }
            let words =
                items.iter().filter_map(|item| Some((item.get_ref().as_str()?, item.span())));
            items.iter().all(|item| item.get_ref().is_str()).then_some(Box::new(words))
        }
        _ => {
            let message = "expected an array of words, or one string of words with spaces between";
            fields.refuse(span, message)
        }
    }
}

/// Fails if the words of a string were set apart as in an array or a CSV file. An alphabet that is
/// worked out from them would make a tile of the mark.
pub(super) fn refuse_separators(fields: &mut Fields, entries: &[Entry]) -> Option<()> {
    const MARKS: [char; 3] = [',', ';', '"'];
    let is_marked = |entry: &&Entry| {
        entry.folded.ends_with(MARKS) || entries.len() == 1 && entry.folded.contains([',', ';'])
    };
    let marked = || entries.iter().filter(is_marked);
    let Some(first) = marked().next().filter(|_| 2 * marked().count() >= entries.len()) else {
        return Some(());
    };
    let message = format!(
        "{}: only white space parts the words of a string, so take out the commas, semicolons \
         or quotes; to make a tile of one, put it in `alphabet`",
        excerpt(&first.folded)
    );
    fields.refuse(first.span.clone(), message)
}

/// The words' length in tiles, if each of them is valid.
pub(super) fn check(fields: &mut Fields, entries: &[Entry], alphabet: &Alphabet) -> Option<usize> {
    let lengths: Vec<usize> =
        entries.iter().map(|entry| alphabet.pieces(&entry.folded).count()).collect();
    // The commonest length is the one meant, so the other words are reported.
    let mut tally = [0_usize; MAX_LENGTH + 2];
    lengths.iter().for_each(|&length| tally[length.min(MAX_LENGTH + 1)] += 1);
    let length = (0..tally.len()).max_by_key(|&length| tally[length])?;
    if !(MIN_LENGTH..=MAX_LENGTH).contains(&length) {
        let at = lengths.iter().position(|&other| other.min(MAX_LENGTH + 1) == length)?;
        let limit = format!("a word has {MIN_LENGTH} to {MAX_LENGTH} tiles");
        let message = format!("{}, but {limit}", describe_length(&entries[at], lengths[at]));
        return fields.refuse(entries[at].span.clone(), message);
    }

    let mut is_valid = true;
    for (entry, &own_length) in entries.iter().zip(&lengths) {
        let fault = spelling_fault(&entry.folded, alphabet).or_else(|| {
            (own_length != length).then(|| {
                format!("{}, but the other words have {length}", describe_length(entry, own_length))
            })
        });
        if let Some(message) = fault {
            fields.report(Mistake::new(entry.span.clone(), message));
            is_valid = false;
        }
    }
    is_valid.then_some(length)
}

fn describe_length(entry: &Entry, length: usize) -> String {
    format!("\"{}\" has {}", excerpt(&entry.folded), count(length, "tile", "tiles"))
}

fn spelling_fault(word: &str, alphabet: &Alphabet) -> Option<String> {
    let again = || alphabet.folding.apply_up_to(word, word.len() + QUOTED_BYTES);
    let cause = match alphabet.pieces(word).find_map(Result::err) {
        Some(unknown) => match character_fault(unknown) {
            Some(fault) => format!("a word cannot hold {fault}"),
            None => format!("\"{unknown}\" is not in the alphabet"),
        },
        None if again() == word => return None,
        None => format!("{UNSETTLED}, to \"{}\"", excerpt(&again())),
    };
    Some(format!("\"{}\": {cause}", excerpt(word)))
}

/// Why no tile may hold `character`, if so.
pub(super) fn character_fault(character: char) -> Option<String> {
    if character.is_whitespace() {
        return Some("white space".to_owned());
    }
    let code = u32::from(character);
    is_unprintable(character).then(|| format!("the control or invisible character U+{code:04X}"))
}

/// Sorts, and drops repeats; an answer stays an answer. None if there are too many words.
pub(super) fn put_in_list_order(fields: &mut Fields, entries: &mut Vec<Entry>) -> Option<()> {
    // A stable sort, since files are mostly sorted already and answers come first.
    entries.sort_by(|a, b| {
        prefix(&a.folded).cmp(&prefix(&b.folded)).then_with(|| a.folded.cmp(&b.folded))
    });
    entries.dedup_by(|later, first| later.folded == first.folded);
    let Some(extra) = entries.get(MAX_WORDS) else { return Some(()) };
    let message = format!("the limit for a list is {} words", thousands(MAX_WORDS));
    fields.refuse(extra.span.clone(), message)
}
