//! Packs: puzzles with dates and clues, in TOML or in a spreadsheet's CSV.

mod date;
mod sheet;

use std::collections::hash_map::Entry as Slot;

use jiff::civil::Date;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use toml::Spanned;

pub use self::sheet::SheetOptions;
use super::chosen::common_length;
use super::{Catalog, CatalogError, Entry, Kind, OwnPuzzle, Result, files, split_answers};
use polydle_core::replay::Clue;
use polydle_core::text::{Fields, Mistake, Name, thousands};

const MAX_PUZZLES: usize = 50_000;

pub struct Pack {
    /// That of its file, by which it is found.
    pub name: Name,
    /// Safe to print.
    pub title: Option<String>,
    /// Never empty.
    pub puzzles: Vec<(Option<Date>, OwnPuzzle)>,
}

/// One puzzle as its file has it.
struct Draft {
    date: Option<Spanned<String>>,
    rules: Option<Spanned<String>>,
    /// None if that has been reported.
    answers: Option<Spanned<Vec<String>>>,
    clue: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected words in quotes, or an array of them")]
enum Words {
    Text(String),
    Each(Vec<String>),
}

impl Pack {
    pub fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or(self.name.as_str())
    }
}

impl Catalog {
    pub fn pack(&self, name_or_path: &str) -> Result<Pack> {
        self.pack_of(&self.find(Kind::Pack, name_or_path)?)
    }

    /// An installed pack, never one by path.
    pub fn named_pack(&self, name: &Name) -> Result<Pack> {
        let unknown = || CatalogError::unknown(Kind::Pack, name.as_str(), self.names(Kind::Pack));
        self.pack_of(&self.find_name(Kind::Pack, name).ok_or_else(unknown)?)
    }

    pub fn pack_of(&self, entry: &Entry) -> Result<Pack> {
        if let Some(path) = entry.origin.path().filter(|path| files::extension(path) == "csv") {
            return Ok(self.read_sheet(path, &entry.name, &SheetOptions::default())?.0);
        }
        let (source, mut mistakes) = (entry.read()?, Vec::new());
        let mut fields = Fields::parse_all(&source);
        fields.required::<Name>("name");
        // A title is shown where a clue is, and has the same limit.
        let title = fields.optional::<String>("title");
        let title = title.and_then(|it| at(&it, Clue::new(it.get_ref()), &mut mistakes)?);
        let rules = fields.optional::<String>("rules");
        let words = |words: Spanned<Words>| match words.get_ref() {
            Words::Text(text) => Spanned::new(words.span(), split_answers(text)),
            Words::Each(each) => Spanned::new(words.span(), each.clone()),
        };
        let drafts = fields.tables("puzzle", |puzzle| Draft {
            date: puzzle.verbatim("date"),
            rules: puzzle.optional("rules").or(rules.clone()),
            answers: puzzle.required("answers").map(words),
            clue: puzzle.optional("clue"),
        });
        let dates = drafts.iter().filter_map(|it| Some(it.date.as_ref()?.span()));
        fields.excuse(&Vec::from_iter(dates));
        let read_date = |text: &str| date::read(text, None, "write it as year-month-day");
        let puzzles = self.puzzles(entry, &drafts, &read_date, &mut mistakes);
        mistakes.into_iter().for_each(|mistake| fields.report(mistake));
        let title = title.map(|title| title.to_string());
        Ok(fields.finish(Some(Pack { name: entry.name.clone(), title, puzzles }))?)
    }

    /// Makes puzzles of drafts, whose paths start from the folder of `file`.
    fn puzzles(
        &self,
        file: &Entry,
        drafts: &[Draft],
        read_date: &dyn Fn(&str) -> Result<Date, String>,
        mistakes: &mut Vec<Mistake>,
    ) -> Vec<(Option<Date>, OwnPuzzle)> {
        if let Some(Draft { answers, .. }) = drafts.get(MAX_PUZZLES) {
            let message = format!("the limit for a pack is {} puzzles", thousands(MAX_PUZZLES));
            mistakes.push(Mistake::new(answers.as_ref().map_or(0..0, Spanned::span), message));
            return Vec::new();
        }
        let (mut puzzles, mut days) = (Vec::new(), FxHashMap::default());
        // Each ruleset is loaded or reported once, and set up once for each shape of puzzle.
        let (mut rulesets, mut setups) = (FxHashMap::default(), FxHashMap::default());
        for (Draft { date, rules, answers, clue }, number) in drafts.iter().zip(1_usize..) {
            let free = |date: Date| match *days.entry(date).or_insert(number) {
                first if first == number => Ok(date),
                first => Err(format!("{date} has a puzzle already, number {first}; a day has one")),
            };
            let date = date.as_ref();
            let date = date.and_then(|it| at(it, read_date(it.get_ref()).and_then(free), mistakes));
            let clue = clue.as_ref().and_then(|it| at(it, Clue::new(it.get_ref()), mistakes)?);
            let Some(answers) = answers else { continue };
            let load = |name: &Spanned<String>| {
                let entry = self.find_for(file, Kind::Ruleset, name.get_ref());
                entry.and_then(|entry| self.setup_of(&entry))
            };
            let words = answers.get_ref();
            let ruleset = match rules {
                Some(it) => {
                    rulesets.entry(it).or_insert_with(|| at(it, load(it), mistakes)).clone()
                }
                None => at(answers, self.ruleset_for(words.len()), mistakes),
            };
            let Some(ruleset) = ruleset else { continue };
            let puzzle = common_length(&ruleset.list, words).and_then(|length| {
                let setup = match setups.entry((rules, words.len(), length)) {
                    Slot::Occupied(known) => known.into_mut(),
                    Slot::Vacant(new) => new.insert(self.for_length(ruleset, length)?),
                };
                OwnPuzzle::new(setup.clone(), words.clone(), clue)
            });
            puzzles.extend(at(answers, puzzle, mistakes).map(|puzzle| (date, puzzle)));
        }
        puzzles
    }
}

/// The value, or else a mistake at `place`.
fn at<T>(
    place: &Spanned<impl Sized>,
    result: Result<T, impl ToString>,
    mistakes: &mut Vec<Mistake>,
) -> Option<T> {
    result.map_err(|why| mistakes.push(Mistake::new(place.span(), why.to_string()))).ok()
}
