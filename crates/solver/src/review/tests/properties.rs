//! Every remark and reason, checked against its position by colouring the words one by one.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use polydle_core::game::{Color, Colors};
use polydle_core::words::Tile;

/// More games follow only until every kind of sentence has come up.
const GAMES: u64 = 48;
const MOST_GAMES: u64 = 1000;

/// Families of look-alikes, some other answers, and guesses that are never drawn.
fn list() -> Arc<WordList> {
    let all = testing::english();
    let is_kept = |&(at, word): &(usize, &str)| {
        at % 48 == 0 || word.ends_with("ight") || word.ends_with("atch") || word.ends_with("ound")
    };
    let texts = all.answers().iter().map(|&word| all.text(word)).enumerate();
    let answers: Vec<_> = texts.filter(is_kept).map(|it| it.1).collect();
    let others = all.accepted().step_by(160).map(|word| all.text(word));
    let others: Vec<_> = others.filter(|word| !answers.contains(word)).collect();
    let (answers, others) = (answers.join(" "), others.join(" "));
    let text = format!("name = 'some'\nanswers = '{answers}'\nallowed = '{others}'");
    Arc::new(WordList::from_toml(&Source::new("some.toml", text)).unwrap())
}

/// A game by a careless player, which follows from `seed` alone.
fn game(list: &Arc<WordList>, seed: u64) -> Game {
    let mut stream = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
    let mut below = |limit: usize| {
        let mut bytes = [0; 4];
        stream.fill(&mut bytes);
        u32::from_le_bytes(bytes) as usize % limit
    };
    let rules = match seed % 8 {
        1 if seed % 48 == 1 => Rules { adversary: true, ..rules(1) },
        0 | 1 => rules(1),
        2 => Rules { guesses: 3, ..rules(1) },
        3 => Rules { difficulty: Difficulty::Hard, guesses: 4, ..rules(1) },
        4 => rules(2),
        5 => rules(4),
        6 => Rules { sequence: true, ..rules(2) },
        _ => Rules { prefilled: 1, ..rules(3) },
    };
    let rules = Rules { feedback: list.feedback().id().cloned(), ..rules };
    let mut game = dealt(&rules, list, seed);
    if seed.is_multiple_of(16) {
        let any = list.accepted().nth(below(list.accepted_count())).unwrap();
        game = Game::new(rules, Arc::clone(list), Puzzle::Given(vec![any])).unwrap();
    }
    while game.outcome().is_none() {
        let view = game.view();
        let open: Vec<_> = view.open_boards().collect();
        let mut words = match below(8) {
            0 if view.is_begun() => view.history().to_vec(),
            0..4 => list.accepted().collect(),
            _ => fitting(&view, open[below(open.len())]),
        };
        words.retain(|&word| view.allows(word));
        if !words.is_empty() {
            game.play(words[below(words.len())]).unwrap();
        }
    }
    game
}

fn colors(view: &View, guess: Word, answer: Word) -> Colors {
    view.list().feedback().colors(view.list().tiles(guess), view.list().tiles(answer))
}

fn fits(view: &View, board: usize, word: Word) -> bool {
    view.rows(board).all(|(guess, shown)| colors(view, guess, word) == shown)
}

fn fitting(view: &View, board: usize) -> Vec<Word> {
    let all: Vec<_> = view.list().accepted().filter(|&word| fits(view, board, word)).collect();
    let listed: Vec<_> = all.iter().copied().filter(|&word| view.list().is_answer(word)).collect();
    if listed.is_empty() { all } else { listed }
}

/// For each answer of each open board: its chance, and how many words would look like it.
fn outcomes(view: &View, guess: Word) -> Vec<(Word, f64, usize)> {
    let of_board = |board| {
        let words = fitting(view, board);
        let alike = |answer| {
            words
                .iter()
                .filter(|&&it| colors(view, guess, it) == colors(view, guess, answer))
                .count()
        };
        words
            .iter()
            .map(|&answer| (answer, 1.0 / words.len() as f64, alike(answer)))
            .collect::<Vec<_>>()
    };
    view.open_boards().flat_map(of_board).collect()
}

