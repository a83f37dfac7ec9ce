//! Sets and positions that the game has not reached.

use super::*;
use polydle_core::game::Difficulty;

fn hard() -> Rules {
    Rules { difficulty: Difficulty::Hard, ..rules(1) }
}

/// All that a bot can learn of a position.
const SEEN: &str = "local function seen(it)
    local ranked = it:rank({ top = 1 })[1]
    return { it.turn, it.guesses_left, it.history, it.open, it.candidates, ranked.word,
             ranked.bits, it:best(), it:legal('bobby') }
  end";

fn seen(table: &Table, position: &str) -> String {
    table.eval(&format!("(function() {SEEN} return seen({position}) end)()"))
}

#[test]
fn groups_are_the_sets_that_filter_gives() {
    let table = Table::new(rules(1), "crane", "");
    assert_eq!(
        table.eval("game.answers:groups('bobby')"),
        "{.....={crane crate plant slate trace} ....G={candy} .Y..G={crony}}"
    );
    assert_eq!(table.eval("game.answers:filter('crane', 'YYYYY'):groups('crane')"), "{}");
    assert!(table.error("game.answers:groups('zzzzz')").contains("an accepted word"));
}

#[test]
fn a_set_ranks_as_a_board_with_those_candidates_would() {
    let (start, later) =
        (Table::new(rules(2), "crane slate", ""), Table::new(rules(1), "crane", "bobby"));
    for by in ["bits", "left", "largest", "groups"] {
        let options = format!("{{ by = '{by}', top = 4 }}");
        assert_eq!(
            start.eval(&format!("game.answers:filter('bobby', '.....'):rank{options}")),
            later.eval(&format!("game:rank{options}"))
        );
    }
    assert_eq!(start.eval("game.answers:filter('crane', 'YYYYY'):rank()"), "{}");
}

#[test]
fn a_set_ranks_only_what_is_legal_where_it_comes_from() {
    let count = "#game.answers:rank(), #game:after('crane', 'GGG.G').answers:filter('bobby', '.....'):rank()";
    assert_eq!(Table::new(hard(), "crate", "").eval(count), "9 2");
    assert_eq!(Table::new(hard(), "crate", "crane").eval(count), "2 2");
}

#[test]
fn an_imagined_position_is_the_real_one_with_those_colours() {
    for rules in [rules(1), hard()] {
        let real = seen(&Table::new(rules.clone(), "crate", "bobby plant"), "game");
        // Whatever the answer really is.
        for answer in ["crate", "candy"] {
            let start = Table::new(rules.clone(), answer, "");
            assert_eq!(seen(&start, "game:after('bobby', '.....'):after('plant', '..G.Y')"), real);
        }
    }
    assert_eq!(
        seen(
            &Table::new(rules(3), "candy slate crony", "candy"),
            "game:after('bobby', { '.....', '.Y..G' })"
        ),
        seen(&Table::new(rules(3), "candy slate crony", "candy bobby"), "game")
    );
}

#[test]
fn imagining_changes_nothing_in_the_game() {
    let table = Table::new(rules(1), "crane", "bobby");
    assert_eq!(seen(&table, "game:after('crane', 'GGG.G') and game"), seen(&table, "game"));
}

#[test]
fn a_hidden_board_stays_hidden() {
    let table = Table::new(Rules { sequence: true, ..rules(2) }, "crane slate", "bobby");
    let after = "game:after('crane', 'GGGGG')";
    assert_eq!(
        table.eval(&format!("{after}.open, {after}.boards[2].rows, #{after}.boards[2].candidates")),
        "{} {} 7"
    );
}

#[test]
fn a_position_with_no_move_has_no_best_one() {
    let last = Table::new(Rules { guesses: 1, ..rules(1) }, "crane", "");
    let start = Table::new(rules(1), "crane", "");
    for (table, after) in [(&last, "('bobby', '.....')"), (&start, "('crane', 'GGGGG')")] {
        let after = format!("game:after{after}");
        assert_eq!(table.eval(&format!("{after}:rank(), {after}:best() == nil")), "{} true");
        assert!(table.error(&format!("{after}:after('crane', '.....')")).contains("no guess can"));
    }
    let impossible = "game:after('crane', 'GGGGY')";
    assert_eq!(
        start.eval(&format!("#{impossible}.candidates, {impossible}:best() == nil")),
        "0 true"
    );
}

#[test]
fn wrong_colours_and_illegal_guesses_are_errors() {
    let table = Table::new(rules(2), "crane slate", "");
    for colors in ["'.....'", "{ '.....' }", "{ '.....', '.....', '.....' }", "nil"] {
        let error = table.error(&format!("game:after('crane', {colors})"));
        assert!(error.contains("the colours on the 2 open boards"), "{error}");
    }
    assert!(table.error("game:after('crane', { '.....', 'G' })").contains("5 colours"));
    let error = Table::new(hard(), "crate", "crane").error("game:after('bobby', '.....')");
    assert!(error.contains("a legal guess"), "{error}");
}

#[test]
fn imagined_positions_count_towards_the_memory_limit() {
    let words: Vec<_> = (10_000..30_000).map(|number| number.to_string()).collect();
    let table =
        Table::on(&format!("name = 'n'\nanswers = '{}'", words.join(" ")), rules(1), "12345", "");
    let hoard = "local kept = {} for i = 1, 1000 do kept[i] = game:after('22222', '.....') end";
    assert!(table.error(hoard).contains("128 MiB"));
    assert!(table.error(&hoard.replace("kept[i]", "kept[1]")).contains("not nil"));
}

#[test]
fn without_weights_every_word_of_a_set_weighs_one() {
    let weights =
        "game.answers:weight('crane'), game.answers:weight('bobby'), game.answers:weight()";
    assert_eq!(Table::new(rules(1), "crane", "").eval(weights), "1 0 7");
}
