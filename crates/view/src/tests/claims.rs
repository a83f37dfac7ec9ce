//! Under random feedback tables, nothing that is shown claims more than the rows prove.

use std::convert::Infallible;

use super::*;
use crate::knowledge::{KeyColors, Knowledge};
use polydle_core::game::{Colors, Feedback, FeedbackId, FeedbackTable, Legend};
use polydle_core::words::{Fingerprint, Word};

/// Every string of three of five tiles, so that the list itself proves nothing.
fn every_string() -> Arc<WordList> {
    let spell =
        |n: usize| [n / 25, n / 5 % 5, n % 5].map(|it| ["a", "b", "c", "d", "e"][it]).concat();
    list(&format!("name = 'all'\nanswers = {:?}", Vec::from_iter((0..125).map(spell))))
}

/// Tiles are coloured as in Wordle, by order or at random; rows are shown whole, sorted or at random.
fn random_game(all: &WordList, seed: usize) -> Game {
    let mut state = seed as u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let id = FeedbackId { name: "t".parse().unwrap(), fingerprint: Fingerprint::of_script("") };
    let legend = Legend { pegs: seed % 2 == 1, ..Legend::default() };
    let mut table = FeedbackTable::new(id.clone(), legend);
    if let kind @ 1.. = seed % 3 {
        let is_yellow = |a, b| Ok::<_, Infallible>(if kind == 1 { b > a } else { below(2) == 0 });
        table = table.comparing(all.alphabet(), is_yellow).unwrap();
    }
    if let kind @ 1.. = seed / 3 % 3 {
        let show = |row: Colors| {
            let mut marks = Vec::from_iter(row.iter());
            marks.sort();
            let random = Colors::from_code(below(26) as u32, 3);
            Ok::<_, Infallible>(if kind == 1 { Colors::from_tiles(marks).unwrap() } else { random })
        };
        table = table.showing(3, show).unwrap();
    }
    let list = Arc::new(all.with_feedback(Feedback::Table(Arc::new(table))));
    let rules = Rules { feedback: Some(id), ..Rules::new("t".parse().unwrap(), 1, 9) };
    let mut game = Game::new(rules, list, Puzzle::Given(vec![Word::at(below(125))])).unwrap();
    for _ in 0..=below(4) {
        game.play(Word::at(below(125))).ok();
    }
    game
}

#[test]
fn every_answer_that_fits_the_rows_bears_out_the_keys_the_known_line_and_the_draft() {
    let all = every_string();
    let (mut keys_seen, mut greens, mut ranges, mut struck) = ([0; 3], 0, 0, 0);
    for seed in 0..2000 {
        let view = random_game(&all, seed).view();
        let (list, keys) = (view.list(), KeyColors::of(&view));
        let known = Knowledge::of(&view, 0, usize::MAX);
        assert!(known.to_place.is_empty());
        for word in list.accepted() {
            let tiles = list.tiles(word);
            let is_allowed = !known.allows(tiles.iter().copied().map(Some)).contains(&false);
            if view
                .rows(0)
                .any(|(row, told)| list.feedback().colors(list.tiles(row), tiles) != told)
            {
                struck += usize::from(!is_allowed);
                continue;
            }
            assert!(is_allowed, "seed {seed}");
            for (place, tile) in tiles.iter().enumerate() {
                assert!(known.greens[place].is_none_or(|green| green == *tile), "seed {seed}");
                assert!(
                    known.ranges[place].is_none_or(|[a, b]| (a..=b).contains(tile)),
                    "seed {seed}"
                );
            }
            for tile in list.alphabet().tiles() {
                let Some(color) = keys.earned(tile)[0].at(usize::MAX) else { continue };
                assert_eq!(tiles.contains(&tile), color != Color::Gray, "seed {seed}");
                keys_seen[color as usize] += 1;
            }
        }
        greens += known.greens.iter().flatten().count();
        ranges += known.ranges.iter().flatten().count();
    }
    assert!([keys_seen[0], keys_seen[2], greens, ranges, struck].iter().all(|&it| it > 100));
}

#[test]
fn a_frame_fits_any_terminal_and_pegs_colour_no_tile() {
    let all = every_string();
    for seed in 0..54 {
        let (game, classic) = (random_game(&all, seed), painter("classic"));
        for theme in ["classic", "mono", "spoken"] {
            for (columns, rows) in [(80, 24), (30, 16), (12, 8), (200, 60)] {
                let live = Live { typed: "ab", ..Live::default() };
                let text = Screen::live(&painter(theme), &game, live, (columns, rows)).text();
                assert!(text.lines().all(|line| line.trim_end().chars().count() <= columns));
            }
        }
        let (view, told) = (game.view(), game.colors(1, 0).unwrap());
        let row = Screen::of(&[classic.example(&view, 0)]);
        if view.list().feedback().has_pegs() && !told.is_win() {
            let pegs: String = told.iter().map(|color| ['·', '○', '●'][color as usize]).collect();
            assert_eq!(row.colors(&classic, 0), "___");
            assert!(row.text().replace(' ', "").ends_with(&pegs), "{}", row.text());
        } else {
            assert_eq!(row.colors(&classic, 0), told.to_string());
        }
    }
}
