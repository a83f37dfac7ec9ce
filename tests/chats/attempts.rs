//! Which shares are a sender's attempt: not late ones, quoted ones or other games'.

use serde_json::json;

use crate::chats::story::{Message, android, exports, said, telegram_html, wordle};
use crate::chats::{case, league, rows, standings};
use crate::support::User;

fn table(chat: impl AsRef<[u8]>, options: &[&str]) -> String {
    let user = User::new();
    user.write("chat", chat);
    standings(&user, &[&["chat"], options].concat()).join(",")
}

/// The Wordle of the 14th, with `start` in place of its title's name and number.
fn titled(sender: &str, start: &str, guesses: usize) -> Message {
    said(14, sender, &wordle(14, "", guesses).2.replace("Wordle 1,974", start))
}

#[test]
fn the_recorded_cases_give_their_tables() {
    let user = User::new();
    for (file, expected) in [
        ("other-game.txt", "1 Ines 3,2 Tom 4"),
        ("archive.txt", "1 Ada 2,2 Bo 5"),
        ("android-copied.txt", "1 Ada 2,2 Bo 5"),
        ("discord-quote-block.json", "1 Ada 2,2 Bo 6"),
        ("tight-colon.txt", "1 Tom 3,2 Ines 4"),
        ("thin-space.txt", "1 Ines 3,2 Tom 4"),
        ("calendar.txt", "1 Ines 3,2 Tom 4"),
        ("discord-app.json", "1 Ines 3,2 Tom 4"),
        ("messenger.json", "1 Ines 3,2 Tom 4"),
    ] {
        assert_eq!(standings(&user, &[&case(file)]).join(","), expected, "{file}");
    }
    let each = league(&user, &[&case("discord-app.json"), "--each", "--json"]);
    assert_eq!(rows(&each, &["puzzle"]), ["1610", "1610"]);
}

#[test]
fn a_share_more_than_a_day_late_is_off_day_and_makes_no_day() {
    let posted = |day, (_, sender, text): Message| (day, sender, text);
    let chat =
        [wordle(14, "Ada", 3), posted(15, wordle(14, "Bo", 4)), posted(15, wordle(13, "Bo", 2))];
    for export in exports(&chat) {
        assert_eq!(table(export, &[]), "1 Ada 3,2 Bo 4");
    }
    assert_eq!(table(android(&chat), &["--off-day"]), "1 Bo 6,2 Ada 10");
}

#[test]
fn another_game_with_wordle_in_its_name_is_no_attempt() {
    let mut linked = titled("Bo", "Wordle 1974", 2);
    linked.2 += "\nhttps://wordle.example";
    let titles = [
        "Not Wordle 22",
        "Anti-Wordle 1974",
        "Spanish Wordle 1974",
        "🇩🇪 Wordle 1974",
        "🇩🇪 Wordle 1.974",
        "anti Wordle 1974",
        "German Wordle\nWordle 1974",
        "Wordle (ES) 1974",
        "Wordle Français 1974",
    ];
    for other in titles.map(|title| titled("Bo", title, 2)).into_iter().chain([linked]) {
        let chat = android(&[wordle(14, "Ada", 3), other.clone()]);
        assert_eq!(table(chat, &["--off-day"]), "1 Ada 3", "{other:?}");
    }
    let chat = [titled("Bo", "Spanish Wordle 1,974", 2), wordle(14, "Bo", 5)];
    assert_eq!(table(android(&chat), &[]), "1 Bo 5");
}

#[test]
fn a_remark_before_a_share_changes_nothing() {
    for remark in [
        "best yet: ",
        "Finally ",
        "phew ",
        "Tough - ",
        ">:( ",
        "done — 11:58\n",
        "> too easy\n",
        "[11/14, 8:02 AM] Bo: ",
    ] {
        let chat = [titled("Bo", &format!("{remark}Wordle 1,974"), 3)];
        assert_eq!(table(android(&chat), &[]), "1 Bo 3", "{remark}");
    }
    let mut linked = titled("Bo", "Wordle 1974", 3);
    linked.2 += "\nsee https://example.org/watch?v=wordle.1";
    for first in [titled("Bo", "phew Wordle 1974", 3), titled("Bo", "Phew Wordle 1974", 3), linked]
    {
        assert_eq!(table(android(&[first, wordle(14, "Bo", 2)]), &[]), "1 Bo 3");
    }
}

