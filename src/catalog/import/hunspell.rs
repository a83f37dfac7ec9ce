//! Hunspell dictionaries: a `.dic` file of stems, and the `.aff` file that explains their flags.

mod affixes;
mod inflect;

use encoding_rs::Encoding;
use rustc_hash::FxHashSet;

use self::affixes::Affixes;
pub(super) use self::affixes::encoding;
use self::inflect::Inflector;
use super::item::{Item, ItemKind, Items};
use super::{Contents, Result, refuse};
use polydle_core::text::thousands;
use polydle_core::words::MAX_WORDS;

/// What it takes to inflect a dictionary's stems, once the length of the words is known.
#[derive(Debug)]
pub struct Dictionary {
    affixes: Affixes,
    /// The lines of the stems that take affixes.
    stems: String,
    /// Known misspellings, which no affix makes right.
    forbidden: FxHashSet<String>,
}

/// A dictionary starts with its size, and some of its words have flags.
pub(super) fn recognises(text: &str) -> bool {
    let mut entries = text.lines().filter_map(|line| line.split_whitespace().next());
    entries.next().is_some_and(is_count) && entries.any(|entry| entry.contains('/'))
}

/// `encoding` is that of an affix file without a byte order mark.
pub(super) fn read(text: &str, affix_file: &[u8], encoding: &'static Encoding) -> Result<Contents> {
    let affixes = Affixes::read(affix_file, encoding)?;
    let empty_affixes = affixes.only_empty();
    let mut inflector = Inflector::new(&empty_affixes)?;
    let (mut items, mut stems) = (Items::for_source(text), String::with_capacity(text.len() + 1));
    let mut forbidden = FxHashSet::default();
    for line in text.lines().skip_while(|line| line.trim().is_empty() || is_count(line)) {
        let (stem, flags) = entry(line);
        let (item, flags) = (Item::new(&stem, None), affixes.flags(flags));
        let is_barred = flags.has(affixes.forbidden) || flags.has(affixes.only_in_compound);
        let mut is_word = !is_barred && !flags.has(affixes.needs_affix);
        if flags.has(affixes.forbidden) {
            forbidden.insert(item.text.to_owned());
        } else if !is_barred && !flags.all().is_empty() && !item.text.is_empty() {
            if !is_word {
                inflector.inflect((&stem, &flags), stem.len(), &mut |_| is_word = true)?;
            }
            stems.extend([line, "\n"]);
        }
        let kind = if is_word { ItemKind::Word } else { ItemKind::Fragment };
        items.push(Item { kind, ..item });
    }
    let has_affixes = affixes.rules().next().is_some();
    let dictionary = has_affixes.then_some(Dictionary { affixes, stems, forbidden });
    let format = if has_affixes { "Hunspell stems" } else { "Hunspell stems, with no affixes" };
    Ok(Contents { dictionary, ..Contents::new(items, format) })
}

impl Dictionary {
    /// The texts that affixes add to words.
    pub(super) fn additions(&self) -> impl Iterator<Item = &str> {
        self.affixes.rules().map(|rule| rule.add.as_str())
    }

    /// Visits the affixed words that have at most `longest` characters, some more than once.
    pub(super) fn inflect(&self, longest: usize, mut visit: impl FnMut(&str)) -> Result<()> {
        let mut inflector = Inflector::new(&self.affixes)?;
        for (stem, flags) in self.stems.lines().map(entry) {
            let stem = (Item::new(&stem, None).text, &self.affixes.flags(flags));
            inflector.inflect(stem, longest, &mut |word| {
                if !self.forbidden.contains(word) {
                    visit(word);
                }
            })?;
        }
        Ok(())
    }
}

pub(super) fn too_many_inflections<T>() -> Result<T> {
    refuse(format!(
        "the affixes make too many words: the limit for a list is {}, and the search for them has \
         one too; --stems-only leaves them out",
        thousands(MAX_WORDS)
    ))
}

/// A line's stem and flags.
fn entry(line: &str) -> (String, &str) {
    // Fields such as `po:noun` follow a tab or a space. A line that starts with a tab is a note.
    let entry = line.split('\t').next().unwrap_or_default();
    let fields = entry.find(':').and_then(|colon| entry[..colon].rfind(' '));
    let entry = entry[..fields.unwrap_or(entry.len())].trim_end();
    let slash = entry.match_indices('/').find(|&(at, _)| !entry[..at].ends_with('\\'));
    let (stem, flags) = slash.map_or((entry, ""), |(at, _)| (&entry[..at], &entry[at + 1..]));
    (stem.replace("\\/", "/"), flags.split(' ').next().unwrap_or_default())
}

