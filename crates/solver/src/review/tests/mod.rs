mod advice;
mod properties;

use super::*;
use crate::testing;
use polydle_core::game::{Difficulty, Puzzle, Rules};
use polydle_core::text::Source;
use polydle_core::words::Word;

/// ABCDE on these: one win, one group of one, and one group of four.
const SIX: &str =
    "name = 'six'\nanswers = 'abcde abcdf ghijk ghijl ghijm ghijn'\nallowed = 'zzzzz azzzz'";

fn six() -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("six.toml", SIX)).unwrap())
}

/// One English answer in `step`, which keeps the engine quick.
fn english(step: usize) -> Arc<WordList> {
    let all = testing::english();
    let words: Vec<_> = all.answers().iter().step_by(step).map(|&word| all.text(word)).collect();
    let text = format!("name = 'some'\nanswers = '{}'", words.join(" "));
    Arc::new(WordList::from_toml(&Source::new("some.toml", text)).unwrap())
}

fn rules(boards: usize) -> Rules {
    Rules::new("test".parse().unwrap(), boards, boards + 6)
}

fn dealt(rules: &Rules, list: &Arc<WordList>, deal: u64) -> Game {
    let puzzle = match rules.adversary {
        true => Puzzle::Adversary,
        false => Puzzle::Dealt { seed: "review".parse().unwrap(), deal },
    };
    Game::new(rules.clone(), Arc::clone(list), puzzle).unwrap()
}

fn reviewed(game: &Game, solver: &Solver) -> Review {
    Review::by(game, solver, Objective::Guesses, &|| ())
}

fn marks(played: &Move) -> Option<(Word, u8)> {
    played.verdict.as_ref().map(|it| (it.best, it.skill))
}

fn review(rules: Rules, answers: &str, guesses: &str) -> Review {
    let list = six();
    let answers = answers.split(' ').map(|answer| list.find(answer).unwrap()).collect();
    let mut game = Game::new(rules, Arc::clone(&list), Puzzle::Given(answers)).unwrap();
    for guess in guesses.split(' ') {
        game.guess(guess).unwrap();
    }
    reviewed(&game, &Solver::new(list))
}

fn left(played: &Move) -> Vec<usize> {
    played.left.iter().map(Left::count).collect()
}

#[test]
fn the_engines_own_moves_score_100_under_every_kind_of_rules() {
    let (list, solver) = (english(80), Solver::new(english(80)));
    for rules in [
        rules(1),
        rules(4),
        Rules { difficulty: Difficulty::Hard, ..rules(2) },
        Rules { difficulty: Difficulty::Ultra, ..rules(1) },
        Rules { sequence: true, ..rules(3) },
        Rules { prefilled: 2, ..rules(2) },
        Rules { adversary: true, ..rules(1) },
    ] {
        let mut game = dealt(&rules, &list, 0);
        while game.outcome().is_none() {
            game.play(solver.best(&game.view()).unwrap()).unwrap();
        }
        let review = reviewed(&game, &solver);
        let (prefilled, own) = review.moves.split_at(rules.prefilled);
        assert!(
            prefilled.iter().all(|it| it.verdict.is_none() && it.remarks[0] == Remark::Prefilled)
        );
        for played in own {
            assert_eq!(marks(played), Some((played.word, 100)), "{rules:?}");
        }
        assert_eq!(review.engine.as_ref().unwrap().history(), game.history());
        assert!(review.costliest_move().is_none());
        assert_eq!(left(&own[own.len() - 1]), vec![0; rules.boards]);
    }
}

#[test]
fn skill_does_not_depend_on_the_answer() {
    let first = |answer| review(rules(1), answer, "azzzz").moves.remove(0);
    let (lucky, unlucky) = (first("abcde"), first("ghijk"));
    assert_eq!(marks(&lucky), marks(&unlucky));
    assert!(marks(&lucky).unwrap().1 < 100 && lucky.luck > unlucky.luck);
}

#[test]
fn luck_is_the_share_of_worse_outcomes_and_half_the_ties() {
    let luck = |boards, answers| review(rules(boards), answers, "abcde").moves[0].luck;
    // (5 + 1/2) / 6, (4 + 1/2) / 6 and (0 + 4/2) / 6.
    assert_eq!([luck(1, "abcde"), luck(1, "abcdf"), luck(1, "ghijk")], [92, 75, 33]);
    // Of 36 pairs, 16 are worse than one word beside four, and 8 are as good.
    assert_eq!(luck(2, "abcdf ghijk"), 56);
    assert_eq!(review(rules(1), "abcde", "zzzzz").moves[0].luck, 50);
}

