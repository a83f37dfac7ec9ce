use super::*;

/// The rows of blocks of a key in a keyboard of eight boards, such as `GY/../../..`.
fn key(game: &Game, letter: char) -> String {
    let painter = painter("classic");
    let screen = Screen::of(&painter.keyboard(&game.view(), 80));
    let find = |(row, line): (usize, &str)| Some((row, line.chars().position(|it| it == letter)?));
    let (row, column) = screen.text().lines().enumerate().find_map(find).unwrap();
    let half = |row, color: fn(&vt100::Cell) -> vt100::Color| -> String {
        [1, 3].iter().map(|by| symbol(&painter, color(screen.cell(row, column + by)))).collect()
    };
    let halves = |row| [half(row, vt100::Cell::fgcolor), half(row, vt100::Cell::bgcolor)];
    [halves(row), halves(row + 1)].concat().join("/")
}

#[test]
fn eight_boards_are_two_across_and_four_down() {
    let game = game("octordle", EIGHT, "slate");
    assert_eq!(key(&game, 'A'), "GY/Y./../..");
    assert_eq!(key(&game, 'S'), "../../.Y/.Y");
    assert_eq!(key(&game, 'Q'), "__/__/__/__");
}

#[test]
fn green_is_never_lost() {
    assert_eq!(key(&game("octordle", EIGHT, "slate about"), 'A'), "GY/Y./../..");
}

#[test]
fn yellow_and_gray_in_one_row_is_yellow() {
    assert_eq!(key(&game("octordle", EIGHT, "geese"), 'E'), "../G./Y./Y.");
}

#[test]
fn a_solved_board_keeps_the_colours_that_it_had() {
    let game = game("octordle", EIGHT, "plant crony");
    assert_eq!(key(&game, 'C'), "_G/Y./../..");
    assert_eq!(key(&game, 'P'), "G./../../..");
}

#[test]
fn a_hidden_board_shows_nothing_on_the_keys() {
    assert_eq!(key(&game("octordle-sequence", EIGHT, "slate"), 'A'), "G_/__/__/__");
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
fn keys_in_touching_rows_never_run_together() {
    for columns in [40, 60, 80] {
        let lines = painter("classic").keyboard(&game("octordle", EIGHT, "").view(), columns);
        let screen = Screen::of(&lines);
        assert_eq!(lines.len(), 6);
        for (row, column) in
            [1, 3].into_iter().flat_map(|row| (0..columns).map(move |it| (row, it)))
        {
            let is_block = |row| screen.cell(row, column).contents() == "▀";
            assert!(!(is_block(row) && is_block(row + 1)), "{}", screen.text());
        }
    }
}

#[test]
fn without_colour_signs_stand_for_the_blocks() {
    let view = game("octordle", EIGHT, "slate").view();
    let lines = painter_at("classic", Depth::None).keyboard(&view, 120);
    assert!(lines[1].trim_start().starts_with("A#??.....   S.....?.?   D________"), "{lines:#?}");
}
