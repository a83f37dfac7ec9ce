//! What is seen in a real terminal, colours included.

use vt100::{Color, Screen};

use crate::play::{DORDLE, Player};
use crate::support::User;
use crate::support::terminal::{Terminal, blank_screen, cursor_line};

const ANSWERS: &str = "plant,candy,abbey,ocean,hotel,robot,thumb,timid";
const OCTORDLE: &[&str] = &["play", "--answers", ANSWERS];
const USUAL: (u16, u16) = (80, 24);

/// The colours that SLATE earns on those answers.
const SLATE: [&str; 8] = [".GGY.", "..Y..", "..Y.Y", "..Y.Y", ".Y.YY", "...Y.", "...Y.", "...Y."];

/// A tile's colour as a replay writes it, judged as an eye would and not by the theme's numbers.
fn shade(color: Color) -> char {
    match color {
        Color::Rgb(red, green, blue) if red.abs_diff(blue) < 24 && red.abs_diff(green) < 24 => '.',
        Color::Rgb(red, green, _) if green > red => 'G',
        Color::Rgb(..) => 'Y',
        _ => ' ',
    }
}

/// Each place where `word` stands on tiles, in reading order: its row, and its colours.
fn tiles(screen: &Screen, word: &str) -> Vec<(u16, String)> {
    let (rows, columns) = screen.size();
    let in_row = |row| {
        let cells = (0..columns.get()).filter_map(|column| screen.cell(row, column));
        let letters =
            cells.filter(|cell| cell.contents().starts_with(|c: char| c.is_ascii_uppercase()));
        let (text, shades): (String, String) =
            letters.map(|it| (it.contents(), shade(it.bgcolor()))).unzip();
        let found =
            text.match_indices(word).map(|(at, _)| (row, shades[at..at + word.len()].to_owned()));
        found.filter(|(_, shades)| !shades.contains(' ')).collect::<Vec<_>>()
    };
    (0..rows.get()).flat_map(in_row).collect()
}

fn shows_slate(screen: &Screen) -> bool {
    tiles(screen, "SLATE").iter().map(|(_, shades)| shades).eq(SLATE)
}

/// How many rows of boards there are.
fn bands(screen: &Screen) -> usize {
    let mut rows: Vec<_> = tiles(screen, "SLATE").into_iter().map(|(row, _)| row).collect();
    rows.dedup();
    rows.len()
}

fn has_keyboard(screen: &Screen) -> bool {
    screen.contents().lines().any(|line| "ZXCVBNM".chars().all(|key| line.contains(key)))
}

fn without_animation() -> User {
    let user = User::new();
    user.install("settings.toml", "animation = false");
    user
}

#[test]
fn a_whole_game_fits_at_every_width() {
    for (size, expected_bands) in [((40, 72), 4), (USUAL, 1), ((160, 50), 1)] {
        let user = without_animation();
        let mut terminal = Terminal::open(&user, OCTORDLE, size);
        terminal.sees("Make your first guess!");
        let screen = terminal.press("slate\r").sees("12 guesses left");
        assert!(shows_slate(&screen) && has_keyboard(&screen), "{}", screen.contents());
        assert_eq!(bands(&screen), expected_bands, "{}", screen.contents());

        terminal.press("crony humid aahed aargh plant candy abbey ocean hotel robot thumb\r");
        let screen = terminal.sees("Board 7 solved!");
        assert!(shows_slate(&screen) && has_keyboard(&screen), "{}", screen.contents());
        assert_eq!(screen.contents().matches("1 guess left").count(), 1);

        let screen = terminal.press("timid\r").sees("You won in 13 guesses!");
        assert_eq!(tiles(&screen, "TIMID")[0].1, "GGGGG");
        assert!(ANSWERS.to_uppercase().split(',').all(|word| screen.contents().contains(word)));
    }
}

