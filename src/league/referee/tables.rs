//! Finished games: tables, replays and statistics, each as far as the one who asks may see.

use std::collections::HashMap;

use jiff::civil::Date;

use super::members::members;
use super::{Error, PlayerId, Referee, Result, Role};
use crate::catalog::{Kind, Setup};
use crate::league::{CountedGame, GameResult, Points, RankingRules, Row, Scoring, rank};
use crate::player::home::Library;
use polydle_core::game::Daily;
use polydle_core::replay::Record;
use polydle_core::text::excerpt;
use polydle_lua::{ScoreScript, Script};

/// The one rule of what may be seen: the days that are closed, and those that the member `?1` has
/// finished. `?2` and `?3` are the first and the last day, as `Referee::day_range` gives them.
const VISIBLE_RESULTS: &str = "days CROSS JOIN results USING (day, rules)
    WHERE day BETWEEN ?2 AND ?3 AND (is_closed OR EXISTS (SELECT 1 FROM results AS own
        WHERE own.day = days.day AND own.rules = days.rules AND own.player = ?1))
    AND player NOT IN (SELECT id FROM players WHERE role = 'removed')";

/// A member, or with no id the organiser.
pub type Viewer = Option<PlayerId>;

/// Replays that are read at a time.
const PAGE: i64 = 500;

/// Some days, with both ends included.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub from: Option<Date>,
    pub to: Option<Date>,
}

pub struct Table {
    pub rows: Vec<Row>,
    pub days: usize,
    /// How it is scored, in words.
    pub scoring: String,
    pub missed_score: Points,
    /// Why it is not by the league's score script.
    pub script_fault: Option<Error>,
}

/// The ids of games, by their players' names.
type GameIds = HashMap<String, String>;
/// A scoring, and the fingerprint of its script.
type Scorer = (Scoring, Option<String>);
/// The day, ruleset and player of the last replay of a page.
pub type Cursor = (i64, String, PlayerId);

