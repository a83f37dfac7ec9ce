//! Draws a terminal's screen as SVG.

use std::fmt::Write;

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use maud::html;
use vt100::{Cell, Color, Screen};

const CELL_WIDTH: u32 = 12;
const CELL_HEIGHT: u32 = 24;
const BASELINE: u32 = 19;
const MARGIN: u32 = 24;
const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

/// The colours of a terminal where a program has set none.
#[derive(Clone, Copy)]
pub struct Terminal {
    background: RgbColor,
    text: RgbColor,
}

pub const DARK: Terminal =
    Terminal { background: RgbColor(0x15, 0x17, 0x1c), text: RgbColor(0xe2, 0xe4, 0xe8) };

pub const LIGHT: Terminal =
    Terminal { background: RgbColor(0xff, 0xff, 0xff), text: RgbColor(0x1c, 0x1e, 0x22) };

/// The whole picture, with the cursor where the program left it.
pub fn draw(screen: &Screen, terminal: Terminal) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let mut picture = Picture::default();
    for row in 0..rows {
        for column in 0..columns {
            if let Some(cell) = screen.cell(row, column) {
                picture.add(cell, corner(row, column), terminal);
            }
        }
    }
    if !screen.hide_cursor() {
        let (row, column) = screen.cursor_position();
        picture.fill(corner(row, column), (2, CELL_HEIGHT), terminal.text);
    }
    let (right, bottom) = corner(rows, columns);
    let (width, height) = (right + MARGIN, bottom + MARGIN);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox=(format!("0 0 {width} {height}")) {
            rect width=(width) height=(height) rx="12" fill=(hex(terminal.background)) {}
            g shape-rendering="crispEdges" {
                @for (color, path) in &picture.fills { path fill=(hex(*color)) d=(path) {} }
            }
            g font-family=(FONTS) font-size="19" text-anchor="middle" {
                @for glyph in &picture.glyphs {
                    text x=(glyph.x) y=(glyph.y) fill=(hex(glyph.color))
                        font-weight=[glyph.bold.then_some("bold")]
                        opacity=[glyph.dim.then_some("0.55")] { (glyph.text) }
                }
            }
        }
    };
    svg.into_string() + "\n"
}

#[derive(Default)]
struct Picture {
    /// One path for each colour. No two of their rectangles overlap.
    fills: Vec<(RgbColor, String)>,
    glyphs: Vec<Glyph>,
}

struct Glyph {
    text: String,
    x: u32,
    y: u32,
    color: RgbColor,
    bold: bool,
    dim: bool,
}

impl Picture {
    fn add(&mut self, cell: &Cell, (x, y): (u32, u32), terminal: Terminal) {
        if cell.is_wide_continuation() {
            return;
        }
        let mut ink = rgb(cell.fgcolor()).unwrap_or(terminal.text);
        let mut paper = rgb(cell.bgcolor()).unwrap_or(terminal.background);
        if cell.inverse() {
            (ink, paper) = (paper, ink);
        }
        let width = CELL_WIDTH * if cell.is_wide() { 2 } else { 1 };
        let (half, height) = (width / 2, CELL_HEIGHT);
        let mut fill = |corner, size, color| {
            if color != terminal.background {
                self.fill(corner, size, color);
            }
        };
        // Terminals draw block characters themselves, because fonts leave gaps between them.
        let mut stack = |eighths: u32, upper, lower| {
            let split = height * eighths / 8;
            fill((x, y), (width, split), upper);
            fill((x, y + split), (width, height - split), lower);
        };
        match cell.contents() {
            "▀" => stack(4, ink, paper),
            "▂" => stack(6, paper, ink),
            "▄" => stack(4, paper, ink),
            "▆" => stack(2, paper, ink),
            "█" => fill((x, y), (width, height), ink),
            side @ ("▌" | "▐") => {
                let (left, right) = if side == "▌" { (ink, paper) } else { (paper, ink) };
                fill((x, y), (half, height), left);
                fill((x + half, y), (half, height), right);
            }
            "" | " " => fill((x, y), (width, height), paper),
            text => {
                fill((x, y), (width, height), paper);
                self.glyphs.push(Glyph {
                    text: text.to_owned(),
                    x: x + half,
                    y: y + BASELINE,
                    color: ink,
                    bold: cell.bold(),
                    dim: cell.dim(),
                });
            }
        }
    }

    fn fill(&mut self, (x, y): (u32, u32), (width, height): (u32, u32), color: RgbColor) {
        let known = self.fills.iter().position(|(other, _)| *other == color);
        let index = known.unwrap_or_else(|| {
            self.fills.push((color, String::new()));
            self.fills.len() - 1
        });
        let _ = write!(self.fills[index].1, "M{x} {y}h{width}v{height}h-{width}z");
    }
}

fn corner(row: u16, column: u16) -> (u32, u32) {
    (MARGIN + u32::from(column) * CELL_WIDTH, MARGIN + u32::from(row) * CELL_HEIGHT)
}

fn rgb(color: Color) -> Option<RgbColor> {
    match color {
        Color::Default => None,
        Color::Idx(index) => Some(anstyle_lossy::xterm_to_rgb(Ansi256Color(index), VGA)),
        Color::Rgb(red, green, blue) => Some(RgbColor(red, green, blue)),
    }
}

fn hex(RgbColor(red, green, blue): RgbColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