fn is_count(line: &str) -> bool {
    line.trim().parse::<u64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::super::{FormatHints, ImportError};
    use super::*;

    fn read(dictionary: &[u8], affixes: &str) -> Contents {
        Contents::read(dictionary.into(), Some(affixes.as_bytes()), &FormatHints::default())
            .unwrap()
    }

    fn words(dictionary: &[u8], affixes: &str) -> Vec<String> {
        let items = read(dictionary, affixes).items;
        items.iter().filter(|it| it.kind == ItemKind::Word).map(|it| it.text.to_owned()).collect()
    }

    fn inflections(entries: &str, affixes: &str, longest: usize) -> String {
        let dictionary = read(entries.replace(' ', "\n").as_bytes(), affixes).dictionary.unwrap();
        let mut words = std::collections::BTreeSet::new();
        dictionary.inflect(longest, |word| _ = words.insert(word.to_owned())).unwrap();
        Vec::from_iter(words).join(" ")
    }

    #[test]
    fn the_affix_file_names_the_encoding() {
        assert_eq!(words(b"1\n\xbf\xf3\xb3ty/a\n", "# Polish\r\nSET ISO8859-2\r\n"), ["żółty"]);
        assert_eq!(words(b"1\n\xa1\xd2\xc3\n", "SET TIS620-2533"), ["การ"]);
        assert_eq!(words(b"1\n\xe4\xee\xec\n", "SET microsoft-cp1251"), ["дом"]);
    }

    #[test]
    fn affixes_in_an_encoding_that_nobody_named_are_refused() {
        let affixes = b"SFX a Y 1\nSFX a 0 \xe2m .\n";
        let read = Contents::read("1\nmaj/a".into(), Some(affixes), &FormatHints::default());
        assert!(matches!(read, Err(ImportError::AffixEncoding(..))));
    }

    #[test]
    fn parts_of_words_are_known_in_every_style_of_flag() {
        for (dictionary, affixes) in [
            ("2\n\ta note\nwhole/ab\nparts/aoc\n", "ONLYINCOMPOUND o"),
            ("2\nwhole/aooc\nparts/acoo\n", "FLAG long\nNEEDAFFIX oo"),
            ("2\nwhole/17,71\nparts/1,7\n", "FLAG num\nFORBIDDENWORD 7"),
            ("2\nwhole/1\nparts/2\n", "AF 2\nAF ab\nAF ao\nNEEDAFFIX o"),
        ] {
            assert_eq!(words(dictionary.as_bytes(), affixes), ["whole"], "{affixes}");
        }
    }

    #[test]
    fn a_stem_that_needs_an_affix_may_have_an_empty_one() {
        let affixes = "NEEDAFFIX n\nONLYINCOMPOUND o\nSFX a Y 1\nSFX a 0 0 [^s]\nSFX b Y 1\nSFX b er er er\n\
                       SFX c Y 1\nSFX c 0 0/o .\nSFX d Y 1\nSFX d 0 0/n .\nPFX p Y 1\nPFX p 0 0 .";
        let stems = b"7\ntable/an\nrepas/an\naimer/bn\nhaus/cn\nparl/dn\nlivre/pn\nabend/ano";
        assert_eq!(words(stems, affixes), ["table", "aimer", "livre"]);
    }

    #[test]
    fn affixes_combine_as_in_hunspell() {
        let affixes = "NEEDAFFIX n\nCIRCUMFIX x\nFORBIDDENWORD f\n\
            SFX s Y 2\nSFX s y ies [^aeiou]y\nSFX s 0 s [^y]\n\
            SFX e Y 1\nSFX e 0 er/su .\nSFX i Y 1\nSFX i 0 ing/ns\nSFX l N 1\nSFX l 0 ly\n\
            SFX t Y 1\nSFX t en t/xg en\nSFX w Y 1\nSFX w go went go\n\
            PFX u Y 1\nPFX u 0 un .\nPFX g Y 1\nPFX g 0 ge/x .\nPFX r Y 1\nPFX r 0 re/s .";
        for (entries, expected) in [
            ("fly/s day/s cat/s", "cats flies"),
            ("do/e", "doer doers undoer undoers"),
            ("do/i", "doings"),
            ("kind/lus", "kindly kinds unkind unkinds"),
            ("sagen/t", "gesagt"),
            ("run/r", "rerun reruns"),
            ("ox/s oxs/f go/w ago/w", "awent"),
        ] {
            assert_eq!(inflections(entries, affixes, 9), expected);
        }
        assert_eq!(inflections("do/e", affixes, 5), "doer doers");
        assert_eq!(inflections("go/w", &format!("FULLSTRIP\n{affixes}"), 9), "went");
        let shrinking = "SFX a Y 1\nSFX a 0 xxxx/b\nSFX b Y 1\nSFX b xxxx y";
        assert_eq!(inflections("cat/a", shrinking, 4), "caty");
    }
}
