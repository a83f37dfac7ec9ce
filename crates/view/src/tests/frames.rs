use unicode_width::UnicodeWidthStr;

use super::*;

/// Twelve guesses that solve none of the eight.
const MISSES: &str = "slate crony humid about badge fjord waltz vixen quick nymph glyph brick";

#[test]
fn a_whole_octordle_game_fits_80_by_24_with_a_message_and_a_prompt() {
    let painter = painter("classic");
    let screen = |guesses| {
        Screen::live(&painter, &game("octordle", EIGHT, guesses), Live::default(), (80, 24))
    };
    let start = screen("");
    assert_eq!([start.counts("_____"), start.counts("·········")], [vec![8], vec![8; 12]]);
    assert!(start.text().contains("13 guesses left"));

    let last_turn = screen(MISSES);
    for row in ["SLATE", "BRICK"] {
        assert_eq!(last_turn.counts(row), [8]);
    }
    assert!(!last_turn.text().contains('↑'));
    assert_eq!(last_turn.counts("QWERTYUIOP"), [1]);
}

#[test]
fn tiles_have_their_colours_at_every_depth() {
    let game = game("dordle", "plant candy", "slate");
    for depth in [Depth::True, Depth::Ansi256, Depth::Ansi16] {
        let painter = painter_at("classic", depth);
        let screen = Screen::frame(&painter, &game, 40, 14);
        let row = screen.text().lines().position(|line| line.contains("S  L  A")).unwrap();
        assert_eq!(screen.colors(&painter, row), ".GGY...Y..", "{depth:?}");
    }
}

#[test]
fn eight_boards_stand_in_one_row_or_two_or_four() {
    let (painter, game) = (painter("classic"), game("octordle", EIGHT, "slate"));
    let counts = |columns, rows| Screen::frame(&painter, &game, columns, rows).counts("SLATE");
    assert_eq!([counts(80, 22), counts(160, 48)], [[8], [8]]);
    assert_eq!([counts(40, 22), counts(120, 37)], [[4; 2]; 2]);
    assert_eq!([counts(40, 70), counts(60, 70)], [[2; 4]; 2]);

    let view = game.view();
    let laid_out = |layout, columns| {
        let frame = Frame { layout, ..Frame::of(&view) };
        Screen::of(&painter.frame(&frame, Size { columns, rows: 70 }))
    };
    assert_eq!(laid_out(Layout::Narrow, 160).counts("SLATE"), [2; 4]);
    assert_eq!(laid_out(Layout::Wide, 60).counts("SLATE"), [8]);
    assert!(!laid_out(Layout::Compact, 80).text().contains("··"));
}

#[test]
fn tiles_grow_when_there_is_room() {
    let (painter, game) = (painter("classic"), game("octordle", EIGHT, "slate"));
    for (columns, rows, row) in [
        (50, 22, "SLATE"),
        (80, 22, "S L A T E"),
        (160, 22, "S  L  A  T  E"),
        (180, 40, "S   L   A   T   E"),
        (260, 60, "S     L     A     T     E"),
    ] {
        assert!(Screen::frame(&painter, &game, columns, rows).text().contains(row), "{columns}");
    }
}

#[test]
fn empty_rows_go_first_and_then_solved_boards_fold_away() {
    let painter = painter("classic");
    let game = game("quordle", "plant candy ocean thumb", "slate plant candy crony humid");
    let view = game.view();
    let frame = Frame { layout: Layout::Narrow, ..Frame::of(&view) };
    let screen = |rows| Screen::of(&painter.frame(&frame, Size { columns: 40, rows }));
    assert!(screen(24).text().contains(" ·  · ") && !screen(18).text().contains(" ·  · "));
    assert_eq!(screen(18).counts("SLATE"), [2, 2]);
    let folded = screen(13);
    assert_eq!([folded.counts("SLATE"), folded.counts("HUMID")], [[2], [2]], "{}", folded.text());
    assert!(folded.text().contains("✓ 2 CANDY  1 PLANT") && folded.text().contains('Q'));
}

