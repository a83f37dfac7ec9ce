//! A bot's inputs as `x-` lines of its replays.

use std::collections::HashMap;
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Data, Inputs, Param};
use polydle_core::replay::model::{Aside, Section};
use polydle_core::replay::{Record, Replay};
use polydle_core::words::{Fingerprint, Weights, WordList};

const PARAM: &str = "x-param";
const DATA: &str = "x-data";
const WEIGHTS: &str = "x-weights";

/// Readers of replays take spaces and many marks for a chat's decoration.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'+');

/// The weights of a list's answers if the user named a file, or why that cannot be read.
type Weighed = Result<Option<Arc<Weights>>, String>;
type Weigh = Box<dyn Fn(&WordList) -> Weighed + Send + Sync>;

/// The files that the user has named for running bots again.
#[derive(Default)]
pub struct Files {
    data: Vec<Arc<Data>>,
    weigh: Option<Weigh>,
    weighed: HashMap<Fingerprint, Weighed>,
}

impl Files {
    pub fn new(data: Vec<Arc<Data>>, weigh: Weigh) -> Self {
        Self { data, weigh: Some(weigh), weighed: HashMap::new() }
    }

    /// The weights of `list`'s answers. Their file is read once for each list.
    pub fn weights_of(&mut self, list: &WordList) -> Weighed {
        let Some(weigh) = &self.weigh else { return Ok(None) };
        self.weighed.entry(list.fingerprint()).or_insert_with(|| weigh(list)).clone()
    }
}

impl Inputs {
    /// Writes them in the header of a new record. `script` is the fingerprint of the text alone.
    pub fn write(&self, script: Fingerprint, record: &mut Record) {
        let params = self.params.iter().map(|param| {
            format!("{PARAM} {}={}", param.name(), utf8_percent_encode(param.text(), ESCAPED))
        });
        let data = self.data.iter().map(|it| format!("{DATA} {} script={script}", it.fingerprint));
        let weights = self.weights.iter().map(|it| format!("{WEIGHTS} {}", it.fingerprint()));
        let lines = params.chain(data).chain(weights);
        record.set_asides(&Vec::from_iter(lines.map(|line| (Section::Started, Aside::Note(line)))));
    }

    /// What the replay's bot was given, or else what is missing. Lines of these names that cannot
    /// be read are some other tool's free text.
    pub fn read(replay: &Replay, list: &WordList, files: &mut Files) -> Result<Self, String> {
        let params = replay.asides.iter().filter_map(|(_, aside)| read_param(aside.note(PARAM)?));
        let mut inputs = Self { params: params.collect(), ..Self::default() };
        if let Some(wanted) = replay.note(WEIGHTS).and_then(|text| text.parse().ok()) {
            let weights = files.weights_of(list)?.filter(|it| it.fingerprint() == wanted);
            inputs.weights = Some(weights.ok_or_else(|| {
                format!("it had weights with the fingerprint {wanted}; give them with --weights")
            })?);
        }
        if let Some((wanted, script)) = read_data(replay) {
            let data = files.data.iter().find(|it| it.fingerprint == wanted).ok_or_else(|| {
                format!("it had a data file with the fingerprint {wanted}; give that with --data")
            })?;
            if replay.bot.iter().any(|bot| bot.value.fingerprint != data.joined_to(script)) {
                return Err(format!("its fingerprint does not follow from the `{DATA}` line"));
            }
            inputs.data = Some(Arc::clone(data));
        }
        Ok(inputs)
    }
}

/// The fingerprint of the text alone of the replay's bot.
pub fn script_of(replay: &Replay) -> Option<Fingerprint> {
    let claimed = replay.bot.as_ref()?.value.fingerprint;
    Some(read_data(replay).map_or(claimed, |(_, script)| script))
}

fn read_param(text: &str) -> Option<Param> {
    let (name, value) = text.split_once('=')?;
    Param::new(name, &percent_decode_str(value).decode_utf8().ok()?).ok()
}

/// The fingerprints of the data and of the script.
fn read_data(replay: &Replay) -> Option<(Fingerprint, Fingerprint)> {
    let (data, script) = replay.note(DATA)?.split_once(" script=")?;
    data.parse().ok().zip(script.parse().ok())
}
