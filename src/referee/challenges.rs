//! Links that give a friend the puzzle of a member's game, and the guests who come by them.

use super::error::{Error, Result, invalid};
use super::games::Place;
use super::members::new_key;
use super::store::Db;
use super::stored_game::StoredGame;
use super::{Played, PlayerId, Referee};
use crate::game::{Game, Puzzle};
use crate::home::random_token;
use crate::replay::Record;

/// Letters in a challenge's code: 100 bits, since it lets a guest in.
const CODE_LENGTH: usize = 20;
const MAX_GUESTS: usize = 500;
const STILL_OPEN: Error =
    Error::Forbidden("a league puzzle can be passed on only once its day is closed");

impl Referee<'_> {
    /// The code of the challenge to a finished game.
    pub(crate) fn challenge(&self, member: PlayerId, id: &str) -> Result<String> {
        self.write(|db| {
            let game = self.own_game(db, member, id)?;
            if game.record.game().outcome().is_none() {
                return Err(Error::Conflict("finish this game first".to_owned()));
            }
            self.check_is_no_league_puzzle(db, &game)?;
            let (sql, code) = (
                "UPDATE games SET challenge = ? WHERE id = ? AND challenge IS NULL",
                random_token()?,
            );
            db.run(sql, (&code[..CODE_LENGTH], game.id))?;
            db.get("SELECT challenge FROM games WHERE id = ?", [game.id])?
                .ok_or(Error::Missing("game"))
        })
    }

    /// Only the days that the member has finished are looked at. A refusal on any other would
    /// tell them its answers.
    fn check_is_no_league_puzzle(&self, db: &Db, game: &StoredGame) -> Result<()> {
        let open = "id IN (SELECT game FROM days JOIN results USING (day, rules) WHERE NOT is_closed AND player = ?)";
        let texts = |game: &Game| {
            game.answers().iter().map(|&it| game.list().text(it).to_owned()).collect::<Vec<_>>()
        };
        let (played, answers) = (game.record.game(), texts(game.record.game()));
        let gives_away = |league: &StoredGame| {
            let league = texts(league.record.game());
            match played.puzzle() {
                Puzzle::Given(_) => league.iter().any(|answer| answers.contains(answer)),
                _ => league.iter().all(|answer| answers.contains(answer)),
            }
        };
        if self.games(db, open, [game.player])?.iter().any(gives_away) {
            Err(STILL_OPEN)
        } else {
            Ok(())
        }
    }

    fn challenger(&self, db: &Db, code: &str) -> Result<StoredGame> {
        self.games(db, "challenge = ?", [code])?.pop().ok_or(Error::Missing("challenge"))
    }

    /// The game behind a challenge. Only its rules and its player may be shown.
    pub(crate) fn challenge_record(&self, code: &str) -> Result<Record> {
        self.store.read(|db| Ok(self.challenger(db, code)?.record))
    }

    /// The key of a new guest.
    pub(crate) fn admit_guest(&self, code: &str) -> Result<String> {
        self.store.write(|db| {
            let game = self.challenger(db, code)?.id;
            if db.count("SELECT count(*) FROM players WHERE invited_to = ?", [game])? >= MAX_GUESTS
            {
                return Err(Error::Limit(MAX_GUESTS, "guests for one challenge"));
            }
            new_key(
                db,
                db.insert("INSERT INTO players (role, invited_to) VALUES ('guest', ?)", [game])?,
            )
        })
    }

    pub(crate) fn accept(&self, player: PlayerId, code: &str) -> Result<Played> {
        self.write(|db| {
            let rival = self.challenger(db, code)?;
            let place = Place {
                kind: &format!("challenge {}", rival.id),
                date: None,
                rival: Some(rival.id),
            };
            self.played(
                db,
                self.resume_or_create(db, player, rival.record.game().restarted(), &place)?,
            )
        })
    }

    /// The game that a guest last opened.
    pub(crate) fn latest(&self, guest: PlayerId) -> Result<Played> {
        let lost = || invalid("open the challenge link that you were given");
        self.read(|db| {
            let game = self.games(db, "player = ? ORDER BY id DESC LIMIT 1", [guest])?.pop();
            self.played(db, game.ok_or_else(lost)?)
        })
    }
}
