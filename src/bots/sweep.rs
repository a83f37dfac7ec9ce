//! `--param`, `--data` and `--weights`: each bot is entered once for every combination that it reads.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{BotSpec, Command};
use crate::catalog::files::{self, Limit};
use polydle_core::words::Weights;
use polydle_lua::Script;
use polydle_lua::inputs::{Data, Inputs, Param};

/// Every entry is compared with every other.
const MAX_ENTRIES: usize = 256;

/// A quarter of a bot's memory, which leaves it room to take the data apart.
const DATA_LIMIT: Limit = Limit::new("a bot's data", 32);

/// What the user has for the bots.
pub struct Sweep<'a> {
    /// A name comes once for each of its values.
    pub params: Vec<&'a Param>,
    /// Each is `FILE`, or `BOT=FILE` if it is for one bot.
    pub data: &'a [String],
    pub weights: Option<Arc<Weights>>,
    pub warn: fn(String),
}

impl Sweep<'_> {
    /// The entries of each of `bots`, in their order.
    pub fn entries(&self, bots: &[BotSpec]) -> Result<Vec<Vec<BotSpec>>> {
        let scripts = Vec::from_iter(bots.iter().filter_map(BotSpec::script));
        let mut data = Vec::new();
        for typed in self.data {
            let is_bot = |name: &str| scripts.iter().any(|script| script.name().as_str() == name);
            let (bot, path) = typed.split_once('=').filter(|(name, _)| is_bot(name)).unzip();
            data.push((bot, read_data(Path::new(path.unwrap_or(typed)), self.warn)?));
        }
        self.warn_of_unread(&scripts);
        let enter = |bot: &BotSpec| match bot {
            BotSpec::Script(script) => self.entries_of(script, &scripts, &data),
            BotSpec::Function(it) => Ok(vec![BotSpec::Function(it.clone())]),
            BotSpec::Command(it) => {
                Ok(vec![BotSpec::Command(Command { weights: self.weights.clone(), ..it.clone() })])
            }
        };
        bots.iter().map(enter).collect()
    }

    /// `script` is one of `all`. Each data file comes with the one bot that it is for, if any.
    fn entries_of(
        &self,
        script: &Script,
        all: &[&Script],
        data: &[(Option<&str>, Arc<Data>)],
    ) -> Result<Vec<BotSpec>> {
        // What no bot seems to read goes to them all.
        let takes = |reads: &dyn Fn(&Script) -> bool| {
            !script.is_tree() && (reads(script) || !all.iter().any(|it| reads(it)))
        };
        let weights = self.weights.clone().filter(|_| script.mentions("weight"));
        let mut entries = vec![Inputs { weights, ..Inputs::default() }];
        for name in self.names().into_iter().filter(|name| takes(&|it| it.may_read_param(name))) {
            let values = distinct(self.params.iter().copied().filter(|it| it.name() == name));
            entries = product(&entries, &values, |inputs, &it| inputs.params.push(it.clone()))?;
        }
        let files_for = |bot| Vec::from_iter(data.iter().filter(|(owner, _)| *owner == bot));
        let mut files = files_for(Some(script.name().as_str()));
        if files.is_empty() && takes(&|script| script.mentions("data")) {
            files = files_for(None);
        }
        if !files.is_empty() {
            entries = product(&entries, &files, |inputs, it| inputs.data = Some(it.1.clone()))?;
        }
        Ok(entries.into_iter().map(|it| BotSpec::Script(script.clone().with_inputs(it))).collect())
    }

    fn names(&self) -> Vec<&str> {
        distinct(self.params.iter().map(|param| param.name()))
    }

    /// An input that no bot mentions is probably misspelt.
    fn warn_of_unread(&self, all: &[&Script]) {
        let params = self.names().into_iter().map(|name| vec!["params", name]);
        for path in params.chain(self.data.first().map(|_| vec!["data"])) {
            if !all.iter().any(|script| path.iter().all(|name| script.mentions(name))) {
                (self.warn)(format!("no Lua bot here mentions polydle.{}", path.join(".")));
            }
        }
    }
}

/// Reads the file that a bot gets as `polydle.data`.
pub fn read_data(path: &Path, warn: fn(String)) -> Result<Arc<Data>> {
    let data = Data::new(path.display().to_string(), files::read(path, DATA_LIMIT)?);
    if let Some(error) = &data.encoding_error {
        warn(format!("{} goes to the bot byte for byte: {error}", data.path));
    }
    Ok(Arc::new(data))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    items.for_each(|item| kept.extend((!kept.contains(&item)).then_some(item)));
    kept
}

fn product<T>(entries: &[Inputs], values: &[T], add: fn(&mut Inputs, &T)) -> Result<Vec<Inputs>> {
    let fits = entries.len() * values.len() <= MAX_ENTRIES;
    ensure!(fits, "the values make more than the limit of {MAX_ENTRIES} entries of a bot");
    let mut product = Vec::new();
    for inputs in entries {
        values.iter().for_each(|value| add(product.push_mut(inputs.clone()), value));
    }
    Ok(product)
}
