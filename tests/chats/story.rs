//! One invented chat, and each app's export of it.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

/// The day of November 2026, the sender and the text.
pub type Message = (u8, String, String);

pub fn said(day: u8, sender: &str, text: &str) -> Message {
    (day, sender.to_owned(), text.to_owned())
}

/// The Wordle of that day, won in so many guesses, or lost in 7.
pub fn wordle(day: u8, sender: &str, guesses: usize) -> Message {
    let (count, last) = if guesses > 6 {
        ("X".into(), "")
    } else {
        (guesses.to_string(), "\n🟩🟩🟩🟩🟩")
    };
    let misses = "\n⬛🟨⬛⬛🟩".repeat(guesses - 1);
    said(day, sender, &format!("Wordle 1,{} {count}/6\n{misses}{last}", 960 + u32::from(day)))
}

/// The 15th is a Sunday.
pub fn story() -> Vec<Message> {
    let octordle = "Daily Octordle #1755\n5️⃣6️⃣\n7️⃣8️⃣\n9️⃣🔟\n🕚🕛\nScore: 68";
    vec![
        wordle(14, "Ada", 3),
        said(14, "Bo", "Wordle was hard today: 6 tries?"),
        wordle(14, "Bo", 4),
        wordle(14, "Bo", 4),
        said(14, "Cy", octordle),
        wordle(15, "Ada", 7),
        wordle(15, "Bo", 5),
        wordle(15, "Bo", 2),
        said(15, "Cy", "Wordle 1,975 1/6\n\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"),
        wordle(16, "Ada", 2),
        wordle(16, "Cy", 3),
    ]
}

fn each(messages: &[Message], write: impl Fn(u8, &str, &str) -> String) -> Vec<String> {
    messages.iter().map(|(day, sender, text)| write(*day, sender, text)).collect()
}

pub fn android(messages: &[Message]) -> String {
    each(messages, |day, sender, text| format!("11/{day}/26, 7:05\u{202f}PM - {sender}: {text}\n"))
        .concat()
}

pub fn ios(messages: &[Message]) -> String {
    let mark = "\u{200e}<Diese Nachricht wurde bearbeitet.>";
    each(messages, |day, sender, text| {
        format!("[{day}.11.26, 19:05:33] {sender}: {text} {mark}\r\n")
    })
    .concat()
}

pub fn telegram(messages: &[Message]) -> String {
    let messages = each(messages, |day, sender, text| {
        let (date, pieces) = (
            format!("2026-11-{day:02}T19:05:33"),
            json!([{"type": "bold", "text": "!"}, " ", text]),
        );
        json!({"type": "message", "date": date, "from": sender, "from_id": sender, "text": pieces})
            .to_string()
    });
    format!("{{\"name\": \"Words\", \"messages\": [\n{}\n]}}", messages.join(",\n"))
}

/// As Telegram Desktop lays it out: a message that follows one of its sender's has no name.
pub fn telegram_html(messages: &[Message]) -> String {
    let escaped = |text: &str| text.replace('<', "&lt;").replace('>', "&gt;").replace('\n', "<br>");
    let mut html = String::from("<!DOCTYPE html>\n<html>\n<div class=\"history\">\n");
    for (number, (day, sender, text)) in messages.iter().enumerate() {
        let (joined, name) = match messages[..number].last() {
            Some(last) if last.1 == *sender => (" joined", String::new()),
            _ => ("", format!("<div class=\"from_name\">\n{} \n  </div>\n", escaped(sender))),
        };
        html += &format!(
            "<div class=\"message default clearfix{joined}\" id=\"message{number}\">\n\
             <div class=\"body\">\n<div class=\"pull_right date details\" \
             title=\"{day:02}.11.2026 19:05:33 UTC+01:00\">\n19:05\n  </div>\n{name}\
             <div class=\"text\">\n{}\n  </div>\n</div>\n</div>\n",
            escaped(text)
        );
    }
    html + "</div>\n</html>\n"
}

