//! Turns the word files that people really have into a list.
//!
//! [`Contents::read`] finds the items in one file. [`import`] works out how their language is
//! spelt, filters them, and writes the list's TOML.

mod arrays;
mod cells;
mod code;
mod filter;
mod hunspell;
mod item;
mod json;
mod list_file;
mod source;
mod spelling;
mod table;
mod tips;

use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use unicode_normalization::UnicodeNormalization;

pub use source::{Contents, FormatHints};

use filter::{Dropped, Words};
use polydle_core::text::{DecodeError, Mistakes, Name, count, thousands};
use polydle_core::words::{MAX_LENGTH, MAX_TILES, MIN_LENGTH};
use spelling::{Spelling, is_hangul_syllable};

type Result<T, E = ImportError> = std::result::Result<T, E>;

/// How many entries tell what a file is like.
const SAMPLE: usize = 10_000;

const LAYOUTS: [(&str, &str); 3] = [
    ("qwerty", "qwertyuiop asdfghjkl zxcvbnm"),
    ("qwertz", "qwertzuiopü asdfghjklöä yxcvbnm"),
    ("azerty", "azertyuiop qsdfghjklm wxcvbn"),
];

/// What the user wants made of the sources.
#[derive(clap::Args, Clone, Debug)]
pub struct ImportOptions {
    /// What replays will call the list. The command works it out.
    #[arg(skip = super::name_after("".as_ref()))]
    pub name: Name,
    /// Keep words of this many letters [default: the length of most words, or else 5]
    #[arg(long, value_name = "N", value_parser = RangedI64ValueParser::<usize>::from(MIN_LENGTH as i64..=MAX_LENGTH as i64))]
    pub length: Option<usize>,
    /// Make answers of only the N commonest words, by frequency or else by the file's order
    #[arg(long, value_name = "N", value_parser = |text: &str| text.parse().map(NonZeroUsize::get))]
    pub top: Option<usize>,
    /// What to do with capitalised words [default: drop them from a dictionary, as names]
    #[arg(long = "capitalized", alias = "capitalised", value_name = "ACTION")]
    #[arg(value_parser = PossibleValuesParser::new(["keep", "drop"]).map(|it| it == "keep"))]
    pub keep_capitalized: Option<bool>,
    /// A line about the list
    #[arg(long, value_name = "TEXT", display_order = 50)]
    pub description: Option<String>,
    /// Where the words come from, and their licence
    #[arg(long, value_name = "TEXT", display_order = 51)]
    pub credit: Option<String>,
    /// Count accented letters as plain ones
    #[arg(long, help_heading = "Spelling")]
    pub fold_accents: bool,
    /// Count a character as others, such as ß=ss
    #[arg(long, value_name = "X=Y,…", value_delimiter = ',', value_parser = replacement, help_heading = "Spelling")]
    pub fold: Vec<(char, String)>,
    /// Letters in their own right, such as ñ,ch: each is one tile and keeps its accent
    #[arg(long, value_name = "X,…", value_delimiter = ',', help_heading = "Spelling")]
    pub letters: Vec<String>,
    /// Make a tile of each Korean jamo, and of each vowel sign in Thai or Hindi
    #[arg(long, help_heading = "Spelling")]
    pub split_syllables: bool,
    /// qwerty, qwertz, azerty, or rows of keys with spaces between the rows
    #[arg(long, value_name = "ROWS", help_heading = "Spelling")]
    pub keyboard: Option<String>,
    /// Leave out the inflections of a Hunspell dictionary's stems
    #[arg(long, help_heading = "Reading", display_order = 50)]
    pub stems_only: bool,
}

fn replacement(text: &str) -> Result<(char, String), &'static str> {
    let text: String = text.trim().nfc().collect();
    let mut characters = text.chars();
    let pair = characters.next().zip(characters.as_str().strip_prefix('=').map(str::to_owned));
    pair.ok_or("write one character, `=` and what it counts as, such as ß=ss")
}

/// Why there is no list.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Encoding(#[from] DecodeError),
    #[error("the affix `{0}` in its .aff file is not {1} text; save that file as UTF-8")]
    AffixEncoding(String, &'static str),
    #[error("this starts like JSON, but is not: {0}")]
    Json(#[from] serde_json::Error),
    #[error(
        "this is source code with no array of words in it; copy the words to a file of their own"
    )]
    NoArrays,
    #[error("these options make a list that is not valid\n{0}")]
    Invalid(Mistakes),
    #[error("{0}")]
    Refused(String),
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(ImportError::Refused(why.into()))
}

