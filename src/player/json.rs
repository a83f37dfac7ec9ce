//! Events as the reply of the JSON protocol.

use serde::{Deserialize, Serialize};

use super::{Event, Note, Session};
use crate::catalog::Catalog;
use polydle_core::game::View;
use polydle_core::protocol::{Advised, HintReply, LeagueDay, Refused, Reply, Rival};
use polydle_core::replay::Record;
use polydle_solver::Objective;
use polydle_solver::review::Hint;

/// A served game just after a request. It holds the answers, and is never sent as it is.
pub struct Snapshot {
    pub id: String,
    pub record: Record,
    pub friend: Option<std::sync::Arc<Record>>,
    /// Whether its puzzle and rules are somebody else's.
    pub is_challenge: bool,
    pub place: Option<super::Place>,
    /// An unfinished daily, which this game's first guess would make a loss.
    pub left_behind: Option<jiff::civil::Date>,
    pub events: Vec<Event>,
    pub refused: Option<Refused>,
    /// The day of a referee's league that it counts for.
    pub league: Option<polydle_core::game::Daily>,
}

impl Snapshot {
    pub fn new(id: String, record: Record) -> Self {
        let (friend, is_challenge, place, left_behind, events, refused, league) =
            Default::default();
        Self { id, record, friend, is_challenge, place, left_behind, events, refused, league }
    }
}

/// A server's reply. The page also gets a `view`, with markup.
#[derive(Serialize, Deserialize)]
pub struct GameReply<View = ()> {
    pub id: String,
    #[serde(flatten)]
    pub reply: Reply,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
}

/// A game as it stands after `events`, raced against `friend` if there is one. A hint plays
/// for `objective`.
pub fn reply(
    catalog: &Catalog,
    (record, friend): (&Record, Option<&Record>),
    events: &[Event],
    refused: Option<Refused>,
    objective: impl FnOnce() -> Objective,
) -> Reply {
    let rival = friend.map(|friend| Rival::of(friend, &record.game().view()));
    let step = |event: &Event| if let Event::Hinted(step) = event { Some(*step) } else { None };
    let hint = events.iter().rev().find_map(step).map(|step| {
        let view = record.game().view();
        hint_reply(&view, &Hint::new(step, &view, &catalog.solver(view.list()), objective()))
    });
    Reply { refused, rival, hint, notes: worded(events), ..Reply::of(record) }
}

/// As [`reply`], for a session's game wherever that is kept.
pub fn current_reply(session: &Session, events: &[Event], refused: Option<Refused>) -> Reply {
    let (catalog, friend) = (session.home().catalog, session.plan().friend.as_deref());
    let objective = || session.home().usable_settings().0.by;
    let mut reply = match session.known_record() {
        Some(record) => reply(catalog, (record, friend), events, refused, objective),
        None => Reply { refused, notes: worded(events), ..Reply::of_view(&session.view()) },
    };
    if let Some(game) = session.league_game() {
        reply.league = LeagueDay::of(&game.daily);
        reply.link.clone_from(&game.link);
    }
    reply
}

/// Those of the game that was opened last.
pub fn notes(events: &[Event]) -> &[Note] {
    match events.iter().rfind(|event| matches!(event, Event::Opened(_))) {
        Some(Event::Opened(notes)) => notes,
        _ => &[],
    }
}

fn worded(events: &[Event]) -> Vec<String> {
    notes(events).iter().map(Note::to_string).collect()
}

fn hint_reply(view: &View, hint: &Hint) -> HintReply {
    let lines: Vec<_> = polydle_view::hint(view, hint).into_iter().map(|(_, line)| line).collect();
    let boards = view.boards().iter().zip(&hint.possible);
    let guesses = hint.offers.iter().filter(|offer| !offer.is_risky).map(|offer| Advised {
        word: view.list().text(offer.word).to_owned(),
        bits: offer.bits,
        expected: offer.guesses,
    });
    HintReply {
        step: hint.step,
        text: lines.join("\n"),
        candidates: boards.map(|(board, words)| board.is_open().then(|| words.len())).collect(),
        guesses: guesses.collect(),
    }
}
