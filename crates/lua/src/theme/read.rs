//! Reads a theme's tables, and collects what is wrong with them.

use anstyle::{Ansi256Color, Color as Paint, RgbColor};
use mlua::Value;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::trace;
use crate::values::{Names, describe, no_such_field, unknown_keys};
use polydle_core::text::{excerpt, is_unprintable};
use polydle_view::theme::{Face, Look, Manner, TileLook};

pub(super) const THEME_KEYS: [&str; 8] =
    ["style", "green", "yellow", "gray", "untried", "text", "tile", "message"];
pub(super) const FACE_KEYS: [&str; 6] = ["name", "fill", "ink", "square", "brackets", "sign"];
pub(super) const TEXT_KEYS: [&str; 4] = ["dim", "accent", "good", "bad"];
pub(super) const TILE_KEYS: [&str; 3] = ["fill", "ink", "letter"];
const TERMINAL_COLORS: [&str; 8] =
    ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const MAX_TEXT: usize = 40;
const MAX_FAULTS: usize = 20;

/// Walks over a script's values without running any of its code.
#[derive(Default)]
pub(super) struct Reader {
    pub(super) faults: Vec<Fault>,
}

/// Something wrong with a value. Lua does not remember where a value was written.
pub(super) struct Fault {
    pub(super) message: String,
    /// A key or a string that is probably on the line at fault.
    clue: String,
}

impl Fault {
    /// The line, from 1, if the clue is on only one besides comments.
    pub(super) fn line_in(&self, script: &str) -> Option<usize> {
        let is_edge = |next: Option<char>| !next.is_some_and(char::is_alphanumeric);
        let has_clue = |line: &str| {
            let code = line.split("--").next().unwrap_or(line);
            code.match_indices(&self.clue).any(|(at, clue)| {
                is_edge(code[..at].chars().next_back())
                    && is_edge(code[at + clue.len()..].chars().next())
            })
        };
        let mut lines = script.lines().zip(1..).filter(|(line, _)| has_clue(line));
        lines.next().filter(|_| lines.next().is_none()).map(|(_, number)| number)
    }
}

impl Reader {
    /// Lays the table that a theme returned over `look`.
    pub(super) fn theme(&mut self, theme: &Value, look: &mut Look) {
        for (key, value) in self.fields("a theme", theme, &THEME_KEYS) {
            match key {
                "style" => self.set(&mut look.manner, key, &value, manner),
                "green" => self.face(key, &value, &mut look.green),
                "yellow" => self.face(key, &value, &mut look.yellow),
                "gray" => self.face(key, &value, &mut look.gray),
                "untried" => self.face(key, &value, &mut look.untried),
                "text" => self.text_colors(&value, look),
                _ if value.is_function() => {}
                _ => self.fault(key, format!("{key} must be a function, not {}", describe(&value))),
            }
        }
    }

    /// What the tile hook returned for `letter`.
    pub(super) fn tile(&mut self, returned: &Value, letter: &str) -> TileLook {
        let mut look = TileLook::default();
        for (key, value) in self.fields("a tile's look", returned, &TILE_KEYS) {
            let path = format!("a tile's {key}");
            match key {
                "fill" => self.set(&mut look.fill, &path, &value, paint),
                "ink" => self.set(&mut look.ink, &path, &value, paint),
                _ => self.set(&mut look.letter, &path, &value, |text| {
                    let fits = text.width() <= letter.width();
                    fits.then(|| text.to_owned()).ok_or("text no wider than the letter")
                }),
            }
        }
        look
    }

    fn face(&mut self, name: &str, table: &Value, face: &mut Face) {
        for (key, value) in self.fields(name, table, &FACE_KEYS) {
            let path = format!("{name}.{key}");
            match key {
                "name" => self.set(&mut face.name, &path, &value, words),
                "fill" => self.set(&mut face.fill, &path, &value, paint),
                "ink" => self.set(&mut face.ink, &path, &value, paint),
                "square" => self.set(&mut face.square, &path, &value, words),
                "brackets" => self.set(&mut face.brackets, &path, &value, |text| {
                    narrow(text).ok_or("two narrow characters, such as \"[]\"")
                }),
                _ => self.set(&mut face.sign, &path, &value, |text| {
                    narrow(text).map(|[sign]| sign).ok_or("one narrow character")
                }),
            }
        }
    }

