//! The leagues that the player has joined: a private file for each in `leagues/`, and the replays
//! that their referees have signed.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Home;
use super::keys::key;
use crate::catalog::CatalogError;
use crate::catalog::files::{self, Limit};
use crate::player::client::{Address, Client, Me, Token};
use polydle_core::audit::Report;
use polydle_core::replay::{Reader, RefereeClaim, RefereeKey};
use polydle_core::text::{Name, printable};

const WARNING: &str = "# Whoever has this key can play in your name.\n";

/// A player's place in a league that has a referee.
#[derive(Clone, Serialize, Deserialize)]
pub struct Membership {
    pub url: Address,
    /// As it was when the player joined. No other key's signature is taken.
    pub referee: RefereeKey,
    pub key: Token,
}

impl Membership {
    pub fn client(&self) -> Client {
        Client::new(&self.url, Some(&self.key))
    }
}

impl Home<'_> {
    fn membership_path(&self, league: &Name) -> Result<PathBuf, CatalogError> {
        Ok(self.catalog.home()?.join("leagues").join(format!("{league}.toml")))
    }

    /// Whether the league has a file here, even one that cannot be read.
    pub fn has_joined(&self, league: &Name) -> bool {
        let Ok(path) = self.membership_path(league) else { return false };
        match path.symlink_metadata().map_err(|error| error.kind()) {
            Ok(_) => true,
            Err(ErrorKind::PermissionDenied) => path.parent().is_some_and(Path::is_dir),
            Err(_) => false,
        }
    }

    pub fn membership(&self, league: &Name) -> Result<Membership> {
        let path = self.membership_path(league)?;
        // The whole error would quote the line, and so perhaps the key.
        toml::from_str(files::read_text(&path, Limit::TOML)?.text()).map_err(|error| {
            let advice = "delete it, and give your link to `polydle play --join`";
            anyhow!("{} is damaged ({}); {advice}", path.display(), error.message())
        })
    }

    /// Each one that can be read, under the name that `--league` takes.
    pub fn memberships(&self) -> Vec<(Name, Membership)> {
        let read = |file: PathBuf| {
            let league = file.file_name()?.to_str()?.strip_suffix(".toml")?.parse().ok()?;
            self.membership(&league).ok().map(|membership| (league, membership))
        };
        let mut all: Vec<_> = self.files_in("leagues").filter_map(read).collect();
        all.sort_by(|(left, _), (right, _)| left.cmp(right));
        all
    }

    /// Fails unless the game has this referee's good signature, and is now on the disk.
    pub fn keep_signed(&self, report: &Report, referee: RefereeKey) -> Result<()> {
        let RefereeClaim { league, date, .. } =
            report.signed_by(referee).map_err(anyhow::Error::msg)?;
        let Some(record) = report.record.as_ref().filter(|_| !self.is_read_only) else {
            return Ok(());
        };
        // It tells apart leagues of one name, and survives the renaming of a member.
        let started = record.header().started.map_or(0, |time| time.as_second());
        let mark = blake3::hash(format!("{referee} {started}").as_bytes()).to_hex();
        let name = format!("{date}-{}-{league}-{}.replay", record.game().rules().name, &mark[..8]);
        let path = self.replays()?.join(name);
        if path.exists() {
            return Ok(());
        }
        match files::create(&path, record.as_signed(&report.claims).as_bytes()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Brings home the games that were finished in a browser, or that the referee closed. Fails
    /// with a warning.
    pub fn fetch_finished(&self, league: &Name, client: &Client, me: &Me) -> Result<(), String> {
        let warning = |error| format!("not all of your games of {league} are at home: {error}");
        if self.is_read_only { Ok(()) } else { self.fetch(client, me).map_err(warning) }
    }

    fn fetch(&self, client: &Client, &Me { referee, today, .. }: &Me) -> Result<()> {
        // It has the league's date when all were last fetched. If it is lost, they are fetched again.
        let member = key((referee, client.key.as_ref().map(Token::as_str)));
        let mark = self.catalog.home()?.join(format!("cache/fetched/{member:016x}"));
        let last = fs::read_to_string(&mark).ok().and_then(|text| text.parse::<Date>().ok());
        // On that day, the game of the day before could still be finished.
        let text = client.own_replays(last.and_then(|date| date.min(today).yesterday().ok()))?;
        let (mut verifier, mut outcome) = (self.catalog.verifier(), Ok(()));
        for replay in Reader::new(text.as_slice()) {
            let report = verifier.verify(replay?);
            outcome = outcome.and(match &report.problem {
                Some(problem) => Err(anyhow!("{}", printable(&problem.message))),
                None => self.keep_signed(&report, referee),
            });
        }
        outcome.inspect(|()| _ = files::write(&mark, today.to_string().as_bytes()))
    }
}

/// The player's key to this referee, if it still works. An invite must not make a second member.
pub fn key_in_use(home: Home, url: &Address) -> Result<Option<Token>> {
    for (_, member) in home.memberships().into_iter().filter(|(_, it)| it.url == *url) {
        match member.client().me() {
            Ok(me) if me.referee == member.referee => return Ok(Some(member.key)),
            Err(error) if error.is_passing() => return Err(error.into()),
            _ => {}
        }
    }
    Ok(None)
}

/// Keeps the membership, and gives the name that `--league` takes for it.
pub fn sign_in(
    home: Home,
    url: &Address,
    key: &Token,
    wanted: Option<&Name>,
) -> Result<(Name, Me)> {
    let client = Client::new(url, Some(key));
    let me = client.me()?;
    let member = Membership { url: url.clone(), referee: me.referee, key: key.clone() };
    let earlier = home.memberships().into_iter().find(|(league, old)| {
        wanted.is_none_or(|wanted| wanted == league) && is_superseded(old, &member, &me)
    });
    let league = match &earlier {
        Some((league, _)) => league.clone(),
        None => free_name(home, wanted.unwrap_or(&me.league))?,
    };
    let text = format!("{WARNING}{}", toml::to_string(&member)?);
    files::write_private(&home.membership_path(&league)?, text.as_bytes())?;
    if let Some((_, old)) = earlier.filter(|(_, old)| old.url != *url) {
        home.catalog.notify(format!("{league} has moved from {} to {url}", old.url));
    }
    let fetched = home.fetch_finished(&league, &client, &me);
    fetched.unwrap_or_else(|warning| home.catalog.notify(warning));
    Ok((league, me))
}

/// Whether nothing is lost with `old`: it is this very member's, or its key works no more.
fn is_superseded(old: &Membership, new: &Membership, me: &Me) -> bool {
    let is_spent = || old.client().me().map_or_else(|it| !it.is_passing(), |it| it.name == me.name);
    old.referee == new.referee && (old.key == new.key || is_spent())
}

/// `wanted`, or else the first of `wanted-2`, `wanted-3`… that no membership has.
fn free_name(home: Home, wanted: &Name) -> Result<Name> {
    if !home.has_joined(wanted) {
        return Ok(wanted.clone());
    }
    let mut others = (2..).map_while(|number| format!("{wanted}-{number}").parse().ok());
    let free = others.find(|name| !home.has_joined(name));
    let free = free.with_context(|| format!("{wanted} is taken here; add --league NAME"))?;
    home.catalog.notify(format!(
        "you already have a membership called {wanted}, which is kept in {}; this one is called {free}",
        home.membership_path(wanted)?.display()
    ));
    Ok(free)
}
