//! Whose words a message has: the player behind each account, and the lines that are quoted.

use std::collections::HashMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::stamp::{self, Style, is_blank};
use polydle_core::replay::Player;
use polydle_core::text::{is_unprintable, printable};

/// Short enough to take a number, and still be a player's name.
const MAX_NAME: usize = 58;
/// The most that a pasted message's header takes of its line, in bytes.
const MAX_HEADER: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Account {
    /// Tells two people of one name apart. Empty if the export has only names.
    pub id: String,
    pub name: String,
}

impl Account {
    pub fn named(name: &str) -> Self {
        Self { id: String::new(), name: name.to_owned() }
    }
}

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

    /// For each line of `text`, whether it is not its sender's own.
    pub fn quoted_lines(&self, text: &str, sender: &Player) -> Vec<bool> {
        let mut is_in_block = false;
        let is_quoted = |line: &str| {
            let line = line[..line.floor_char_boundary(MAX_HEADER)].trim_start_matches(is_blank);
            // `>:(` is a face.
            let is_text = |it: char| it.is_whitespace() || it.is_alphanumeric();
            let is_marked =
                line.starts_with('>') && line.trim_start_matches('>').starts_with(is_text);
            if let Some(author) = self.pasted_author(line) {
                is_in_block = as_player(author) != *sender;
            }
            // Discord and Slack quote all the rest of a message after this mark.
            is_in_block |= line.starts_with(">>>");
            is_in_block || is_marked
        };
        text.split('\n').map(is_quoted).collect()
    }

    /// The name in the header that an app puts on a copied message.
    fn pasted_author<'a>(&self, line: &'a str) -> Option<&'a str> {
        // `[11/14, 8:02 AM] Ada: text`, or a line of an export.
        let bracketed = line.split_once('[').and_then(|(_, rest)| rest.split_once(']'));
        let after_stamp = bracketed.filter(|(inside, _)| stamp::has_clock(inside)).map(|it| it.1);
        let after_stamp = after_stamp.or_else(|| Some(stamp::read(line, Style::Android)?.rest));
        if let Some((name, _)) = after_stamp.and_then(stamp::split_sender) {
            return Some(name);
        }
        // `Ada, [14.11.2025 08:02]` or `Ada — 8:02 AM`. A remark can look so too, but for its name.
        let (name, when) = line.split_once(['[', '—'])?;
        let name = name.trim_end_matches(|it| it == ',' || is_blank(it));
        (stamp::has_clock(when) && self.namesakes.contains_key(&as_player(name))).then_some(name)
    }
}

/// Any sender's name as a player's. Phones wrap a number in direction marks, and put a tilde
/// before a name that is not among the contacts.
fn as_player(sender: &str) -> Player {
    let is_hidden = |it: char| is_unprintable(it) || matches!(it, '\u{200e}' | '\u{200f}');
    let shown: String = sender.nfc().filter(|&it| !is_hidden(it)).collect();
    let shown = shown.strip_prefix("~\u{202f}").or(shown.strip_prefix("~ ")).unwrap_or(&shown);
    let short: String = printable(shown).chars().take(MAX_NAME).collect();
    let name = short.parse().or_else(|_| format!("\"{short}\"").parse()).ok();
    let name = name.filter(|_| !short.trim().is_empty());
    name.unwrap_or_else(|| "(no name)".parse().expect("this is a valid name"))
}
