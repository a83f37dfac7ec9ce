//! `:bot`.

use std::io::{Write, stderr};

use anyhow::Result;

use super::Prompt;
use crate::bots::BotSpec;
use crate::repl::output::paragraph;
use crate::repl::terminal::columns;
use polydle_view::Tone;

impl Prompt<'_> {
    /// The bot is loaded afresh, so that its author can edit it between moves.
    pub(super) fn bot(&mut self, argument: &str) -> Result<()> {
        let typed = BotSpec::find(self.session.home().catalog, &bot_in(argument))?;
        let notices = self.paints().then(|| self.out.notices.clone());
        let print = move |line: &str| match &notices {
            Some(notices) => notices.add(line),
            None => drop(writeln!(stderr(), "{line}")),
        };
        let (bot, list) = (typed.load(self.bot_limits, print)?, self.session.view().list().clone());
        let word = self.session.consult(&bot)?;
        self.guess_all(&[list.text(word)]);
        let text =
            format!("{} plays {}, which counts as a hint.", bot.label(), list.capitals(word));
        let lines = paragraph(&self.out.painter, Tone::Plain, &text, columns());
        self.out.reply.lines.splice(..0, lines);
        Ok(())
    }
}

/// Nothing here needs quotes around it, but a bot that is copied from a command line has them.
fn bot_in(argument: &str) -> String {
    match shlex::split(argument).as_deref() {
        _ if argument.is_empty() => "best".to_owned(),
        Some([quoted]) if argument.starts_with(['"', '\'']) => quoted.clone(),
        _ => argument.to_owned(),
    }
}
