//! Which words are advised.

use super::*;

/// AFLMQ tells the family apart, and nobody knows it. FLAME does as well.
const FAMILY: &str = "fight light might night";

fn offers(allowed: &str, guesses: usize) -> Vec<(String, Role)> {
    let text = format!("name = 'family'\nanswers = '{FAMILY}'\nallowed = '{allowed}'");
    let list = Arc::new(WordList::from_toml(&Source::new("family.toml", text)).unwrap());
    let view = View::blank(Rules { guesses, ..rules(1) }, Arc::clone(&list));
    let solver = Solver::new(Arc::clone(&list));
    let offers = Adviser::new(&solver, Objective::Guesses).offers(&view, 1);
    offers.iter().map(|it| (list.text(it.word).to_owned(), it.role)).collect()
}

#[test]
fn a_familiar_word_is_preferred_and_a_possible_answer_is_always_offered() {
    let offers = offers("aflmq flame", 6);
    assert_eq!(offers[0], ("flame".to_owned(), Role::Advice));
    assert!(offers.len() == 2 && offers[1].1 == Role::Answer && FAMILY.contains(&offers[1].0));
}

#[test]
fn the_engines_rare_word_is_shown_when_it_is_clearly_better() {
    let offers = offers("aflmq", 6);
    assert!(FAMILY.contains(&offers[0].0));
    assert_eq!(offers[1..], [("aflmq".to_owned(), Role::Engine)]);
}

#[test]
fn the_last_guess_is_one_that_can_win() {
    assert!(offers("aflmq flame", 1).iter().all(|(word, _)| FAMILY.contains(word)));
}

#[test]
fn a_familiar_word_never_costs_a_sure_win() {
    assert_eq!(offers("aflmq", 2)[0], ("aflmq".to_owned(), Role::Advice));
}
