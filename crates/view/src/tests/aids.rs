use super::*;
use crate::knowledge::Knowledge;
use polydle_core::game::Colors;

fn typing(typed: &str) -> Live<'_> {
    Live { typed, ..Live::default() }
}

#[test]
fn a_word_is_unmarked_exactly_if_it_would_give_the_colours_shown() {
    for (answer, guesses) in [
        ("plant", "slate crony"),
        ("abbey", "babes kebab"),
        ("geese", "eerie level"),
        ("ocean", "onion canoe"),
        ("llama", "allay"),
    ] {
        let view = game("wordle", answer, guesses).view();
        let (list, knowledge) = (view.list(), Knowledge::of(&view, 0, usize::MAX));
        for word in list.accepted() {
            let tiles = list.tiles(word);
            let fits =
                view.rows(0).all(|(row, colors)| Colors::of(list.tiles(row), tiles) == colors);
            let allowed = knowledge.allows(tiles.iter().copied().map(Some));
            assert_eq!(!allowed.contains(&false), fits, "{} for {answer}", list.text(word));
        }
    }
}

#[test]
fn what_is_typed_stands_on_every_open_board_and_is_marked_on_each_by_itself() {
    let game = game("quordle", "plant candy ocean thumb", "slate thumb");
    let marks = Screen::live(&painter("mono"), &game, typing("Pla"), (80, 24)).text();
    let row = marks.lines().find(|line| line.contains('!')).unwrap().replace(' ', "");
    assert_eq!(row, "PLA__P!L!!A!__P!L!!A!__");

    let painter = painter("classic");
    let screen = Screen::live(&painter, &game, typing("plank"), (80, 24));
    let row = screen.text().lines().position(|line| line.contains("P  L  A  N  K")).unwrap();
    assert_eq!(screen.colors(&painter, row), "____?_??___??__");
    let refused = Screen::live(&painter, &game, typing("plaqt"), (80, 24));
    assert_eq!(refused.colors(&painter, row), "?".repeat(15));
}

#[test]
fn the_known_line_has_greens_in_place_and_then_the_letters_to_place() {
    let (painter, game) = (painter("classic"), game("octordle", EIGHT, "slate crony"));
    let line = |size| {
        Screen::live(&painter, &game, Live::default(), size)
            .text()
            .lines()
            .find(|line| line.contains("LAN·"))
            .unwrap()
            .to_owned()
    };
    assert!(
        line((80, 24)).starts_with("·LAN· t   C···Y an  aceno     ····· t"),
        "{}",
        line((80, 24))
    );
    assert!(line((47, 24)).starts_with("tLAN· Can·Y aceno t····"), "{}", line((47, 24)));
}

#[test]
fn nothing_is_known_of_a_guess_until_its_tiles_have_turned() {
    let view = game("dordle", "plant candy", "slate").view();
    let live = Some(Live { shows_known: true, ..Live::default() });
    let text = |reveal| {
        let frame = Frame { live, reveal, ..Frame::of(&view) };
        Screen::of(&painter("classic").frame(&frame, Size { columns: 40, rows: 16 })).text()
    };
    assert!(text(None).contains("·LA·· t") && !text(Some(4)).contains("·LA"));
}
