//! Paints the game in place.
//!
//! It uses the ordinary screen and never hides the cursor, so that a process that is killed
//! outright leaves nothing to undo, and the last frame stays in sight.

use std::fmt::Write;
use std::io;

use textwrap::core::display_width;

use super::draft::Draft;
use super::editor::{Editor, Typed};
use crate::render::{Size, Tone};
use crate::repl::output::{Reply, wrap};
use crate::repl::scene::Scene;
use crate::repl::terminal::{PROMPT, terminal_size, write, write_lines};
use crate::text::printable;

const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";
const ERASE_LINE: &str = "\x1b[2K";
const ERASE_BELOW: &str = "\x1b[J";
/// A reveal takes at most this many ticks, however long the word.
const REVEAL_STEPS: usize = 5;
/// Kept below the frame even when empty, so that short messages do not move it.
const MESSAGE_ROWS: usize = 2;

#[derive(Default)]
pub(super) struct Screen {
    /// Whether what was on the screen before has been scrolled out of harm's way.
    is_taken: bool,
    shows_page: bool,
}

fn size() -> Size {
    terminal_size().unwrap_or(Size { columns: 80, rows: 24 })
}

/// The rows that lines take once the terminal has wrapped them.
fn height(lines: &[String], size: Size) -> usize {
    lines.iter().map(|line| display_width(line).div_ceil(size.columns).max(1)).sum()
}

impl Screen {
    pub(super) fn shows_boards(&self) -> bool {
        self.is_taken && !self.shows_page
    }

    pub(super) fn ask(
        &mut self,
        editor: &mut Editor,
        scene: &Scene,
        reply: Reply,
    ) -> io::Result<Option<String>> {
        let Reply { mut lines, is_page, reveals, .. } = reply;
        self.shows_page = is_page || (height(&lines, size()) > size().rows / 2 && lines.len() > 3);
        while self.shows_page {
            let (page, rest) = page(scene, &lines, size());
            match self.wait(editor, |_, _| page.clone(), 0)? {
                Some(line) if line.trim().is_empty() && !rest.is_empty() => lines = rest,
                typed => return Ok(typed),
            }
        }
        let tiles = if reveals { scene.view.list().length() } else { 0 };
        self.wait(editor, |reveal, size| compose(scene, &lines, reveal, size), tiles)
    }

    pub(super) fn close(&mut self, scene: &Scene, reply: Reply) -> io::Result<()> {
        write(&(paint_rows(&compose(scene, &[], None, size()), size()) + ERASE_BELOW))?;
        write_lines(&reply.lines)
    }

    /// Keeps a picture on the screen until a line is typed, first turning over `tiles` tiles.
    fn wait(
        &mut self,
        editor: &mut Editor,
        picture: impl Fn(Option<usize>, Size) -> Vec<String>,
        tiles: usize,
    ) -> io::Result<Option<String>> {
        let mut steps = (0..tiles).step_by(tiles.div_ceil(REVEAL_STEPS).max(1));
        loop {
            let (mut painted, mut reveal) = (size(), steps.next());
            if !std::mem::replace(&mut self.is_taken, true) {
                write(&"\n".repeat(painted.rows - 1))?;
            }
            let first = picture(reveal, painted);
            write(&(paint_rows(&first, painted) + ERASE_BELOW))?;
            // A terminal that cannot be written to ends the read as well.
            let typed = editor.read(|draft| {
                if size() != painted {
                    (painted, reveal) = (size(), None);
                    write(&(paint_rows(&picture(None, painted), painted) + &prompt(draft))).ok();
                } else if reveal.is_some() {
                    reveal = steps.next();
                    let next = picture(reveal, painted);
                    let rows = paint_rows(&next, painted);
                    // The prompt moves only when the result takes the keyboard's place.
                    if height(&next, painted) == height(&first, painted) {
                        write(&format!("{SAVE_CURSOR}{rows}{RESTORE_CURSOR}")).ok();
                    } else {
                        write(&(rows + &prompt(draft))).ok();
                    }
                }
            })?;
            steps.by_ref().for_each(drop);
            match typed {
                Typed::Line(line) => return Ok(Some(line)),
                Typed::Leave => return Ok(None),
                Typed::Redraw => {}
                Typed::Resumed => self.is_taken = false,
            }
        }
    }
}

/// The frame with the result and the message below it. They stay blank until a reveal is over.
fn compose(scene: &Scene, message: &[String], reveal: Option<usize>, size: Size) -> Vec<String> {
    let above =
        |below: usize| Size { rows: size.rows.saturating_sub(1 + below.max(MESSAGE_ROWS)), ..size };
    if scene.is_over() && reveal.is_some() {
        return [scene.frame(reveal, above(1)), vec![String::new()]].concat();
    }
    // The terminal may have shrunk since the message was written.
    let fit = |line: &String| match display_width(line) > size.columns {
        true => wrap(line, size.columns),
        false => vec![line.clone()],
    };
    let mut below: Vec<_> =
        scene.result(size.columns).iter().chain(message).flat_map(fit).collect();
    below.resize(below.len().max(1), String::new());
    // In a tiny terminal the newest words matter most.
    while below.len() > 1 && height(&below, size) >= size.rows {
        below.remove(0);
    }
    let rows_below = height(&below, size);
    let room = above(rows_below);
    if !scene.is_over() {
        let below = if reveal.is_some() { vec![String::new(); rows_below] } else { below };
        return [scene.frame(reveal, room), below].concat();
    }
    // The boards stay as they were played, unless the result needs their room.
    let mut lines = scene.frame(None, above(1));
    if lines.len() > room.rows {
        lines = scene.without_keyboard(room);
    }
    lines.extend((lines.len() + 1 < room.rows).then(String::new));
    lines.extend(below);
    lines
}

/// As many lines as fit, with a word on what Enter does; and the lines left over.
fn page(scene: &Scene, lines: &[String], size: Size) -> (Vec<String>, Vec<String>) {
    let room = size.rows.saturating_sub(2);
    let fits = |&count: &usize| height(&lines[..count], size) <= room;
    let count = (1..=lines.len()).take_while(fits).last().unwrap_or(1).min(lines.len());
    let (mut page, rest) = (lines[..count].to_vec(), lines[count..].to_vec());
    let footer = match (rest.is_empty(), scene.is_over()) {
        (false, _) => "Enter: more",
        (true, false) => "Enter: back to the game",
        (true, true) => "Enter: next game",
    };
    page.extend((height(&page, size) < room).then(String::new));
    page.push(scene.painter.paint(Tone::Dim, footer));
    (page, rest)
}

/// What writes `lines` from the top of the screen and leaves the cursor below them. Each row is
/// erased just before it is written, which neither flickers nor fills the scrollback.
fn paint_rows(lines: &[String], size: Size) -> String {
    let mut text = String::new();
    let mut row = 1;
    for line in lines {
        let end = row + height(std::slice::from_ref(line), size);
        for row in (row..end).rev() {
            write!(text, "\x1b[{row}H{ERASE_LINE}").ok();
        }
        text.push_str(line);
        row = end;
    }
    // Only a line that is taller than the screen gets this far, and it has scrolled.
    text + &if row > size.rows { "\r\n".to_owned() } else { format!("\x1b[{row}H") }
}

/// The prompt as the editor last drew it.
fn prompt(draft: &Draft) -> String {
    let (before, after) = draft.text();
    let (before, after) = (printable(&before), printable(&after));
    format!("{ERASE_BELOW}{PROMPT}{before}{SAVE_CURSOR}{after}{RESTORE_CURSOR}")
}
