//! From a command's arguments to the replays that they stand for.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use walkdir::WalkDir;

use crate::catalog::{Catalog, CatalogError, files};
use crate::chat::{ChatError, Chats};
use crate::home::{Home, Location, ScanDepth};
use crate::replay::seal::GAME_PREFIX;
use crate::replay::{Reader, Replay};
use crate::text::printable;

/// A replay with the name of its file, or the reason why some input cannot be read.
pub(crate) type Item<'a> = anyhow::Result<(&'a str, Replay)>;

type Visitor<'a> = dyn FnMut(Item) -> anyhow::Result<()> + 'a;

/// Hands every replay of every argument to `visit`, in order, until `visit` fails.
pub(crate) fn for_each(
    catalog: &Catalog,
    arguments: &[PathBuf],
    mut visit: impl FnMut(Item) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    arguments.iter().try_for_each(|argument| match Input::of(catalog, argument) {
        Ok(input) => input.visit(&mut visit),
        Err(error) => visit(Err(error)),
    })
}

/// As [`for_each`], but the games of a chat's export, and all shares, go to `chats`.
pub(crate) fn for_each_with_chats(
    catalog: &Catalog,
    arguments: &[PathBuf],
    chats: &mut Chats,
    mut visit: impl FnMut(Item) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    arguments.iter().try_for_each(|argument| match Input::of(catalog, argument) {
        Ok(input) => input.visit_as_chat(chats, &mut visit),
        Err(error) => visit(Err(error)),
    })
}

enum Input<'a> {
    Stdin,
    /// A sealed replay, pasted as the argument itself.
    Sealed(&'a str),
    Folder(&'a Path),
    File(PathBuf, Option<usize>),
}

impl<'a> Input<'a> {
    /// A file that exists always wins over the other meanings of its name.
    fn of(catalog: &Catalog, argument: &'a Path) -> anyhow::Result<Self> {
        let text = argument.to_str().unwrap_or_default();
        let with_line = || {
            let (file, line) = text.rsplit_once(':')?;
            Some(Self::File(file.into(), Some(line.parse().ok()?)))
        };
        Ok(match text {
            "-" => Self::Stdin,
            _ if argument.is_dir() => Self::Folder(argument),
            _ if argument.exists() => Self::File(argument.into(), None),
            "last" => {
                let Location { path, line } = Home::new(catalog).last()?;
                Self::File(path, Some(line))
            }
            _ if let Some(number) = text.strip_prefix("game:").and_then(|it| it.parse().ok())
                && !Path::new("game").is_file() =>
            {
                let home = Home::new(catalog);
                let library = home.library(ScanDepth::Thorough);
                let Location { path, line } = home.location(library.past_game(number)?)?;
                Self::File(path, Some(line))
            }
            _ if is_sealed(text) => Self::Sealed(text),
            _ => with_line().unwrap_or_else(|| Self::File(argument.into(), None)),
        })
    }

    fn visit(self, visit: &mut Visitor) -> anyhow::Result<()> {
        match self {
            Self::Stdin => stream("-", io::stdin().lock(), None, visit),
            Self::Sealed(word) => stream("sealed", word.as_bytes(), None, visit),
            Self::Folder(path) => folder(path, visit),
            Self::File(path, line) => file(&path, line, visit),
        }
    }

    fn visit_as_chat(self, chats: &mut Chats, visit: &mut Visitor) -> anyhow::Result<()> {
        let name = match &self {
            Self::Stdin => "-".to_owned(),
            Self::Folder(path) => name_of(path),
            Self::File(path, None) => name_of(path),
            _ => return self.visit(visit),
        };
        let (before, mut visited, mut is_plain) = (chats.games(), Ok(()), false);
        let mut placeholder = None;
        let mut plain = |text: &mut dyn Read| {
            is_plain = true;
            visited = stream(&name, text, None, &mut |item| match item {
                Ok((_, replay)) if replay.is_placeholder => {
                    placeholder = Some(replay);
                    Ok(())
                }
                item => visit(item),
            });
        };
        let read = match &self {
            Self::Folder(path) => match chats.read_folder(&name, path) {
                Ok(false) => return self.visit(visit),
                read => read.map(drop),
            },
            Self::File(path, _) => File::open(path)
                .map_err(ChatError::from)
                .and_then(|file| chats.read_file(&name, file, &mut plain)),
            _ => chats.read(&name, io::stdin().lock(), &mut plain),
        };
        visited?;
        let nothing =
            || Replay::placeholder("there is no replay in this chat, and no share of a known site");
        match (read, placeholder.or_else(|| (!is_plain).then(nothing))) {
            (Err(ChatError::Io(cause)), _) => {
                visit(Err(CatalogError::unreadable(name.as_ref(), cause).into()))
            }
            (Err(error), _) => visit(Err(anyhow!("{name}: {error}"))),
            // A share of no known sender is no game that could count.
            (_, Some(replay)) if is_plain || chats.games() == before => visit(Ok((&name, replay))),
            _ => Ok(()),
        }
    }
}

fn is_sealed(text: &str) -> bool {
    // It may have been wrapped over several lines.
    let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let letters = text.strip_prefix(GAME_PREFIX);
    letters.is_some_and(|letters| letters.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

fn folder(path: &Path, visit: &mut Visitor) -> anyhow::Result<()> {
    let mut is_empty = true;
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_replay_file(entry.path()) => {
                file(entry.path(), None, visit)?;
            }
            Ok(_) => continue,
            // The files behind a loop are visited once already.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => {
                let at = error.path().unwrap_or(path).to_owned();
                let is_dangling =
                    error.io_error().is_some_and(|it| it.kind() == io::ErrorKind::NotFound);
                if is_dangling && !is_replay_file(&at) {
                    continue;
                }
                let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
                visit(Err(CatalogError::unreadable(&at, cause).into()))?;
            }
        }
        is_empty = false;
    }
    if is_empty {
        visit(Ok((
            &name_of(path),
            Replay::placeholder("there is no .replay file in this folder"),
        )))?;
    }
    Ok(())
}

