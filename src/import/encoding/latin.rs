//! Tells the single-byte encodings of Latin letters apart, by which gives the letters of one language.
//!
//! A browser's detector goes by pairs of letters in running text, and errs on a few bare words.

use encoding_rs::{Encoding, ISO_8859_2, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257};

/// French, German, Spanish, Portuguese, Italian, Catalan, Dutch, Danish and Norwegian, Swedish,
/// Icelandic and Faroese, Finnish and Estonian.
const WESTERN: [&str; 11] = [
    "àâæçéèêëîïôöœùûüÿ",
    "äöüßéàèêâ",
    "áéíñóúü¡¿ºª",
    "áàâãçéêíóôõúüºª",
    "àèéìíòóùú",
    "àçèéíïòóúü",
    "äèéêëïóöü",
    "æøåéèêóòôà",
    "åäöéüàèê",
    "áæðéíóúýþöø",
    "åäöõüšž",
];
/// Polish, Czech, Slovak, Hungarian, Croatian and Slovene, Romanian.
const CENTRAL: [&str; 6] =
    ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"];
/// The likeliest first.
static OTHERS: [(&Encoding, &[&str]); 4] = [
    (WINDOWS_1250, &CENTRAL),
    (ISO_8859_2, &CENTRAL),
    (WINDOWS_1254, &["âçğıİîöşûü"]),
    (WINDOWS_1257, &["ąčęėįšųūž", "āčēģīķļņšūž"]),
];
/// The punctuation that they share.
const PUNCTUATION: &str = "‘’‚“”„–—…•°§€·´\u{a0}\u{ad}";
/// The share of accented letters that must be of one language. The rest are in loanwords.
const MOST: f64 = 0.9;

/// The encoding that gives the letters of one language, if any does. Latin-1 wins a tie, but one
/// with the `suggested` encoding leaves it in doubt.
pub(super) fn recognise(bytes: &[u8], suggested: &'static Encoding) -> Option<&'static Encoding> {
    let mut counts = [0; 256];
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let decode = |encoding: &'static Encoding, byte: u8| {
        encoding.decode_without_bom_handling(&[byte]).0.into_owned()
    };
    let letters = (0x80..=0xFF).filter(|&byte| !PUNCTUATION.contains(&decode(WINDOWS_1252, byte)));
    let letters: Vec<(u8, usize)> = letters.map(|byte| (byte, counts[usize::from(byte)])).collect();
    let fit = |encoding, languages: &[&str]| {
        let known = |language: &&str| {
            let is_known = |letter: String| {
                language.contains(&letter) || language.contains(&letter.to_lowercase())
            };
            letters
                .iter()
                .filter(|&&(byte, _)| is_known(decode(encoding, byte)))
                .map(|it| it.1)
                .sum()
        };
        languages.iter().map(known).max().unwrap_or(0_usize)
    };
    let fits =
        OTHERS.iter().rev().map(|&(encoding, languages)| (encoding, fit(encoding, languages)));
    let (encoding, known) =
        fits.chain([(WINDOWS_1252, fit(WINDOWS_1252, &WESTERN))]).max_by_key(|it| it.1)?;
    let total: usize = letters.iter().map(|it| it.1).sum();
    let is_rival = |&(other, languages): &(&'static Encoding, &[&str])| {
        let differs = |&(byte, count): &(u8, usize)| {
            count > 0 && decode(other, byte) != decode(encoding, byte)
        };
        other == suggested && fit(other, languages) == known && letters.iter().any(differs)
    };
    let is_in_doubt = encoding == WINDOWS_1252 && OTHERS.iter().any(is_rival);
    (known as f64 >= MOST * total as f64 && !is_in_doubt).then_some(encoding)
}
