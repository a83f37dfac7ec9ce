//! Fingerprints, deals and daily seeds, against values from a separate implementation.

use polydle::{Daily, Game, Puzzle};
use serde_json::Value;

use crate::engine::{dealt, rules, shipped_list, vector_list};

fn cases(kind: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../vectors/derivations.json")).unwrap()[kind].take()
}

#[test]
fn fingerprints() {
    for (name, fingerprint) in cases("fingerprints").as_object().unwrap() {
        assert_eq!(&vector_list(name).fingerprint().to_string(), fingerprint);
    }
}

#[test]
fn deals() {
    for case in cases("deals").as_array().unwrap() {
        let list = vector_list(case["list"].as_str().unwrap());
        let seed = case["seed"].as_str().unwrap().parse().unwrap();
        let puzzle = Puzzle::Dealt { seed, deal: case["deal"].as_u64().unwrap() };
        let hand = case["hand"].as_u64().unwrap() as usize;
        let game = Game::new(rules(hand, hand), list.clone(), puzzle).unwrap();
        let answers: Vec<_> = game.answers().iter().map(|&word| list.text(word)).collect();
        assert_eq!(Value::from(answers), case["words"]);
    }
}

#[test]
fn dailies() {
    for case in cases("dailies").as_array().unwrap() {
        let text = |key: &str| case[key].as_str().unwrap();
        let daily = Daily {
            date: text("date").parse().unwrap(),
            game: case["game"].as_u64().unwrap(),
            league: text("league").parse().ok(),
        };
        let (seed, deal) = (text("seed").parse().unwrap(), case["deal"].as_u64().unwrap());
        assert_eq!(
            daily.puzzle(&text("rules").parse().unwrap()),
            Some(Puzzle::Dealt { seed, deal })
        );
    }
}

#[test]
fn no_answer_comes_twice_in_a_cycle() {
    let list = shipped_list("en5");
    let hands = list.answers().len() / 32;
    let hand = |deal| dealt(&rules(32, 37), &list, deal as u64).answers().to_vec();
    let seen: std::collections::HashSet<_> = (hands..2 * hands).flat_map(hand).collect();
    assert_eq!(seen.len(), hands * 32);
}
