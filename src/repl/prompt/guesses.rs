//! Playing the words of a line.

use super::Prompt;
use crate::player::repeat_note;
use crate::repl::line::Command;
use crate::repl::wording::{refusal_text, sentence};
use polydle_core::protocol::{Action, Reason};
use polydle_core::text::excerpt;
use polydle_core::words::Word;
use polydle_view::Tone;
use polydle_view::theme::Occasion;

impl Prompt<'_> {
    /// Plays words in turn, up to the first that is refused.
    pub(super) fn guess_all(&mut self, words: &[&str]) {
        self.guess_until(words, |_, _| false);
    }

    /// As [`Prompt::guess_all`], but a person's word that was guessed before is held back, unless
    /// it is the one that was `held_back` last time.
    pub(super) fn guess_typed(&mut self, words: &[&str], held_back: &[String]) {
        let list = self.session.view().list().clone();
        let insisted = held_back.first().and_then(|word| list.find(word).ok());
        let is_live = self.console.is_live();
        self.guess_until(words, |place, word| is_live && (place > 0 || insisted != Some(word)));
    }

    /// Whether the word would be played, and has been before. If so, a note says it.
    fn hold_back(&mut self, word: Word) -> bool {
        let note = repeat_note(&self.session.view(), word).filter(|_| !self.session.is_over());
        note.inspect(|note| self.out.say(Tone::Accent, note)).is_some()
    }

    fn guess_until(&mut self, words: &[&str], may_hold_back: impl Fn(usize, Word) -> bool) {
        let list = self.session.view().list().clone();
        for (place, word) in words.iter().enumerate() {
            if list.find(word).is_ok_and(|word| may_hold_back(place, word) && self.hold_back(word))
            {
                self.held_back = words[place..].iter().map(ToString::to_string).collect();
                return;
            }
            let played = self.session.act(&Action::guess(word));
            self.narrate();
            let Err(refused) = played else { continue };
            let text = match refused.reason {
                // Another process began this daily, and the session has already warned.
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