#[test]
fn a_quoted_or_pasted_share_is_not_its_senders() {
    let share = wordle(14, "", 2).2;
    let headers = [
        ">>> ",
        ">>> look\n",
        "Ada: ",
        "[11/14, 8:02 AM] Ada: ",
        "wow [8:02 AM, 11/14/2026] Ada Byron: ",
        "11/14/26, 8:02 AM - Ada: ",
        "Ada, [14.11.2026 08:02]\n",
        "Ada — Today at 8:02 AM\n",
        "Ada  [8:02 AM]\n",
    ];
    let quotes = headers.map(|header| format!("{header}{share}"));
    for quote in quotes.into_iter().chain([format!("> {}", share.replace('\n', "\n> "))]) {
        let chat = [wordle(14, "Ada", 2), said(14, "Bo", &quote)];
        assert_eq!(table(android(&chat), &[]), "1 Ada 2", "{quote}");
    }
    for export in exports(&[said(14, "Bo", &format!("look\n>>> {share}")), wordle(14, "Cy", 4)]) {
        assert_eq!(table(export, &[]), "1 Cy 4");
    }
    let pieces = json!([{"type": "blockquote", "text": share}, wordle(14, "", 5).2]);
    let telegram = json!({"messages": [{"from": "Bo", "text": pieces}]});
    assert_eq!(table(telegram.to_string(), &[]), "1 Bo 5");
    let html = telegram_html(&[said(14, "Bo", &format!("({share}){}", wordle(14, "", 5).2))]);
    assert_eq!(
        table(html.replace('(', "<blockquote>").replace(')', "</blockquote>"), &[]),
        "1 Bo 5"
    );
}

#[test]
fn an_unmarked_copy_gives_way_to_its_senders_own_share() {
    let chat =
        [wordle(14, "Ada", 2), wordle(14, "Bo", 2), wordle(14, "Cy", 2), wordle(14, "Bo", 5)];
    assert_eq!(table(android(&chat), &[]), "1 Ada 2,1 Cy 2,3 Bo 5");
}

#[test]
fn a_share_is_on_its_day_or_late_in_every_calendar() {
    // 14 and 17 November 2026.
    for (day, later) in [
        ("1405/8/23", "1405/8/26"),
        ("۰۵/۸/۲۳", "۰۵/۸/۲۶"),
        ("4/6/1448 هـ", "7/6/1448 هـ"),
        ("14/11/2569 BE", "17/11/2569 BE"),
        ("14/11/69", "17/11/69"),
        ("R8/11/14", "R8/11/17"),
        ("民國115/11/14", "民國115/11/17"),
        ("5/3/2019", "8/3/2019"),
    ] {
        let share = wordle(14, "", 3).2;
        let chat = format!("[{day} 08:00:00] Ada: {share}\n[{later} 08:00:00] Bo: {share}\n");
        assert_eq!(table(chat, &[]), "1 Ada 3", "{day}");
    }
    let user = User::new();
    user.write("chat", format!("[4/3/5787 08:00:00] Ada: {}", wordle(14, "", 3).2));
    league(&user, &["chat"]).exits(0).prints("Ada").omits("Left out").warns("4/3/5787");
}

#[test]
fn a_senders_name_ends_at_its_colon() {
    let line = |start: &str| format!("14/11/2026, 08:00 - {start}{}\n", wordle(14, "", 3).2);
    let chat = ["A:", "B:best yet: ", "C\u{a0}: ", "D：", "E :): ", "F 7:05: ", "G:\n"].map(line);
    assert_eq!(table(chat.concat(), &[]), "1 A 3,1 B 3,1 C 3,1 D 3,1 E :) 3,1 F 7:05 3,1 G 3");
}
