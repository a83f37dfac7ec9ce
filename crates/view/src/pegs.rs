//! Marks that stand beside a word, and the tiles of that word, which they leave uncoloured.

use anstyle::{Color as Paint, RgbColor};

use super::line::StyledLine;
use super::painter::lettering;
use super::panel::Panels;
use super::tiles::{Chip, TileSize};
use super::{Painter, Tone};
use polydle_core::game::{Color, Colors};
use polydle_core::words::{Tile, WordList};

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
    /// Its shape tells it without its colour.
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

impl Panels<'_> {
    /// The columns that each peg takes, with the space before it.
    fn peg_pitch(&self) -> usize {
        if self.size > TileSize::Seamed { 2 } else { 1 }
    }

    /// The columns that pegs add to a row.
    pub fn pegs_width(&self) -> usize {
        let list = self.view.list();
        if list.feedback().has_pegs() { 1 + list.length() * self.peg_pitch() } else { 0 }
    }

    /// Puts pegs after the `lines` of a row of tiles, in a game that has them. Every row gets the
    /// room for them, so that nothing moves.
    pub fn with_pegs(&self, mut lines: Vec<StyledLine>, pegs: &[Color]) -> Vec<StyledLine> {
        if self.pegs_width() > 0 {
            let (start, line) = (self.tiles_width() + 1, &mut lines[self.size.height() / 2]);
            for (&color, place) in pegs.iter().zip(1..) {
                line.pad(start + place * self.peg_pitch() - 1);
                line.append(&self.painter.peg(color));
            }
            line.pad(self.tiles_width() + self.pegs_width());
        }
        lines
    }
}
