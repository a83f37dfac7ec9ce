//! What a game and its player are called.

use textwrap::core::display_width;

use polydle_core::game::{Daily, Difficulty, Rules};
use polydle_core::replay::Record;
use polydle_core::text::{Name, printable};

/// It displays as "Octordle · daily 2026-12-25 #2 (office) · hard".
#[derive(Clone, Copy, derive_more::Display)]
#[display("{}", self.joined(" · ", "daily %F"))]
pub struct Title<'a> {
    pub rules: &'a Rules,
    pub daily: Option<&'a Daily>,
    /// The word list or the feedback script, if it has to be named.
    pub list: Option<&'a Name>,
}

impl<'a> Title<'a> {
    pub fn of(record: &'a Record) -> Self {
        let daily = record.header().daily.as_ref().map(|claim| &claim.daily);
        Self { rules: record.game().rules(), daily, list: None }
    }

    /// In fewer columns, if need be: "Octordle 12-25 #2 (office) hard".
    pub(super) fn fitted(self, columns: usize) -> String {
        let longer = [self.to_string(), self.joined(" ", "%F")];
        let fitting = longer.into_iter().find(|text| display_width(text) <= columns);
        fitting.unwrap_or_else(|| self.joined(" ", "%m-%d"))
    }

    /// `date` is the format of a daily's date.
    pub(super) fn joined(self, separator: &str, date: &str) -> String {
        let difficulty = Some(self.rules.difficulty).filter(|&it| it != Difficulty::Normal);
        let mut parts = vec![self.name()];
        parts.extend(self.day(date).into_iter().chain(difficulty.map(|it| it.to_string())));
        parts.join(separator)
    }

    /// "Wordle", or "Wordle (es5)".
    pub(super) fn name(self) -> String {
        let list = self.list.map(|list| format!(" ({list})")).unwrap_or_default();
        capitalized(self.rules.name.as_str()) + &list
    }

    /// "2026-12-25 #2 (office)". The first game of a day needs no number.
    pub(super) fn day(self, date: &str) -> Option<String> {
        let daily = self.daily?;
        let mut parts = vec![daily.date.strftime(date).to_string()];
        parts.extend((daily.game > 1).then(|| format!("#{}", daily.game)));
        parts.extend(daily.league.as_ref().map(|league| format!("({league})")));
        Some(parts.join(" "))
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

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_loses_its_least_telling_parts_first() {
        let mut rules = Rules::new("wordle".parse().unwrap(), 1, 6);
        rules.difficulty = Difficulty::Hard;
        let daily = Daily { date: "2026-12-25".parse().unwrap(), game: 2, league: None };
        let title = Title { rules: &rules, daily: Some(&daily), list: None };
        let full = "Wordle · daily 2026-12-25 #2 · hard";
        let expected = [full, "Wordle 2026-12-25 #2 hard", "Wordle 12-25 #2 hard"];
        assert_eq!([35, 25, 24].map(|columns| title.fitted(columns)), expected);
    }
}
