//! Trying a script out, for `polydle check`.

use std::sync::Arc;

use jiff::civil::date;

use super::{
    Bot, DailyScript, Forfeit, Kind, Sandbox, ScoreScript, Script, ScriptError, feedback, theme,
};
use polydle_core::game::{Daily, Difficulty, Game, Puzzle, Rules, SetupError};
use polydle_core::words::WordList;
use polydle_solver::Solver;

/// Rules, and the solver of their list.
type TestGame = (Rules, Arc<Solver>);

/// Gives the command that has the bot play a game again.
type Command<'a> = &'a dyn Fn(&Game) -> String;

/// An `Err` is a script that does not load.
type Faults = Result<Vec<ScriptError>, ScriptError>;

impl Kind {
    /// Runs a script to tell its kind from its hooks. One with no hook of another kind is a theme.
    pub fn of(script: &Script) -> Result<Self, ScriptError> {
        let sandbox = Sandbox::open(script, Self::Bot)?;
        let find = |has: &dyn Fn(&str) -> bool| {
            Self::ALL.into_iter().find(|kind| kind.hook().is_some_and(has))
        };
        let kind = find(&|hook| matches!(sandbox.hook(hook), Ok(Some(_))))
            .or_else(|| find(&|hook| sandbox.misspelling_of(hook).is_some()));
        let has = |key: &&str| sandbox.misspelling_of(key).is_some();
        let other = if feedback::KEYS.iter().any(has) { Self::Feedback } else { Self::Theme };
        Ok(kind.unwrap_or(other))
    }
}

/// All that goes wrong when the script is used with each of `games`, each fault once.
pub fn check(kind: Kind, script: &Script, games: &[TestGame], again: Command) -> Vec<ScriptError> {
    let script = script.clone();
    let errors = match kind {
        Kind::Theme => return theme::check(&script),
        Kind::Bot => check_bot(script, games, again),
        Kind::Daily => check_daily(script, games),
        Kind::Score => check_score(script, games),
        // It is tried on lists, by loading it.
        Kind::Feedback => Ok(Vec::new()),
    };
    errors.unwrap_or_else(|unloadable| vec![unloadable])
}

/// Keeps one fault of each kind, and stops at one that used up a budget, as the rest would be slow.
fn distinct(errors: impl Iterator<Item = ScriptError>) -> Vec<ScriptError> {
    let mut kept: Vec<ScriptError> = Vec::new();
    for error in errors {
        let was_slow = error.is_over_budget() || error.is_timeout();
        if !kept.iter().any(|known| known.is_like(&error)) {
            kept.push(error);
        }
        if was_slow {
            break;
        }
    }
    kept
}

/// The game that these rules are tried on.
pub fn sample_game(rules: &Rules, list: &Arc<WordList>) -> Result<Game, SetupError> {
    let dealt = Puzzle::Dealt { seed: "check".parse().expect("a valid seed"), deal: 0 };
    let puzzle = if rules.adversary { Puzzle::Adversary } else { dealt };
    Game::new(rules.clone(), Arc::clone(list), puzzle)
}

fn check_bot(script: Script, games: &[TestGame], again: Command) -> Faults {
    let bot = Bot::new(script)?;
    // Difficulty is a flag and not a ruleset, so it is tried on the smallest plain games.
    let plain =
        |boards| games.iter().rfind(move |(rules, _)| !rules.adversary && rules.boards == boards);
    let harder = [1, 2].into_iter().filter_map(plain).flat_map(|(rules, solver)| {
        [Difficulty::Hard, Difficulty::Ultra]
            .map(|difficulty| (Rules { difficulty, ..rules.clone() }, Arc::clone(solver)))
    });
    let all = games.iter().cloned().chain(harder);
    Ok(distinct(all.filter_map(|(rules, solver)| {
        let mut game = sample_game(&rules, solver.list()).ok()?;
        match bot.play(&mut game, &solver) {
            Ok(forfeit) => forfeit.map(|Forfeit { turn, error, .. }| {
                error.with_note(format!("This was at turn {turn} of: {}", again(&game)))
            }),
            Err(error) => Some(error),
        }
    })))
}

fn check_daily(script: Script, games: &[TestGame]) -> Faults {
    let script = DailyScript::new(script)?;
    let days = [
        Daily { date: date(2026, 1, 1), game: 1, league: None },
        Daily { date: date(2028, 2, 29), game: 2, league: "office".parse().ok() },
    ];
    let seeded = games.iter().filter(|(rules, _)| !rules.adversary);
    let cases = seeded.flat_map(|game| days.iter().map(move |day| (game, day)));
    Ok(distinct(cases.filter_map(|((rules, solver), day)| {
        let error = script.puzzle(day, rules, solver.list()).err()?;
        let note = format!("This was for {} on {}, game {}.", rules.name, day.date, day.game);
        Some(error.with_note(note))
    })))
}

fn check_score(script: Script, games: &[TestGame]) -> Faults {
    let script = ScoreScript::new(script)?;
    let started = games.iter().filter_map(|(rules, solver)| sample_game(rules, solver.list()).ok());
    let cases = started.flat_map(|game| {
        let (mut won, mut abandoned) = (game.clone(), game);
        for board in 0..won.rules().boards {
            won.play(won.answers()[board]).ok();
        }
        abandoned.forfeit().ok();
        [(won, Some(61.5), "a timed game"), (abandoned, None, "a forfeit, with no `seconds`,")]
    });
    Ok(distinct(cases.filter_map(|(game, seconds, what)| {
        let error = script.score(&game, seconds, 0).err()?;
        Some(error.with_note(format!("This was for {what} of {}.", game.rules().name)))
    })))
}
