//! The JSON of Telegram, Slack, Discord and Messenger. A message's own keys tell which it is.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Account, Collector, MAX_MESSAGE, Message, Stamp, may_hold_game, too_long, with_emoji};
use crate::league::chat::shares::discord_app;

/// A message has its text twice over, and escapes take up to six bytes for one.
const MAX_OBJECT: usize = 4 * MAX_MESSAGE;
const CHUNK: u64 = 256 << 10;
const CUT_OFF: &str = "the JSON is cut off; export the chat again";
const NOT_JSON: &str = "this is not JSON; export the chat again";
/// Slack's messages that people wrote. Any other subtype is a notice or a bot's.
const SLACK_SUBTYPES: [&str; 3] = ["thread_broadcast", "file_share", "me_message"];
const SLACK_NAMES: [&str; 3] = ["display_name", "real_name", "name"];

pub(super) fn read(input: &mut impl Read, out: &mut Collector) -> Result<()> {
    for_each_object(input, |line, object| {
        if !may_hold_game(object) {
            return Ok(());
        }
        let text = String::from_utf8_lossy(object);
        let entry: Value = serde_json::from_str(&text).unwrap_or_default();
        let has = |key| entry.get(key).is_some();
        let message = if entry["ts"].is_string() {
            slack(&entry)
        } else if entry["author"].is_object() && has("timestamp") {
            out.may_be_reversed = true;
            discord(&entry)
        } else if has("sender_name") || has("senderName") {
            out.may_be_reversed = true;
            messenger(&entry)
        } else if has("text") && (has("type") || has("from")) {
            telegram(&entry)
        } else {
            // Some other program's JSON may still hold a replay.
            Some(Message { text: text.into_owned(), ..Message::default() })
        };
        out.add(&Message { line, ..message.unwrap_or_default() })
    })
}

/// Adds the name of each id in `users.json` or `org_users.json`.
pub fn read_slack_users(input: &mut impl Read, names: &mut HashMap<String, String>) -> Result<()> {
    for_each_object(input, |_, object| {
        let user: Value = serde_json::from_slice(object).unwrap_or_default();
        let name = text(&user["profile"], &SLACK_NAMES).or_else(|| text(&user, &SLACK_NAMES));
        names.extend(text(&user, &["id"]).zip(name));
        Ok(())
    })
}

/// The first of these keys that has a string with something in it.
fn text(object: &Value, keys: &[&str]) -> Option<String> {
    keys.iter().filter_map(|key| object[key].as_str()).find(|it| !it.is_empty()).map(Into::into)
}

fn message(sender: Account, time: Option<Stamp>, text: String) -> Option<Message> {
    Some(Message { sender: Some(sender), time, text, ..Message::default() })
}

fn utc(milliseconds: i64) -> Option<Stamp> {
    Some(Stamp::Known(TimeZone::UTC.to_datetime(Timestamp::from_millisecond(milliseconds).ok()?)))
}

fn telegram(entry: &Value) -> Option<Message> {
    // The author is null if that account has been deleted.
    let is_forwarded = entry.get("forwarded_from").is_some_and(|author| *author != entry["from"]);
    if is_forwarded || entry["type"].as_str().is_some_and(|kind| kind != "message") {
        return None;
    }
    let id = if entry["from_id"].is_null() { String::new() } else { entry["from_id"].to_string() };
    let name = text(entry, &["from"]).unwrap_or_else(|| "Deleted Account".to_owned());
    let time = entry["date"].as_str().and_then(Stamp::from_iso);
    message(Account { id, name }, time, joined(&entry["text"]))
}

/// Telegram cuts a text into pieces where its style changes.
fn joined(text: &Value) -> String {
    match text {
        Value::Array(pieces) => pieces.iter().map(joined).collect(),
        Value::Object(_) if text["type"] == "blockquote" => {
            format!("\n{}", joined(&text["text"])).replace('\n', "\n> ") + "\n"
        }
        Value::Object(_) => joined(&text["text"]),
        _ => text.as_str().unwrap_or_default().to_owned(),
    }
}

