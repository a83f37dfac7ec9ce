//! A theme as one terminal can show it.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;

use anstyle::{AnsiColor, Color as Paint, Style};

use super::Depth;
use super::line::{StyledLine, finish};
use super::theme::{Face, Hooks, Look, Manner, Occasion, Progress, Theme, TileFacts, TileLook};
use polydle_core::game::{Color, View};

/// The voices of running text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Dim,
    Strong,
    Good,
    Bad,
    Accent,
}

/// Draws games in a theme. If the theme fails, the default takes over for good.
pub struct Painter {
    chosen: Theme,
    fallback: OnceCell<Theme>,
    built_in: BuiltInLook,
    failure: Cell<Option<String>>,
    pub(super) depth: Depth,
}

/// Gives the look that stands in: the default for tiles, or the one for marks.
type BuiltInLook = fn(Manner) -> Look;

/// The theme in the colours that a terminal has. With none, tiles become marks.
fn fit(chosen: Theme, depth: Depth, built_in: BuiltInLook) -> Theme {
    let mut look = chosen.look.clone();
    let lacks_color = look.manner == Manner::Tiles && depth == Depth::None;
    let Theme { look: shown, hooks } =
        if lacks_color { built_in(Manner::Marks).into() } else { chosen };
    look.manner = shown.manner;
    for (face, shown) in [
        (&mut look.green, shown.green),
        (&mut look.yellow, shown.yellow),
        (&mut look.gray, shown.gray),
        (&mut look.untried, shown.untried),
    ] {
        let fit = |paint| depth.fit(paint).unwrap_or(paint);
        // Share text is pasted elsewhere, so it keeps the squares that were chosen.
        let square = std::mem::take(&mut face.square);
        *face = Face { fill: fit(shown.fill), ink: fit(shown.ink), square, ..shown };
    }
    let has_color = look.manner == Manner::Tiles;
    for paint in [&mut look.dim, &mut look.accent, &mut look.good, &mut look.bad] {
        *paint = paint.filter(|_| has_color).and_then(|paint| depth.fit(paint));
    }
    Theme { look, hooks }
}

impl Painter {
    /// A theme that did not load gives way to the default, and is reported like any other failure.
    pub fn new(theme: Result<Theme, impl Display>, depth: Depth, built_in: BuiltInLook) -> Self {
        let failure = Cell::new(theme.as_ref().err().map(report));
        let chosen = fit(theme.unwrap_or_else(|_| built_in(Manner::Tiles).into()), depth, built_in);
        Self { chosen, fallback: OnceCell::new(), built_in, failure, depth }
    }

    /// Why the default theme has taken over. Only the first call after a failure has it.
    pub fn take_failure(&self) -> Option<String> {
        self.failure.take()
    }

    /// Whether the theme is for a screen reader, which wants transcripts and no repainting.
    pub fn is_spoken(&self) -> bool {
        self.look().manner == Manner::Spoken
    }

    /// What the theme calls a colour.
    pub(crate) fn color_name(&self, color: Color) -> &str {
        &self.look().face(color).name
    }

    /// `text`, which must be safe for a terminal, in a tone.
    pub fn paint(&self, tone: Tone, text: &str) -> String {
        let style = self.style(tone);
        format!("{style}{text}{style:#}")
    }

    /// A message as the theme words it, in the tone that suits it.
    pub fn say(&self, event: Occasion, view: &View, text: &str) -> String {
        self.paint(tone_of(event), &self.reword(event, view, text))
    }

