//! What a game and its player are called.

use textwrap::core::display_width;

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

/// A [`title`] in fewer columns, if need be: "Octordle 12-25 #2 (office) hard".
pub(super) fn fitted(title: &str, columns: usize) -> String {
    let fits = |text: &str| display_width(text) <= columns;
    if fits(title) {
        return title.to_owned();
    }
    let close = title.replace(" · daily ", " ").replace(" · ", " ");
    match title.split_once(" · daily ").filter(|_| !fits(&close)) {
        Some((rules, day)) => {
            let without_year = day.split_once('-').map_or(day, |(_, rest)| rest);
            format!("{rules} {}", without_year.replace(" · ", " "))
        }
        None => close,
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_loses_its_least_telling_parts_first() {
        let title = "Wordle · daily 2026-12-25 #2 · hard";
        let expected = [title, "Wordle 2026-12-25 #2 hard", "Wordle 12-25 #2 hard"];
        assert_eq!([35, 25, 24].map(|columns| fitted(title, columns)), expected);
    }
}
