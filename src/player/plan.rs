//! What the player has asked to play.

use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use jiff::civil::Date;

use super::home::{Home, Mode, SAME_SCRIPT, Setting, Settings, UnplayedDaily, share_answers};
use super::pack::Place;
use super::{GameRequest, Note};
use crate::catalog::{Catalog, RuleOptions, Setup};
use polydle_core::game::{Daily, Difficulty, Puzzle, Rules, View};
use polydle_core::protocol::{NewGame, Reason, Refused};
use polydle_core::replay::{Clue, DailyClaim, Player, Record};
use polydle_core::text::{Name, excerpt};
use polydle_lua::DailyScript;

/// The list that the `words` setting stands in for. A ruleset with another keeps its own.
const USUAL_LIST: &str = "en5";

/// The games to come.
#[derive(Clone)]
pub struct Plan {
    /// The ruleset as it is written, but on the list of the `words` setting.
    pub ruleset: Setup,
    /// The ruleset as flags and settings have changed it.
    pub setup: Setup,
    /// The setting holds from the next game, so it does not keep an easier one from resuming.
    pub is_hard_by_setting: bool,
    pub answers: Answers,
    pub league: Option<Name>,
    /// The ruleset that was asked for by name. Without one, a referee's league plays its own.
    pub named_rules: Option<Name>,
    pub script: Option<DailyScript>,
    pub player: Option<Player>,
    /// The game of a friend on the fixed puzzle, which the player races.
    pub friend: Option<Arc<Record>>,
    /// Whether the rules came with a challenge or a link, and are not the player's choice.
    pub is_borrowed: bool,
    /// What goes with the fixed puzzle.
    pub clue: Option<Clue>,
    pub note: Option<Note>,
    pub place: Option<Place>,
}

/// Where the next game's answers come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answers {
    Random,
    /// The series of a date, or of whichever day it is when a game starts.
    Daily(Option<Date>),
    /// One puzzle, with what a friend's replay says it is. Random games follow it.
    Fixed(Puzzle, Option<DailyClaim>),
}

/// What kind of game is ending, as far as that decides the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LastGame {
    NoDaily,
    /// A daily that was begun on its own day, which may be over by now.
    DailyOnTime,
    PastDaily,
    /// Today's game of a referee, which deals one a day.
    LeagueDaily,
}

impl Answers {
    /// The series of a date. Today's moves on at midnight.
    pub fn daily(date: Option<Date>, today: Date) -> Self {
        Self::Daily(date.filter(|&date| date != today))
    }

    /// What the `mode` setting means for these rules: an adversary has no daily.
    pub fn by_default(mode: Mode, rules: &Rules) -> Self {
        if mode == Mode::Daily && !rules.adversary { Self::Daily(None) } else { Self::Random }
    }
}

impl Plan {
    /// A ruleset as it is written, for the player and the league of `settings`.
    pub fn new(ruleset: Setup, answers: Answers, settings: &Settings) -> Self {
        Self {
            setup: ruleset.clone(),
            ruleset,
            is_hard_by_setting: false,
            answers,
            league: settings.league.clone(),
            named_rules: None,
            script: None,
            player: settings.player.clone(),
            friend: None,
            is_borrowed: false,
            clue: None,
            note: None,
            place: None,
        }
    }

    pub(super) fn is_fixed(&self) -> bool {
        matches!(self.answers, Answers::Fixed(..))
    }

    /// Whether a flag or a setting has raised the ruleset's difficulty.
    pub(super) fn is_harder(&self) -> bool {
        self.setup.rules.difficulty > self.ruleset.rules.difficulty
    }

    pub fn with(&self, answers: Answers) -> Self {
        let (clue, note, place) = Default::default();
        let mut plan = Self { answers, is_borrowed: false, clue, note, place, ..self.clone() };
        // Nothing can be dealt from an alphabet. One that a challenge carried has no list here.
        for Setup { list, .. } in [&mut plan.ruleset, &mut plan.setup] {
            if list.source().is_from_file() {
                *list = Arc::clone(list.source());
            }
        }
        plan
    }

    /// The plan for the next puzzle of its pack, if one is left.
    fn next_in_pack(&self, home: Home) -> Option<Self> {
        let mut next = self.place.as_ref()?.next(home)?.plan(&Settings::default());
        let own = &mut next.setup.rules.difficulty;
        if self.is_harder() {
            *own = self.setup.rules.difficulty.max(*own);
        }
        Some(Self { player: self.player.clone(), league: self.league.clone(), ..next })
    }

