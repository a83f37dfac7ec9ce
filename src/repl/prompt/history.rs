//! `:history`.

use anyhow::{Error, Result};

use super::Prompt;
use crate::catalog::Kind;
use crate::player::home::{ScanDepth, Variant};
use crate::player::{self, GameRequest};
use crate::repl::history::{self, Query, Reader};
use crate::repl::terminal::columns;
use polydle_view::Tone;

impl Prompt<'_> {
    /// `argument` is a game's number, or any of a ruleset, a list and a month.
    pub(super) fn history(&mut self, argument: &str) -> Result<()> {
        let (home, library) = (self.session.home(), self.session.library(ScanDepth::Thorough));
        let (catalog, now) = (home.catalog, home.system.now());
        library.warning().into_iter().for_each(|warning| self.out.notices.add(warning));
        if let Ok(number) = argument.parse() {
            let record = self.session.record_of(library.past_game(number)?)?;
            let title = player::title_of(catalog, &record);
            self.out.say(Tone::Strong, &format!("Game {number}: {title}"));
            self.review(&record, self.settings.by);
            return Ok(());
        }
        let (games, mut query) = (library.history(now.time_zone()), Query::default());
        let is_list = |word: &str| {
            let is_installed = |kind| catalog.names(kind).iter().any(|it| it.as_str() == word);
            (is_installed(Kind::List) || games.iter().any(|it| it.variant.words == word))
                && !is_installed(Kind::Ruleset)
        };
        for word in argument.split_whitespace() {
            if word.chars().all(|it| it.is_ascii_digit() || it.is_ascii_punctuation()) {
                query.month = Some(history::read_month(word).map_err(Error::msg)?);
            } else if is_list(word) {
                query.words = Some(word.to_owned());
            } else {
                let played = games.iter().map(|game| game.variant.rules.as_str());
                query.rules = Some(history::ruleset_name(played, catalog, word)?);
            }
        }
        let view = self.session.view();
        let current = view.rules().name.as_str();
        let usual = match query.rules.as_deref().filter(|&rules| rules != current) {
            None => Some(Variant::of(catalog, view.rules(), view.list())),
            rules => GameRequest::variant(home, &self.settings, (rules, None), &[]),
        };
        let rules = query.rules.as_deref().or(Some(current));
        let asked = query.words.as_deref().and_then(|words| {
            GameRequest::variant(home, &self.settings, (rules, Some(words)), &[])
        });
        let reader = (
            Reader::Prompt(current),
            [usual.as_ref(), asked.as_ref().or(usual.as_ref())],
            now.date(),
        );
        self.out.page(history::report(&self.out.painter, &games, &query, reader, columns()));
        Ok(())
    }
}