fn check_reason(view: &View, word: Word, played: Option<Word>, reason: &Reason) {
    let tiles_of = |word| view.list().tiles(word);
    let missed = |guess| outcomes(view, guess).into_iter().filter(move |it| it.0 != guess);
    let check_mean = |figure: f64, against: &Option<f64>, measure: &dyn Fn(Word) -> f64| {
        assert!((figure - measure(word)).abs() < 1e-9);
        assert!(against.is_none_or(|other| (other - measure(played.unwrap())).abs() < 1e-9));
    };
    match reason {
        Reason::Fits { board, candidates, .. } => {
            let words = fitting(view, *board);
            assert!(view.open_boards().any(|open| open == *board));
            assert!(words.contains(&word) && words.len() == *candidates);
        }
        Reason::TellsApart { board, words, tiles } => {
            assert!(view.open_boards().any(|open| open == *board) && words.len() > 1);
            assert!(words.iter().all(|it| fitting(view, *board).contains(it)));
            assert!(tiles.iter().all(|tile| tiles_of(word).contains(tile)));
            let on_tiles = |&answer: &Word| -> Vec<Color> {
                let row = tiles_of(word).iter().zip(colors(view, word, answer).iter());
                row.filter(|it| tiles.is_empty() || tiles.contains(it.0)).map(|it| it.1).collect()
            };
            assert_eq!(words.iter().map(on_tiles).collect::<BTreeSet<_>>().len(), words.len());
            let rows =
                |guess| words.iter().map(|&it| colors(view, guess, it)).collect::<BTreeSet<_>>();
            assert!(played.is_none_or(|played| rows(played).len() < words.len()));
        }
        Reason::TriesTiles { tiles } => {
            let is_new =
                |tile: &&Tile| view.history().iter().all(|&it| !tiles_of(it).contains(tile));
            let new: BTreeSet<_> = tiles_of(word).iter().filter(is_new).collect();
            assert_eq!(tiles.iter().collect::<BTreeSet<_>>(), new);
        }
        Reason::Settles { boards, against } => {
            let alone =
                |guess| outcomes(view, guess).iter().filter(|it| it.2 == 1).map(|it| it.1).sum();
            check_mean(*boards, against, &alone);
            assert!(against.is_none_or(|other| other < *boards));
        }
        Reason::Splits { rows, against } => {
            let count = |guess| outcomes(view, guess).iter().map(|it| 1.0 / it.2 as f64).sum();
            check_mean(*rows as f64, &Some(*against as f64), &count);
        }
        Reason::Narrows { left, against, .. } => {
            let boards = view.open_boards().count() as f64;
            check_mean(*left, against, &|guess| {
                missed(guess).map(|it| it.1 * it.2 as f64 / boards).sum()
            });
            assert!(against.is_none_or(|other| other > *left));
        }
        Reason::LeavesAtMost { left, against } => {
            let most = |guess| missed(guess).map(|it| it.2).max().unwrap_or(0);
            assert_eq!(most(word), *left);
            assert!(against.is_none_or(|other| other == most(played.unwrap()) && other > *left));
        }
    }
}

/// Whether some strategy that starts with `guess` wins on every one of `words`.
fn always_wins(view: &View, guess: Word, words: &[Word]) -> bool {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &answer in words.iter().filter(|&&answer| answer != guess) {
        groups.entry(colors(view, guess, answer)).or_default().push(answer);
    }
    groups.iter().all(|(&shown, group)| {
        let mut next = view.clone();
        next.push(guess, &[Some(shown)]);
        next.guesses_left() > 0 && is_won(&next, group)
    })
}

fn is_won(view: &View, words: &[Word]) -> bool {
    let mut guesses = words.iter().copied().chain(view.list().accepted());
    let splits =
        |guess| words.iter().any(|&it| colors(view, guess, it) != colors(view, guess, words[0]));
    // So few can be tried one by one, and a last guess can try only one.
    words.len() <= view.guesses_left()
        || view.guesses_left() > 1
            && guesses
                .any(|guess| splits(guess) && view.allows(guess) && always_wins(view, guess, words))
}

