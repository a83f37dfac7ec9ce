//! Paints the game in place: the boards with a message below them, or a page of text.
//!
//! It uses the ordinary screen and never hides the cursor, so that a process that is killed
//! outright leaves nothing to undo, and the last frame stays in sight.

use std::fmt::Write;
use std::io;
use std::time::Instant;

use textwrap::core::display_width;

use super::editor::{Draft, Editor, Navigation, TICK, Typed};
use crate::repl::line::after_command_mark;
use crate::repl::output::{Reply, terminal_size, wrap, write};
use crate::repl::scene::Scene;
use polydle_core::text::printable;
use polydle_view::{Frame, Live, Placing, Size, Tone};

const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";
const ERASE_LINE: &str = "\x1b[2K";
const ERASE_BELOW: &str = "\x1b[J";
/// A reveal takes at most this many ticks, however long the word.
const REVEAL_STEPS: usize = 5;

#[derive(Default)]
pub(super) struct Screen {
    /// Whether the terminal's earlier output has been scrolled up, so that painting keeps it.
    has_scrolled: bool,
    shows_page: bool,
    viewport: Viewport,
}

fn size() -> Size {
    terminal_size().unwrap_or(Size { columns: 80, rows: 24 })
}

impl Screen {
    pub fn ask(
        &mut self,
        editor: &mut Editor,
        scene: &Scene,
        reply: Reply,
    ) -> io::Result<Option<String>> {
        let Reply { lines, is_page, reveals, opens_game } = reply;
        if opens_game {
            self.viewport = Viewport::default();
        }
        self.shows_page = is_page || (height(&lines, size()) > size().rows / 2 && lines.len() > 3);
        let mut pager = Pager { lines: &lines, starts: Vec::new(), end: 0 };
        while self.shows_page {
            let picture = |steps: &[Navigation], now: &Moment| {
                steps.iter().for_each(|&step| pager.step(step));
                pager.compose(scene, now.size)
            };
            match wait(editor, &mut self.has_scrolled, picture, 0)? {
                Some(line) if line.trim().is_empty() && pager.has_more() => {
                    pager.step(Navigation::NextPage)
                }
                typed => return Ok(typed),
            }
        }
        let picture = |steps: &[Navigation], now: &Moment| {
            steps.iter().for_each(|&step| self.viewport.step(scene, step));
            self.viewport.compose(scene, &lines, now)
        };
        let tiles = if reveals { scene.view.list().length() } else { 0 };
        wait(editor, &mut self.has_scrolled, picture, tiles)
    }

    /// Paints the boards without a message or a prompt, if they are what is shown.
    pub fn paint_final_frame(&mut self, scene: &Scene) -> io::Result<()> {
        if !self.has_scrolled || self.shows_page {
            return Ok(());
        }
        let now = Moment { size: size(), reveal: None, line: String::new() };
        let lines = self.viewport.compose(scene, &[], &now).lines;
        write(&(paint_rows(&lines, &[], now.size) + ERASE_BELOW))
    }
}

/// Keeps a picture on the screen until a line is typed, first turning over `tiles` tiles.
fn wait(
    editor: &mut Editor,
    has_scrolled: &mut bool,
    mut picture: impl FnMut(&[Navigation], &Moment) -> Picture,
    tiles: usize,
) -> io::Result<Option<String>> {
    let mut reveals = (0..tiles).step_by(tiles.div_ceil(REVEAL_STEPS).max(1));
    loop {
        let mut then =
            Moment { size: size(), reveal: reveals.next(), line: editor.draft.text().concat() };
        if !std::mem::replace(has_scrolled, true) {
            write(&"\n".repeat(then.size.rows - 1))?;
        }
        let Picture { lines: mut shown, margin } = picture(&[], &then);
        editor.draft.set_margin(margin);
        let mut turned_at = Instant::now();
        write(&(paint_rows(&shown, &[], then.size) + ERASE_BELOW))?;
        let mut needs_repaint = false;
        // A terminal that cannot be written to ends the read as well.
        let typed = editor.read(|draft| {
            let mut now = Moment { size: size(), reveal: then.reveal, line: draft.text().concat() };
            let is_resized = now.size != then.size;
            if is_resized || turned_at.elapsed() >= TICK {
                now.reveal = now.reveal.and(reveals.next()).filter(|_| !is_resized);
                turned_at = Instant::now();
            }
            // A line that runs off the foot of the screen moves every row.
            let typed = format!("{}{} ", draft.prompt(), now.line);
            let typed: Vec<_> = typed.split('\n').map(str::to_owned).collect();
            if !is_resized && height(&shown, now.size) + height(&typed, now.size) > now.size.rows {
                needs_repaint = true;
                return;
            }
            let steps = draft.take_steps();
            if now == then && steps.is_empty() && !needs_repaint {
                return;
            }
            let Picture { lines: next, margin } = picture(&steps, &now);
            let has_new_margin = draft.set_margin(margin);
            let is_moved = needs_repaint || is_resized || has_new_margin;
            // On a resize the editor may yet draw its old prompt over the new one.
            needs_repaint = is_resized && has_new_margin;
            if is_moved || height(&next, now.size) != height(&shown, now.size) {
                write(&(paint_rows(&next, &[], now.size) + &prompt(draft))).ok();
            } else if next != shown {
                let rows = paint_rows(&next, &shown, now.size);
                write(&format!("{SAVE_CURSOR}{rows}{RESTORE_CURSOR}")).ok();
            }
            (shown, then) = (next, now);
        })?;
        reveals.by_ref().for_each(drop);
        // Keys that came just before Enter still count.
        if let steps @ [_, ..] = &editor.draft.take_steps()[..] {
            picture(steps, &then);
        }
        match typed {
            Typed::Line(line) => return Ok(Some(line)),
            Typed::Cancel | Typed::End => return Ok(None),
            Typed::Redraw => {}
            Typed::Resumed => *has_scrolled = false,
        }
    }
}

