//! Starting games, and acting in them.

use std::sync::Arc;
use std::time::Duration;

use super::rulesets::identity;
use super::stored_game::{GameRow, STALE, StoredGame, check_quota};
use super::{Db, Error, PlayerId, Referee, Result, Role};
use crate::catalog::Setup;
use crate::player::client::OpenGame;
use crate::player::home::{Library, random_token};
use crate::player::{
    Answers, Event, NO_LEAGUE_HINTS, Note, Plan, Snapshot, random_puzzle, step, time_after,
};
use polydle_core::game::{Daily, Difficulty, Game, Puzzle};
use polydle_core::protocol::{Action, NewGame, Reason};
use polydle_core::replay::{self, Header, Record, RefereeClaim};

/// Letters in a game's id. Knowing one opens nothing, so it need only be unique.
const CODE_LENGTH: usize = 12;
const MAX_PRACTICE_A_DAY: usize = 5000;
const MAX_HINTS: usize = 1000;
/// Boards times guesses. Each guess loads and saves its whole game.
const MAX_CELLS: usize = 64 * 100;
/// How many of a member's latest games have answers that random practice avoids.
const RECENT_GAMES: i64 = 30;
const GUESTS_GAMES: &str = "A guest plays challenges only; ask for an invite to the league";

/// A game that is dealt, and not yet stored.
pub(super) struct NewRow {
    pub record: Record,
    /// A league game's ruleset. Practice games of one kind resume each other.
    pub kind: String,
    pub rival: Option<i64>,
}

