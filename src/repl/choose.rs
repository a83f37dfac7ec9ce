//! From a plan to a game: one left unfinished if there is one, and otherwise a new one.

use anyhow::{Context, Result, bail};
use jiff::civil::Date;

use super::{Answers, Plan};
use crate::catalog::{Catalog, Setup};
use crate::game::{Daily, Game, Puzzle};
use crate::home::{self, Care, Home, Keys, Library, Resumed, Sitting, Summary};
use crate::replay::{DailyClaim, Player};
use crate::script::DailyScript;

const REPEAT: &str = "You have finished this puzzle before, so it will not count.";

/// A game ready to be played, and what the player should know first.
pub(super) struct Choice {
    pub sitting: Sitting,
    /// Whether the player has finished this puzzle before, so that it does not count.
    pub is_repeat: bool,
    pub notes: Vec<String>,
    /// Trouble with the files at home.
    pub warnings: Vec<String>,
}

/// Who is to play. Only a person plays a daily for the first time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seat {
    Person,
    Bot,
}

struct Chooser<'a> {
    catalog: &'a Catalog,
    plan: &'a Plan,
    library: Library,
    seat: Seat,
    today: Date,
}

/// The next game of a person's plan. `current` is the one that it would replace.
pub(super) fn choose(
    catalog: &Catalog,
    plan: &Plan,
    player: Option<Player>,
    current: Option<&Sitting>,
) -> Result<Choice> {
    let home = Home::new(catalog);
    let chooser = Chooser::new(catalog, plan, home.library(Care::Quick), Seat::Person);
    let (game, claim) = chooser.deal()?;
    let (library, keys) = (&chooser.library, Keys::of(&game));
    let mut notes = Vec::new();
    let mut warnings = Vec::from_iter(library.warning());

    let (open, passed_over) = chooser.unfinished(keys);
    for summary in open {
        if current.is_some_and(|current| current.is_kept_as(summary)) {
            bail!("you are playing that game now; :new gives it up for another");
        }
        match home.resume(summary, library) {
            Resumed::Yes(sitting) => {
                let is_repeat = library.has_finished(&Keys::of(sitting.game()));
                notes.extend(is_repeat.then(|| REPEAT.to_owned()));
                let begun_as = sitting.game().rules().difficulty;
                if begun_as != plan.setup.rules.difficulty {
                    notes.push(format!("This game stays in {begun_as} mode, as it began."));
                }
                return Ok(Choice { sitting: *sitting, is_repeat, notes, warnings });
            }
            Resumed::Busy | Resumed::Over if claim.is_some() => {
                bail!(
                    "this daily is being played in another polydle; go on there, or leave that one"
                )
            }
            Resumed::Busy => notes = vec!["Your other game is open in another polydle.".to_owned()],
            Resumed::Over => {}
            Resumed::No(why) => warnings.push(why),
        }
    }

    let is_repeat = library.has_finished(&keys);
    notes.extend(is_repeat.then(|| REPEAT.to_owned()));
    notes.extend(passed_over.first().map(|game| {
        format!("Your game in {} mode is kept until you next play in that mode.", game.difficulty())
    }));
    if let Some(claim) = &claim {
        if claim.daily.date < chooser.today {
            notes.push("A past day counts for no streak.".to_owned());
        }
        let behind = library.left_behind(keys.series(claim), &claim.daily);
        notes.extend(behind.and_then(Summary::date).map(|date| {
            format!("Your daily of {date} is unfinished. Type :daily {date} to go on with it; a guess here makes it a loss.")
        }));
    }
    Ok(Choice { sitting: home.begin(game, claim, player), is_repeat, notes, warnings })
}

/// The game that a plan gives a bot. Of a daily series, that is the last one the player finished.
pub(crate) fn bot_game(catalog: &Catalog, plan: &Plan) -> Result<(Game, Option<DailyClaim>)> {
    let library = match plan.answers {
        Answers::Daily(_) => Home::new(catalog).library(Care::Quick),
        _ => Library::default(),
    };
    Chooser::new(catalog, plan, library, Seat::Bot).deal()
}

impl<'a> Chooser<'a> {
    fn new(catalog: &'a Catalog, plan: &'a Plan, library: Library, seat: Seat) -> Self {
        Self { catalog, plan, library, seat, today: home::now().date() }
    }

