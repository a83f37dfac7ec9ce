//! Events as the reply of the JSON protocol.

use super::{Event, Session};
use crate::game::View;
use crate::protocol::{Advised, HintReply, Refused, Reply, Rival};
use crate::render;
use crate::review::Hint;

impl Session<'_> {
    /// The game as it stands, with what has happened since the last reply.
    pub(crate) fn reply(
        &mut self,
        refused: Option<Refused>,
        mut warn: impl FnMut(String),
    ) -> Reply {
        let mut reply = Reply { refused, ..Reply::of(self.record()) };
        reply.rival = self.plan().friend.as_ref().map(|it| Rival::of(it, &self.game().view()));
        for event in self.take_events() {
            match event {
                Event::Opened(notes) => {
                    reply.notes = notes.iter().map(ToString::to_string).collect()
                }
                Event::Hinted(hint) => reply.hint = Some(hint_reply(&self.game().view(), &hint)),
                Event::Warning(text) => warn(text),
                Event::Guessed | Event::Finished | Event::Abandoned(_) | Event::Closed => {}
            }
        }
        reply
    }
}

pub(crate) fn hint_reply(view: &View, hint: &Hint) -> HintReply {
    let lines: Vec<_> = render::hint(view, hint).into_iter().map(|(_, line)| line).collect();
    let boards = view.boards().iter().zip(&hint.possible);
    let guesses = hint.advice.iter().map(|advice| Advised {
        word: view.list().text(advice.ranked.word).to_owned(),
        bits: advice.ranked.bits,
        expected: advice.expected,
    });
    HintReply {
        step: hint.step,
        text: lines.join("\n"),
        candidates: boards.map(|(board, words)| board.is_open().then(|| words.len())).collect(),
        guesses: guesses.collect(),
    }
}
