use std::sync::Arc;

use super::*;
use polydle_core::game::{Game, Puzzle, Ruleset};
use polydle_core::text::{Mistakes, Source};
use polydle_core::words::WordList;

const TREE: &str = "\
cat BBB1 dog GGG2
    BGB1 map GGG2
    BGG1 bat BGG2 hat BGG3 mat GGG4
                      GGG3
             GGG2
    GGG1
";

fn list_of(toml: &str) -> WordList {
    WordList::from_toml(&Source::new("list.toml", format!("name = 'list'\n{toml}"))).unwrap()
}

fn list() -> WordList {
    list_of("answers = 'bat cat dog hat map mat owl'")
}

fn parse(text: &str) -> Result<Tree, Mistakes> {
    Tree::parse(&Source::new("my.tree", text), &list())
}

fn game(answer: &str, more_rules: &str) -> Game {
    let toml = format!("name = 'x'\nwords = 'list'\nguesses = 6\n{more_rules}");
    let rules = Ruleset::from_toml(&Source::new("x.toml", toml)).unwrap().rules;
    let list = Arc::new(list());
    let answers = answer.split(' ').map(|word| list.find(word).unwrap()).collect();
    Game::new(rules, list, Puzzle::Given(answers)).unwrap()
}

#[test]
fn a_tree_is_written_as_it_was_read() {
    let tree = parse(TREE).unwrap();
    assert_eq!(tree.write(&list()), TREE);
    assert_eq!(tree.histogram(), [1, 3, 1, 1]);
    assert_eq!((tree.answers(), tree.total(), tree.worst()), (6, 14, 4));
}

#[test]
fn layout_and_letter_case_do_not_matter() {
    let flush_left: String = TREE.lines().map(|line| format!("{}\r\n\r\n", line.trim())).collect();
    let in_full = "# Mine\ncat GGG1\ncat .GG1 bat GGG2 # short\ncat ...1 dog GGG2\n\
        cat .G.1 map GGG2\ncat .GG1 bat .GG2 hat GGG3\nhat .GG3 mat GGG4";
    let tabbed = format!("\u{feff}{}", TREE.replace("    ", "\t").replace(' ', "\u{a0}"));
    for text in [&flush_left, in_full, &tabbed, &TREE.to_uppercase(), &TREE.to_lowercase()] {
        assert_eq!(parse(text).unwrap(), parse(TREE).unwrap(), "{text}");
    }
}

#[test]
fn any_alphabet_lines_up_and_reads_back() {
    for (toml, text) in [
        ("answers = 'ねこ いぬ'", "いぬ BB1 ねこ GG2\n     GG1\n"),
        ("answers = '11 13'", "11 GB1 13 GG2\n   GG1\n"),
        ("answers = '#a #b'", "#a GB1 #b GG2\n   GG1\n"),
        ("alphabet = ['a', 'b', 'ch']\nanswers = 'cha ba'", "cha BG1 ba GG2\n    GG1\n"),
    ] {
        let list = list_of(toml);
        assert_eq!(Tree::parse(&Source::new("t", text), &list).unwrap().write(&list), text);
    }
}

#[test]
fn each_mistake_is_reported_once_at_its_line() {
    for (right, wrong, place, message) in [
        ("bat", "bta", "3:10", "\"bta\" is not a word of the list"),
        ("dog", "dogs", "1:10", "its words have 3 tiles"),
        ("BGB1", "BXB1", "2:5", "is not colours and a turn"),
        ("BGB1", "BGBB1", "2:5", "is not colours and a turn"),
        ("BGB1", "BYB1", "2:10", "against MAP, CAT at turn 1 gives BGB, not BYB"),
        ("map GGG2", "map GGG3", "2:14", "this is turn 2, not 3"),
        ("map GGG2", "map", "2:10", "has no colours after it"),
        (" map GGG2", "", "2:5", "ends before its answer"),
        ("map GGG2", "map GGG2 owl GGG3", "2:19", "goes on after its answer"),
        ("    GGG1", "    GGG5", "6:5", "no line above reaches turn 5"),
        ("    GGG1", "owl GGG1", "6:1", "an earlier line plays CAT here"),
        (TREE, "\n", "1:1", "there is no strategy"),
    ] {
        let mistakes = parse(&TREE.replace(right, wrong)).unwrap_err();
        let shown = mistakes.to_string();
        assert!(shown.contains(&format!("my.tree:{place}")) && shown.contains(message), "{shown}");
        assert_eq!(mistakes.count(), 1, "{shown}");
    }
}

#[test]
fn a_line_longer_than_any_game_is_refused() {
    let line: String = (1..=2000).map(|turn| format!("cat BBB{turn} ")).collect();
    assert!(parse(&line).unwrap_err().to_string().contains("at most 999 guesses"));
}