/// The escape sequences that write `lines` from the top of the screen, over those `shown`, and leave the cursor below
/// them. Each row is erased just before it is written, which neither flickers nor fills the
/// scrollback.
fn paint_rows(lines: &[String], shown: &[String], size: Size) -> String {
    let is_aligned = [lines, shown].iter().all(|it| height(it, size) == it.len());
    let mut text = String::new();
    let mut row = 1;
    for (index, line) in lines.iter().enumerate() {
        let end = row + height(std::slice::from_ref(line), size);
        if !is_aligned || shown.get(index) != Some(line) {
            for row in (row..end).rev() {
                write!(text, "\x1b[{row}H{ERASE_LINE}").ok();
            }
            text.push_str(line);
        }
        row = end;
    }
    // Only a line that is taller than the screen gets this far, and it has scrolled.
    text + &if row > size.rows { "\r\n".to_owned() } else { format!("\x1b[{row}H") }
}

/// The prompt, and the line as the editor last drew it.
fn prompt(draft: &Draft) -> String {
    let [before, after] = draft.text().map(|text| printable(&text).into_owned());
    format!("{ERASE_BELOW}{}{before}{SAVE_CURSOR}{after}{RESTORE_CURSOR}", draft.prompt())
}

/// Kept below the frame even when empty, so that short messages do not move it.
const MESSAGE_ROWS: usize = 2;
/// In a wider terminal, messages and the prompt stand under the frame, and not at the far left.
const WIDE: usize = 100;

/// The rows that lines take once the terminal has wrapped them.
fn height(lines: &[String], size: Size) -> usize {
    lines.iter().map(|line| display_width(line).div_ceil(size.columns).max(1)).sum()
}

/// What a picture depends on, besides the game.
#[derive(Clone, PartialEq, Eq)]
struct Moment {
    size: Size,
    /// How many tiles of the newest guess have been turned over, while that is going on.
    reveal: Option<usize>,
    /// The line being typed.
    line: String,
}

/// The lines above the prompt, and the prompt's indent.
struct Picture {
    lines: Vec<String>,
    margin: usize,
}

/// Which of the boards the player has turned to. It lasts from guess to guess.
#[derive(Default)]
struct Viewport {
    focus: Option<usize>,
    placing: Placing,
}

impl Viewport {
    /// Cycles the keyboard through all boards and each open one, or cycles the pages.
    fn step(&mut self, scene: &Scene, step: Navigation) {
        let mut open = scene.view.open_boards().filter(|_| scene.view.open_boards().count() > 1);
        let (Placing { page, pages, .. }, now) = (self.placing, self.focus);
        (self.focus, self.placing.page) = match step {
            Navigation::NextBoard => (open.find(|&it| Some(it) > now), page),
            Navigation::PreviousBoard => {
                (open.filter(|&it| now.is_none_or(|now| it < now)).last(), page)
            }
            _ if pages < 2 => return,
            Navigation::NextPage => (None, (page + 1) % pages),
            Navigation::PreviousPage => (None, (page + pages - 1) % pages),
        };
    }

    /// The frame with the result and the message below it. They stay blank until a reveal is over.
    fn compose(&mut self, scene: &Scene, message: &[String], now: &Moment) -> Picture {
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
struct Pager<'a> {
    lines: &'a [String],
    /// The first line of each page that has been turned, and of this one.
    starts: Vec<usize>,
    /// The line after this page.
    end: usize,
}

impl Pager<'_> {
    fn has_more(&self) -> bool {
        self.end < self.lines.len()
    }

    fn step(&mut self, step: Navigation) {
        match step {
            Navigation::NextPage if self.has_more() && self.starts.last() != Some(&self.end) => {
                self.starts.push(self.end)
            }
            Navigation::PreviousPage => drop(self.starts.pop()),
            _ => {}
        }
    }

    /// As many lines as fit, and a footer that says what Enter does.
    fn compose(&mut self, scene: &Scene, size: Size) -> Picture {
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
