//! Links that give a friend the puzzle of a member's game, and the guests who come by them.

use std::convert::identity;

use serde::Serialize;

use super::games::NewRow;
use super::members::new_key;
use super::stored_game::{StoredGame, check_quota};
use super::{Db, Error, PlayerId, Referee, Result};
use crate::player::Snapshot;
use crate::player::home::random_token;
use polydle_core::game::Game;
use polydle_core::replay::Record;

/// Letters in a challenge's code: 100 bits, since it lets a guest in.
const CODE_LENGTH: usize = 20;
const MAX_GUESTS: usize = 500;
/// Challenges, and guests of each, that the organiser is shown.
const MAX_LISTED: i64 = 50;

/// What the organiser sees of a challenge: neither its link nor its game.
#[derive(Serialize)]
pub struct Challenge {
    pub id: i64,
    pub member: String,
    /// What all of its guests store.
    pub bytes: i64,
    pub guests: Vec<Guest>,
}

#[derive(Serialize)]
pub struct Guest {
    pub id: PlayerId,
    pub bytes: i64,
}

impl Referee<'_> {
    /// The code of the challenge to a finished game.
    pub fn challenge(&self, member: PlayerId, id: &str) -> Result<String> {
        let game = self.own_game(member, id)?;
        if game.record.game().outcome().is_none() {
            return Err(Error::conflict("finish this game first"));
        } else if self.reveals_open_day(&game)? {
            let why = "a league puzzle can be passed on only once its day is closed";
            return Err(Error::forbidden(why));
        }
        let sql =
            "UPDATE games SET challenge = coalesce(challenge, ?) WHERE id = ? RETURNING challenge";
        let code = &random_token()?[..CODE_LENGTH];
        self.write(|db| db.get(sql, (code, game.row.id)))?.ok_or_else(|| Error::missing("game"))
    }

    /// Only the days that the member has finished are looked at. A refusal on any other would
    /// tell them its answers.
    fn reveals_open_day(&self, game: &StoredGame) -> Result<bool> {
        let open = "id IN (SELECT game FROM days JOIN results USING (day, rules) WHERE NOT is_closed AND player = ?)";
        let texts = |game: &Game| {
            game.answers().iter().map(|&it| game.list().text(it).to_owned()).collect::<Vec<_>>()
        };
        let (played, answers) = (game.record.game(), texts(game.record.game()));
        let gives_away = |league: &StoredGame| {
            let league = texts(league.record.game());
            let mut shared = league.iter().map(|answer| answers.contains(answer));
            if played.puzzle().is_chosen() { shared.any(identity) } else { shared.all(identity) }
        };
        Ok(self.read(|db| self.games(db, open, [game.row.player]))?.iter().any(gives_away))
    }

    /// The game behind a challenge. Only its rules and its player may be shown.
    pub fn challenged_game(&self, code: &str) -> Result<StoredGame> {
        let game = self.read(|db| self.games(db, "challenge = ?", [code]))?.pop();
        game.ok_or_else(|| Error::missing("challenge"))
    }

    /// The key of a new guest.
    pub fn admit_guest(&self, code: &str) -> Result<String> {
        self.write(|db| {
            let game = db.get::<i64>("SELECT id FROM games WHERE challenge = ?", [code])?;
            let game = [game.ok_or_else(|| Error::missing("challenge"))?];
            if db.count("SELECT count(*) FROM players WHERE invited_to = ?", game)? >= MAX_GUESTS {
                return Err(Error::limit(MAX_GUESTS, "guests for one challenge"));
            }
            let guest =
                db.insert("INSERT INTO players (role, invited_to) VALUES ('guest', ?)", game)?;
            check_quota(db, guest)?;
            new_key(db, guest)
        })
    }

    pub fn accept(&self, player: PlayerId, code: &str) -> Result<Snapshot> {
        let rival = self.challenged_game(code)?;
        self.note_reveals(Some(player), rival.league_day().as_slice());
        let record = Record::new(rival.record.game().for_a_friend(), self.header());
        let (record, id) = (record.with_clue(rival.record.clue().as_ref()), rival.row.id);
        let row = NewRow { record, kind: format!("challenge {id}"), rival: Some(id) };
        self.look(player, &self.write(|db| self.resume_or_add(db, player, row))?)
    }

    /// The game that a guest last opened.
    pub fn latest(&self, guest: PlayerId) -> Result<Snapshot> {
        let sql = "SELECT code FROM games WHERE player = ? ORDER BY id DESC LIMIT 1";
        let id = self.read(|db| db.get::<String>(sql, [guest]))?;
        let advice = || Error::bad_request("open the challenge link that you were given");
        self.look(guest, &id.ok_or_else(advice)?)
    }

    /// Those whose guests store the most come first, and then the newest.
    pub fn challenges(&self) -> Result<Vec<Challenge>> {
        let challenges = "SELECT id, (SELECT name FROM players WHERE id = player),
                (SELECT coalesce(sum(bytes), 0) FROM players WHERE invited_to = games.id)
            FROM games WHERE id IN (SELECT id FROM games WHERE challenge > ''
                UNION SELECT invited_to FROM players WHERE invited_to IS NOT NULL)
            ORDER BY 3 DESC, id DESC LIMIT ?";
        let guests =
            "SELECT id, bytes FROM players WHERE invited_to = ? ORDER BY bytes DESC, id LIMIT ?";
        self.database.read(|db| {
            let with_guests = |(id, member, bytes)| {
                let guests = db.rows(guests, [id, MAX_LISTED])?.into_iter();
                let guests = guests.map(|(id, bytes)| Guest { id, bytes }).collect();
                Ok(Challenge { id, member, bytes, guests })
            };
            db.rows(challenges, [MAX_LISTED])?.into_iter().map(with_guests).collect()
        })
    }

    /// Ends its link, and removes the guests who came by it.
    pub fn end_challenge(&self, id: i64) -> Result<()> {
        let sql = "UPDATE games SET challenge = NULL WHERE id = ? AND challenge IS NOT NULL";
        let end = |db: &Db| Ok(db.run(sql, [id])? + remove_guests(db, "invited_to = ?", id)?);
        let changes = self.database.write(end)?;
        if changes == 0 { Err(Error::missing("challenge")) } else { Ok(()) }
    }

    pub fn remove_guest(&self, guest: PlayerId) -> Result<()> {
        let removed = self.database.write(|db| remove_guests(db, "id = ?", guest))?;
        if removed == 0 { Err(Error::missing("guest")) } else { Ok(()) }
    }
}

/// Deletes the keys and games of the guests whom `condition` selects, and counts those guests.
/// Their rows stay, so that no later player gets one of their ids.
pub(super) fn remove_guests(db: &Db, condition: &'static str, value: i64) -> Result<usize> {
    let guests = format!("(SELECT id FROM players WHERE role = 'guest' AND {condition})");
    db.run(&format!("DELETE FROM keys WHERE player IN {guests}"), [value])?;
    db.run(&format!("DELETE FROM games WHERE player IN {guests}"), [value])?;
    let changes = "role = 'removed', bytes = 0, invited_to = NULL";
    db.run(&format!("UPDATE players SET {changes} WHERE id IN {guests}"), [value])
}