#[derive(Debug)]
pub struct Import {
    /// The text of the list's file.
    pub toml: String,
    /// What was kept and dropped, and tips on the choices made: each line, after its label.
    pub report: Vec<(&'static str, String)>,
}

/// Makes a list of `answers`, with `allowed` as further guesses.
pub fn import(
    answers: &[Contents],
    allowed: &[Contents],
    options: &ImportOptions,
) -> Result<Import> {
    let sources = answers.iter().chain(allowed);
    let texts = sources.clone().flat_map(|it| it.items.iter()).map(|item| item.text);
    let answer_count: usize = answers.iter().map(|it| it.items.len()).sum();
    let answer_texts = texts.clone().take(answer_count);
    let sample = Vec::from_iter(answer_texts.clone().step_by(answer_count.div_ceil(SAMPLE).max(1)));
    let dictionaries =
        sources.clone().flat_map(|it| &it.dictionary).filter(|_| !options.stems_only);
    let spelling =
        Spelling::of(texts, &sample, dictionaries.flat_map(|it| it.additions()), options);
    let (words, dropped) = filter::select_words(answers, allowed, &spelling, options)?;

    let mut tips = Vec::from_iter(tips::on_letters(answer_texts, &spelling));
    tips.extend(tips::on_syllables(&spelling).filter(|_| !options.split_syllables));
    let with_tips =
        |why: String, tips: &[String]| tips.iter().fold(why, |all, tip| all + "\ntip: " + tip);
    if words.answers == 0 {
        tips.extend(tips::on_nothing_left(&spelling, &dropped));
        return refuse(with_tips(format!("no answer is left{}", dropped.summary()), &tips));
    }
    let rows = options.keyboard.as_deref().unwrap_or_default();
    let rows = LAYOUTS.iter().find(|it| it.0.eq_ignore_ascii_case(rows)).map_or(rows, |it| it.1);
    let keyboard = Vec::from_iter(rows.split_whitespace().map(|row| spelling.keys(row)));
    let keys = keyboard.iter().flatten().map(String::as_str);
    let alphabet = spelling.alphabet(words.iter().chain(keys));
    if alphabet.len() > MAX_TILES {
        let letters = thousands(alphabet.len());
        let limit = format!("the limit for an alphabet is {MAX_TILES} tiles");
        let why = format!("the words have {letters} different letters between them, and {limit}");
        return refuse(with_tips(why, &tips));
    }
    tips.extend(tips::on_defaults(&dropped, &alphabet, options));
    tips.extend(tips::on_frequencies(sources, options));

    let mut fold = spelling.replacements(&alphabet);
    let toml = list_file::write(options, &alphabet, &keyboard, &fold, &words)?;
    fold.retain(|&(typed, _)| spelling.has_folded(typed) && !is_hangul_syllable(typed));
    let mut report = report(&words, &dropped);
    report.push(("Letters", alphabet.join(" ")));
    let pairs = fold.iter().map(|(typed, counts_as)| format!("{typed}={counts_as}"));
    report.extend((!fold.is_empty()).then(|| ("Folded", Vec::from_iter(pairs).join(" "))));
    report.extend(tips.into_iter().map(|tip| ("Tip", tip)));
    Ok(Import { toml, report })
}

fn report(words: &Words, dropped: &Dropped) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    for (reason, (number, examples)) in &dropped.0 {
        let more = if *number > examples.len() { ", …" } else { "" };
        let (number, examples) = (thousands(number), examples.join(", "));
        lines.push(("Dropped", format!("{number} {reason}: {examples}{more}")));
    }
    if words.inflections > 0 {
        let added = count(words.inflections, "inflection", "inflections");
        let text = format!("{added} to the further guesses; --stems-only leaves them out");
        lines.push(("Added", text));
    }
    let all = count(words.iter().len(), "word", "words");
    let answers = count(words.answers, "answer", "answers");
    let guesses = count(words.iter().len() - words.answers, "further guess", "further guesses");
    lines.push(("Kept", format!("{all} of {} letters: {answers} and {guesses}", words.length)));
    lines
}
