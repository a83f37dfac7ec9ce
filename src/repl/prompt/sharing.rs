//! `:share` and `:challenge`.

use anyhow::{Context, Result, ensure};

use super::Prompt;
use crate::player;
use crate::repl::console::Copied;
use polydle_view::{Title, Tone};

impl Prompt<'_> {
    /// A sealed replay would give away a league's puzzle, so the referee's link takes its place.
    pub(super) fn share(&mut self) -> Result<()> {
        ensure!(!self.session.is_practice(), "practice has no result to share");
        let record = self.last_finished("share")?;
        let title = player::title_of(self.session.home().catalog, &record);
        let (squares, tail) = match record.referee() {
            Some(claim) => {
                let link = self.session.league_game().and_then(|game| game.link());
                let daily = claim.daily();
                let title = Title { daily: Some(&daily), ..title };
                (self.out.painter.share(title, &record), link.map(str::to_owned))
            }
            None => (self.out.painter.share(title, &record), self.settings.proof(&record)),
        };
        self.offer(&(squares + &tail.map(|tail| format!("\n{tail}")).unwrap_or_default()));
        Ok(())
    }

    pub(super) fn challenge(&mut self) -> Result<()> {
        let own = self.session.known_record().filter(|_| self.session.league_game().is_none());
        let own =
            own.context("a league's puzzle cannot be passed on while others have it to play")?;
        let code = self.session.home().catalog.challenge(own.game(), own.clue().as_ref());
        let lead = "This gives a friend the same puzzle, without showing the answers:";
        self.out.say(Tone::Plain, lead);
        self.offer(
            &self.settings.link(&code).unwrap_or(format!("polydle play --challenge {code}")),
        );
        Ok(())
    }

    /// Shows text to be pasted elsewhere, so with no line broken, and copies it.
    fn offer(&mut self, text: &str) {
        self.out.page(text.lines().map(str::to_owned).collect());
        let note = match self.console.copy(text) {
            Copied::Yes => "Copied to the clipboard.",
            Copied::Perhaps => {
                "Your terminal was asked to copy this. If it did not, select the text."
            }
            Copied::No => return,
        };
        self.out.gap();
        self.out.say(Tone::Dim, note);
    }
}
