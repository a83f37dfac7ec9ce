//! Random games of every kind, held to what must be true of any game.

use polydle::{Color, Difficulty, Game, Outcome, Refusal, Rules, Solver, View, Word};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::engine::{dealt, rules, vector_list};

prop_compose! {
    fn any_rules()(
        boards in 1_usize..=5,
        spare in 0_usize..6,
        prefilled in select(vec![0, 0, 1, 3]),
        difficulty in select(vec![Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra]),
        sequence: bool,
        adversary: bool,
    ) -> Rules {
        let mut rules = rules(boards, boards + prefilled + spare);
        (rules.prefilled, rules.difficulty, rules.sequence) = (prefilled, difficulty, sequence);
        rules.adversary = adversary && boards == 1 && prefilled == 0;
        rules
    }
}

/// Legality restated from the rules' own wording, on text.
fn is_legal(solver: &Solver, view: &View, word: Word) -> bool {
    let letters = |word| view.list().text(word).as_bytes();
    let keeps_hints = |(row, colors): (Word, polydle::Colors)| {
        let tiles = || letters(row).iter().zip(colors.iter());
        tiles().zip(letters(word)).all(|((tile, color), guessed)| {
            let shown = tiles().filter(|&(other, color)| other == tile && color != Color::Gray);
            let used = letters(word).iter().filter(|&other| other == tile);
            (color != Color::Green || guessed == tile) && used.count() >= shown.count()
        })
    };
    view.open_boards().any(|board| match view.rules().difficulty {
        Difficulty::Hard => view.rows(board).all(keeps_hints),
        Difficulty::Ultra => view
            .rows(board)
            .all(|(row, colors)| solver.accepted().filter(row, colors).contains(word)),
        _ => true,
    })
}

fn check_position(solver: &Solver, game: &Game) {
    let (view, rules) = (game.view(), game.rules());
    let first_unsolved = (0..rules.boards).find(|&board| game.solved_at(board).is_none());
    let candidates = solver.candidates(&view);
    for (index, (board, &answer)) in view.boards().iter().zip(game.answers()).enumerate() {
        let guessed_at = game.history().iter().position(|&word| word == answer).map(|at| at + 1);
        assert_eq!(game.solved_at(index), guessed_at);
        assert_eq!(
            board.is_hidden(),
            rules.sequence && first_unsolved.is_some_and(|first| index > first)
        );
        let rows = if board.is_hidden() { 0 } else { guessed_at.unwrap_or(game.history().len()) };
        assert_eq!(board.colors().len(), rows);
        assert!(candidates[index].contains(answer));
    }
    let costs = (0..rules.boards).map(|board| game.solved_at(board).unwrap_or(rules.guesses + 1));
    assert_eq!(game.score(), costs.sum::<usize>());
    let is_spent = game.history().len() == rules.guesses;
    let outcome = if first_unsolved.is_none() {
        Some(Outcome::Won)
    } else {
        is_spent.then_some(Outcome::Lost)
    };
    assert_eq!(game.outcome(), outcome);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_game_keeps_the_invariants(rules in any_rules(), deal in 0_u64..1000, picks: [Index; 32]) {
        let list = vector_list("tiny");
        let solver = Solver::new(list.clone());
        let accepted: Vec<Word> = list.accepted().collect();
        let mut game = dealt(&rules, &list, deal);
        prop_assert_eq!(game.history().len(), rules.prefilled);
        prop_assert_eq!(game.clone().give_up(), Err(Refusal::NoGuessYet));

        for pick in picks {
            check_position(&solver, &game);
            let (before, word) = (game.view(), *pick.get(&accepted));
            if game.outcome().is_some() {
                prop_assert_eq!(game.play(word), Err(Refusal::GameOver));
                break;
            }
            let is_taken = game.play(word).is_ok();
            prop_assert_eq!(is_taken, is_legal(&solver, &before, word));
            prop_assert_eq!(game.history().len(), before.history().len() + usize::from(is_taken));
        }
    }
}
