//! From a plan to a game: one left unfinished if there is one, and otherwise a new one.

use anyhow::{Context as _, Result, bail};
use jiff::civil::Date;

use super::local_game::{Attempt, LocalGame};
use super::plan::check_has_daily;
use super::random::random_puzzle;
use super::unsaved_games::UnsavedGames;
use super::{Answers, Event, Note, Plan};
use crate::catalog::Setup;
use crate::player::home::Home;
use crate::player::home::{Keys, Library, Resumed, ScanDepth, Spoilers, Summary};
use polydle_core::game::{Daily, Game, Puzzle};
use polydle_core::replay::{DailyClaim, Header, Record};
use polydle_lua::DailyScript;

const ALREADY_OPEN: &str = "you are playing that game now; :new gives it up for another";

/// Opens one game after another.
pub(crate) struct Chooser<'a> {
    pub home: Home<'a>,
    /// For games that are not kept. They change nothing that it has read, so it lasts.
    spoilers: Spoilers<'a>,
    /// Trouble at home that has been told once already.
    warned: Vec<String>,
    pub(super) unsaved: UnsavedGames<'a>,
}

/// One look at what a plan deals. Only a game that is kept may be a daily's first attempt.
struct Deal<'a, 'b> {
    home: Home<'a>,
    spoilers: &'b Spoilers<'a>,
    plan: &'b Plan,
    library: Library,
    today: Date,
}

enum Choice<'a> {
    Ready(Box<LocalGame<'a>>),
    /// One that is not saved: among the unsaved games, or else the current one.
    InMemory(Box<Summary>),
}

/// The game that a plan gives a bot. Of a daily series, that is the last one the player finished.
pub(crate) fn bot_game(home: Home, plan: &Plan) -> Result<(Game, Option<DailyClaim>)> {
    let chooser = Chooser::new(home.read_only());
    chooser.deal(plan, None).game()
}

impl<'a> Chooser<'a> {
    pub fn new(home: Home<'a>) -> Self {
        let spoilers = home.spoilers();
        Self { home, spoilers, warned: Vec::new(), unsaved: UnsavedGames::default() }
    }

    fn deal<'b>(&'b self, plan: &'b Plan, current: Option<&LocalGame>) -> Deal<'a, 'b> {
        let (home, system) = (self.home, self.home.system);
        let is_needed = !home.is_read_only || matches!(plan.answers, Answers::Daily(_));
        let library = is_needed.then(|| self.unsaved.library(home, current, ScanDepth::Quick));
        Deal {
            home: self.home,
            spoilers: &self.spoilers,
            plan,
            library: library.unwrap_or_default(),
            today: system.now().date(),
        }
    }

    /// Fails if the plan's puzzle cannot be played. That must not cost the game under way.
    pub fn check(&self, plan: &Plan) -> Result<()> {
        let is_fixed = matches!(plan.answers, Answers::Fixed(..));
        if is_fixed { self.deal(plan, None).game().map(drop) } else { Ok(()) }
    }

    /// Today's first daily, finished as it was, if `opened` is an extra game of its series. A person
    /// is shown that in its place, and the extra one comes next.
    pub fn finished_daily(&self, plan: &Plan, opened: &LocalGame) -> Option<LocalGame<'a>> {
        let (home, extra) = (self.home, &opened.record);
        let claim = extra.header().daily.as_ref().filter(|claim| claim.daily.game > 1)?;
        if home.is_read_only || extra.game().is_begun() || plan.answers != Answers::Daily(None) {
            return None;
        }
        let library = self.unsaved.library(home, None, ScanDepth::Quick);
        let first = Daily { game: 1, ..claim.daily.clone() };
        let first = library.finished_daily(Keys::of(extra.game()).series(claim), &first)?;
        let record = self.unsaved.record(home, None, first).ok()?;
        record.game().outcome()?;
        Some(LocalGame::new(record, None, Attempt::Revisited, home.system))
    }

    /// The next game of a plan. `current` is the one that it would replace.
    pub fn choose(
        &mut self,
        plan: &Plan,
        current: Option<&LocalGame>,
        events: &mut Vec<Event>,
    ) -> Result<LocalGame<'a>> {
        let (mut notes, mut warnings) = (Vec::new(), Vec::new());
        self.unsaved.save();
        let game = match self.deal(plan, current).open(current, &mut notes, &mut warnings)? {
            Choice::Ready(game) => *game,
            Choice::InMemory(game) => {
                self.unsaved.take(&game, self.home.system).context(ALREADY_OPEN)?
            }
        };
        warnings.retain(|warning| !self.warned.contains(warning));
        self.warned.extend_from_slice(&warnings);
        events.extend(warnings.into_iter().map(Event::Warning).chain([Event::Opened(notes)]));
        Ok(game)
    }
}

