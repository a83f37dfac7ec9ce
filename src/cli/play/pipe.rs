//! `polydle play --json`: one reply for each line.

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::output;
use crate::player::{self, Event, Session};
use crate::repl::line::{LineError, MAX_LINE};
use crate::repl::{Notices, PlainInput, say_if_killed};
use polydle_core::protocol::{Action, BotMessage, Reason, Refused, Reply};

/// Plays until the input ends. With `hello`, a bot's first message comes before the first reply.
pub(super) fn play(mut session: Session, hello: bool, notices: &Notices) -> Result<()> {
    let greet = || output::print_json(&BotMessage::hello(&session.view(), None));
    let greeted = if hello { greet() } else { Ok(()) };
    let conversation = greeted.and_then(|()| converse(&mut session, notices));
    let left = session.leave();
    report(&mut session, None);
    left.and(conversation.map_err(Into::into))
}

fn converse(session: &mut Session, notices: &Notices) -> io::Result<()> {
    let (mut input, mut out, mut refused) =
        (PlainInput::new(), io::BufWriter::new(io::stdout()), None);
    loop {
        say_if_killed(session.unsaved_message());
        notices.take().iter().for_each(output::warning);
        output::json(&mut out, &report(session, refused))?;
        out.flush()?;
        let action = match input.read()? {
            None => return Ok(()),
            Some(line) if line.len() > MAX_LINE => {
                Err(Reason::BadRequest.because(LineError::TooLong))
            }
            Some(line) => Action::from_line(&line),
        };
        refused = action.and_then(|action| session.act(&action)).err();
    }
}

/// The reply to all that has happened since the last. Warnings go to standard error.
fn report(session: &mut Session, refused: Option<Refused>) -> Reply {
    let events = session.take_events();
    for event in &events {
        if let Event::Warning(text) = event {
            output::warning(text);
        }
    }
    player::current_reply(session, &events, refused)
}