    /// The open games that the plan resumes, the best first, and those of another difficulty. A
    /// daily cannot be begun again at another difficulty, so it is resumed at any.
    fn unfinished(&self, keys: Keys) -> (Vec<&Summary>, Vec<&Summary>) {
        let (plan, library) = (self.plan, &self.library);
        let mut open: Vec<&Summary> = match plan.answers {
            Answers::Random => library.open_random(keys).collect(),
            _ => library.open_puzzle(keys).collect(),
        };
        let is_asked_for = |game: &Summary| game.difficulty() == plan.setup.rules.difficulty;
        open.sort_by_key(|game| !is_asked_for(game));
        open.into_iter().partition(|game| {
            let was_usual = game.difficulty() == plan.ruleset.rules.difficulty;
            is_asked_for(game) || game.date().is_some() || plan.is_hard_by_setting && was_usual
        })
    }

    fn deal(&self) -> Result<(Game, Option<DailyClaim>)> {
        let setup = &self.plan.setup;
        match &self.plan.answers {
            Answers::Random if setup.rules.adversary => {
                Ok((start(setup, Puzzle::Adversary)?, None))
            }
            Answers::Random => {
                Ok((start(setup, Puzzle::Dealt { seed: home::random_seed()?, deal: 0 })?, None))
            }
            Answers::Daily(date) => {
                let (game, claim) = self.next_in_series(date.unwrap_or(self.today))?;
                Ok((game, Some(claim)))
            }
            Answers::Fixed(puzzle, claim) => {
                let game = start(setup, puzzle.clone())?;
                let claim = self.as_daily(&game, claim.as_ref())?;
                Ok((game, claim))
            }
        }
    }

    /// The first game of a day's series that is not finished.
    fn next_in_series(&self, date: Date) -> Result<(Game, DailyClaim)> {
        let todays = |game| Daily { date: self.today, game, league: self.plan.league.clone() };
        let mut plain = self.plan.plain_daily(self.catalog, todays(1));
        let is_plain = self.plan.plays_as(&plain.setup);
        let mut previous: Option<(Game, DailyClaim)> = None;
        let (game, claim) = loop {
            let number = previous.as_ref().map_or(1, |(_, claim)| claim.daily.game + 1);
            let daily = Daily { date, game: number, league: self.plan.league.clone() };
            let game = self.daily(&self.plan.setup, &daily)?;
            let script = self.plan.script.as_ref().map(DailyScript::fingerprint);
            let (claim, keys) = (DailyClaim { daily, script }, Keys::of(&game));
            // A script may give one puzzle for several days, or for every game of a day.
            let is_new = previous.as_ref().is_none_or(|(last, _)| last.puzzle() != game.puzzle());
            let is_done = self.library.has_finished_daily(keys.series(&claim), &claim.daily)
                || (is_plain && is_new && self.library.has_finished(&keys));
            if !is_done {
                break previous.filter(|_| self.seat == Seat::Bot).unwrap_or((game, claim));
            }
            previous = Some((game, claim));
        };

        if !is_plain || self.seat == Seat::Bot {
            plain.daily = todays(claim.daily.game);
            let current = self.daily(&plain.setup, &plain.daily)?;
            let is_current = date == self.today || current.puzzle() == game.puzzle();
            if is_current && !self.library.has_finished(&Keys::of(&current)) {
                bail!(plain.refusal(self.today));
            }
        }
        Ok((game, claim))
    }

    fn daily(&self, setup: &Setup, daily: &Daily) -> Result<Game> {
        let name = &setup.rules.name;
        if setup.rules.adversary {
            bail!("{name} has an adversary instead of answers, so it has no daily");
        }
        let puzzle = match &self.plan.script {
            Some(script) => {
                let (seed, deal) = script.puzzle(daily, &setup.rules, &setup.list)?;
                Puzzle::Dealt { seed, deal }
            }
            None => daily.puzzle(name).context("there is no daily before 1970")?,
        };
        start(setup, puzzle)
    }

    /// A puzzle that turns out to be today's daily is played as that, or not at all.
    fn as_daily(&self, game: &Game, claim: Option<&DailyClaim>) -> Result<Option<DailyClaim>> {
        let Some(pending) = Home::new(self.catalog).guard().behind(game, claim) else {
            return Ok(None);
        };
        let is_fair = self.seat == Seat::Person && self.plan.plays_as(&pending.setup);
        if !is_fair || pending.daily.date != self.today {
            bail!(pending.refusal(self.today));
        }
        Ok(Some(DailyClaim { daily: pending.daily, script: claim.and_then(|claim| claim.script) }))
    }
}

fn start(setup: &Setup, puzzle: Puzzle) -> Result<Game> {
    Ok(Game::new(setup.rules.clone(), setup.list.clone(), puzzle)?)
}
