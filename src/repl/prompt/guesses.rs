//! Playing the words of a line, or a bot's.

use std::io::{Write, stderr};

use anyhow::Result;

use super::{Prompt, refusal_text, sentence};
use crate::bots::BotSpec;
use crate::player::repeat_note;
use crate::repl::line::Command;
use crate::repl::output::paragraph;
use polydle_core::protocol::{Action, Reason};
use polydle_core::text::excerpt;
use polydle_view::Tone;
use polydle_view::theme::Occasion;

impl Prompt<'_> {
    /// Plays words in turn, up to the first that is refused. A person's word that was guessed before
    /// is held back with those after it, unless it comes first and is the one that they `insist` on.
    pub(super) fn guess_all(&mut self, words: &[&str], insist: Option<&str>) {
        let list = self.session.view().list().clone();
        let insisted = insist.and_then(|word| list.find(word).ok());
        for (place, word) in words.iter().enumerate() {
            let doubted = list.find(word).ok().filter(|&it| place > 0 || insisted != Some(it));
            let doubted = doubted.filter(|_| self.console.is_live() && !self.session.is_over());
            if let Some(note) = doubted.and_then(|word| repeat_note(&self.session.view(), word)) {
                self.held_back = words[place..].join(" ");
                return self.out.say(Tone::Accent, &note);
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
            self.announce(Occasion::Refused, &text, "");
            // A newcomer types `help` or `quit` without the colon.
            let meant = Command::named(word).filter(|_| refused.reason != Reason::Illegal);
            if let Some(command) = meant.filter(|_| place == 0) {
                self.out.say(Tone::Dim, &format!("For the command, type :{}", command.name()));
            }
            return;
        }
    }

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
        self.guess_all(&[list.text(word)], Some(list.text(word)));
        let (name, word) = (bot.label(), list.capitals(word));
        let text = format!("{name} plays {word}, which counts as a hint.");
        self.out.reply.lines.splice(..0, paragraph(&self.out.painter, Tone::Plain, &text));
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
