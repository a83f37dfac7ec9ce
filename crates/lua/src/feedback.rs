//! Feedback scripts, whose hooks are asked every question once and then not needed.

use std::sync::Arc;

use mlua::{Function, IntoLuaMulti, Value};

use super::values::{check_keys, describe};
use super::{Kind, Sandbox, Script, ScriptError};
use polydle_core::game::{Colors, Feedback, FeedbackId, FeedbackTable, Legend, MAX_SHOWN_LENGTH};
use polydle_core::text::{excerpt, printable};
use polydle_core::words::WordList;

pub(super) const KEYS: &[&str] = &["compare", "show", "pegs", "names", "help"];
/// Gray, yellow and green.
const MARKS: &[&str] = &[".", "Y", "G"];
const MAX_NAME_CHARS: usize = 40;
const MAX_HELP_CHARS: usize = 1000;

/// What the script tells the guesses on `list`. All of its calls share one budget.
pub fn feedback(script: &Script, list: &WordList) -> Result<Feedback, ScriptError> {
    let sandbox = Sandbox::open(script, Kind::Feedback)?;
    // A misspelt key would silently make another game.
    check_keys("a feedback script", &sandbox.hooks, KEYS).map_err(|it| sandbox.lua_error(it))?;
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

fn legend(sandbox: &Sandbox) -> Result<Legend, ScriptError> {
    let wrong = |rule: &str, got: &Value| sandbox.wrong_value(rule, got);
    let text = |key: &str, value: Value, most: usize| {
        let words = value.as_string().map(|it| it.to_string_lossy());
        let line = words.map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
        match line.filter(|it| (1..=most).contains(&it.chars().count())) {
            Some(line) => Ok(Some(printable(&line).into_owned())),
            None if value.is_nil() => Ok(None),
            None => Err(wrong(&format!("{key} must be a text of 1 to {most} characters"), &value)),
        }
    };
    let help = text("`help`", sandbox.get(&sandbox.hooks, "help")?, MAX_HELP_CHARS)?;
    let mut legend = Legend { help, ..Legend::default() };
    match sandbox.get(&sandbox.hooks, "pegs")? {
        Value::Nil => {}
        Value::Boolean(pegs) => legend.pegs = pegs,
        other => return Err(wrong("`pegs` must be true or false", &other)),
    }
    match sandbox.get(&sandbox.hooks, "names")? {
        Value::Nil => {}
        Value::Table(names) => {
            check_keys("`names`", &names, MARKS).map_err(|error| sandbox.lua_error(error))?;
            for (name, mark) in legend.names.iter_mut().zip(MARKS) {
                *name = text("each of `names`", sandbox.get(&names, mark)?, MAX_NAME_CHARS)?;
            }
        }
        other => return Err(wrong(r#"`names` must be a table such as { G = "right" }"#, &other)),
    }
    Ok(legend)
}
