//! Lua scripts by name, path and fingerprint, and lists as they are played under feedback scripts.

use std::sync::Arc;

use super::{Catalog, CatalogError, Entry, Result, Setup};
use polydle_core::game::{Feedback, FeedbackId};
use polydle_core::words::{Fingerprint, WordList};
use polydle_lua::{Budget, Kind, Script, ScriptError, theme};
use polydle_view::theme::{Look, Manner, Theme};

type Played = Result<Arc<WordList>>;
/// A list, a feedback script, and what came of the two.
pub(super) type Pairing = (Arc<WordList>, Option<Fingerprint>, Played);

impl Catalog {
    /// A script by name or path. It is read afresh each time, so edits are picked up.
    pub fn script(&self, kind: Kind, name_or_path: &str) -> Result<Script> {
        self.script_of(&self.find(kind.into(), name_or_path)?)
    }

    pub fn script_of(&self, entry: &Entry) -> Result<Script> {
        Ok(Script::new(entry.name.clone(), entry.read()?, self.budget))
    }

    /// A feedback script by name or path. One given by path is remembered, for replays to find.
    pub fn feedback(&self, name_or_path: &str) -> Result<FeedbackId> {
        self.feedback_of(&self.find(Kind::Feedback.into(), name_or_path)?)
    }

    pub(super) fn feedback_of(&self, entry: &Entry) -> Result<FeedbackId> {
        if let Some(installed) = self.feedbacks.get(self, entry) {
            return Ok(id_of(&installed?));
        }
        let script = self.script_of(entry)?;
        let (id, mut given) = (id_of(&script), self.feedbacks.given.lock());
        given.retain(|(_, it)| (it.name(), it.fingerprint()) != (&id.name, id.fingerprint));
        given.insert(0, (entry.clone(), script));
        Ok(id)
    }

    /// The script with this fingerprint, among those that are installed or were named.
    pub(super) fn feedback_script(&self, id: &FeedbackId) -> Result<Script> {
        let mut known = self.feedbacks.sound(self, |_| true);
        let lack = format!("the feedback script {id} is not here; give its file with --feedback");
        known.find(|it| it.fingerprint() == id.fingerprint).ok_or(CatalogError::Invalid(lack))
    }

    /// `list` under a feedback script, or under Wordle's colours.
    pub fn with_feedback(&self, list: &Arc<WordList>, id: Option<&FeedbackId>) -> Played {
        if list.feedback().id() == id {
            return Ok(list.clone());
        }
        let (mut known, wanted) = (self.pairings.lock(), id.map(|it| it.fingerprint));
        known.retain(|it| Arc::strong_count(&it.0) > 1);
        if let Some(it) = known.iter().find(|it| Arc::ptr_eq(&it.0, list) && it.1 == wanted) {
            return it.2.clone();
        }
        let feedback = match id {
            Some(id) => polydle_lua::feedback(&self.feedback_script(id)?, list),
            None => Ok(Feedback::Wordle),
        };
        let played = feedback.map(|it| Arc::new(list.with_feedback(it))).map_err(Into::into);
        known.push_mut((list.clone(), wanted, played)).2.clone()
    }

    /// As [`Catalog::with_feedback`], and a ruleset at home may be what gives the script's path.
    pub fn as_replayed(&self, list: &Arc<WordList>, id: Option<&FeedbackId>) -> Played {
        self.with_feedback(list, id).or_else(|_| {
            self.load_rulesets_at_home();
            self.with_feedback(list, id)
        })
    }

    /// `setup` on another list, which takes on the feedback of its rules.
    pub fn on_list(&self, setup: Setup, list: &Arc<WordList>) -> Result<Setup> {
        Ok(Setup { list: self.with_feedback(list, setup.rules.feedback.as_ref())?, ..setup })
    }
}

fn id_of(script: &Script) -> FeedbackId {
    FeedbackId { name: script.name().clone(), fingerprint: script.fingerprint() }
}

/// Finds the scripts of one kind that replays refer to, among those that the user installed or named.
pub struct Scripts<T> {
    kind: Kind,
    load: fn(Script) -> Result<T, ScriptError>,
    loaded: Vec<(Fingerprint, Result<T, ScriptError>)>,
    /// A miss reads every installed script, and a file tends to ask for the same one again.
    last_miss: Option<Fingerprint>,
}

impl<T> Scripts<T> {
    pub fn new(kind: Kind, load: fn(Script) -> Result<T, ScriptError>) -> Self {
        Self { kind, load, loaded: Vec::new(), last_miss: None }
    }

    /// Loads a script that the user named.
    pub fn add(&mut self, script: Script) -> Result<(), ScriptError> {
        self.loaded.push((script.fingerprint(), Ok((self.load)(script)?)));
        Ok(())
    }

    pub fn find(
        &mut self,
        catalog: &Catalog,
        wanted: Fingerprint,
    ) -> Option<Result<&T, &ScriptError>> {
        if self.loaded.iter().all(|it| it.0 != wanted) && self.last_miss != Some(wanted) {
            let mut all =
                catalog.entries(self.kind.into()).into_iter().flat_map(|it| catalog.script_of(&it));
            match all.find(|script| script.fingerprint() == wanted) {
                Some(script) => self.loaded.push((wanted, (self.load)(script))),
                None => self.last_miss = Some(wanted),
            }
        }
        self.loaded.iter().find(|it| it.0 == wanted).map(|(_, script)| script.as_ref())
    }
}

/// Every theme is laid over the built-in `classic`.
pub fn load_theme(script: &Script) -> Result<Theme, ScriptError> {
    theme::load(script, built_in_look(Manner::Tiles))
}

/// The look of `mono` for marks, and otherwise of `classic`. Neither has hooks.
pub fn built_in_look(manner: Manner) -> Look {
    let (name, base) = match manner {
        Manner::Marks => ("mono", built_in_look(Manner::Tiles)),
        _ => ("classic", Look::default()),
    };
    let name = name.parse().expect("a valid name");
    let source = super::Kind::Theme.built_in(&name).expect("it is built in");
    let script = Script::new(name, source, Budget::default());
    theme::load(&script, base).expect("a built-in theme is sound").look
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shipped_bot_is_found_by_its_fingerprint() {
        for (name, fingerprint) in [
            ("first", "6fc596eb5fd35c34"),
            ("random", "0f787cb6297dae78"),
            ("opening", "299c5e2b39568d52"),
            ("minimax", "101e87611bce5a30"),
            ("entropy", "ccd381242b98c63b"),
            ("best", "715d83841c5e3925"),
        ] {
            let wanted = fingerprint.parse().unwrap();
            let mut bots = Scripts::new(Kind::Bot, Ok);
            let found = bots.find(&Catalog::new(None), wanted).expect(name);
            assert_eq!(found.unwrap().name().as_str(), name);
        }
    }
}