    /// Text on one of the tiles' colours, in a theme that has them.
    pub fn swatch(&self, color: Color, text: &str) -> String {
        let face = self.look().face(color);
        let style = if self.has_tiles() { lettering(face.ink, face.fill) } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    pub fn bar(&self, cells: usize, highlighted: bool) -> String {
        let (style, cell) = match (self.has_tiles(), highlighted) {
            (true, true) => (self.look().green.fill.on_default(), "▆"),
            (true, false) => (self.style(Tone::Dim), "▆"),
            (false, true) => (Style::new(), "#"),
            (false, false) => (Style::new(), "="),
        };
        StyledLine::styled(style, &cell.repeat(cells)).to_string()
    }

    pub fn look(&self) -> &Look {
        &self.theme().look
    }

    pub fn has_tiles(&self) -> bool {
        self.look().manner == Manner::Tiles
    }

    pub fn style(&self, tone: Tone) -> Style {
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

    pub(super) fn text(&self, tone: Tone, text: &str) -> StyledLine {
        StyledLine::styled(self.style(tone), text)
    }

    /// A tile's colour as that of text. Yellow cannot be read on a light background, which a theme
    /// is taken to have if its gray tiles have dark letters.
    pub(super) fn ink(&self, color: Color) -> Style {
        let look = self.look();
        let on_gray = anstyle_lossy::color_to_rgb(look.gray.ink, anstyle_lossy::palette::VGA);
        if !self.has_tiles() || color == Color::Yellow && on_gray.g() < 128 {
            return self.style(Tone::Strong);
        }
        look.face(color).fill.on_default().bold()
    }

    pub fn reword(&self, event: Occasion, view: &View, text: &str) -> String {
        let (guesses, boards) = (view.history().len(), view.boards().len());
        let solved = view.boards().iter().filter(|board| board.is_solved()).count();
        let progress = Progress { guesses, guesses_left: view.guesses_left(), boards, solved };
        let reworded = self.call(|hooks| hooks.message(event, progress, text));
        reworded.unwrap_or_else(|| text.to_owned())
    }

    /// Without a tile hook, drawing a frame runs none of the theme's code and cannot fail.
    pub fn has_tile_hook(&self) -> bool {
        self.call(|hooks| Ok(hooks.has_tile_hook()))
    }

    /// What the tile hook changes, in colours that can be shown.
    pub(super) fn tile_look(&self, tile: TileFacts) -> TileLook {
        let TileLook { fill, ink, letter } = self.call(|hooks| hooks.tile(tile));
        let fit = |paint: Option<Paint>| self.depth.fit(paint?);
        TileLook { fill: fit(fill), ink: fit(ink), letter }
    }

    /// Draws something with tiles in it; a second time if the theme fails halfway.
    pub(super) fn picture(&self, width: usize, draw: impl Fn() -> Vec<StyledLine>) -> Vec<String> {
        let had_failed = self.fallback.get().is_some();
        self.theme().hooks.iter().for_each(|hooks| hooks.begin_picture());
        let lines = draw();
        finish(if self.fallback.get().is_some() == had_failed { lines } else { draw() }, width)
    }

    fn theme(&self) -> &Theme {
        self.fallback.get().unwrap_or(&self.chosen)
    }

    /// The default value if the theme has no hooks, or they fail.
    fn call<T: Default>(&self, hook: impl FnOnce(&dyn Hooks) -> Result<T, String>) -> T {
        let Some(hooks) = &self.theme().hooks else { return T::default() };
        hook(hooks.as_ref()).unwrap_or_else(|error| {
            self.failure.set(Some(report(error)));
            let default = (self.built_in)(Manner::Tiles).into();
            self.fallback.get_or_init(|| fit(default, self.depth, self.built_in));
            T::default()
        })
    }
}

pub(super) fn tone_of(event: Occasion) -> Tone {
    match event {
        Occasion::Start => Tone::Plain,
        Occasion::Solved | Occasion::Won => Tone::Good,
        Occasion::Refused | Occasion::Lost => Tone::Bad,
    }
}

/// The style of a letter on a tile.
pub(super) fn lettering(ink: Paint, fill: Paint) -> Style {
    // Many terminals show bold black as gray.
    if ink == AnsiColor::Black.into() { ink.on(fill) } else { ink.on(fill).bold() }
}

fn report(error: impl Display) -> String {
    format!("the theme failed, so the default takes over\n{error}")
}
