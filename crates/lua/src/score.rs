//! Score scripts: a group's own way to score a finished game.

use mlua::{Lua, Table, Value};

use super::values::{field, record, strict};
use super::{Kind, Sandbox, Script, ScriptError, rules};
use polydle_core::game::{Game, Outcome, Rules};
use polydle_core::text::Name;

pub(super) const FIELDS: &[&str] =
    &["rules", "outcome", "guesses", "solved_at", "score", "seconds", "hints"];

/// All that a script is told of a game, which may be another site's.
pub struct Scored<'a> {
    pub rules: &'a Rules,
    /// The name of the list, and the length of its words.
    pub words: (&'a str, usize),
    pub outcome: Option<Outcome>,
    pub guesses: usize,
    pub solved_at: Vec<Option<usize>>,
    pub score: usize,
    pub seconds: Option<f64>,
    pub hints: usize,
}

/// A script with a `score` hook.
#[derive(Debug, Clone)]
pub struct ScoreScript {
    script: Script,
    high_wins: bool,
}

impl ScoreScript {
    /// Runs the script once, to see that it has the hook and which way its scores run.
    pub fn new(script: Script) -> Result<Self, ScriptError> {
        let sandbox = Sandbox::open(&script, Kind::Score)?;
        sandbox.required_hook("score")?;
        Ok(Self { high_wins: high_wins(&sandbox)?, script })
    }

    pub fn name(&self) -> &Name {
        self.script.name()
    }

    /// Whether the higher of two scores is the better.
    pub fn high_wins(&self) -> bool {
        self.high_wins
    }

    /// A finite number. `seconds` is the play time, if the replay has one.
    pub fn score(
        &self,
        game: &Game,
        seconds: Option<f64>,
        hints: usize,
    ) -> Result<f64, ScriptError> {
        self.score_of(&Scored {
            rules: game.rules(),
            words: (game.list().name().as_str(), game.list().length()),
            outcome: game.outcome(),
            guesses: game.history().len(),
            solved_at: (0..game.rules().boards).map(|board| game.solved_at(board)).collect(),
            score: game.score(),
            seconds,
            hints,
        })
    }

    pub fn score_of(&self, game: &Scored) -> Result<f64, ScriptError> {
        let sandbox = Sandbox::open(&self.script, Kind::Score)?;
        let hook = sandbox.required_hook("score")?;
        match sandbox.ask(&hook, replay(&sandbox.lua, game))? {
            Value::Integer(score) => Ok(score as f64),
            Value::Number(score) if score.is_finite() => Ok(score),
            other => Err(sandbox.wrong_type(&hook, "`score` must return a finite number", &other)),
        }
    }
}

fn high_wins(sandbox: &Sandbox) -> Result<bool, ScriptError> {
    let better = sandbox.get(&sandbox.hooks, "better")?;
    match (field(&better, &["high", "low"]), better) {
        (Some(way), _) => Ok(way == "high"),
        // A misspelt key would silently reverse a league's order.
        (None, Value::Nil) => sandbox.misspelling_of("better").map_or(Ok(false), |typed| {
            Err(sandbox.script.error(format!("unknown key `{typed}`; did you mean `better`?")))
        }),
        (None, other) => Err(sandbox.wrong_value(r#"`better` must be "high" or "low""#, &other)),
    }
}

fn replay(lua: &Lua, game: &Scored) -> mlua::Result<Table> {
    let turn =
        |turn: &Option<usize>| turn.map_or(Value::Boolean(false), |it| Value::Integer(it as i64));
    let replay = record(lua, &strict(lua, "replay", FIELDS)?, FIELDS.len())?;
    replay.raw_set("rules", rules::table_for(lua, game.rules, game.words)?)?;
    replay.raw_set("outcome", game.outcome.map_or("unfinished", Outcome::as_str))?;
    replay.raw_set("guesses", game.guesses)?;
    replay.raw_set("solved_at", lua.create_sequence_from(game.solved_at.iter().map(turn))?)?;
    replay.raw_set("score", game.score)?;
    replay.raw_set("seconds", game.seconds)?;
    replay.raw_set("hints", game.hints)?;
    Ok(replay)
}