fn slack(entry: &Value) -> Option<Message> {
    let is_notice = entry["subtype"].as_str().is_some_and(|it| !SLACK_SUBTYPES.contains(&it));
    if is_notice || !entry["bot_id"].is_null() {
        return None;
    }
    let seconds = entry["ts"].as_str()?.parse::<f64>().ok();
    let id = text(entry, &["user"])?;
    let name = text(&entry["user_profile"], &SLACK_NAMES).unwrap_or_else(|| id.clone());
    let text = with_emoji(&html_escape::decode_html_entities(entry["text"].as_str()?));
    message(Account { id, name }, seconds.and_then(|it| utc((it * 1e3) as i64)), text)
}

fn discord(entry: &Value) -> Option<Message> {
    let account = |user: &Value| {
        let id = text(user, &["id"]).unwrap_or_default();
        Some(Account { id, name: text(user, &["nickname", "name"])? })
    };
    let is_wanted = |it: &Account| entry["author"]["isBot"] != true || discord_app::is_app(it);
    let sender = account(&entry["author"]).filter(is_wanted)?;
    let mentions = entry["mentions"].as_array().into_iter().flatten().filter_map(account).collect();
    let time = entry["timestamp"].as_str().and_then(Stamp::from_iso);
    Some(Message { mentions, ..message(sender, time, with_emoji(entry["content"].as_str()?))? })
}

/// The second key of each pair is that of an end-to-end encrypted chat's export.
fn messenger(entry: &Value) -> Option<Message> {
    // It escapes each byte of UTF-8 as if it were a character.
    let decoded = |keys| {
        let text = text(entry, keys)?;
        let bytes: Option<Vec<u8>> = text.chars().map(|it| u8::try_from(it).ok()).collect();
        Some(bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or(text))
    };
    let time = entry["timestamp_ms"].as_i64().or(entry["timestamp"].as_i64()).and_then(utc);
    let sender = Account::named(&decoded(&["sender_name", "senderName"])?);
    message(sender, time, decoded(&["content", "text"])?)
}

/// Calls `visit` with the line and the text of each object in the outermost array, or in any
/// array under the key `messages`. serde_json reads a slice several times as fast as a stream, so
/// it is given a sliding window.
fn for_each_object(
    input: &mut impl Read,
    mut visit: impl FnMut(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let (mut window, mut line, mut depth) = (Vec::new(), 1, 0_usize);
    let (mut is_list_next, mut is_in_list) = (true, false);
    loop {
        let is_last = input.take(CHUNK).read_to_end(&mut window)? == 0;
        let mut rest = &window[..];
        while let Some(&byte) = rest.first() {
            let is_value = byte == b'"' || byte == b'{' && is_in_list;
            let length = match if is_value { value_length(rest) } else { Ok(1) } {
                Ok(length) => length,
                Err(_) if !is_last && rest.len() <= MAX_OBJECT => break,
                Err(error) if error.is_eof() && !is_last => return too_long(line),
                Err(error) => {
                    let why = if error.is_eof() { CUT_OFF } else { NOT_JSON };
                    bail!("line {}: {why}", line + error.line().saturating_sub(1))
                }
            };
            let token = rest.split_off(..length).unwrap_or_default();
            match byte {
                b'"' => is_list_next = token == b"\"messages\"",
                b'{' if is_in_list => visit(line, token)?,
                b'[' | b'{' => (is_in_list, depth) = (byte == b'[' && is_list_next, depth + 1),
                b']' | b'}' => (is_in_list, depth) = (false, depth.saturating_sub(1)),
                _ => {}
            }
            line += memchr::memchr_iter(b'\n', token).count();
        }
        if is_last {
            ensure!(depth == 0, "line {line}: {CUT_OFF}");
            return Ok(());
        }
        window.drain(..window.len() - rest.len());
    }
}

fn value_length(json: &[u8]) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_slice(json).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}