    /// The plan for the game that the action `new` asks for.
    pub fn next(&self, wanted: &NewGame, last: LastGame, home: Home) -> Result<Self, Refused> {
        match wanted {
            NewGame { seed: None, deal: None, answers: Some(words) } => {
                let own = home.catalog.own_puzzle(self.setup.clone(), words);
                let own = own.map_err(|error| error.downcast().unwrap_or_else(not_allowed))?;
                let note = own.remark().map(Note::Own);
                let plan = self.with(Answers::Fixed(own.puzzle, None));
                return Ok(Self { setup: own.setup, note, friend: None, ..plan });
            }
            NewGame { seed: None, deal: None, answers: None }
                if let Some(next) = self.next_in_pack(home) =>
            {
                return Ok(next);
            }
            _ if !self.ruleset.list.has_words() => {
                let usual = GameRequest::default().resolve(home, &home.usable_settings().0, &[]);
                let usual = usual.map_err(not_allowed)?;
                return Self { player: self.player.clone(), ..usual }.next(wanted, last, home);
            }
            _ => {}
        }
        let usual = match (&self.answers, last) {
            (Answers::Random, _) | (Answers::Fixed(..), LastGame::NoDaily) => Answers::Random,
            (Answers::Daily(_), LastGame::LeagueDaily) => Answers::Random,
            // Whoever went back to finish yesterday's game wants today's next, not more of the past.
            (Answers::Fixed(..), _) | (_, LastGame::DailyOnTime) => Answers::Daily(None),
            (series, _) => series.clone(),
        };
        let answers = wanted.puzzle(&self.setup.list)?.map_or(usual, |it| Answers::Fixed(it, None));
        Ok(Self { friend: None, ..self.with(answers) })
    }

    /// The plan that a person goes on with. A challenge or a past day is one game, and their own
    /// games follow it.
    pub(super) fn resumed(&self, last: LastGame, home: Home, settings: &Settings) -> Result<Self> {
        match (&self.answers, last) {
            _ if self.next_in_pack(home).is_some() => Ok(self.clone()),
            _ if self.is_borrowed => GameRequest::usual().resolve(home, settings, &[]),
            (Answers::Daily(Some(_)), LastGame::PastDaily) => {
                Ok(self.with(Answers::by_default(settings.mode, &self.setup.rules)))
            }
            _ => Ok(self.clone()),
        }
    }

    /// The plan as it is, under another ruleset.
    pub fn under(&self, ruleset: Setup, settings: &Settings, catalog: &Catalog) -> Result<Self> {
        let ruleset = on_chosen_list(catalog, ruleset, &settings.words)?;
        let answers = match self.answers {
            Answers::Daily(date) if !ruleset.rules.adversary => Answers::Daily(date),
            // An adversary has no daily, so playing one says nothing of the mode that is wanted.
            _ if self.setup.rules.adversary => Answers::by_default(settings.mode, &ruleset.rules),
            _ => Answers::Random,
        };
        let named_rules = Some(ruleset.rules.name.clone());
        let mut plan = Self { setup: ruleset.clone(), ruleset, named_rules, ..self.with(answers) };
        plan.set_hard(settings.hard);
        Ok(plan)
    }

    /// The plan once `setting` has changed, if that has a bearing on which game is played and how.
    pub fn following(
        &self,
        setting: Setting,
        settings: &Settings,
        catalog: &Catalog,
    ) -> Result<Option<Self>> {
        let (mut plan, rules) = (self.clone(), &self.setup.rules);
        let under = |ruleset| self.under(ruleset, settings, catalog);
        match setting {
            Setting::Rules => plan = under(catalog.ruleset(&settings.rules)?)?,
            Setting::Words => {
                let installed = catalog.named_ruleset(&self.ruleset.rules.name);
                plan = under(installed.unwrap_or(plan.ruleset))?;
                plan.named_rules.clone_from(&self.named_rules);
            }
            Setting::Mode => plan = self.with(Answers::by_default(settings.mode, rules)),
            Setting::Hard => plan.set_hard(settings.hard),
            Setting::League => (plan.league, plan.named_rules) = (settings.league.clone(), None),
            Setting::Player => plan.player.clone_from(&settings.player),
            _ => return Ok(None),
        }
        Ok(Some(plan))
    }

