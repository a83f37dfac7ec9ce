//! Feedback scripts, and lists as they are played under them.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::cache::FileCache;
use super::{Catalog, CatalogError, Entry, Kind, Setup, lock};
use polydle_core::game::{Feedback, FeedbackId};
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, WordList};
use polydle_lua::Script;

type Played = Result<Arc<WordList>, CatalogError>;
/// A list, a script, and what came of the two.
type Pairing = (Arc<WordList>, Option<Fingerprint>, Played);

pub(super) struct Feedbacks {
    installed: FileCache<Script>,
    by_path: Mutex<Vec<Script>>,
    /// Not even a script that fails is run twice.
    played: Mutex<Vec<Pairing>>,
}

impl Feedbacks {
    pub fn new() -> Self {
        let (by_path, played) = Default::default();
        Self { installed: FileCache::new(Kind::Feedback), by_path, played }
    }
}

impl Catalog {
    /// A feedback script by name or path. One given by path is remembered, for replays to find.
    pub(crate) fn feedback(&self, name_or_path: &str) -> Result<FeedbackId, CatalogError> {
        self.feedback_of(&self.find_from(Path::new(""), Kind::Feedback, name_or_path)?)
    }

    pub(super) fn feedback_of(&self, entry: &Entry) -> Result<FeedbackId, CatalogError> {
        if let Some(file) = self.feedbacks.installed.file_of(&self.folders, entry) {
            return file.get(|entry| self.script_of(entry)).map(|script| id_of(&script));
        }
        let script = self.script_of(entry)?;
        let (id, mut known) = (id_of(&script), lock(&self.feedbacks.by_path));
        known.retain(|it| (it.name(), it.fingerprint()) != (&id.name, id.fingerprint));
        known.insert(0, script);
        Ok(id)
    }

    /// The script that a replay names: one that was given by path, else an installed one.
    pub(super) fn named_feedback(&self, name: &Name) -> Result<FeedbackId, CatalogError> {
        if let Some(script) = lock(&self.feedbacks.by_path).iter().find(|it| it.name() == name) {
            return Ok(id_of(script));
        }
        let (installed, folders) = (&self.feedbacks.installed, &self.folders);
        let file = installed.named(folders, name);
        self.feedback_of(&file.ok_or_else(|| installed.unknown_name(folders, name))?.entry)
    }

    /// The script with this fingerprint, among those that are installed or were named.
    pub(super) fn feedback_script(&self, id: &FeedbackId) -> Result<Script, CatalogError> {
        let is_it = |script: &Script| script.fingerprint() == id.fingerprint;
        let by_path = || lock(&self.feedbacks.by_path).iter().find(|it| is_it(it)).cloned();
        let files = self.feedbacks.installed.files(&self.folders).iter();
        let mut installed = files.filter_map(|file| file.get(|entry| self.script_of(entry)).ok());
        by_path()
            .or_else(|| installed.find(is_it))
            .ok_or_else(|| CatalogError::NoFeedback(id.clone()))
    }

    /// `list` under a feedback script, or under Wordle's colours.
    pub fn with_feedback(&self, list: &Arc<WordList>, id: Option<&FeedbackId>) -> Played {
        if list.feedback().id() == id {
            return Ok(list.clone());
        }
        let (mut known, wanted) = (lock(&self.feedbacks.played), id.map(|it| it.fingerprint));
        known.retain(|it| Arc::strong_count(&it.0) > 1);
        if let Some(it) = known.iter().find(|it| Arc::ptr_eq(&it.0, list) && it.1 == wanted) {
            return it.2.clone();
        }
        let feedback = match id {
            Some(id) => polydle_lua::feedback(&self.feedback_script(id)?, list),
            None => Ok(Feedback::Wordle),
        };
        let played =
            feedback.map(|it| Arc::new(list.with_feedback(it))).map_err(CatalogError::from);
        known.push_mut((list.clone(), wanted, played)).2.clone()
    }

    /// As [`Catalog::with_feedback`], and a ruleset at home may be what gives the script's path.
    pub(crate) fn as_replayed(&self, list: &Arc<WordList>, id: Option<&FeedbackId>) -> Played {
        self.with_feedback(list, id).or_else(|_| {
            self.load_rulesets_at_home();
            self.with_feedback(list, id)
        })
    }

    /// `setup` on another list, which takes on the feedback of its rules.
    pub fn on_list(&self, setup: Setup, list: &Arc<WordList>) -> Result<Setup, CatalogError> {
        Ok(Setup { list: self.with_feedback(list, setup.rules.feedback.as_ref())?, ..setup })
    }
}

fn id_of(script: &Script) -> FeedbackId {
    FeedbackId { name: script.name().clone(), fingerprint: script.fingerprint() }
}