/// macOS leaves a `._NAME` of metadata beside each file that it copies.
fn is_replay_file(path: &Path) -> bool {
    let is_metadata =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    files::extension(path) == "replay" && !is_metadata
}

fn file(path: &Path, line: Option<usize>, visit: &mut Visitor) -> anyhow::Result<()> {
    match File::open(path) {
        Ok(file) => stream(&name_of(path), file, line, visit),
        Err(error) => visit(Err(CatalogError::unreadable(path, error).into())),
    }
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

fn stream(
    name: &str,
    input: impl Read,
    line: Option<usize>,
    visit: &mut Visitor,
) -> anyhow::Result<()> {
    let mut has_visited = false;
    let mut nearest: Option<usize> = None;
    let mut reader = Reader::new(input);
    for replay in &mut reader {
        let replay = match replay {
            Ok(replay) => replay,
            Err(error) => return visit(Err(CatalogError::unreadable(name.as_ref(), error).into())),
        };
        match line {
            Some(line) if !replay.covers(line) => {
                let starts = nearest.into_iter().chain([replay.line()]);
                nearest = starts.min_by_key(|start| start.abs_diff(line));
                if replay.line() > line {
                    break;
                }
            }
            _ => {
                has_visited = true;
                visit(Ok((name, replay)))?;
            }
        }
    }
    match (has_visited, line.zip(nearest)) {
        (true, _) => Ok(()),
        (false, Some((line, nearest))) => visit(Err(anyhow!(
            "there is no replay at {name}:{line}; the nearest is {name}:{nearest}"
        ))),
        (false, None) => visit(Ok((name, Replay::placeholder(reader.why_empty())))),
    }
}
