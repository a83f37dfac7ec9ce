//! What a bot is given.

use super::*;
use polydle_core::game::Difficulty;

/// Board 1 is solved, and each of the others has one candidate left.
fn under_way() -> Table {
    Table::new(rules(3), "slate crane crony", "bobby slate")
}

#[test]
fn the_game_shows_what_a_player_sees() {
    let table = under_way();
    assert_eq!(table.eval("game.turn, game.guesses_left, game.history"), "3 6 {bobby slate}");
    assert_eq!(table.eval("#game.boards, #game.open, game.open[1] == game.boards[2]"), "3 2 true");
    assert_eq!(table.eval("#game.answers, #game.accepted, game.candidates"), "7 9 {crane crony}");
    assert_eq!(
        table.eval("game.boards[3]"),
        "{candidates={crony} hidden=false number=3 \
         rows={{colors=.Y..G word=bobby} {colors=..... word=slate}} solved=false}"
    );
    assert_eq!(table.eval("game.boards[1].solved, game.boards[1].candidates"), "true {slate}");
    assert_eq!(
        table.eval("game.rules, game.rules .. '!', tostring(game.rules)"),
        "{adversary=false boards=3 difficulty=normal guesses=8 length=5 name=testle prefilled=0 \
         sequence=false words=small} testle! testle"
    );
}

#[test]
fn a_hidden_board_gives_nothing_away() {
    let sequence = Rules { sequence: true, ..rules(2) };
    // Board 2 has in fact been solved.
    let table = Table::new(sequence, "crane plant", "plant");
    assert_eq!(
        table.eval("#game.open, game.boards[2]"),
        "1 {candidates={candy crane crate crony plant slate trace} hidden=true number=2 rows={} solved=false}"
    );
}