#[test]
fn the_frame_follows_the_terminals_size_and_keeps_what_is_typed() {
    let user = without_animation();
    let mut terminal = Terminal::open(&user, OCTORDLE, USUAL);
    terminal.press("slate\r").sees("12 guesses left");
    terminal.press("pla").sees("> pla");
    terminal.resize(40, 72);
    terminal.until(|screen| {
        shows_slate(screen) && bands(screen) == 4 && cursor_line(screen) == "> pla"
    });
    terminal.press("\x0cnt\r").sees("Board 1 solved!");
}

#[test]
fn on_a_wide_terminal_the_prompt_stands_under_the_game_and_moves_with_it() {
    let margin = |screen: &Screen| {
        screen.rows(0, screen.size().1.get()).find_map(|row| row.find("Dordle")).unwrap_or(0)
    };
    let is_under_title = |screen: &Screen, line: &str| {
        margin(screen) > 0 && cursor_line(screen) == " ".repeat(margin(screen)) + line
    };
    let user = without_animation();
    let mut terminal = Terminal::open(&user, DORDLE, (200, 55));
    let wide = margin(&terminal.press("plx").until(|screen| is_under_title(screen, "> plx")));
    terminal.resize(140, 55);
    terminal.until(|screen| margin(screen) < wide && is_under_title(screen, "> plx"));
    terminal.press("\x7fa").until(|screen| is_under_title(screen, "> pla"));
    terminal.resize(80, 24);
    terminal.until(|screen| cursor_line(screen) == "> pla");
    terminal.press("n").until(|screen| cursor_line(screen) == "> plan");
    assert_eq!(cursor_line(&terminal.press("t\r").sees("Board 1 solved!")), ">");
}

#[test]
fn tiles_turn_over_one_by_one_while_typing_goes_on() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, OCTORDLE, USUAL);
    terminal
        .press("slate\rcro")
        .until(|screen| shows_slate(screen) && cursor_line(screen) == "> cro");

    let mut parser = blank_screen(USUAL.0, USUAL.1);
    let mut was_typed_during_reveal = false;
    for piece in terminal.raw.split_inclusive(|&byte| byte == b'\r') {
        parser.process(piece);
        let screen = parser.screen();
        was_typed_during_reveal |= screen.contents().contains("12 guesses left")
            && cursor_line(screen) == "> cro"
            && !shows_slate(screen);
    }
    assert!(was_typed_during_reveal);
}

#[test]
fn lines_typed_ahead_or_pasted_are_all_played() {
    for keys in
        ["slate\rcrony\rplant\rcandy\r", "\x1b[200~slate\rcrony\r\nplant candy\r\x1b[201~\r"]
    {
        Terminal::open(&User::new(), DORDLE, USUAL).press(keys).sees("You won in 4");
    }
}

#[test]
fn a_word_shows_that_it_is_not_accepted_before_enter() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, DORDLE, USUAL);
    let ink = |screen: &Screen| screen.cell(screen.cursor_position().0, 2).unwrap().fgcolor();
    let screen = terminal.press("planq").sees("> planq  ✗ Not a valid word");
    assert!(matches!(ink(&screen), Color::Rgb(red, green, _) if red > green));
    let screen = terminal.press("\x7ft").until(|screen| cursor_line(screen) == "> plant");
    assert_eq!(ink(&screen), Color::Default);
}

#[test]
fn commands_complete_and_history_persists() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, DORDLE, USUAL);
    terminal.press(":wo\t\r").sees("Answers are drawn from");
    terminal.press("\r").sees("7 guesses left");
    assert!(terminal.press("\x04").ends().0.success());
    Terminal::open(&user, DORDLE, USUAL).press("\x1b[A").sees("> :words");
}

#[test]
fn a_long_page_is_shown_a_screen_at_a_time() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, DORDLE, (40, 14));
    assert!(terminal.press(":help\r").sees("Enter: more").contents().starts_with("Find 2 words"));
    terminal.press("\r").sees("On OCEAN");
    terminal.press("slate\r").sees("6 guesses left");
}

