//! The hooks, on a list small enough to check by eye.

mod api;
mod bot;
mod game;
mod hooks;
mod look_ahead;
mod setup;

use std::sync::Arc;

use super::{Bot, Script};
use polydle_core::game::{Game, Puzzle, Rules};
use polydle_core::text::Source;
use polydle_core::words::WordList;
use polydle_solver::Solver;

const LIST: &str = "name = 'small'
answers = 'candy crane crate crony plant slate trace'
allowed = 'bobby nacre'";

fn script(text: &str) -> Script {
    Script::new("test".parse().unwrap(), Source::new("test.lua", text), "0.1".parse().unwrap())
}

fn solver_of(toml: &str) -> Arc<Solver> {
    Arc::new(Solver::new(Arc::new(WordList::from_toml(&Source::new("list.toml", toml)).unwrap())))
}

fn rules(boards: usize) -> Rules {
    Rules::new("testle".parse().unwrap(), boards, boards + 5)
}

/// A game in progress.
struct Table {
    game: Game,
    solver: Arc<Solver>,
}

impl Table {
    fn new(rules: Rules, answers: &str, guesses: &str) -> Self {
        Self::on(LIST, rules, answers, guesses)
    }

    fn on(list: &str, rules: Rules, answers: &str, guesses: &str) -> Self {
        let solver = solver_of(list);
        let answers = answers.split(' ').map(|word| solver.list().find(word).unwrap()).collect();
        let mut game = Game::new(rules, Arc::clone(solver.list()), Puzzle::Given(answers)).unwrap();
        guesses.split_whitespace().for_each(|guess| _ = game.guess(guess).unwrap());
        Self { game, solver }
    }

    /// The message of the error with which `body`, as a `guess` hook, fails.
    #[track_caller]
    fn error(&self, body: &str) -> String {
        let bot = bot(body);
        bot.suggest(&self.game, &self.solver).expect_err(body).message().to_owned()
    }

    /// Lua expressions as text, with arrays and sets spelt out. `game` is in scope.
    #[track_caller]
    fn eval(&self, expressions: &str) -> String {
        self.error(&format!(
            "local function show(value)
               if type(value) == 'number' then return ('%.4g'):format(value) end
               if type(value) ~= 'table' and type(value) ~= 'userdata' then return tostring(value) end
               local parts = {{}}
               for key, item in pairs(value) do
                 parts[#parts + 1] = (type(key) == 'string' and key .. '=' or '') .. show(item)
               end
               return '{{' .. table.concat(parts, ' ') .. '}}'
             end
             error(show({{ {expressions} }}):sub(2, -2))"
        ))
    }
}

fn bot(body: &str) -> Bot {
    Bot::new(script(&format!("return {{ guess = function(game) {body} end }}"))).unwrap()
}
