//! From a plan to a game: one left unfinished if there is one, and otherwise a new one.

use std::io;

use anyhow::{Context as _, Result, bail, ensure};
use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::home::{Home, Keys, Library, Resumed, ScanDepth, Spoilers, Summary, System, word_key};
use super::plan::{LastGame, check_has_daily, not_allowed, plays_as};
use super::step::{Attempt, LocalGame};
use super::{Answers, Event, Note, Plan};
use crate::catalog::Setup;
use polydle_core::game::{Daily, Dealer, Game, Puzzle, Seed};
use polydle_core::protocol::{NewGame, Refused};
use polydle_core::replay::{DailyClaim, Header, Record};
use polydle_lua::DailyScript;

/// How many of the latest answers are avoided. A short list has half of its own avoided.
const RECENT: usize = 400;
const MAX_TRIES: usize = 100;

/// Opens one game after another.
pub(super) struct Chooser<'a> {
    pub home: Home<'a>,
    /// For games that are not kept. They change nothing that it has read, so it lasts.
    spoilers: Spoilers<'a>,
    /// Trouble at home that has been told once already.
    warned: FxHashSet<String>,
    /// Games that were left and that the disk has refused. They wait here until the session ends.
    pub unsaved: Vec<LocalGame<'a>>,
}

/// One look at what a plan deals. Only a game that is kept may be a daily's first attempt.
struct Deal<'a, 'b> {
    home: Home<'a>,
    plan: &'b Plan,
    library: Library,
    today: Date,
    is_kept: bool,
}

/// The game that a plan gives a bot. Of a daily series, that is the last one the player finished.
pub fn bot_game(home: Home, plan: &Plan) -> Result<(Game, Option<DailyClaim>)> {
    let chooser = Chooser::new(home.read_only());
    chooser.deal(plan, None).game(&chooser.spoilers)
}

impl<'a> Chooser<'a> {
    pub fn new(home: Home<'a>) -> Self {
        Self { home, spoilers: home.spoilers(), warned: FxHashSet::default(), unsaved: Vec::new() }
    }

    /// The games at home, with the unsaved ones and `current` as if they were saved.
    pub fn library(&self, current: Option<&LocalGame>, depth: ScanDepth) -> Library {
        let unsaved = self.unsaved.iter().chain(current).filter_map(LocalGame::unsaved);
        self.home.library_with(&Vec::from_iter(unsaved), depth)
    }

    /// The record of a game of [`Self::library`].
    pub fn record(&self, current: Option<&LocalGame>, game: &Summary) -> Result<Record> {
        let in_memory = self.unsaved.iter().chain(current).find(|it| game.stands_for(&it.record));
        in_memory.map_or_else(|| self.home.record(game), |it| Ok(it.record.clone()))
    }

    /// Tries the disk again, and lets go of the games that it takes.
    pub fn save_unsaved(&mut self) {
        self.unsaved.retain_mut(|game| game.save().is_err());
    }

