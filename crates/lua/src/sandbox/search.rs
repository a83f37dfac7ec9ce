//! `string.find` and `string.match` on the counted matcher. `string.lua` builds the rest on them.

use std::ops::Range;

use mlua::{Lua, LuaString, MultiValue, Value};

use super::pattern::{Capture, Failure, Matcher};
use crate::meter::Meter;
use crate::values::bad_argument;

/// The price of a search before it has looked at anything.
const CALL_STEPS: u64 = 40;

/// The text, the pattern, the start and an option.
type Arguments = (Value, Value, Value, Value);

/// The three ways to search.
#[derive(Clone, Copy)]
pub(super) enum Search {
    /// `string.find`: the bounds and the captures. The option asks for plain text.
    Find,
    /// `string.match`: the captures, or failing any the whole match.
    Match,
    /// The bounds and then what `Match` gives. The option is the end of the match before.
    Next,
}

impl Search {
    pub fn run(self, lua: &Lua, meter: &Meter, arguments: Arguments) -> mlua::Result<MultiValue> {
        let (text, pattern, start, option) = arguments;
        meter.charge(lua, CALL_STEPS)?;
        let text = self.string(lua, 1, text)?.as_bytes();
        let pattern = self.string(lua, 2, pattern)?.as_bytes();
        let nothing = || Ok(MultiValue::from_iter([Value::Nil]));
        let from = self.offset(lua, start, text.len())?;
        if from > text.len() {
            return nothing();
        }

        let fuel = meter.steps_left();
        let mut matcher = Matcher::new(&text, fuel);
        let found = if matches!(self, Self::Find) && is_plain(&pattern, &option) {
            let found = memchr::memmem::find(&text[from..], &pattern);
            let scanned = found.unwrap_or(text.len() - from) / 8 + pattern.len();
            meter.charge(lua, scanned as u64)?;
            found.map(|offset| from + offset..from + offset + pattern.len())
        } else {
            let taken = option.as_usize().filter(|_| matches!(self, Self::Next));
            let found = matcher.search(&pattern, from, taken);
            meter.charge(lua, fuel - matcher.fuel)?;
            match found {
                Ok(found) => found,
                Err(Failure::OutOfFuel) => meter.charge(lua, u64::MAX).map(|()| None)?,
                Err(Failure::Malformed(message)) => {
                    meter.charge(lua, pattern.len() as u64)?;
                    return Err(mlua::Error::runtime(message));
                }
            }
        };
        let Some(found) = found else { return nothing() };

        let captures = &matcher.captures;
        let number = |number: usize| Value::Integer(number as i64);
        let slice = |range: Range<usize>| lua.create_string(&text[range]).map(Value::String);
        let mut results = MultiValue::with_capacity(3 + captures.len());
        if !matches!(self, Self::Match) {
            results.extend([number(found.start + 1), number(found.end)]);
        }
        if captures.is_empty() && !matches!(self, Self::Find) {
            results.push_back(slice(found)?);
        }
        for capture in captures {
            results.push_back(match capture {
                Capture::Text(range) => slice(range.clone())?,
                Capture::Position(at) => number(at + 1),
                Capture::Open(_) => return Err(mlua::Error::runtime("unfinished capture")),
            });
        }
        Ok(results)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Find => "find",
            Self::Match => "match",
            Self::Next => "gmatch",
        }
    }

    fn string(self, lua: &Lua, position: usize, value: Value) -> mlua::Result<LuaString> {
        match value {
            Value::String(text) => Ok(text),
            other => (lua.coerce_string(other.clone())?)
                .ok_or_else(|| bad_argument(self.name(), position, "a string", &other)),
        }
    }

    /// Lua's position, from 1 or back from the end, as an offset.
    fn offset(self, lua: &Lua, start: Value, length: usize) -> mlua::Result<usize> {
        let position = match start {
            Value::Nil => 1,
            Value::Integer(position) => position,
            other => (lua.coerce_integer(other.clone())?)
                .ok_or_else(|| bad_argument(self.name(), 3, "a whole number", &other))?,
        };
        let distance = usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
        Ok(if position < 0 { length.saturating_sub(distance) } else { distance.saturating_sub(1) })
    }
}

fn is_plain(pattern: &[u8], asked: &Value) -> bool {
    // Only short patterns are inspected, since the matcher charges for what it reads and this does not.
    let is_literal = || pattern.len() <= 256 && !pattern.iter().any(|b| b"^$*+?.([%-".contains(b));
    !matches!(asked, Value::Nil | Value::Boolean(false)) || is_literal()
}
