//! Guesses, and what is shown of them.

use super::columns;
use super::console::{Reply, wrap};
use super::line::Command;
use super::session::Session;
use crate::game::Refusal;
use crate::render::{Event, Tone};
use crate::text::{count, excerpt};

impl Session<'_> {
    /// Plays words in turn, up to the first that is refused.
    pub(super) fn guess_all(&mut self, words: &[&str]) {
        for (place, word) in words.iter().enumerate() {
            if let Err(refusal) = self.sitting.guess(word) {
                self.announce(Event::Refused, &explain(&refusal, words, place));
                if place == 0 && !matches!(refusal, Refusal::Breach(_)) {
                    self.point_to_command(word);
                }
                return;
            }
            // Nothing of a move is shown until it is on the disk.
            if !self.save() {
                return;
            }
            if self.paints() {
                self.reveal_move();
            } else {
                self.transcribe_move();
            }
            if self.sitting.is_over() {
                self.conclude();
            }
        }
    }

    /// A newcomer types `help` or `quit` without the colon.
    fn point_to_command(&mut self, word: &str) {
        if let Some(command) = Command::named(word) {
            self.say(Tone::Dim, &format!("For the command, type :{}", command.name()));
        }
    }

    fn reveal_move(&mut self) {
        self.reply = Reply { reveals: self.settings.animation, ..Reply::default() };
        let view = self.sitting.game().view();
        let turn = Some(view.history().len());
        let solved = view.boards().iter().position(|board| board.solved_at() == turn);
        if let Some(board) = solved.filter(|_| !self.sitting.is_over()) {
            self.announce(Event::Solved, &format!("Board {} solved!", board + 1));
        }
    }

    fn transcribe_move(&mut self) {
        let (scene, console) = self.stage();
        let mut lines = scene.turn(scene.view.history().len() - 1, columns());
        if !scene.is_over() {
            if console.is_teletype() {
                lines.extend(scene.painter.keyboard(&scene.view, columns()));
            }
            let left = count(scene.view.guesses_left(), "guess", "guesses");
            lines.push(scene.painter.paint(Tone::Dim, &format!("{left} left")));
        }
        self.reply.lines.extend(lines);
    }

    /// Says something that the theme may put in its own words.
    fn announce(&mut self, event: Event, text: &str) {
        let text = self.painter.say(event, &self.sitting.game().view(), text);
        self.reply.lines.extend(wrap(&text, columns()));
    }
}

/// Why a move is refused, and what to do if no other would be taken either.
pub(super) fn refusal_text(refusal: &Refusal) -> String {
    match refusal {
        Refusal::GameOver => format!("{refusal}. Enter starts the next one."),
        _ => refusal.to_string(),
    }
}

/// Why the word at `place` of a line was refused.
fn explain(refusal: &Refusal, words: &[&str], place: usize) -> String {
    let word = excerpt(words[place]);
    if words.len() == 1 || *refusal == Refusal::GameOver {
        refusal_text(refusal)
    } else if place + 1 == words.len() {
        format!("{refusal}: {word}")
    } else {
        format!("{refusal}: {word}. The words after it were not played.")
    }
}
