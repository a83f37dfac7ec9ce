//! Daily scripts: a day in, a seed and a deal out.

use mlua::{Lua, Table};

use super::values::{clip, record, strict, whole_number};
use super::{Kind, Sandbox, Script, ScriptError, rules};
use polydle_core::game::{Daily, MAX_DEAL, Rules, Seed};
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, WordList};

pub(super) const FIELDS: &[&str] = &["date", "number", "game", "rules", "league"];

type Chosen = Result<(Seed, u64), ScriptError>;

/// A script with a `daily` hook.
#[derive(Debug, Clone)]
pub struct DailyScript(Script);

impl DailyScript {
    /// Runs the script once, to see that it has the hook.
    pub fn new(script: Script) -> Result<Self, ScriptError> {
        Sandbox::open(&script, Kind::Daily)?.required_hook("daily")?;
        Ok(Self(script))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint()
    }

    /// The seed and the deal of one game of a day. A hook that gives no deal means deal 0.
    pub fn puzzle(&self, daily: &Daily, rules: &Rules, list: &WordList) -> Chosen {
        let sandbox = Sandbox::open(&self.0, Kind::Daily)?;
        let hook = sandbox.required_hook("daily")?;
        let day = day(&sandbox.lua, daily, rules, list).map_err(|it| sandbox.lua_error(it))?;
        let mut results = sandbox.call(&hook, day)?.into_iter();
        let (seed, deal) = (results.next().unwrap_or_default(), results.next().unwrap_or_default());
        let wrong = |what: &str, got| {
            sandbox.wrong_type(&hook, &format!("`daily` must return {what}"), got)
        };
        let text = seed.as_string().and_then(|text| clip(&text.as_bytes(), 100).parse().ok());
        let seed = text.ok_or_else(|| wrong("a seed of 1 to 64 of A-Z a-z 0-9 . _ -", &seed))?;
        let number = if deal.is_nil() { Some(0) } else { whole_number(&deal) };
        let number = number.filter(|&number| number <= MAX_DEAL);
        Ok((seed, number.ok_or_else(|| wrong("a whole deal from 0 to 2^53 - 1", &deal))?))
    }
}

fn day(lua: &Lua, daily: &Daily, rules: &Rules, list: &WordList) -> mlua::Result<Table> {
    let day = record(lua, &strict(lua, "day", FIELDS)?, FIELDS.len())?;
    day.raw_set("date", daily.date.to_string())?;
    day.raw_set("number", daily.day_number())?;
    day.raw_set("game", daily.game)?;
    day.raw_set("rules", rules::table(lua, rules, list)?)?;
    day.raw_set("league", daily.league.as_ref().map_or("", Name::as_str))?;
    Ok(day)
}
