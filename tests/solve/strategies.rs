//! Strategies that other solvers publish, as bots.

use crate::support::User;

const HATS: &str = "name = 'hats'\nanswers = 'bat cat hat mat pat'\nallowed = 'bch'";
const COMMAS: &str = "mat\nmat,bch,bat\nmat,bch,cat\nmat,bch,hat\nmat,bch,pat\n";
const JSON: &str = r#"{"guess": "mat", "map": {"022": {"guess": "bch",
    "map": {"200": "bat", "010": "cat", "001": "hat", "000": "pat"}}}}"#;

#[test]
fn a_strategy_plays_and_is_checked_whatever_its_name() {
    let user = User::new();
    user.write("hats.toml", HATS);
    user.run(&["solve", "--words", "hats.toml", "--opener", "mat", "--tree", "own.txt"]).exits(0);
    for text in [COMMAS, JSON, &user.read("own.txt")] {
        for name in ["hats.txt", "hats.tree", "hats.lua", "strategy"] {
            user.write(name, text);
            let game = ["--rules", "wordle", "--words", "hats.toml"];
            let arena = user.run(&[&["arena", name, "--all", "--json"], &game[..]].concat());
            let result = &arena.exits(0).json()[0];
            assert_eq!(
                (&result["wins"], &result["total_guesses"]),
                (&5.into(), &13.into()),
                "{result}"
            );
            user.run(&[&["check", name], &game[..]].concat()).exits(0).prints("13 guesses in all");
        }
    }
}

#[test]
fn a_strategy_of_one_guess_is_told_in_the_singular() {
    let user = User::new();
    user.write("one.tree", "plant GGGGG1\n");
    user.run(&["check", "one.tree", "--rules", "wordle"]).prints("1 guess in all");
}
