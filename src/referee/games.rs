//! Starting games, and acting in them.

use std::time::Duration;

use jiff::civil::Date;

use super::error::{Error, Result, invalid};
use super::rulesets::identity;
use super::store::Db;
use super::stored_game::StoredGame;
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
/// Each guess reads its whole game, while others wait.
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

/// What a new game's row has beside its player and its game.
pub(super) struct Place<'a> {
    pub kind: &'a str,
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
        self.write(|db| {
            let date = self.now().date();
            let attempt = (Daily::number_of(date), kind, member);
            let known = self.games(db, "day = ? AND kind = ? AND player = ?", attempt)?.pop();
            let deal = || {
                let puzzle = Puzzle::Dealt { seed: self.seed_of(db, setup, date)?, deal: 0 };
                Game::new(rules.clone(), setup.list.clone(), puzzle).map_err(invalid)
            };
            let game = match known {
                // Until the first guess the mode may change, but not the time of the start.
                Some(mut game)
                    if !game.record.game().is_begun() && *game.record.game().rules() != rules =>
                {
                    game.record = self.record_of(deal()?, game.record.header().clone(), Some(date));
                    self.save(db, &mut game).map(|()| game)?
                }
                Some(game) => game,
                None => self.create(
                    db,
                    member,
                    deal()?,
                    &Place { kind, date: Some(date), rival: None },
                )?,
            };
            self.played(db, game)
        })
    }

    pub(crate) fn practise(&self, member: PlayerId, practice: &Practice) -> Result<Played> {
        self.write(|db| self.played(db, self.practice_game(db, member, practice)?))
    }

    fn practice_game(&self, db: &Db, member: PlayerId, practice: &Practice) -> Result<StoredGame> {
        let game = self.deal(db, practice)?;
        let kind = match practice.puzzle {
            Some(_) => replay::challenge(&game),
            None => identity(game.clone()),
        };
        self.resume_or_create(db, member, game, &Place { kind: &kind, date: None, rival: None })
    }

    fn deal(&self, db: &Db, Practice { setup, puzzle }: &Practice) -> Result<Game> {
        let puzzle = match puzzle {
            Some(puzzle) => puzzle.clone(),
            None if setup.rules.adversary => Puzzle::Adversary,
            None => Puzzle::Dealt { seed: self.system.random_seed()?, deal: 0 },
        };
        if setup.rules.boards.saturating_mul(setup.rules.guesses) > MAX_CELLS {
            return Err(invalid(format!("the limit here for boards times guesses is {MAX_CELLS}")));
        }
        if let Puzzle::Dealt { seed, .. } = &puzzle
            && db.count(
                "SELECT count(*) FROM days WHERE NOT is_closed AND seed = ?",
                [seed.as_str()],
            )? > 0
        {
            return Err(Error::Forbidden("this is a league puzzle, and its day is not closed"));
        }
        Game::new(setup.rules.clone(), setup.list.clone(), puzzle).map_err(invalid)
    }

    pub(super) fn resume_or_create(
        &self,
        db: &Db,
        player: PlayerId,
        game: Game,
        place: &Place,
    ) -> Result<StoredGame> {
        if let Some(open) =
            self.games(db, "player = ? AND kind = ? AND NOT is_over", (player, place.kind))?.pop()
        {
            return Ok(open);
        }
        let since = self.now().timestamp().as_second() - 24 * 60 * 60;
        if db
            .count("SELECT count(*) FROM games WHERE player = ? AND started > ?", (player, since))?
            >= MAX_PRACTICE_A_DAY
        {
            return Err(Error::Limit(MAX_PRACTICE_A_DAY, "practice games a day"));
        }
        self.create(db, player, game, place)
    }

    fn create(&self, db: &Db, player: PlayerId, game: Game, place: &Place) -> Result<StoredGame> {
        let name =
            db.get::<Option<String>>("SELECT name FROM players WHERE id = ?", [player])?.flatten();
        let started = self.now().timestamp();
        let header = Header {
            player: name.and_then(|it| it.parse().ok()),
            started: Some(started),
            ..Header::default()
        };
        let (record, day) =
            (self.record_of(game, header, place.date), place.date.map(Daily::number_of));
        let code = random_token()?[..CODE_LENGTH].to_owned();
        let id = db.insert(
            "INSERT INTO games (code, player, started, day, kind, rival, replay) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (&code, player, started.as_second(), day, place.kind, place.rival, record.to_string()),
        )?;
        Ok(StoredGame { id, code, player, day, rival: place.rival, record })
    }

    fn record_of(&self, game: Game, header: Header, date: Option<Date>) -> Record {
        let mut record = Record::new(game, header);
        if let Some(date) = date {
            record.add_referee(&RefereeClaim { key: self.key, league: self.name.clone(), date });
        }
        record
    }

    pub(super) fn played(&self, db: &Db, game: StoredGame) -> Result<Played> {
        let rival =
            game.rival.map(|id| self.game(db, "id = ?", [id])).transpose()?.map(|it| it.record);
        let date = game.day.and_then(Daily::date_of);
        Ok(Played {
            id: game.code,
            record: game.record,
            rival,
            date,
            events: Vec::new(),
            refused: None,
        })
    }

    /// Another player's game is as missing as one that does not exist.
    pub(super) fn own_game(&self, db: &Db, player: PlayerId, id: &str) -> Result<StoredGame> {
        self.game(db, "code = ? AND player = ?", (id, player))
    }

    pub(crate) fn look(&self, player: PlayerId, id: &str) -> Result<Played> {
        self.read(|db| self.played(db, self.own_game(db, player, id)?))
    }

    /// The ids, rulesets and days of a member's league games that are not over, the oldest first.
    pub(crate) fn unfinished(&self, member: PlayerId) -> Result<Vec<(String, String, Date)>> {
        let sql = "SELECT code, kind, day FROM games WHERE player = ? AND NOT is_over AND day IS NOT NULL ORDER BY day";
        let games = self.read(|db| db.rows(sql, [member]))?.into_iter();
        Ok(games.filter_map(|(id, rules, day)| Some((id, rules, Daily::date_of(day)?))).collect())
    }

    pub(crate) fn act(&self, role: Role, id: &str, action: &Action) -> Result<Played> {
        let (Role::Member(player) | Role::Guest(player)) = role else {
            return Err(Error::Missing("game"));
        };
        self.write(|db| {
            let mut game = self.own_game(db, player, id)?;
            let outcome = match action {
                Action::New(wanted) if role == Role::Member(player) => {
                    match self.next(db, &mut game, wanted)? {
                        Ok(next) => return self.played(db, next),
                        Err(refused) => Err(refused),
                    }
                }
                _ => self.apply(&mut game, action),
            };
            if outcome.as_ref().is_ok_and(|events| !events.is_empty()) {
                self.save(db, &mut game)?;
            }
            let refused = outcome.as_ref().err().cloned();
            Ok(Played { events: outcome.unwrap_or_default(), refused, ..self.played(db, game)? })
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

    /// A practice game of the same rules. One that is under way is given up for it.
    fn next(
        &self,
        db: &Db,
        game: &mut StoredGame,
        wanted: &NewGame,
    ) -> Result<std::result::Result<StoredGame, Refused>> {
        let old = game.record.game();
        let practice = match wanted.puzzle(old.list()) {
            Ok(puzzle) => Practice { setup: Setup::of(old), puzzle },
            Err(refused) => return Ok(Err(refused)),
        };
        match self.deal(db, &practice) {
            Err(why @ (Error::Invalid(_) | Error::Forbidden(_))) => {
                return Ok(Err(Reason::NotAllowed.because(why)));
            }
            dealt => drop(dealt?),
        }
        if !old.is_begun() && game.day.is_none() {
            db.run("DELETE FROM games WHERE id = ?", [game.id])?;
        } else if self.apply(game, &Action::GiveUp).is_ok() {
            self.save(db, game)?;
        }
        self.practice_game(db, game.player, &practice).map(Ok)
    }

    /// By the server's clock, from the start, which a replay has to the second.
    fn play_time(&self, record: &Record) -> PlayTime {
        let now = self.now().timestamp();
        let millis = now.as_millisecond() - record.header().started.unwrap_or(now).as_millisecond();
        Duration::from_millis(millis.try_into().unwrap_or(0)).into()
    }
}
