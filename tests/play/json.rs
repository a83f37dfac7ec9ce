//! `play --json`, as a program uses it.

use serde_json::{Value, json};

use crate::play::{DORDLE, MONDAY, Player, daily_puzzle};
use crate::support::{User, repository};

const SCHEMA: &str = "docs/protocol.schema.json";

fn assert_fits(value: &Value, definition: &str) {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = compiler.compile(&(repository(SCHEMA) + definition), &mut schemas).unwrap();
    schemas.validate(value, schema).unwrap_or_else(|error| panic!("{value}: {error:#}"));
}

/// The replies to some lines, the opening one first. Each is held to the schema.
fn replies(user: &User, args: &[&str], lines: &[&str]) -> Vec<Value> {
    let input: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    let replies = user.pipe(&[args, &["--json"]].concat(), input).exits(0).json();
    assert_eq!(replies.len(), lines.len() + 1);
    replies.iter().for_each(|reply| assert_fits(reply, ""));
    replies
}

#[test]
fn the_schema_in_the_docs_is_that_of_the_types() {
    let derived = format!("{:#}\n", derived_schema());
    if std::env::var_os("POLYDLE_WRITE_SCHEMA").is_some() {
        std::fs::write(repository(SCHEMA), &derived).unwrap();
    }
    let kept = std::fs::read_to_string(repository(SCHEMA)).unwrap();
    assert!(kept == derived, "run this test with POLYDLE_WRITE_SCHEMA=1 to update {SCHEMA}");
    for action in [json!({"action": "guess", "word": "a"}), json!({"action": "new", "seed": "a"})] {
        assert_fits(&action, "#/$defs/Action");
    }
}

#[test]
fn an_observation_has_the_documented_shape() {
    let replies = replies(&User::new(), DORDLE, &["SLATE"]);
    let board = |colors| json!({"solved": false, "hidden": false, "rows": [{"word": "slate", "colors": colors}]});
    let game = json!({
        "rules": {"name": "dordle", "words": "en5", "length": 5, "boards": 2, "guesses": 7,
                  "difficulty": "normal", "sequence": false, "prefilled": 0, "adversary": false},
        "turn": 2, "guesses_left": 6, "history": ["slate"], "hints": 0,
        "boards": [board(".GGY."), board("..Y..")],
        "outcome": null, "score": null, "answers": null,
    });
    assert_eq!(replies[1], json!({"game": game, "refused": null}));
}

