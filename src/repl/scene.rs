//! A game as the player sees it, ready to be drawn at any size.

use super::output::{columns, terminal_size, wrap};
use crate::catalog::Catalog;
use crate::player::home::Settings;
use crate::player::{self, Session};
use polydle_core::game::{Daily, View};
use polydle_core::replay::{Clue, Record};
use polydle_core::text::count;
use polydle_view::{Frame, Layout, Painter, Rival, Title, Tone};

/// All that goes into a frame.
pub(crate) struct Scene<'a> {
    pub painter: &'a Painter,
    catalog: &'a Catalog,
    pub view: View,
    daily: Option<&'a Daily>,
    clue: Option<Clue>,
    /// The game, once it is over.
    finished: Option<&'a Record>,
    /// Someone whose replay the player is racing, and all that they saw.
    friend: Option<(&'a Record, View)>,
    pub layout: Layout,
    pub shows_known: bool,
    /// Whether the line being typed may be a guess.
    pub takes_guesses: bool,
}

impl<'a> Scene<'a> {
    /// A game with nobody at the keys, and that of the friend whom it races. A referee's has no
    /// `record` until it is over.
    pub fn new(
        painter: &'a Painter,
        catalog: &'a Catalog,
        view: View,
        record: Option<&'a Record>,
        friend: Option<&'a Record>,
    ) -> Self {
        Self {
            painter,
            catalog,
            view,
            daily: record.and_then(|it| Title::of(it).daily),
            clue: record.and_then(Record::clue),
            finished: record.filter(|it| it.game().outcome().is_some()),
            friend: friend.map(|friend| (friend, friend.game().view())),
            layout: Layout::Auto,
            shows_known: false,
            takes_guesses: false,
        }
    }

    /// The game that a session is at.
    pub fn current(painter: &'a Painter, session: &'a Session, settings: &Settings) -> Self {
        let (catalog, friend) = (session.home().catalog, session.plan().friend.as_deref());
        let scene = Self::new(painter, catalog, session.view(), session.known_record(), friend);
        let (layout, takes_guesses) = (Layout::named(&settings.layout), !session.is_over());
        Self { daily: session.daily(), layout, shows_known: settings.known, takes_guesses, ..scene }
    }

    pub fn is_over(&self) -> bool {
        self.finished.is_some()
    }

    fn rival(&self) -> Option<Rival<'_>> {
        let (friend, view) = self.friend.as_ref()?;
        Some(Rival { name: friend.player_name().unwrap_or("Friend"), view })
    }

    /// The boards and the keyboard, with nobody at the screen.
    pub fn frame(&self) -> Frame<'_> {
        let title = player::title(self.catalog, &self.view, self.daily);
        let (layout, rival, is_over) = (self.layout, self.rival(), self.is_over());
        Frame { title, clue: self.clue.as_ref(), layout, rival, is_over, ..Frame::of(&self.view) }
    }

    /// How a transcript opens: what is played, and the guesses so far.
    pub fn opening(&self, columns: usize) -> Vec<String> {
        let (rules, title) = (self.view.rules(), self.frame().title);
        let boards = count(rules.boards, "board", "boards");
        let heading = format!("{title}: {boards}, {}", count(rules.guesses, "guess", "guesses"));
        let mut lines = vec![self.painter.paint(Tone::Strong, &heading)];
        lines.extend((!self.painter.is_spoken()).then(|| self.painter.legend(self.view.list())));
        lines.extend(self.clue.iter().flat_map(|clue| wrap(&format!("Clue: {clue}"), columns)));
        lines.extend((0..self.view.history().len()).flat_map(|turn| self.turn(turn, columns)));
        lines
    }

    /// One turn of a transcript, from 0.
    pub fn turn(&self, turn: usize, columns: usize) -> Vec<String> {
        let mut lines = self.painter.transcript(&self.view, turn, columns);
        if let Some(rival) = self.rival() {
            lines.extend(self.painter.rival_turn(&rival, &self.view, turn, columns));
        }
        lines
    }

    /// How the game ended, and how the friend's did. Nothing while it goes on.
    pub fn result(&self, columns: usize) -> Vec<String> {
        let Some(record) = self.finished else { return Vec::new() };
        let (name, mut lines) = match &record.header().bot {
            Some(bot) => (bot.name.as_str(), self.painter.recorded_result(record, columns)),
            None => ("You", self.painter.result(record, columns)),
        };
        if let Some(((friend, _), rival)) = self.friend.as_ref().zip(self.rival()) {
            lines.extend(self.painter.versus(&[(name, record), (rival.name, friend)]));
        }
        lines
    }

    /// A whole game at once, as a bot's is shown: its boards on a terminal, else its transcript.
    pub fn played_out(&self) -> Vec<String> {
        let game = match terminal_size().filter(|_| !self.painter.is_spoken()) {
            Some(_) => self.painter.whole_frame(&self.frame(), columns()),
            None => self.opening(columns()),
        };
        [game, self.result(columns())].concat()
    }
}
