//! Paints the game in place.
//!
//! It uses the ordinary screen and never hides the cursor, so that a process that is killed
//! outright leaves nothing to undo, and the last frame stays in sight.

use std::fmt::Write;
use std::io;
use std::time::Instant;

use super::editor::{Draft, Editor, Navigation, TICK, Typed};
use super::viewport::{Moment, Pager, Picture, Viewport, height};
use crate::repl::output::Reply;
use crate::repl::scene::Scene;
use crate::repl::terminal::{terminal_size, write};
use polydle_core::text::printable;
use polydle_view::Size;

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
        let mut pager = Pager::new(&lines);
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
