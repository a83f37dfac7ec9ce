//! Keeps today's daily from being seen before it is played.
//!
//! A daily is known by its seed and deal, not by what a replay calls it. This prevents accidents
//! and temptation, not fraud: anyone can work a daily out from the date.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;

use super::keys::{self, Origin};
use super::{Error, Home, Keys, Library, ScanDepth};
use crate::catalog::{Catalog, Kind, Scripts, Setup};
use polydle_core::audit::{Report, Verdict, Verifier};
use polydle_core::game::{Daily, Game, Puzzle, Seed};
use polydle_core::replay::{DailyClaim, Problem, Record, Replay};
use polydle_core::text::Name;
use polydle_core::words::WordList;
use polydle_lua::DailyScript;

/// What to tell someone whom [`Spoilers::hides`] has stopped.
pub const SPOILER: &str =
    "this is today's daily, and you have not finished it; add --spoil to see it anyway";

/// Stands in for what is wrong with a replay of such a daily.
const CENSORED: &str = "to say why could spoil today's daily, which you have not finished; \
                        `polydle verify --spoil` says it anyway";

/// One of [`UnplayedDaily::needs`].
pub const SAME_SCRIPT: &str = "the same --daily-script";

/// How far into a day's series a seed is recognised.
const GAMES_A_DAY: u64 = 200;

/// Answers questions about one puzzle after another, and reads the home folder at most once.
pub struct Spoilers<'a> {
    home: Home<'a>,
    today: Daily,
    library: OnceCell<Library>,
    leagues: OnceCell<BTreeSet<Option<Name>>>,
    scripts: RefCell<Scripts<DailyScript>>,
    /// The last seed found to be no daily's. Programs ask about deal after deal of one.
    harmless_seed: RefCell<Option<Seed>>,
}

pub struct UnplayedDaily {
    pub setup: Setup,
    pub daily: Daily,
    /// What else the command that plays it needs, such as "the same --words".
    pub needs: Vec<&'static str>,
}

impl<'a> Home<'a> {
    pub fn spoilers(&self) -> Spoilers<'a> {
        let today = Daily { date: self.system.now().date(), game: 1, league: None };
        let scripts = Scripts::new(polydle_lua::Kind::Daily, DailyScript::new).into();
        let (library, leagues, harmless_seed) = Default::default();
        Spoilers { home: *self, today, library, leagues, scripts, harmless_seed }
    }
}

impl Spoilers<'_> {
    /// Whether showing this game would spoil a daily. A friend further east is a day ahead, so
    /// tomorrow's is hidden too.
    pub fn hides(&self, record: &Record) -> bool {
        let pending = self.unplayed_daily(record.game(), record.header().daily.as_ref());
        let is_pending =
            pending.is_some_and(|it| it.daily.day_number() <= self.today.day_number() + 1);
        (is_pending && !self.library().has_finished(&Keys::of(record.game())))
            || self.unplayed_league(record).is_some()
    }

    /// Fails if playing against this game would give away today's game of the player's league.
    pub fn allow_race(&self, friend: &Record) -> Result<(), Error> {
        let Some(league) = self.unplayed_league(friend) else { return Ok(()) };
        let advice = format!("finish it first, with `polydle play --league {league}`");
        Err(Error::Spoiler(format!("that would give away today's game of {league}; {advice}")))
    }

    /// The league of the player's own whose game of today this is, if they have yet to finish it.
    fn unplayed_league(&self, record: &Record) -> Option<Name> {
        let claim = record.referee().filter(|claim| claim.date >= self.today.date)?;
        let mut memberships = self.home.memberships().into_iter();
        let (league, _) = memberships.find(|(_, member)| member.referee == claim.key)?;
        (!self.library().has_finished(&Keys::of(record.game()))).then_some(league)
    }

    /// Takes the words and colours out of the problem of an invalid replay that would be hidden.
    fn censor(&self, verifier: &mut Verifier, report: &mut Report) {
        if report.verdict == Verdict::Invalid
            && report.problem.as_ref().is_some_and(Problem::may_spoil)
            && match verifier.as_dealt(&report.claims) {
                Some(record) => self.hides(&record),
                // Its puzzle cannot be dealt, but its lines may still name the words.
                None => report.daily().is_some_and(|claim| claim.daily.date >= self.today.date),
            }
        {
            report.problem = report.problem.take().map(|it| Problem::new(it.line, CENSORED));
        }
    }

    /// The unfinished daily, of today or later, whose puzzle this game has. A verified `claim`
    /// also names those of other people's leagues, and of scripts.
    pub fn unplayed_daily(&self, game: &Game, claim: Option<&DailyClaim>) -> Option<UnplayedDaily> {
        let Puzzle::Dealt { seed, deal } = game.puzzle() else { return None };
        let Some(daily) = claim.and_then(|claim| self.still_open(game, claim)) else {
            return self.pending(game.list(), seed, *deal..deal + 1);
        };
        let mut pending = self.on_list(&game.rules().name, game.list(), daily)?;
        pending.needs.extend(claim.and_then(|it| it.script).map(|_| SAME_SCRIPT));
        self.is_unplayed(&pending.setup, seed, *deal).then_some(pending)
    }

    /// The claim's daily unless its day is past. A script can keep one puzzle for many days.
    fn still_open(&self, game: &Game, claim: &DailyClaim) -> Option<Daily> {
        if claim.daily.date >= self.today.date {
            return Some(claim.daily.clone());
        }
        let mut scripts = self.scripts.borrow_mut();
        let script = scripts.find(self.home.catalog, claim.script?)?.ok()?;
        let today = Daily { date: self.today.date, ..claim.daily.clone() };
        let (seed, deal) = script.puzzle(&today, game.rules(), game.list()).ok()?;
        (Puzzle::Dealt { seed, deal } == *game.puzzle()).then_some(today)
    }

    /// Fails if one of these deals is a daily, of today or later, that the player has yet to play.
    pub fn allow_deals(&self, setup: &Setup, seed: &Seed, deals: Range<u64>) -> Result<(), Error> {
        let pending = self.pending(&setup.list, seed, deals).filter(|_| !setup.rules.adversary);
        pending.map_or(Ok(()), |pending| Err(pending.refusal(self.today.date)))
    }

    /// The first of these deals that is a daily, of today or later, which is not finished.
    fn pending(&self, list: &Arc<WordList>, seed: &Seed, all: Range<u64>) -> Option<UnplayedDaily> {
        let today = u64::try_from(self.today.day_number()).unwrap_or(0);
        let mut deals = all.start.max(today)..all.end;
        if deals.is_empty() || self.harmless_seed.borrow().as_ref() == Some(seed) {
            return None;
        }
        let Some((rules, daily)) = self.owner_of(seed) else {
            self.harmless_seed.replace(Some(seed.clone()));
            return None;
        };
        let mut pending = self.on_list(&rules, list, daily)?;
        let deal = deals.find(|&deal| self.is_unplayed(&pending.setup, seed, deal))?;
        pending.daily.date = Daily::date_of(deal.try_into().ok()?)?;
        Some(pending)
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

    /// The daily of the ruleset as everyone plays it, as `list` deals it. None on a list that is no
    /// concern of the player's: one that is not built in, and that they have played no daily on.
    fn on_list(&self, rules: &Name, list: &Arc<WordList>, daily: Daily) -> Option<UnplayedDaily> {
        let usual = self.home.catalog.standard_ruleset(rules)?;
        let family = keys::family(&usual.rules, list.fingerprint());
        let is_of_concern = share_answers(list, &usual.list)
            || self.home.catalog.ships(list)
            || self.library().own().any(|game| game.day.is_some() && game.keys.family == family);
        is_of_concern.then(|| UnplayedDaily::new(usual, list, daily))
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
            played.chain([None, self.home.usable_settings().0.league]).collect()
        })
    }

    fn library(&self) -> &Library {
        self.library.get_or_init(|| self.home.library(ScanDepth::Quick))
    }
}

