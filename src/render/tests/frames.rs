use unicode_width::UnicodeWidthStr;

use super::*;

/// Twelve guesses that solve none of the eight.
const MISSES: &str = "slate crony humid about badge fjord waltz vixen quick nymph glyph brick";

#[test]
fn a_whole_octordle_game_fits_80_by_24_with_a_message_and_a_prompt() {
    let painter = painter("classic");
    let start = Screen::frame(&painter, &game("octordle", EIGHT, ""), 80, 22).text();
    assert_eq!(start.lines().filter(|line| line.matches("·········").count() == 8).count(), 13);
    assert!(start.contains("13 guesses left"));

    let end = Screen::frame(&painter, &game("octordle", EIGHT, &format!("{MISSES} zebra")), 80, 22);
    for word in ["SLATE", "BRICK", "ZEBRA"] {
        assert_eq!(end.counts(word), [8]);
    }
    assert_eq!(end.text().lines().filter(|line| line.contains('▀')).count(), 6);
}

#[test]
fn tiles_have_their_colours_at_every_depth() {
    let game = game("dordle", "plant candy", "slate");
    for theme in ["classic", "light", "high-contrast", "garden"] {
        for depth in [Depth::True, Depth::Ansi256, Depth::Ansi16] {
            let painter = painter_at(theme, depth);
            let screen = Screen::frame(&painter, &game, 40, 14);
            let row = screen.text().lines().position(|line| line.contains("S  L  A")).unwrap();
            assert_eq!(screen.colors(&painter, row), ".GGY...Y..", "{theme} {depth:?}");
        }
    }
}

#[test]
fn eight_boards_stand_side_by_side_or_in_four_rows_of_two() {
    let (painter, game) = (painter("classic"), game("octordle", EIGHT, "slate"));
    let counts = |columns, rows| Screen::frame(&painter, &game, columns, rows).counts("SLATE");
    assert_eq!([counts(80, 22), counts(80, 90), counts(160, 48)], [[8], [8], [8]]);
    assert_eq!([counts(40, 22), counts(40, 70), counts(60, 70)], [[2; 4]; 3]);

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
fn empty_rows_go_first_and_then_solved_boards_fold() {
    let painter = painter("classic");
    let game = game("quordle", "plant candy ocean thumb", "slate plant candy");
    let view = game.view();
    let frame = Frame { layout: Layout::Narrow, ..Frame::of(&view) };
    let screen = |rows| Screen::of(&painter.frame(&frame, Size { columns: 40, rows }));
    assert!(screen(13).text().contains(" ·  · ") && !screen(12).text().contains(" ·  · "));
    assert_eq!(screen(12).counts("SLATE"), [2, 2]);
    let folded = screen(11);
    assert_eq!(folded.counts("SLATE"), [2], "{}", folded.text());
    assert!(folded.text().contains("1 PLANT ✓2") && folded.text().contains('Q'));
}

#[test]
fn what_is_out_of_sight_is_owned_up_to() {
    let (painter, game) = (painter("classic"), game("octordle", EIGHT, MISSES));
    assert!(Screen::frame(&painter, &game, 80, 14).text().contains("1 ↑6"));
    assert!(Screen::frame(&painter, &game, 30, 14).text().contains("more (:board N)"));
    assert_eq!(painter.board(&game.view(), 7, 20).len(), 13);
}

#[test]
fn every_frame_fits_its_terminal_and_keeps_its_height_through_a_reveal() {
    let catalog = Catalog::new(None);
    let sizes = [(0, 0), (1, 1), (7, 3), (20, 8), (39, 13), (40, 22), (80, 22), (160, 48)];
    let painters = [painter("classic"), painter("mono")];
    for ruleset in ["wordle", "octordle", "octordle-sequence", "duotrigordle", "primel"] {
        let setup = catalog.ruleset(ruleset).unwrap();
        let puzzle = Puzzle::Dealt { seed: "frames".parse().unwrap(), deal: 0 };
        let mut game = Game::new(setup.rules, setup.list, puzzle).unwrap();
        let mut views = vec![game.view()];
        let misses = game.list().answers()[..3].to_vec();
        for word in [misses, game.answers().to_vec()].concat() {
            game.play(word).unwrap();
            views.push(game.view());
        }
        let (friend, step) = (game.view(), views.len() / 3);
        let views = views.iter().rev().step_by(step).chain(&views[..1]);
        for (index, (view, (columns, rows))) in
            views.flat_map(|it| sizes.map(|size| (it, size))).enumerate()
        {
            let layout = Layout::NAMES[index % 7 % 4].parse().unwrap();
            let rival = (index % 3 == 0).then_some(Rival { name: "Zoë", view: &friend });
            let frame = Frame { layout, rival, ..Frame::of(view) };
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

#[test]
fn a_theme_that_fails_is_reported_once_and_the_default_takes_over() {
    let game = game("wordle", "plant", "slate crony");
    let draw =
        |painter: &Painter| painter.frame(&Frame::of(&game.view()), Size { columns: 80, rows: 22 });
    for text in [
        "return {",
        "return { green = { fill = 'red' }, tile = function(t) assert(t.turn < 2, 'oops') end }",
        "return { tile = function() while true do end end }",
    ] {
        let failing = scripted(text);
        assert_eq!(draw(&failing), draw(&painter("classic")));
        assert!(failing.take_failure().unwrap().contains("mine.lua"));
        draw(&failing);
        assert_eq!(failing.take_failure(), None);
    }
}