fn check_remark(game: &Game, played: &Move, remark: &Remark) {
    let (list, word) = (game.list(), played.word);
    let unmasked = |turns| {
        moves::seen(game.unmasked(), Rules { sequence: false, ..game.rules().clone() }, turns)
    };
    let (before, after) = (&unmasked(played.turn - 1), &unmasked(played.turn));
    let seen = &game.after(played.turn - 1).view();
    let has = |word, tile| list.tiles(word).contains(tile);
    let possible = |board| list.accepted().filter(move |&it| fits(seen, board, it));
    let could_solve = seen.open_boards().any(|board| fitting(seen, board).contains(&word));
    match remark {
        Remark::Prefilled => assert!(played.turn <= game.rules().prefilled),
        Remark::WasCertain(boards) => {
            assert!(boards.iter().all(|&board| fitting(seen, board) == [game.answers()[board]]));
            assert_eq!(before.unsolved(), after.unsolved());
        }
        Remark::Repeated { turn } => {
            assert!(*turn < played.turn && game.history()[turn - 1] == word)
        }
        Remark::YellowAgain { board, place, turn } => {
            let (earlier, shown) = seen.rows(*board).nth(turn - 1).unwrap();
            assert_eq!(shown.get(*place), Color::Yellow);
            assert_eq!(list.tiles(earlier)[*place], list.tiles(word)[*place]);
        }
        Remark::GrayAgain { board, tiles } => {
            for board in seen.open_boards().filter(|open| board.is_none_or(|it| it == *open)) {
                assert!(
                    tiles
                        .iter()
                        .all(|tile| has(word, tile) && possible(board).all(|it| !has(it, tile)))
                );
            }
        }
        Remark::LeftOut { board, tile, place } => {
            let holds =
                |word| place.map_or(has(word, tile), |place| list.tiles(word)[place] == *tile);
            assert!(!holds(word) && possible(*board).all(holds));
        }
        Remark::Impossible => assert!(seen.open_boards().all(|board| !fits(seen, board, word))),
        Remark::Unlisted => assert!(!list.is_listed(word)),
        Remark::NeverAnAnswer => {
            assert!(
                !list.is_answer(word) && seen.open_boards().any(|board| fits(seen, board, word))
            );
        }
        Remark::TaughtNothing => {
            assert!((0..game.rules().boards).all(|it| fitting(before, it) == fitting(after, it)));
        }
        Remark::ThrewAway => {
            assert!(!could_solve && seen.guesses_left() == seen.unsolved());
            assert_ne!(game.outcome(), Some(polydle_core::game::Outcome::Won));
        }
        Remark::RiskedTheWin if game.rules().boards == 1 => {
            let words = fitting(seen, 0);
            assert!(is_won(seen, &words) && !always_wins(seen, word, &words));
        }
        // The engine's own tests hold it to this on several boards.
        Remark::RiskedTheWin => assert_ne!(played.verdict.as_ref().unwrap().advice, word),
        Remark::Shot { board, candidates, named, is_hit, .. } => {
            let words = fitting(before, *board);
            assert!(words.contains(&word) && words.len() == *candidates);
            assert!(*named == words || named.is_empty() && words.len() > 8);
            assert_eq!(*is_hit, game.answers()[*board] == word);
        }
        Remark::OffTheList { board } => {
            let is_listed = |view| list.is_answer(fitting(view, *board)[0]);
            assert!(is_listed(before) && !is_listed(after));
        }
    }
}

