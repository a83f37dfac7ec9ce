//! Two aids on a board that is being played: what is known, and the word being typed.

use anstyle::{Effects, Style};

use super::Tone;
use super::knowledge::Knowledge;
use super::line::StyledLine;
use super::panel::Panels;
use super::tiles::{Chip, TileSize};
use polydle_core::game::Color;
use polydle_core::words::Tile;

impl Panels<'_> {
    fn knowledge(&self, board: usize) -> Knowledge {
        Knowledge::of(self.view, board, self.turns_shown())
    }

    /// The greens in their places, and after them in small letters those still to place. Where
    /// there is no room after them, the small letters fill the gaps.
    pub(super) fn known(&self, board: usize) -> StyledLine {
        let (painter, alphabet) = (self.painter, self.view.list().alphabet());
        let Knowledge { greens, to_place, ranges, .. } = self.knowledge(board);
        if ranges.iter().any(Option::is_some) && self.size >= TileSize::Spaced && self.slot == 1 {
            return self.ranges(&greens, &ranges);
        }
        let small =
            |&tile: &Tile| StyledLine::styled(painter.ink(Color::Yellow), alphabet.text(tile));
        let pattern = |gap: usize, fillers: &[Tile]| {
            let (mut line, mut fillers) = (StyledLine::default(), fillers.iter().map(small));
            for (place, green) in greens.iter().enumerate() {
                line.pad(place * (self.slot + gap));
                line.append(&match green {
                    Some(tile) => {
                        StyledLine::styled(painter.ink(Color::Green), alphabet.capital(*tile))
                    }
                    None => fillers.next().unwrap_or_else(|| painter.text(Tone::Dim, "·")),
                });
            }
            line
        };
        let gap = usize::from(self.width() > greens.len() * (2 * self.slot + 1));
        let followed = |space: usize| {
            let mut line = pattern(gap, &[]);
            line.skip(space);
            to_place.iter().for_each(|tile| line.append(&small(tile)));
            line
        };
        let mut forms = (0..=gap + 1).rev().map(followed);
        let line = forms.find(|line| line.width() <= self.width());
        let line = line.unwrap_or_else(|| pattern(0, &to_place));
        let is_alone = self.view.boards().len() == 1;
        line.indented(if is_alone {
            self.width().saturating_sub(line.width()) / 2
        } else {
            self.size.margin()
        })
    }

    /// Above each place its green, or the tiles that it lies between.
    fn ranges(&self, greens: &[Option<Tile>], ranges: &[Option<[Tile; 2]>]) -> StyledLine {
        let (painter, alphabet) = (self.painter, self.view.list().alphabet());
        let chip = |known: (&Option<Tile>, &Option<[Tile; 2]>)| match known {
            (Some(tile), _) => {
                StyledLine::styled(painter.ink(Color::Green), alphabet.capital(*tile))
            }
            (_, Some(ends)) => {
                painter.text(Tone::Plain, &ends.map(|it| alphabet.text(it)).join("-"))
            }
            _ => painter.text(Tone::Dim, "·"),
        };
        let (mut line, tile) = (StyledLine::default(), self.size.width(1, 1));
        for (text, place) in greens.iter().zip(ranges).map(chip).zip(0..) {
            line.pad(place * (tile + 1) + (tile - text.width()) / 2);
            line.append(&text);
        }
        line
    }

    /// The next row. A letter that the board rules out loses its tile, so a word that could be the
    /// answer stands out whole. With `has_greens`, those ahead show through while the word fits.
    pub(super) fn draft(&self, board: usize, typed: &str, has_greens: bool) -> Vec<StyledLine> {
        let (painter, list, knowledge) = (self.painter, self.view.list(), self.knowledge(board));
        let (alphabet, folded) = (list.alphabet(), list.alphabet().fold(typed));
        let tiles: Vec<_> = alphabet.pieces(&folded).map(Result::ok).take(list.length()).collect();
        let is_refused = tiles.len() == list.length() && list.judge(typed).is_err();
        let allowed = knowledge.allows(tiles.iter().copied());
        let shows_greens = has_greens && painter.has_tiles() && !allowed.contains(&false);
        let chip = |(place, green): (usize, &Option<Tile>)| {
            let letter = |tile: Option<Tile>| tile.map_or("?", |tile| alphabet.capital(tile));
            match tiles.get(place) {
                Some(&Some(tile)) if allowed[place] && !is_refused => {
                    painter.plain_chip(list, tile)
                }
                Some(&tile) => self.ruled_out(letter(tile)),
                None if green.is_some() && shows_greens => {
                    Chip::outlined(thin(painter.ink(Color::Green)), letter(*green))
                }
                None if self.size.height() > 1 => Chip::outlined(painter.style(Tone::Dim), ""),
                None => Chip::bare(painter.style(Tone::Dim), "_"),
            }
        };
        let chips: Vec<_> = knowledge.greens.iter().enumerate().map(chip).collect();
        self.with_pegs(self.row(&chips), [])
    }

    fn ruled_out(&self, letter: &str) -> Chip {
        match self.size {
            _ if self.painter.has_tiles() => {
                Chip::outlined(thin(self.painter.style(Tone::Bad)), letter)
            }
            TileSize::Tight => Chip::bare(Style::new(), "!"),
            _ => Chip::bare(Style::new(), letter).between(['!', '!']),
        }
    }
}

fn thin(style: Style) -> Style {
    style.effects(Effects::new())
}
