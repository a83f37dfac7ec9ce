use super::*;

const WON: &str = "⬛🟨⬛⬛⬛\n⬛🟩🟩⬛🟨\n🟩🟩🟩🟩🟩";

/// "site puzzle date score", or for one that contradicts itself the reason.
fn read(text: &str) -> Vec<String> {
    let describe = |Found { share, .. }| match &share.solves {
        Ok(solves) => {
            let (site, date) = (share.site, share.date().unwrap());
            format!("{} {} {date} {}", site.name, share.puzzle, site.score_of(solves))
        }
        Err(why) => why.trim_start_matches("it contradicts itself: ").to_owned(),
    };
    find(&keycaps(text)).into_iter().map(describe).collect()
}

/// A backtick makes a keycap of the digit after it.
fn keycaps(text: &str) -> String {
    ('0'..='9').fold(text.to_owned(), |text, digit| {
        text.replace(&format!("`{digit}"), &format!("{digit}\u{fe0f}\u{20e3}"))
    })
}

fn two_digit_cells(numbers: impl Iterator<Item = u8>, parting: &str) -> String {
    numbers.map(|it| format!("`{}`{}{parting}", it / 10, it % 10)).collect()
}

#[test]
fn wordle_is_read_however_it_was_pasted() {
    let numbers = ["1,971", "1.971", "1 971", "1\u{202f}971", "1’971", "1971", "1,971 🎉"];
    let grids = [
        WON.to_owned(),
        WON.replace('\n', " "),
        WON.replace('\n', "\r\n").replace('⬛', "⬜\u{fe0f}"),
        WON.replace('🟩', "🟧").replace('🟨', "🟦"),
        format!("phew 🟩\n||{WON}||🎉 🟩🟩\nWordleBot\nSkill 90/99"),
    ];
    for (number, grid) in
        numbers.iter().flat_map(|number| grids.iter().map(move |grid| (number, grid)))
    {
        assert_eq!(
            read(&format!("today: Wordle {number} 3/6*\n\n{grid}")),
            ["wordle 1971 2026-11-11 3"],
            "{number} {grid}"
        );
    }
}

#[test]
fn every_site_is_read_and_dated() {
    let sedecordle = format!("Daily #10\n{}\nsedecordle.com", two_digit_cells(5..=20, "⬛"));
    let duotrigordle = format!(
        "Daily Duotrigordle #1\nGuesses: 36/37\nTime: 4:05.2\n{}",
        two_digit_cells(5..=36, " ")
    );
    let cases = [
        (
            "Daily Dordle #0700 1&2/7\n🟩🟩🟩🟩🟩 ⬜🟨⬜⬜⬜\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩",
            "dordle 700 2023-12-25 3",
        ),
        ("🙂 Daily Quordle 1\n`4`5\n🟥`7\n⬜🟨⬜⬜⬜", "quordle 1 2022-01-25 26"),
        ("Daily Sequence Quordle 1\n`4`5\n`7🔟", "quordle-sequence 1 2022-01-25 26"),
        ("🥵 Daily Extreme 1\n`4`5 🟥`7", "quordle-extreme 1 2024-07-30 25"),
        ("Daily Rescue 1\n`4`5\n`9`7", "quordle-rescue 1 2025-11-11 25"),
        (
            "Daily Octordle #1753 at 🕛\n`6🕐\n`9🟥\n`5🕚\n`8🕛\nScore: 78 ugh",
            "octordle 1753 2026-11-12 78",
        ),
        (
            "Daily Sequence Octordle #1\n`4`6\n`8🔟\n🕛⓮\n⓯🟥\nScore: 85",
            "octordle-sequence 1 2022-01-25 85",
        ),
        (
            "Daily Extreme Octordle #1\n`6🟥\n`9`4\n`5🕚\n`8🕛\nScore: 68",
            "octordle-extreme 1 2022-01-25 68",
        ),
        (
            "Daily Rescue Octordle #1\n`6`7\n`9🔟\n`5🕚\n`8🕛\nScore: 9",
            "octordle-rescue 1 2022-01-25 9",
        ),
        (&sedecordle, "sedecordle 10 2022-02-23 200"),
        (&duotrigordle, "duotrigordle 1 2022-03-03 656"),
        ("nerdlegame 1 2/6\n\n⬛🟪⬛🟩⬛🟪⬛🟪\n🟩🟩🟩🟩🟩🟩🟩🟩", "nerdle 1 2022-01-20 2"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), [expected]);
    }
    assert_eq!(cases.len() + 1, SITES.len(), "with Wordle, that is all");
    assert_eq!(read(&cases.map(|case| case.0).join("\n")), cases.map(|case| case.1));
    assert!(
        SITES.iter().all(|site| crate::league::chat::exports::may_hold_game(site.title.as_bytes()))
    );
}

