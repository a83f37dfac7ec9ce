//! Notices a program that was named as if it were a Lua bot.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::command::{Command, PREFIX, interpreter};
use crate::catalog::{Catalog, Kind, files};
use polydle_core::text::shell_word;

/// The `exec:` bot that `text` was probably meant as, quoted for a shell.
pub(super) fn suggestion(catalog: &Catalog, text: &str) -> Option<String> {
    let name = text.parse().ok();
    if name.as_ref().is_some_and(|name| catalog.find_name(Kind::Bot, name).is_some()) {
        return None;
    }
    let path = Path::new(text);
    if path.is_file() {
        return command_for(path);
    }
    // Where `new bot --python` writes.
    let at_home = name
        .and_then(|name| catalog.home_path(Kind::Bot, &name).ok())
        .map(|lua| lua.with_file_name(format!("{}.py", text.trim_end_matches(".py"))));
    if let Some(file) = at_home.filter(|file| file.is_file()) {
        return Some(Command::to_run(&file));
    }
    match &shlex::split(text)?[..] {
        [_] => interpreter(path).map(|_| Command::to_run(path)),
        words => {
            let has_source = words.iter().any(|word| interpreter(Path::new(word)).is_some());
            has_source.then(|| Command::quoted(text))
        }
    }
}

/// The `exec:` bot that runs a file, if that is a program.
pub(crate) fn command_for(file: &Path) -> Option<String> {
    (interpreter(file).is_some() || is_program(file)).then(|| Command::to_run(file))
}

/// As [`suggestion`], for an interpreter and a source file that were given as two bots.
pub(crate) fn suggestion_for_pair(catalog: &Catalog, first: &str, second: &str) -> Option<String> {
    let usual = interpreter(Path::new(second)).filter(|_| !second.starts_with(PREFIX))?;
    let program = first.strip_prefix(PREFIX).unwrap_or(first);
    let kind = usual.split([' ', '3']).next()?;
    let is_interpreter = Path::new(program).file_name()?.to_str()?.starts_with(kind)
        && !program.contains(' ')
        && catalog.script(polydle_lua::Kind::Bot, first).is_err();
    is_interpreter.then(|| Command::quoted(&format!("{program} {}", shell_word(second))))
}

/// Whether a file starts as a binary does, or with a `#!` line for something other than Lua.
fn is_program(path: &Path) -> bool {
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(80).read_to_end(&mut start)).ok();
    let is_lua = files::extension(path) == Kind::Bot.extension()
        || String::from_utf8_lossy(&start)
            .lines()
            .next()
            .is_some_and(|line| line.contains("lua") || line.contains("polydle"));
    !is_lua && STARTS.iter().any(|known| start.starts_with(known))
}
