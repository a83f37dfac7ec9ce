//! Starting games, and acting in them.

use std::time::Duration;

use jiff::civil::Date;

use super::error::{Error, Result, invalid};
use super::rulesets::identity;
use super::store::Db;
use super::stored_game::{StoredGame, check_quota};
use super::{PlayerId, Referee, Role};
use crate::catalog::Setup;
use crate::game::{Daily, Difficulty, Game, Puzzle};
use crate::home::random_token;
use crate::protocol::{Action, NewGame, Reason, Refused};
use crate::replay::{self, Header, PlayTime, Record, RefereeClaim};
use crate::session::{Event, moves};

/// Letters in a game's id. Knowing one opens nothing, so it need only be unique.
const CODE_LENGTH: usize = 12;
const MAX_PRACTICE_A_DAY: usize = 5000;
const MAX_HINTS: usize = 1000;
/// Boards times guesses. Each guess loads and saves its whole game.
const MAX_CELLS: usize = 64 * 100;

/// A game after a request. Its record holds the answers.
pub(crate) struct Played {
    pub id: String,
    pub record: Record,
    pub rival: Option<Record>,
    /// The day of a league game.
    pub date: Option<Date>,
    pub events: Vec<Event>,
    pub refused: Option<Refused>,
}

/// A game that counts for nothing.
pub(crate) struct Practice {
    pub setup: Setup,
    /// With none, a random one.
    pub puzzle: Option<Puzzle>,
}

/// A game that is dealt, and not yet stored.
pub(super) struct NewRow {
    pub game: Game,
    /// A league game's ruleset. Practice games of one kind resume each other.
    pub kind: String,
    pub date: Option<Date>,
    pub rival: Option<i64>,
}

