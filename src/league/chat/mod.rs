//! Finds the games in a chat's export: replays, and the shares of other sites.
//!
//! [`exports`] turns each kind of file into messages, and [`collector`] keeps the games in them,
//! so memory does not grow with the chatter.

mod collector;
mod dates;
mod exports;
mod senders;
mod shares;
mod stamp;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub use collector::{Content, Post};
pub use dates::DateOrder;
pub use exports::bundle::is_export;
pub use shares::{SITES, Share, Site, squares_differ};

use collector::Collector;
use exports::{Kind, bundle, read_slack_users};
use polydle_core::text::printable;
use senders::Senders;
use shares::ShareScanner;

/// The start of a file, by which its kind is told.
const HEAD: u64 = 64 << 10;
/// A zip can only be read from its end, so one from a pipe is held in memory.
const MAX_PIPED_ZIP: usize = 64 << 20;

/// The games of all the exports read so far.
#[derive(Default)]
pub struct Chats {
    date_order: Option<DateOrder>,
    posts: Vec<Post>,
    /// The files that had messages. Slack has one for each day of each channel.
    files: usize,
    warnings: Vec<String>,
    /// Those of the export that is being read.
    senders: Senders,
}

/// Is given a text that is no export, to look for replays in.
type Plain<'a> = dyn FnMut(&mut dyn Read) + 'a;

impl Chats {
    /// `date_order` overrules what a file's dates suggest.
    pub fn new(date_order: Option<DateOrder>) -> Self {
        Self { date_order, ..Self::default() }
    }

    /// As [`Chats::read`], and a zip may be of any size.
    pub fn read_file(&mut self, name: &str, path: &Path, plain: &mut Plain) -> Result<()> {
        let mut file = File::open(path)?;
        let head = head_of(&mut file)?;
        if bundle::is_zip(&head) && file.metadata()?.is_file() {
            return self.read_bundle(name, |visit| bundle::read_zip(&mut file, visit));
        }
        self.read(name, Cursor::new(head).chain(file), plain)
    }

    /// Reads an export, whose kind it tells by its content. Any other text goes to `plain`.
    pub fn read(&mut self, name: &str, mut input: impl Read, plain: &mut Plain) -> Result<()> {
        let mut head = head_of(&mut input)?;
        if bundle::is_zip(&head) {
            let size = input.take(MAX_PIPED_ZIP as u64).read_to_end(&mut head)?;
            ensure!(size < MAX_PIPED_ZIP, "the limit for a zip that is not a file is 64 MiB");
            return self.read_bundle(name, |visit| bundle::read_zip(&mut Cursor::new(head), visit));
        }
        let input = &mut Cursor::new(head).chain(input);
        let (kind, mut text) = decoded(input)?;
        if let Some(kind) = kind {
            self.senders = Senders::default();
            return self.read_messages(name, kind, &mut text);
        }
        let (mut scanner, file) = (ShareScanner::new(text), name.into());
        plain(&mut scanner);
        let shares = scanner.finish().into_iter();
        self.posts.extend(shares.map(|(line, it)| Post::new(&file, line, Content::Share(it))));
        Ok(())
    }

    /// Reads an export that has been unzipped.
    pub fn read_folder(&mut self, name: &str, path: &Path) -> Result<()> {
        self.read_bundle(name.trim_end_matches('/'), |visit| bundle::read_folder(path, visit))
    }

    fn read_bundle(
        &mut self,
        name: &str,
        for_each_file: impl FnOnce(&mut bundle::Visitor) -> Result<()>,
    ) -> Result<()> {
        let files_before = self.files;
        self.senders = Senders::default();
        for_each_file(&mut |entry, input| match decoded(input)? {
            (_, mut text) if bundle::is_slack_users(entry) => {
                read_slack_users(&mut text, &mut self.senders.directory)
            }
            (Some(kind), mut text) => {
                self.read_messages(&format!("{name}/{}", printable(entry)), kind, &mut text)
            }
            (None, _) => Ok(()),
        })?;
        let apps = "WhatsApp, Telegram, Slack, Discord or Messenger";
        ensure!(self.files > files_before, "it holds no export of {apps}");
        Ok(())
    }

    fn read_messages(&mut self, file: &str, kind: Kind, text: &mut impl BufRead) -> Result<()> {
        self.files += 1;
        let mut collector = Collector::new(file, &mut self.senders);
        kind.read(text, &mut collector)?;
        let (mut posts, warnings) = collector.finish(self.date_order);
        self.warnings.extend(warnings);
        // The first file's are moved, not copied, since one file may have them all.
        if self.posts.is_empty() {
            std::mem::swap(&mut self.posts, &mut posts);
        }
        self.posts.extend(posts);
        Ok(())
    }

    /// How many games have been found.
    pub fn games(&self) -> usize {
        self.posts.len()
    }

    /// The posts in the order in which they were made, and warnings. A single file keeps its own
    /// order, since its clock goes back an hour in autumn.
    pub fn finish(mut self) -> (Vec<Post>, Vec<String>) {
        let is_dated = |post: &Post| post.time.is_some() || post.sender.is_none();
        if self.files > 1 && self.posts.iter().all(is_dated) {
            self.posts.sort_by_key(|post| post.time);
        }
        (self.posts, self.warnings)
    }
}

fn head_of(input: &mut dyn Read) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}

/// The text as UTF-8, and its kind if it is an export. With `dyn`, each reader is compiled once.
fn decoded(input: &mut dyn Read) -> Result<(Option<Kind>, impl BufRead)> {
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let head = head_of(&mut text)?;
    Ok((Kind::of(&head), BufReader::with_capacity(HEAD as usize, Cursor::new(head).chain(text))))
}
