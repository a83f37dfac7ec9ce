//! Keeps a flag that writes a file from replacing one that it should not.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::catalog::{Catalog, files};
use crate::home::Home;

/// The endings of the files that people write or keep.
const KINDS: [&str; 4] = ["lua", "replay", "toml", "tree"];

/// What a flag writes.
#[derive(Clone, Copy)]
pub(super) enum Output {
    Replay,
    Tree,
    Page,
}

impl Output {
    fn example(self) -> &'static Path {
        Path::new(match self {
            Self::Replay => "game.replay",
            Self::Tree => "strategy.tree",
            Self::Page => "game.html",
        })
    }

    fn advice(self) -> String {
        format!("give it a file of its own, such as {}", self.example().display())
    }

    /// Whether a file that starts like this was written by the same flag before.
    fn starts(self, text: &str) -> bool {
        let is_first_row = |row: &str| row.trim_start_matches(['B', 'G', 'Y']) == "1";
        match self {
            Self::Replay => text.starts_with("polydle "),
            Self::Tree => text.split_whitespace().nth(1).is_some_and(is_first_row),
            Self::Page => text.starts_with("<!DOCTYPE html>"),
        }
    }
}

/// Refuses a `path` whose file is of another kind, by its name or its text, or is a game at home.
/// In `arena --record mine.lua entropy` the file's name was forgotten, and a bot would be lost.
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
    let holds_nothing_else =
        || !KINDS.contains(&&*kind) && start_of(path).is_none_or(|text| output.starts(&text));
    ensure!(
        kind == files::extension(example) || holds_nothing_else(),
        "{flag} would write over {shown}; {advice}"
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

/// None unless `path` is an ordinary file with something in it.
fn start_of(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path)?.take(512).read_to_end(&mut start))?.ok()?;
    (!start.is_empty()).then(|| String::from_utf8_lossy(&start).into_owned())
}
