//! A group's own rules, from its TOML file.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::{GameResult, Points, RankBy, RankingRules};
use crate::catalog::{Catalog, Entry, Kind};
use crate::league::chat::{DateOrder, Site};
use polydle_core::replay::Player;
use polydle_core::text::{Fields, Mistake, excerpt};
use polydle_lua::ScoreScript;

/// Past this, sums of scores would lose their last digits.
const MAX_COST: f64 = 1e9;

/// The length of a season.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    /// From Monday to Sunday.
    Week,
    Month,
}

#[derive(Clone, Default)]
pub struct Group {
    pub(super) site: Option<&'static Site>,
    pub date_order: Option<DateOrder>,
    pub(super) score: Option<ScoreScript>,
    pub ranking: RankingRules,
    /// What a lost game counts, in place of its score.
    pub loss: Option<Points>,
    pub(super) seasons: Option<Period>,
    /// The person behind each name, by its [`name_key`].
    people: HashMap<String, Player>,
}

impl Group {
    pub fn load(catalog: &Catalog, entry: &Entry) -> anyhow::Result<Self> {
        let score = |name: &str| {
            let found = catalog.find_for(entry, Kind::Score, name);
            let script =
                found.and_then(|it| catalog.script_of(&it)).map_err(|it| it.to_string())?;
            ScoreScript::new(script).map_err(|error| error.summary())
        };
        let source = entry.read()?;
        let mut all = Fields::parse(&source)?;
        let fields = &mut all;
        let site = converted(fields, "site", |name: String| Site::named(&name));
        let date_order = converted(fields, "date_order", |it: String| DateOrder::from_str(&it));
        let score = converted(fields, "score", |name: String| score(&name));
        let rank_by = converted(fields, "rank_by", Ok::<RankBy, &str>).unwrap_or_default();
        let missed = converted(fields, "missed", |value| match rank_by {
            RankBy::Total => cost(value),
            RankBy::Average => Err("an average leaves out missed days; see `least_games`"),
        });
        let loss = converted(fields, "loss", cost);
        let [drop_worst, least_games] = ["drop_worst", "least_games"].map(|key| {
            let count = |value: i64| usize::try_from(value).map_err(|_| "give 0 or more");
            converted(fields, key, count).unwrap_or(0)
        });
        let seasons = converted(fields, "seasons", Ok::<Period, &str>);
        let people = people(fields);
        let ranking = RankingRules { missed, drop_worst, rank_by, least_games };
        Ok(all.finish(Some(Self { site, date_order, score, ranking, loss, seasons, people }))?)
    }

    /// Who a sender or a `player` is. Keyboards differ in how they write the same accent.
    pub(super) fn person(&self, name: &Player) -> Player {
        let known = (!self.people.is_empty()).then(|| self.people.get(&name_key(name.as_str())));
        let accented = Some(name.as_str()).filter(|name| !name.is_ascii());
        let composed = || String::from_iter(accented?.nfc()).parse().ok();
        known.flatten().cloned().or_else(composed).unwrap_or_else(|| name.clone())
    }

    pub(super) fn with_loss(&self, result: GameResult) -> GameResult {
        GameResult { score: self.loss.filter(|_| !result.is_won).unwrap_or(result.score), ..result }
    }
}

/// A name without its case and spaces, which phones vary in a number, for comparing names.
pub(super) fn name_key(name: &str) -> String {
    let letters = name.nfkc().flat_map(char::to_lowercase).filter(|it| !it.is_whitespace());
    letters.map(|it| if it == '\u{2010}' { '-' } else { it }).collect()
}

fn converted<'a, T: Deserialize<'a>, U, E: ToString>(
    fields: &mut Fields<'a>,
    key: &'static str,
    convert: impl FnOnce(T) -> Result<U, E>,
) -> Option<U> {
    let value = fields.optional::<T>(key)?;
    let span = value.span();
    let mistake = |why: E| Mistake::new(span, format!("`{key}`: {}", why.to_string()));
    convert(value.into_inner()).map_err(|why| fields.report(mistake(why))).ok()
}

fn cost(value: f64) -> Result<Points, &'static str> {
    let is_sound = value.abs() <= MAX_COST;
    is_sound.then(|| Points::new(value)).ok_or("give a number from -1,000,000,000 to 1,000,000,000")
}

fn people(fields: &mut Fields) -> HashMap<String, Player> {
    type Aliases = BTreeMap<Spanned<String>, Vec<Spanned<String>>>;
    let aliases = fields.optional::<Aliases>("aliases").map(Spanned::into_inner);
    let mut people = HashMap::<_, Player>::new();
    for (name, others) in aliases.iter().flatten() {
        let person = String::from_iter(name.get_ref().nfc()).parse::<Player>();
        let person =
            person.map_err(|why| fields.report(Mistake::new(name.span(), why.to_string())));
        let Ok(person) = person else { continue };
        for alias in [name].into_iter().chain(others) {
            let first = people.entry(name_key(alias.get_ref())).or_insert_with(|| person.clone());
            if *first != person {
                let message = format!("`{}` already stands for {first}", excerpt(alias.get_ref()));
                fields.report(Mistake::new(alias.span(), message));
            }
        }
    }
    people
}
