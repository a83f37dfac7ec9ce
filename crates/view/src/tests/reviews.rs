use super::*;
use polydle_solver::review::coach::{Coaching, ReviewCache};
use polydle_solver::review::{Hint, Left, Review};
use polydle_solver::{Objective, Solver};

const SIX: &str =
    "name = 'six'\nanswers = 'abcde abcdf ghijk ghijl ghijm ghijn'\nallowed = 'zzzzz azzzz'";

fn review(toml: &str, boards: usize, answers: &str, guesses: &str) -> Review {
    let (list, rules) = (list(toml), Rules::new("test".parse().unwrap(), boards, boards + 6));
    let game = played(rules, Arc::clone(&list), answers, guesses);
    Review::by(&game, &Solver::new(list), Objective::Guesses, &|| ())
}

#[test]
fn remarks_come_where_they_are_due() {
    let review = review(SIX, 2, "ghijk abcdf", "abcde zzzzz azzzz abcde abcdf ghijk");
    let said = |played| reasons::remarks(&review, played).join(" ");
    assert_eq!(
        review.moves.iter().map(said).collect::<Vec<_>>(),
        [
            "ABCDE missed a 1 in 6 shot on board 1; the others were ABCDF, GHIJK, GHIJL, GHIJM and GHIJN.",
            "Board 2 was certain. ZZZZZ fits the colours, but is not on the answer list. ZZZZZ ruled nothing out.",
            "Board 2 was certain. AZZZZ used Z, which had been ruled out on every open board. AZZZZ ruled nothing out.",
            "ABCDE had been played as guess 1.",
            "",
            "GHIJK hit a 1 in 4 shot on board 1; the others were GHIJL, GHIJM and GHIJN.",
        ]
    );
    let all: Vec<_> =
        review.moves.iter().map(|it| it.left.iter().map(Left::count).collect::<Vec<_>>()).collect();
    assert_eq!(all, [[4, 1], [4, 1], [4, 1], [4, 1], [4, 0], [0, 0]]);
}

#[test]
fn remarks_name_no_colour_since_a_theme_may_change_them() {
    let toml = "name = 'two'\nanswers = 'abcde fghij'\nallowed = 'azbkl mnbop aqrst qbcde'";
    let said = |guesses| {
        let review = review(toml, 1, "abcde", guesses);
        reasons::remarks(&review, &review.moves[1]).join(" ")
    };
    assert!(said("azbkl mnbop").contains("put the B back in 3rd place"));
    assert!(said("azbkl aqrst").contains("it lacks the B."));
    assert!(said("azbkl qbcde").contains("it lacks the A in 1st place."));
}

#[test]
fn hints_do_not_call_numbers_words() {
    for (guess, due) in [("10009", "only one answer fits"), ("55333", " answers on average")] {
        let view = game("primel", "10007", guess).view();
        let solver = Solver::new(Arc::clone(view.list()));
        let said = |step| hint(&view, &Hint::new(step, &view, &solver, Objective::Guesses));
        let text: String = (1..=Hint::STEPS).flat_map(said).map(|(_, text)| text).collect();
        assert!(text.contains(due) && !text.contains("word"), "{text}");
    }
}

#[test]
fn the_account_of_a_game_that_was_not_won_says_what_it_counts() {
    let luck = |guesses| summary::luck(&review(SIX, 1, "ghijk", guesses)).unwrap();
    assert!(luck("abcde").contains("as if played on"));
    assert!(!luck("abcde ghijk").contains("as if played on"));
}

#[test]
fn a_guess_far_behind_the_engines_is_not_called_good() {
    let family = "name = 'family'\nanswers = 'fight light might night'\nallowed = 'aflmq'";
    let review = review(family, 1, "night", "fight");
    let advice = reasons::advice(&review, &review.moves[0]).unwrap();
    assert!(
        advice.starts_with("No familiar guess is better") && advice.contains("AFLMQ"),
        "{advice}"
    );
}

struct NoCache;

impl ReviewCache for NoCache {
    fn look_up(&self, _: &str) -> Option<String> {
        None
    }

    fn keep(&self, _: &str, _: &str) {}
}

/// What the coach says of `game`, played three times.
fn coached(game: &Game) -> String {
    let solver = Arc::new(Solver::new(Arc::clone(game.list().base())));
    let games = vec![game.clone(); 3];
    let coaching = Coaching::of(&games, &solver, Objective::Guesses, &NoCache, &|| ()).unwrap();
    coach::findings(&coaching).into_iter().map(|(_, text)| text).collect()
}

#[test]
fn the_coach_names_a_habitual_guess_that_the_list_lacks() {
    let (list, rules) = (list(SIX), Rules::new("test".parse().unwrap(), 1, 6));
    let said =
        coached(&played(rules, list.accepting("gggaa").unwrap(), "ghijk", "abcde gggaa ghijk"));
    assert!(said.contains(" GGGAA comes 2nd in 3 games"), "{said}");
}

#[test]
fn reviews_and_the_coach_do_not_call_codes_words() {
    let list = list("name = 'codes'\nanswers = '123 124 125 126 127 128 789'\nallowed = '999 456'");
    for (answer, guesses) in [("123", "789 123"), ("456", "123 999 456"), ("128", "123 124 128")] {
        let game = played(Rules::new("test".parse().unwrap(), 1, 6), list.clone(), answer, guesses);
        let review = Review::by(&game, &Solver::new(list.clone()), Objective::Guesses, &|| ());
        let [drawn, spoken] = ["mono", "spoken"].map(|it| painter(it).review(&review, 80).concat());
        let said = drawn + &spoken + &coached(&game);
        assert!(
            said.contains(answer) && !said.contains("word") && !said.contains("letter"),
            "{said}"
        );
    }
}
