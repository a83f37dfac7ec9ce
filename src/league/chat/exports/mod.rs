//! Each kind of export, as a stream of messages.

pub(super) mod bundle;
mod discord_csv;
mod json;
mod stamped;
mod telegram_html;

use std::borrow::Cow;
use std::io::BufRead;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use jiff::civil::{DateTime, Time};
use memchr::memmem::Finder;

pub(super) use json::read_slack_users;

use super::collector::Collector;
use super::dates::Fields;
use super::senders::Account;
use super::stamp::{self, Style};

/// The largest message, in bytes. WhatsApp's own limit is 65,536 characters.
pub(super) const MAX_MESSAGE: usize = 1 << 20;
/// An export's first message may have this many lines above it, such as a title that was typed in.
const MAX_PREAMBLE: usize = 8;

/// One message, whichever chat it is from.
#[derive(Default)]
pub(super) struct Message {
    /// None if the export does not say.
    pub sender: Option<Account>,
    pub time: Option<Stamp>,
    pub text: String,
    /// Where it starts in its file.
    pub line: usize,
    /// Whom the text names with an `@`, if the export says.
    pub mentions: Vec<Account>,
}

#[derive(Clone, Copy)]
pub(super) enum Stamp {
    /// As the exporter's clock showed it.
    Known(DateTime),
    /// In a phone's own order and calendar, which only the whole file can settle.
    Written(Fields, Time),
}

impl Stamp {
    /// The clock time of `2026-11-11T08:04:17.123-05:00`.
    pub fn from_iso(text: &str) -> Option<Self> {
        text.trim_end_matches('Z').parse().ok().map(Self::Known)
    }
}

/// False for nearly all chatter, and never for a game: every title has one of these in it.
pub(super) fn may_hold_game(text: &[u8]) -> bool {
    static SIGNS: LazyLock<[Finder; 4]> =
        LazyLock::new(|| ["dle", "Daily", "DLE", "/6: "].map(Finder::new));
    SIGNS.iter().any(|sign| sign.find(text).is_some())
}

pub(super) fn too_long(line: usize) -> Result<()> {
    bail!("the message at line {line} is longer than the limit of 1 MiB")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// WhatsApp's text, or Discord's.
    Stamped(Style),
    /// Telegram's, Slack's, Discord's or Messenger's.
    Json,
    TelegramHtml,
    /// With this delimiter.
    DiscordCsv(u8),
}

impl Kind {
    /// None for any other text.
    pub fn of(head: &[u8]) -> Option<Self> {
        let head = String::from_utf8_lossy(head);
        let lines = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let first = lines.clone().next()?.trim();
        let second = lines.clone().nth(1).unwrap_or_default();
        let has = |keys: &[&str]| keys.iter().all(|key| head.contains(&format!("\"{key}\"")));
        if let Some(rest) = first.trim_start_matches('"').strip_prefix("AuthorID") {
            return rest.trim_start_matches('"').bytes().next().map(Self::DiscordCsv);
        } else if first.starts_with("=====") && second.starts_with("Guild:") {
            return Some(Self::Stamped(Style::Discord));
        } else if first.starts_with('<') && head.contains("class=\"message default") {
            return Some(Self::TelegramHtml);
        }
        let is_array_of_objects =
            head.trim_start().strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('{'));
        if first.starts_with('{') && (has(&["messages"]) || has(&["about", "personal_information"]))
            || is_array_of_objects && has(&["ts", "text"])
        {
            return Some(Self::Json);
        }
        let style = |line| {
            [Style::Android, Style::Ios].into_iter().find(|&it| stamp::read(line, it).is_some())
        };
        // A replay above the first stamp makes it plain text.
        let mut top = lines.take(MAX_PREAMBLE + 1);
        style(top.find(|line| line.contains("polydle") || style(line).is_some())?)
            .map(Self::Stamped)
    }

    pub fn read(self, text: &mut impl BufRead, out: &mut Collector) -> Result<()> {
        match self {
            Self::Stamped(style) => stamped::read(text, style, out),
            Self::Json => json::read(text, out),
            Self::TelegramHtml => telegram_html::read(text, out),
            Self::DiscordCsv(delimiter) => discord_csv::read(text, delimiter, out),
        }
    }
}

/// Slack's names. Discord's are the same without `large_`.
fn emoji(name: &str) -> Option<Cow<'static, str>> {
    let digits = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    if let Some(digit) = digits.iter().position(|&it| it == name) {
        return Some(format!("{digit}\u{fe0f}\u{20e3}").into());
    }
    Some(Cow::Borrowed(match name.strip_prefix("large_").unwrap_or(name) {
        "green_square" => "🟩",
        "yellow_square" => "🟨",
        "orange_square" => "🟧",
        "blue_square" => "🟦",
        "purple_square" => "🟪",
        "red_square" => "🟥",
        "brown_square" => "🟫",
        "black_large_square" => "⬛",
        "white_large_square" => "⬜",
        "keycap_ten" => "🔟",
        "clock11" => "🕚",
        "clock12" => "🕛",
        "clock1" => "🕐",
        "clock2" => "🕑",
        "clock3" => "🕒",
        "tada" => "🎉",
        _ => return None,
    }))
}

/// Replaces the `:name:` of each emoji that shares use.
fn with_emoji(mut text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once(':') {
        shown.push_str(before);
        let named = after.split_once(':').and_then(|(name, rest)| Some((emoji(name)?, rest)));
        let (replacement, rest) = named.unwrap_or((":".into(), after));
        shown.push_str(&replacement);
        text = rest;
    }
    shown + text
}
