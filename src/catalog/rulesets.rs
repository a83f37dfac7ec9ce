//! Rulesets by name and path, each with its word list, and the flags that change them.

use std::ops::Range;
use std::sync::Arc;

use anyhow::bail;

use super::{Catalog, CatalogError, Entry, Kind, Result};
use polydle_core::game::{Difficulty, Game, Puzzle, Rules, Ruleset, SetupError};
use polydle_core::text::{Fields, Mistake, Mistakes, Name, Source};
use polydle_core::words::WordList;

/// Wordle and most of its family allow five guesses more than they have boards.
pub(super) const USUAL_SPARE_GUESSES: usize = 5;

/// All that a game needs but its puzzle.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The rules, as a replay states them.
    pub rules: Rules,
    /// The words that they are played on, under their feedback: see [`Catalog::on_list`].
    pub list: Arc<WordList>,
    /// What the game is, in its author's words.
    pub description: Option<String>,
}

impl Setup {
    pub fn game(&self, puzzle: Puzzle) -> Result<Game, SetupError> {
        Game::new(self.rules.clone(), self.list.clone(), puzzle)
    }

    /// Whether a game has these rules and this list.
    pub fn is_played_in(&self, game: &Game) -> bool {
        self.rules == *game.rules() && self.list.base().hash() == game.list().base().hash()
    }

    pub fn of(game: &Game) -> Self {
        Self { rules: game.rules().clone(), list: game.list().base().clone(), description: None }
    }
}

// Not a doc comment, which clap would make the help of the whole command.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct RuleOptions {
    /// Use this word list, by name or path
    #[arg(long, value_name = "LIST", help_heading = "Rules")]
    pub words: Option<String>,
    /// Answer guesses by this feedback script, by name or path
    #[arg(long, value_name = "SCRIPT", help_heading = "Rules")]
    pub feedback: Option<String>,
    /// Use this many boards
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub boards: Option<usize>,
    /// Allow this many guesses
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub guesses: Option<usize>,
    /// Keep greens in place, and use every letter found so far; under a feedback script, as --ultra
    #[arg(long, help_heading = "Rules")]
    pub hard: bool,
    /// Guess only words that could still be an answer
    #[arg(long, conflicts_with = "hard", help_heading = "Rules")]
    pub ultra: bool,
}

impl RuleOptions {
    /// The ruleset of this name or path, changed as the flags say.
    pub fn setup(&self, catalog: &Catalog, ruleset: &str) -> anyhow::Result<Setup> {
        self.apply(catalog, catalog.ruleset(ruleset)?)
    }

    pub fn apply(&self, catalog: &Catalog, mut setup: Setup) -> anyhow::Result<Setup> {
        if let Some(script) = &self.feedback {
            setup.rules.feedback = Some(catalog.feedback(script)?);
        }
        let list = self.words.as_ref().map_or(Ok(setup.list.clone()), |it| catalog.list(it))?;
        let mut setup = catalog.on_list(setup, &list)?;
        let rules = &mut setup.rules;
        rules.boards = self.boards.unwrap_or(rules.boards);
        rules.guesses = self.guesses.unwrap_or(rules.guesses);
        if self.ultra {
            rules.difficulty = Difficulty::Ultra;
        } else if self.hard {
            rules.difficulty = Difficulty::Hard;
        }
        if let Err(fault) = rules.validate() {
            if fault.key() == "guesses" && self.guesses.is_none() {
                bail!("{fault}; try --guesses {}", rules.hand() + USUAL_SPARE_GUESSES);
            }
            bail!(fault);
        }
        Ok(setup)
    }
}

impl Catalog {
    pub fn ruleset(&self, name_or_path: &str) -> Result<Setup> {
        let declared = |unknown| self.rulesets.declaring(self, name_or_path).ok_or(unknown);
        self.find(Kind::Ruleset, name_or_path).map_or_else(declared, |it| self.setup_of(&it))
    }

    /// The installed ruleset that a replay names.
    pub fn named_ruleset(&self, name: &Name) -> Result<Setup> {
        self.rulesets.named(self, name)
    }

    /// The rules that count as standard under this name: the built-in ruleset on its built-in
    /// list, even if files at home hide them, or else the installed one.
    pub fn standard_ruleset(&self, name: &Name) -> Option<Setup> {
        let built_in = self.standards.sound(self, |it| it.name == *name && it.is_built_in()).next();
        built_in.or_else(|| self.rulesets.declaring(self, name.as_str()))
    }

