//! Keeps the replays that a referee has signed among the player's own, each of them once.

use std::io::ErrorKind;
use std::path::PathBuf;

use jiff::civil::Date;

use super::keys::key;
use super::{Error, Home, Membership};
use crate::catalog::files;
use polydle_core::audit::Report;
use polydle_core::replay::{RefereeClaim, RefereeKey};

impl Home<'_> {
    /// Fails unless the game has this referee's good signature, and is now on the disk.
    pub(crate) fn keep_signed(&self, report: &Report, referee: RefereeKey) -> Result<(), Error> {
        let RefereeClaim { league, date, .. } =
            report.signed_by(referee).map_err(std::io::Error::other)?;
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

    /// The league's date when all of the member's finished games were last fetched.
    pub(crate) fn last_fetched(&self, member: &Membership) -> Option<Date> {
        std::fs::read_to_string(self.fetch_mark(member)?).ok()?.parse().ok()
    }

    /// If this is lost, the games are only fetched again.
    pub(crate) fn set_last_fetched(&self, member: &Membership, date: Date) {
        if let Some(path) = self.fetch_mark(member) {
            files::write(&path, date.to_string().as_bytes()).ok();
        }
    }

    fn fetch_mark(&self, member: &Membership) -> Option<PathBuf> {
        let name = format!("cache/fetched/{:016x}", key((member.referee, member.key.as_str())));
        Some(self.root().ok()?.join(name))
    }
}
