//! The text after `exec:`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::catalog::{files, name_after};
use polydle_core::text::{Name, excerpt, shell_word};
use polydle_core::words::{Fingerprint, Weights};

pub(crate) const PREFIX: &str = "exec:";

/// The usual program for each kind of source file.
const INTERPRETERS: [(&str, &str); 13] = [
    ("py", "python3"),
    ("js", "node"),
    ("mjs", "node"),
    ("cjs", "node"),
    ("ts", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("php", "php"),
    ("r", "Rscript"),
    ("jl", "julia"),
    ("sh", "sh"),
    ("java", "java"),
    ("jar", "java -jar"),
];

pub(super) fn interpreter(file: &Path) -> Option<&'static str> {
    let extension = files::extension(file);
    INTERPRETERS.iter().find(|(known, _)| *known == extension).map(|&(_, program)| program)
}

/// A program and its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Command {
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
            Some(words) if words.is_empty() => {
                Err(fault("needs a command, as in \"exec:python3 bot.py\""))
            }
            Some(words) => {
                Ok(Self { typed: typed.to_owned(), name: name_in(&words), words, weights: None })
            }
        })
    }

    /// The bot that runs `file`, quoted for a shell.
    pub(crate) fn to_run(file: &Path) -> String {
        Self::quoted(&match interpreter(file) {
            Some(program) => format!("{program} {}", shell_word(&file.to_string_lossy())),
            // A bare name would be looked for on the PATH.
            None if file.components().count() == 1 => shell_word(&format!("./{}", file.display())),
            None => shell_word(&file.to_string_lossy()),
        })
    }

    /// The bot that runs `command`, quoted for a shell.
    pub(super) fn quoted(command: &str) -> String {
        match command.contains(['"', '$', '`', '\\', '!']) {
            true => shell_word(&format!("{PREFIX}{command}")),
            false => format!("\"{PREFIX}{command}\""),
        }
    }

    pub(super) fn with_weights(&self, weights: Option<Arc<Weights>>) -> Self {
        Self { weights, ..self.clone() }
    }

    /// A hash of the words. Nothing can tell which files a program depends on.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_script(&format!("{PREFIX}{}", serde_json::json!(self.words)))
    }
}

/// The source file or the module that is run, or else the program.
fn name_in(words: &[String]) -> Name {
    let source = words.iter().find(|word| interpreter(Path::new(word)).is_some());
    let module = words.iter().skip_while(|word| *word != "-m").nth(1);
    let module = module.filter(|_| words[0].contains("python"));
    match (source, module) {
        // A module's last part is no extension.
        (None, Some(module)) => name_after(Path::new(&format!("{module}.py"))),
        _ => name_after(Path::new(source.unwrap_or(&words[0]))),
    }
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
