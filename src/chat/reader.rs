//! From files of any kind to their posts.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::dates::{DateOrder, Orders};
use super::error::{ChatError, Result};
use super::exports::{self, Bundle, Folder, Kind, SlackUsers, Zip};
use super::posts::{Collector, Content, Post};
use super::shares::ShareTap;
use crate::text::printable;

/// The start of a file, by which its kind is told.
const HEAD: u64 = 64 << 10;
/// A zip can only be read from its end, so one from a pipe is held in memory.
const MAX_PIPED_ZIP_MIB: u64 = 64;

/// The games of all the exports read so far.
#[derive(Default)]
pub struct Chats {
    date_order: Option<DateOrder>,
    posts: Vec<Post>,
    /// The files that had messages. Slack has one for each day of each channel.
    files: usize,
    warnings: Vec<String>,
}

/// What is known so far of one export, which may have several files.
#[derive(Default)]
struct Export {
    users: SlackUsers,
    orders: Orders,
    collector: Collector,
}

/// Is given a text that is no export, to look for replays in.
type Plain<'a> = dyn FnMut(&mut dyn Read) + 'a;

impl Chats {
    /// `date_order` overrules what a file's dates suggest.
    pub fn new(date_order: Option<DateOrder>) -> Self {
        Self { date_order, ..Self::default() }
    }

    /// As [`Chats::read`], and a zip may be of any size.
    pub fn read_file(&mut self, name: &str, mut file: File, plain: &mut Plain) -> Result<()> {
        let head = head_of(&mut file)?;
        if exports::is_zip(&head) && file.metadata()?.is_file() {
            return self.read_bundle(name, &mut Zip::open(file)?);
        }
        self.read(name, Cursor::new(head).chain(file), plain)
    }

    /// Reads an export, whose kind it tells by its content. Any other text goes to `plain`.
    pub fn read(&mut self, name: &str, mut input: impl Read, plain: &mut Plain) -> Result<()> {
        let mut head = head_of(&mut input)?;
        if exports::is_zip(&head) {
            if input.take(MAX_PIPED_ZIP_MIB << 20).read_to_end(&mut head)? as u64
                == MAX_PIPED_ZIP_MIB << 20
            {
                let limit =
                    format!("the limit for a zip that is not a file is {MAX_PIPED_ZIP_MIB} MiB");
                return Err(ChatError::Archive(limit));
            }
            return self.read_bundle(name, &mut Zip::open(Cursor::new(head))?);
        }
        let (kind, mut text) = decoded(Cursor::new(head).chain(input))?;
        let file = Arc::from(name);
        if let Some(kind) = kind {
            let mut export = Export::default();
            self.read_messages(&file, kind, &mut text, &mut export)?;
            self.keep(name, export);
            return Ok(());
        }
        let mut tap = ShareTap::new(text);
        plain(&mut tap);
        self.posts.extend(tap.finish().into_iter().map(|(line, share)| Post {
            file: Arc::clone(&file),
            line,
            sender: None,
            time: None,
            content: Content::Share(share),
        }));
        Ok(())
    }

    /// Reads an export that has been unzipped. False if the folder is none.
    pub fn read_folder(&mut self, name: &str, path: &Path) -> Result<bool> {
        let Some(mut folder) = Folder::open(path) else { return Ok(false) };
        self.read_bundle(name.trim_end_matches('/'), &mut folder).map(|()| true)
    }

    fn read_bundle(&mut self, name: &str, bundle: &mut dyn Bundle) -> Result<()> {
        let inside =
            |entry: &str, error| ChatError::Inside(printable(entry).into_owned(), Box::new(error));
        let (mut entries, mut export) = (bundle.entries(), Export::default());
        let files_before = self.files;
        // Slack's names come first, and then its days in order, whatever their channels.
        entries.sort_by_cached_key(|it| {
            (exports::base_name(it) != "users.json", exports::base_name(it).to_owned())
        });
        for entry in &entries {
            let mut read = || {
                let (kind, mut text) = decoded(bundle.open(entry)?)?;
                if exports::base_name(entry) == "users.json" {
                    export.users = SlackUsers::read(&mut text)?;
                } else if let Some(kind) = kind {
                    let file = printable(&format!("{name}/{entry}")).into();
                    self.read_messages(&file, kind, &mut text, &mut export)?;
                }
                Ok(())
            };
            read().map_err(|error| inside(entry, error))?;
        }
        if self.files == files_before {
            return Err(ChatError::Archive(
                "it holds no export of WhatsApp, Telegram, Slack or Discord".to_owned(),
            ));
        }
        self.keep(name, export);
        Ok(())
    }

    fn read_messages(
        &mut self,
        file: &Arc<str>,
        kind: Kind,
        text: &mut impl BufRead,
        Export { users, orders, collector }: &mut Export,
    ) -> Result<()> {
        self.files += 1;
        let doubt = kind.read(text, users, orders, &mut |message| collector.add(file, &message))?;
        self.warnings.extend(doubt.map(|line| inner_stamp(file, line)));
        Ok(())
    }

    fn keep(&mut self, name: &str, Export { orders, collector, .. }: Export) {
        let chosen = self.date_order.filter(|&order| orders.allow(order));
        if chosen != self.date_order {
            self.warnings.push(format!(
                "{name}: its dates cannot be in the order given, so that is not used"
            ));
        }
        let (mut posts, doubt) = collector.finish(&orders, chosen);
        self.warnings.extend(doubt.map(|[first, second, year]| {
            format!(
                "{name}: the date {first}/{second}/{year} is ambiguous: nothing in the file says whether the day or the \
                 month comes first, so the times of its messages are not used; give --date-order dmy or mdy"
            )
        }));
        if self.posts.is_empty() {
            self.posts = posts;
        } else {
            self.posts.append(&mut posts);
        }
    }

    /// How many games have been found.
    pub fn games(&self) -> usize {
        self.posts.len()
    }

    /// The posts in the order in which they were made, and warnings. One file's own order is
    /// truer than its clock, which goes back in autumn.
    pub(crate) fn finish(mut self) -> (Vec<Post>, Vec<String>) {
        if self.files > 1
            && self.posts.iter().all(|post| post.time.is_some() || post.sender.is_none())
        {
            self.posts.sort_by_key(|post| post.time);
        }
        (self.posts, self.warnings)
    }
}

fn inner_stamp(file: &str, line: usize) -> String {
    format!(
        "{file}:{line} starts like a new message, but its line end makes it a part of the one above; \
         if the file has been edited, export the chat again"
    )
}

fn head_of(input: &mut impl Read) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}

/// The text as UTF-8, and its kind if it is an export.
fn decoded(input: impl Read) -> Result<(Option<Kind>, impl BufRead)> {
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let head = head_of(&mut text)?;
    Ok((Kind::of(&head), BufReader::with_capacity(HEAD as usize, Cursor::new(head).chain(text))))
}