#[test]
fn one_octordle_game_goes_from_the_prompt_to_the_pipe() {
    let answers = "plant,candy,ocean,thumb,river,ghost,joker,whisk";
    let (user, args) = (User::new(), ["play", "--answers", answers]);
    user.pipe(&args, "slate crony\n").exits(0);
    let lines: Vec<_> = [r#"{"action": "hint"}"#].into_iter().chain(answers.split(',')).collect();
    let replies = replies(&user, &args, &lines);
    assert_eq!(replies[0]["game"]["history"], json!(["slate", "crony"]));
    assert_eq!((&replies[1]["hint"]["step"], &replies[1]["game"]["hints"]), (&json!(1), &json!(1)));
    let last = replies.last().unwrap();
    assert_eq!((&last["game"]["outcome"], &last["game"]["score"]), (&json!("won"), &json!(52)));
    assert_eq!(last["replay"], user.replay());
}

#[test]
fn every_bad_line_gets_a_reply_and_changes_nothing() {
    let (long, deep) = ("a".repeat(100_000), "[".repeat(1000));
    let cases = [
        ("sla", "too-short"),
        ("slates", "too-long"),
        ("xxxxx", "not-a-word"),
        ("crony", "illegal"),
        (r#"{"action": "guess", "word": "plant", "turn": 1}"#, "wrong-turn"),
        (r#"{"action": "guess", "word": "plant", "turn": 0}"#, "wrong-turn"),
        (r#"{"action": "new", "answers": ["xx1xx"]}"#, "not-a-word"),
        (r#"{"action": "new", "answers": []}"#, "not-allowed"),
        (r#"{"action": "new", "seed": "a", "deal": 18446744073709551615}"#, "not-allowed"),
        (r#"{"action": "new", "seed": "a b"}"#, "bad-request"),
        (r#"{"action": "new", "deal": 1}"#, "bad-request"),
        (r#"{"action": "guess", "word": 5}"#, "bad-request"),
        (r#"{"action": "guess", "word": "plant", "turn": -1}"#, "bad-request"),
        ("{\"action\": \"\\u001b[2J\"}", "bad-request"),
        (r#"["hint"]"#, "bad-request"),
        ("{", "bad-request"),
        ("", "bad-request"),
        (&long, "bad-request"),
        (&deep, "bad-request"),
    ];
    let lines: Vec<_> = ["slate"].into_iter().chain(cases.map(|case| case.0)).collect();
    let args = ["play", "wordle", "--hard", "--answers", "plant"];
    let replies = replies(&User::new(), &args, &lines);
    for ((line, reason), reply) in cases.iter().zip(&replies[2..]) {
        assert_eq!(reply["refused"]["reason"], *reason, "{line:.80}");
        assert_eq!(reply["game"], replies[1]["game"], "{line:.80}");
    }
}

#[test]
fn a_retry_is_safe_even_of_the_last_guess() {
    let (giveup, win) = (r#"{"action":"giveup"}"#, r#"{"action":"guess","word":"Plant","turn":1}"#);
    let args = ["play", "wordle", "--answers", "plant"];
    let replies = replies(&User::new(), &args, &[giveup, win, win, "plant", giveup]);
    let reasons: Vec<_> = replies[1..].iter().map(|it| it["refused"]["reason"].as_str()).collect();
    assert_eq!(reasons, [Some("not-allowed"), None, None, Some("over"), Some("over")]);
    assert_eq!(replies[2], replies[3]);
}

#[test]
fn nothing_secret_is_sent_before_the_end() {
    let args = ["play", "octordle-sequence", "--seed", "hush-hush"];
    let replies = replies(&User::new(), &args, &["aahed", r#"{"action": "giveup"}"#]);
    let before = json!(replies[..2]).to_string();
    let answers = replies[2]["game"]["answers"].as_array().unwrap();
    assert!(answers.iter().all(|answer| !before.contains(&answer.to_string())));
    assert!(!before.contains("hush"));
    assert_eq!(
        replies[1]["game"]["boards"][1],
        json!({"solved": false, "hidden": true, "rows": []})
    );
}

#[test]
fn without_saving_nothing_is_kept_or_resumed() {
    let (user, args) = (User::new(), [DORDLE, &["--no-save"]].concat());
    let new = r#"{"action": "new", "answers": ["plant", "candy"]}"#;
    let games = replies(&user, &args, &[r#"{"action": "hint"}"#, "slate", new, "plant", "candy"]);
    assert_eq!(games[5]["game"]["score"], 3);
    user.pipe(&args, "slate\n:set hard on\n").exits(0).omits("is kept");
    assert!(!user.home().exists());

    user.pipe(DORDLE, "slate\n");
    assert_eq!(replies(&user, &args, &[])[0]["game"]["turn"], 1);
}

#[test]
fn without_saving_the_daily_is_still_guarded() {
    let (user, (seed, deal)) = (User::new(), daily_puzzle("2026-03-02", 1));
    user.at(MONDAY, "play wordle --daily --json --no-save", "").exits(2).warns("today's wordle");
    let new = |seed: &str| json!({"action": "new", "seed": seed, "deal": deal}).to_string() + "\n";
    let run = user.at(MONDAY, "play wordle --json --no-save", &(new("other") + &new(&seed)));
    let reasons: Vec<_> = run.json().iter().map(|it| it["refused"]["reason"].clone()).collect();
    assert_eq!(json!(reasons), json!([null, null, "not-allowed"]));
}

/// The JSON Schema of a reply, with those of an action and of a bot's message among its definitions.
fn derived_schema() -> serde_json::Value {
    use polydle_core::protocol;
    let settings = schemars::generate::SchemaSettings::draft2020_12;
    let mut actions = settings().into_generator();
    actions.subschema_for::<protocol::Action>();
    let mut replies = settings().for_serialize().into_generator();
    replies.subschema_for::<protocol::BotMessage>();
    replies.definitions_mut().append(actions.definitions_mut());
    replies.into_root_schema_for::<protocol::Reply>().to_value()
}
