//! The games at home as a server plays them. A file is locked only during an action, so that the
//! prompt can take turns with it, and a move that is not on the disk is not made.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use jiff::civil::Date;

use super::choose::Chooser;
use super::error::{Error, Result};
use super::home::{GameFile, Home, Keys, Resumed, SaveError, ScanDepth, Settings, random_token};
use super::json::notes;
use super::plan::not_allowed;
use super::step::{Attempt, LocalGame};
use super::{Answers, Event, Note, Plan, Snapshot};
use crate::catalog::Setup;
use polydle_core::protocol::{Action, NewGame};

/// Past this the least recently used loses its id. Its file stays, so it can be resumed.
const MAX_OPEN: usize = 128;
/// A game with no guess is handed out again for this long. After that its start would be wrong.
const FRESH_FOR: Duration = Duration::from_secs(600);
const OPEN_ELSEWHERE: &str = "this game is open in another polydle; leave it there to go on here";

/// The games that the server has given an id.
pub struct ServedGames<'a> {
    home: Home<'a>,
    /// The most recently used first.
    games: VecDeque<ServedGame<'a>>,
}

struct ServedGame<'a> {
    id: String,
    plan: Plan,
    local: LocalGame<'a>,
    /// An earlier daily that was unfinished when this one was opened.
    left_behind: Option<Date>,
    opened: Instant,
}

impl<'a> ServedGames<'a> {
    pub fn new(home: Home<'a>) -> Self {
        Self { home, games: VecDeque::new() }
    }

    /// Opens the game of a plan. A person is shown today's daily if it is finished.
    pub fn start(&mut self, plan: Plan, is_for_person: bool) -> Result<Snapshot> {
        let (game, events) = ServedGame::open(self.home, plan, is_for_person)?;
        Ok(self.hand_out(game).snapshot(events))
    }

    /// The game that a person plays after this one, with the settings as they are by now.
    pub fn start_over(&mut self, id: &str, settings: &Settings) -> Result<Snapshot> {
        let (home, ServedGame { plan, local, .. }) = (self.home, self.find(id)?);
        let mut plan = plan.resumed(local.kind(), home, settings).map_err(not_allowed)?;
        plan.set_hard(settings.hard);
        plan.player.clone_from(&settings.player);
        let plan = plan.next(&NewGame::default(), local.kind(), home)?;
        self.start(plan, false)
    }

    /// With no action, it only looks.
    pub fn act(&mut self, id: &str, action: Option<&Action>) -> Result<Snapshot> {
        let game = self.find(id)?;
        let outcome = match action {
            Some(Action::New(wanted)) => game.next(wanted).map(|(next, events)| {
                // The next game gets an id of its own, so that a stale tab cannot guess in it.
                self.take(|old| old.id == id && !old.local.record.game().is_begun());
                self.hand_out(next).snapshot(events)
            }),
            _ => game.act(action).map(|events| game.snapshot(events)),
        };
        let Err(error) = outcome else { return outcome };
        Ok(Snapshot { refused: Some(error.into_refusal()?), ..self.find(id)?.snapshot(Vec::new()) })
    }

    /// An id starts with its game's tag, so a finished game is found after a restart too, though
    /// its plan is no longer known.
    fn find(&mut self, id: &str) -> Result<&mut ServedGame<'a>> {
        let home = self.home;
        let game = self.take(|game| game.id == id).or_else(|| {
            let record = home.record(home.library(ScanDepth::Quick).with_tag(id)?).ok()?;
            let plan = Plan::new(Setup::of(record.game()), Answers::Random, &Settings::default());
            let (id, plan) = (id.to_owned(), Plan { is_borrowed: true, ..plan });
            let local = LocalGame::new(home, record, None, Attempt::Revisited);
            Some(ServedGame { id, plan, local, left_behind: None, opened: Instant::now() })
        });
        Ok(self.add(game.ok_or_else(|| Error::missing("game"))?))
    }

    /// A game that has an id already keeps it.
    fn hand_out(&mut self, new: ServedGame<'a>) -> &mut ServedGame<'a> {
        let record = &new.local.record;
        // A daily is opened afresh: the name that its file was to have may be taken by now.
        let is_fresher = record.game().is_begun() || record.header().daily.is_some();
        match self.take(|old| old.is_same_as(&new)) {
            Some(old) if is_fresher => self.add(ServedGame { id: old.id, ..new }),
            old => self.add(old.unwrap_or(new)),
        }
    }

    fn take(&mut self, is_wanted: impl FnMut(&ServedGame) -> bool) -> Option<ServedGame<'a>> {
        self.games.remove(self.games.iter().position(is_wanted)?)
    }

    fn add(&mut self, game: ServedGame<'a>) -> &mut ServedGame<'a> {
        self.games.truncate(MAX_OPEN - 1);
        self.games.push_front_mut(game)
    }
}