#[test]
fn what_is_out_of_sight_is_owned_up_to() {
    let (painter, game) = (painter("classic"), game("octordle", EIGHT, MISSES));
    assert!(Screen::frame(&painter, &game, 80, 14).text().contains("1 ↑3"));
    assert!(Screen::frame(&painter, &game, 20, 14).text().contains("Page 1 of 3"));
    assert_eq!(painter.board(&game.view(), 7, 20).len(), 13);
}

/// The numbers in the headings of open boards.
fn open_boards(screen: &Screen) -> Vec<usize> {
    let text = screen.text();
    let headings = text.lines().filter(|line| line.contains(['↑', '─']));
    let words: Vec<_> = headings.flat_map(|line| line.split_whitespace().chain([""])).collect();
    words
        .windows(2)
        .filter(|it| !it[1].starts_with('✓'))
        .filter_map(|it| it[0].parse().ok())
        .collect()
}

#[test]
fn every_open_board_of_32_is_on_a_page_and_the_keyboard_shrinks() {
    let painter = painter("classic");
    for (solved, pages) in [(2, 2), (7, 1), (20, 1)] {
        let game = dealt("duotrigordle", solved);
        let page = |page| Screen::live(&painter, &game, Live { page, ..Live::default() }, (80, 24));
        let shown: Vec<_> = (0..pages).flat_map(|it| open_boards(&page(it))).collect();
        assert_eq!(shown, Vec::from_iter(solved + 1..=32), "{}", page(0).text());
        assert_eq!(page(0).text().contains("Page 1 of 2"), pages == 2);
        assert!(page(0).text().lines().rev().take(3).any(|line| line.contains('Q')));
    }
    let live = Live { focus: Some(31), ..Live::default() };
    assert!(
        Screen::live(&painter, &dealt("duotrigordle", 2), live, (80, 24))
            .text()
            .contains("Page 2 of 2")
    );
}

#[test]
fn a_large_terminal_is_used() {
    let screen = |game| Screen::live(&painter("classic"), &game, Live::default(), (200, 55));
    let many = screen(dealt("duotrigordle", 0));
    assert_eq!(open_boards(&many).len(), 32);
    assert_eq!(many.text().lines().filter(|line| line.contains('─')).count(), 3);

    let one = screen(game("wordle", "plant", "slate")).text();
    let (row, line) = one.lines().enumerate().find(|(_, it)| it.contains("S     L     A")).unwrap();
    assert!(row > 8 && line.find('A').unwrap().abs_diff(100) <= 1, "{one}");
}

#[test]
fn every_frame_fits_its_terminal_and_keeps_its_height_through_a_reveal() {
    let sizes =
        [(0, 0), (1, 1), (7, 3), (20, 8), (39, 13), (40, 22), (80, 22), (160, 48), (45, 25)];
    let painters = [painter("classic"), painter("mono")];
    for ruleset in ["wordle", "octordle", "octordle-sequence", "duotrigordle", "primel"] {
        let boards = setup(ruleset).0.boards;
        let views = [0, boards / 3, boards - 1, boards].map(|solved| dealt(ruleset, solved).view());
        let blank = dealt(ruleset, 0).restarted().view();
        let (friend, views) = (&views[3], views.iter().chain([&blank]));
        for (index, (view, (columns, rows))) in
            views.flat_map(|it| sizes.map(|size| (it, size))).enumerate()
        {
            let layout = Layout::named(Layout::NAMES[index % 7 % 4]);
            let rival = (index % 3 == 0).then_some(Rival { name: "Zoë", view: friend });
            let focus = view.open_boards().last().filter(|_| index % 5 == 0);
            let live = Live { typed: "sl\u{1b}さ", focus, page: index % 4, shows_known: true };
            let live = (index % 11 > 2).then_some(live);
            let frame = Frame { layout, rival, live, ..Frame::of(view) };
            for painter in &painters {
                let lines = painter.frame(&frame, Size { columns, rows });
                let text = anstream::adapter::strip_str(&lines.join("\n")).to_string();
                let fits = lines.len() <= rows && text.lines().all(|line| line.width() <= columns);
                assert!(fits, "{ruleset} in {columns}x{rows}:\n{text}");
                assert!(columns < 39 || text.contains("left"), "{text}");
                let turning =
                    painter.frame(&Frame { reveal: Some(1), ..frame }, Size { columns, rows });
                assert_eq!(turning.len(), lines.len(), "{text}");
            }
        }
    }
}

