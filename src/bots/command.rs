//! The text after `exec:`, and a program that was named without it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::catalog::{Catalog, Kind, files, name_after};
use polydle_core::text::{Name, excerpt, shell_word};
use polydle_core::words::{Fingerprint, Weights};

pub const PREFIX: &str = "exec:";

/// The usual program for each kind of source file.
fn interpreter(file: &Path) -> Option<&'static str> {
    Some(match files::extension(file).as_str() {
        "py" => "python3",
        "js" | "mjs" | "cjs" | "ts" => "node",
        "rb" => "ruby",
        "pl" => "perl",
        "php" => "php",
        "r" => "Rscript",
        "jl" => "julia",
        "sh" => "sh",
        "java" => "java",
        "jar" => "java -jar",
        _ => return None,
    })
}

#[derive(Clone, Debug)]
pub struct Command {
    pub(super) typed: String,
    pub(super) words: Vec<String>,
    pub(super) name: Name,
    /// What its `hello` is to carry.
    pub(super) weights: Option<Arc<Weights>>,
}

impl Command {
    /// `None` unless the text starts with `exec:`.
    pub(super) fn parse(typed: &str) -> Option<Result<Self>> {
        let fault = |fault| anyhow!("`{}` {fault}", excerpt(typed));
        Some(match shlex::split(typed.strip_prefix(PREFIX)?) {
            None => Err(fault("has a quote that is not closed")),
            Some(it) if it.is_empty() => {
                Err(fault("needs a command, as in \"exec:python3 bot.py\""))
            }
            Some(words) => {
                Ok(Self { typed: typed.into(), name: name_in(&words), words, weights: None })
            }
        })
    }

    /// The bot that runs `file`, quoted for a shell.
    pub fn to_run(file: &Path) -> String {
        Self::quoted(&match interpreter(file) {
            Some(program) => format!("{program} {}", shell_word(&file.to_string_lossy())),
            // A bare name would be looked for on the PATH.
            None if file.components().count() == 1 => shell_word(&format!("./{}", file.display())),
            None => shell_word(&file.to_string_lossy()),
        })
    }

    /// The bot that runs `command`, quoted for a shell.
    fn quoted(command: &str) -> String {
        match command.contains(['"', '$', '`', '\\', '!']) {
            true => shell_word(&format!("{PREFIX}{command}")),
            false => format!("\"{PREFIX}{command}\""),
        }
    }

    /// A hash of the words. Nothing can tell which files a program depends on.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_script(&format!("{PREFIX}{}", serde_json::json!(self.words)))
    }
}

fn source_in(words: &[String]) -> Option<&String> {
    words.iter().find(|word| interpreter(Path::new(word)).is_some())
}

/// The source file or the module that is run, or else the program.
fn name_in(words: &[String]) -> Name {
    let source = source_in(words);
    let module = words.iter().skip_while(|word| *word != "-m").nth(1);
    let module = module.filter(|_| words[0].contains("python"));
    match (source, module) {
        // A module's last part is no extension.
        (None, Some(module)) => name_after(Path::new(&format!("{module}.py"))),
        _ => name_after(Path::new(source.unwrap_or(&words[0]))),
    }
}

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
    let lua = name.and_then(|name| catalog.home_path(Kind::Bot, &name).ok());
    let at_home = lua.map(|it| it.with_file_name(format!("{}.py", text.trim_end_matches(".py"))));
    if let Some(file) = at_home.filter(|file| file.is_file()) {
        return Some(Command::to_run(&file));
    }
    match &shlex::split(text)?[..] {
        [_] => interpreter(path).map(|_| Command::to_run(path)),
        words => source_in(words).map(|_| Command::quoted(text)),
    }
}

/// The `exec:` bot that runs a file, if that is a program.
pub fn command_for(file: &Path) -> Option<String> {
    (interpreter(file).is_some() || is_program(file)).then(|| Command::to_run(file))
}

/// As [`suggestion`], for an interpreter and a source file that were given as two bots.
pub(super) fn suggestion_for_pair(catalog: &Catalog, first: &str, second: &str) -> Option<String> {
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
    let line = String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next().unwrap_or(&start));
    let is_lua =
        files::extension(path) == "lua" || line.contains("lua") || line.contains("polydle");
    !is_lua && STARTS.iter().any(|known| start.starts_with(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(text: &str) -> Command {
        Command::parse(text).unwrap().unwrap()
    }

    #[test]
    fn a_command_is_cut_into_words_and_nothing_is_expanded() {
        let words = command(r#"exec: node 'my bot.js' a\ b "$HOME" *;ls"#).words;
        assert_eq!(words, ["node", "my bot.js", "a b", "$HOME", "*;ls"]);
        assert!(Command::parse("entropy").is_none());
        for wrong in ["exec:", "exec:  ", "exec:a 'b"] {
            assert!(Command::parse(wrong).unwrap().is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_bot_is_named_after_what_is_run() {
        for (text, name) in [
            ("exec:python3 -u bots/Agent.py --log x.txt", "agent"),
            ("exec:python3 -m lab.agent", "lab.agent"),
            ("exec:target/release/solver -m model.bin", "solver"),
            ("exec:java -jar 'my bot.jar'", "my-bot"),
        ] {
            assert_eq!(command(text).name.as_str(), name);
        }
    }

    #[test]
    fn the_fingerprint_is_of_the_words() {
        let fingerprint = |text| command(text).fingerprint();
        assert_eq!(fingerprint("exec:a b"), fingerprint("exec: a  'b'"));
        assert_ne!(fingerprint("exec:a b"), fingerprint("exec:'a b'"));
    }

    #[test]
    fn a_suggested_command_survives_the_shell() {
        for file in ["a.py", "my bot.py", "it's \"$5\".py"] {
            let [typed] = &shlex::split(&Command::to_run(Path::new(file))).unwrap()[..] else {
                panic!("{file} makes several arguments");
            };
            assert_eq!(command(typed).words, ["python3", file]);
        }
        assert_eq!(Command::to_run(Path::new("solver")), "\"exec:./solver\"");
    }
}
