//! `--param NAME=A,B,C`.

use std::str::FromStr;

use mlua::{IntoLua, Lua};
use serde_json::Value;

use crate::script::is_in_name;
use polydle_core::text::{excerpt, is_unprintable};

const MAX_NAME_BYTES: usize = 64;
const MAX_VALUE_BYTES: usize = 1000;

/// One value of one parameter, as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{name}={text}")]
pub struct Param {
    pub(super) name: String,
    pub(super) text: String,
}

impl Param {
    pub(super) fn new(name: &str, text: &str) -> Result<Self, String> {
        let is_identifier =
            name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name);
        let fault = if !is_identifier || name.len() > MAX_NAME_BYTES {
            let rule =
                format!("use 1 to {MAX_NAME_BYTES} letters, digits and _, with no digit first");
            return Err(format!("\"{}\" cannot name a parameter: {rule}", excerpt(name)));
        } else if text.is_empty() {
            "is empty"
        } else if text.len() > MAX_VALUE_BYTES {
            &format!(
                "is longer than the limit of {MAX_VALUE_BYTES} bytes; put it in a file for --data"
            )
        } else if text.contains(is_unprintable) {
            "has a control character"
        } else {
            return Ok(Self { name: name.to_owned(), text: text.to_owned() });
        };
        Err(format!("a value of {name} {fault}"))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A number, a truth value or else a string.
    pub fn value(&self) -> Value {
        let text = self.text.as_str();
        // Digits with a zero in front are a word, as in Primel. "inf" and "nan" are words too.
        let is_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let float = || text.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from);
        let number = text.parse::<i64>().ok().map(Value::from).or_else(float);
        let truth = || text.parse::<bool>().ok().map(Value::from);
        number.filter(|_| !is_padded).or_else(truth).unwrap_or_else(|| text.into())
    }
}

impl IntoLua for &Param {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self.value() {
            Value::Bool(truth) => truth.into_lua(lua),
            Value::Number(number) if number.is_f64() => number.as_f64().into_lua(lua),
            Value::Number(number) => number.as_i64().into_lua(lua),
            _ => self.text.as_str().into_lua(lua),
        }
    }
}

/// The values of one `--param`. There is at least one.
#[derive(Clone, Debug)]
pub struct ParamValues(pub Vec<Param>);

impl FromStr for ParamValues {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (name, values) = typed.split_once('=').ok_or("expected NAME=VALUE, or NAME=A,B,C")?;
        let params = values.split(',').map(|value| Param::new(name.trim(), value.trim()));
        params.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_is_a_number_or_a_truth_only_if_it_is_written_as_one() {
        let ParamValues(params) = "x=3, -0.5,.5,1e3,0,true,slate,01237,nan,1+2=3".parse().unwrap();
        assert_eq!(
            Value::from_iter(params.iter().map(Param::value)),
            json!([3, -0.5, 0.5, 1000.0, 0, true, "slate", "01237", "nan", "1+2=3"])
        );
    }

    #[test]
    fn what_a_script_or_a_replay_could_not_hold_is_refused() {
        let long = format!("x={}", "a".repeat(MAX_VALUE_BYTES + 1));
        for (typed, cause) in [
            ("x", "expected NAME=VALUE"),
            ("=1", "cannot name a parameter"),
            ("2x=1", "cannot name a parameter"),
            ("a-b=1", "cannot name a parameter"),
            ("x=1,,2", "is empty"),
            ("x=a\u{1b}b", "control character"),
            (&long, "longer than the limit"),
        ] {
            assert!(typed.parse::<ParamValues>().unwrap_err().contains(cause), "{typed}");
        }
    }
}
