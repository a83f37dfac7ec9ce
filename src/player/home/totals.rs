//! Another site's statistics, carried in. A ruleset's are in `totals/RULES.toml`, or for another list
//! than its own in `totals/RULES+LIST.toml`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Home, Variant};
use crate::catalog::Setup;
use crate::catalog::files::{self, Limit};
use polydle_core::protocol::as_text;
use polydle_core::text::{Name, Source, count, printable};

const FOLDER: &str = "totals";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Totals {
    /// The name of the list.
    pub words: Name,
    /// The last day that they count.
    #[serde(with = "as_text")]
    pub date: Date,
    /// In one guess, in two, and so on.
    pub wins: Vec<u32>,
    pub lost: u32,
    /// Days in a row.
    pub streak: u32,
    pub best: u32,
}

impl Totals {
    pub(crate) fn parse(source: &Source) -> Result<Self> {
        toml::from_str(source.text()).map_err(|error| {
            let before = source.text().bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", printable(error.message()))
        })
    }
}

impl Home<'_> {
    /// Takes the place of any that the ruleset had on this list.
    pub(crate) fn keep_totals(
        &self,
        Setup { rules, list, .. }: &Setup,
        totals: &Totals,
    ) -> Result<()> {
        let (name, Totals { wins, streak, best, .. }) = (&rules.name, totals);
        let won: u64 = wins.iter().copied().map(u64::from).sum();
        ensure!(
            wins.len() <= rules.guesses,
            "there are {} totals of wins, but {name} has {}; losses go in --lost",
            wins.len(),
            count(rules.guesses, "guess", "guesses")
        );
        ensure!(
            wins.iter().take(rules.boards - 1).all(|&wins| wins == 0),
            "the totals start at wins in 1 guess, and no game of {name} is won in under {}",
            rules.boards
        );
        ensure!(streak <= best, "the streak of {streak} is longer than the best, {best}");
        ensure!(u64::from(*best) <= won, "a streak of {best} needs more wins than {won}");
        ensure!(won > 0 || totals.lost > 0, "these totals have no game in them");
        let variant = Variant::of(self.catalog, rules, list);
        let list =
            if variant.is_other_list { format!("+{}", variant.words) } else { String::new() };
        let path = self.root()?.join(FOLDER).join(format!("{name}{list}.toml"));
        Ok(files::write(&path, toml::to_string(totals)?.as_bytes())?)
    }

    /// Each ruleset's totals. A file that cannot be read goes to `faults`.
    pub(super) fn totals(&self, faults: &mut Vec<(PathBuf, String)>) -> Vec<(Variant, Totals)> {
        let folder = self.root().ok().and_then(|root| root.join(FOLDER).read_dir().ok());
        let paths = folder.into_iter().flatten().flatten().map(|file| file.path());
        let read = |path: PathBuf| {
            let name: Name = path.file_stem()?.to_str()?.split('+').next()?.parse().ok()?;
            let source = files::read_text(&path, Limit::TOML).map_err(Into::into);
            let totals = source.and_then(|source| Totals::parse(&source));
            let totals = totals.map_err(|why| faults.push((path, why.to_string()))).ok()?;
            let usual = self.catalog.standard_ruleset(&name);
            let is_other_list = usual.is_some_and(|it| *it.list.name() != totals.words);
            let words = totals.words.to_string();
            Some((Variant { rules: name.to_string(), is_other_list, words }, totals))
        };
        let is_one = |path: &PathBuf| files::extension(path) == "toml" && !files::is_hidden(path);
        paths.filter(is_one).filter_map(read).collect()
    }
}
