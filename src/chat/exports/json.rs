//! The JSON of Telegram, Slack and Discord. A message's own keys tell which it is.

use std::collections::HashMap;
use std::io::BufRead;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::emoji::with_emoji;
use super::objects;
use crate::chat::error::{ChatError, MAX_MESSAGE, Result};
use crate::chat::message::{Message, Sink, Stamp, may_hold_game};
use crate::text::printable;

/// Slack's messages that people wrote. Any other subtype is a notice or a bot's.
const SLACK_SUBTYPES: [&str; 3] = ["thread_broadcast", "file_share", "me_message"];

/// The keys of all three.
#[derive(Deserialize)]
struct Entry {
    #[serde(rename = "type")]
    kind: Option<String>,
    text: Option<Text>,

    date: Option<String>,
    from: Option<String>,
    from_id: Option<serde_json::Value>,
    /// Null if that account has been deleted.
    #[serde(default, deserialize_with = "present")]
    forwarded_from: Option<Option<String>>,

    ts: Option<String>,
    user: Option<String>,
    subtype: Option<String>,
    bot_id: Option<IgnoredAny>,
    user_profile: Option<Profile>,

    timestamp: Option<String>,
    content: Option<String>,
    author: Option<serde_json::Value>,
}

/// Tells a null from a missing key.
fn present<'de, D: Deserializer<'de>>(
    value: D,
) -> std::result::Result<Option<Option<String>>, D::Error> {
    Option::deserialize(value).map(Some)
}

/// Telegram cuts a text into pieces where its style changes.
#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Plain(String),
    Pieces(Vec<Text>),
    Styled { text: String },
}

#[derive(Default, Deserialize)]
struct Profile {
    display_name: Option<String>,
    real_name: Option<String>,
    name: Option<String>,
}

/// Slack's names, by id.
#[derive(Default)]
pub(in crate::chat) struct SlackUsers(HashMap<String, String>);

impl Text {
    fn joined(self) -> String {
        match self {
            Self::Plain(text) | Self::Styled { text } => text,
            Self::Pieces(pieces) => pieces.into_iter().map(Self::joined).collect(),
        }
    }
}

impl Profile {
    fn shown(self) -> Option<String> {
        [self.display_name, self.real_name, self.name]
            .into_iter()
            .flatten()
            .find(|name| !name.is_empty())
    }
}

impl SlackUsers {
    pub fn read(input: &mut impl BufRead) -> Result<Self> {
        #[derive(Deserialize)]
        struct User {
            id: String,
            name: Option<String>,
            profile: Option<Profile>,
        }
        let mut names = HashMap::new();
        objects::for_each(input, |line, object| {
            let User { id, name, profile } = parse(line, object)?;
            names.extend(profile.and_then(Profile::shown).or(name).map(|name| (id, name)));
            Ok(())
        })?;
        Ok(Self(names))
    }
}

fn parse<T: DeserializeOwned>(line: usize, object: &[u8]) -> Result<T> {
    serde_json::from_str(&String::from_utf8_lossy(object)).map_err(|error| {
        let why = error.to_string();
        let why = why.split(" at line ").next().unwrap_or_default();
        ChatError::Malformed(
            line + error.line().saturating_sub(1),
            format!("this is no message: {:.120}", printable(why)),
        )
    })
}

pub(super) fn read(input: &mut impl BufRead, users: &SlackUsers, sink: &mut Sink) -> Result<()> {
    objects::for_each(input, |line, object| {
        if !may_hold_game(object) {
            return Ok(());
        }
        let entry = parse::<Entry>(line, object).ok().filter(Entry::is_of_an_export);
        let Some(entry) = entry else {
            // Some other program's JSON may still hold a replay.
            parse::<IgnoredAny>(line, object)?;
            let text = &String::from_utf8_lossy(object);
            sink(Message { sender_id: "", sender: "", time: Stamp::Missing, text, line });
            return Ok(());
        };
        let said = match &entry {
            Entry { ts: Some(_), .. } => entry.slack(users),
            Entry { timestamp: Some(_), .. } => entry.discord(),
            _ => entry.telegram(),
        };
        match said {
            Some(said) if said.text.len() > MAX_MESSAGE => {
                return Err(ChatError::LongMessage(line));
            }
            Some(Said { id, name, time, text }) => {
                let time = time.map_or(Stamp::Missing, Stamp::Known);
                sink(Message { sender_id: &id, sender: &name, time, text: &text, line });
            }
            None => {}
        }
        Ok(())
    })
}

/// A person's own words.
struct Said {
    id: String,
    name: String,
    time: Option<DateTime>,
    text: String,
}

/// The clock time of `2026-11-11T08:04:17.123-05:00`.
pub(super) fn local_time(text: &str) -> Option<DateTime> {
    text.get(..19)?.parse().ok()
}

impl Entry {
    fn is_of_an_export(&self) -> bool {
        self.ts.is_some()
            || self.author.is_some()
            || (self.kind.is_some() || self.from.is_some()) && self.text.is_some()
    }

    fn telegram(self) -> Option<Said> {
        if self.kind.is_some_and(|kind| kind != "message")
            || self.forwarded_from.is_some_and(|author| author != self.from)
        {
            return None;
        }
        let id = self.from_id.map(|id| id.to_string()).unwrap_or_default();
        let name = self.from.unwrap_or_else(|| "Deleted Account".to_owned());
        Some(Said {
            id,
            name,
            time: self.date.as_deref().and_then(local_time),
            text: self.text?.joined(),
        })
    }

    fn slack(self, users: &SlackUsers) -> Option<Said> {
        if self.bot_id.is_some()
            || self.subtype.is_some_and(|it| !SLACK_SUBTYPES.contains(&it.as_str()))
        {
            return None;
        }
        let seconds = self.ts?.split('.').next()?.parse().ok();
        let time = seconds
            .and_then(|it| Timestamp::from_second(it).ok())
            .map(|it| TimeZone::UTC.to_datetime(it));
        let id = self.user?;
        let name =
            users.0.get(&id).cloned().or_else(|| self.user_profile?.shown()).unwrap_or(id.clone());
        let text = with_emoji(&self.text?.joined())
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&");
        Some(Said { id, name, time, text })
    }

    fn discord(self) -> Option<Said> {
        let author = self.author.filter(|author| author["isBot"] != true)?;
        let field = |key: &str| author[key].as_str().filter(|it| !it.is_empty()).map(str::to_owned);
        let (id, name) =
            (field("id").unwrap_or_default(), field("nickname").or_else(|| field("name"))?);
        Some(Said {
            id,
            name,
            time: local_time(&self.timestamp?),
            text: with_emoji(&self.content?),
        })
    }
}