impl Referee<'_> {
    /// It ends today at the latest, since a clock that was ahead may have left later days.
    fn day_range(&self, Span { from, to }: Span) -> (i64, i64) {
        let to = to.map_or(i64::MAX, Daily::number_of);
        (from.map_or(i64::MIN, Daily::number_of), to.min(self.today()))
    }

    pub fn score_script(&self) -> Result<Option<String>> {
        Ok(self.database.read(|db| db.get("SELECT score_script FROM league", []))?.flatten())
    }

    /// An installed script by name, or with none the standard score.
    pub fn set_score_script(&self, name: Option<&str>) -> Result<()> {
        if let Some(name) = name {
            ScoreScript::new(self.find_script(name)?)
                .map_err(|error| Error::bad_request(error.summary()))?;
        }
        self.database.write(|db| db.run("UPDATE league SET score_script = ?", [name]).map(drop))
    }

    fn find_script(&self, name: &str) -> Result<Script> {
        let entry = name.parse().ok().and_then(|name| self.catalog.find_name(Kind::Score, &name));
        let refusal = || format!("no score script `{}` is installed", excerpt(name));
        let entry = entry.ok_or_else(|| Error::bad_request(refusal()))?;
        self.catalog.script_of(&entry).map_err(Error::bad_request)
    }

    /// A script scores the games that it has not seen, and the scores are kept, since a year of
    /// them takes seconds.
    fn scoring(&self) -> Result<Scorer> {
        let Some(name) = self.score_script()? else { return Ok((Scoring::Standard, None)) };
        let script = self.find_script(&name)?;
        let fingerprint = script.fingerprint().to_string();
        let scoring = Scoring::Script(ScoreScript::new(script).map_err(script_failed)?);
        // One pass only: a request under another script may be scoring the same games.
        let unscored = "id IN (SELECT game FROM results WHERE scored_by IS NOT ? AND game > ? ORDER BY game LIMIT ?)";
        let mut after = 0;
        loop {
            let games = self.read(|db| self.games(db, unscored, (&fingerprint, after, PAGE)))?;
            let points =
                games.iter().map(|game| scoring.score(&game.record).map_err(script_failed));
            let points = points.collect::<Result<Vec<_>>>()?;
            let Some(last) = games.iter().map(|game| game.row.id).max() else { break };
            let sql = "UPDATE results SET points = ?, scored_by = ? WHERE game = ?";
            let kept = self.database.write(|db| {
                games.iter().zip(&points).try_for_each(|(game, points)| {
                    db.run(sql, (points.to_string(), &fingerprint, game.row.id)).map(drop)
                })
            });
            // On a full disk the table scores the games itself.
            if kept.is_err() || games.len() < PAGE as usize {
                break;
            }
            after = last;
        }
        Ok((scoring, Some(fingerprint)))
    }

    /// By the standard score if the league's script is missing or fails.
    pub fn table(&self, viewer: Viewer, setup: &Setup, span: Span) -> Result<Table> {
        match self.scoring().and_then(|scorer| self.table_by(scorer, viewer, setup, span)) {
            Err(fault) if fault.status < 500 => {
                let table = self.table_by((Scoring::Standard, None), viewer, setup, span)?;
                Ok(Table { script_fault: Some(fault), ..table })
            }
            table => table,
        }
    }

    fn table_by(&self, scorer: Scorer, viewer: Viewer, setup: &Setup, span: Span) -> Result<Table> {
        let ((scoring, script), (from, to)) = (scorer, self.day_range(span));
        let sql = &format!(
            "SELECT day, player, is_won, game, iif(?5 IS NULL, score, iif(scored_by = ?5, points, NULL))
             FROM {VISIBLE_RESULTS} AND rules = ?4 ORDER BY day"
        );
        let (results, members) = self.read(|db| {
            let values = (viewer, from, to, setup.rules.name.as_str(), &script);
            let rows = db.rows::<(i64, PlayerId, bool, i64, Option<f64>)>(sql, values)?;
            let scored = rows.into_iter().map(|(day, player, is_won, game, points)| {
                // A game that has ended since, or that another script has scored.
                let afresh = || {
                    scoring.score(&self.game(db, "id = ?", [game])?.record).map_err(script_failed)
                };
                Ok((day, player, is_won, points.map_or_else(afresh, |it| Ok(Points::new(it)))?))
            });
            Ok((scored.collect::<Result<Vec<_>>>()?, members(db)?))
        })?;
        let names: HashMap<_, _> = members.into_iter().map(|it| (it.id, it.name)).collect();
        let mut games = Vec::with_capacity(results.len());
        let rounds = results.chunk_by(|one, other| one.0 == other.0);
        for (round, results) in rounds.clone().enumerate() {
            games.extend(results.iter().filter_map(|&(_, player, is_won, score)| {
                let result = GameResult { score, is_won, ..GameResult::default() };
                Some(CountedGame { player: names.get(&player)?, round, result })
            }));
        }
        let days = rounds.count();
        let (rows, missed_score) =
            rank(&games, days, &setup.rules, (&scoring, RankingRules::default()));
        Ok(Table { rows, days, scoring: scoring.to_string(), missed_score, script_fault: None })
    }

    pub fn games_of_day(&self, viewer: Viewer, setup: &Setup, date: Date) -> Result<GameIds> {
        let sql = &format!(
            "SELECT (SELECT name FROM players WHERE id = player), (SELECT code FROM games WHERE id = game)
             FROM {VISIBLE_RESULTS} AND rules = ?4"
        );
        let day = Daily::number_of(date);
        let values = (viewer, day, day, setup.rules.name.as_str());
        Ok(self.read(|db| db.rows(sql, values))?.into_iter().collect())
    }

    /// Signed replays from after `cursor`, and where the next page starts, if there may be one.
    pub fn replays(
        &self,
        (viewer, only_own): (Viewer, bool),
        span: Span,
        cursor: Option<Cursor>,
    ) -> Result<(String, Option<Cursor>)> {
        let sql = &format!(
            "SELECT day, rules, player, (SELECT replay FROM games WHERE id = game) FROM {VISIBLE_RESULTS}
             AND (day, rules, player) > (?4, ?5, ?6) AND (NOT ?7 OR player = ?1) ORDER BY day, rules, player LIMIT ?8"
        );
        let ((from, to), (day, rules, player)) =
            (self.day_range(span), cursor.unwrap_or((i64::MIN, String::new(), 0)));
        let values = (viewer, from.max(day), to, day, rules, player, only_own, PAGE);
        let mut page = self.read(|db| db.rows::<(_, String, _, String)>(sql, values))?;
        let mut days: Vec<_> = page.iter().map(|game| (game.0, game.1.as_str())).collect();
        days.dedup();
        self.note_reveals(viewer, &days);
        let text = page.iter().flat_map(|game| [&game.3, "\n"]).collect();
        let last = if page.len() == PAGE as usize { page.pop() } else { None };
        Ok((text, last.map(|(day, rules, player, _)| (day, rules, player))))
    }

    /// A finished game of the player's own, or a league game that they may see; and which it is.
    pub fn finished_game(&self, role: Role, id: &str) -> Result<(Record, bool)> {
        let player = if let Role::Member(id) | Role::Guest(id) = role { Some(id) } else { None };
        let game = self.read(|db| self.game(db, "code = ? AND is_over", [id]))?;
        let is_own = Some(game.row.player) == player;
        if !is_own {
            let day = game.row.day.filter(|_| !matches!(role, Role::Guest(_)));
            let day = day.ok_or_else(|| Error::missing("game"))?;
            let sql = format!("SELECT count(*) FROM {VISIBLE_RESULTS} AND game = ?4");
            let values = (player, day, day.min(self.today()), game.row.id);
            if self.read(|db| db.count(&sql, values))? == 0 {
                let why = "this game opens once you have finished your own of that day";
                return Err(Error::forbidden(why));
            }
        }
        self.note_reveals(player, game.league_day().as_slice());
        Ok((game.record, is_own))
    }

    /// The player's finished games: all, or so many of the `latest`.
    pub fn library(&self, player: PlayerId, latest: Option<i64>) -> Result<Library> {
        let sql = "SELECT code, replay FROM games WHERE player = ? AND is_over AND coalesce(day <= ?, 1) ORDER BY id DESC LIMIT ?";
        let values = [player, self.today(), latest.unwrap_or(-1)];
        let games = self.read(|db| db.rows::<(String, String)>(sql, values))?;
        let reports =
            games.into_iter().rev().filter_map(|(id, replay)| Some((id, self.verify(&replay)?)));
        Ok(Library::of_reports(reports, self.now().timestamp()))
    }
}

/// A script is told the answers, so its own words could give them away.
fn script_failed<E>(_: E) -> Error {
    Error::conflict("the league's score script fails; see `polydle check`")
}