#[test]
fn a_share_is_copied_in_the_themes_squares() {
    let user = without_animation();
    let args = ["play", "wordle", "--answers", "plant", "--theme", "high-contrast"];
    let mut terminal = Terminal::open(&user, &args, USUAL);
    terminal.press("slate plant\r:share\r").sees("Your terminal was asked to copy");
    let raw = String::from_utf8_lossy(&terminal.raw).into_owned();
    let request = raw.split("\x1b]52;c;").nth(1).unwrap().split('\x07').next().unwrap();
    let copied =
        String::from_utf8(data_encoding::BASE64.decode(request.as_bytes()).unwrap()).unwrap();
    assert!(
        copied.contains("2/6\n") && copied.contains("🟧🟧🟦") && copied.contains("\npolydle-game-")
    );
}

#[test]
fn every_way_of_leaving_keeps_the_game_and_restores_the_terminal() {
    let user = without_animation();
    user.pipe(DORDLE, "slate\n");
    for way in [":quit\r", "\x03", "\x04", "TERM", "INT", "HUP"] {
        let mut terminal = Terminal::open(&user, DORDLE, USUAL);
        terminal.sees("Resumed");
        let is_signal = way.starts_with(char::is_uppercase);
        if is_signal {
            terminal.signal(way);
        } else {
            terminal.press(way);
        }
        let (status, screen) = terminal.ends();
        assert_eq!(status.success(), !is_signal, "{way:?}");
        assert_eq!(tiles(&screen, "SLATE").len(), 2, "{}", screen.contents());
    }
    assert!(!user.replay().contains("result"));
}

#[test]
fn a_tiny_terminal_still_plays() {
    for size in [(20, 8), (9, 3), (4, 2)] {
        let user = User::new();
        let mut terminal = Terminal::open(&user, DORDLE, size);
        terminal.press(":help\r:board 1\r:stats\rplant candy\r:share\r:quit\r");
        assert!(terminal.ends().0.success());
        assert!(user.replay().contains("result won"));
    }
}

#[test]
fn without_colour_marks_carry_everything() {
    for setting in [("NO_COLOR", "1"), ("TERM", "dumb"), ("TERM", "emacs"), ("TERM", "cons25")] {
        let user = without_animation();
        let mut terminal = Terminal::with(&user, DORDLE, USUAL, &[setting]);
        terminal.until(|screen| cursor_line(screen) == ">");
        terminal.press("slate\r");
        let screen =
            terminal.until(|it| it.contents().contains("6 guesses left") && cursor_line(it) == ">");
        assert!(
            screen.contents().contains("[L][A](T)") && has_keyboard(&screen),
            "{}",
            screen.contents()
        );
        let raw = String::from_utf8_lossy(&terminal.raw);
        assert!(!raw.contains("38;") && !raw.contains("48;"));
        assert!(setting.0 == "NO_COLOR" || !raw.contains('\x1b'));
    }
}

#[test]
fn the_spoken_theme_never_repaints() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, &[DORDLE, &["--theme", "spoken"]].concat(), USUAL);
    let screen = terminal.press("slate\r").sees("6 guesses left");
    assert!(
        screen.contents().contains("Make your first guess!")
            && screen.contents().contains("Board 2")
    );
    assert!(!String::from_utf8_lossy(&terminal.raw).contains("\x1b[1H"));
}

#[test]
fn the_boards_keep_their_places_when_the_game_ends() {
    for (rules, answers) in [("wordle", "plant"), ("dordle", "plant,candy"), ("octordle", ANSWERS)]
    {
        let user = without_animation();
        let mut terminal = Terminal::open(&user, &["play", rules, "--answers", answers], USUAL);
        let slate = |screen: &Screen| {
            let row = tiles(screen, "SLATE")[0].0;
            (row, screen.rows(0, USUAL.0).nth(row.into()))
        };
        let played = terminal
            .press("slate\r")
            .until(|it| !tiles(it, "SLATE").is_empty() && cursor_line(it) == ">");
        let over = terminal.press(":giveup\r").sees("You gave up");
        assert_eq!(slate(&over), slate(&played), "{}", over.contents());
        let title = over.rows(0, USUAL.0).next().unwrap();
        assert!(title.contains(" 1 of ") && !title.contains("left"), "{title}");
    }
}