    fn deal<'b>(&self, plan: &'b Plan, current: Option<&LocalGame>) -> Deal<'a, 'b> {
        let (today, is_kept) = (self.home.system.now().date(), !self.home.is_read_only);
        let is_needed = is_kept || matches!(plan.answers, Answers::Daily(_));
        let library = is_needed.then(|| self.library(current, ScanDepth::Quick));
        Deal { home: self.home, plan, library: library.unwrap_or_default(), today, is_kept }
    }

    /// The plan for the game that `wanted` asks for, after one of `plan`. If that one `is_under_way`,
    /// it is about to be given up, so a puzzle that cannot be played is refused now.
    pub fn next_plan(
        &self,
        plan: &Plan,
        wanted: &NewGame,
        (last, is_under_way): (LastGame, bool),
    ) -> Result<Plan, Refused> {
        let plan = plan.next(wanted, last, self.home)?;
        if is_under_way && plan.is_fixed() {
            self.deal(&plan, None).game(&self.spoilers).map_err(not_allowed)?;
        }
        Ok(plan)
    }

    /// Today's first daily, finished as it was, if `extra` is a later game of its series. A person
    /// is shown that in its place, and the extra one comes next.
    pub fn finished_daily(&self, plan: &Plan, extra: &Record) -> Option<LocalGame<'a>> {
        let claim = extra.header().daily.as_ref().filter(|claim| claim.daily.game > 1)?;
        let is_todays = plan.answers == Answers::Daily(None);
        if self.home.is_read_only || extra.game().is_begun() || !is_todays {
            return None;
        }
        let library = self.library(None, ScanDepth::Quick);
        let first = Daily { game: 1, ..claim.daily.clone() };
        let first = library.finished_daily(Keys::of(extra.game()).series(claim), &first)?;
        let record = self.record(None, first).ok().filter(|it| it.game().outcome().is_some())?;
        Some(LocalGame::new(self.home, record, None, Attempt::Revisited))
    }

    /// The next game of a plan. `current` is the one that it would replace.
    pub fn choose(
        &mut self,
        plan: &Plan,
        current: Option<&LocalGame>,
        events: &mut Vec<Event>,
    ) -> Result<LocalGame<'a>> {
        self.save_unsaved();
        let (home, deal) = (self.home, self.deal(plan, current));
        let (game, claim) = deal.game(&self.spoilers)?;
        let (keys, library) = (Keys::of(&game), &deal.library);
        let mut notes = Vec::from_iter(plan.note.clone().filter(|_| plan.is_fixed()));
        library.warning().into_iter().for_each(|warning| self.warn_once(warning, events));
        let opened = |record: Record, file, notes: &mut Vec<Note>| {
            let is_repeat = library.has_finished(&Keys::of(record.game()));
            notes.extend(is_repeat.then_some(Note::Repeat));
            let attempt = if is_repeat { Attempt::Repeat } else { Attempt::First };
            LocalGame::new(home, record, file, attempt)
        };

        let (unfinished, passed_over) = deal.unfinished(keys);
        for summary in unfinished {
            if let Some(place) = self.unsaved.iter().position(|it| summary.stands_for(&it.record)) {
                let LocalGame { record, file, attempt, .. } = self.unsaved.remove(place);
                events.push(Event::Opened(notes));
                return Ok(LocalGame::new(home, record, file, attempt));
            }
            let file = current.and_then(|it| it.file.as_ref());
            let is_current = summary.is_in_memory() || file.is_some_and(|it| it.holds(summary));
            ensure!(!is_current, "you are playing that game now; :new gives it up for another");
            match home.resume(summary, library) {
                Resumed::Yes(record, file) => {
                    let begun_as = record.game().rules().difficulty;
                    let game = opened(record, Some(file), &mut notes);
                    let differs = begun_as != plan.setup.rules.difficulty;
                    notes.extend(differs.then_some(Note::KeepsDifficulty(begun_as)));
                    events.push(Event::Opened(notes));
                    return Ok(game);
                }
                Resumed::Busy | Resumed::Over if claim.is_some() => bail!(
                    "this daily is being played in another polydle; go on there, or leave that one"
                ),
                Resumed::Busy => notes = vec![Note::OtherIsBusy],
                Resumed::Over => {}
                Resumed::No(why) => self.warn_once(why, events),
            }
        }

        let (started, player) = (Some(home.system.now().timestamp()), plan.player.clone());
        let header = Header { daily: claim, player, bot: None, started };
        let clue = plan.clue.as_ref().filter(|_| plan.is_fixed());
        let mut record = Record::new(game, header).with_clue(clue);
        let file = home.begin(&mut record, library);
        let game = opened(record, file, &mut notes);
        notes.extend(passed_over.first().map(|game| Note::OtherIsKept(game.keys.difficulty)));
        if let Some(claim) = game.record.header().daily.as_ref().filter(|_| deal.is_kept) {
            notes.extend((claim.daily.date < deal.today).then_some(Note::PastDay));
            let behind = library.left_behind(keys.series(claim), &claim.daily);
            notes.extend(behind.map(Note::LeftBehind));
        }
        events.push(Event::Opened(notes));
        Ok(game)
    }

    fn warn_once(&mut self, warning: String, events: &mut Vec<Event>) {
        if self.warned.insert(warning.clone()) {
            events.push(Event::Warning(warning));
        }
    }
}

impl Deal<'_, '_> {
    /// The open games that the plan resumes, the best first, and those of another difficulty. A
    /// daily cannot be begun again at another difficulty, so it is resumed at any.
    fn unfinished(&self, keys: Keys) -> (Vec<&Summary>, Vec<&Summary>) {
        let plan = self.plan;
        let open = self.library.open_games(keys, plan.answers == Answers::Random);
        let mut open = Vec::from_iter(open.filter(|_| self.is_kept));
        let is_asked_for = |game: &Summary| game.keys.difficulty == plan.setup.rules.difficulty;
        open.sort_by_key(|game| !is_asked_for(game));
        open.into_iter().partition(|game| {
            let was_usual = game.keys.difficulty == plan.ruleset.rules.difficulty;
            is_asked_for(game) || game.date().is_some() || plan.is_hard_by_setting && was_usual
        })
    }

