//! Working files to start from, and the files that make an editor know the Lua API.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Catalog, Kind, SheetOptions, built_in_under, files};
use polydle_core::text::Name;

/// A file that has been written.
pub(crate) struct Starter {
    pub name: Name,
    pub path: PathBuf,
    /// For a Lua script, the folder that has the editor's files.
    pub editor_folder: Option<PathBuf>,
}

/// The path of each below the `scripts` folder, and its text.
pub(crate) fn editor_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = built_in_under("scripts/.luarc.json").chain(built_in_under("scripts/types/"));
    files.map(|(path, text)| (path.trim_start_matches("scripts/"), text))
}

impl Catalog {
    /// Writes a starter in `folder`, or else at home. No file that is already there is replaced.
    pub(crate) fn write_starter(
        &self,
        kind: Kind,
        name: &str,
        folder: Option<&Path>,
        in_python: bool,
        sheet: Option<(&Path, SheetOptions)>,
    ) -> Result<Starter> {
        ensure!(!in_python || kind == Kind::Bot, "only a bot can be written in Python");
        let extension = format!(".{}", if in_python { "py" } else { kind.extension() });
        let name: Name = name.strip_suffix(&extension).unwrap_or(name).parse()?;
        let file = format!("{name}{extension}");
        ensure!(!file.starts_with('.'), "a name that starts with a dot would make a hidden file");
        ensure!(sheet.is_none() || kind == Kind::Pack, "only a pack is made from a spreadsheet");
        let text = match sheet {
            Some((path, options)) => self.read_sheet(path, &name, &options)?.1,
            None if in_python => {
                include_str!("../../examples/python/bot.py").replace("bot.py", &file)
            }
            None => template(kind).context("a list has no starter")?.replace("NAME", name.as_str()),
        };
        let path = folder.map_or_else(|| self.folder(kind), |it| Ok(it.into()))?.join(file);
        let shown = path.display();
        ensure!(!path.exists(), "{shown} already exists; edit it, or choose another name");
        files::create(&path, text.as_bytes())?;
        if in_python || !kind.is_script() {
            return Ok(Starter { name, path, editor_folder: None });
        }

        let at_home = || self.home().map(|home| home.join("scripts"));
        let folder = folder.map_or_else(at_home, |folder| Ok(folder.into()))?;
        for (file, text) in editor_files().filter(|(file, _)| !folder.join(file).exists()) {
            files::write(&folder.join(file), text.as_bytes())?;
        }
        Ok(Starter { name, path, editor_folder: Some(folder) })
    }
}

fn template(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Bot => include_str!("../../scripts/starters/bot.lua"),
        Kind::Theme => include_str!("../../scripts/starters/theme.lua"),
        Kind::Daily => include_str!("../../scripts/starters/daily.lua"),
        Kind::Score => include_str!("../../scripts/starters/score.lua"),
        Kind::Feedback => include_str!("../../scripts/starters/feedback.lua"),
        Kind::Ruleset => include_str!("../../words/starters/ruleset.toml"),
        Kind::Group => include_str!("../../words/starters/league.toml"),
        Kind::Pack => include_str!("../../words/starters/pack.toml"),
        Kind::List => return None,
    })
}
