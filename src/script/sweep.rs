//! Enters each bot once for every combination of the values that it has a use for.

use std::sync::Arc;

use super::Script;
use super::inputs::{Data, Inputs, Param, ParamValues};
use super::program::is_in_name;
use crate::words::Weights;

/// Every entry is compared with every other.
const MAX_ENTRIES: usize = 256;

/// A data file, and the one bot that it is for, if the user said.
pub(crate) struct DataFor {
    pub bot: Option<String>,
    pub data: Arc<Data>,
}

/// What the command line has for its bots.
pub(crate) struct Sweep {
    /// The values of each name.
    params: Vec<Vec<Param>>,
    data: Vec<DataFor>,
    weights: Option<Arc<Weights>>,
}

impl Sweep {
    pub fn new(params: &[ParamValues], data: Vec<DataFor>, weights: Option<Arc<Weights>>) -> Self {
        let mut by_name = Vec::<Vec<Param>>::new();
        for param in params.iter().flat_map(|values| &values.0) {
            match by_name.iter_mut().find(|values| values[0].name() == param.name()) {
                Some(values) if values.contains(param) => {}
                Some(values) => values.push(param.clone()),
                None => by_name.push(vec![param.clone()]),
            }
        }
        Self { params: by_name, data, weights }
    }

    /// The entries of `script`, which is one of `all` the bots that were named.
    pub fn entries(&self, script: &Script, all: &[&Script]) -> Result<Vec<Script>, String> {
        // What no bot seems to read goes to them all.
        let takes = |reads: &dyn Fn(&Script) -> bool| {
            !script.is_tree() && (reads(script) || !all.iter().any(|it| reads(it)))
        };
        let weights = self.weights.clone().filter(|_| script.mentions("weight"));
        let mut entries = vec![Inputs { weights, ..Inputs::default() }];
        for values in &self.params {
            if takes(&|script| may_read(script, values[0].name())) {
                entries = product(&entries, values, |inputs, it| inputs.params.push(it.clone()))?;
            }
        }
        let files_for = |bot: Option<&str>| {
            Vec::from_iter(self.data.iter().filter(|file| file.bot.as_deref() == bot))
        };
        let mut files = files_for(Some(script.name().as_str()));
        if files.is_empty() && takes(&|script| script.mentions("data")) {
            files = files_for(None);
        }
        if !files.is_empty() {
            entries = product(&entries, &files, |inputs, it| inputs.data = Some(it.data.clone()))?;
        }
        Ok(entries.into_iter().map(|inputs| script.clone().with_inputs(inputs)).collect())
    }

    /// A warning for each input that none of `all` seems to read, as happens with a slip in a name.
    pub fn doubts(&self, all: &[&Script]) -> Vec<String> {
        let is_unread =
            |words: &[&str]| !all.iter().any(|it| words.iter().all(|word| it.mentions(word)));
        let names = self.params.iter().map(|values| values[0].name());
        let params = names.filter(|name| is_unread(&["params", name]));
        let data = (!self.data.is_empty() && is_unread(&["data"])).then(|| "data".into());
        let fields = params.map(|name| format!("params.{name}")).chain(data);
        fields.map(|field| format!("no Lua bot here mentions polydle.{field}")).collect()
    }
}

fn product<T>(
    entries: &[Inputs],
    values: &[T],
    add: impl Fn(&mut Inputs, &T),
) -> Result<Vec<Inputs>, String> {
    if entries.len() * values.len() > MAX_ENTRIES {
        return Err(format!(
            "the values make more than the limit of {MAX_ENTRIES} entries of a bot"
        ));
    }
    let pairs = entries.iter().flat_map(|inputs| values.iter().map(move |value| (inputs, value)));
    let with = |(inputs, value): (&Inputs, _)| {
        let mut inputs = inputs.clone();
        add(&mut inputs, value);
        inputs
    };
    Ok(pairs.map(with).collect())
}

/// Whether the text has `params.NAME`, or uses `params` in a way that could lead to any name.
fn may_read(script: &Script, name: &str) -> bool {
    let is_field = |rest: &str| rest.strip_prefix('.').is_some_and(|it| it.starts_with(is_in_name));
    script.mentions(&format!("params.{name}")) || !script.after_each("params").all(is_field)
}
