//! The leagues that the player has joined: a private file for each, in `leagues/`.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Error, Home};
use crate::catalog::CatalogError;
use crate::catalog::files::{self, Limit};
use crate::player::client::{Address, Client, Token};
use polydle_core::replay::RefereeKey;
use polydle_core::text::Name;

const WARNING: &str = "# Whoever has this key can play in your name.\n";

/// A player's place in a league that has a referee.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Membership {
    pub url: Address,
    /// As it was when the player joined. No other key's signature is taken.
    pub referee: RefereeKey,
    pub key: Token,
}

impl Membership {
    pub(crate) fn client(&self) -> Client {
        Client::new(self.url.clone(), self.key.clone())
    }
}

impl Home<'_> {
    pub(crate) fn membership_path(&self, league: &Name) -> Result<PathBuf, CatalogError> {
        Ok(self.root()?.join("leagues").join(format!("{league}.toml")))
    }

    /// Whether the league has a file here, even one that cannot be read.
    pub(crate) fn has_joined(&self, league: &Name) -> bool {
        let Ok(path) = self.membership_path(league) else { return false };
        match path.symlink_metadata().map_err(|error| error.kind()) {
            Ok(_) => true,
            Err(ErrorKind::PermissionDenied) => path.parent().is_some_and(Path::is_dir),
            Err(_) => false,
        }
    }

    pub(crate) fn membership(&self, league: &Name) -> Result<Membership, Error> {
        let path = self.membership_path(league)?;
        // The whole error would quote the line, and so perhaps the key.
        toml::from_str(files::read_text(&path, Limit::TOML)?.text()).map_err(|error| {
            Error::Setting(format!(
                "{} is damaged ({}); delete it, and give your link to `polydle play --join`",
                path.display(),
                error.message()
            ))
        })
    }

    /// Each one that can be read, under the name that `--league` takes.
    pub(crate) fn memberships(&self) -> Vec<(Name, Membership)> {
        let folder = self.root().ok().and_then(|root| fs::read_dir(root.join("leagues")).ok());
        let read = |file: fs::DirEntry| {
            let league = file.file_name().to_str()?.strip_suffix(".toml")?.parse().ok()?;
            self.membership(&league).ok().map(|membership| (league, membership))
        };
        let mut all: Vec<_> = folder.into_iter().flatten().flatten().filter_map(read).collect();
        all.sort_by(|(left, _), (right, _)| left.cmp(right));
        all
    }

    /// Replaces the league's file, if it has one.
    pub(crate) fn store_membership(&self, league: &Name, member: &Membership) -> Result<(), Error> {
        let path = self.membership_path(league)?;
        let text = toml::to_string(member).map_err(io::Error::other)?;
        Ok(files::write_private(&path, format!("{WARNING}{text}").as_bytes())?)
    }
}
