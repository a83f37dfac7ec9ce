//! A game as the player sees it, ready to be drawn at any size.

use super::output::wrap;
use super::terminal::{columns, terminal_size};
use crate::catalog::Catalog;
use crate::player::{self, Session};
use polydle_core::game::{Daily, View};
use polydle_core::replay::{Clue, PlayTime, Record};
use polydle_core::text::count;
use polydle_view::{Frame, Layout, Live, Painter, Placing, Rival, Size, Title, Tone};

/// All that goes into a frame.
pub(super) struct Scene<'a> {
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
    pub(super) fn new(
        painter: &'a Painter,
        catalog: &'a Catalog,
        record: &'a Record,
        friend: Option<&'a Record>,
    ) -> Self {
        let (daily, finished) = (Title::of(record).daily, record.game().outcome().map(|_| record));
        let clue = record.clue();
        Self { daily, clue, finished, ..Self::of(painter, catalog, record.game().view(), friend) }
    }

    fn of(
        painter: &'a Painter,
        catalog: &'a Catalog,
        view: View,
        friend: Option<&'a Record>,
    ) -> Self {
        Self {
            painter,
            catalog,
            view,
            daily: None,
            clue: None,
            finished: None,
            friend: friend.map(|friend| (friend, friend.game().view())),
            layout: Layout::Auto,
            shows_known: false,
            takes_guesses: false,
        }
    }

    /// The game that a session is at.
    pub(super) fn current(painter: &'a Painter, session: &'a Session) -> Self {
        let (daily, finished) = (session.daily(), session.finished());
        let (catalog, friend) = (session.home().catalog, session.plan().friend.as_deref());
        let clue = session.known_record().and_then(Record::clue);
        Self { daily, clue, finished, ..Self::of(painter, catalog, session.view(), friend) }
    }

    fn title(&self) -> Title<'_> {
        player::title(self.catalog, &self.view, self.daily)
    }

    pub(super) fn is_over(&self) -> bool {
        self.finished.is_some()
    }

    fn rival(&self) -> Option<Rival<'_>> {
        let (friend, view) = self.friend.as_ref()?;
        Some(Rival { name: friend.player_name().unwrap_or("Friend"), view })
    }

    /// The boards and the keyboard, with the first `reveal` tiles of the newest guess turned over.
    /// Until they all are, nothing shows that the guess has ended the game.
    pub(super) fn frame(
        &self,
        live: Live,
        reveal: Option<usize>,
        size: Size,
    ) -> (Vec<String>, Placing) {
        let is_over = self.is_over() && reveal.is_none();
        self.painter
            .placed_frame(&Frame { live: Some(live), reveal, is_over, ..self.still() }, size)
    }

    /// The boards of a game that is over, in all of the room that the keyboard has left them.
    pub(super) fn without_keyboard(&self, live: Live, size: Size) -> (Vec<String>, Placing) {
        self.painter
            .placed_frame(&Frame { live: Some(live), keyboard: false, ..self.still() }, size)
    }

    /// The frame with every row of every board, for output that may scroll.
    pub(super) fn in_full(&self, columns: usize) -> Vec<String> {
        let frame = Frame { layout: Layout::Compact, keyboard: !self.is_over(), ..self.still() };
        self.painter.frame(&frame, Size { columns, rows: usize::MAX })
    }

    fn still(&self) -> Frame<'_> {
        let (title, layout, rival, is_over) =
            (self.title(), self.layout, self.rival(), self.is_over());
        Frame { title, clue: self.clue.as_ref(), layout, rival, is_over, ..Frame::of(&self.view) }
    }

    /// How a transcript opens: what is played, and the guesses so far.
    pub(super) fn opening(&self, columns: usize) -> Vec<String> {
        let rules = self.view.rules();
        let heading = format!(
            "{}: {}, {}",
            self.title(),
            count(rules.boards, "board", "boards"),
            count(rules.guesses, "guess", "guesses")
        );
        let mut lines = vec![self.painter.paint(Tone::Strong, &heading)];
        lines.extend((!self.painter.is_spoken()).then(|| self.painter.legend(self.view.list())));
        lines.extend(self.clue.iter().flat_map(|clue| wrap(&format!("Clue: {clue}"), columns)));
        lines.extend((0..self.view.history().len()).flat_map(|turn| self.turn(turn, columns)));
        lines
    }

    /// One turn of a transcript, from 0.
    pub(super) fn turn(&self, turn: usize, columns: usize) -> Vec<String> {
        let mut lines = self.painter.transcript(&self.view, turn, columns);
        if let Some(rival) = self.rival() {
            lines.extend(self.painter.rival_turn(&rival, &self.view, turn, columns));
        }
        lines
    }

    /// How the game ended, and how the friend's did. Nothing while it goes on.
    pub(super) fn result(&self, columns: usize) -> Vec<String> {
        let Some(record) = self.finished else { return Vec::new() };
        let time = |record: &Record| record.time().map(PlayTime::duration);
        let game = record.game();
        let (name, mut lines) = match &record.header().bot {
            Some(bot) => (bot.name.as_str(), self.painter.recorded_result(record, columns)),
            None => ("You", self.painter.result(game, time(record), columns)),
        };
        if let Some(((friend, _), rival)) = self.friend.as_ref().zip(self.rival()) {
            lines.extend(
                self.painter.versus(&[
                    (name, game, time(record)),
                    (rival.name, friend.game(), time(friend)),
                ]),
            );
        }
        lines
    }
}

/// A whole game at once, as a bot's is shown: its boards on a terminal, else its transcript.
pub(crate) fn played_out(
    painter: &Painter,
    catalog: &Catalog,
    record: &Record,
    friend: Option<&Record>,
) -> Vec<String> {
    let scene = Scene::new(painter, catalog, record, friend);
    let columns = columns();
    let mut lines = match terminal_size().filter(|_| !painter.is_spoken()) {
        Some(_) => scene.in_full(columns),
        None => scene.opening(columns),
    };
    lines.extend(scene.result(columns));
    lines
}
