use super::*;
use crate::catalog::Catalog;
use crate::game::{Difficulty, Puzzle, Rules};
use crate::text::Source;

/// ABCDE on these: one win, one group of one, and one group of four.
const SIX: &str =
    "name = 'six'\nanswers = 'abcde abcdf ghijk ghijl ghijm ghijn'\nallowed = 'zzzzz azzzz'";

fn six() -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("six.toml", SIX)).unwrap())
}

/// One English answer in `step`, which keeps the engine quick.
fn english(step: usize) -> Arc<WordList> {
    let all = Catalog::new(None).list("en5").unwrap();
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

fn review(rules: Rules, answers: &str, guesses: &str) -> Review {
    let list = six();
    let answers = answers.split(' ').map(|answer| list.find(answer).unwrap()).collect();
    let mut game = Game::new(rules, Arc::clone(&list), Puzzle::Given(answers)).unwrap();
    for guess in guesses.split(' ') {
        game.guess(guess).unwrap();
    }
    Review::of(&game, &Solver::new(list))
}

fn remarks(played: &Move) -> Vec<String> {
    played.remarks.iter().map(ToString::to_string).collect()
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
        let review = Review::of(&game, &solver);
        let (prefilled, own) = review.moves.split_at(rules.prefilled);
        assert!(
            prefilled.iter().all(|it| it.appraisal.is_none() && it.remarks[0] == Remark::Prefilled)
        );
        for played in own {
            assert_eq!(
                played.appraisal,
                Some(Appraisal { best: played.word, skill: 100 }),
                "{rules:?}"
            );
        }
        assert_eq!(left(&own[own.len() - 1]), vec![0; rules.boards]);
    }
}

#[test]
fn skill_does_not_depend_on_the_answer() {
    let first = |answer| review(rules(1), answer, "azzzz").moves.remove(0);
    let (lucky, unlucky) = (first("abcde"), first("ghijk"));
    assert_eq!(lucky.appraisal, unlucky.appraisal);
    assert!(lucky.appraisal.unwrap().skill < 100 && lucky.luck > unlucky.luck);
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
    for (boards, deals) in [(1, 140), (4, 51)] {
        let mut marks = Vec::new();
        for deal in 0..deals {
            let mut game = dealt(&rules(boards), &list, deal);
            while let (None, Some(board)) = (game.outcome(), game.view().open_boards().next()) {
                game.play(solver.candidates(&game.view())[board].words()[0]).unwrap();
            }
            marks.extend(Review::of(&game, &solver).moves.iter().map(|played| played.luck));
        }
        assert!(marks.iter().any(|&luck| luck < 20) && marks.iter().any(|&luck| luck > 80));
        let mean = mean(marks.into_iter()).unwrap();
        assert!((47..=53).contains(&mean), "{boards} boards: {mean}");
    }
}

#[test]
fn remarks_come_where_they_are_due() {
    let review = review(rules(2), "ghijk abcdf", "abcde zzzzz azzzz abcde abcdf ghijk");
    let all: Vec<_> = review.moves.iter().map(|played| remarks(played).join("; ")).collect();
    assert_eq!(
        all,
        [
            "",
            "board 2 was certain; this fits the colours, but is not on the answer list; it ruled nothing out",
            "board 2 was certain; this cannot be the answer on any board; it ruled nothing out",
            "board 2 was certain; this had been played before",
            "",
            "a 1 in 4 shot on board 1",
        ]
    );
    let all: Vec<_> = review.moves.iter().map(left).collect();
    assert_eq!(all, [[4, 1], [4, 1], [4, 1], [4, 1], [4, 0], [0, 0]]);
}

#[test]
fn an_answer_off_the_list_is_followed_among_the_accepted_words() {
    let review = review(rules(1), "azzzz", "abcde azzzz");
    assert_eq!(review.moves[0].left, [Left::Few(vec![review.list.find("azzzz").unwrap()])]);
    assert_eq!(review.moves[0].remarks, [Remark::OffTheList { board: None }]);
    assert_eq!(review.moves[0].luck, 0);
    assert_eq!(review.moves[1].appraisal.unwrap().skill, 100);
}

#[test]
fn a_hidden_board_is_never_held_against_the_player() {
    let review = review(Rules { sequence: true, ..rules(2) }, "ghijk abcdf", "abcde ghijl");
    assert_eq!(left(&review.moves[0]), [4, 1]);
    assert_eq!(remarks(&review.moves[1]), [""; 0]);
}

#[test]
fn a_guess_that_cannot_tell_anything_has_no_skill() {
    let list = english(4);
    let mut game = dealt(&rules(2), &list, 0);
    let word = list.accepted().find(|word| !game.answers().contains(word)).unwrap();
    (0..2).for_each(|_| game.play(word).unwrap());
    let skill = |review: Review, turn: usize| review.moves[turn].appraisal.map(|it| it.skill);
    assert_eq!(skill(Review::of(&game, &Solver::new(list)), 1), Some(0));
    assert_eq!(skill(review(rules(2), "abcde ghijk", "zzzzz"), 0), Some(0));
}
