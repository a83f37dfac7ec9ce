//! The shipped bots.

use crate::lua::run;
use crate::support::{User, repository};

/// A short list keeps the searches short, and letters outside ASCII keep the bots honest.
fn list_of(answers: usize) -> String {
    let syllables = ["ba", "ño", "ca", "lé", "si", "mu"];
    let word = |n: usize| [syllables[n / 6], syllables[n % 6]].concat();
    format!("name = 'small'\nanswers = '{}'", (0..answers).map(word).collect::<Vec<_>>().join(" "))
}

#[test]
fn every_bot_plays_every_ruleset_legally_at_every_difficulty() {
    let user = User::new();
    user.write("small.toml", list_of(16));
    for file in std::fs::read_dir(repository("words/rulesets")).unwrap() {
        let rules = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        // No ruleset differs from another of many boards but in their number.
        let fewer =
            if ["sedecordle", "duotrigordle"].contains(&&*rules) { " --boards 9" } else { "" };
        for difficulty in ["", " --hard", " --ultra"] {
            let line = format!(
                "arena first random frequency minimax entropy opening lookahead best scorer \
                 --rules {rules} --words small.toml --games 1 --seed s --json{fewer}{difficulty}"
            );
            assert_eq!(run(&user, &line).exits(0).json().len(), 9);
        }
    }
}

#[test]
fn the_bots_play_the_widest_game_and_a_list_of_digits() {
    let user = User::new();
    user.write("small.toml", list_of(36));
    let bots = "arena first random frequency minimax entropy opening --games 1 --seed s --hard";
    run(&user, &format!("{bots} --rules duotrigordle --words small.toml")).exits(0);
    run(&user, "arena first random frequency --rules primel --games 1 --seed s --hard").exits(0);
}

#[test]
fn lookahead_beats_entropy_over_every_answer() {
    let line = "arena lookahead entropy --rules wordle --all --seed s --json";
    let played = run(&User::new(), line).exits(0).json();
    assert_eq!(played[0]["wins"], played[0]["games"]);
    assert!(played[0]["total_guesses"].as_u64() < played[1]["total_guesses"].as_u64());
}

#[test]
fn a_replay_by_a_bots_old_text_verifies_and_is_run_again_from_that_text() {
    let (user, old) = (User::new(), repository("tests/lua/frequency-1.lua"));
    for rules in ["wordle", "dordle --hard", "octordle-rescue", "octordle-sequence", "absurdle"] {
        let [now, before] = ["frequency", &old].map(|bot| {
            let line = format!("--rules {rules} --games 3 --seed s --record a.replay");
            user.run(&Vec::from_iter(["arena", bot].into_iter().chain(line.split(' ')))).exits(0);
            let record = user.read("a.replay");
            Vec::from_iter(record.lines().filter(|line| !line.starts_with("bot "))).join("\n")
        });
        assert_eq!(now, before, "{rules}");
    }
    assert!(user.read("a.replay").contains(" 39df78b6c6d1c351 "));
    run(&user, "verify a.replay").exits(0);
    run(&user, "verify a.replay --rerun").exits(3).prints("--bot");
    user.run(&["verify", "a.replay", "--rerun", "--bot", &old]).exits(0);
}

#[test]
fn every_bot_that_thinks_beats_the_first_candidate() {
    let line =
        "arena first frequency opening minimax entropy --rules quordle --games 12 --seed s --json";
    let played = run(&User::new(), line).exits(0).json();
    let means: Vec<_> = played.iter().map(|bot| bot["mean_guesses"].as_f64().unwrap()).collect();
    assert!(means[1..].iter().all(|mean| *mean < means[0]), "{means:?}");
}

#[test]
fn the_engine_takes_an_objective_and_names_a_wrong_one() {
    let user = User::new();
    user.write("small.toml", list_of(36));
    let play = |argument: &str| {
        user.write(
            "bot.lua",
            format!("return {{ guess = function(g) return g:best({argument}) end }}"),
        );
        run(&user, "arena bot.lua --rules quordle --words small.toml --games 1 --seed s")
    };
    for argument in ["", "{}", "{ objective = 'guesses' }", "{ objective = 'score' }"] {
        play(argument).exits(0);
    }
    play("'score'").exits(1).warns("bad argument #1 to 'best'");
    play("{ objectve = 'score' }").exits(1).warns(r#"did you mean "objective""#);
    play("{ objective = 'points' }").exits(1).warns(r#"expected "guesses" or "score""#);
}
