//! The games of one export, with who posted them and when.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::{Date, DateTime};
use unicode_normalization::UnicodeNormalization;

use super::dates::{DateOrder, Fields, Orders};
use super::message::{Message, Stamp};
use super::shares::{self, Share};
use crate::replay::{Player, Reader, Replay};
use crate::text::{is_unprintable, printable};

/// Short enough to take a number, and still be a player's name.
const MAX_NAME: usize = 58;

/// A game that someone posted.
pub(crate) struct Post {
    pub file: Arc<str>,
    pub line: usize,
    /// None in plain text, which has no senders.
    pub sender: Option<Arc<Player>>,
    pub time: Option<DateTime>,
    pub content: Content,
}

pub(crate) enum Content {
    Share(Share),
    /// With what the message has above it, where its squares are.
    Replay(Box<Replay>, String),
}

/// Collects the posts of one export.
#[derive(Default)]
pub(super) struct Collector {
    posts: Vec<(Post, Stamp)>,
    /// By id, or by name where the export has no ids.
    senders: HashMap<String, Arc<Player>>,
    names_taken: HashMap<Player, usize>,
}

impl Post {
    /// The day of its puzzle.
    fn day(&self) -> Option<Date> {
        match &self.content {
            Content::Share(share) => share.date(),
            Content::Replay(replay, _) => Some(replay.daily.as_ref()?.value.daily.date),
        }
    }
}

impl Collector {
    pub fn add(&mut self, file: &Arc<str>, message: &Message) {
        let Message { text, line, .. } = *message;
        let mut found: Vec<_> =
            shares::find(text).into_iter().map(|(_, it)| (line, Content::Share(it))).collect();
        if text.contains("polydle") || text.contains("POLYDLE") || text.contains("Polydle") {
            let (mut lines, mut taken) = (text.split_inclusive('\n'), line);
            for replay in Reader::starting_at(text.as_bytes(), line).flatten() {
                let above =
                    lines.by_ref().take((replay.line() + 1).saturating_sub(taken)).collect();
                taken = taken.max(replay.line() + 1);
                found.push((replay.line(), Content::Replay(Box::new(replay), above)));
            }
        }
        for (line, content) in found {
            let is_known = !message.sender.is_empty() || !message.sender_id.is_empty();
            let sender = is_known.then(|| self.sender(message));
            self.posts.push((
                Post { file: Arc::clone(file), line, sender, time: None, content },
                message.time,
            ));
        }
    }

    /// A second person with the same name gets a number.
    fn sender(&mut self, message: &Message) -> Arc<Player> {
        let key = if message.sender_id.is_empty() { message.sender } else { message.sender_id };
        if let Some(known) = self.senders.get(key) {
            return Arc::clone(known);
        }
        let mut name = as_player(message.sender);
        let count = self.names_taken.entry(name.clone()).or_default();
        *count += 1;
        if *count > 1 && !message.sender_id.is_empty() {
            name = format!("{name} ({count})").parse().unwrap_or(name);
        }
        Arc::clone(self.senders.entry(key.to_owned()).or_insert(Arc::new(name)))
    }

    /// The posts, and a date that left their times unknown because it could be read in two ways.
    pub fn finish(self, orders: &Orders, chosen: Option<DateOrder>) -> (Vec<Post>, Option<Fields>) {
        let written = |(post, stamp): &(Post, Stamp)| match stamp {
            Stamp::Written(fields, _) => Some((*fields, post.day())),
            _ => None,
        };
        let order = chosen.map_or_else(
            || orders.settle(&Vec::from_iter(self.posts.iter().filter_map(written))),
            Ok,
        );
        let dated = |(post, stamp)| {
            let time = match stamp {
                Stamp::Known(time) => Some(time),
                Stamp::Written(fields, time) => {
                    order.ok().and_then(|it| it.read(fields)).map(|it| it.to_datetime(time))
                }
                Stamp::Missing => None,
            };
            Post { time, ..post }
        };
        (self.posts.into_iter().map(dated).collect(), order.err())
    }
}

/// Any sender's name as a player's. Phones wrap a number in direction marks, and put a tilde
/// before a name that is not among the contacts.
fn as_player(sender: &str) -> Player {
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