#[test]
fn nothing_that_a_bot_can_reach_depends_on_the_answers() {
    let digest = "local seen, parts = {}, {}
        local function walk(value)
          parts[#parts + 1] = tostring(value)
          if seen[value] or type(value) ~= 'table' and type(value) ~= 'userdata' then return end
          seen[value] = true
          for key, item in pairs(value) do walk(key) walk(item) end
          if getmetatable(value) then walk(getmetatable(value)) end
        end
        walk({ game, _G, math.random(0), { math.randomseed() }, game:best(), game:rank() })
        error(#parts .. ' ' .. polydle.blake3(table.concat(parts)))";
    let digests = ["crane slate", "trace plant"]
        .map(|answers| Table::new(rules(2), answers, "bobby").error(digest));
    assert_eq!(digests[0], digests[1]);
    assert!(digests[0].split(' ').next().unwrap().parse::<usize>().unwrap() > 300, "{digests:?}");
}

#[test]
fn sets_index_filter_and_split() {
    let table = under_way();
    assert_eq!(
        table.eval(
            "game.answers[1], game.answers[14 / 2], not game.answers[0], not game.answers[8]"
        ),
        "candy trace true true"
    );
    assert_eq!(table.eval("game.answers:contains('CRANE'), game.answers:contains('bobby'), game.answers:contains('x')"), "true false false");
    assert_eq!(
        table.eval("game.answers:filter('crane', 'GGG.G'), game.answers:filter('crane', 'YYYYY')"),
        "{crate} {}"
    );
    assert_eq!(table.eval("game.answers:split('bobby')"), "{.....=5 ....G=1 .Y..G=1}");
    // 5/7 log2(7/5) + 2/7 log2(7)
    assert_eq!(
        table.eval(
            "game.answers:entropy('bobby'), game.answers:filter('crane', 'YYYYY'):entropy('bobby')"
        ),
        "1.149 0"
    );
    assert_eq!(
        table.eval("table.concat(game.candidates, '+'), tostring(game.answers)"),
        "crane+crony a set of 7 words"
    );
}

#[test]
fn words_are_folded_and_cut_as_the_list_says() {
    let list = "name = 'es'\nalphabet = ['a', 'ch', 'c', 'ñ', 'o']\nanswers = 'chao coa año'\nfold = { 'á' = 'a' }";
    let table = Table::on(list, rules(1), "chao", "");
    assert_eq!(
        table.eval("game:tiles('CHÁO'), game:colors('año', 'chao'), game:legal('AÑO')"),
        "{ch a o} Y.G true"
    );
    assert_eq!(table.eval("game:colors('ooo', 'chao'), game:legal('ooo')"), "..G false");
}

#[test]
fn rankings_sum_over_the_open_boards() {
    let table = Table::new(rules(2), "crane slate", "bobby");
    assert_eq!(
        table.eval("game:rank{ top = 2 }"),
        "{{bits=4.644 groups=10 largest=2 left=2 solves=0 word=candy} \
         {bits=4.644 groups=10 largest=2 left=2 solves=0.4 word=crane}}"
    );
    assert_eq!(
        table.eval("#game:rank(), #game:rank{ top = 0 }, #game:rank{ top = math.huge }"),
        "9 0 9"
    );
    for by in ["bits", "left", "largest", "groups"] {
        let last =
            format!("game:rank{{ by = '{by}', pool = {{ 'bobby', 'zzzzz', 'trace', 'bobby' }} }}");
        assert_eq!(table.eval(&format!("#{last}, {last}[2].word")), "2 bobby");
    }
}

#[test]
fn hard_mode_narrows_what_is_legal_and_what_is_ranked() {
    let table = Table::new(Rules { difficulty: Difficulty::Hard, ..rules(1) }, "crate", "crane");
    assert_eq!(
        table.eval("game:legal('slate'), game:legal('crate'), #game:rank()"),
        "false true 2"
    );
    assert_eq!(table.error("return 'slate'"), "`guess` returned \"slate\": 1st letter must be C");
}

#[test]
fn a_slip_says_what_was_expected() {
    let table = under_way();
    for (body, message) in [
        ("return game.borads", "game has no field \"borads\"; did you mean \"boards\"?"),
        (
            "return game.boards[1].answer",
            "board has no field \"answer\"; it has number, solved, hidden, rows, candidates",
        ),
        (
            "return game.boards[1].rows[1].colours",
            "row has no field \"colours\"; did you mean \"colors\"?",
        ),
        ("return game.rules.lenght", "rules has no field \"lenght\"; did you mean \"length\"?"),
        (
            "return game:rank()[1].bit",
            "a ranked guess has no field \"bit\"; did you mean \"bits\"?",
        ),
        (
            "return game.answers:fliter()",
            "a word set has no field \"fliter\"; did you mean \"filter\"?",
        ),
        ("return game.rank{ top = 1 }", "'rank' is a method: call it with a colon, game:rank(...)"),
        (
            "return game.answers.split('crane')",
            "'split' is a method: call it with a colon, set:split(...)",
        ),
        ("return game:legal(5)", "bad argument #1 to 'legal': expected a word, got a number (5)"),
        (
            "return game:colors('crane', 'cat')",
            "bad argument #2 to 'colors': expected a word of 5 tiles, got \"cat\"",
        ),
        (
            "return game.answers:split('aaaaa')",
            "bad argument #1 to 'split': expected an accepted word, got \"aaaaa\"",
        ),
        (
            "return game.answers:filter('crane', 'GG')",
            "bad argument #2 to 'filter': expected 5 colours, each G, Y or ., got \"GG\"",
        ),
        (
            "return game:rank{ tops = 1 }",
            "the argument of 'rank' has no field \"tops\"; did you mean \"top\"?",
        ),
        (
            "return game:rank{ by = 'word' }",
            "bad `by` for 'rank': expected \"bits\", \"left\", \"largest\" or \"groups\", got \"word\"",
        ),
        (
            "return game:rank{ top = -1 }",
            "bad `top` for 'rank': expected a whole number, 0 or more, got a number (-1)",
        ),
        (
            "return game:rank{ pool = { 1 } }",
            "bad `pool` for 'rank': expected only words in it, got a number (1)",
        ),
        ("game.answers[1] = 'x'", "a word set cannot be changed; copy its words into a table"),
        ("return game:rank()[1]", "`guess` must return a word, not a table; add `.word`"),
        ("", "`guess` must return a word, not nil"),
        ("return '\\27[2Jxx'", "`guess` returned \"␛[2Jxx\": Too long"),
    ] {
        assert_eq!(table.error(body), message);
    }
}

#[test]
fn native_helpers_are_charged() {
    let table = under_way();
    for call in [
        "game:rank()",
        "game:best()",
        "game:tiles('crane')",
        "game:colors('crane', 'slate')",
        "game:legal('crane')",
        "game.answers:split('crane')",
        "game.answers:entropy('crane')",
        "game.answers:filter('crane', '.....')",
        "game.answers:contains('crane')",
        "game.answers[1]",
        "game.answers:groups('crane')",
        "game.answers:rank()",
        "game.answers:weight('crane')",
        "game:after('crane', { '.....', '.....' })",
    ] {
        // The loop's own instructions come to less than the budget.
        let text = format!(
            "return {{ guess = function(game) for _ = 1, 5000 do local _ = {call} end end }}"
        );
        let script = Script::new(
            "test".parse().unwrap(),
            Source::new("test.lua", text),
            "0.0001".parse().unwrap(),
        );
        let error = Bot::new(script).unwrap().suggest(&table.game, &table.solver).unwrap_err();
        assert!(error.is_over_budget(), "{call}: {error}");
    }
}

#[test]
fn sets_count_towards_the_memory_limit() {
    let words: Vec<_> = (10_000..30_000).map(|number| number.to_string()).collect();
    let table =
        Table::on(&format!("name = 'n'\nanswers = '{}'", words.join(" ")), rules(1), "12345", "");
    let hoard = "local kept = {}
        for i = 1, 1000 do kept[i] = game.answers:filter('11111', '.....') kept[i]:entropy('22222') end";
    assert!(table.error(hoard).contains("128 MiB"));
    assert!(table.error(&hoard.replace("kept[i]", "kept[1]")).contains("not nil"));
    // Sets that are never searched keep no tiles, and the list's own sets are not the bot's.
    assert!(table.error(&hoard.replace("kept[i]:entropy('22222')", "")).contains("not nil"));
    let shared = "local kept = {} for i = 1, 2000 do kept[i], game.answers = game.answers end";
    assert!(table.error(shared).contains("not nil"));
}
