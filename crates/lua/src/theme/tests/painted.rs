//! Themes as a painter draws them.

use std::sync::Arc;

use super::*;
use polydle_core::game::{Game, Puzzle, Rules};
use polydle_core::replay::{Header, Record};
use polydle_core::words::WordList;
use polydle_view::{Depth, Frame, Painter, Size, Title};

const CLASSIC: &str = SHIPPED[0].1;
const GARDEN: &str = SHIPPED[1].1;
const HIGH_CONTRAST: &str = SHIPPED[2].1;
const LIGHT: &str = SHIPPED[3].1;

fn painter(text: &str, depth: Depth) -> Painter {
    let built_in = |manner| match manner {
        Manner::Marks => theme(SHIPPED[4].1).look,
        _ => classic(),
    };
    Painter::new(load(&script(text), classic()), depth, built_in)
}

/// Wordle, with the answer PLANT.
fn game(guesses: &[&str]) -> Game {
    let toml = "name = 'few'\nanswers = 'plant slate crony'";
    let list = Arc::new(WordList::from_toml(&Source::new("few.toml", toml)).unwrap());
    let puzzle = Puzzle::Given(vec![list.find("plant").unwrap()]);
    let mut game = Game::new(Rules::new("wordle".parse().unwrap(), 1, 6), list, puzzle).unwrap();
    for guess in guesses {
        game.guess(guess).unwrap();
    }
    game
}

#[test]
fn the_shipped_themes_keep_their_colours_apart_at_every_depth() {
    let view = game(&["slate"]).view();
    for theme in [CLASSIC, LIGHT, HIGH_CONTRAST, GARDEN] {
        for depth in [Depth::True, Depth::Ansi256, Depth::Ansi16] {
            let painter = painter(theme, depth);
            let fills = [None, Some(Color::Gray), Some(Color::Yellow), Some(Color::Green)]
                .map(|color| painter.look().face(color).fill);
            assert_eq!(std::collections::BTreeSet::from(fills).len(), 4, "{depth:?} {theme}");
            let row = &painter.transcript(&view, 0, 40)[1];
            let first_place =
                |fill: anstyle::Color| row.find(&fill.render_bg().to_string()).unwrap();
            let [gray, yellow, green] = [1, 2, 3].map(|at| first_place(fills[at]));
            assert!(gray < green && green < yellow, "{depth:?} {row:?}");
        }
    }
}

#[test]
fn a_share_has_the_themes_squares() {
    let record = Record::new(game(&["slate", "plant"]), Header::default());
    let share = |theme| painter(theme, Depth::None).share(Title::of(&record), &record);
    assert_eq!(share(CLASSIC), "Wordle 2/6\n\n⬛🟩🟩🟨⬛\n🟩🟩🟩🟩🟩");
    assert_eq!(share(HIGH_CONTRAST), "Wordle 2/6\n\n⬛🟧🟧🟦⬛\n🟧🟧🟧🟧🟧");
    assert_eq!(share(LIGHT), "Wordle 2/6\n\n⬜🟩🟩🟨⬜\n🟩🟩🟩🟩🟩");
}

#[test]
fn a_pipe_gets_none_of_a_themes_tiles() {
    let view = game(&["slate", "plant"]).view();
    let piped = |theme| [0, 1].map(|turn| painter(theme, Depth::None).transcript(&view, turn, 80));
    assert_eq!(piped(GARDEN), piped(CLASSIC));
}

#[test]
fn a_theme_has_its_say() {
    let painter = painter(GARDEN, Depth::True);
    let said = painter.say(Occasion::Start, &game(&[]).view(), "Make your first guess!");
    assert_eq!(said, "The beds are dug. Make your first guess!");
}

#[test]
fn a_theme_that_fails_is_reported_once_and_the_default_takes_over() {
    let view = game(&["slate", "crony"]).view();
    let draw = |painter: &Painter| painter.frame(&Frame::of(&view), Size { columns: 80, rows: 22 });
    for text in [
        "return {",
        "return { green = { fill = 'red' }, tile = function(t) assert(t.turn < 2, 'oops') end }",
        "return { tile = function() while true do end end }",
    ] {
        let failing = painter(text, Depth::True);
        assert_eq!(draw(&failing), draw(&painter(CLASSIC, Depth::True)));
        assert!(failing.take_failure().unwrap().contains("mine.lua"));
        draw(&failing);
        assert_eq!(failing.take_failure(), None);
    }
}
