use std::collections::HashSet;

use anyhow::Result;

use super::options::{Jobs, objectives};
use super::output;
use crate::catalog::{Catalog, Kind, RuleOptions, Setup};
use polydle_core::game::Difficulty;
use polydle_solver::Objective;

/// Work out the engine's first guess for a game, and keep it in the opening book
///
/// The engine does this by itself the first time that it meets a list or ruleset. With no
/// rulesets named, this prints the whole built-in book afresh, which takes minutes.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle book octordle --words es5\n  polydle book wordle --hard\n  polydle book quordle --objective score --words es5"
)]
pub(crate) struct Args {
    /// Rulesets, by name or path
    #[arg(value_name = "RULES")]
    rules: Vec<String>,
    /// What the engine plays for [default: guesses]
    #[arg(long, value_name = "MEASURE", requires = "rules", value_parser = objectives())]
    objective: Option<Objective>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    options: RuleOptions,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let objective = args.objective.unwrap_or_default();
    let games = if args.rules.is_empty() {
        built_in_games()?
    } else {
        let game = |rules: &String| catalog.ruleset(rules).map(|setup| (setup, objective));
        args.rules.iter().map(game).collect::<Result<_, _>>()?
    };
    let mut done = HashSet::new();
    for (setup, objective) in games {
        let Setup { rules, list, .. } = args.options.apply(catalog, setup)?;
        let solver = catalog.solver(&list);
        let Some(key) = solver.book_key(&rules, objective) else {
            if !args.rules.is_empty() {
                output::notice(format!("{} needs no opening book", rules.name));
            }
            continue;
        };
        if done.insert(key.clone())
            && let Some(opener) = args.jobs.install(|| solver.work_out_opener(&rules, objective))?
        {
            output::print(format!("{key} {}", list.text(opener)))?;
        }
    }
    Ok(())
}

/// Every built-in ruleset at each difficulty, and the two best known on every built-in list; then
/// the score in the games that are played for it.
fn built_in_games() -> Result<Vec<(Setup, Objective)>> {
    let built_in = Catalog::new(None);
    let mut setups = Vec::new();
    for name in built_in.names(Kind::Ruleset) {
        for difficulty in [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra] {
            let mut setup = built_in.named_ruleset(&name)?;
            setup.rules.difficulty = difficulty;
            setups.push(setup);
        }
    }
    for name in built_in.names(Kind::List) {
        for rules in ["wordle", "octordle"] {
            setups.push(Setup { list: built_in.named_list(&name)?, ..built_in.ruleset(rules)? });
        }
    }
    let mut games: Vec<_> = setups.into_iter().map(|setup| (setup, Objective::Guesses)).collect();
    for rules in ["dordle", "quordle", "octordle"] {
        games.push((built_in.ruleset(rules)?, Objective::Score));
    }
    Ok(games)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_book_has_just_the_keys_that_the_command_prints() {
        let catalog = Catalog::new(None);
        let key = |(Setup { rules, list, .. }, objective): (Setup, Objective)| {
            catalog.solver(&list).book_key(&rules, objective)
        };
        let wanted: HashSet<_> = built_in_games().unwrap().into_iter().filter_map(key).collect();
        let lines = include_str!("../../words/books/openers.book").lines();
        let kept = lines.map(|line| line.rsplit_once(' ').unwrap().0.to_owned());
        assert_eq!(HashSet::from_iter(kept), wanted);
    }
}
