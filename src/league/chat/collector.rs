//! The games in the messages of one file, with who posted them and when.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;
use jiff::civil::{Date, DateTime};

use super::dates::{DateFormats, DateOrder};
use super::exports::{MAX_MESSAGE, Message, Stamp, too_long};
use super::senders::{Account, Senders};
use super::shares::{self, Share, discord_app};
use polydle_core::replay::{Player, Reader, Replay};

/// A game that someone posted.
pub struct Post {
    pub file: Arc<str>,
    pub line: usize,
    /// None in plain text, which has no senders.
    pub sender: Option<Arc<Player>>,
    pub time: Option<DateTime>,
    /// Whether it is in a quotation, or in another's message that the sender pasted.
    pub is_quoted: bool,
    pub content: Content,
}

pub enum Content {
    Share(Share),
    /// With what the message has above it, where its squares are.
    Replay(Box<Replay>, String),
}

impl Post {
    pub(super) fn new(file: &Arc<str>, line: usize, content: Content) -> Self {
        Self { file: Arc::clone(file), line, sender: None, time: None, is_quoted: false, content }
    }

    /// A replay that is in no message.
    pub fn of_replay(file: &Arc<str>, replay: Replay) -> Self {
        Self::new(file, replay.line(), Content::Replay(Box::new(replay), String::new()))
    }

    /// The day of its puzzle.
    fn day(&self) -> Option<Date> {
        match &self.content {
            Content::Share(share) => share.date(),
            Content::Replay(replay, _) => Some(replay.daily.as_ref()?.value.daily.date),
        }
    }
}

/// A post whose time is not known until the file's date format is.
struct Undated {
    post: Post,
    stamp: Option<Stamp>,
    /// Counts the file's messages.
    message: usize,
    /// The group's streak, if it is from a summary of Discord's Wordle app.
    streak: Option<u32>,
}

pub(super) struct Collector<'a> {
    pub file: Arc<str>,
    senders: &'a mut Senders,
    pub formats: DateFormats,
    /// Whether the app can write the newest message first.
    pub may_be_reversed: bool,
    pub warnings: Vec<String>,
    /// The stamps of the first and the last message.
    ends: Option<(Stamp, Stamp)>,
    messages: usize,
    found: Vec<Undated>,
}

impl<'a> Collector<'a> {
    pub fn new(file: &str, senders: &'a mut Senders) -> Self {
        let (formats, may_be_reversed, warnings, ends, messages, found) = Default::default();
        let file = file.into();
        Self { file, senders, formats, may_be_reversed, warnings, ends, messages, found }
    }

    /// Messages that cannot hold a game may be left out.
    pub fn add(&mut self, message: &Message) -> Result<()> {
        let (text, line) = (&message.text, message.line);
        if text.len() > MAX_MESSAGE {
            return too_long(line);
        }
        self.messages += 1;
        if let Some(stamp) = message.time {
            self.ends.get_or_insert((stamp, stamp)).1 = stamp;
        }
        if message.sender.as_ref().is_some_and(discord_app::is_app) {
            let streak = Some(discord_app::streak(text));
            for (player, share) in discord_app::results(message) {
                let post = Post::new(&self.file, line, Content::Share(share));
                self.push(post, Some(&player), message, streak);
            }
            return Ok(());
        }
        let games = games_in(text, line);
        let sender = message.sender.as_ref().filter(|_| !games.is_empty());
        let player = sender.map(|sender| self.senders.player(sender));
        let quoted = player.map_or(Vec::new(), |it| self.senders.quoted_lines(text, &it));
        for (index, content) in games {
            let line = if matches!(content, Content::Share(_)) { line } else { line + index };
            let is_quoted = quoted.get(index) == Some(&true);
            let post = Post { is_quoted, ..Post::new(&self.file, line, content) };
            self.push(post, sender, message, None);
        }
        Ok(())
    }

    fn push(&mut self, mut post: Post, by: Option<&Account>, of: &Message, streak: Option<u32>) {
        post.sender = by.map(|account| self.senders.player(account));
        self.found.push(Undated { post, stamp: of.time, message: self.messages, streak });
    }

    /// The posts, oldest first, and warnings. `order` overrules what the file's dates suggest.
    pub fn finish(mut self, order: Option<DateOrder>) -> (Vec<Post>, Vec<String>) {
        let written = self.found.iter().filter_map(|it| match it.stamp? {
            Stamp::Written(fields, _) => Some((fields, it.post.day())),
            Stamp::Known(_) => None,
        });
        let (format, doubts) = self.formats.settle(&Vec::from_iter(written), order);
        self.warnings.extend(doubts.iter().map(|doubt| format!("{}: {doubt}", self.file)));
        let time = |stamp| match stamp {
            Stamp::Known(time) => Some(time),
            Stamp::Written(fields, time) => Some(format.read(fields)?.to_datetime(time)),
        };
        let ends = self.ends.and_then(|(first, last)| time(first).zip(time(last)));
        if self.may_be_reversed && ends.is_some_and(|(first, last)| first > last) {
            self.found.sort_by_key(|it| Reverse(it.message));
        }
        self.found.iter_mut().for_each(|it| it.post.time = it.stamp.and_then(time));
        let summaries = self.found.iter_mut().filter_map(|it| match &mut it.post.content {
            Content::Share(share) => Some((it.streak?, it.post.time?.date(), share)),
            Content::Replay(..) => None,
        });
        discord_app::number_puzzles(summaries.collect());
        (self.found.into_iter().map(|it| it.post).collect(), self.warnings)
    }
}

/// Each game of a message that starts at `first_line`, with the index of its line in the message.
fn games_in(text: &str, first_line: usize) -> Vec<(usize, Content)> {
    let shares = shares::find(text).into_iter();
    let mut games: Vec<_> = shares.map(|it| (it.line, Content::Share(it.share))).collect();
    if ["polydle", "POLYDLE", "Polydle"].iter().any(|name| text.contains(name)) {
        let (mut lines, mut taken) = (text.split_inclusive('\n'), 0);
        for replay in Reader::starting_at(text.as_bytes(), first_line).flatten() {
            let index = replay.line().saturating_sub(first_line);
            let above = lines.by_ref().take((index + 1).saturating_sub(taken)).collect();
            taken = taken.max(index + 1);
            games.push((index, Content::Replay(Box::new(replay), above)));
        }
    }
    games
}