impl<'a> ServedGame<'a> {
    fn open(home: Home<'a>, plan: Plan, is_for_person: bool) -> Result<(Self, Vec<Event>)> {
        let (mut chooser, mut events) = (Chooser::new(home), Vec::new());
        let mut local = chooser.choose(&plan, None, &mut events).map_err(not_allowed)?;
        // A crash may have come before the closing lines.
        if local.record.game().outcome().is_some() {
            events.extend(local.save().err().map(|error| Event::Warning(error.to_string())));
        }
        local.file.iter_mut().for_each(GameFile::unlock);
        let date = |it: &Note| if let Note::LeftBehind(date) = it { Some(*date) } else { None };
        let left_behind = notes(&events).iter().find_map(date);
        if is_for_person && let Some(done) = chooser.finished_daily(&plan, &local.record) {
            (local, events) = (done, vec![Event::Opened(vec![Note::DailyDone])]);
        }
        let header = local.record.header();
        let started = header.started.filter(|_| header.daily.is_none()).map(|it| it.as_second());
        let id = Keys::of(local.record.game()).tag(started) + &random_token()?[..16];
        Ok((Self { id, plan, local, left_behind, opened: Instant::now() }, events))
    }

    /// Catches up with the file, and applies the action if there is one.
    fn act(&mut self, action: Option<&Action>) -> Result<Vec<Event>> {
        let events =
            self.catch_up().and_then(|()| action.map_or(Ok(Vec::new()), |it| self.apply(it)));
        self.local.file.iter_mut().for_each(GameFile::unlock);
        events
    }

    /// Gives up this game if it is under way, and opens the next.
    fn next(&mut self, wanted: &NewGame) -> Result<(Self, Vec<Event>)> {
        self.act(None)?;
        let (chooser, game) = (Chooser::new(self.local.home), self.local.record.game());
        let is_under_way = game.is_begun() && game.outcome().is_none();
        let plan = chooser.next_plan(&self.plan, wanted, (self.local.kind(), is_under_way))?;
        self.act(is_under_way.then_some(&Action::GiveUp))?;
        Self::open(chooser.home, plan, false)
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Event>> {
        let before = self.local.record.clone();
        let step = self.local.act(action)?;
        let Err(error) = step.saved else { return Ok(step.events) };
        self.local.file.iter_mut().for_each(|file| file.take_back(&before));
        self.local.record = before;
        Err(error.into())
    }

    fn catch_up(&mut self) -> Result<()> {
        let LocalGame { record: known, file, attempt, home, .. } = &mut self.local;
        let Some(file) = file.as_mut().filter(|_| known.game().outcome().is_none()) else {
            return Ok(());
        };
        let Some(path) = file.relock().err() else {
            file.add_early_hints(known);
            return Ok(());
        };
        let busy = Error::conflict(OPEN_ELSEWHERE);
        let (record, file) = match home.reopen(&path) {
            Resumed::Yes(record, file) => (record, Some(file)),
            Resumed::Busy | Resumed::Over => (home.finished(&path).ok_or(busy)?, None),
            Resumed::No(why) => return Err(Error::not_found(why)),
        };
        if !Keys::are_alike(record.game(), known.game()) {
            return Err(Error::not_found(format!("{} holds another game now", path.display())));
        }
        self.local = LocalGame::new(*home, record, file, *attempt);
        // A crash may have come before the closing lines.
        Ok(self.local.save()?)
    }

    /// Whether this game can be handed out in place of one that has just been opened.
    fn is_same_as(&self, other: &Self) -> bool {
        let (old, new) = (&self.local.record, &other.local.record);
        let is_same_puzzle = Keys::are_alike(old.game(), new.game());
        if new.game().is_begun() {
            let [old, new] = [self, other].map(|it| it.local.file.as_ref().map(GameFile::path));
            return is_same_puzzle && old == new;
        }
        let plans = [&self.plan, &other.plan];
        let are_random = plans.iter().all(|it| it.answers == Answers::Random);
        !old.game().is_begun()
            && (self.opened.elapsed() < FRESH_FOR || old.hints() > 0)
            && (is_same_puzzle || are_random)
            && Setup::of(old.game()).is_played_in(new.game())
            && old.header().player == new.header().player
            && old.clue() == new.clue()
            && plans[0].note == plans[1].note
            && plans.iter().all(|it| it.friend.is_none())
            && plans[0].is_borrowed == plans[1].is_borrowed
    }

    fn snapshot(&self, events: Vec<Event>) -> Snapshot {
        let (record, plan) = (&self.local.record, &self.plan);
        Snapshot {
            friend: plan.friend.clone(),
            is_challenge: plan.is_borrowed && plan.is_fixed(),
            place: plan.place.clone(),
            left_behind: self.left_behind.filter(|_| !record.game().is_begun()),
            events,
            ..Snapshot::new(self.id.clone(), record.clone())
        }
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        let lost = "that move was not made, because this game is not being saved";
        match error {
            SaveError::Taken => Self::not_found(error),
            _ => Self::unavailable(format!("{lost}: {error}")),
        }
    }
}
