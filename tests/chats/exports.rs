//! Every export of one chat gives the same games.

use crate::story::{android, exports, said, slack, story, wordle};
use crate::support::User;
use crate::{league, rows, standings};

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
        .prints("posted more than a week after its date");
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