impl UnplayedDaily {
    /// The daily whose answers a game on `list` would give away: that of `ruleset` unchanged,
    /// unless the list has other answers.
    pub fn new(ruleset: Setup, list: &Arc<WordList>, daily: Daily) -> Self {
        let is_other = !share_answers(list, &ruleset.list);
        let setup = if is_other { Setup { list: list.clone(), ..ruleset } } else { ruleset };
        Self { setup, daily, needs: Vec::from_iter(is_other.then_some("the same --words")) }
    }

    /// Why it cannot be played in any other way than as the daily.
    pub fn refusal(&self, today: Date) -> Error {
        let (rules, Daily { date, game, league }) = (&self.setup.rules.name, &self.daily);
        let needs: String = self.needs.iter().map(|need| format!(" and {need}")).collect();
        let league = league.as_ref().map(|name| format!(" --league {name}")).unwrap_or_default();
        Error::Spoiler(if *date > today {
            format!("that would give away the {rules} daily of {date}, which is still to come")
        } else {
            format!(
                "that would give away game {game} of today's {rules} daily; \
                 finish it first, with `polydle play {rules} --daily{league}`{needs}"
            )
        })
    }
}

/// Whether a seed deals the same words from both lists.
pub fn share_answers(one: &WordList, other: &WordList) -> bool {
    fn answers(list: &WordList) -> impl Iterator<Item = &str> {
        list.answers().iter().map(|&word| list.text(word))
    }
    one.hash() == other.hash() || answers(one).eq(answers(other))
}

/// Verifies other people's replays without spoiling a daily that the player has yet to finish.
pub struct SpoilerSafeVerifier<'a> {
    pub verifier: Verifier<'a>,
    spoilers: Option<Spoilers<'a>>,
}

impl<'a> SpoilerSafeVerifier<'a> {
    /// With `spoil` it hides nothing.
    pub fn new(catalog: &'a Catalog, verifier: Verifier<'a>, spoil: bool) -> Self {
        Self { verifier, spoilers: (!spoil).then(|| Home::new(catalog).spoilers()) }
    }

    pub fn verify(&mut self, replay: Replay) -> Report {
        let mut report = self.verifier.verify(replay);
        self.spoilers.iter().for_each(|spoilers| spoilers.censor(&mut self.verifier, &mut report));
        report
    }

    pub fn rescore(&mut self, replay: Replay) -> (Report, Vec<Problem>) {
        let (mut report, corrections) = self.verifier.rescore(replay);
        self.spoilers.iter().for_each(|spoilers| spoilers.censor(&mut self.verifier, &mut report));
        (report, corrections)
    }

    /// Whether the report's game must not be shown.
    pub fn hides(&self, report: &Report) -> bool {
        matches!((&self.spoilers, &report.record), (Some(spoilers), Some(it)) if spoilers.hides(it))
    }
}
