//! The rules, and the solver's rankings and moves.

mod derivations;
mod difficulty;
mod moves;
mod random_games;
mod ranking;
mod reference;
mod released;
mod textbook;

use std::sync::Arc;

use polydle::{Game, Puzzle, Rules, Source, WordList};

fn read_list(path: &str) -> Arc<WordList> {
    let text = std::fs::read_to_string(path).unwrap();
    Arc::new(WordList::from_toml(&Source::new(path, text)).unwrap())
}

fn vector_list(name: &str) -> Arc<WordList> {
    read_list(&crate::support::repository(&format!("tests/vectors/{name}.toml")))
}

fn shipped_list(name: &str) -> Arc<WordList> {
    read_list(&crate::support::repository(&format!("words/lists/{name}.toml")))
}

/// Every `step`th answer and accepted word of a shipped list, as a list's TOML.
fn thinned_toml(name: &str, step: usize) -> String {
    let list = shipped_list(name);
    let texts = |words: Vec<_>| -> Vec<_> {
        words.into_iter().step_by(step).map(|word| list.text(word)).collect()
    };
    let (answers, allowed) = (texts(list.answers().to_vec()), texts(list.accepted().collect()));
    format!("name = 'thin'\nanswers = {answers:?}\nallowed = {allowed:?}")
}

fn thinned_list(name: &str, step: usize) -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("thin", thinned_toml(name, step))).unwrap())
}

fn rules(boards: usize, guesses: usize) -> Rules {
    Rules::new("test".parse().unwrap(), boards, guesses)
}

fn dealt(rules: &Rules, list: &Arc<WordList>, deal: u64) -> Game {
    let dealt = Puzzle::Dealt { seed: "test".parse().unwrap(), deal };
    let puzzle = if rules.adversary { Puzzle::Adversary } else { dealt };
    Game::new(rules.clone(), Arc::clone(list), puzzle).unwrap()
}

/// A game with these answers after these guesses, both separated by spaces.
fn given(rules: Rules, list: &Arc<WordList>, answers: &str, guesses: &str) -> Game {
    let answers = answers.split_whitespace().map(|word| list.find(word).unwrap()).collect();
    let mut game = Game::new(rules, Arc::clone(list), Puzzle::Given(answers)).unwrap();
    for guess in guesses.split_whitespace() {
        game.guess(guess).unwrap();
    }
    game
}