    fn game(&self, spoilers: &Spoilers) -> Result<(Game, Option<DailyClaim>)> {
        let setup = &self.plan.setup;
        if let Some(league) = self.plan.joined_league(self.home) {
            bail!(
                "the daily of {league} is its referee's, for you alone to play: at the league's \
                 own page, or with `polydle play --league {league}`"
            );
        }
        match &self.plan.answers {
            Answers::Random => {
                Ok((setup.game(random_puzzle(setup, &self.library, self.home.system)?)?, None))
            }
            Answers::Daily(date) => self.next_in_series(date.unwrap_or(self.today)),
            Answers::Fixed(puzzle, claim) => {
                let (game, claim) = (setup.game(puzzle.clone())?, claim.as_ref());
                let fresh = self.is_kept.then(|| self.home.spoilers());
                let pending = fresh.as_ref().unwrap_or(spoilers).unplayed_daily(&game, claim);
                let Some(pending) = pending else { return Ok((game, None)) };
                // A puzzle that turns out to be today's daily is played as that, or not at all.
                let is_fair = self.is_kept && plays_as(&self.plan.setup, &pending.setup);
                ensure!(is_fair && pending.daily.date == self.today, pending.refusal(self.today));
                let script = claim.and_then(|claim| claim.script);
                Ok((game, Some(DailyClaim { daily: pending.daily, script })))
            }
        }
    }

    /// The first game of a day's series that is not finished.
    fn next_in_series(&self, date: Date) -> Result<(Game, Option<DailyClaim>)> {
        let todays = |game| Daily { date: self.today, game, league: self.plan.league.clone() };
        let mut plain = self.plan.plain_daily(self.home.catalog, todays(1))?;
        let is_plain = plays_as(&self.plan.setup, &plain.setup);
        let mut previous: Option<(Game, DailyClaim)> = None;
        let (game, claim) = loop {
            let number = previous.as_ref().map_or(1, |(_, claim)| claim.daily.game + 1);
            let daily = Daily { date, game: number, league: self.plan.league.clone() };
            let game = self.daily(&self.plan.setup, &daily)?;
            let script = self.plan.script.as_ref().map(DailyScript::fingerprint);
            let (claim, keys) = (DailyClaim { daily, script }, Keys::of(&game));
            // A script may give one puzzle for several days, or for every game of a day.
            let is_new = previous.as_ref().is_none_or(|(last, _)| last.puzzle() != game.puzzle());
            let is_done = self.library.finished_daily(keys.series(&claim), &claim.daily).is_some()
                || (is_plain && is_new && self.library.has_finished(&keys));
            if !is_done {
                break previous.filter(|_| !self.is_kept).unwrap_or((game, claim));
            }
            previous = Some((game, claim));
        };

        if !is_plain || !self.is_kept {
            plain.daily = todays(claim.daily.game);
            let current = self.daily(&plain.setup, &plain.daily)?;
            let is_current = date == self.today || current.puzzle() == game.puzzle();
            let is_spoiler = is_current && !self.library.has_finished(&Keys::of(&current));
            ensure!(!is_spoiler, plain.refusal(self.today));
        }
        Ok((game, Some(claim)))
    }

    fn daily(&self, setup: &Setup, daily: &Daily) -> Result<Game> {
        check_has_daily(&setup.rules)?;
        let puzzle = match &self.plan.script {
            Some(script) => {
                let (seed, deal) = script.puzzle(daily, &setup.rules, &setup.list)?;
                Puzzle::Dealt { seed, deal }
            }
            None => daily.puzzle(&setup.rules.name).context("there is no daily before 1970")?,
        };
        Ok(setup.game(puzzle)?)
    }
}

/// The first random seed that deals no recent answer of `past`, or else the one with the fewest.
pub fn random_puzzle(setup: &Setup, past: &Library, os: &dyn System) -> io::Result<Puzzle> {
    let Setup { rules, list, .. } = setup;
    if rules.adversary {
        return Ok(Puzzle::Adversary);
    }
    let answers = list.answers().len();
    let recent: FxHashSet<_> = past.answers().take(RECENT.min(answers / 2)).collect();
    let mut dealer = Dealer::default();
    let mut best = (usize::MAX, Seed::from_bytes([0; 16]));
    for _ in 0..MAX_TRIES {
        let seed = os.random_seed()?;
        // A list that is too short is refused when the game is set up.
        let hand =
            if rules.boards > answers { &[] } else { dealer.hand(list, &seed, 0, rules.boards) };
        let repeats = hand.iter().filter(|&&it| recent.contains(&word_key(list.text(it)))).count();
        best = best.min((repeats, seed));
        if repeats == 0 {
            break;
        }
    }
    Ok(Puzzle::Dealt { seed: best.1, deal: 0 })
}
