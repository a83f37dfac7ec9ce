//! Reading Lua's errors and its call stack.

use mlua::debug::Debug;
use mlua::{Lua, Value};

use polydle_core::text::excerpt;

/// What Lua calls every script. A path here would let a script behave differently by its place.
pub(super) const CHUNK_NAME: &str = "=script";

/// Calls looked at, and kept, from the innermost out. Deep recursion has 200,000.
const MAX_LEVELS_SEARCHED: usize = 64;
const MAX_FRAMES: usize = 8;

/// Stands for a helper that Lua has no name for, as after a tail call.
const OTHER: &str = "(other)";

/// One of the script's own calls.
#[derive(Debug, Clone)]
pub(super) struct Frame {
    pub line: usize,
    pub function: String,
}

/// The script's calls that are under way, innermost first.
pub(super) fn frames(lua: &Lua) -> Vec<Frame> {
    let frame = |call: &Debug| {
        let source = call.source();
        source.source.filter(|chunk| chunk == CHUNK_NAME)?;
        let function = match (source.what, call.names().name.filter(|name| name != "?")) {
            ("main", _) => "the main chunk".into(),
            (_, Some(name)) => format!("function '{}'", excerpt(&name)),
            (_, None) => format!("the function of line {}", source.line_defined?),
        };
        Some(Frame { line: call.current_line()?, function })
    };
    let calls = (0..MAX_LEVELS_SEARCHED).map_while(|level| lua.inspect_stack(level, frame));
    calls.flatten().take(MAX_FRAMES).collect()
}

/// The script's line that is running, and the name by which it has called a helper, if it has.
pub(super) fn place(lua: &Lua) -> (Option<usize>, Option<String>) {
    let own_line =
        |call: &Debug| call.source().source.filter(|it| it == CHUNK_NAME).and(call.current_line());
    let lines = (0..MAX_LEVELS_SEARCHED).map_while(|level| lua.inspect_stack(level, own_line));
    let found = lines.enumerate().find_map(|(level, line)| Some((level, line?)));
    let name = |call: &Debug| match call.names().name.as_deref() {
        Some("index") => "(fields, set[i])".to_owned(),
        Some("len") => "(#set)".to_owned(),
        Some("for iterator") => "(for loops)".to_owned(),
        Some(name) if name != "?" => excerpt(name),
        _ => OTHER.to_owned(),
    };
    let Some((level, line)) = found else { return (None, Some(OTHER.to_owned())) };
    (Some(line), level.checked_sub(1).and_then(|inner| lua.inspect_stack(inner, name)))
}

/// Separates the `script:LINE: ` that starts Lua's messages. The library's have no line.
pub(super) fn split_position(message: &str) -> (Option<usize>, &str) {
    let position =
        message.split_once(": ").and_then(|(position, rest)| match position.split_once(':')? {
            ("?", _) => Some((None, rest)),
            (chunk, line) if chunk == &CHUNK_NAME[1..] => Some((Some(line.parse().ok()?), rest)),
            _ => None,
        });
    position.unwrap_or((None, message))
}

/// An error's own message, without the layers that mlua puts around it.
pub(super) fn cause(error: &mlua::Error) -> String {
    match root(error) {
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            message.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    }
}

pub(super) fn is_out_of_memory(error: &Value) -> bool {
    match error {
        Value::String(message) => *message == "not enough memory",
        Value::Error(error) => matches!(root(error), mlua::Error::MemoryError(_)),
        _ => false,
    }
}

fn root(error: &mlua::Error) -> &mlua::Error {
    match error {
        mlua::Error::CallbackError { cause, .. } | mlua::Error::BadArgument { cause, .. } => {
            root(cause)
        }
        other => other,
    }
}
