//! What a game is called, as far as that depends on what is installed.

use crate::catalog::Catalog;
use crate::player::home::share_answers;
use polydle_core::game::{Daily, View};
use polydle_core::replay::Record;
use polydle_view::Title;

/// A title names the list if that has other answers than the ruleset's own.
pub(crate) fn title<'a>(catalog: &Catalog, view: &'a View, daily: Option<&'a Daily>) -> Title<'a> {
    let (rules, list) = (view.rules(), view.list());
    let usual = catalog.standard_ruleset(&rules.name);
    let other = usual.filter(|usual| !share_answers(&usual.list, list));
    Title { rules, daily, list: other.map(|_| list.name()) }
}

pub(crate) fn title_of<'a>(catalog: &Catalog, record: &'a Record) -> Title<'a> {
    title(catalog, record.game().unmasked(), Title::of(record).daily)
}
