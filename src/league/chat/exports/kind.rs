//! Which export a text is, by how it starts.

use std::io::BufRead;

use super::{discord_csv, json, stamped, telegram_html};
use crate::league::chat::collector::Collector;
use crate::league::chat::error::Result;
use crate::league::chat::stamp::{self, Style};

/// An export's first message may have this many lines above it, such as a title that was typed in.
const MAX_PREAMBLE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::league::chat) enum Kind {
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
        let mut lines = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let first = lines.clone().next()?.trim();
        let has = |keys: &[&str]| keys.iter().all(|key| head.contains(&format!("\"{key}\"")));
        if let Some(rest) = first.trim_start_matches('"').strip_prefix("AuthorID") {
            return rest.trim_start_matches('"').bytes().next().map(Self::DiscordCsv);
        } else if first.starts_with("=====")
            && lines.clone().nth(1).is_some_and(|it| it.starts_with("Guild:"))
        {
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
        let preamble = lines
            .by_ref()
            .take(MAX_PREAMBLE + 1)
            .take_while(|line| !line.contains("polydle") || style(line).is_some());
        preamble.filter_map(style).next().map(Self::Stamped)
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