impl Referee<'_> {
    /// Today's league game: the same one however often it is asked for.
    pub fn daily(&self, member: PlayerId, rules: Option<&str>, is_hard: bool) -> Result<Snapshot> {
        let setup = self.ruleset(rules)?;
        let (kind, mut rules) = (setup.rules.name.as_str(), setup.rules.clone());
        if is_hard {
            rules.difficulty = rules.difficulty.max(Difficulty::Hard);
        }
        let open = |db: &Db| {
            let date = self.now().date();
            let deal = |header| -> Result<_> {
                let seed = self.seed_of(db, setup, date, member)?;
                let game =
                    Game::new(rules.clone(), setup.list.clone(), Puzzle::Dealt { seed, deal: 0 });
                let mut record = Record::new(game.map_err(Error::bad_request)?, header);
                let league = self.name.clone();
                record.add_referee(&RefereeClaim { key: self.key, league, date });
                Ok(record)
            };
            let (attempt, day) = ("day = ? AND kind = ? AND player = ?", Daily::number_of(date));
            let Some(game) = self.games(db, attempt, (day, kind, member))?.pop() else {
                let row = NewRow { record: deal(self.header())?, kind: kind.into(), rival: None };
                return self.insert(db, member, Some(day), row);
            };
            // Until the first guess the mode may change, but not the time of the start.
            if !game.record.game().is_begun() && *game.record.game().rules() != rules {
                self.save(db, &game.row, &mut deal(game.record.header().clone())?)?;
            }
            Ok(game.row.code)
        };
        self.look(member, &self.write(open)?)
    }

    /// A game that counts for nothing: on the plan's puzzle if that is fixed, or else a random one.
    pub fn practise(&self, member: PlayerId, plan: &Plan) -> Result<Snapshot> {
        let chosen =
            if let Answers::Fixed(puzzle, _) = &plan.answers { Some(puzzle) } else { None };
        let mut row = self.deal(&plan.setup, chosen, &self.library(member, Some(RECENT_GAMES))?)?;
        row.record = row.record.with_clue(plan.clue.as_ref());
        self.look(member, &self.write(|db| self.resume_or_add(db, member, row))?)
    }

    fn deal(&self, setup: &Setup, chosen: Option<&Puzzle>, recent: &Library) -> Result<NewRow> {
        let puzzle =
            chosen.cloned().map_or_else(|| random_puzzle(setup, recent, self.system), Ok)?;
        if setup.rules.boards.saturating_mul(setup.rules.guesses) > MAX_CELLS {
            let why = format!("the limit here for boards times guesses is {MAX_CELLS}");
            return Err(Error::bad_request(why));
        }
        let sql = "SELECT count(*) FROM days WHERE NOT is_closed AND seed = ?";
        if let Some(Puzzle::Dealt { seed, .. }) = chosen
            && self.read(|db| db.count(sql, [seed.as_str()]))? > 0
        {
            return Err(Error::forbidden("this is a league puzzle, and its day is not closed"));
        }
        let game = setup.game(puzzle).map_err(Error::bad_request)?;
        let kind = if chosen.is_some() { replay::challenge(&game) } else { identity(game.clone()) };
        Ok(NewRow { record: Record::new(game, self.header()), kind, rival: None })
    }

    /// That of a game which starts now.
    pub(super) fn header(&self) -> Header {
        Header { started: Some(self.now().timestamp()), ..Header::default() }
    }

    /// The id of the player's open practice game of this kind, or else of a new one.
    pub(super) fn resume_or_add(&self, db: &Db, player: PlayerId, row: NewRow) -> Result<String> {
        let sql = "SELECT code FROM games WHERE player = ? AND kind = ? AND NOT is_over";
        if let Some(code) = db.get(sql, (player, &row.kind))? {
            return Ok(code);
        }
        let sql =
            "SELECT count(*) FROM games WHERE player = ?1 AND started BETWEEN ?2 - 86400 AND ?2";
        if db.count(sql, (player, self.now().timestamp().as_second()))? >= MAX_PRACTICE_A_DAY {
            return Err(Error::limit(MAX_PRACTICE_A_DAY, "practice games a day"));
        }
        let code = self.insert(db, player, None, row)?;
        check_quota(db, player).map(|()| code)
    }

    fn insert(&self, db: &Db, player: PlayerId, day: Option<i64>, row: NewRow) -> Result<String> {
        let started = row.record.header().started.map(|time| time.as_second());
        let code = random_token()?[..CODE_LENGTH].to_owned();
        let sql = "INSERT INTO games (code, player, started, day, kind, rival, replay) VALUES (?, ?, ?, ?, ?, ?, ?)";
        db.run(sql, (&code, player, started, day, row.kind, row.rival, row.record.to_string()))?;
        Ok(code)
    }

    fn snapshot(&self, StoredGame { row, record }: StoredGame) -> Result<Snapshot> {
        let load = |id| self.database.read(|db| Ok(self.game(db, "id = ?", [id])?.record));
        Ok(Snapshot {
            friend: row.rival.map(load).transpose()?.map(Into::into),
            league: record.referee().map(|claim| claim.daily()),
            is_challenge: row.is_challenge,
            events: Vec::from_iter(row.is_lapsed.then(|| Event::Opened(vec![Note::Lapsed]))),
            ..Snapshot::new(row.code, record)
        })
    }

    /// Another player's game is reported as missing.
    pub(super) fn own_game(&self, player: PlayerId, id: &str) -> Result<StoredGame> {
        let game = self.read(|db| self.game(db, "code = ? AND player = ?", (id, player)))?;
        let lapsed = game.league_day().filter(|_| game.row.is_lapsed);
        self.note_reveals(Some(player), lapsed.as_slice());
        Ok(game)
    }

    pub fn look(&self, player: PlayerId, id: &str) -> Result<Snapshot> {
        self.snapshot(self.own_game(player, id)?)
    }

    /// A member's league games that are not over, the oldest first.
    pub fn unfinished(&self, member: PlayerId) -> Result<Vec<OpenGame>> {
        let sql = "SELECT code, kind, day FROM games WHERE player = ? AND NOT is_over AND day <= ? ORDER BY day";
        let games = self.read(|db| db.rows(sql, [member, self.today()]))?.into_iter();
        let open = |(id, rules, day): (_, String, _)| {
            Some(OpenGame { id, rules: rules.parse().ok()?, date: Daily::date_of(day)? })
        };
        Ok(games.filter_map(open).collect())
    }

    /// The first ruleset whose game of today the member has yet to finish.
    pub fn waiting(&self, member: PlayerId) -> Result<Option<&Setup>> {
        let sql = "SELECT kind FROM games WHERE day = ? AND player = ? AND is_over";
        let done = self.read(|db| db.rows::<(String,)>(sql, [self.today(), member]))?;
        Ok(self.rulesets.iter().find(|it| done.iter().all(|done| done.0 != it.rules.name.as_str())))
    }

    pub fn act(&self, role: Role, id: &str, action: &Action) -> Result<Snapshot> {
        let (Role::Member(player) | Role::Guest(player)) = role else {
            return Err(Error::missing("game"));
        };
        let save = |row: &GameRow, record: &mut Record| self.write(|db| self.save(db, row, record));
        self.retrying(player, || {
            let mut game = self.own_game(player, id)?;
            let outcome = match action {
                Action::New(_) if role != Role::Member(player) => Err(not_allowed(GUESTS_GAMES)),
                Action::New(wanted) => match self.next(&mut game, wanted) {
                    Ok(next) => return self.look(player, &next),
                    Err(error) => Err(error),
                },
                _ => self.apply(&mut game, action, save),
            };
            Ok(match outcome {
                Ok(events) => Snapshot { events, ..self.snapshot(game)? },
                Err(why) => Snapshot { refused: Some(why.into_refusal()?), ..self.snapshot(game)? },
            })
        })
    }

    /// Runs `change`, which loads and saves a game of the player's, until the save is not stale.
    /// One player's changes take turns, so only a rename or a day's closing causes a retry.
    pub(super) fn retrying<T>(&self, id: PlayerId, change: impl Fn() -> Result<T>) -> Result<T> {
        let player_lock = Arc::clone(self.player_locks.lock().entry(id).or_default());
        let _turn = player_lock.lock();
        loop {
            match change() {
                Err(error) if error.message == STALE => {}
                outcome => return outcome,
            }
        }
    }

    fn apply(
        &self,
        StoredGame { row, record }: &mut StoredGame,
        action: &Action,
        save: impl FnOnce(&GameRow, &mut Record) -> Result<()>,
    ) -> Result<Vec<Event>> {
        let now = self.now().timestamp().as_millisecond();
        let since = |then: Option<i64>| {
            Duration::from_millis((now - then.unwrap_or(now)).try_into().unwrap_or(0))
        };
        // A league game's clock runs from its start, with no break. Practice is timed as at home.
        let time = match row.day {
            Some(_) => since(record.header().started.map(|it| it.as_millisecond())).into(),
            None => time_after(record, since(row.moved)),
        };
        match action {
            Action::Hint if row.day.is_some() => return Err(not_allowed(NO_LEAGUE_HINTS)),
            Action::Hint if record.hints() < MAX_HINTS => {}
            Action::Hint => return Err(not_allowed("That is too many hints")),
            _ => row.moved = Some(now),
        }
        let step = match step(record, action, time, |record| save(row, record)) {
            Err(_) if row.is_lapsed => Err(Reason::Over.because(Note::Lapsed)),
            step => step,
        }?;
        step.saved.map(|()| step.events)
    }

    /// The id of a practice game of the same rules. One that is under way is given up for it.
    fn next(&self, old: &mut StoredGame, wanted: &NewGame) -> Result<String> {
        let game = old.record.game();
        let puzzle = wanted.puzzle(game.list())?;
        let next = self.deal(&Setup::of(game), puzzle.as_ref(), &Library::default());
        let next =
            next.map_err(|error| if error.status < 500 { not_allowed(error) } else { error })?;
        let (is_begun, is_over) = (game.is_begun(), game.outcome().is_some());
        self.write(|db| {
            if !is_begun && old.row.day.is_none() {
                old.delete(db)?;
            } else if is_begun && !is_over {
                self.apply(old, &Action::GiveUp, |row, record| self.save(db, row, record))?;
            }
            self.resume_or_add(db, old.row.player, next)
        })
    }
}

fn not_allowed(why: impl std::fmt::Display) -> Error {
    Reason::NotAllowed.because(why).into()
}
