//! Feedback scripts, whose hooks are asked every question once and then not needed.

use std::sync::Arc;

use mlua::{Function, IntoLuaMulti, Value};

use super::values::{describe, field, no_such_field};
use super::{Kind, Sandbox, Script, ScriptError};
use polydle_core::game::{
    Color, Colors, Feedback, FeedbackId, FeedbackTable, Legend, MAX_SHOWN_LENGTH,
};
use polydle_core::text::{excerpt, printable};
use polydle_core::words::WordList;

pub(super) const KEYS: &[&str] = &["compare", "show", "pegs", "names", "help"];
/// In the order of [`Color`].
const MARKS: &[&str] = &[".", "Y", "G"];
const MAX_NAME_CHARS: usize = 40;
const MAX_HELP_CHARS: usize = 1000;

/// What the script tells the guesses on `list`. All of its calls share one budget.
pub fn feedback(script: &Script, list: &WordList) -> Result<Feedback, ScriptError> {
    let sandbox = Sandbox::open(script, Kind::Feedback)?;
    refuse_other_keys(&sandbox, &sandbox.hooks, "a feedback script", KEYS)?;
    let id = FeedbackId { name: script.name().clone(), fingerprint: script.fingerprint() };
    let mut table = FeedbackTable::new(id, legend(&sandbox)?);
    let (alphabet, length) = (list.alphabet(), list.length());
    if let Some(hook) = sandbox.hook("compare")? {
        table = table.comparing(alphabet, |guess, answer| {
            let (guess, answer) = (alphabet.text(guess), alphabet.text(answer));
            let read = |text: &str| matches!(text, "Y" | ".").then_some(text == "Y");
            let rule = || r#"`compare` must return "Y" or ".""#.to_owned();
            ask(&sandbox, &hook, (guess, answer), read, rule).map_err(|error| {
                let (guess, answer) = (excerpt(guess), excerpt(answer));
                error.with_note(format!("This was for compare(\"{guess}\", \"{answer}\")."))
            })
        })?;
    }
    if let Some(hook) = sandbox.hook("show")? {
        if length > MAX_SHOWN_LENGTH {
            let limit = format!("`show` takes words of up to {MAX_SHOWN_LENGTH} tiles");
            let message = format!("{limit}, but those of {} have {length}", list.name());
            return Err(sandbox.wrong_result(&hook, message));
        }
        let read = |text: &str| {
            let row = text.parse::<Colors>().ok().filter(|row| row.to_string() == text);
            row.filter(|row| row.length() == length && !row.is_win())
        };
        let rule = || format!("`show` must return {length} of G, Y and \".\" that are not all G");
        table = table.showing(length, |row| {
            ask(&sandbox, &hook, row.to_string(), read, rule)
                .map_err(|error| error.with_note(format!("This was for show(\"{row}\").")))
        })?;
    }
    Ok(Feedback::Table(Arc::new(table)))
}

fn ask<T>(
    sandbox: &Sandbox,
    hook: &Function,
    arguments: impl IntoLuaMulti,
    read: impl Fn(&str) -> Option<T>,
    rule: impl Fn() -> String,
) -> Result<T, ScriptError> {
    let got = sandbox.call_within(hook, arguments)?.pop_front().unwrap_or_default();
    let result = got.as_string().and_then(|text| read(&text.to_str().ok()?));
    result.ok_or_else(|| sandbox.wrong_result(hook, format!("{}; got {}", rule(), describe(&got))))
}

/// A misspelt key would silently make another game.
fn refuse_other_keys(
    sandbox: &Sandbox,
    table: &mlua::Table,
    owner: &str,
    keys: &[&'static str],
) -> Result<(), ScriptError> {
    let others = table.pairs::<Value, Value>().flatten().filter(|it| field(&it.0, keys).is_none());
    let first = others.map(|(key, _)| key).min_by_key(describe);
    first.map_or(Ok(()), |key| Err(sandbox.lua_error(no_such_field(owner, &key, keys))))
}

fn legend(sandbox: &Sandbox) -> Result<Legend, ScriptError> {
    let get = |table: &mlua::Table, key| table.raw_get(key).map_err(|it| sandbox.lua_error(it));
    let wrong = |rule: &str, got: &Value| sandbox.error(format!("{rule}, not {}", describe(got)));
    let text = |key: &str, value: Value, most: usize| {
        let words = value.as_string().map(|it| it.to_string_lossy());
        let line = words.map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
        match line.filter(|it| (1..=most).contains(&it.chars().count())) {
            Some(line) => Ok(Some(printable(&line).into_owned())),
            None if value.is_nil() => Ok(None),
            None => Err(wrong(&format!("{key} must be a text of 1 to {most} characters"), &value)),
        }
    };
    let help = text("`help`", get(&sandbox.hooks, "help")?, MAX_HELP_CHARS)?;
    let mut legend = Legend { help, ..Legend::default() };
    match get(&sandbox.hooks, "pegs")? {
        Value::Nil => {}
        Value::Boolean(pegs) => legend.pegs = pegs,
        other => return Err(wrong("`pegs` must be true or false", &other)),
    }
    match get(&sandbox.hooks, "names")? {
        Value::Nil => {}
        Value::Table(names) => {
            refuse_other_keys(sandbox, &names, "`names`", MARKS)?;
            for color in [Color::Gray, Color::Yellow, Color::Green] {
                let name = get(&names, MARKS[color as usize])?;
                legend.names[color as usize] = text("each of `names`", name, MAX_NAME_CHARS)?;
            }
        }
        other => return Err(wrong(r#"`names` must be a table such as { G = "right" }"#, &other)),
    }
    Ok(legend)
}
