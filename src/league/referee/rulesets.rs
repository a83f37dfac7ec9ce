//! The rulesets of a league, which must stay as they were when it was made.

use std::path::{self, Path};

use anyhow::{Context, Result, bail};

use super::Db;
use super::database::Database;
use crate::catalog::{Catalog, Kind, Setup, files};
use crate::player::check_has_daily;
use polydle_core::game::{Game, Puzzle, Seed};
use polydle_core::replay::{Header, Record};

/// A ruleset, and how to find it again.
pub(super) struct Source {
    pub setup: Setup,
    /// A name or a full path.
    pub text: String,
    pub identity: String,
}

impl Source {
    pub fn find(catalog: &Catalog, typed: &str) -> Result<Self> {
        let setup = catalog.ruleset(typed)?;
        check_has_daily(&setup.rules)?;
        let entry = catalog.find(Kind::Ruleset, typed).ok();
        let text = match entry.as_ref().and_then(|it| it.origin.path()) {
            Some(file) => path::absolute(file)?.display().to_string(),
            None => typed.to_owned(),
        };
        let puzzle = Puzzle::Dealt { seed: Seed::from_bytes([0; 16]), deal: 0 };
        Ok(Self { identity: identity(setup.game(puzzle)?), setup, text })
    }
}

/// The `rules` and `words` lines of the game's replay, whose format no release changes.
pub(super) fn identity(game: Game) -> String {
    let replay = Record::new(game, Header::default()).to_string();
    replay.lines().skip(1).take(2).collect::<Vec<_>>().join("\n")
}

pub(super) fn load(catalog: &Catalog, database: &Database) -> Result<Vec<Setup>> {
    let load = |(name, source, identity): &(String, String, String)| {
        let advice =
            || format!("the league's ruleset {name} is not as it was; give its file with --rules");
        let found = Source::find(catalog, source).with_context(advice)?;
        if found.identity != *identity {
            bail!("{}. It was:\n{identity}", advice());
        }
        Ok(found.setup)
    };
    let sql = "SELECT name, source, identity FROM rulesets ORDER BY position";
    database.read(|db| db.rows(sql, []))?.iter().map(load).collect()
}

/// Only a backup has this table.
const FILES: &str = "CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, text TEXT NOT NULL)";

/// Adds the organiser's own rulesets, lists and scripts to a backup, without which the league cannot start.
pub(super) fn attach_files(catalog: &Catalog, backup: &Db) -> Result<()> {
    backup.run_all(FILES)?;
    for (source,) in backup.rows::<(String,)>("SELECT source FROM rulesets", [])? {
        let path = Some(Path::new(&source)).filter(|path| path.is_absolute());
        // The games matter more than a file that has already gone.
        let warn = |error: &_| catalog.notify(format!("the backup lacks a ruleset: {error}"));
        let files = path.and_then(|it| catalog.ruleset_files(it).inspect_err(warn).ok());
        for file in files.unwrap_or_default() {
            backup.run("INSERT OR REPLACE INTO files VALUES (?, ?)", file)?;
        }
    }
    Ok(())
}

/// Writes a backup's files into the league's folder, and has the league use them.
pub(super) fn detach_files(db: &Db, folder: &Path) -> Result<()> {
    db.run_all(FILES)?;
    for (name, text) in db.rows::<(String, String)>("SELECT name, text FROM files", [])? {
        let name = Path::new(&name);
        let is_inside = name.components().all(|it| matches!(it, path::Component::Normal(_)));
        anyhow::ensure!(is_inside, "the backup has a file that is not in the league's folder");
        let path = path::absolute(folder.join("rulesets").join(name))?;
        files::write(&path, text.as_bytes())?;
        let sql = "UPDATE rulesets SET source = ? WHERE name || '.toml' = ?";
        db.run(sql, (path.display().to_string(), name.display().to_string()))?;
    }
    Ok(db.run_all("DROP TABLE files")?)
}
