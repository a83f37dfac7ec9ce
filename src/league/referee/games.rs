//! Starting games, and acting in them.

use jiff::civil::Date;

use super::database::Db;
use super::error::{Error, Result, invalid};
use super::rulesets::identity;
use super::stored_game::{StoredGame, check_quota};
use super::{PlayerId, Referee, Role};
use crate::catalog::Setup;
use crate::player::home::{Library, random_token};
use crate::player::{Snapshot, Step, random_puzzle};
use polydle_core::game::{Daily, Difficulty, Game, Puzzle};
use polydle_core::protocol::{Action, NewGame, Reason, Refused};
use polydle_core::replay::{self, Clue, Header, Record, RefereeClaim};

/// Letters in a game's id. Knowing one opens nothing, so it need only be unique.
const CODE_LENGTH: usize = 12;
const MAX_PRACTICE_A_DAY: usize = 5000;
/// Boards times guesses. Each guess loads and saves its whole game.
const MAX_CELLS: usize = 64 * 100;
/// How many of a member's latest games have answers that random practice avoids.
const RECENT_GAMES: i64 = 30;

/// A game that counts for nothing.
pub(crate) struct Practice {
    pub setup: Setup,
    /// With none, a random one.
    pub puzzle: Option<Puzzle>,
    pub clue: Option<Clue>,
}

/// A game that is dealt, and not yet stored.
pub(super) struct NewRow {
    pub game: Game,
    pub clue: Option<Clue>,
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
    ) -> Result<Snapshot> {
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
                let row = NewRow {
                    game: deal()?,
                    clue: None,
                    kind: kind.into(),
                    date: Some(date),
                    rival: None,
                };
                return self.insert(db, member, row);
            };
            // Until the first guess the mode may change, but not the time of the start.
            if !game.record.game().is_begun() && *game.record.game().rules() != rules {
                game.record = self.record_of(deal()?, game.record.header().clone(), Some(date));
                self.save(db, &game.row, &mut game.record)?;
            }
            Ok(game.row.code)
        };
        self.look(member, &self.write(open)?)
    }

    pub(crate) fn practise(&self, member: PlayerId, practice: &Practice) -> Result<Snapshot> {
        let row = self.deal(practice, &self.library(member, Some(RECENT_GAMES))?)?;
        self.look(member, &self.write(|db| self.resume_or_insert(db, member, row))?)
    }

    fn deal(
        &self,
        Practice { setup, puzzle: chosen, clue }: &Practice,
        recent: &Library,
    ) -> Result<NewRow> {
        let puzzle = match chosen {
            Some(puzzle) => puzzle.clone(),
            None => random_puzzle(setup, recent, self.system)?,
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
        Ok(NewRow { game, clue: clue.clone(), kind, date: None, rival: None })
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
        let replay =
            self.record_of(row.game, header, row.date).with_clue(row.clue.as_ref()).to_string();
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

    fn snapshot(&self, game: StoredGame) -> Result<Snapshot> {
        let load = |id| self.database.read(|db| Ok(self.game(db, "id = ?", [id])?.record));
        let (StoredGame { row, record }, league) = (game, Some(self.name.clone()));
        Ok(Snapshot {
            place: None,
            left_behind: None,
            friend: row.rival.map(load).transpose()?.map(Into::into),
            league: row.day.and_then(Daily::date_of).map(|date| Daily { date, game: 1, league }),
            is_challenge: row.is_challenge,
            id: row.code,
            record,
            events: Vec::new(),
            refused: None,
        })
    }

    /// Another player's game is reported as missing.
    pub(super) fn own_game(&self, player: PlayerId, id: &str) -> Result<StoredGame> {
        let game = self.read(|db| self.game(db, "code = ? AND player = ?", (id, player)))?;
        self.note_reveals(
            Some(player),
            game.league_day().filter(|_| game.row.is_lapsed).as_slice(),
        );
        Ok(game)
    }

    pub(crate) fn look(&self, player: PlayerId, id: &str) -> Result<Snapshot> {
        self.snapshot(self.own_game(player, id)?)
    }

    /// The ids, rulesets and days of a member's league games that are not over, the oldest first.
    pub(crate) fn unfinished(&self, member: PlayerId) -> Result<Vec<(String, String, Date)>> {
        let sql = "SELECT code, kind, day FROM games WHERE player = ? AND NOT is_over AND day <= ? ORDER BY day";
        let games = self.read(|db| db.rows(sql, [member, self.today()]))?.into_iter();
        Ok(games.filter_map(|(id, rules, day)| Some((id, rules, Daily::date_of(day)?))).collect())
    }

    /// The first ruleset whose game of today the member has yet to finish.
    pub(crate) fn waiting(&self, member: PlayerId) -> Result<Option<&Setup>> {
        let sql = "SELECT kind FROM games WHERE day = ? AND player = ? AND is_over";
        let done = self.read(|db| db.rows::<(String,)>(sql, [self.today(), member]))?;
        Ok(self.rulesets.iter().find(|it| done.iter().all(|done| done.0 != it.rules.name.as_str())))
    }

    pub(crate) fn act(&self, role: Role, id: &str, action: &Action) -> Result<Snapshot> {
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
                Action::New(_) => Err(Reason::NotAllowed
                    .because("A guest plays challenges only; ask for an invite to the league")),
                _ => self.apply(&mut game, action, None),
            };
            Ok(match outcome {
                Ok(Step { events, saved }) => {
                    Snapshot { events, ..saved.and_then(|()| self.snapshot(game))? }
                }
                Err(refused) => Snapshot { refused: Some(refused), ..self.snapshot(game)? },
            })
        })
    }

    /// The id of a practice game of the same rules. One that is under way is given up for it.
    fn next(
        &self,
        game: &mut StoredGame,
        wanted: &NewGame,
    ) -> Result<std::result::Result<String, Refused>> {
        let old = game.record.game();
        let practice = match wanted.puzzle(old.list()) {
            Ok(puzzle) => Practice { setup: Setup::of(old), puzzle, clue: None },
            Err(refused) => return Ok(Err(refused)),
        };
        let row = match self.deal(&practice, &Library::default()) {
            Err(why @ (Error::Invalid(_) | Error::Forbidden(_))) => {
                return Ok(Err(Reason::NotAllowed.because(why)));
            }
            dealt => dealt?,
        };
        self.write(|db| {
            if !game.record.game().is_begun() && game.row.day.is_none() {
                game.delete(db)?;
            } else if let Ok(given_up) = self.apply(game, &Action::GiveUp, Some(db)) {
                given_up.saved?;
            }
            self.resume_or_insert(db, game.row.player, row).map(Ok)
        })
    }
}
