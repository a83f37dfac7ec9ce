//! Commands that look back on a game, or pass it on.

use anyhow::{Context, Result, bail};

use crate::home::Care;
use crate::render::Tone;
use crate::repl::columns;
use crate::repl::session::Session;
use crate::replay::{self, Record};
use crate::review::Review;

impl Session<'_> {
    pub(super) fn share(&mut self) -> Result<()> {
        let record = self.finished_game("share")?;
        let mut text = self.painter.share(&record);
        if self.settings.sealed {
            text = format!("{text}\n{}", record.sealed());
        }
        self.offer(&text);
        Ok(())
    }

    pub(super) fn challenge(&mut self) {
        self.say(Tone::Plain, "This gives a friend the same puzzle, without showing the answers:");
        self.offer(&format!("polydle play --challenge {}", replay::challenge(self.sitting.game())));
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let record = self.finished_game("review")?;
        let review = Review::of(record.game(), &self.catalog.solver(record.game().list()));
        self.page(self.painter.review(&review, columns()));
        Ok(())
    }

    /// Shows text to be pasted elsewhere, so with no line broken, and copies it.
    fn offer(&mut self, text: &str) {
        self.page(text.lines().map(str::to_owned).collect());
        if self.console.copy(text) {
            self.reply.lines.push(String::new());
            self.say(Tone::Dim, "Copied, if your terminal allows that.");
        }
    }

    /// This game if it is over, or the last one finished if this one has not begun.
    fn finished_game(&mut self, verb: &str) -> Result<Record> {
        if self.sitting.is_over() {
            return Ok(self.sitting.record().clone());
        }
        if self.sitting.is_begun() {
            bail!("finish this game first, and then you can {verb} it");
        }
        let library = self.home.library(Care::Quick);
        let last = library
            .last_finished()
            .with_context(|| format!("there is no finished game to {verb} yet"))?;
        let record =
            self.home.record(last)?.context("the word list of your last game is not here")?;
        self.say(Tone::Dim, "Your last finished game:");
        Ok(record)
    }
}
