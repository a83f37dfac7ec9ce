//! A theme as one terminal can show it.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;

use anstyle::{AnsiColor, Color as Paint, Style};

use super::line::{Line, finish};
use super::{Depth, Event};
use crate::game::{Color, View};
use crate::script::ScriptError;
use crate::script::theme::{Face, Look, Manner, Progress, Theme, TileFacts, TileLook};

/// The voices of running text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Dim,
    Strong,
    Good,
    Bad,
    Accent,
}

/// Draws games in a theme. If the theme fails, the default takes over for good.
pub(crate) struct Painter {
    chosen: Dress,
    fallback: OnceCell<Dress>,
    failure: Cell<Option<String>>,
    depth: Depth,
}

/// A theme, and its look fitted to the terminal.
struct Dress {
    theme: Theme,
    look: Look,
}

impl Dress {
    fn new(chosen: Theme, depth: Depth) -> Self {
        let mut look = chosen.look().clone();
        let needs_color = look.manner == Manner::Tiles;
        let theme = if needs_color && depth == Depth::None { Theme::mono() } else { chosen };
        let worn = theme.look();
        look.manner = worn.manner;
        for (face, worn) in [
            (&mut look.green, &worn.green),
            (&mut look.yellow, &worn.yellow),
            (&mut look.gray, &worn.gray),
            (&mut look.untried, &worn.untried),
        ] {
            let fit = |paint| depth.fit(paint).unwrap_or(paint);
            // Share text is pasted elsewhere, so it keeps the squares that were chosen.
            let square = std::mem::take(&mut face.square);
            *face = Face { fill: fit(worn.fill), ink: fit(worn.ink), square, ..worn.clone() };
        }
        let has_color = look.manner == Manner::Tiles;
        for paint in [&mut look.dim, &mut look.accent, &mut look.good, &mut look.bad] {
            *paint = paint.filter(|_| has_color).and_then(|paint| depth.fit(paint));
        }
        Self { theme, look }
    }
}

impl Painter {
    /// A theme that did not load gives way to the default, and is reported like any other failure.
    pub(crate) fn new(theme: Result<Theme, impl Display>, depth: Depth) -> Self {
        let (theme, failure) = match theme {
            Ok(theme) => (theme, None),
            Err(error) => (Theme::classic(), Some(report(error))),
        };
        let chosen = Dress::new(theme, depth);
        Self { chosen, fallback: OnceCell::new(), failure: Cell::new(failure), depth }
    }

    /// Why the default theme has taken over. Only the first call after a failure has it.
    pub(crate) fn take_failure(&self) -> Option<String> {
        self.failure.take()
    }

    /// Whether the theme is for a screen reader, which wants transcripts and no repainting.
    pub(crate) fn is_spoken(&self) -> bool {
        self.look().manner == Manner::Spoken
    }

    /// What the theme calls a colour.
    pub(crate) fn color_name(&self, color: Color) -> &str {
        &self.look().face(color).name
    }

    /// `text`, which must be safe for a terminal, in a tone.
    pub(crate) fn paint(&self, tone: Tone, text: &str) -> String {
        let style = self.style(tone);
        format!("{style}{text}{style:#}")
    }

    /// A message as the theme words it, in the tone that suits it.
    pub(crate) fn say(&self, event: Event, view: &View, text: &str) -> String {
        self.paint(tone_of(event), &self.reword(event, view, text))
    }

    /// A bar of a chart.
    pub(crate) fn bar(&self, cells: usize, highlighted: bool) -> String {
        let (style, cell) = match (self.has_tiles(), highlighted) {
            (true, true) => (self.look().green.fill.on_default(), "▆"),
            (true, false) => (self.style(Tone::Dim), "▆"),
            (false, true) => (Style::new(), "#"),
            (false, false) => (Style::new(), "="),
        };
        Line::styled(style, &cell.repeat(if self.is_spoken() { 0 } else { cells })).to_string()
    }

    pub(super) fn look(&self) -> &Look {
        &self.dress().look
    }

    pub(super) fn has_tiles(&self) -> bool {
        self.look().manner == Manner::Tiles
    }

    pub(crate) fn style(&self, tone: Tone) -> Style {
        let look = self.look();
        match tone {
            _ if self.depth == Depth::None => Style::new(),
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            Tone::Dim => Style::new().fg_color(look.dim),
            Tone::Accent => Style::new().fg_color(look.accent).bold(),
            Tone::Good => Style::new().fg_color(look.good).bold(),
            Tone::Bad => Style::new().fg_color(look.bad).bold(),
        }
    }

    pub(super) fn text(&self, tone: Tone, text: &str) -> Line {
        Line::styled(self.style(tone), text)
    }

    /// The style of a letter on a tile.
    pub(super) fn lettering(ink: Paint, fill: Paint) -> Style {
        // Many terminals show bold black as gray.
        if ink == AnsiColor::Black.into() { ink.on(fill) } else { ink.on(fill).bold() }
    }

    pub(super) fn reword(&self, event: Event, view: &View, text: &str) -> String {
        let reworded = self.dress().theme.message(event, Progress::of(view), text);
        self.unless_failed(reworded).unwrap_or_else(|| text.to_owned())
    }

    /// Without one, drawing a frame runs none of the theme's code and cannot fail.
    pub(crate) fn has_tile_hook(&self) -> bool {
        self.dress().theme.has_tile_hook()
    }

    /// What the tile hook changes, in colours that can be shown.
    pub(super) fn tile_look(&self, tile: TileFacts) -> TileLook {
        let TileLook { fill, ink, letter } = self.unless_failed(self.dress().theme.tile(tile));
        let fit = |paint: Option<Paint>| self.depth.fit(paint?);
        TileLook { fill: fit(fill), ink: fit(ink), letter }
    }

    /// Draws something with tiles in it; a second time if the theme fails halfway.
    pub(super) fn picture(&self, columns: usize, draw: impl Fn() -> Vec<Line>) -> Vec<String> {
        let had_failed = self.fallback.get().is_some();
        self.dress().theme.begin_picture();
        let lines = draw();
        finish(if self.fallback.get().is_some() == had_failed { lines } else { draw() }, columns)
    }

    fn dress(&self) -> &Dress {
        self.fallback.get().unwrap_or(&self.chosen)
    }

    fn unless_failed<T: Default>(&self, result: Result<T, ScriptError>) -> T {
        result.unwrap_or_else(|error| {
            self.failure.set(Some(report(error)));
            self.fallback.get_or_init(|| Dress::new(Theme::classic(), self.depth));
            T::default()
        })
    }
}

pub(super) fn tone_of(event: Event) -> Tone {
    match event {
        Event::Start => Tone::Plain,
        Event::Solved | Event::Won => Tone::Good,
        Event::Refused | Event::Lost => Tone::Bad,
    }
}

fn report(error: impl Display) -> String {
    format!("the theme failed, so the default takes over\n{error}")
}
