//! What the screen shows: the boards with a message below them, or a page of text.

use textwrap::core::display_width;

use super::editor::Navigation;
use crate::repl::line::after_command_mark;
use crate::repl::output::wrap;
use crate::repl::scene::Scene;
use polydle_view::{Frame, Live, Placing, Size, Tone};

/// Kept below the frame even when empty, so that short messages do not move it.
const MESSAGE_ROWS: usize = 2;
/// In a wider terminal, messages and the prompt stand under the frame, and not at the far left.
const WIDE: usize = 100;

/// The rows that lines take once the terminal has wrapped them.
pub(super) fn height(lines: &[String], size: Size) -> usize {
    lines.iter().map(|line| display_width(line).div_ceil(size.columns).max(1)).sum()
}

/// What a picture depends on, besides the game.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Moment {
    pub size: Size,
    /// How many tiles of the newest guess have been turned over, while that is going on.
    pub reveal: Option<usize>,
    /// The line being typed.
    pub line: String,
}

/// The lines above the prompt, and the prompt's indent.
pub(super) struct Picture {
    pub lines: Vec<String>,
    pub margin: usize,
}

/// Which of the boards the player has turned to. It lasts from guess to guess.
#[derive(Default)]
pub(super) struct Viewport {
    focus: Option<usize>,
    placing: Placing,
}

impl Viewport {
    /// Cycles the keyboard through all boards and each open one, or cycles the pages.
    pub fn step(&mut self, scene: &Scene, step: Navigation) {
        let open = scene.view.open_boards().filter(|_| scene.view.open_boards().count() > 1);
        let Placing { page, pages, .. } = self.placing;
        match (step, self.focus) {
            (Navigation::NextBoard, now) => self.focus = open.clone().find(|&it| Some(it) > now),
            (Navigation::PreviousBoard, now) => {
                self.focus = open.filter(|&it| now.is_none_or(|now| it < now)).last();
            }
            _ if pages < 2 => {}
            (Navigation::NextPage, _) => {
                (self.focus, self.placing.page) = (None, (page + 1) % pages)
            }
            (Navigation::PreviousPage, _) => {
                (self.focus, self.placing.page) = (None, (page + pages - 1) % pages);
            }
        }
    }

    /// The frame with the result and the message below it. They stay blank until a reveal is over.
    pub fn compose(&mut self, scene: &Scene, message: &[String], now: &Moment) -> Picture {
        let Moment { size, reveal, ref line } = *now;
        self.focus = self.focus.filter(|&board| scene.view.open_boards().any(|it| it == board));
        let is_guess = scene.takes_guesses && after_command_mark(line).is_none();
        let live = Live {
            typed: line.split_whitespace().next_back().filter(|_| is_guess).unwrap_or_default(),
            focus: self.focus,
            page: self.placing.page,
            shows_known: scene.shows_known,
        };
        let above = |below: usize| Size {
            rows: size.rows.saturating_sub(1 + below.max(MESSAGE_ROWS)),
            ..size
        };
        let mut below = fitted(scene.result(size.columns).iter().chain(message), size);
        if reveal.is_some() {
            below = vec![String::new(); if scene.is_over() { 1 } else { height(&below, size) }];
        }
        let (room, is_result) = (above(height(&below, size)), scene.is_over() && reveal.is_none());
        // At the end the boards stay as they were played, unless the result needs their room.
        let frame = Frame { live: Some(live), ..scene.frame() };
        // Until the last tile has turned, nothing shows that the guess has ended the game.
        let turning = Frame { reveal, is_over: is_result, ..frame };
        let (mut lines, mut placing) =
            scene.painter.placed_frame(&turning, if is_result { above(1) } else { room });
        if lines.len() > room.rows {
            (lines, placing) =
                scene.painter.placed_frame(&Frame { keyboard: false, ..frame }, room);
        }
        self.placing = placing;
        lines.extend((is_result && lines.len() + 1 < room.rows).then(String::new));
        let widest = below.iter().map(|line| display_width(line)).max().unwrap_or(0);
        let margin = if size.columns > WIDE { placing.margin } else { 0 };
        let indent = " ".repeat(margin.min(size.columns.saturating_sub(widest)));
        lines.extend(below.iter().map(|line| format!("{indent}{line}").trim_end().to_owned()));
        Picture { lines, margin }
    }
}

/// At least one line, and no more than leave a row for the prompt.
fn fitted<'a>(lines: impl Iterator<Item = &'a String>, size: Size) -> Vec<String> {
    // The terminal may have shrunk since the message was written.
    let fit = |line: &String| match display_width(line) > size.columns {
        true => wrap(line, size.columns),
        false => vec![line.clone()],
    };
    let mut lines: Vec<_> = lines.flat_map(fit).collect();
    lines.resize(lines.len().max(1), String::new());
    // In a tiny terminal the newest words matter most.
    while lines.len() > 1 && height(&lines, size) >= size.rows {
        lines.remove(0);
    }
    lines
}

/// A text that is read a screen at a time.
pub(super) struct Pager<'a> {
    lines: &'a [String],
    /// The first line of each page that has been turned, and of this one.
    starts: Vec<usize>,
    /// The line after this page.
    end: usize,
}

impl<'a> Pager<'a> {
    pub fn new(lines: &'a [String]) -> Self {
        Self { lines, starts: Vec::new(), end: 0 }
    }

    pub fn has_more(&self) -> bool {
        self.end < self.lines.len()
    }

    pub fn step(&mut self, step: Navigation) {
        match step {
            Navigation::NextPage if self.has_more() && self.starts.last() != Some(&self.end) => {
                self.starts.push(self.end)
            }
            Navigation::PreviousPage => drop(self.starts.pop()),
            _ => {}
        }
    }

    /// As many lines as fit, and a footer that says what Enter does.
    pub fn compose(&mut self, scene: &Scene, size: Size) -> Picture {
        let start = self.starts.last().copied().unwrap_or(0);
        let (lines, room) = (&self.lines[start..], size.rows.saturating_sub(2));
        let fits = |&count: &usize| height(&lines[..count], size) <= room;
        let count = (1..=lines.len()).take_while(fits).last().unwrap_or(1).min(lines.len());
        self.end = start + count;
        let footer = match (self.has_more(), scene.is_over()) {
            (true, _) => "Enter: more",
            (false, false) => "Enter: back to the game",
            (false, true) => "Enter: next game",
        };
        let mut page = lines[..count].to_vec();
        page.extend((height(&page, size) < room).then(String::new));
        page.push(scene.painter.paint(Tone::Dim, footer));
        Picture { lines: page, margin: 0 }
    }
}
