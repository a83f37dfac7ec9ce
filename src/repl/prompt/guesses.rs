//! Playing the words of a line.

use super::Prompt;
use crate::protocol::{Action, Reason};
use crate::render::Tone;
use crate::repl::line::Command;
use crate::repl::wording::{refusal_text, sentence};
use crate::text::excerpt;
use crate::theme::Occasion;

impl Prompt<'_> {
    /// Plays words in turn, up to the first that is refused.
    pub(super) fn guess_all(&mut self, words: &[&str]) {
        for (place, word) in words.iter().enumerate() {
            let played = self.session.act(&Action::guess(word));
            self.narrate();
            let Err(refused) = played else { continue };
            let text = match refused.reason {
                // A warning has said why.
                Reason::NotAllowed if self.session.league_game().is_none() => return,
                // These are no fault of the word, so no theme rewords them.
                Reason::NotAllowed | Reason::Unavailable => {
                    return self.out.say(Tone::Bad, &sentence(&refused.message));
                }
                Reason::WrongTurn => {
                    return self.out.say(Tone::Bad, &format!("{} was not played.", excerpt(word)));
                }
                reason if reason == Reason::Over || words.len() == 1 => refusal_text(&refused),
                _ if place + 1 == words.len() => format!("{refused}: {}", excerpt(word)),
                _ => format!("{refused}: {}. The words after it were not played.", excerpt(word)),
            };
            self.narrator().announce(Occasion::Refused, &text, "");
            // A newcomer types `help` or `quit` without the colon.
            let meant = Command::named(word).filter(|_| refused.reason != Reason::Illegal);
            if let Some(command) = meant.filter(|_| place == 0) {
                self.out.say(Tone::Dim, &format!("For the command, type :{}", command.name()));
            }
            return;
        }
    }
}
