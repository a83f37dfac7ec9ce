//! One row of tiles, at each size that tiles come in.

use anstyle::{Color as Paint, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use super::line::StyledLine;
use super::painter::lettering;
use super::theme::TileFacts;
use super::{Painter, Tone};
use polydle_core::game::{Color, Colors};
use polydle_core::words::{Tile, WordList};

/// From the smallest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TileSize {
    /// Only the letter.
    Tight,
    /// Neighbours share the column between them, half each: eight boards fit in 80 columns.
    Seamed,
    /// A column on each side of the letter.
    Wide,
    /// As wide, with a gap to the next tile.
    Spaced,
    /// Two lines for each row.
    Medium,
    /// Three lines for each row.
    Large,
}

impl TileSize {
    pub(super) fn height(self) -> usize {
        match self {
            Self::Large => 3,
            Self::Medium => 2,
            _ => 1,
        }
    }

    /// The columns taken by a row of `tiles` whose letters are `slot` columns wide.
    pub(super) fn width(self, tiles: usize, slot: usize) -> usize {
        tiles * (slot + 2 * self.margin()) + tiles.saturating_sub(1) * self.joint()
    }

    /// The least space that sets one board apart from the next.
    pub(super) fn gap(self) -> usize {
        match self {
            Self::Tight | Self::Seamed => 1,
            Self::Wide => 2,
            _ => 3,
        }
    }

    pub(super) fn margin(self) -> usize {
        match self {
            Self::Tight | Self::Seamed => 0,
            Self::Large => 2,
            _ => 1,
        }
    }

    fn joint(self) -> usize {
        usize::from(!matches!(self, Self::Tight | Self::Wide))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Chip {
    pub text: String,
    pub style: Style,
    pub brackets: [char; 2],
    /// Whether a tall tile with no fill has a line around it.
    pub is_outlined: bool,
}

impl Chip {
    /// Text on the terminal's own background.
    pub(super) fn bare(style: Style, text: &str) -> Self {
        Self { text: text.to_owned(), style, brackets: [' '; 2], is_outlined: false }
    }

    pub(super) fn outlined(style: Style, text: &str) -> Self {
        Self { is_outlined: true, ..Self::bare(style, text) }
    }

    fn fill(&self) -> Option<Paint> {
        self.style.get_bg_color()
    }

    /// An outline of two lines has no room for a letter inside it.
    fn has_outline(&self, size: TileSize) -> bool {
        self.is_outlined
            && (size == TileSize::Large || size == TileSize::Medium && self.text.is_empty())
    }

    fn middle(&self, size: TileSize, slot: usize) -> StyledLine {
        let text = centered(&self.text, slot);
        let [open, close] = self.brackets;
        let text = match size.margin() {
            0 => text,
            1 if self.has_outline(size) => format!("╰{}╯", "─".repeat(slot)),
            1 => format!("{open}{text}{close}"),
            _ if self.has_outline(size) => format!("│ {text} │"),
            _ => format!(" {open}{text}{close} "),
        };
        StyledLine::styled(self.style, &text)
    }

    /// The lines above and below the letter. Part blocks leave a thin gap to the next row.
    fn edges(&self, size: TileSize, width: usize) -> [StyledLine; 2] {
        let run = |style, text: &str| StyledLine::styled(style, &text.repeat(width));
        match (self.fill().map(Paint::on_default), size) {
            (Some(solid), TileSize::Large) => [run(solid, "▆"), run(solid.invert(), "▂")],
            (Some(solid), _) => [run(solid, "▂"), StyledLine::default()],
            (None, _) if self.has_outline(size) => [['╭', '╮'], ['╰', '╯']].map(|[left, right]| {
                StyledLine::styled(self.style, &format!("{left}{}{right}", "─".repeat(width - 2)))
            }),
            (None, _) => [run(Style::new(), " "), run(Style::new(), " ")],
        }
    }
}

/// A row of tiles, as `size.height()` lines.
pub(super) fn row(chips: &[Chip], size: TileSize, slot: usize) -> Vec<StyledLine> {
    let mut lines = vec![StyledLine::default(); size.height()];
    for (index, chip) in chips.iter().enumerate() {
        let mut parts = vec![chip.middle(size, slot)];
        if size.height() > 1 {
            let [above, below] = chip.edges(size, size.width(1, slot));
            parts = vec![above, parts.remove(0), below];
        }
        for (line, part) in lines.iter_mut().zip(&parts) {
            match index.checked_sub(1) {
                Some(left) if size == TileSize::Seamed => line.append(&seam(&chips[left], chip)),
                Some(_) => line.skip(size.joint()),
                None => {}
            }
            line.append(part);
        }
    }
    lines
}

fn seam(left: &Chip, right: &Chip) -> StyledLine {
    match (left.fill(), right.fill()) {
        (Some(left), Some(right)) if left != right => StyledLine::styled(left.on(right), "▌"),
        (Some(_), Some(_)) => StyledLine::styled(left.style, " "),
        (Some(left), None) => StyledLine::styled(left.on_default(), "▌"),
        (None, Some(right)) => StyledLine::styled(right.on_default(), "▐"),
        (None, None) => StyledLine::plain(" "),
    }
}

pub(super) fn centered(text: &str, columns: usize) -> String {
    let blanks = columns.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(blanks / 2), " ".repeat(blanks.div_ceil(2)))
}

/// The columns that the widest letter of a list needs.
pub(super) fn slot(list: &WordList) -> usize {
    let alphabet = list.alphabet();
    let width = |tile: Tile| alphabet.capital(tile).width().max(alphabet.text(tile).width());
    alphabet.tiles().map(width).max().unwrap_or(0).max(1)
}

/// The fill and the ink of each coloured tile. None is the green or the yellow of a peg. The
/// page has the same in `pegs.css`.
const TILE_COLORS: [[u32; 2]; 8] = [
    [0xc62f2f, 0xffffff],
    [0x1f5fd0, 0xffffff],
    [0xf59433, 0x15171c],
    [0x8a3fb8, 0xffffff],
    [0x55d4e6, 0x15171c],
    [0xf2f2ee, 0x15171c],
    [0xf7a8cd, 0x15171c],
    [0x7a4a22, 0xffffff],
];

/// Which colour a tile has of its own, if it has one.
pub(super) fn hue(list: &WordList, tile: Tile) -> Option<usize> {
    list.has_colored_tiles().then_some(usize::from(tile) % TILE_COLORS.len())
}

/// Whether the tiles of a row take the colours that it was told.
pub(super) fn colors_tiles(list: &WordList, told: Colors) -> bool {
    !list.feedback().has_pegs() || told.is_win() && !list.has_colored_tiles()
}

impl Painter {
    /// The sizes in which the theme can draw a board, from the largest down.
    /// A feedback script's tiles stand apart if they can, which leaves room for a range above each.
    pub(super) fn tile_sizes(&self, list: &WordList) -> &'static [TileSize] {
        use TileSize::{Large, Medium, Seamed, Spaced, Tight, Wide};
        match (self.has_tiles(), list.feedback().is_wordle()) {
            (true, true) => &[Large, Medium, Wide, Seamed, Tight],
            (true, false) => &[Large, Medium, Spaced, Wide, Seamed, Tight],
            (false, true) => &[Wide, Tight],
            (false, false) => &[Spaced, Wide, Tight],
        }
    }

