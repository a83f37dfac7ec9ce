//! `:bot`.

use anyhow::Result;

use super::Prompt;
use crate::render::Tone;
use crate::repl::output::paragraph;
use crate::repl::terminal::columns;
use crate::script::{self, Bot};

impl Prompt<'_> {
    /// The script is read afresh, so that its author can edit it between moves.
    pub(super) fn bot(&mut self, name: &str) -> Result<()> {
        let name = if name.is_empty() { "best" } else { name };
        let mut script = self.session.context().home.catalog.script(script::Kind::Bot, name)?;
        if self.paints() {
            let notices = self.out.notices.clone();
            script = script.printing_to(move |line| notices.add(line));
        }
        let (bot, list) = (Bot::new(script)?, self.session.view().list().clone());
        let word = self.session.consult(&bot)?;
        self.guess_all(&[list.text(word)]);
        let text = format!("{} plays {}, which counts as a hint.", bot.name(), list.capitals(word));
        let lines = paragraph(&self.out.painter, Tone::Plain, &text, columns());
        self.out.reply.lines.splice(..0, lines);
        Ok(())
    }
}