#[test]
fn following_a_tree_finds_the_answer() {
    let (tree, mut game) = (parse(TREE).unwrap(), game("mat", "boards = 1"));
    while game.outcome().is_none() {
        game.play(tree.follow(&game.view()).unwrap()).unwrap();
    }
    assert_eq!(game.solved_at(0), Some(4));
}

#[test]
fn a_game_off_the_tree_says_where_it_left() {
    let tree = parse(TREE).unwrap();
    let after = |mut game: Game, guesses: &[&str]| {
        for guess in guesses {
            game.guess(guess).unwrap();
        }
        tree.follow(&game.view()).unwrap_err().to_string()
    };
    let owl = || game("owl", "boards = 1");
    assert_eq!(after(owl(), &["cat", "dog"]), "the tree has no move after DOG shows .Y.");
    assert_eq!(after(owl(), &["hat"]), "guess 1 was HAT, where the tree plays CAT");
    assert!(after(game("owl cat", "boards = 2"), &[]).ends_with("has 2 boards"));
}

#[test]
fn other_solvers_formats_give_the_same_tree() {
    let commas = "cat,dog\ncat,map\ncat,bat,hat,mat\ncat,bat,hat\ncat,bat\ncat\n";
    for text in [
        commas,
        &commas.replace(',', ", ").to_uppercase(),
        &commas.replace(',', " "),
        &format!(
            "sep=;\r\nguess 1;guess 2\r\n{}",
            commas.replace(',', ";").replace('\n', ";;\r\n")
        ),
        &format!("# Mine (the best)\n\"{}", commas.replace(',', "\"\t\"").replace('\n', "\"\n\"")),
        r#"{"guess": "cat", "map": {"000": "dog", "020": "map", "222": "cat",
            "022": {"guess": "bat", "map": {"022": {"guess": "hat", "map": {"022": "mat"}}}}}}"#,
        r#"{"cat": {"BBB": {"dog": {}}, "BGB": {"map": {"GGG": null}}, "GGG": "win",
            "BGG": {"bat": {"BGG": {"hat": {"BGG": "mat"}}}}}}"#,
        r#"{"mode": "owl", "tree": {"word": "CAT", "candidates": ["cat", "owl"], "children": [
            {"pattern": 0, "word": "DOG"}, {"pattern": 6, "word": "MAP", "children": []},
            {"word": "BAT", "children": [{"word": "HAT", "children": [{"word": "MAT"}]}]}]}}"#,
        r#"{"best_guess": "cat", "⬛⬛⬛": ["dog"], "⬛🟩⬛": "map",
            "⬛🟩🟩": ["bat", {"(0, 2, 2)": ["hat", {"24": "mat"}]}]}"#,
        r#"export default {"cat": {"dog": {}, "map": {}, "bat": {"hat": {"mat": {}}}}};"#,
        r#"[["cat", "dog"], ["cat", "map"], ["cat", "bat", "hat", "mat"]]"#,
        r#"// Mine (the best)
            {"cat": {"dog": {}, /* rare */ "map": {}, "bat": {"hat": {"mat": {},},},}, # end
            }"#,
        TREE,
    ] {
        for text in [text, &format!("```text\n{text}\n```\n")] {
            let tree = parse(text).map_err(|it| it.to_string());
            assert_eq!(tree, Ok(parse(TREE).unwrap()), "{text}");
            assert!(Tree::resembles(text), "{text}");
        }
    }
}

#[test]
fn a_mistake_in_another_format_is_reported_at_its_place() {
    for (text, place, message) in [
        ("cat,dog\ncat,bta", "2:5", "\"bta\" is not a word of the list"),
        ("cat,bat\ncat,hat", "2:5", "an earlier line plays BAT here"),
        ("cat,bat,cat", "1:9", "CAT was found earlier"),
        ("{\"guess\": \"cat\",\n\"000\": \"dgo\"}", "2:8", "is not a word of the list"),
        ("{\"guess\": \"cat\",\n\"BYB\": \"dog\"}", "2:8", "gives BBB, not BYB"),
        ("```\n{\"guess\": // é\n}\n```", "3:1", "this is not JSON: expected value\n"),
        ("{\"size\": 3}", "1:1", "there is no strategy"),
        (&format!("{}{}", "[".repeat(5000), "]".repeat(5000)), "1:", "the limit for nesting"),
    ] {
        let shown = parse(text).unwrap_err().to_string();
        assert!(shown.contains(&format!("my.tree:{place}")) && shown.contains(message), "{shown}");
    }
}

#[test]
fn a_broken_script_is_not_taken_for_a_strategy() {
    for text in ["function guess(game) retrun 1, 2 end", "local a, b = 1", "-- a, b\nend", "hello"]
    {
        assert!(!Tree::resembles(text), "{text}");
    }
}