#[test]
fn a_reveal_turns_the_tiles_over_from_the_left() {
    let (painter, view) = (painter("classic"), game("dordle", "plant candy", "plant").view());
    let step = |reveal| {
        Screen::of(
            &painter.frame(&Frame { reveal, ..Frame::of(&view) }, Size { columns: 40, rows: 14 }),
        )
    };
    let row = step(None).text().lines().position(|line| line.contains("P  L  A")).unwrap();
    assert_eq!(step(Some(0)).colors(&painter, row), "__________");
    assert_eq!(step(Some(3)).colors(&painter, row), "GGG__..Y__");
    assert!(!step(Some(4)).text().contains('✓') && step(None).text().contains('✓'));
}

#[test]
fn wide_letters_and_digraphs_keep_the_boards_aligned() {
    for (toml, answers, guesses) in [
        ("name = 'kana'\nanswers = 'さくら くらげ aくb'", "さくら くらげ", "aくb さくら"),
        (
            "name = 'ch'\nalphabet = ['a', 'ch', 'o']\nanswers = 'acho chach oao'",
            "acho chach",
            "oao acho",
        ),
    ] {
        let game = played(Rules::new("pair".parse().unwrap(), 2, 4), list(toml), answers, guesses);
        for columns in [14, 18, 30] {
            let screen = Screen::frame(&painter("classic"), &game, columns, 12);
            let heading = screen.text().lines().position(|line| line.contains('✓')).unwrap();
            let filled = |row| {
                let is_filled = |&column: &usize| {
                    let cell = screen.cell(row, column);
                    cell.is_wide_continuation() || cell.bgcolor() != vt100::Color::Default
                };
                (0..columns).filter(is_filled).collect::<Vec<_>>()
            };
            assert!(filled(heading + 1).len() >= 12, "{}", screen.text());
            assert_eq!(filled(heading + 1), filled(heading + 2), "{}", screen.text());
        }
    }
}

#[test]
fn a_sequence_shows_no_board_before_its_turn() {
    let game = game("octordle-sequence", EIGHT, "slate ocean plant");
    let narrow = Screen::live(&painter("classic"), &game, Live::default(), (45, 28));
    assert!(narrow.text().contains("6 to come"), "{}", narrow.text());
    let screen = Screen::frame(&painter("classic"), &game, 80, 24);
    assert_eq!([screen.counts("SLATE"), screen.counts("OCEAN")], [[2], [2]]);
    assert!(screen.text().contains("1/8 solved"));
}

#[test]
fn a_friends_game_shows_no_letter_and_no_later_turn() {
    let painter = painter("mono");
    for (ruleset, answers) in [("wordle", "plant"), ("dordle", "plant candy")] {
        let friend = game(ruleset, answers, "slate blank plant").view();
        let rival = Rival { name: "Zoë", view: &friend };
        let mine = game(ruleset, answers, "whiff").view();
        let frame = Frame { rival: Some(rival), keyboard: false, ..Frame::of(&mine) };
        let framed = painter.frame(&frame, Size { columns: 80, rows: 22 });
        for lines in [framed, painter.rival_turn(&rival, &mine, 0, 80)] {
            let screen = Screen::of(&lines);
            assert_eq!(screen.counts(".##?."), [1], "{}", screen.text());
            assert!(screen.counts("###").is_empty() && !screen.text().contains(['L', 'T']));
            assert!(screen.text().contains("Zoë"));
        }
    }
}
