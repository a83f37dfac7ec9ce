//! Themes, which are all laid over the built-in `classic`.

use super::built_in;
use polydle_core::text::Source;
use polydle_lua::{Budget, Script, ScriptError, theme};
use polydle_view::theme::{Look, Manner, Theme};

pub(crate) fn load_theme(script: &Script) -> Result<Theme, ScriptError> {
    theme::load(script, built_in_look(Manner::Tiles))
}

/// The look of `mono` for marks, and otherwise of `classic`. Neither has hooks.
pub(crate) fn built_in_look(manner: Manner) -> Look {
    let (path, base) = match manner {
        Manner::Marks => ("scripts/themes/mono.lua", built_in_look(Manner::Tiles)),
        _ => ("scripts/themes/classic.lua", Look::default()),
    };
    let source = Source::new(path, built_in(path).expect("it is built in"));
    let script = Script::new("built-in".parse().expect("a valid name"), source, Budget::default());
    theme::load(&script, base).expect("a built-in theme is sound").look
}
