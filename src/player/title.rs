//! What a game is called, as far as that depends on what is installed.

use crate::catalog::Catalog;
use crate::player::home::share_answers;
use polydle_core::game::{Daily, View};
use polydle_core::replay::Record;
use polydle_view::Title;

/// A title names a feedback script that is not the ruleset's own, or else a list with other answers.
pub(crate) fn title<'a>(catalog: &Catalog, view: &'a View, daily: Option<&'a Daily>) -> Title<'a> {
    let (rules, list) = (view.rules(), view.list());
    let usual = catalog.standard_ruleset(&rules.name);
    let is_other = usual.as_ref().is_some_and(|usual| usual.rules.feedback != rules.feedback);
    let script = rules.feedback.as_ref().filter(|_| is_other).map(|it| &it.name);
    let other = usual.filter(|usual| !share_answers(&usual.list, list));
    Title { rules, daily, list: script.or(other.map(|_| list.name())) }
}

pub(crate) fn title_of<'a>(catalog: &Catalog, record: &'a Record) -> Title<'a> {
    title(catalog, record.game().unmasked(), Title::of(record).daily)
}
