//! `string.find` and `string.match` with a step counter. `string.lua` builds the rest on them.
//!
//! Lua's own matcher backtracks in C, where no budget can stop it: a pattern of sixty characters
//! can keep it busy for years. This one gives the same matches, and gives up when its fuel is gone.

use std::ops::Range;

use mlua::{Lua, LuaString, MultiValue, Value};
use smallvec::SmallVec;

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
        let mut matcher = Matcher { text: &text, depth: 0, fuel, captures: SmallVec::new() };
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

/// Lua's own limits.
const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;
const NO_PAIR: &str = "malformed pattern (missing arguments to '%b')";

#[derive(Clone, Debug)]
enum Capture {
    /// Begun here and not yet closed.
    Open(usize),
    Text(Range<usize>),
    /// What `()` captures.
    Position(usize),
}

#[derive(Debug)]
enum Failure {
    OutOfFuel,
    Malformed(&'static str),
}

/// Where a match ends, if there is one.
type Attempt = Result<Option<usize>, Failure>;

struct Matcher<'a> {
    text: &'a [u8],
    depth: usize,
    fuel: u64,
    captures: SmallVec<[Capture; 4]>,
}

impl Matcher<'_> {
    /// The first match that starts at `from` or later and does not end at `taken`. A caller that
    /// walks along the text passes the end of the match before, so as not to find it empty again.
    fn search(
        &mut self,
        pattern: &[u8],
        from: usize,
        taken: Option<usize>,
    ) -> Result<Option<Range<usize>>, Failure> {
        let (pattern, last) = match pattern {
            [b'^', rest @ ..] => (rest, from),
            _ => (pattern, self.text.len()),
        };
        for start in from..=last {
            self.captures.clear();
            if let Some(end) = self.attempt(start, pattern)?.filter(|&end| Some(end) != taken) {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    fn burn(&mut self, steps: usize) -> Result<(), Failure> {
        self.fuel = self.fuel.checked_sub(steps as u64).ok_or(Failure::OutOfFuel)?;
        Ok(())
    }

    fn attempt(&mut self, at: usize, pattern: &[u8]) -> Attempt {
        if self.depth == MAX_DEPTH {
            return Err(Failure::Malformed("pattern too complex"));
        }
        self.depth += 1;
        let end = self.walk(at, pattern);
        self.depth -= 1;
        end
    }

    fn walk(&mut self, mut at: usize, mut pattern: &[u8]) -> Attempt {
        loop {
            self.burn(2)?;
            let (next, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', rest @ ..] => return self.open(Capture::Position(at), at, rest),
                [b'(', rest @ ..] => return self.open(Capture::Open(at), at, rest),
                [b')', rest @ ..] => return self.close(at, rest),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'b', ..] => return Err(Failure::Malformed(NO_PAIR)),
                [b'%', b'f', rest @ ..] if rest.starts_with(b"[") => {
                    let (set, rest) = split_class(rest)?;
                    (self.frontier(at, set)?, rest)
                }
                [b'%', b'f', ..] => {
                    return Err(Failure::Malformed("missing '[' after '%f' in pattern"));
                }
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.repeated(at, *digit)?, rest),
                _ => {
                    let (class, rest) = split_class(pattern)?;
                    match (self.fits(at, class)?, rest) {
                        (false, [b'*' | b'?' | b'-', rest @ ..]) => (Some(at), rest),
                        (false, _) => return Ok(None),
                        (true, [b'*', rest @ ..]) => return self.longest(at, class, rest),
                        (true, [b'+', rest @ ..]) => return self.longest(at + 1, class, rest),
                        (true, [b'-', rest @ ..]) => return self.shortest(at, class, rest),
                        (true, [b'?', rest @ ..]) => match self.attempt(at + 1, rest)? {
                            Some(end) => return Ok(Some(end)),
                            None => (Some(at), rest),
                        },
                        (true, _) => (Some(at + 1), rest),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            (at, pattern) = (next, rest);
        }
    }

    fn fits(&mut self, at: usize, class: &[u8]) -> Result<bool, Failure> {
        self.burn(class.len())?;
        Ok(self.text.get(at).is_some_and(|&byte| in_class(byte, class)))
    }

    fn longest(&mut self, from: usize, class: &[u8], rest: &[u8]) -> Attempt {
        let mut furthest = from;
        while self.fits(furthest, class)? {
            furthest += 1;
        }
        for at in (from..=furthest).rev() {
            if let Some(end) = self.attempt(at, rest)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], rest: &[u8]) -> Attempt {
        loop {
            match self.attempt(at, rest)? {
                None if self.fits(at, class)? => at += 1,
                end => return Ok(end),
            }
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: &[u8]) -> Attempt {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Failure::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.attempt(at, rest)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, rest: &[u8]) -> Attempt {
        let mut captures = self.captures.iter().enumerate().rev();
        let innermost = captures.find_map(|(index, capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        });
        let (index, start) = innermost.ok_or(Failure::Malformed("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(start..at);
        let end = self.attempt(at, rest)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    /// `%bxy`
    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Attempt {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut depth = 1_usize;
        for (index, &byte) in self.text.iter().enumerate().skip(at + 1) {
            self.burn(1)?;
            depth = if byte == close { depth - 1 } else { depth + usize::from(byte == open) };
            if depth == 0 {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    /// `%f[set]`
    fn frontier(&mut self, at: usize, set: &[u8]) -> Attempt {
        self.burn(set.len())?;
        let before = at.checked_sub(1).map_or(0, |index| self.text[index]);
        let here = self.text.get(at).copied().unwrap_or(0);
        Ok((!in_class(before, set) && in_class(here, set)).then_some(at))
    }

    /// `%1` to `%9`
    fn repeated(&mut self, at: usize, digit: u8) -> Attempt {
        let earlier = match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
            Some(Capture::Text(range)) => &self.text[range.clone()],
            Some(Capture::Position(_)) => return Ok(None),
            _ => return Err(Failure::Malformed("invalid capture index in pattern")),
        };
        self.burn(earlier.len() / 16)?;
        Ok(self.text[at..].starts_with(earlier).then_some(at + earlier.len()))
    }
}

/// Splits off the part of a pattern that stands for one byte: `x`, `.`, `%a` or `[set]`.
fn split_class(pattern: &[u8]) -> Result<(&[u8], &[u8]), Failure> {
    let length = match pattern {
        [b'%'] => return Err(Failure::Malformed("malformed pattern (ends with '%')")),
        [b'%', ..] => 2,
        [b'[', rest @ ..] => {
            // The first member may itself be `]`.
            let mut at = if rest.starts_with(b"^") { 2 } else { 1 };
            loop {
                at += match pattern.get(at) {
                    None => return Err(Failure::Malformed("malformed pattern (missing ']')")),
                    Some(b'%') => 2,
                    Some(_) => 1,
                };
                if pattern.get(at) == Some(&b']') {
                    break at + 1;
                }
            }
        }
        _ => 1,
    };
    Ok(pattern.split_at(length))
}

fn in_class(byte: u8, class: &[u8]) -> bool {
    match class {
        [b'.'] => true,
        [b'%', name] => in_named_class(byte, *name),
        [b'[', b'^', members @ .., b']'] => !in_set(byte, members),
        [b'[', members @ .., b']'] => in_set(byte, members),
        _ => class == [byte],
    }
}

fn in_set(byte: u8, mut members: &[u8]) -> bool {
    loop {
        let (found, rest) = match members {
            [] => return false,
            [b'%', name, rest @ ..] => (in_named_class(byte, *name), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if found {
            return true;
        }
        members = rest;
    }
}

fn in_named_class(byte: u8, name: u8) -> bool {
    let found = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == name,
    };
    found != name.is_ascii_uppercase()
}