    /// A tile in one of the theme's colours, or with none in that of an untried key.
    pub(super) fn chip(&self, capital: &str, color: Option<Color>) -> Chip {
        let face = self.look().face(color);
        if self.has_tiles() {
            return Chip::bare(lettering(face.ink, face.fill), capital);
        }
        let tone = if color == Some(Color::Green) { Tone::Strong } else { Tone::Plain };
        Chip { brackets: face.brackets, ..Chip::bare(self.style(tone), capital) }
    }

    /// A tile of a guess. `small` is its letter in lower case.
    pub(super) fn guess_chip(&self, tile: TileFacts, small: &str, size: TileSize) -> Chip {
        if self.has_tiles() {
            let (change, face) = (self.tile_look(tile), self.look().face(tile.color));
            let (ink, fill) = (change.ink.unwrap_or(face.ink), change.fill.unwrap_or(face.fill));
            let letter = change.letter.as_deref().unwrap_or(tile.letter);
            return Chip::bare(lettering(ink, fill), letter);
        }
        let sign = self.look().face(tile.color).sign.to_string();
        let text = match (tile.color, size) {
            (Color::Green, _) => tile.letter,
            // With no room for brackets, case tells green from yellow where letters have it.
            (Color::Yellow, TileSize::Tight) if small != tile.letter => small,
            (_, TileSize::Tight) => &sign,
            (Color::Yellow, _) => tile.letter,
            (Color::Gray, _) => small,
        };
        self.chip(text, Some(tile.color))
    }

    /// A colour with no letter on it.
    pub(super) fn blank_chip(&self, color: Color) -> Chip {
        let sign = || Chip::bare(Style::new(), &self.look().face(color).sign.to_string());
        if self.has_tiles() { self.chip("", Some(color)) } else { sign() }
    }

    /// A peg. Its shape differs too, for those who cannot tell the colours apart.
    pub(super) fn peg(&self, color: Color) -> StyledLine {
        match color {
            _ if !self.has_tiles() => StyledLine::plain(&self.look().face(color).sign.to_string()),
            Color::Green => StyledLine::styled(self.ink(color), "●"),
            Color::Yellow => StyledLine::styled(self.ink(color), "○"),
            Color::Gray => self.text(Tone::Dim, "·"),
        }
    }

    /// A tile of which nothing is claimed: in its own colour, or else as an untried key.
    pub(super) fn plain_chip(&self, list: &WordList, tile: Tile) -> Chip {
        let capital = list.alphabet().capital(tile);
        let Some(hue) = hue(list, tile).filter(|_| self.has_tiles()) else {
            return self.chip(capital, None);
        };
        let [fill, ink] = TILE_COLORS[hue].map(|hex| {
            let [_, red, green, blue] = hex.to_be_bytes();
            let paint = Paint::from(RgbColor(red, green, blue));
            self.depth.fit(paint).unwrap_or(paint)
        });
        Chip::bare(lettering(ink, fill), capital)
    }
}
