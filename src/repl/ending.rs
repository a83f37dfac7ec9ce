//! Keeping a game: after each move, at its end, and when the player leaves.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::session::Session;
use super::{Answers, Plan, columns, stats};
use crate::catalog::files::{self, AtomicFile};
use crate::home::{self, Care, Keys, SaveError};
use crate::render::Tone;

/// The file that `--save` asked for.
pub(super) struct Duplicate {
    path: PathBuf,
    /// A device or a pipe cannot be rewritten, so it gets the game once, at the end.
    is_stream: bool,
    /// What has yet to be written.
    text: Option<String>,
}

impl Duplicate {
    /// Fails now, not after the game, if the file cannot be written.
    pub(super) fn new(path: PathBuf) -> io::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        if !is_stream {
            AtomicFile::create(&path)?;
        }
        Ok(Self { path, is_stream, text: None })
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(text) = &self.text {
            files::write(&self.path, text.as_bytes())?;
        }
        self.text = None;
        Ok(())
    }
}

impl Session<'_> {
    /// Writes the game down. Play goes on if the disk refuses, but never without saying so.
    /// False if the game has had to make way for one that another copy began first.
    pub(super) fn save(&mut self) -> bool {
        match self.sitting.save() {
            Ok(()) => {}
            Err(taken @ SaveError::Taken) => {
                self.notices.add(format!("{taken}, so that guess was not played"));
                self.make_way();
                return false;
            }
            Err(error) => self.notices.add(format!("this game is not being saved: {error}")),
        }
        if self.update_copy()
            && let Some(copy) = self.copy.as_mut().filter(|copy| !copy.is_stream)
            && let Err(error) = copy.flush()
        {
            self.notices.add(error);
        }
        true
    }

    /// Whether this is the game that `--save` is waiting for, which then gets its latest text.
    fn update_copy(&mut self) -> bool {
        let Some(copy) = self.copy.as_mut().filter(|_| self.sitting.is_begun()) else {
            return false;
        };
        copy.text = Some(self.sitting.record().to_string());
        true
    }

    fn make_way(&mut self) {
        self.sitting.abandon();
        let random = Plan { answers: Answers::Random, ..self.plan.clone() };
        if self.switch_to(self.plan.clone()).or_else(|_| self.switch_to(random)).is_err() {
            self.is_leaving = true;
        }
    }

    /// Says how the game ended, and what can be done next.
    pub(super) fn conclude(&mut self) {
        if !self.paints() {
            let result = self.stage().0.result(columns());
            self.reply.lines.extend(result);
        }
        if !self.is_repeat && self.sitting.saved_at().is_some() {
            let library = self.home.library(Care::Quick);
            if let Some(tally) = library.tally_of(Keys::of(self.sitting.game()), home::now().date())
            {
                self.say(Tone::Plain, &stats::in_brief(&tally));
            }
        }
        self.say(Tone::Dim, "Type :share to share, :review to learn, or Enter for the next game.");
    }

    /// The last chance to write the game down before another takes its place.
    pub(super) fn put_aside(&mut self) {
        if self.sitting.is_begun() && self.sitting.save().is_err() {
            self.unsaved.push(self.sitting.record().sealed());
        }
        if self.update_copy()
            && let Some(Err(error)) = self.copy.take().as_mut().map(Duplicate::flush)
        {
            self.notices.add(&error);
            self.unsaved.push(self.sitting.record().sealed());
        }
    }

    /// Ends the session, however the conversation went. A game that is on no disk is handed over.
    pub(super) fn leave(&mut self, conversation: Result<()>) -> Result<()> {
        self.put_aside();
        if self.sitting.saved_at().is_some() && !self.sitting.is_over() {
            self.say(
                Tone::Dim,
                "Your game is kept. It resumes when you next play this kind of game.",
            );
        }
        let farewell = self.pass_on_notices().and_then(|()| {
            let reply = std::mem::take(&mut self.reply);
            let (scene, console) = self.stage();
            Ok(console.close(&scene, reply)?)
        });
        self.unsaved.dedup();
        if !self.unsaved.is_empty() {
            bail!(
                "not every game could be saved; to keep one, run `polydle rescore --spoil WORD > FILE` \
                 on its sealed replay:\n{}",
                self.unsaved.join("\n")
            );
        }
        conversation.and(farewell)
    }
}
