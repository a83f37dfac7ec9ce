//! From the names that a user gives to the replays that they stand for.

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use walkdir::WalkDir;

use super::library::latest;
use super::{Home, ScanDepth, Summary};
use crate::caller;
use crate::catalog::{Catalog, CatalogError, files};
use polydle_core::replay::seal::GAME_PREFIX;
use polydle_core::replay::{Reader, Replay};
use polydle_core::text::printable;

/// Each replay with the name of its file, or why some input cannot be read. An input with none
/// gives a placeholder, which is invalid and says why.
pub type Replays<'a> = Box<dyn Iterator<Item = Result<(Arc<str>, Replay)>> + 'a>;

pub enum Input<'a> {
    Stdin,
    /// What to call it, and its bytes.
    Text(&'a str, &'a [u8]),
    Folder(&'a Path),
    /// With a line, if only the replay there is wanted.
    File(PathBuf, Option<usize>),
}

impl<'a> Input<'a> {
    /// A file that exists always wins over the other meanings of its name.
    pub fn named(catalog: &Catalog, argument: &'a Path) -> Result<Self> {
        let (text, home) = (argument.to_str().unwrap_or_default(), Home::new(catalog));
        let library = || home.library(ScanDepth::Thorough);
        let saved = |game: &Summary| {
            home.replays().map(|it| Self::File(it.join(&game.file), Some(game.line)))
        };
        Ok(match text {
            "-" => Self::Stdin,
            _ if argument.is_dir() => Self::Folder(argument),
            _ if argument.exists() => Self::File(argument.into(), None),
            "last" if let Some(game) = latest(library().games.iter()) => saved(game)?,
            "last" => {
                bail!("there is no `last` game yet: {} holds no replay", home.replays()?.display())
            }
            _ if let Some(number) = text.strip_prefix("game:").and_then(|it| it.parse().ok())
                && !Path::new("game").is_file() =>
            {
                saved(library().past_game(number)?)?
            }
            _ if is_sealed(text) => Self::Text("sealed", text.as_bytes()),
            _ => match text.rsplit_once(':').map(|(file, line)| (file, line.parse())) {
                Some((file, Ok(line))) => Self::File(file.into(), Some(line)),
                _ => Self::File(argument.into(), None),
            },
        })
    }

    pub fn name(&self) -> Arc<str> {
        match self {
            Self::Stdin => "-".into(),
            Self::Text(name, _) => (*name).into(),
            Self::Folder(path) => printable(&path.to_string_lossy()).into(),
            Self::File(path, _) => printable(&path.to_string_lossy()).into(),
        }
    }

    pub fn replays(self) -> Replays<'a> {
        let name = self.name();
        match self {
            Self::Stdin => replays_in(name, caller::stdin()),
            Self::Text(_, bytes) => replays_in(name, bytes),
            Self::Folder(path) => in_folder(name, path),
            Self::File(path, line) => match (File::open(&path), line) {
                (Ok(file), None) => replays_in(name, file),
                (Ok(file), Some(line)) => match at_line(replays_in(name, file), line) {
                    Ok(found) => Box::new(found.into_iter().map(Ok)),
                    Err(error) => failure(error),
                },
                (Err(error), _) => failure(CatalogError::unreadable(&path, error).into()),
            },
        }
    }

    /// Fails if there are several.
    pub fn only_replay(self) -> Result<(Arc<str>, Replay)> {
        let (name, mut all) = (self.name(), self.replays());
        let only = all.next().ok_or_else(|| anyhow!("there is no replay in {name}"))??;
        let Some(next) = all.next().transpose()? else { return Ok(only) };
        let [first, second] = [only, next].map(|(file, it)| format!("{file}:{}", it.line()));
        if first == second {
            bail!("{first} holds several sealed replays; give the word of one as the argument");
        }
        bail!(
            "there are several replays here; pick one by its line, such as {first} or {second} \
             (`polydle verify` lists them all)"
        )
    }
}

/// Every replay of every argument, in order.
pub fn replays_of<'a>(catalog: &'a Catalog, arguments: &'a [PathBuf]) -> Replays<'a> {
    let inputs = arguments.iter().map(|argument| Input::named(catalog, argument));
    Box::new(inputs.flat_map(|input| input.map_or_else(failure, Input::replays)))
}

pub fn replays_in<'a>(name: Arc<str>, text: impl Read + 'a) -> Replays<'a> {
    let (mut reader, mut is_first) = (Reader::new(text), true);
    Box::new(iter::from_fn(move || {
        let is_first = std::mem::take(&mut is_first);
        let placeholder = |reader: &Reader<_>| Ok(Replay::placeholder(reader.why_empty()));
        Some(match reader.next().or_else(|| is_first.then(|| placeholder(&reader)))? {
            Ok(replay) => Ok((Arc::clone(&name), replay)),
            Err(error) => Err(CatalogError::unreadable(Path::new(&*name), error).into()),
        })
    }))
}

fn failure<'a>(error: anyhow::Error) -> Replays<'a> {
    Box::new(iter::once(Err(error)))
}

/// One sealed word may hold several.
fn at_line(all: Replays, line: usize) -> Result<Vec<(Arc<str>, Replay)>> {
    let (mut found, mut before, mut after) = (Vec::new(), None, None);
    for item in all {
        let (name, replay) = item?;
        if replay.covers(line) || replay.is_placeholder {
            found.push((name, replay));
        } else if replay.line() > line {
            after = Some((name, replay.line()));
            break;
        } else {
            before = Some((name, replay.line()));
        }
    }
    match before.into_iter().chain(after).min_by_key(|(_, start)| start.abs_diff(line)) {
        Some((name, nearest)) if found.is_empty() => {
            bail!("there is no replay at {name}:{line}; the nearest is {name}:{nearest}")
        }
        _ => Ok(found),
    }
}

fn is_sealed(text: &str) -> bool {
    // It may have been wrapped over several lines.
    let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let letters = text.strip_prefix(GAME_PREFIX);
    letters.is_some_and(|letters| letters.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

fn in_folder(name: Arc<str>, folder: &Path) -> Replays<'_> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_replay_file(entry.path()))
            .then(|| Input::File(entry.into_path(), None).replays()),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            // A loop of links is no I/O error, and the files behind it have been visited.
            let cause = error.into_io_error()?;
            (cause.kind() != io::ErrorKind::NotFound || is_replay_file(&path))
                .then(|| failure(CatalogError::unreadable(&path, cause).into()))
        }
    });
    let mut replays = files.flatten().peekable();
    let placeholder = || Ok((name, Replay::placeholder("there is no .replay file in this folder")));
    Box::new(replays.peek().is_none().then(placeholder).into_iter().chain(replays))
}

/// macOS leaves a `._NAME` of metadata beside each file that it copies.
fn is_replay_file(path: &Path) -> bool {
    let is_metadata =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    files::extension(path) == "replay" && !is_metadata
}
