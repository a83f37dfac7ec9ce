//! Keeps a flag that writes a file from replacing one that it should not.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::catalog::{Catalog, files};
use crate::player::home::Home;
use polydle_core::replay::KEYWORDS;
use polydle_view::page::generator;

/// The endings of the files that people write or keep.
const KINDS: [&str; 4] = ["lua", "replay", "toml", "tree"];

/// What a flag writes.
#[derive(Clone, Copy)]
pub(super) enum Output {
    /// One replay.
    Game,
    /// The replays of bots.
    Match,
    Tree,
    /// The page of this command.
    Page(&'static str),
}

impl Output {
    fn example(self) -> &'static Path {
        Path::new(match self {
            Self::Game | Self::Match => "game.replay",
            Self::Tree => "strategy.tree",
            Self::Page(_) => "game.html",
        })
    }

    fn advice(self) -> String {
        format!("give it a file of its own, such as {}", self.example().display())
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

/// Refuses a `path` with anything in it that `flag` could not have written, a game at home, and the
/// name of another kind of file: in `arena --record mine.lua entropy`, the file was forgotten.
pub(super) fn check(catalog: &Catalog, flag: &str, path: &Path, output: Output) -> Result<()> {
    let (shown, example, advice) = (path.display(), output.example(), output.advice());
    ensure!(
        path != Path::new("-"),
        "standard output is taken, so {flag} needs a file, such as {}",
        example.display()
    );
    ensure!(
        !Home::new(catalog).keeps(path),
        "{flag} would write over {shown}, which is one of your games; {advice}"
    );
    let kind = files::extension(path);
    ensure!(
        kind == files::extension(example) || !KINDS.contains(&&*kind),
        "{flag} would write over {shown}; {advice}"
    );
    let has_contents = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    ensure!(
        !has_contents || output.could_be(path).unwrap_or(false),
        "{flag} would write over {shown}, which it did not write; delete that, or {advice}"
    );
    Ok(())
}

/// Refuses a `path` that is the file which the command reads.
pub(super) fn check_is_not(input: &str, flag: &str, path: &Path, output: Output) -> Result<()> {
    let (read, written) = (Path::new(input).canonicalize().ok(), path.canonicalize().ok());
    ensure!(
        written.is_none() || written != read,
        "{flag} would write over {}, which is the replay being read; {}",
        path.display(),
        output.advice()
    );
    Ok(())
}