#[test]
fn nothing_gives_the_result_away_while_the_last_tiles_turn() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, &["play", "wordle", "--answers", "plant"], USUAL);
    let screen = terminal.press("plant\r:sh").until(|screen| {
        screen.contents().contains("Type :share") && cursor_line(screen).starts_with("> :sh")
    });
    let result = screen.rows(0, USUAL.0).position(|row| row.starts_with("You won")).unwrap();
    assert_eq!(result, usize::from(tiles(&screen, "PLANT")[0].0) + 2, "{}", screen.contents());
    assert!(!has_keyboard(&screen) && screen.contents().matches('>').count() == 1);

    let (mut parser, mut has_turned) = (blank_screen(USUAL.0, USUAL.1), false);
    for piece in terminal.raw.split_inclusive(|&byte| byte == b'\r') {
        parser.process(piece);
        let screen = parser.screen();
        has_turned |= screen.contents().contains("5 guesses left") && has_keyboard(screen);
    }
    assert!(has_turned);
}

#[test]
fn a_theme_that_fails_on_a_guess_is_reported_with_that_guess() {
    let user = without_animation();
    user.write("bad.lua", "return { tile = function() error('oops') end }");
    let mut terminal = Terminal::open(&user, &[DORDLE, &["--theme", "bad.lua"]].concat(), USUAL);
    let screen = terminal.press("slate\r").sees("oops");
    assert_eq!(tiles(&screen, "SLATE").len(), 2, "{}", screen.contents());
}

/// How often `word` stands on the screen above the prompt, however its letters are spaced.
fn times(screen: &Screen, word: &str) -> usize {
    screen.contents().replace([' ', '▌', '▐'], "").matches(word).count()
}

#[test]
fn the_boards_follow_each_key_that_is_typed() {
    let user = without_animation();
    let mut terminal = Terminal::open(&user, OCTORDLE, USUAL);
    terminal.press("plant\r").sees("Board 1 solved!");
    terminal.press("wh").until(|screen| times(screen, "WH_") == 7);
    terminal.press("\x7f").until(|screen| times(screen, "WH") == 0 && times(screen, "W_") == 7);
    terminal
        .press("\x15:qui")
        .until(|it| times(it, "W_") == 0 && cursor_line(it).starts_with("> :qui"));
    assert!(terminal.sees("Board 1 solved!").contents().contains("····· an"));
    terminal.press("\x15:set known off\r");
    assert!(!terminal.sees("Set known to off").contents().contains("····· an"));
}

#[test]
fn tab_steps_the_keyboard_through_the_open_boards() {
    let user = without_animation();
    let mut terminal = Terminal::open(&user, OCTORDLE, USUAL);
    terminal.press("candy\r").sees("Board 2 solved!");
    terminal.press("\t").sees("Keys of board 1");
    terminal.press("ab\t").sees("Keys of board 3");
    assert!(
        terminal.press("bey\r").sees("Board 3 solved!").contents().contains("Tab: keys by board")
    );
    terminal.press("\x1b[Z").sees("Keys of board 8");
    assert!(
        terminal.press("slate\r").sees("10 guesses left").contents().contains("Keys of board 8")
    );
    terminal.press("\t").sees("Tab: keys by board");
}

#[test]
fn page_keys_turn_boards_and_text() {
    let (user, up, down) = (without_animation(), "\x1b[5~", "\x1b[6~");
    let mut terminal = Terminal::open(&user, &["play", "duotrigordle", "--seed", "a"], USUAL);
    let first = terminal.press("aahed aargh abaci abaft\r").sees("Page 1 of 2");
    assert!(!first.contents().contains("32 ──"));
    terminal.press(down).sees("32 ──");
    assert!(terminal.press("abbot\r").sees("32 guesses left").contents().contains("Page 2 of 2"));
    terminal.press(up).sees("Page 1 of 2");

    terminal.press(":help\r").sees("Enter: more");
    terminal.press(down).sees("back to the game");
    terminal.press(up).sees("Find 32 words");
}
