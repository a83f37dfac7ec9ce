//! Moves games between home folders, as a zip that also holds the files that they need.

use std::fs;
use std::io::{Cursor, ErrorKind::NotFound, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Home;
use crate::catalog::{Kind, files};
use polydle_core::text::excerpt;

const MAX_UNPACKED_MIB: u128 = 256;

#[derive(Default)]
pub struct Imported {
    pub added: usize,
    /// Files that were here already.
    pub known: usize,
    /// Files that are here with other contents or cannot be read, and were left so.
    pub differing: Vec<PathBuf>,
}

/// Settings and keys belong to one device, and are left out.
fn folders() -> impl Iterator<Item = &'static str> {
    ["replays", "totals"].into_iter().chain(Kind::ALL.map(Kind::folder))
}

impl Home<'_> {
    /// A zip, to be unpacked in a home folder or given to [`Home::import`].
    pub fn export(&self) -> Result<Vec<u8>> {
        let (root, mut zip) = (self.catalog.home()?, ZipWriter::new(Cursor::new(Vec::new())));
        for folder in folders().map(|folder| root.join(folder)).filter(|it| it.is_dir()) {
            // As the library does: links, and no hidden folders. WASI cannot tell a loop.
            let all = WalkDir::new(folder).follow_links(!cfg!(target_os = "wasi")).into_iter();
            for file in all.filter_entry(|it| !files::is_hidden(it.path())) {
                let path = match file {
                    // A loop of links, or a link to nothing.
                    Err(it) if it.io_error().is_none_or(|it| it.kind() == NotFound) => continue,
                    file => file?.into_path(),
                };
                if path.is_file() {
                    let name = path.strip_prefix(root)?;
                    zip.start_file_from_path(name, SimpleFileOptions::default())?;
                    zip.write_all(&fs::read(&path)?)?;
                }
            }
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Takes a replay, or a zip of a home folder or its `replays`. Nothing that is here is lost.
    pub fn import(&self, name: &str, bytes: &[u8], imported: &mut Imported) -> Result<()> {
        if let Some(path) = place_of(Path::new(name)) {
            return self.add(&path, bytes, imported);
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes))
            .with_context(|| format!("{} is neither a zip nor a .replay file", excerpt(name)))?;
        let sizes = (0..zip.len()).map(|index| Ok(u128::from(zip.by_index_raw(index)?.size())));
        let is_small = sizes.sum::<Result<u128>>()? <= MAX_UNPACKED_MIB << 20;
        ensure!(is_small, "the limit for an unpacked zip is {MAX_UNPACKED_MIB} MiB");
        for index in 0..zip.len() {
            let (mut file, mut bytes) = (zip.by_index(index)?, Vec::new());
            let path = file.enclosed_name().as_deref().and_then(place_of);
            if let Some(path) = path.filter(|_| file.is_file()) {
                file.read_to_end(&mut bytes)?;
                self.add(&path, &bytes, imported)?;
            }
        }
        Ok(())
    }

    fn add(&self, path: &Path, bytes: &[u8], imported: &mut Imported) -> Result<()> {
        let (mut target, is_replay) =
            (self.catalog.home()?.join(path), path.starts_with("replays"));
        let mut old = fs::read(&target).ok();
        // A game that was played on has its earlier self as its start. Any other needs a new name.
        let diverges = |old: &Vec<u8>| !old.starts_with(bytes) && !bytes.starts_with(old);
        if is_replay && old.as_ref().is_some_and(diverges) {
            target.set_extension(format!("{:.8}.replay", blake3::hash(bytes).to_hex()));
            old = fs::read(&target).ok();
        }
        match old {
            Some(it) if it == bytes || is_replay && it.len() > bytes.len() => imported.known += 1,
            Some(_) if !is_replay => imported.differing.push(path.to_owned()),
            None if target.symlink_metadata().is_ok() => imported.differing.push(path.to_owned()),
            _ => {
                files::write(&target, bytes)?;
                imported.added += 1;
            }
        }
        Ok(())
    }
}

/// Where a file belongs at home, whatever folders it was packed in.
fn place_of(file: &Path) -> Option<PathBuf> {
    let name = file.file_name().filter(|_| !files::is_hidden(file))?;
    let is_parent = |folder: &&str| file.parent().is_some_and(|it| it.ends_with(folder));
    let is_replay = files::extension(file) == "replay";
    let folder = if is_replay { "replays" } else { folders().skip(1).find(is_parent)? };
    Some(Path::new(folder).join(name))
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::catalog::Catalog;

    #[test]
    fn an_export_has_linked_folders_and_no_hidden_ones() {
        let root = tempfile::tempdir().unwrap();
        let at = |path| root.path().join(path);
        for file in ["home/replays/a.replay", "home/replays/.trash/b.replay", "old/c.replay"] {
            files::write(&at(file), b"polydle 1").unwrap();
        }
        symlink(at("old"), at("home/replays/old")).unwrap();
        symlink(at("home/replays"), at("home/replays/loop")).unwrap();
        symlink(at("gone"), at("home/replays/gone")).unwrap();
        let zip = Home::new(&Catalog::new(Some(at("home")))).export().unwrap();
        let mut zip = ZipArchive::new(Cursor::new(zip)).unwrap();
        let name = |index| zip.by_index(index).unwrap().enclosed_name().unwrap();
        let mut names = Vec::from_iter((0..2).map(name));
        names.sort();
        assert_eq!(names, ["replays/a.replay", "replays/old/c.replay"].map(PathBuf::from));
        assert_eq!(zip.len(), 2);
    }

    #[test]
    fn an_import_replaces_no_file_that_cannot_be_read() {
        let root = tempfile::tempdir().unwrap();
        let link = root.path().join("replays/a.replay");
        fs::create_dir(root.path().join("replays")).unwrap();
        symlink(root.path().join("unplugged/a.replay"), &link).unwrap();
        let (catalog, mut imported) = (Catalog::new(Some(root.path().into())), Imported::default());
        Home::new(&catalog).import("a.replay", b"polydle 1", &mut imported).unwrap();
        assert_eq!((imported.added, imported.differing), (0, vec!["replays/a.replay".into()]));
        assert!(link.is_symlink());
    }
}