impl Referee<'_> {
    /// Today's league game: the same one however often it is asked for.
    pub(crate) fn daily(
        &self,
        member: PlayerId,
        rules: Option<&str>,
        is_hard: bool,
    ) -> Result<Played> {
        let setup = self.ruleset(rules)?;
        let (kind, mut rules) = (setup.rules.name.as_str(), setup.rules.clone());
        if is_hard {
            rules.difficulty = rules.difficulty.max(Difficulty::Hard);
        }
        let open = |db: &Db| {
            let date = self.now().date();
            let deal = || {
                let puzzle =
                    Puzzle::Dealt { seed: self.seed_of(db, setup, date, member)?, deal: 0 };
                Game::new(rules.clone(), setup.list.clone(), puzzle).map_err(invalid)
            };
            let attempt = (Daily::number_of(date), kind, member);
            let Some(mut game) =
                self.games(db, "day = ? AND kind = ? AND player = ?", attempt)?.pop()
            else {
                let row =
                    NewRow { game: deal()?, kind: kind.into(), date: Some(date), rival: None };
                return self.insert(db, member, row);
            };
            // Until the first guess the mode may change, but not the time of the start.
            if !game.record.game().is_begun() && *game.record.game().rules() != rules {
                game.record = self.record_of(deal()?, game.record.header().clone(), Some(date));
                self.save(db, &mut game)?;
            }
            Ok(game.code)
        };
        self.look(member, &self.write(open)?)
    }

    pub(crate) fn practise(&self, member: PlayerId, practice: &Practice) -> Result<Played> {
        let row = self.deal(practice)?;
        self.look(member, &self.write(|db| self.resume_or_insert(db, member, row))?)
    }

    fn deal(&self, Practice { setup, puzzle: chosen }: &Practice) -> Result<NewRow> {
        let puzzle = match chosen {
            Some(puzzle) => puzzle.clone(),
            None if setup.rules.adversary => Puzzle::Adversary,
            None => Puzzle::Dealt { seed: self.system.random_seed()?, deal: 0 },
        };
        if setup.rules.boards.saturating_mul(setup.rules.guesses) > MAX_CELLS {
            return Err(invalid(format!("the limit here for boards times guesses is {MAX_CELLS}")));
        }
        let sql = "SELECT count(*) FROM days WHERE NOT is_closed AND seed = ?";
        if let Some(Puzzle::Dealt { seed, .. }) = chosen
            && self.read(|db| db.count(sql, [seed.as_str()]))? > 0
        {
            return Err(Error::Forbidden("this is a league puzzle, and its day is not closed"));
        }
        let game = Game::new(setup.rules.clone(), setup.list.clone(), puzzle).map_err(invalid)?;
        let kind = if chosen.is_some() { replay::challenge(&game) } else { identity(game.clone()) };
        Ok(NewRow { game, kind, date: None, rival: None })
    }

    /// The id of the player's open practice game of this kind, or else of a new one.
    pub(super) fn resume_or_insert(
        &self,
        db: &Db,
        player: PlayerId,
        row: NewRow,
    ) -> Result<String> {
        let sql = "SELECT code FROM games WHERE player = ? AND kind = ? AND NOT is_over";
        if let Some(code) = db.get(sql, (player, &row.kind))? {
            return Ok(code);
        }
        let sql =
            "SELECT count(*) FROM games WHERE player = ?1 AND started BETWEEN ?2 - 86400 AND ?2";
        if db.count(sql, (player, self.now().timestamp().as_second()))? >= MAX_PRACTICE_A_DAY {
            return Err(Error::Limit(MAX_PRACTICE_A_DAY, "practice games a day"));
        }
        let code = self.insert(db, player, row)?;
        check_quota(db, player).map(|()| code)
    }

    fn insert(&self, db: &Db, player: PlayerId, row: NewRow) -> Result<String> {
        let started = self.now().timestamp();
        let header = Header { started: Some(started), ..Header::default() };
        let replay = self.record_of(row.game, header, row.date).to_string();
        let (code, day) =
            (random_token()?[..CODE_LENGTH].to_owned(), row.date.map(Daily::number_of));
        db.run(
            "INSERT INTO games (code, player, started, day, kind, rival, replay) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (&code, player, started.as_second(), day, row.kind, row.rival, replay),
        )?;
        Ok(code)
    }

    fn record_of(&self, game: Game, header: Header, date: Option<Date>) -> Record {
        let mut record = Record::new(game, header);
        if let Some(date) = date {
            record.add_referee(&RefereeClaim { key: self.key, league: self.name.clone(), date });
        }
        record
    }

    fn played(&self, game: StoredGame) -> Result<Played> {
        let load = |id| self.store.read(|db| Ok(self.game(db, "id = ?", [id])?.record));
        let (rival, date) = (game.rival.map(load).transpose()?, game.day.and_then(Daily::date_of));
        let StoredGame { code: id, record, .. } = game;
        Ok(Played { id, record, rival, date, events: Vec::new(), refused: None })
    }

    /// Another player's game is reported as missing.
    pub(super) fn own_game(&self, player: PlayerId, id: &str) -> Result<StoredGame> {
        let game = self.read(|db| self.game(db, "code = ? AND player = ?", (id, player)))?;
        self.note_reveals(Some(player), game.league_day().filter(|_| game.is_lapsed).as_slice());
        Ok(game)
    }

    pub(crate) fn look(&self, player: PlayerId, id: &str) -> Result<Played> {
        self.played(self.own_game(player, id)?)
    }

    /// The ids, rulesets and days of a member's league games that are not over, the oldest first.
    pub(crate) fn unfinished(&self, member: PlayerId) -> Result<Vec<(String, String, Date)>> {
        let sql = "SELECT code, kind, day FROM games WHERE player = ? AND NOT is_over AND day <= ? ORDER BY day";
        let games = self.read(|db| db.rows(sql, [member, self.today()]))?.into_iter();
        Ok(games.filter_map(|(id, rules, day)| Some((id, rules, Daily::date_of(day)?))).collect())
    }

    pub(crate) fn act(&self, role: Role, id: &str, action: &Action) -> Result<Played> {
        let (Role::Member(player) | Role::Guest(player)) = role else {
            return Err(Error::Missing("game"));
        };
        self.retrying(player, || {
            let mut game = self.own_game(player, id)?;
            let outcome = match action {
                Action::New(wanted) if role == Role::Member(player) => {
                    match self.next(&mut game, wanted)? {
                        Ok(next) => return self.look(player, &next),
                        Err(refused) => Err(refused),
                    }
                }
                _ => self.apply(&mut game, action),
            };
            if outcome.as_ref().is_ok_and(|events| !events.is_empty()) {
                self.write(|db| self.save(db, &mut game))?;
            }
            let refused = outcome.as_ref().err().cloned();
            Ok(Played { events: outcome.unwrap_or_default(), refused, ..self.played(game)? })
        })
    }

    fn apply(
        &self,
        game: &mut StoredGame,
        action: &Action,
    ) -> std::result::Result<Vec<Event>, Refused> {
        let (time, record) = (Some(self.play_time(&game.record)), &mut game.record);
        let forbid = |why| Err(Reason::NotAllowed.because(why));
        let event = match action {
            Action::Guess { word, turn } if !moves::is_due(record, word, *turn)? => {
                return Ok(Vec::new());
            }
            Action::Guess { word, .. } => {
                record.guess(word, time).map(|()| Some(Event::Guessed))?
            }
            Action::Hint if game.day.is_some() => {
                return forbid("There are no hints in a league game");
            }
            Action::Hint if record.hints() >= MAX_HINTS => return forbid("That is too many hints"),
            Action::Hint => Some(Event::Hinted(moves::take_help(record)?)),
            Action::GiveUp => record.give_up(time).map(|()| None)?,
            Action::New(_) => {
                return forbid("A guest plays challenges only; ask for an invite to the league");
            }
        };
        Ok(event.into_iter().chain(record.game().outcome().map(|_| Event::Finished)).collect())
    }

    /// The id of a practice game of the same rules. One that is under way is given up for it.
    fn next(
        &self,
        game: &mut StoredGame,
        wanted: &NewGame,
    ) -> Result<std::result::Result<String, Refused>> {
        let old = game.record.game();
        let practice = match wanted.puzzle(old.list()) {
            Ok(puzzle) => Practice { setup: Setup::of(old), puzzle },
            Err(refused) => return Ok(Err(refused)),
        };
        let row = match self.deal(&practice) {
            Err(why @ (Error::Invalid(_) | Error::Forbidden(_))) => {
                return Ok(Err(Reason::NotAllowed.because(why)));
            }
            dealt => dealt?,
        };
        self.write(|db| {
            if !game.record.game().is_begun() && game.day.is_none() {
                game.delete(db)?;
            } else if self.apply(game, &Action::GiveUp).is_ok() {
                self.save(db, game)?;
            }
            self.resume_or_insert(db, game.player, row).map(Ok)
        })
    }

    /// Since the game's start, by the server's clock.
    fn play_time(&self, record: &Record) -> PlayTime {
        let now = self.now().timestamp();
        let millis = now.as_millisecond() - record.header().started.unwrap_or(now).as_millisecond();
        Duration::from_millis(millis.try_into().unwrap_or(0)).into()
    }
}
