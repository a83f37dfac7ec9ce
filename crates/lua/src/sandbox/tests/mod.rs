//! Small misbehaving scripts, each run as every kind of script, while loading and in a hook.

mod library;
mod limits;
mod print;
mod repeatable;

use super::Sandbox;
use crate::{Kind, Script, ScriptError};
use polydle_core::text::Source;

fn script(text: &str, budget: &str) -> Script {
    Script::new("test".parse().unwrap(), Source::new("test.lua", text), budget.parse().unwrap())
        .printing_to(|_| {})
}

fn call_hook(script: &Script, kind: Kind) -> Result<String, ScriptError> {
    let sandbox = Sandbox::open(script, kind)?;
    let results = sandbox.call(&sandbox.required_hook("hook")?, ())?;
    Ok(results.iter().map(|value| value.to_string().unwrap()).collect::<Vec<_>>().join(" "))
}

/// What `body` comes to in each of the ten places, with 100,000 steps to spend.
fn everywhere(body: &str) -> Vec<Result<String, ScriptError>> {
    let loading = format!(
        "local result = (function() {body} end)() return {{ hook = function() return result end }}"
    );
    let in_hook = format!("return {{ hook = function() {body} end }}");
    let places = Kind::ALL.into_iter().flat_map(|kind| [(kind, &loading), (kind, &in_hook)]);
    let budget = |kind| match kind {
        Kind::Bot => "0.0001",
        Kind::Daily | Kind::Score => "0.001",
        Kind::Feedback => "0.0002",
        Kind::Theme => "0.01",
    };
    places.map(|(kind, text)| call_hook(&script(text, budget(kind)), kind)).collect()
}

#[track_caller]
fn gives(body: &str, expected: &str) {
    for result in everywhere(body) {
        assert_eq!(result.unwrap_or_else(|error| panic!("{body}\n{error}")), expected, "{body}");
    }
}

#[track_caller]
fn fails(body: &str, message: &str) {
    for result in everywhere(body) {
        let error = result.expect_err(body).to_string();
        assert!(error.contains(message), "{body}\n{error}");
    }
}

/// Runs `body` once, with a bot's standard budget.
fn run(body: &str) -> Result<String, ScriptError> {
    call_hook(&script(&format!("return {{ hook = function() {body} end }}"), "1"), Kind::Bot)
}
