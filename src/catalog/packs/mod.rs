//! Packs: puzzles with dates and clues, in TOML or in a spreadsheet's CSV.

mod date;
mod sheet;

use std::collections::hash_map::Entry as Slot;
use std::path::Path;

use anyhow::Result;
use jiff::civil::Date;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use toml::Spanned;

pub(crate) use self::sheet::SheetOptions;
use super::chosen::common_length;
use super::{Catalog, CatalogError, Entry, Kind, OwnPuzzle, Setup, files, split_answers};
use polydle_core::replay::Clue;
use polydle_core::text::{Fields, Mistake, Name, thousands};

const MAX_PUZZLES: usize = 50_000;

pub(crate) struct Pack {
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
    pub(crate) fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or(self.name.as_str())
    }
}

impl Catalog {
    /// A pack by name or path.
    pub(crate) fn pack(&self, name_or_path: &str) -> Result<Pack, CatalogError> {
        self.pack_of(&self.find(Kind::Pack, name_or_path)?)
    }

    /// An installed pack, never one by path.
    pub(crate) fn named_pack(&self, name: &Name) -> Result<Pack, CatalogError> {
        let unknown = || CatalogError::unknown(Kind::Pack, name.as_str(), self.names(Kind::Pack));
        self.pack_of(&self.find_name(Kind::Pack, name).ok_or_else(unknown)?)
    }

    pub(crate) fn pack_of(&self, entry: &Entry) -> Result<Pack, CatalogError> {
        if let Some(path) = entry.origin.path().filter(|path| files::extension(path) == "csv") {
            return Ok(self.read_sheet(path, &entry.name, &SheetOptions::default())?.0);
        }
        let source = entry.read()?;
        let mut fields = Fields::parse_all(&source);
        fields.required::<Name>("name");
        // A title is shown where a clue is, and has the same limit.
        let title = fields.optional::<String>("title");
        let rules = fields.optional::<String>("rules");
        let drafts = fields.tables("puzzle", |puzzle| Draft {
            date: puzzle.verbatim("date"),
            rules: puzzle.optional("rules").or(rules.clone()),
            answers: puzzle
                .required::<Words>("answers")
                .map(|it| Spanned::new(it.span(), it.into_inner().into())),
            clue: puzzle.optional("clue"),
        });
        fields
            .excuse(&Vec::from_iter(drafts.iter().filter_map(|it| Some(it.date.as_ref()?.span()))));
        let folder = entry.origin.path().and_then(Path::parent).unwrap_or(Path::new(""));
        let mut reader = Reader::new(self, folder, None, "write it as year-month-day");
        let title = title.and_then(|it| reader.at(&it, Clue::new(it.get_ref()))?);
        let puzzles = reader.puzzles(&drafts);
        reader.mistakes.into_iter().for_each(|mistake| fields.report(mistake));
        let title = title.map(|title| title.to_string());
        Ok(fields.finish(Some(Pack { name: entry.name.clone(), title, puzzles }))?)
    }
}

impl From<Words> for Vec<String> {
    fn from(words: Words) -> Self {
        match words {
            Words::Text(text) => split_answers(&text),
            Words::Each(words) => words,
        }
    }
}

/// Makes puzzles of drafts, and gathers what is wrong with them.
struct Reader<'a> {
    catalog: &'a Catalog,
    /// Where the paths of rulesets start.
    folder: &'a Path,
    is_day_first: Option<bool>,
    /// How to mend a date that can be read in two ways.
    advice: &'a str,
    /// None for one that has been reported.
    rulesets: FxHashMap<String, Option<Setup>>,
    /// By ruleset, number of answers and length of word.
    setups: FxHashMap<(Option<String>, usize, usize), Setup>,
    mistakes: Vec<Mistake>,
}

impl<'a> Reader<'a> {
    fn new(
        catalog: &'a Catalog,
        folder: &'a Path,
        is_day_first: Option<bool>,
        advice: &'a str,
    ) -> Self {
        let (rulesets, setups, mistakes) = Default::default();
        Self { catalog, folder, is_day_first, advice, rulesets, setups, mistakes }
    }

    /// The value, or else a mistake at `place`.
    fn at<T>(
        &mut self,
        place: &Spanned<impl Sized>,
        result: Result<T, impl ToString>,
    ) -> Option<T> {
        result.map_err(|why| self.mistakes.push(Mistake::new(place.span(), why.to_string()))).ok()
    }

    fn puzzles(&mut self, drafts: &[Draft]) -> Vec<(Option<Date>, OwnPuzzle)> {
        if drafts.len() > MAX_PUZZLES {
            let message = format!("the limit for a pack is {} puzzles", thousands(MAX_PUZZLES));
            let span = drafts[MAX_PUZZLES].answers.as_ref().map_or(0..0, Spanned::span);
            self.mistakes.push(Mistake::new(span, message));
            return Vec::new();
        }
        let (mut puzzles, mut days) = (Vec::new(), FxHashMap::default());
        for (draft, number) in drafts.iter().zip(1..) {
            let date = draft.date.as_ref().and_then(|text| {
                let date =
                    self.at(text, date::read(text.get_ref(), self.is_day_first, self.advice))?;
                let first: usize = *days.entry(date).or_insert(number);
                let taken =
                    || format!("{date} has a puzzle already, number {first}; a day has one");
                self.at(text, (first == number).then_some(date).ok_or_else(taken))
            });
            let clue = draft.clue.as_ref().and_then(|it| self.at(it, Clue::new(it.get_ref()))?);
            let Some(answers) = &draft.answers else { continue };
            let Some(ruleset) = self.ruleset(draft.rules.as_ref(), answers) else { continue };
            let puzzle = self.puzzle(draft, ruleset, answers.get_ref(), clue);
            puzzles.extend(self.at(answers, puzzle).map(|puzzle| (date, puzzle)));
        }
        puzzles
    }

    fn ruleset(
        &mut self,
        rules: Option<&Spanned<String>>,
        answers: &Spanned<Vec<String>>,
    ) -> Option<Setup> {
        let (catalog, boards) = (self.catalog, answers.get_ref().len());
        let Some(rules) = rules else { return self.at(answers, catalog.ruleset_for(boards)) };
        if let Some(known) = self.rulesets.get(rules.get_ref()) {
            return known.clone();
        }
        let entry =
            catalog.find_from(self.folder, Kind::Ruleset, &rules.get_ref().replace('\\', "/"));
        let setup = self.at(rules, entry.and_then(|entry| catalog.setup_of(&entry)));
        self.rulesets.insert(rules.get_ref().clone(), setup.clone());
        setup
    }

    fn puzzle(
        &mut self,
        draft: &Draft,
        ruleset: Setup,
        answers: &[String],
        clue: Option<Clue>,
    ) -> Result<OwnPuzzle> {
        let length = common_length(&ruleset.list, answers)?;
        let rules = draft.rules.as_ref().map(|it| it.get_ref().clone());
        let setup = match self.setups.entry((rules, answers.len(), length)) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(new) => new.insert(self.catalog.for_length(ruleset, length)?),
        };
        OwnPuzzle::new(setup.clone(), answers.to_vec(), clue)
    }
}
