//! `--param` and `--data`: what a Lua bot is given besides its text.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::output;
use super::weights::WeightsOption;
use crate::bots::{BotSpec, Sweep, read_data};
use polydle_core::words::Weights;
use polydle_lua::inputs::{Files, ParamValues};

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
    pub(crate) fn sweep(&self, weights: Option<Arc<Weights>>) -> Sweep<'_> {
        let params = self.params.iter().flat_map(|values| &values.0).collect();
        Sweep { params, data: &self.data, weights, warn: output::warning }
    }

    /// The bot with its inputs, where it plays one game.
    pub(crate) fn give(&self, bot: BotSpec, weights: Option<Arc<Weights>>) -> Result<BotSpec> {
        let mut entries = self.sweep(weights).entries(&[bot])?.remove(0);
        ensure!(
            entries.len() == 1,
            "one game takes one value of each --param and one --data; `polydle arena` compares several"
        );
        Ok(entries.remove(0))
    }
}

/// The files that `verify --rerun` is given. Weights are read once the replay names its list.
pub(crate) fn for_reruns(data: &[PathBuf], weights: &WeightsOption) -> Result<Files> {
    let data = data.iter().map(|path| read_data(path, output::warning)).collect::<Result<_>>()?;
    let weights = weights.clone();
    Ok(Files::new(data, Box::new(move |list| weights.read(list).map_err(|why| format!("{why:#}")))))
}
