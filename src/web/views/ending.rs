//! The result window of a game that is over.

use maud::{Markup, html};

use super::copyable;
use super::game::title;
use crate::player::home::Settings;
use crate::player::{Snapshot, next_daily_note};
use crate::web::{App, Caller};
use polydle_core::text::Name;
use polydle_view::page::live;
use polydle_view::{Painter, capitalized};

pub(super) struct Ending<'a> {
    pub app: &'a App,
    pub caller: Caller,
    pub game: &'a Snapshot,
    pub painter: &'a Painter,
    pub settings: &'a Settings,
    /// A referee's link to the game.
    pub link: Option<&'a str>,
    /// A league's ruleset whose game of today is not finished.
    pub waiting: Option<&'a Name>,
}

impl Ending<'_> {
    pub fn markup(&self) -> Markup {
        let Self { app, game, painter, .. } = self;
        let (record, title, challenge) = (&game.record, title(app, game), self.challenge_note());
        let proof = self.link.map(str::to_owned).or_else(|| self.settings.proof(record));
        let share = [painter.share(title, record)].into_iter().chain(proof).collect::<Vec<_>>();
        let wait = title.daily.and_then(|daily| next_daily_note(daily, &app.backend.now()));
        html! {
            h2 #dialog-title { (live::headline(painter, record)) }
            (live::result(record, game.friend.as_deref()))
            (copyable("Your result, without spoilers", &share.join("\n"), "Share"))
            div #challenge hidden {
                (copyable("The challenge link", "", "Copy"))
                p .aside { (challenge.unwrap_or_default()) }
            }
            @if let Some(wait) = wait.as_ref().filter(|_| self.waiting.is_none()) { p { (wait) } }
            @if self.caller.is_guest() { p { "To play each day, ask your friend for an invite to the league." } }
            p .bad role="alert" {}
            div .actions .pinned {
                @if game.league.is_some() { a .button href={ "/league?rules=" (record.game().rules().name) } { "League" } }
                @if challenge.is_some() { button data-do="challenge" aria-label="Challenge a friend" { "Challenge" } }
                a .button href={ "/review/" (game.id) } { "Review" }
                @if !self.caller.is_guest() {
                    button .primary[self.waiting.is_none()] data-do="next" autofocus[self.waiting.is_none()] {
                        @if game.league.is_some() { "Practise" } @else if wait.is_some() { "Extra game" }
                        @else if game.place.is_some() { "Next game" } @else { "Start over" }
                    }
                }
                @if let Some(rules) = self.waiting {
                    a .button .primary href={ "/league?rules=" (rules) } autofocus { "To today's " (capitalized(rules.as_str())) }
                }
            }
        }
    }

    /// Who can follow a challenge link, if the game may be passed on.
    fn challenge_note(&self) -> Option<&'static str> {
        let today = self.app.backend.now().date();
        match self.caller {
            Caller::Owner if !self.settings.site.is_empty() => {
                Some("Anyone who has this link can play it.")
            }
            Caller::Owner => {
                Some("A friend who has no key to this server can paste it into their own polydle.")
            }
            _ if self.caller.is_guest() => None,
            _ if self.game.league.as_ref().is_some_and(|day| day.date >= today) => None,
            _ => Some("Anyone who has this link can play it, with no need to join."),
        }
    }
}
