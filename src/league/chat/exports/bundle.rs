//! An export of several files: a zip, or the folder that it was unzipped to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use walkdir::WalkDir;
use zip::ZipArchive;

use polydle_core::text::printable;

/// Of unpacked to packed size. A real chat's is about 10.
const MAX_RATIO: u64 = 200;
/// Any zip may unpack to this size.
const ALWAYS_ALLOWED: u64 = 16 << 20;
/// Slack's Enterprise Grid has `teams/TEAM/CHANNEL/DAY.json`.
const MAX_DEPTH: usize = 4;
const SLACK_USERS: [&str; 2] = ["users.json", "org_users.json"];
/// A folder is an export if it has one of these, or Slack's users.
const MARKERS: [&str; 5] =
    ["result.json", "messages.html", "export_results.html", "message_1.json", "_chat.txt"];

/// Is given the name and the bytes of each file that may be text. Pictures are never opened.
pub type Visitor<'a> = dyn FnMut(&str, &mut dyn Read) -> Result<()> + 'a;

pub trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

pub fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub fn is_export(folder: &Path) -> bool {
    MARKERS.iter().chain(&SLACK_USERS).any(|marker| folder.join(marker).is_file())
}

pub fn is_slack_users(entry: &str) -> bool {
    SLACK_USERS.contains(&base_name(entry))
}

fn base_name(entry: &str) -> &str {
    entry.rsplit(['/', '\\']).next().unwrap_or(entry)
}

/// Keeps the files that may be text: Slack's names first, then its days whatever their channels.
fn texts_in_order<T>(mut files: Vec<(String, T)>) -> Vec<(String, T)> {
    files.retain(|(entry, _)| {
        let name = base_name(entry).to_ascii_lowercase();
        // macOS adds a `._NAME` of metadata for each file.
        [".txt", ".json", ".csv", ".html"].iter().any(|ending| name.ends_with(ending))
            && !name.starts_with("._")
    });
    files.sort_by_cached_key(|(it, _)| (!is_slack_users(it), base_name(it).to_owned(), it.clone()));
    files
}

/// Refuses a zip bomb before any of it is unpacked. The library holds each file to the size
/// that it declares.
pub fn read_zip(input: &mut dyn Seekable, visit: &mut Visitor) -> Result<()> {
    let allowed = input.seek(SeekFrom::End(0))?.saturating_mul(MAX_RATIO).max(ALWAYS_ALLOWED);
    let broken = |cause| anyhow!("this zip cannot be read: {cause}");
    let (mut archive, mut files) = (ZipArchive::new(input).map_err(broken)?, Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(broken)?;
        files.push((String::from_utf8_lossy(entry.name_raw()).into_owned(), (index, entry.size())));
    }
    let files = texts_in_order(files);
    if files.iter().map(|(_, (_, size))| u128::from(*size)).sum::<u128>() > allowed.into() {
        let advice = "if it is a chat, unzip it";
        bail!("this zip swells past the limit of {MAX_RATIO} times its size; {advice}");
    }
    each(files, |name, (index, _)| visit(name, &mut archive.by_index(index).map_err(broken)?))
}

pub fn read_folder(folder: &Path, visit: &mut Visitor) -> Result<()> {
    let entries = WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).filter_map(|file| {
        let name = file.path().strip_prefix(folder).ok()?.to_string_lossy().into_owned();
        Some((name, file.into_path()))
    });
    each(texts_in_order(files.collect()), |name, path| visit(name, &mut File::open(path)?))
}

/// An error names its file.
fn each<T>(files: Vec<(String, T)>, mut read: impl FnMut(&str, T) -> Result<()>) -> Result<()> {
    files.into_iter().try_for_each(|(name, file)| {
        read(&name, file).map_err(|error| anyhow!("{}: {error}", printable(&name)))
    })
}
