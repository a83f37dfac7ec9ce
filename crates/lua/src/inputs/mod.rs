//! What a bot is given besides its text: parameters, a data file and weights. Its replays have them
//! as `x-` lines.

mod param;

use std::collections::HashMap;
use std::sync::Arc;

use mlua::{Lua, Table, Value};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::values::field;
pub use param::{Param, ParamValues};
use polydle_core::replay::{Record, Replay};
use polydle_core::text::{self, DecodeError};
use polydle_core::words::{Fingerprint, Weights, WordList};

const PARAM: &str = "x-param";
const DATA: &str = "x-data";
const WEIGHTS: &str = "x-weights";

/// Readers of replays take spaces and many marks for a chat's decoration.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'+');

/// All of it goes into the bot's replays, so that they can be run again.
#[derive(Clone, Default, PartialEq)]
pub struct Inputs {
    pub params: Vec<Param>,
    pub data: Option<Arc<Data>>,
    pub weights: Option<Arc<Weights>>,
}

impl Inputs {
    /// What tells it from another entry of the same bot, as `[top=5,wide=true]`.
    pub fn label(&self, show_path: fn(&str) -> &str) -> String {
        let data = self.data.iter().map(|data| show_path(&data.path).to_owned());
        let parts = Vec::from_iter(self.params.iter().map(Param::to_string).chain(data));
        format!("[{}]", parts.join(","))
    }

    /// An object with the parameters as the bot sees them.
    pub fn params_as_json(&self) -> serde_json::Value {
        self.params.iter().map(|param| (param.name(), param.value())).collect()
    }

    /// Adds `params` and `data` to the table `polydle`.
    pub fn install(&self, lua: &Lua, polydle: &Table) -> mlua::Result<()> {
        let params = self.params.iter().map(|param| (param.name(), param));
        polydle.raw_set("params", lua.create_table_from(params)?)?;
        let Some(data) = self.data.clone() else { return Ok(()) };
        // Most bots read their data only in `setup`, and then no game has to copy it.
        let copy = lua.create_function(move |lua, (polydle, key): (Table, Value)| {
            if field(&key, &["data"]).is_none() {
                return Ok(None);
            }
            let text = lua.create_string(&data.bytes)?;
            polydle.raw_set(key, &text).map(|()| Some(text))
        })?;
        let metatable = lua.create_table_from([("__index", copy)])?;
        metatable.raw_set("__metatable", false)?;
        polydle.set_metatable(Some(metatable))
    }

    /// Writes them in the header of a new record. `script` is the fingerprint of the text alone.
    pub(crate) fn write(&self, script: Fingerprint, record: &mut Record) {
        let params = self.params.iter().map(|Param { name, text }| {
            format!("{PARAM} {name}={}", utf8_percent_encode(text, ESCAPED))
        });
        let data = self.data.iter().map(|it| format!("{DATA} {} script={script}", it.fingerprint));
        let weights = self.weights.iter().map(|it| format!("{WEIGHTS} {}", it.fingerprint()));
        params.chain(data).chain(weights).for_each(|line| record.note_in_header(line));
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

/// What a bot reads as `polydle.data`.
pub struct Data {
    /// As it was typed.
    pub path: String,
    bytes: Vec<u8>,
    fingerprint: Fingerprint,
    /// Why it was kept as it is, if it looks like text in a legacy encoding.
    pub encoding_error: Option<DecodeError>,
}

impl Data {
    /// UTF-8 and UTF-16 become UTF-8 with LF line ends. Any other file is kept as it is.
    pub fn new(path: String, bytes: Vec<u8>) -> Self {
        let is_binary = |bytes: &[u8]| {
            bytes.iter().any(|byte| byte.is_ascii_control() && !b"\t\n\r".contains(byte))
        };
        let (encoding_error, bytes) = match text::decode(&bytes) {
            Ok(text) if !is_binary(text.as_bytes()) => (None, text.into_bytes()),
            decoded => (decoded.err().filter(|_| !is_binary(&bytes)), bytes),
        };
        let fingerprint = Fingerprint::of_hash(&blake3::hash(&bytes));
        Self { path, bytes, fingerprint, encoding_error }
    }

    /// The fingerprint of a bot that has this data, from that of its script alone.
    pub fn joined_to(&self, script: Fingerprint) -> Fingerprint {
        let mut hasher = blake3::Hasher::new_derive_key("polydle 1 bot with data");
        let text = format!("{script}\n{}", self.fingerprint);
        Fingerprint::of_hash(&hasher.update(text.as_bytes()).finalize())
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

/// The weights of a list's answers if the user named a file, or why that cannot be read.
type Weighed = Result<Option<Arc<Weights>>, String>;
type Weigh = Box<dyn Fn(&WordList) -> Weighed + Send + Sync>;

/// The files that the user has named for running bots again.
#[derive(Default)]
pub struct Files {
    data: Vec<Arc<Data>>,
    weigh: Option<Weigh>,
    weighed: HashMap<blake3::Hash, Weighed>,
}

impl Files {
    pub fn new(data: Vec<Arc<Data>>, weigh: Weigh) -> Self {
        Self { data, weigh: Some(weigh), weighed: HashMap::new() }
    }

    /// The weights of `list`'s answers. Their file is read once for each list.
    pub fn weights_of(&mut self, list: &WordList) -> Weighed {
        let Some(weigh) = &self.weigh else { return Ok(None) };
        self.weighed.entry(*list.hash()).or_insert_with(|| weigh(list)).clone()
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

#[cfg(test)]
mod tests {
    use super::*;

    fn data(bytes: &[u8]) -> Data {
        Data::new("file".into(), bytes.to_vec())
    }

    #[test]
    fn text_is_the_same_however_it_was_saved() {
        let saved = data("\u{feff}año\r\n\tb\r\n".as_bytes());
        assert_eq!(saved.bytes, "año\n\tb\n".as_bytes());
        assert_eq!(saved.fingerprint, data("año\n\tb\n".as_bytes()).fingerprint);
    }

    #[test]
    fn other_files_keep_every_byte() {
        for bytes in [&b"\r\n\0"[..], b"\x01\r\n", b"a\xf1o\r\n"] {
            assert_eq!(data(bytes).bytes, bytes);
        }
    }

    #[test]
    fn lists_that_share_a_fingerprint_have_their_own_weights() {
        let source = text::Source::new("t.toml", "name = 't'\nanswers = 'ab cd'");
        let list = Arc::new(WordList::from_toml(&source).unwrap());
        let wider = list.accepting("ac").unwrap();
        assert_eq!(wider.fingerprint(), list.fingerprint());

        let weigh =
            |list: &WordList| Ok(Weights::new(list, [(list.answers()[0], 5.0)]).map(Arc::new));
        let mut files = Files::new(Vec::new(), Box::new(weigh));
        for list in [list, wider] {
            assert_eq!(files.weights_of(&list), weigh(&list));
        }
    }
}
