use super::*;

/// A key of eight boards that stand in `bands` rows, such as `GYY./....`; or its one colour.
fn key_in(screen: &Screen, letter: char, bands: usize) -> String {
    let (painter, text) = (painter("classic"), screen.text());
    let find = |(row, line): (usize, &str)| Some((row, line.chars().position(|it| it == letter)?));
    let (row, column) = text.lines().enumerate().filter_map(find).last().unwrap();
    let whole = symbol(&painter, screen.cell(row, column).bgcolor());
    let halves = |cell: &vt100::Cell| {
        let left = if cell.contents() == "▌" { cell.fgcolor() } else { cell.bgcolor() };
        [left, cell.bgcolor()].map(|color| symbol(&painter, color))
    };
    let start = column + if bands == 1 { 2 } else { 1 };
    let band =
        |row| (start..start + 4 / bands).flat_map(|it| halves(screen.cell(row, it))).collect();
    if whole == '?' {
        (row..row + bands).map(band).collect::<Vec<String>>().join("/")
    } else {
        whole.into()
    }
}

fn key(game: &Game, letter: char) -> String {
    key_in(&Screen::live(&painter("classic"), game, Live::default(), (80, 24)), letter, 1)
}

#[test]
fn blocks_stand_as_the_boards_do() {
    let game = game("octordle", EIGHT, "slate");
    assert_eq!([key(&game, 'A'), key(&game, 'S')], ["GYY.....", ".....Y.Y"]);
    let narrow = Screen::live(&painter("classic"), &game, Live::default(), (45, 28));
    assert_eq!(narrow.counts("SLATE"), [4, 4]);
    assert_eq!([key_in(&narrow, 'A', 2), key_in(&narrow, 'S', 2)], ["GYY./....", "..../.Y.Y"]);
}

#[test]
fn a_key_has_one_colour_where_the_boards_agree() {
    let game = game("octordle", EIGHT, "plant fuzzy");
    assert_eq!(['Q', 'Z'].map(|letter| key(&game, letter)), ["_", "."]);
}

#[test]
fn green_is_never_lost() {
    assert_eq!(key(&game("octordle", EIGHT, "slate about"), 'A'), "GYY.....");
}

#[test]
fn yellow_and_gray_in_one_row_is_yellow() {
    assert_eq!(key(&game("octordle", EIGHT, "geese"), 'E'), "..G.Y.Y.");
}

#[test]
fn a_solved_board_keeps_the_colours_that_it_had() {
    let game = game("octordle", EIGHT, "plant crony");
    assert_eq!([key(&game, 'C'), key(&game, 'P')], ["_GY.....", "G......."]);
}

#[test]
fn a_sequence_or_a_chosen_board_has_the_keys_to_itself() {
    let sequence = game("octordle-sequence", EIGHT, "slate plant");
    assert_eq!(['A', 'L', 'Q'].map(|letter| key(&sequence, letter)), ["Y", ".", "_"]);
    let live = Live { focus: Some(5), ..Live::default() };
    let screen =
        Screen::live(&painter("classic"), &game("octordle", EIGHT, "slate"), live, (80, 24));
    assert_eq!(['A', 'S', 'Q'].map(|letter| key_in(&screen, letter, 1)), [".", "Y", "_"]);
    assert!(screen.text().contains("Keys of board 6"));
}

#[test]
fn one_board_gives_the_ordinary_keyboard() {
    let painter = painter("classic");
    let screen = Screen::of(&painter.keyboard(&game("wordle", "plant", "slate").view(), 80));
    assert_eq!(screen.counts("QWERTYUIOP"), [1]);
    assert_eq!(
        [screen.colors(&painter, 0), screen.colors(&painter, 1)],
        ["__._Y_____", "G.______G"]
    );
}

#[test]
fn each_key_is_one_shape_that_touches_no_other() {
    for (size, height) in [((80, 24), 1), ((45, 28), 2)] {
        let screen = Screen::live(
            &painter("classic"),
            &game("octordle", EIGHT, "slate"),
            Live::default(),
            size,
        );
        let top = screen.text().lines().position(|line| line.contains('Q')).unwrap();
        let shapes = |row| {
            let is_filled = |column| screen.cell(row, column).bgcolor() != vt100::Color::Default;
            (0..size.0).filter(|&it| is_filled(it) && !is_filled(it + 1)).count()
        };
        let expected = [10, 9, 7].map(|keys| vec![keys; height]).join(&0);
        assert_eq!((top..top + expected.len()).map(shapes).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn without_colour_signs_stand_for_the_blocks() {
    let view = game("octordle", EIGHT, "slate").view();
    let lines = painter_at("classic", Depth::None).keyboard(&view, 120);
    assert!(lines[1].trim_start().starts_with("A#??.....   S.....?.?   D________"), "{lines:#?}");
}
