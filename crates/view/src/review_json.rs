//! A review as `polydle review --json` prints it.

use serde::Serialize;
use serde_json::{Value, json};

use super::reasons;
use polydle_core::game::Game;
use polydle_solver::Evaluation;
use polydle_solver::review::{Left, Move, Review, Verdict, hundredths};

#[derive(Serialize)]
pub struct MoveFacts<'a> {
    turn: usize,
    word: &'a str,
    left: Vec<usize>,
    best: Option<&'a str>,
    advice: Option<&'a str>,
    reason: Option<String>,
    skill: Option<u8>,
    cost: Option<f64>,
    luck: u8,
    /// For each board, its candidates if they are few.
    candidates: Vec<Option<Vec<&'a str>>>,
    remarks: Vec<String>,
    expected: Option<f64>,
    win: Option<f64>,
    exact: Option<bool>,
    /// The same three for `best`.
    after_best: Option<Evaluation>,
}

pub fn of_move<'a>(review: &'a Review, played: &Move) -> MoveFacts<'a> {
    let (text, verdict) = (|word| review.list.text(word), played.verdict.as_ref());
    let named = |left: &Left| match left {
        Left::Few(words) => Some(words.iter().copied().map(text).collect()),
        _ => None,
    };
    let (own, after_best) = played.evaluations.map(|[own, best]| (own, best)).unzip();
    MoveFacts {
        turn: played.turn,
        word: text(played.word),
        left: played.left.iter().map(Left::count).collect(),
        best: verdict.map(|it| text(it.best)),
        advice: verdict.map(|it| text(it.advice)),
        reason: verdict.map(|it| reasons::for_advice(review, played, it)),
        skill: verdict.map(|it| it.skill),
        cost: verdict.map(|it| hundredths(it.cost)),
        luck: played.luck,
        candidates: played.left.iter().map(named).collect(),
        remarks: reasons::remarks(review, played),
        expected: own.map(|it| it.expected),
        win: own.map(|it| it.win),
        exact: own.map(|it| it.exact),
        after_best,
    }
}

pub fn summary(review: &Review) -> Value {
    let turn = |(played, _): (&Move, &Verdict)| played.turn;
    let engine = |game: &Game| {
        let words: Vec<_> = game.history().iter().map(|&word| review.list.text(word)).collect();
        json!({"outcome": game.outcome(), "guesses": words.len(), "score": game.score(), "words": words})
    };
    json!({
        "by": review.objective,
        "skill": review.skill(),
        "luck": review.luck(),
        "best_turn": review.best_move().map(turn),
        "costliest_turn": review.costliest_move().map(turn),
        "par": review.account.map(|it| hundredths(it.par)),
        "cost": review.account.map(|it| hundredths(it.cost)),
        "saved_by_luck": review.account.map(|it| hundredths(it.luck)),
        "engine": review.engine.as_ref().map(engine),
    })
}