    /// Follows the `hard` setting: at least hard mode, or back to what the ruleset says.
    pub fn set_hard(&mut self, is_hard: bool) {
        let (difficulty, usual) = (&mut self.setup.rules.difficulty, self.ruleset.rules.difficulty);
        self.is_hard_by_setting = is_hard && (self.is_hard_by_setting || *difficulty == usual);
        *difficulty = if is_hard { Difficulty::Hard.max(*difficulty) } else { usual };
    }

    /// The league whose referee deals this plan's games.
    pub(super) fn joined_league(&self, home: Home) -> Option<&Name> {
        let is_daily = matches!(self.answers, Answers::Daily(_));
        self.league.as_ref().filter(|league| is_daily && home.has_joined(league))
    }

    /// Takes the rules and the list of a referee's game, for the games that follow it.
    pub(super) fn adopt(&mut self, view: &View, catalog: &Catalog) {
        let (is_hard, mut rules) = (self.is_harder(), view.rules().at_normal_difficulty());
        if let Ok(installed) = catalog.named_ruleset(&rules.name) {
            rules.difficulty = installed.rules.difficulty;
        }
        self.named_rules = Some(rules.name.clone());
        self.ruleset = Setup { rules, list: view.list().clone(), description: None };
        self.setup = self.ruleset.clone();
        if is_hard {
            self.setup.rules.difficulty = self.setup.rules.difficulty.max(Difficulty::Hard);
        }
    }

    /// The daily whose answers this plan's would give away. A seed follows from a ruleset's name, so
    /// a file that borrows the name and the answers of a standard ruleset deals that one's daily.
    pub(super) fn plain_daily(&self, catalog: &Catalog, daily: Daily) -> Result<UnplayedDaily> {
        let standard = catalog.standard_ruleset(&self.ruleset.rules.name);
        let standard = standard.filter(|it| share_answers(&it.list, &self.setup.list));
        let is_changed = standard.as_ref().is_some_and(|it| !plays_as(&self.ruleset, it));
        let ruleset = standard.unwrap_or(self.ruleset.clone());
        let list = catalog.with_feedback(&self.setup.list, ruleset.rules.feedback.as_ref())?;
        let mut plain = UnplayedDaily::new(ruleset, &list, daily);
        plain.needs.extend(self.script.as_ref().map(|_| SAME_SCRIPT));
        plain.needs.extend(is_changed.then_some("the standard rules of that name, not yours"));
        Ok(plain)
    }
}

/// The ruleset on `words`, which is a value of that setting.
pub(super) fn on_chosen_list(catalog: &Catalog, ruleset: Setup, words: &str) -> Result<Setup> {
    if words.is_empty() || ruleset.list.name().as_str() != USUAL_LIST {
        return Ok(ruleset);
    }
    RuleOptions { words: Some(words.to_owned()), ..RuleOptions::default() }.apply(catalog, ruleset)
}

/// Whether a game of `setup` is `usual`, or only harder.
pub(super) fn plays_as(setup: &Setup, usual: &Setup) -> bool {
    let difficulty = setup.rules.difficulty.max(usual.rules.difficulty);
    setup.rules == Rules { difficulty, ..usual.rules.clone() }
        && setup.list.base().hash() == usual.list.base().hash()
}

pub fn check_has_daily(rules: &Rules) -> Result<()> {
    let name = &rules.name;
    ensure!(!rules.adversary, "{name} has an adversary instead of answers, so it has no daily");
    Ok(())
}

/// The date of a daily, which cannot be in the future.
pub fn read_date(text: &str, today: Date) -> Result<Date, String> {
    let date = match text.to_ascii_lowercase().as_str() {
        "today" => Ok(today),
        "yesterday" => today.yesterday(),
        _ => Date::strptime("%Y-%m-%d", text),
    };
    match date {
        Err(_) => Err(format!("`{}` is not a date; write it like {today}", excerpt(text))),
        Ok(date) if date > today => Err(format!("{date} is in the future; today is {today}")),
        Ok(date) if date.year() < 1970 => Err("there is no daily before 1970".to_owned()),
        Ok(date) => Ok(date),
    }
}

pub(super) fn not_allowed(error: Error) -> Refused {
    Reason::NotAllowed.because(format!("{error:#}"))
}
