//! Keeps a flag that writes a file from replacing one that it should not.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::output;
use crate::catalog::Catalog;
use crate::catalog::files::{self, AtomicFile};
use crate::player::home::Home;
use polydle_core::replay::KEYWORDS;
use polydle_view::page::generator;

/// The endings of the files that people write or keep.
const KINDS: [&str; 4] = ["lua", "replay", "toml", "tree"];

/// What a flag writes.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    /// One replay.
    Game,
    /// The replays of bots.
    Match,
    Tree,
    /// The page of this command.
    Page(&'static str),
}

impl Destination {
    /// The flag, and a name that its file could have.
    fn usage(self) -> (&'static str, &'static str) {
        match self {
            Self::Game => ("--save", "game.replay"),
            Self::Match => ("--record", "game.replay"),
            Self::Tree => ("--tree", "strategy.tree"),
            Self::Page(_) => ("--html", "game.html"),
        }
    }

    /// Refuses a `path` with anything in it that the flag could not have written, a game at home,
    /// the name of another kind of file, and a replay that is being `read`.
    pub fn check(self, catalog: &Catalog, path: &Path, read: &[&str]) -> Result<()> {
        let ((flag, example), kind) = (self.usage(), files::extension(path));
        ensure!(path != "-", "standard output is taken, so {flag} needs a file, such as {example}");
        let is_read = |it: PathBuf| read.iter().flat_map(fs::canonicalize).any(|file| file == it);
        let has_contents = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let why = if path.canonicalize().is_ok_and(is_read) {
            ", which is the replay being read;"
        } else if Home::new(catalog).keeps(path) {
            ", which is one of your games;"
        } else if KINDS.contains(&&*kind) && !example.ends_with(&*kind) {
            // In `arena --record mine.lua entropy`, the file was forgotten.
            ";"
        } else if has_contents && !self.could_be(path).unwrap_or(false) {
            ", which it did not write; delete that, or"
        } else {
            return Ok(());
        };
        let path = path.display();
        bail!("{flag} would write over {path}{why} give it a file of its own, such as {example}")
    }

    /// Checks `path`, and starts the file that will take its place.
    pub fn create(self, catalog: &Catalog, path: &Path, read: &[&str]) -> Result<AtomicFile> {
        self.check(catalog, path, read)?;
        Ok(AtomicFile::create(path)?)
    }

    /// Writes a page, to standard output for `-`.
    pub fn write(self, catalog: &Catalog, path: &Path, read: &[&str], page: &str) -> Result<()> {
        if path == "-" {
            return Ok(output::print(page.trim_end())?);
        }
        self.check(catalog, path, read)?;
        files::write(path, page.as_bytes())?;
        output::notice(format!("wrote {}", path.display()));
        Ok(())
    }

    /// Whether the same flag could have written all of this file.
    fn could_be(self, path: &Path) -> io::Result<bool> {
        let mut file = BufReader::new(File::open(path)?);
        let (mut games, mut bots) = (0, 0);
        let counting = |line: &str| {
            games += usize::from(line.starts_with("polydle "));
            bots += usize::from(line.starts_with("bot "));
            is_replay_line(line)
        };
        Ok(match self {
            Self::Game => all_lines(file, counting) && games == 1,
            Self::Match => all_lines(file, counting) && games > 0 && bots == games,
            Self::Tree => all_lines(file, |line| {
                let last = line.rsplit(' ').next().unwrap_or_default();
                last.starts_with('G') && last.trim_start_matches('G').parse::<usize>().is_ok()
            }),
            Self::Page(command) => {
                let start =
                    format!("<!DOCTYPE html><html lang=\"en\"><head>{}", generator(command).0);
                file.fill_buf()?.starts_with(start.as_bytes())
            }
        })
    }
}

fn all_lines(file: impl BufRead, mut is_wanted: impl FnMut(&str) -> bool) -> bool {
    file.lines().all(|line| line.is_ok_and(|line| line.is_empty() || is_wanted(&line)))
}

/// A comment, or a chat around a replay, is somebody's own work.
fn is_replay_line(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or_default();
    first.parse::<usize>().is_ok()
        || first.starts_with("x-")
        || first == "polydle"
        || KEYWORDS.iter().any(|&(word, _)| word == first)
}
