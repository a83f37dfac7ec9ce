//! Whole games.

use super::*;
use crate::{Forfeit, Kind, check};
use polydle_core::game::Outcome;

fn play(bot: &Bot, deal: u64) -> (Game, Option<Forfeit>) {
    let solver = solver_of(LIST);
    let puzzle = Puzzle::Dealt { seed: "s".parse().unwrap(), deal };
    let mut game = Game::new(rules(2), Arc::clone(solver.list()), puzzle).unwrap();
    let forfeit = bot.play(&mut game, &solver).unwrap();
    (game, forfeit)
}

const HONEST: &str = "return game.open[1].candidates[1]";

#[test]
fn changing_the_tables_changes_nothing_in_the_game() {
    let vandal = bot("assert(game.turn == #game.history + 1 and game.rules.guesses == 7)
        local word = game.open[1].candidates[1]
        game.rules.guesses, game.history[1], game.turn = 99, 'bobby', 0
        for _, board in ipairs(game.boards) do board.solved, board.rows[1] = true, nil end
        game.boards, game.legal = nil, nil
        assert(not pcall(setmetatable, game, {}))
        return word");
    let (game, forfeit) = play(&vandal, 0);
    assert!(forfeit.is_none(), "{forfeit:?}");
    assert_eq!(game.history(), play(&bot(HONEST), 0).0.history());
}

#[test]
fn a_bot_remembers_within_a_game_and_not_beyond() {
    let counter = bot(&format!("CALLS = (CALLS or 0) + 1 assert(CALLS == game.turn) {HONEST}"));
    for deal in 0..3 {
        assert_eq!(play(&counter, deal).0.outcome(), Some(Outcome::Won));
    }
}

#[test]
fn a_game_kept_from_an_earlier_turn_still_shows_that_turn() {
    let keeper = bot("KEPT = KEPT or game
        local word = game.open[1].candidates[1]
        assert(game.turn == 1 or #KEPT.boards[2].candidates == 7 and #game.boards[2].candidates < 7)
        return word");
    let (game, forfeit) = play(&keeper, 0);
    assert!(forfeit.is_none() && game.history().len() > 1, "{forfeit:?}");
}

#[test]
fn the_random_stream_belongs_to_the_puzzle() {
    let teller = bot("error(tostring(math.random(1 << 50)))");
    let draws = [0, 1, 0].map(|deal| play(&teller, deal).1.unwrap().error.message().to_owned());
    assert!(draws[0] == draws[2] && draws[0] != draws[1], "{draws:?}");
}

#[test]
fn a_forfeit_says_where_it_happened() {
    let (game, forfeit) = play(&bot("if game.turn == 2 then return 'qqqqq' end return 'bobby'"), 7);
    assert_eq!((game.outcome(), game.history().len()), (Some(Outcome::Forfeit), 1));
    let text = forfeit.unwrap().to_string();
    assert!(text.contains("test.lua:1") && text.ends_with("turn 2 of seed s, deal 7."), "{text}");
}

#[test]
fn a_first_move_over_budget_is_tried_once_unless_chance_had_a_part() {
    let runs = |condition: &str| {
        let count = Arc::new(std::sync::Mutex::new(0));
        let counted = Arc::clone(&count);
        let text = format!(
            "return {{ guess = function(game)
               if game.turn == 1 then print() if {condition} then return ('x'):rep(1 << 40) end end {HONEST}
             end }}"
        );
        let bot =
            Bot::new(script(&text).printing_to(move |_| *counted.lock().unwrap() += 1)).unwrap();
        let forfeits = (0..20).filter(|&deal| play(&bot, deal).1.is_some()).count();
        (*count.lock().unwrap(), forfeits)
    };
    assert_eq!(runs("true"), (1, 20));
    let (tried, forfeits) = runs("math.random(2) == 1");
    assert!(tried == 20 && (1..20).contains(&forfeits));
}

#[test]
fn an_answer_off_the_answer_list_still_has_candidates() {
    let mut table = Table::new(rules(1), "nacre", "");
    let entropy = Bot::new(script(include_str!("../../../../scripts/bots/entropy.lua"))).unwrap();
    assert!(entropy.play(&mut table.game, &table.solver).unwrap().is_none());
    assert_eq!(table.game.outcome(), Some(Outcome::Won));
}

#[test]
fn check_reports_each_fault_once_and_tries_hard_mode() {
    let games = [1, 2, 3].map(|boards| (rules(boards), solver_of(LIST)));
    let faults = |body: &str| -> Vec<String> {
        let script = script(&format!("return {{ guess = function(game)\n{body} end }}"));
        let again = |game: &Game| game.rules().difficulty.to_string();
        check(Kind::Bot, &script, &games, &again).iter().map(ToString::to_string).collect()
    };
    assert_eq!(faults(HONEST), [""; 0]);
    let found = faults(&format!(
        "assert(#game.boards < 2, 'too many') \n if game.turn == 2 then return 'bobby' end {HONEST}"
    ));
    assert_eq!(found.len(), 2, "{found:#?}");
    assert!(found[0].contains("too many"), "{}", found[0]);
    assert!(found[1].ends_with("turn 2 of: hard"), "{}", found[1]);
}