    fn text_colors(&mut self, table: &Value, look: &mut Look) {
        for (key, value) in self.fields("text", table, &TEXT_KEYS) {
            let slot = match key {
                "dim" => &mut look.dim,
                "accent" => &mut look.accent,
                "good" => &mut look.good,
                _ => &mut look.bad,
            };
            self.set(slot, &format!("text.{key}"), &value, paint);
        }
    }

    /// The fields of a table that are among `keys`, in their order. Any other is a fault.
    fn fields(&mut self, name: &str, table: &Value, keys: Names) -> Vec<(&'static str, Value)> {
        let Value::Table(table) = table else {
            self.fault(name, format!("{name} must be a table, not {}", describe(table)));
            return Vec::new();
        };
        let mut unknown = Vec::from_iter(unknown_keys(table, keys).take(MAX_FAULTS));
        unknown.sort_by_key(describe);
        for key in unknown {
            let message = trace::cause(&no_such_field(name, &key, keys));
            self.fault(describe(&key).trim_matches('"'), message);
        }
        let given = |&key| Some((key, table.raw_get(key).ok().filter(|it: &Value| !it.is_nil())?));
        keys.iter().filter_map(given).collect()
    }

    /// Stores a string once `parse` has taken it. Its error says what was expected.
    fn set<T, Slot: From<T>>(
        &mut self,
        slot: &mut Slot,
        path: &str,
        value: &Value,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) {
        let Some(text) = value.as_string().map(|text| text.to_string_lossy()) else {
            let owner = path.split('.').next().unwrap_or(path);
            return self.fault(owner, format!("{path} must be a string, not {}", describe(value)));
        };
        let parsed = if text.chars().any(is_unprintable) {
            Err("text without control characters")
        } else if text.chars().count() > MAX_TEXT {
            Err("at most 40 characters")
        } else {
            parse(&text)
        };
        match parsed {
            Ok(parsed) => *slot = parsed.into(),
            Err(wanted) => {
                self.fault(&text, format!("{path} must be {wanted}, not \"{}\"", excerpt(&text)))
            }
        }
    }

    fn fault(&mut self, clue: &str, message: String) {
        self.faults.push(Fault { message, clue: clue.to_owned() });
    }
}

fn manner(text: &str) -> Result<Manner, &'static str> {
    match text {
        "tiles" => Ok(Manner::Tiles),
        "marks" => Ok(Manner::Marks),
        "spoken" => Ok(Manner::Spoken),
        _ => Err("\"tiles\", \"marks\" or \"spoken\""),
    }
}

fn words(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("some text") } else { Ok(text.to_owned()) }
}

/// Exactly `N` characters that take one column each.
fn narrow<const N: usize>(text: &str) -> Option<[char; N]> {
    let characters: [char; N] = text.chars().collect::<Vec<_>>().try_into().ok()?;
    characters.iter().all(|character| character.width() == Some(1)).then_some(characters)
}

fn paint(text: &str) -> Result<Paint, &'static str> {
    let text = text.to_ascii_lowercase();
    let paint = text.strip_prefix('#').map_or_else(|| terminal_color(&text), hexadecimal);
    paint.ok_or("a colour such as \"#3f9150\", \"red\" or \"bright-blue\"")
}

fn hexadecimal(digits: &str) -> Option<Paint> {
    let digits: Option<Vec<u8>> = digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    match digits?[..] {
        [r, g, b] => Some(RgbColor(r * 17, g * 17, b * 17).into()),
        [r, rr, g, gg, b, bb] => Some(RgbColor(r * 16 + rr, g * 16 + gg, b * 16 + bb).into()),
        _ => None,
    }
}

fn terminal_color(name: &str) -> Option<Paint> {
    let plain = name.strip_prefix("bright-");
    let index = TERMINAL_COLORS.iter().position(|&known| known == plain.unwrap_or(name))?;
    let color = Ansi256Color(index as u8).into_ansi()?;
    Some(color.bright(plain.is_some()).into())
}