    /// Every built-in ruleset, on its built-in list.
    pub fn built_in_rulesets(&self) -> Vec<Setup> {
        self.standards.sound(self, Entry::is_built_in).collect()
    }

    /// A built-in ruleset, with its built-in list and feedback script.
    pub(super) fn standard_of(&self, entry: &Entry) -> Result<Setup> {
        self.set_up(entry, |kind, name| Ok(Entry::built_in(kind, name.parse().expect("a name"))))
    }

    /// Reads the ruleset in an entry's file, and finds its list.
    pub fn setup_of(&self, entry: &Entry) -> Result<Setup> {
        self.set_up(entry, |kind, name| self.find_for(entry, kind, name))
    }

    /// `find` finds the list and the feedback script that the ruleset asks for.
    fn set_up(&self, entry: &Entry, find: impl Fn(Kind, &str) -> Result<Entry>) -> Result<Setup> {
        let source = entry.read()?;
        let Ruleset { mut rules, description, words, words_span, feedback, .. } =
            Ruleset::from_toml(&source)?;
        let list = self.list_or_declared(find(Kind::List, &words), &words);
        let list = list.map_err(|error| placed(error, &source, words_span))?;
        if let Some(name) = feedback {
            let script = find(Kind::Feedback, name.get_ref()).and_then(|it| self.feedback_of(&it));
            rules.feedback = Some(script.map_err(|error| placed(error, &source, name.span()))?);
        }
        Ok(Setup { list: self.with_feedback(&list, rules.feedback.as_ref())?, rules, description })
    }

    /// What is wrong with the list that a ruleset asks for, whatever else is wrong with the ruleset.
    pub fn fault_in_list_of(&self, entry: &Entry) -> Option<CatalogError> {
        let source = entry.read().ok()?;
        let words = Fields::parse(&source).ok()?.optional::<String>("words")?;
        let found = self.find_for(entry, Kind::List, words.get_ref());
        Some(placed(self.list_or_declared(found, words.get_ref()).err()?, &source, words.span()))
    }

    /// The names and texts of the files that make the ruleset at `path` on any machine, when they
    /// are in one folder. The ruleset's own is first.
    #[cfg(feature = "web")]
    pub fn ruleset_files(&self, path: &std::path::Path) -> Result<Vec<(String, String)>> {
        let entry = Entry::at(Kind::Ruleset, path);
        let (source, Setup { rules, list, .. }) = (entry.read()?, self.setup_of(&entry)?);
        let (ruleset, mut text) = (Ruleset::from_toml(&source)?, source.text().to_owned());
        let by_path = self.find_for(&entry, Kind::List, &ruleset.words);
        let mut entries = by_path.into_iter().chain(self.entries(Kind::List));
        let own = entries.find(|it| self.list_of(it).is_ok_and(|it| it.hash() == list.hash()));
        let (mut files, mut paths) = (Vec::new(), Vec::new());
        if let Some(own) = own.filter(|it| !it.is_built_in()) {
            let name = format!("{}.words.toml", rules.name);
            paths.push((ruleset.words_span, name.clone()));
            files.push((name, own.read()?.text().to_owned()));
        }
        if let Some((key, id)) = ruleset.feedback.zip(rules.feedback.as_ref()) {
            // A script's name is that of its file, and is in every replay.
            let name = format!("{}.feedback/{}.lua", rules.name, id.name);
            paths.push((key.span(), name.clone()));
            files.push((name, self.feedback_script(id)?.source().text().to_owned()));
        }
        paths.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        paths.into_iter().for_each(|(span, it)| text.replace_range(span, &format!("\"./{it}\"")));
        files.insert(0, (format!("{}.toml", rules.name), text));
        Ok(files)
    }

    /// Makes known the lists and scripts that rulesets at home give by path.
    pub(super) fn load_rulesets_at_home(&self) {
        self.rulesets.sound(self, |entry| !entry.is_built_in()).for_each(drop);
    }
}

/// A missing file is a mistake at the `span` of the ruleset that asks for it.
fn placed(error: CatalogError, ruleset: &Source, span: Range<usize>) -> CatalogError {
    let mistake = vec![Mistake::new(span, error.to_string())];
    if error.is_missing() { Mistakes::new(ruleset, mistake).into() } else { error }
}
