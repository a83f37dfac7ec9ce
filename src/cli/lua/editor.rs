//! Where the Lua prompt's lines come from: a line editor on a terminal, or else a pipe.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::repl::{self, PlainInput};
use polydle_lua::Prompt;

const HISTORY_LINES: usize = 500;

struct Names<'a>(&'a Prompt);

impl rustyline::completion::Completer for Names<'_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.completions(&line[..at]))
    }
}

impl rustyline::hint::Hinter for Names<'_> {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Names<'_> {}
impl rustyline::validate::Validator for Names<'_> {}
impl rustyline::Helper for Names<'_> {}

pub(super) enum Typed {
    /// Several lines, if they were pasted.
    Text(String),
    Cancel,
    End,
}

pub(super) struct Lines<'a> {
    editor: Option<Editor<Names<'a>, FileHistory>>,
    history: Option<PathBuf>,
    plain: PlainInput,
}

impl<'a> Lines<'a> {
    /// Trouble with the file `history` is not reported, as nothing depends on it.
    pub fn open(prompt: &'a Prompt, history: Option<PathBuf>) -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List);
        let config = config.max_history_size(HISTORY_LINES)?.auto_add_history(true).build();
        let mut editor = repl::can_repaint().then(|| Editor::with_config(config)).transpose()?;
        if let Some(editor) = &mut editor {
            editor.set_helper(Some(Names(prompt)));
            history.as_ref().map(|path| editor.load_history(path));
        }
        Ok(Self { editor, history, plain: PlainInput::new() })
    }

    pub fn read(&mut self, mark: &str) -> Result<Typed> {
        let Some(editor) = &mut self.editor else {
            if io::stdin().is_terminal() {
                write!(io::stderr(), "{mark}")?;
            }
            return Ok(self.plain.read()?.map_or(Typed::End, Typed::Text));
        };
        let typed = match editor.readline(mark) {
            Ok(text) => Typed::Text(text),
            Err(ReadlineError::Eof) => Typed::End,
            Err(ReadlineError::Interrupted) => Typed::Cancel,
            // A key that is not UTF-8.
            Err(ReadlineError::Io(it)) if it.kind() == io::ErrorKind::InvalidData => Typed::Cancel,
            Err(error) => return Err(error.into()),
        };
        if let Some(path) = &self.history {
            path.parent().map(std::fs::create_dir_all);
            editor.append_history(path).ok();
        }
        Ok(typed)
    }
}
