//! `--param` and `--data`: what a Lua bot is given besides its text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::output;
use super::weights::WeightsOption;
use crate::bot::Typed;
use crate::catalog::files::{self, Limit};
use crate::script::inputs::{Data, Files, ParamValues};
use crate::script::{DataFor, Script, Sweep};
use crate::words::Weights;

/// A quarter of a bot's memory, which leaves it room to take the data apart.
const DATA_LIMIT: Limit = Limit::new("a bot's data", 32);

// A plain comment: clap would make a doc comment the help of the whole command.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct BotInputs {
    /// Set polydle.params.NAME, and enter the bot once for each value
    #[arg(long = "param", value_name = "NAME=A,B,C", help_heading = "Lua bots")]
    params: Vec<ParamValues>,

    /// Give this file to the bot as polydle.data; repeat it to enter the bot with each
    #[arg(long, value_name = "[BOT=]FILE", help_heading = "Lua bots")]
    data: Vec<String>,
}

impl BotInputs {
    /// The entries of each of `bots`, in their order.
    pub(crate) fn enter(
        &self,
        bots: Vec<Typed>,
        weights: Option<Arc<Weights>>,
    ) -> Result<Vec<Vec<Typed>>> {
        let scripts = Vec::from_iter(bots.iter().filter_map(Typed::script));
        let mut entries = self.enter_scripts(&scripts, weights)?.into_iter();
        let enter = |bot| match bot {
            Typed::Script(_) => entries.next().into_iter().flatten().map(Typed::Script).collect(),
            program => vec![program],
        };
        Ok(bots.into_iter().map(enter).collect())
    }

    /// As [`Self::enter`], for scripts alone.
    pub(crate) fn enter_scripts(
        &self,
        scripts: &[&Script],
        weights: Option<Arc<Weights>>,
    ) -> Result<Vec<Vec<Script>>> {
        let sweep = self.sweep(scripts, weights)?;
        sweep.doubts(scripts).into_iter().for_each(output::warning);
        let entries = scripts.iter().map(|script| sweep.entries(script, scripts));
        entries.collect::<Result<_, _>>().map_err(|why| anyhow!(why))
    }

    /// As [`Self::enter`], where one bot plays one game.
    pub(crate) fn give(&self, bot: Typed, weights: Option<Arc<Weights>>) -> Result<Typed> {
        let mut entries = self.enter(vec![bot], weights)?.remove(0);
        ensure!(
            entries.len() == 1,
            "one game takes one value of each --param and one --data; `polydle arena` compares several"
        );
        Ok(entries.remove(0))
    }

    fn sweep(&self, scripts: &[&Script], weights: Option<Arc<Weights>>) -> Result<Sweep> {
        let read = |typed: &String| {
            let is_bot = |name: &str| scripts.iter().any(|script| script.name().as_str() == name);
            let (bot, path) = match typed.split_once('=').filter(|(name, _)| is_bot(name)) {
                Some((bot, path)) => (Some(bot.to_owned()), path),
                None => (None, typed.as_str()),
            };
            Ok(DataFor { bot, data: read_data(Path::new(path))? })
        };
        Ok(Sweep::new(&self.params, self.data.iter().map(read).collect::<Result<_>>()?, weights))
    }
}

/// The files that `verify --rerun` is given. Weights are read once the replay names its list.
pub(crate) fn for_reruns(data: &[PathBuf], weights: &WeightsOption) -> Result<Files> {
    let data = data.iter().map(|path| read_data(path)).collect::<Result<_>>()?;
    let weights = weights.clone();
    Ok(Files::new(data, Box::new(move |list| weights.read(list).map_err(|why| format!("{why:#}")))))
}

fn read_data(path: &Path) -> Result<Arc<Data>> {
    let data = Data::new(path.display().to_string(), files::read(path, DATA_LIMIT)?);
    if let Some(error) = data.encoding_error() {
        output::warning(format!("{} goes to the bot byte for byte: {error}", data.origin()));
    }
    Ok(Arc::new(data))
}
