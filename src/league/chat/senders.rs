//! The player behind each account of an export.

use std::collections::HashMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::message::Account;
use polydle_core::replay::Player;
use polydle_core::text::{is_unprintable, printable};

/// Short enough to take a number, and still be a player's name.
const MAX_NAME: usize = 58;

#[derive(Default)]
pub(super) struct Senders {
    /// Names by id, from Slack's list of users.
    pub directory: HashMap<String, String>,
    /// By id, or by name where the export has no ids.
    players: HashMap<String, Arc<Player>>,
    /// How many ids have each name.
    namesakes: HashMap<Player, usize>,
}

impl Senders {
    /// A second id with the same name gets a number.
    pub fn player(&mut self, Account { id, name }: &Account) -> Arc<Player> {
        let key = if id.is_empty() { name } else { id };
        if let Some(known) = self.players.get(key) {
            return Arc::clone(known);
        }
        let mut name = as_player(self.directory.get(id).unwrap_or(name));
        let count = self.namesakes.entry(name.clone()).or_default();
        *count += usize::from(!id.is_empty());
        if *count > 1 && !id.is_empty() {
            name = format!("{name} ({count})").parse().unwrap_or(name);
        }
        Arc::clone(self.players.entry(key.clone()).or_insert(Arc::new(name)))
    }

    /// Whether someone of this name has posted a game.
    pub fn has(&self, name: &str) -> bool {
        self.namesakes.contains_key(&as_player(name))
    }
}

/// Any sender's name as a player's. Phones wrap a number in direction marks, and put a tilde
/// before a name that is not among the contacts.
pub(super) fn as_player(sender: &str) -> Player {
    let shown: String = sender
        .nfc()
        .filter(|&it| !is_unprintable(it) && !matches!(it, '\u{200e}' | '\u{200f}'))
        .collect();
    let shown = shown.strip_prefix("~\u{202f}").or(shown.strip_prefix("~ ")).unwrap_or(&shown);
    let short: String = printable(shown).chars().take(MAX_NAME).collect();
    let spellings =
        [short.clone(), format!("\"{short}\"")].into_iter().filter(|_| !short.trim().is_empty());
    spellings
        .chain(["(no name)".to_owned()])
        .find_map(|name| name.parse().ok())
        .expect("the last is a name")
}