impl<'a> Deal<'a, '_> {
    fn open(
        &self,
        current: Option<&LocalGame>,
        notes: &mut Vec<Note>,
        warnings: &mut Vec<String>,
    ) -> Result<Choice<'a>> {
        let (home @ Home { system, .. }, library) = (self.home, &self.library);
        let (game, claim) = self.game()?;
        let keys = Keys::of(&game);
        let attempt = |is_repeat| if is_repeat { Attempt::Repeat } else { Attempt::First };
        warnings.extend(library.warning());
        let is_fixed = matches!(self.plan.answers, Answers::Fixed(..));
        notes.extend(self.plan.note.clone().filter(|_| is_fixed));

        let (open, passed_over) = self.unfinished(keys);
        for summary in open {
            if summary.is_in_memory() {
                return Ok(Choice::InMemory(summary.clone().into()));
            } else if current
                .and_then(|it| it.store.file.as_ref())
                .is_some_and(|it| it.holds(summary))
            {
                bail!(ALREADY_OPEN);
            }
            match home.resume(summary, library) {
                Resumed::Yes(record, file) => {
                    let is_repeat = library.has_finished(&Keys::of(record.game()));
                    let begun_as = record.game().rules().difficulty;
                    let differs = begun_as != self.plan.setup.rules.difficulty;
                    notes.extend(is_repeat.then_some(Note::Repeat));
                    notes.extend(differs.then_some(Note::KeepsDifficulty(begun_as)));
                    let game = LocalGame::new(record, Some(file), attempt(is_repeat), system);
                    return Ok(Choice::Ready(game.into()));
                }
                Resumed::Busy | Resumed::Over if claim.is_some() => {
                    bail!(
                        "this daily is being played in another polydle; go on there, or leave that one"
                    )
                }
                Resumed::Busy => *notes = vec![Note::OtherIsBusy],
                Resumed::Over => {}
                Resumed::No(why) => warnings.push(why),
            }
        }

        let is_repeat = library.has_finished(&keys);
        notes.extend(is_repeat.then_some(Note::Repeat));
        notes.extend(passed_over.first().map(|game| Note::OtherIsKept(game.difficulty())));
        if let Some(claim) = claim.as_ref().filter(|_| !home.is_read_only) {
            notes.extend((claim.daily.date < self.today).then_some(Note::PastDay));
            let behind = library.left_behind(keys.series(claim), &claim.daily);
            notes.extend(behind.and_then(Summary::date).map(Note::LeftBehind));
        }
        let (now, player) = (system.now(), self.plan.player.clone());
        let header = Header { daily: claim, player, bot: None, started: Some(now.timestamp()) };
        let mut record =
            Record::new(game, header).with_clue(self.plan.clue.as_ref().filter(|_| is_fixed));
        let file = home.begin(&mut record, &now);
        Ok(Choice::Ready(LocalGame::new(record, file, attempt(is_repeat), system).into()))
    }

    fn is_kept(&self) -> bool {
        !self.home.is_read_only
    }

    /// The open games that the plan resumes, the best first, and those of another difficulty. A
    /// daily cannot be begun again at another difficulty, so it is resumed at any.
    fn unfinished(&self, keys: Keys) -> (Vec<&Summary>, Vec<&Summary>) {
        let (plan, library) = (self.plan, &self.library);
        let mut open: Vec<&Summary> = match plan.answers {
            _ if !self.is_kept() => Vec::new(),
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

    fn game(&self) -> Result<(Game, Option<DailyClaim>)> {
        let setup = &self.plan.setup;
        if let Some(league) = self.plan.joined_league(self.home) {
            bail!(
                "the daily of {league} is its referee's, for you alone to play: at the league's \
                 own page, or with `polydle play --league {league}`"
            );
        }
        match &self.plan.answers {
            Answers::Random => {
                Ok((start(setup, random_puzzle(setup, &self.library, self.home.system)?)?, None))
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
        let mut plain = self.plan.plain_daily(self.home.catalog, todays(1))?;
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
                break previous.filter(|_| !self.is_kept()).unwrap_or((game, claim));
            }
            previous = Some((game, claim));
        };

        if !is_plain || !self.is_kept() {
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
        check_has_daily(&setup.rules)?;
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
        let fresh = self.is_kept().then(|| self.home.spoilers());
        let spoilers = fresh.as_ref().unwrap_or(self.spoilers);
        let Some(pending) = spoilers.unplayed_daily(game, claim) else { return Ok(None) };
        let is_fair = self.is_kept() && self.plan.plays_as(&pending.setup);
        if !is_fair || pending.daily.date != self.today {
            bail!(pending.refusal(self.today));
        }
        Ok(Some(DailyClaim { daily: pending.daily, script: claim.and_then(|claim| claim.script) }))
    }
}

fn start(setup: &Setup, puzzle: Puzzle) -> Result<Game> {
    Ok(Game::new(setup.rules.clone(), setup.list.clone(), puzzle)?)
}
