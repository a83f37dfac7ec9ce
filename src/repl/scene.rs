//! A game as the player sees it, ready to be drawn at any size.

use crate::game::View;
use crate::render::{self, Frame, Layout, Painter, Rival, Size, Tone};
use crate::replay::{PlayTime, Record};
use crate::text::count;

/// Someone whose replay the player is racing.
pub(crate) struct Friend {
    record: Record,
    view: View,
}

impl Friend {
    pub(crate) fn new(record: Record) -> Self {
        Self { view: record.game().view(), record }
    }

    fn name(&self) -> &str {
        let header = self.record.header();
        let bot = header.bot.as_ref().map(|bot| bot.name.as_str());
        header.player.as_ref().map(|player| player.as_str()).or(bot).unwrap_or("Friend")
    }

    fn rival(&self) -> Rival<'_> {
        Rival { name: self.name(), view: &self.view }
    }
}

/// All that goes into a frame.
pub(super) struct Scene<'a> {
    pub painter: &'a Painter,
    pub record: &'a Record,
    pub view: View,
    pub friend: Option<&'a Friend>,
    pub layout: Layout,
}

impl<'a> Scene<'a> {
    pub(super) fn new(painter: &'a Painter, record: &'a Record) -> Self {
        Self { painter, record, view: record.game().view(), friend: None, layout: Layout::Auto }
    }

    pub(super) fn is_over(&self) -> bool {
        self.record.game().outcome().is_some()
    }

    /// The boards and the keyboard, with the first `reveal` tiles of the newest guess turned over.
    /// Until they all are, nothing shows that the guess has ended the game.
    pub(super) fn frame(&self, reveal: Option<usize>, size: Size) -> Vec<String> {
        self.drawn(reveal, true, size)
    }

    /// The boards of a game that is over, in all of the room that the keyboard has left them.
    pub(super) fn without_keyboard(&self, size: Size) -> Vec<String> {
        self.drawn(None, false, size)
    }

    fn drawn(&self, reveal: Option<usize>, keyboard: bool, size: Size) -> Vec<String> {
        let frame = Frame {
            title: &render::title(self.record),
            layout: self.layout,
            reveal,
            rival: self.friend.map(Friend::rival),
            keyboard,
            is_over: self.is_over() && reveal.is_none(),
            ..Frame::of(&self.view)
        };
        self.painter.frame(&frame, size)
    }

    /// The frame with every row of every board, for output that may scroll.
    pub(super) fn in_full(&self, columns: usize) -> Vec<String> {
        let compact = Scene { layout: Layout::Compact, view: self.view.clone(), ..*self };
        compact.drawn(None, !self.is_over(), Size { columns, rows: usize::MAX })
    }

    /// How a transcript opens: what is played, and the guesses so far.
    pub(super) fn opening(&self, columns: usize) -> Vec<String> {
        let rules = self.view.rules();
        let heading = format!(
            "{}: {}, {}",
            render::title(self.record),
            count(rules.boards, "board", "boards"),
            count(rules.guesses, "guess", "guesses")
        );
        let mut lines = vec![self.painter.paint(Tone::Strong, &heading)];
        lines.extend((!self.painter.is_spoken()).then(|| self.painter.legend()));
        lines.extend((0..self.view.history().len()).flat_map(|turn| self.turn(turn, columns)));
        lines
    }

    /// One turn of a transcript, from 0.
    pub(super) fn turn(&self, turn: usize, columns: usize) -> Vec<String> {
        let mut lines = self.painter.transcript(&self.view, turn, columns);
        if let Some(friend) = self.friend {
            lines.extend(self.painter.rival_turn(&friend.rival(), &self.view, turn, columns));
        }
        lines
    }

    /// How the game ended, and how the friend's did. Nothing while it goes on.
    pub(super) fn result(&self, columns: usize) -> Vec<String> {
        if !self.is_over() {
            return Vec::new();
        }
        let time = |record: &Record| record.time().map(PlayTime::duration);
        let game = self.record.game();
        let (name, mut lines) = match &self.record.header().bot {
            Some(bot) => (bot.name.as_str(), self.painter.recorded_result(self.record, columns)),
            None => ("You", self.painter.result(game, time(self.record), columns)),
        };
        if let Some(friend) = self.friend {
            lines.extend(self.painter.versus(&[
                (name, game, time(self.record)),
                (friend.name(), friend.record.game(), time(&friend.record)),
            ]));
        }
        lines
    }
}

/// A whole game at once, as a bot's is shown: its boards on a terminal, else its transcript.
pub(crate) fn played_out(
    painter: &Painter,
    record: &Record,
    friend: Option<&Friend>,
) -> Vec<String> {
    let scene = Scene { friend, ..Scene::new(painter, record) };
    let columns = super::columns();
    let mut lines = match super::console::terminal_size().filter(|_| !painter.is_spoken()) {
        Some(_) => scene.in_full(columns),
        None => scene.opening(columns),
    };
    lines.extend(scene.result(columns));
    lines
}
