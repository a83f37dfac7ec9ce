//! Keeps today's daily from being seen before it is played.
//!
//! A daily is known by its seed and deal, not by what a replay calls it. This prevents accidents
//! and temptation, not fraud: anyone can work a daily out from the date.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use jiff::civil::Date;

use super::keys::Origin;
use super::{Care, Error, Home, Keys, Library, now};
use crate::catalog::{Kind, Setup};
use crate::game::{Daily, Game, Puzzle, Rules, Seed};
use crate::replay::{DailyClaim, Record};
use crate::text::Name;
use crate::words::WordList;

/// What to tell someone whom [`Guard::hides`] has stopped.
pub(crate) const SPOILER: &str =
    "this is today's daily, and you have not finished it; add --spoil to see it anyway";

/// How far into a day's series a seed is recognised.
const GAMES_A_DAY: u64 = 200;

/// Answers questions about one puzzle after another, and reads the home folder at most once.
pub(crate) struct Guard<'a> {
    home: Home<'a>,
    today: Daily,
    library: OnceCell<Library>,
    leagues: OnceCell<BTreeSet<Option<Name>>>,
}

/// A daily that the player still has to play.
pub(crate) struct Pending {
    pub rules: Name,
    pub daily: Daily,
}

impl<'a> Home<'a> {
    pub(crate) fn guard(&self) -> Guard<'a> {
        let today = Daily { date: now().date(), game: 1, league: None };
        Guard { home: *self, today, library: OnceCell::new(), leagues: OnceCell::new() }
    }
}

impl Guard<'_> {
    /// Whether showing this game would spoil a daily. A friend further east is a day ahead, so
    /// tomorrow's is hidden too.
    pub(crate) fn hides(&self, record: &Record) -> bool {
        let pending = self.behind(record.game(), record.header().daily.as_ref());
        pending.is_some_and(|it| it.daily.day_number() <= self.today.day_number() + 1)
    }

    /// The unfinished daily, of today or later, whose puzzle this game has. A verified `claim`
    /// also names those of other people's leagues, and of scripts.
    pub(crate) fn behind(&self, game: &Game, claim: Option<&DailyClaim>) -> Option<Pending> {
        let Puzzle::Dealt { seed, deal } = game.puzzle() else { return None };
        let Some(DailyClaim { daily, .. }) = claim.filter(|it| it.daily.date >= self.today.date)
        else {
            return self.pending(game.list(), seed, *deal..deal + 1);
        };
        let rules = &game.rules().name;
        let is_unplayed = self.is_unplayed(&self.usual_setup(rules, game.list())?, seed, *deal);
        is_unplayed.then(|| Pending { rules: rules.clone(), daily: daily.clone() })
    }

    /// Fails if one of these deals is a daily, of today or later, that the player has yet to play.
    pub(crate) fn allow_deals(
        &self,
        rules: &Rules,
        list: &WordList,
        seed: &Seed,
        deals: Range<u64>,
    ) -> Result<(), Error> {
        let pending = self.pending(list, seed, deals).filter(|_| !rules.adversary);
        pending.map_or(Ok(()), |pending| Err(pending.refusal(self.today.date)))
    }

    /// The first of these deals that is a daily, of today or later, which is not finished.
    fn pending(&self, list: &WordList, seed: &Seed, deals: Range<u64>) -> Option<Pending> {
        let today = u64::try_from(self.today.day_number()).unwrap_or(0);
        let mut deals = deals.start.max(today)..deals.end;
        if deals.is_empty() {
            return None;
        }
        let (rules, daily) = self.owner_of(seed)?;
        let usual = self.usual_setup(&rules, list)?;
        let deal = deals.find(|&deal| self.is_unplayed(&usual, seed, deal))?;
        let ahead = jiff::Span::new().try_days(i64::try_from(deal - today).ok()?).ok()?;
        Some(Pending {
            rules,
            daily: Daily { date: self.today.date.checked_add(ahead).ok()?, ..daily },
        })
    }

    /// The ruleset, league and game whose seed this is. It is the same on every date.
    fn owner_of(&self, seed: &Seed) -> Option<(Name, Daily)> {
        let rulesets = self.home.catalog.names(Kind::Ruleset);
        let mut series = self.leagues().iter().flat_map(|league| {
            (1..=GAMES_A_DAY).map(|game| Daily { game, league: league.clone(), ..self.today })
        });
        series.find_map(|daily| {
            let rules = rulesets.iter().find(|rules| daily.seed(rules) == *seed)?;
            Some((rules.clone(), daily))
        })
    }

    /// The ruleset as everyone plays it, unless `list` would deal other words.
    fn usual_setup(&self, rules: &Name, list: &WordList) -> Option<Setup> {
        self.home.catalog.standard_ruleset(rules).filter(|usual| share_answers(list, &usual.list))
    }

    fn is_unplayed(&self, usual: &Setup, seed: &Seed, deal: u64) -> bool {
        let keys = Keys::new(&usual.rules, usual.list.fingerprint(), &Origin::Dealt(seed, deal));
        !self.library().has_finished(&keys)
    }

    /// No league, the one in the settings, and each that the player has played in.
    fn leagues(&self) -> &BTreeSet<Option<Name>> {
        self.leagues.get_or_init(|| {
            let played =
                self.library().own().filter_map(|game| game.day.as_ref()?.league.as_deref());
            let played = played.collect::<BTreeSet<_>>().into_iter().map(|name| name.parse().ok());
            played.chain([None, self.home.settings().ok().and_then(|it| it.league)]).collect()
        })
    }

    fn library(&self) -> &Library {
        self.library.get_or_init(|| self.home.library(Care::Quick))
    }
}

impl Pending {
    /// Why it cannot be played in any other way than as the daily.
    pub(crate) fn refusal(&self, today: Date) -> Error {
        let Self { rules, daily } = self;
        let league =
            daily.league.as_ref().map(|name| format!(" --league {name}")).unwrap_or_default();
        Error::Preview(if daily.date > today {
            format!(
                "that would give away the {rules} daily of {}, which is still to come",
                daily.date
            )
        } else {
            format!(
                "that would give away game {} of today's {rules} daily; \
                 finish it first, with `polydle play {rules} --daily{league}`",
                daily.game
            )
        })
    }
}

/// Whether a seed deals the same words from both lists.
pub(crate) fn share_answers(one: &WordList, other: &WordList) -> bool {
    fn answers(list: &WordList) -> impl Iterator<Item = &str> {
        list.answers().iter().map(|&word| list.text(word))
    }
    one.fingerprint() == other.fingerprint() || answers(one).eq(answers(other))
}