#[test]
fn luck_averages_about_50() {
    let (list, solver) = (english(32), Solver::new(english(32)));
    let adviser = Adviser::new(&solver, Objective::Guesses);
    for (boards, deals) in [(1, 140), (4, 51)] {
        let mut marks = Vec::new();
        for deal in 0..deals {
            let mut game = dealt(&rules(boards), &list, deal);
            while let (None, Some(board)) = (game.outcome(), game.view().open_boards().next()) {
                game.play(solver.candidates(&game.view())[board].words()[0]).unwrap();
            }
            marks.extend(
                Review::moves_only(game.unmasked(), &adviser, &|| ())
                    .moves
                    .iter()
                    .map(|played| played.luck),
            );
        }
        assert!(marks.iter().any(|&luck| luck < 20) && marks.iter().any(|&luck| luck > 80));
        let mean = mean(marks.into_iter()).unwrap();
        assert!((47..=53).contains(&mean), "{boards} boards: {mean}");
    }
}

#[test]
fn an_answer_off_the_list_is_followed_among_the_accepted_words() {
    let review = review(rules(1), "azzzz", "abcde azzzz");
    assert_eq!(review.moves[0].left, [Left::Few(vec![review.list.find("azzzz").unwrap()])]);
    assert_eq!(review.moves[0].remarks.last(), Some(&Remark::OffTheList { board: 0 }));
    assert_eq!(review.moves[0].luck, 0);
    assert_eq!(marks(&review.moves[1]).unwrap().1, 100);
}

#[test]
fn a_hidden_board_is_never_held_against_the_player() {
    let review = review(Rules { sequence: true, ..rules(2) }, "ghijk abcdf", "abcde ghijl");
    assert_eq!(left(&review.moves[0]), [4, 1]);
    assert!(matches!(review.moves[1].remarks[..], [Remark::Shot { board: 0, .. }]));
}

#[test]
fn a_guess_that_cannot_tell_anything_has_no_skill() {
    let list = english(4);
    let mut game = dealt(&rules(2), &list, 0);
    let word = list.accepted().find(|word| !game.answers().contains(word)).unwrap();
    (0..2).for_each(|_| game.play(word).unwrap());
    let skill = |review: Review, turn: usize| marks(&review.moves[turn]).map(|it| it.1);
    assert_eq!(skill(reviewed(&game, &Solver::new(list)), 1), Some(0));
    assert_eq!(skill(review(rules(2), "abcde ghijk", "zzzzz"), 0), Some(0));
}

#[test]
fn a_run_of_repeats_is_judged_as_each_would_be_alone() {
    let (list, solver) = (english(16), Solver::new(english(16)));
    let mut game = dealt(&Rules { guesses: 30, ..rules(3) }, &list, 0);
    let word = list.accepted().find(|word| !game.answers().contains(word)).unwrap();
    (0..30).for_each(|_| game.play(word).unwrap());
    for played in &reviewed(&game, &solver).moves {
        let view = game.after(played.turn - 1).view();
        let analysis = solver.analyse(&view, Objective::Guesses);
        let alone = analysis.best().map(|best| (best, analysis.appraise(word).skill));
        assert_eq!(marks(played), alone, "guess {}", played.turn);
    }
}

#[test]
fn the_account_adds_up_and_its_luck_evens_out() {
    const DEALS: u64 = 60;
    let (list, solver) = (english(32), Solver::new(english(32)));
    for (boards, objective, tolerated) in [(1, Objective::Guesses, 0.2), (2, Objective::Score, 0.5)]
    {
        let mut luck = 0.0;
        for deal in 0..DEALS {
            let mut game = dealt(&rules(boards), &list, deal);
            while let (None, Some(board)) = (game.outcome(), game.view().open_boards().next()) {
                game.play(solver.candidates(&game.view())[board].words()[0]).unwrap();
            }
            let account = Review::by(&game, &solver, objective, &|| ()).account.unwrap();
            assert!((account.par + account.cost - account.luck - game.score() as f64).abs() < 1e-9);
            luck += account.luck / DEALS as f64;
        }
        assert!(luck.abs() < tolerated, "{boards} boards: {luck}");
    }
}