fn kind(of: &impl std::fmt::Debug) -> String {
    format!("{of:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

#[test]
fn every_kind_of_remark_and_reason_comes_up_and_is_true() {
    let list = list();
    let solver = Solver::new(Arc::clone(&list));
    let advisers = [Objective::Guesses, Objective::Score].map(|it| Adviser::new(&solver, it));
    let all = "Fits GrayAgain Impossible LeavesAtMost LeftOut Narrows NeverAnAnswer OffTheList \
        Prefilled Repeated RiskedTheWin Settles Shot Splits TaughtNothing TellsApart ThrewAway TriesTiles \
        WasCertain YellowAgain";
    let mut kinds = BTreeSet::new();
    for seed in 0..MOST_GAMES {
        if seed >= GAMES && kinds.len() == all.split(' ').count() {
            break;
        }
        let (game, adviser) = (game(&list, seed), &advisers[usize::from(seed % 24 >= 16)]);
        for played in &Review::moves_only(game.unmasked(), adviser, &|| ()).moves {
            for remark in &played.remarks {
                check_remark(&game, played, remark);
                kinds.insert(kind(remark));
            }
            let Some(verdict) = &played.verdict else { continue };
            let view = game.after(played.turn - 1).view();
            assert!(view.allows(verdict.advice) && !verdict.reasons.is_empty(), "seed {seed}");
            let is_new = !view.history().contains(&played.word);
            let instead = (verdict.is_improvable() && is_new).then_some(played.word);
            for reason in &verdict.reasons {
                check_reason(&view, verdict.advice, instead, reason);
                kinds.insert(kind(reason));
            }
        }
    }
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
}

#[test]
fn under_random_feedback_every_remark_reason_and_offer_is_true() {
    let (plain, mut random, mut kinds) = (list(), crate::math::Random(5), BTreeSet::new());
    for seed in 0..GAMES {
        let list = testing::with_random_feedback(&plain, &mut random);
        let (solver, game) = (Solver::new(Arc::clone(&list)), game(&list, seed));
        let adviser = Adviser::new(&solver, Objective::Guesses);
        for played in &Review::moves_only(game.unmasked(), &adviser, &|| ()).moves {
            played.remarks.iter().for_each(|remark| check_remark(&game, played, remark));
            kinds.extend(played.remarks.iter().map(kind));
            let Some(verdict) = &played.verdict else { continue };
            let view = game.after(played.turn - 1).view();
            let is_new = !view.history().contains(&played.word);
            let instead = (verdict.is_improvable() && is_new).then_some(played.word);
            verdict.reasons.iter().for_each(|it| check_reason(&view, verdict.advice, instead, it));
            kinds.extend(verdict.reasons.iter().map(kind));
        }
        let view = game.after(1.min(game.history().len() - 1)).view();
        for offer in adviser.offers(&view, 3) {
            assert!(view.allows(offer.word), "seed {seed}");
            offer.reasons.iter().for_each(|reason| check_reason(&view, offer.word, None, reason));
        }
    }
    assert!(["Impossible", "Shot", "TellsApart"].iter().all(|it| kinds.contains(*it)), "{kinds:?}");
    assert!(!["GrayAgain", "LeftOut", "YellowAgain"].iter().any(|it| kinds.contains(*it)));
}

#[test]
fn offers_are_legal_have_true_reasons_and_include_a_possible_answer() {
    let list = list();
    let solver = Solver::new(Arc::clone(&list));
    let adviser = Adviser::new(&solver, Objective::Score);
    for seed in 0..GAMES {
        let game = game(&list, seed);
        let view = game.after((1 + seed as usize % 3).min(game.history().len() - 1)).view();
        let offers = adviser.offers(&view, 3);
        let could_solve =
            |it: &Offer| view.open_boards().any(|board| fitting(&view, board).contains(&it.word));
        assert!(offers.iter().any(could_solve), "seed {seed}");
        for offer in &offers {
            assert!(view.allows(offer.word) && (!offer.is_risky || offer.role == Role::Answer));
            offer.reasons.iter().for_each(|reason| check_reason(&view, offer.word, None, reason));
        }
    }
}

#[test]
fn no_move_is_both_best_and_costliest_and_a_risked_win_is_never_cheap() {
    let solver = Solver::new(list());
    let (mut both, mut risked) = (0, 0);
    for solver in [&solver, solver.open()] {
        let adviser = Adviser::new(solver, Objective::Guesses);
        for seed in 0..200 {
            let review = Review::moves_only(game(solver.list(), seed).unmasked(), &adviser, &|| ());
            if let (Some(best), Some(costliest)) = (review.best_move(), review.costliest_move()) {
                assert_ne!(best.0.turn, costliest.0.turn, "seed {seed}");
                both += 1;
            }
            for (_, verdict) in review.judged().filter(|(_, verdict)| verdict.is_risky) {
                assert!(verdict.skill <= 50 && hundredths(verdict.cost) > 0.0, "seed {seed}");
                risked += 1;
            }
        }
    }
    assert!(both > 100 && risked > 20, "{both} and {risked}");
}

#[test]
fn in_a_game_played_elsewhere_every_accepted_word_that_fits_counts() {
    let solver = Arc::clone(Solver::new(list()).open());
    let adviser = Adviser::new(&solver, Objective::Guesses);
    let mut certain = 0;
    for seed in 0..GAMES {
        let game = game(solver.list(), seed);
        for played in &Review::moves_only(game.unmasked(), &adviser, &|| ()).moves {
            let view = game.after(played.turn - 1).view();
            let fitting =
                |board| game.list().accepted().filter(|&it| fits(&view, board, it)).count();
            for reason in played.verdict.iter().flat_map(|it| &it.reasons) {
                if let Reason::Fits { board, candidates, chance } = *reason {
                    assert_eq!((candidates, chance.is_none()), (fitting(board), candidates == 1));
                }
            }
            for remark in &played.remarks {
                assert!(!matches!(remark, Remark::OffTheList { .. } | Remark::NeverAnAnswer));
                if let Remark::WasCertain(boards) = remark {
                    assert!(boards.iter().all(|&board| fitting(board) == 1), "seed {seed}");
                    certain += 1;
                }
            }
        }
    }
    assert!(certain > 0);
}
