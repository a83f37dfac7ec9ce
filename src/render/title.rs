//! What a game and its player are called.

use crate::game::Difficulty;
use crate::replay::Record;
use crate::text::printable;

/// "Octordle · daily 2026-12-25 #2 (office) · hard".
pub(crate) fn title(record: &Record) -> String {
    let rules = record.game().rules();
    let mut parts = vec![capitalized(rules.name.as_str())];
    parts.extend(daily(record).map(|daily| format!("daily {daily}")));
    parts.extend((rules.difficulty != Difficulty::Normal).then(|| rules.difficulty.to_string()));
    parts.join(" · ")
}

/// Who played, as the subject of a sentence.
pub(super) fn player(record: &Record) -> String {
    match (&record.header().player, &record.header().bot) {
        (_, Some(bot)) => format!("The bot {}", bot.name),
        (Some(player), None) => printable(player.as_str()).into_owned(),
        (None, None) => "The player".to_owned(),
    }
}

/// "2026-12-25 #2 (office)". The first game of a day needs no number.
pub(super) fn daily(record: &Record) -> Option<String> {
    let daily = &record.header().daily.as_ref()?.daily;
    let mut parts = vec![daily.date.to_string()];
    parts.extend((daily.game > 1).then(|| format!("#{}", daily.game)));
    parts.extend(daily.league.as_ref().map(|league| format!("({league})")));
    Some(parts.join(" "))
}

pub(super) fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
