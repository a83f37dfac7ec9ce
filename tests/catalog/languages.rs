//! Faults that players have reported in other games.

use unicode_width::UnicodeWidthStr;

use crate::support::User;

/// Plays `typed` against `answers`. Gives the verified moves as `word colours`, and what was shown.
fn play(list: &str, answers: &str, typed: &str) -> (Vec<String>, String) {
    let user = User::new();
    user.write("list.toml", format!("name = 'language'\n{list}"));
    let words = if list.contains('=') { "list.toml" } else { list };
    let boards = answers.split(',').count().to_string();
    let game = ["play", "wordle", "--words", words, "--boards", &boards, "--answers", answers];
    user.pipe(&[&game[..], &["--save", "a.replay"]].concat(), typed).exits(0);
    let shown = user.run(&["show", "a.replay", "--words", words]).exits(0).stdout;
    let replay = &user.run(&["show", "a.replay", "--words", words, "--json"]).exits(0).json()[0];
    let a_move = |it: &serde_json::Value| {
        format!("{} {}", it["word"].as_str().unwrap(), it["colors"][0].as_str().unwrap_or("-"))
    };
    (replay["moves"].as_array().unwrap().iter().map(a_move).collect(), shown)
}

/// The letters on a screen, without the marks and spaces between them.
fn letters(shown: &str) -> String {
    shown.chars().filter(|c| c.is_alphabetic() || *c == '\n').collect()
}

#[test]
fn turkish_has_two_is() {
    let list = "fold = { I = 'ı', 'İ' = 'i' }\nanswers = 'kızıl kitap sinir sınır'";
    let (moves, shown) = play(list, "sinir", "SINIR\nSİNİR\n");
    assert_eq!(moves, ["sınır G.G.G", "sinir GGGGG"]);
    assert!(letters(&shown).contains("SİNİR"), "{shown}");
}

#[test]
fn finnish_keeps_its_dots_and_spanish_drops_its_accents() {
    let (moves, _) = play("answers = 'pöllö pollo'", "pöllö", "pollo\nPÖLLÖ\n");
    assert_eq!(moves, ["pollo G.GG.", "pöllö GGGGG"]);
    assert_eq!(
        play("es5", "árbol", "casas\ntengo\nÁRBOL\n").0,
        ["casas .Y...", "tengo ....Y", "arbol GGGGG"]
    );
    assert_eq!(play("es5", "niñez", "niños\nniñez\n").0, ["niños GGG..", "niñez GGGGG"]);
    assert_eq!(play("es5", "sueño", "suena\nsueño\n").0, ["suena GGG..", "sueño GGGGG"]);
}

#[test]
fn final_forms_match_the_others() {
    let (moves, _) =
        play("fold = { 'ς' = 'σ' }\nanswers = 'λογος σκηνη'", "σκηνη", "λογος\nΣΚΗΝΗ\n");
    assert_eq!(moves, ["λογοσ ....Y", "σκηνη GGGGG"]);
    let (moves, _) =
        play("fold = { 'ם' = 'מ' }\nanswers = 'לבנים מוגדר'", "מוגדר", "לבנים\nמוגדר\n");
    assert_eq!(moves, ["לבנימ ....Y", "מוגדר GGGGG"]);
}

#[test]
fn a_digraph_is_one_tile_and_one_key() {
    let list = "alphabet = ['a', 'c', 'ch', 'e', 'h', 'i', 'l', 'm']\nkeyboard = [['ch', 'a', 'e', 'i', 'l', 'm'], 'hc']\nanswers = 'chile leche cima'";
    let (moves, shown) = play(list, "chile", "cima\nleche\nchile\n");
    assert_eq!(moves, ["cima .G..", "leche Y.YG", "chile GGGG"]);
    assert!(shown.contains("[CH]"), "{shown}");
}

#[test]
fn combining_accents_spell_the_same_word() {
    assert_eq!(play("es5", "niñez", "nin\u{303}ez\n").0, ["niñez GGGGG"]);
}

#[test]
fn sharp_s_stays_one_tile_in_capitals() {
    let (moves, shown) = play("answers = 'größe masse'", "größe", "masse\nGRÖẞE\n");
    assert_eq!(moves, ["masse ....G", "größe GGGGG"]);
    assert!(letters(&shown).contains("GRÖßE") && !letters(&shown).contains("GRÖSSE"), "{shown}");
}

#[test]
fn wide_tiles_keep_the_boards_aligned() {
    let (moves, shown) = play(
        "answers = 'さくら さかな すいか abc'",
        "さくら,すいか",
        "abc\nさかな\nさくら\nすいか\n",
    );
    assert_eq!(moves[1], "さかな G..");
    let column_of = |tile: &str| {
        let line =
            shown.lines().skip(1).find(|line| line.matches(tile).count() == 2).expect(&shown);
        line[..line.rfind(tile).unwrap()].width()
    };
    assert_eq!(column_of("さ"), column_of("a"), "{shown}");
}
