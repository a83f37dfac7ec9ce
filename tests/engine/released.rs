//! What has been released never changes, or old replays and past dailies would stop being true.
//! Something better gets a new name, and a new line here.

use polydle::Fingerprint;

use crate::engine::shipped_list;
use crate::support::repository;

#[test]
fn lists_keep_their_words() {
    for (name, fingerprint) in [
        ("digits4", "ec0c4f66e61d4bc7"),
        ("en4", "183a893aafe5cf70"),
        ("en5", "b6664a62bbf9314c"),
        ("en6", "63ef9ec2955d3883"),
        ("en7", "1c27fa0c390332e6"),
        ("equations8", "d8402505af72be96"),
        ("es5", "11867a1b4d8da056"),
        ("pegs4", "54233f7ca7034245"),
        ("primes5", "da8ed7ac7218976b"),
    ] {
        assert_eq!(shipped_list(name).fingerprint().to_string(), fingerprint, "{name}");
    }
}

#[test]
fn rulesets_and_scripts_keep_their_text() {
    for (path, fingerprint) in [
        ("scripts/daily/standard.lua", "79e5ad29c5ecc8a4"),
        ("scripts/daily/weekly.lua", "bba1f33dbc98b82b"),
        ("scripts/feedback/common.lua", "7460dae61b04638f"),
        ("scripts/feedback/counts.lua", "2e170ff9a18aaff1"),
        ("scripts/feedback/order.lua", "e1771b4196a939ee"),
        ("words/rulesets/absurdle.toml", "afd81367d25a1880"),
        ("words/rulesets/bulls-and-cows.toml", "e50a0f6d023c9da8"),
        ("words/rulesets/dordle.toml", "b7f2f2957daec1ea"),
        ("words/rulesets/duotrigordle.toml", "3b443c59a147c7e5"),
        ("words/rulesets/equations.toml", "098736d9206bf473"),
        ("words/rulesets/jotto.toml", "3728e1e6e8e4718d"),
        ("words/rulesets/mastermind.toml", "d0b0ac24ddad8d52"),
        ("words/rulesets/octordle-rescue.toml", "5a2bdb8c4ed00702"),
        ("words/rulesets/octordle-sequence.toml", "e4e64536fda69ba8"),
        ("words/rulesets/octordle.toml", "4283447ed03d7392"),
        ("words/rulesets/peaks.toml", "4265ee5995317bbf"),
        ("words/rulesets/primel.toml", "fb2e8d3f27dea78c"),
        ("words/rulesets/quordle.toml", "4ec054c8f2794df1"),
        ("words/rulesets/sedecordle.toml", "d3c49e3957a63031"),
        ("words/rulesets/word500.toml", "18b17dbc968773e6"),
        ("words/rulesets/wordle.toml", "7f520f9f9d47894b"),
    ] {
        let text = std::fs::read_to_string(repository(path)).unwrap();
        assert_eq!(Fingerprint::of_script(&text).to_string(), fingerprint, "{path}");
    }
}