#[test]
fn sedecordle_is_read_with_its_name_in_the_title() {
    let text = format!("Daily Sedecordle #10\nGuesses: 20/21\n{}", two_digit_cells(5..=20, " "));
    assert_eq!(read(&text), ["sedecordle 10 2022-02-23 200"]);
    assert_eq!(read(&text.replace("Sedecordle", "Savior")), [""; 0]);
}

#[test]
fn a_share_that_contradicts_itself_says_how() {
    for (text, why) in [
        (format!("Wordle 1 2/6\n{WON}"), "it says 2/6, but has 3 rows"),
        (format!("Wordle 1 X/6\n{WON}\n{WON}"), "it says X/6, but row 3 is all green"),
        (format!("Wordle 1 6/6\n{WON}\n{WON}"), "it says 6/6, but row 3 is all green"),
        ("Wordle 1 1/6\n🟩🟩🟩🟩🟨".into(), "it says 1/6, but no row is all green"),
        ("Wordle 1 7/6".into(), "it has guess 7, in a game of 6"),
        ("Wordle 1 1/6, honest".into(), "it has a count, and no squares"),
        ("Daily Quordle 1\n`4`5\n`4`7".into(), "guess 4 solves two of its boards"),
        ("Daily Quordle 1\n`4`5\n`6".into(), "it has 3 cells for 4 boards"),
        ("Daily Sequence Quordle 1\n`4🟥\n`6`7".into(), "its boards are not solved in order"),
        (
            "Daily Octordle #1\n`6🕐\n`9🟥\n`5🕚\n`8🕛\nScore: 60".into(),
            "it says score 60, but its cells give 78",
        ),
        (
            format!("Daily Duotrigordle #1\nGuesses: 35/37\n{}", two_digit_cells(5..=36, " ")),
            "it says 35 guesses, but its cells give 36",
        ),
    ] {
        assert_eq!(read(&text), [why]);
    }
}

#[test]
fn notes_around_a_grid_change_nothing() {
    let noted = WON.replace('\n', " 97 left\n");
    for text in
        [format!("Wordle 1 3/6\n{noted}"), format!("Wordle 1 3/6\n\n{WON}\n\n🟩🟩🟩🟩🟩 yay")]
    {
        assert_eq!(read(&text), ["wordle 1 2021-06-20 3"], "{text}");
    }
    assert_eq!(read("phew nerdlegame 1 1/6\n🟩🟩🟩🟩🟩🟩🟩🟩"), ["nerdle 1 2022-01-20 1"]);
}

#[test]
fn polydles_own_shares_and_other_games_are_passed_over() {
    for title in [
        "Wordle 3/6",
        "Wordle 2026-11-20 3/6",
        "Wordle 2026-11-20 #2 (office) 3/6*",
        "Wordle 3/6 3/6",
        "Wordle (ES) #12 3/6",
        "SpoilerWordle 12 3/6",
        "Wordle 12 3/9",
        "mini nerdlegame 12 3/6",
        "Daily #12",
        "Daily Octordle #12 was hard",
        "Daily Octordle #12 was hard 🕐",
    ] {
        assert_eq!(read(&format!("{title}\n\n{WON}")), [""; 0], "{title}");
    }
}

#[test]
fn a_long_plain_text_gives_each_share_once_with_its_line() {
    let text = [&format!("Wordle 1 3/6\n{WON}\n").into_bytes()[..], b"caf\xe9 chatter\n"]
        .concat()
        .repeat(9000);
    let mut scanner = ShareScanner::new(text.as_slice());
    while scanner.read(&mut [0; 1000]).unwrap() > 0 {}
    let found = scanner.finish();
    assert!(found.iter().all(|(_, share)| share.solves.is_ok()));
    assert!(found.iter().map(|found| found.0).eq((0..9000).map(|index| 5 * index + 1)));
}