/// The newest message comes first, and each byte of UTF-8 is a character.
pub fn messenger(messages: &[Message]) -> String {
    let bytes = |text: &str| String::from_iter(text.bytes().map(char::from));
    let messages = messages.iter().enumerate().rev().map(|(number, message)| {
        let time = 1000 * (1_793_448_000 + 86_400 * u64::from(message.0)) + number as u64;
        json!({"sender_name": bytes(&message.1), "timestamp_ms": time, "content": bytes(&message.2)})
    });
    json!({"messages": Vec::from_iter(messages)}).to_string()
}

pub fn discord_json(messages: &[Message]) -> String {
    let messages = each(messages, |day, sender, text| {
        let author = json!({"id": sender, "name": "account", "nickname": sender, "isBot": false});
        json!({"timestamp": format!("2026-11-{day:02}T19:05:33.1+01:00"), "content": text, "author": author}).to_string()
    });
    format!("{{\"guild\": {{}}, \"messages\": [{}]}}", messages.join(","))
}

pub fn discord_csv(messages: &[Message]) -> String {
    let rows = each(messages, |day, sender, text| {
        format!(
            "\"{sender}\",\"{sender}\",\"2026-11-{day:02}T19:05:33.0000000+01:00\",\"{text}\",\"\",\"\"\r\n"
        )
    });
    "AuthorID,Author,Date,Content,Attachments,Reactions\r\n".to_owned() + &rows.concat()
}

pub fn discord_text(messages: &[Message]) -> String {
    let (rule, embed) = ("=".repeat(62), wordle(17, "", 1).2);
    let messages = each(messages, |day, sender, text| {
        format!("[11/{day}/2026 7:05 PM] {sender}\n{text}\n\n{{Embed}}\n{embed}\n\n")
    });
    format!(
        "{rule}\nGuild: Words\nChannel: general\n{rule}\n\n{}{rule}\nExported\n{rule}\n",
        messages.concat()
    )
}

/// The name and the text of each file.
pub fn slack(messages: &[Message]) -> Vec<(String, String)> {
    const NAMES: [(&str, &str); 11] = [
        ("🟩", "large_green_square"),
        ("🟨", "large_yellow_square"),
        ("⬛", "black_large_square"),
        ("5️⃣", "five"),
        ("6️⃣", "six"),
        ("7️⃣", "seven"),
        ("8️⃣", "eight"),
        ("9️⃣", "nine"),
        ("🔟", "keycap_ten"),
        ("🕚", "clock11"),
        ("🕛", "clock12"),
    ];
    let user = |(_, name, _): &Message| json!({"id": format!("U{name}"), "profile": {"display_name": "", "real_name": name}});
    let mut files = vec![(
        "users.json".to_owned(),
        json!(Vec::from_iter(messages.iter().map(user))).to_string(),
    )];
    for day in messages.chunk_by(|one, other| one.0 == other.0) {
        let posts = each(day, |day, sender, text| {
            let text = NAMES.iter().fold(text.to_owned(), |text, (emoji, name)| {
                text.replace(emoji, &format!(":{name}:"))
            });
            let seconds = 1_793_448_000 + 86_400 * u64::from(day);
            json!({"user": format!("U{sender}"), "ts": format!("{seconds}.0001"), "text": text})
                .to_string()
        });
        files.push((
            format!("words/2026-11-{:02}.json", day[0].0),
            format!("[{}]", posts.join(",")),
        ));
    }
    files
}

pub fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Every export that is one file.
pub fn exports(messages: &[Message]) -> Vec<Vec<u8>> {
    let texts =
        [android, ios, telegram, telegram_html, messenger, discord_json, discord_csv, discord_text]
            .map(|it| it(messages).into_bytes());
    let zips = [
        zipped(&slack(messages)),
        zipped(&[("_chat.txt".into(), ios(messages)), ("a.jpg".into(), "?".into())]),
    ];
    texts.into_iter().chain(zips).collect()
}
