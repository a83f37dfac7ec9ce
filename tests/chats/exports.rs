//! Every export of one chat gives the same games.

use crate::chats::story::{
    android, discord_csv, discord_json, discord_text, exports, said, slack, story, telegram_html,
    wordle,
};
use crate::chats::{league, rows, standings};
use crate::support::User;

const KEYS: [&str; 8] = ["player", "site", "puzzle", "date", "won", "guesses", "score", "counted"];
const GAMES: [&str; 10] = [
    "Ada wordle 1974 2026-11-14 true 3 3 true",
    "Bo wordle 1974 2026-11-14 true 4 4 true",
    "Bo wordle 1974 2026-11-14 true 4 4 false",
    "Cy octordle 1755 2026-11-14 true 12 68 true",
    "Ada wordle 1975 2026-11-15 false null 7 true",
    "Bo wordle 1975 2026-11-15 true 5 5 true",
    "Bo wordle 1975 2026-11-15 true 2 2 false",
    "Cy wordle 1975 2026-11-15 null null null false",
    "Ada wordle 1976 2026-11-16 true 2 2 true",
    "Cy wordle 1976 2026-11-16 true 3 3 true",
];

#[test]
fn the_kind_is_told_by_the_content() {
    let user = User::new();
    let text = android(&story());
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let saved = [utf16.collect(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()];
    for (number, export) in exports(&story()).into_iter().chain(saved).enumerate() {
        user.write("chat", &export);
        assert_eq!(
            rows(&league(&user, &["chat", "--each", "--json"]).exits(0), &KEYS),
            GAMES,
            "{number}"
        );
        let mut piped = user.command(&["league", "-", "--each", "--json"]);
        piped.env("POLYDLE_NOW", "2026-12-01T12:00:00Z");
        assert_eq!(rows(&crate::support::Run::of(piped, export), &KEYS), GAMES, "{number}");
    }
    slack(&story())
        .iter()
        .for_each(|(name, text)| drop(user.write(&format!("slack/{name}"), text)));
    assert_eq!(rows(&league(&user, &["slack", "--each", "--json"]), &KEYS), GAMES);
}

#[test]
fn the_most_played_site_is_ranked_unless_another_is_named() {
    let user = User::new();
    user.write("chat.txt", android(&story()));
    assert_eq!(standings(&user, &["chat.txt"]), ["1 Ada 12", "2 Bo 16", "3 Cy 17"]);
    assert_eq!(standings(&user, &["chat.txt", "--site", "octordle"]), ["1 Cy 68"]);
    assert_eq!(standings(&user, &["chat.txt", "--from", "2026-11-16"]), ["1 Ada 2", "2 Cy 3"]);
    league(&user, &["chat.txt"])
        .prints("wordle shares (claimed)")
        .prints("(Bo, wordle 1974): a duplicate of chat.txt:7")
        .prints("(Bo, wordle 1975): not the first posted")
        .prints("(Cy, wordle 1975): it contradicts itself: it says 1/6, but has 2 rows")
        .prints("Also found: 1 claimed octordle share (see --site octordle).")
        .omits("verified");
    league(&user, &["chat.txt", "--site", "wordel"]).exits(2).warns("did you mean `wordle`?");
}

#[test]
fn two_exports_of_one_chat_count_each_game_once() {
    let user = User::new();
    user.write("new.txt", android(&story()[5..]));
    user.write("old.txt", android(&story()[..8]));
    assert_eq!(standings(&user, &["new.txt", "old.txt"]), ["1 Ada 12", "2 Bo 16", "3 Cy 17"]);
}

#[test]
fn a_share_from_before_its_day_or_from_nobody_does_not_count() {
    let user = User::new();
    let early = said(14, "Bo", &wordle(20, "", 1).2);
    user.write(
        "chat.txt",
        android(&[wordle(14, "Ada", 3), early, said(14, "Cy", &wordle(39, "", 1).2)]),
    );
    assert_eq!(standings(&user, &["chat.txt"]), ["1 Ada 3"]);
    league(&user, &["chat.txt"]).prints("but was posted on 2026-11-14").prints("in the future");

    user.write("pasted.txt", wordle(14, "", 3).2);
    league(&user, &["pasted.txt"]).exits(1).prints("its sender is not known");
}

#[test]
fn a_date_order_that_nothing_settles_is_named_with_its_flag() {
    let user = User::new();
    user.write("chat.txt", android(&[said(3, "Ada", &wordle(3, "", 3).2.replace("1,963", "900"))]));
    league(&user, &["chat.txt"]).exits(0).warns("11/3/26 is ambiguous").warns("--date-order");
    assert_eq!(league(&user, &["chat.txt", "--date-order", "dmy"]).exits(0).stderr, "");

    user.write("chat.txt", android(&[wordle(3, "Ada", 3)]));
    assert_eq!(league(&user, &["chat.txt"]).exits(0).stderr, "");

    user.write("chat.txt", android(&[said(20, "Ada", &wordle(3, "", 3).2)]));
    league(&user, &["chat.txt", "--date-order", "dmy"])
        .warns("cannot be in the order given")
        .prints("off-day");
}

const SHARE: &str = "Wordle 1,974 2/6\n\n⬛⬛🟨⬛⬛\n🟩🟩🟩🟩🟩";

#[test]
fn what_a_sender_did_not_write_is_not_theirs() {
    let user = User::new();
    let message = |from| serde_json::json!({"type": "message", "date": "2026-11-14T08:00:00", "from": from, "text": SHARE});
    let mut from_a_deleted_account = message("Bo");
    from_a_deleted_account["forwarded_from"] = serde_json::Value::Null;
    let telegram = serde_json::json!({"messages": [message("Ada"), from_a_deleted_account]});
    let discord = format!(
        "======\nGuild: g\nChannel: c\n======\n\n[11/14/2026 8:00 AM] Ada\n{SHARE}\n\n\n\
         [11/14/2026 8:01 AM] Bo\n\n\n{{Components}}\n{SHARE}\n"
    );
    for export in [telegram.to_string(), discord] {
        user.write("chat", export);
        assert_eq!(rows(&league(&user, &["chat", "--each", "--json"]), &["player"]), ["Ada"]);
    }
}

#[test]
fn a_stamp_inside_a_message_is_pointed_out() {
    let user = User::new();
    let said = |name, text| format!("[14/11/2026, 08:00:00] {name}: {text}");
    let chat = format!("{}\r\n{}\n{}\r\n", said("Ada", "hi"), said("Bo", "hi"), said("Cy", SHARE));
    user.write("chat.txt", chat);
    league(&user, &["chat.txt"]).warns("chat.txt:3 starts like a new message");
}

#[test]
fn slacks_channels_are_read_in_the_order_of_time_even_with_no_names() {
    let user = User::new();
    let day = |second: u64, guesses| {
        let (time, text) = (format!("{}.0", 1_794_650_000 + second), wordle(14, "", guesses).2);
        serde_json::json!([{"type": "message", "user": "U1", "ts": time, "text": text}]).to_string()
    };
    user.write("slack/users.json", "[]");
    user.write("slack/a/2026-11-14.json", day(60, 2));
    user.write("slack/b/2026-11-14.json", day(0, 5));
    assert_eq!(standings(&user, &["slack"]), ["1 U1 5"]);
}

#[test]
fn slacks_grid_and_telegrams_html_are_read_as_folders() {
    let user = User::new();
    for (name, text) in slack(&story()) {
        let folder = if name == "users.json" { "org_" } else { "teams/one/" };
        user.write(&format!("grid/{folder}{name}"), text);
    }
    user.write("telegram/messages.html", telegram_html(&story()[..6]));
    user.write("telegram/messages2.html", telegram_html(&story()[6..]));
    for folder in ["grid", "telegram"] {
        assert_eq!(rows(&league(&user, &[folder, "--each", "--json"]), &KEYS), GAMES, "{folder}");
    }
}

#[test]
fn a_forward_in_telegrams_html_counts_only_if_it_is_the_senders_own() {
    let user = User::new();
    let forward = "<div class=\"forwarded body\">\n<div class=\"from_name\">\nAda \
                   <span class=\"date details\"> 14.11.2026</span>\n</div>\n<div class=\"text\">";
    let html = telegram_html(&[wordle(14, "Bo", 2), wordle(14, "Bo", 3), wordle(14, "Ada", 4)]);
    user.write("messages.html", html.replace("<div class=\"text\">", forward));
    assert_eq!(standings(&user, &["messages.html"]), ["1 Ada 4"]);
}

#[test]
fn a_reversed_discord_export_counts_the_first_attempt() {
    let user = User::new();
    let mut chat = story();
    chat.reverse();
    for export in [discord_json, discord_csv, discord_text] {
        user.write("chat", export(&chat));
        assert_eq!(rows(&league(&user, &["chat", "--each", "--json"]), &KEYS), GAMES);
    }
    // The text has no seconds, so only the chatter tells the order of these two.
    user.write(
        "chat",
        discord_text(&[said(15, "Bo", "hi"), wordle(14, "Bo", 2), wordle(14, "Bo", 5)]),
    );
    assert_eq!(standings(&user, &["chat"]), ["1 Bo 5"]);
}

#[test]
fn discords_wordle_app_gives_each_day_once() {
    let summary = |day, streak, results| {
        let start = format!("**Your group is on a {streak} day streak!** 🔥");
        said(day, "Wordle#2092", &format!("{start} Here are yesterday's results:\n{results}"))
    };
    // The third comes just before midnight.
    let chat = [
        wordle(14, "Ada", 3),
        summary(15, 8, "👑 3/6: @Ada @Bo de Wit\nX/6: @Cy"),
        said(15, "Wordle#2092", "Ada was playing"),
        summary(16, 9, "👑 4/6: @Ada"),
        summary(16, 10, "👑 2/6: @Cy"),
        summary(20, 1, "👑 5/6: @Ada"),
    ];
    let expected = "Ada 1974 3 true,Ada 1974 3 false,Bo de Wit 1974 3 true,Cy 1974 7 true,\
                    Ada 1975 4 true,Cy 1976 2 true,Ada 1979 5 true";
    let user = User::new();
    for export in [discord_json, discord_csv, discord_text] {
        user.write("chat", export(&chat));
        let run = league(&user, &["chat", "--each", "--json"]);
        assert_eq!(rows(&run, &["player", "puzzle", "score", "counted"]).join(","), expected);
    }
    // Only the days between them show that 11/2/2026 is in November.
    user.write("chat", discord_text(&[summary(2, 1, "3/6: @Ada"), summary(3, 2, "4/6: @Ada")]));
    let run = league(&user, &["chat", "--each", "--json"]);
    assert_eq!(rows(&run, &["date"]), ["2026-11-01", "2026-11-02"]);
}
