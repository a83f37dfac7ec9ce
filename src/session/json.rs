//! Events as the reply of the JSON protocol.

use super::Event;
use crate::catalog::Catalog;
use crate::game::View;
use crate::protocol::{Advised, HintReply, Refused, Reply, Rival};
use crate::render;
use crate::replay::Record;
use crate::review::Hint;

/// A game as it stands after `events`, raced against `friend` if there is one.
pub(crate) fn reply(
    catalog: &Catalog,
    (record, friend): (&Record, Option<&Record>),
    events: &[Event],
    refused: Option<Refused>,
) -> Reply {
    let rival = friend.map(|friend| Rival::of(friend, &record.game().view()));
    let mut reply = Reply { refused, rival, ..Reply::of(record) };
    for event in events {
        match event {
            Event::Opened(notes) => reply.notes = notes.iter().map(ToString::to_string).collect(),
            Event::Hinted(step) => {
                let view = record.game().view();
                let hint = Hint::new(*step, &view, &catalog.solver(view.list()));
                reply.hint = Some(hint_reply(&view, &hint));
            }
            _ => {}
        }
    }
    reply
}

fn hint_reply(view: &View, hint: &Hint) -> HintReply {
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
