//! One board: its heading, its rows, what is known of it and the word being typed.

use anstyle::{Effects, Style};

use super::knowledge::Knowledge;
use super::line::{StyledLine, spaced};
use super::theme::TileFacts;
use super::tiles::{self, Chip, TileSize, colors_tiles};
use super::transcript::tell;
use super::{Painter, Tone};
use polydle_core::game::{Color, Colors, View};
use polydle_core::words::Tile;

/// Draws the boards of one view at one size.
#[derive(Clone, Copy)]
pub(super) struct Panels<'a> {
    pub painter: &'a Painter,
    pub view: &'a View,
    pub size: TileSize,
    /// How many tiles of the newest guess have their colours, while they are being turned over.
    pub reveal: Option<usize>,
    pub slot: usize,
    /// The board whose keys are shown alone.
    pub focus: Option<usize>,
}

impl<'a> Panels<'a> {
    pub fn new(painter: &'a Painter, view: &'a View, size: TileSize) -> Self {
        Self { painter, view, size, reveal: None, focus: None, slot: tiles::slot(view.list()) }
    }

    /// At the largest size that takes one line a row and fits `columns`.
    pub fn flat(painter: &'a Painter, view: &'a View, columns: usize) -> Self {
        let tight = Self::new(painter, view, TileSize::Tight);
        let sizes = painter.tile_sizes(view.list()).iter().filter(|size| size.height() == 1);
        sizes.map(|&size| Self { size, ..tight }).find(|it| it.width() <= columns).unwrap_or(tight)
    }

    /// The columns for a row, or for the longest heading if that is more.
    pub fn width(&self) -> usize {
        let digits = |number: usize| number.to_string().len();
        let rules = self.view.rules();
        let heading = digits(rules.boards) + 1 + digits(rules.guesses);
        (self.tiles_width() + self.pegs_width()).max(heading)
    }

    pub fn tiles_width(&self) -> usize {
        self.size.width(self.view.list().length(), self.slot)
    }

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

    /// Whether gray letters are missing from the rows, so that the guesses must be listed too.
    pub fn needs_gutter(&self) -> bool {
        self.size == TileSize::Tight && !self.painter.has_tiles() && self.pegs_width() == 0
    }

    /// The guesses whose colours have all been shown.
    pub fn turns_shown(&self) -> usize {
        self.view.history().len().saturating_sub(usize::from(self.reveal.is_some()))
    }

    /// The turn that solved a board, once its colours have been shown.
    pub fn solved_at(&self, board: usize) -> Option<usize> {
        self.view.boards()[board].solved_at().filter(|&turn| turn <= self.turns_shown())
    }

    /// The board's number, and then the turn that solved it or the rows left out.
    pub fn heading(&self, board: usize, rows: usize) -> StyledLine {
        let state = &self.view.boards()[board];
        let number = (board + 1).to_string();
        let left_out = state.colors().len().saturating_sub(rows);
        let note = if left_out > 0 { format!("↑{left_out}") } else { String::new() };
        if self.focus == Some(board) {
            let text = format!("{:^1$}", format!("{number} {note}").trim_end(), self.width());
            return match self.painter.style(Tone::Accent) {
                style if style.is_plain() => StyledLine::plain(&text.replace(' ', "=")),
                style => StyledLine::styled(style.invert(), &text),
            };
        }
        match self.solved_at(board) {
            Some(turn) => self.ruled(Tone::Good, &number, &format!("✓{turn}")),
            None if state.is_hidden() => self.ruled(Tone::Dim, &number, ""),
            None => self.ruled(Tone::Accent, &number, &note),
        }
    }

    /// A name and a note, ruled off to the width of the board.
    pub fn ruled(&self, tone: Tone, name: &str, note: &str) -> StyledLine {
        let note = self.painter.text(tone, note);
        let mut line =
            self.painter.text(tone, name).clipped(self.width().saturating_sub(note.width()));
        line.skip(usize::from(note.width() > 0 && line.width() + note.width() < self.width()));
        line.append(&note);
        if let Some(rule @ 1..) = self.width().checked_sub(line.width() + 1) {
            line.skip(1);
            line.push(self.painter.style(Tone::Dim), &"─".repeat(rule));
        }
        line
    }

    pub fn guesses(&self, board: usize, rows: usize) -> Vec<StyledLine> {
        let state = &self.view.boards()[board];
        if state.is_hidden() {
            let played = self.view.history().len().min(rows);
            return (0..played).flat_map(|_| self.solid_row("░")).collect();
        }
        let turns = self.turns_to_show(state.colors(), rows);
        turns.iter().flat_map(|&turn| self.guess(board, turn)).collect()
    }

    /// Adds empty rows to the lines of a board that is not solved, up to `rows` in all.
    pub fn filled(&self, board: usize, lines: Vec<StyledLine>, rows: usize) -> Vec<StyledLine> {
        let empty =
            (lines.len() / self.size.height()..rows).filter(|_| self.solved_at(board).is_none());
        lines.into_iter().chain(empty.flat_map(|_| self.empty_row())).collect()
    }

    /// The guess of `turn`, from 0, on a board that took it.
    pub fn guess(&self, board: usize, turn: usize) -> Vec<StyledLine> {
        let (list, colors) = (self.view.list(), self.view.boards()[board].colors()[turn]);
        let turned = self.reveal.filter(|_| turn >= self.turns_shown());
        let chip = |(position, (&tile, color))| {
            let letter = list.alphabet().capital(tile);
            if turned.is_some_and(|turned| position >= turned) || !colors_tiles(list, colors) {
                return self.painter.plain_chip(list, tile);
            }
            let (board, turn, position) = (board + 1, turn + 1, position + 1);
            let solved = colors.is_win() && turned.is_none();
            let facts = TileFacts { letter, color, board, turn, position, solved };
            self.painter.guess_chip(facts, list.alphabet().text(tile), self.size)
        };
        let tiles = list.tiles(self.view.history()[turn]).iter().zip(colors.iter());
        let row = self.row(&tiles.enumerate().map(chip).collect::<Vec<_>>());
        self.with_pegs(row, &Vec::from_iter(colors.iter().take(turned.unwrap_or(usize::MAX))))
    }

    /// A row still to be played: outlines where there is room, else dots.
    pub fn empty_row(&self) -> Vec<StyledLine> {
        let dim = self.painter.style(Tone::Dim);
        let chip = match self.size {
            // In a theme of marks, a dot already means gray.
            _ if !self.painter.has_tiles() => Chip::bare(dim, "_"),
            // A dot for each tile would stand as far from the next as the boards do.
            TileSize::Seamed => return self.solid_row("·"),
            TileSize::Medium | TileSize::Large => Chip::outlined(dim, ""),
            _ => Chip::bare(dim, "·"),
        };
        self.with_pegs(self.row(&vec![chip; self.view.list().length()]), &[])
    }

    pub fn row(&self, chips: &[Chip]) -> Vec<StyledLine> {
        tiles::row(chips, self.size, self.slot)
    }

    pub fn solid_row(&self, sign: &str) -> Vec<StyledLine> {
        let line = self.painter.text(Tone::Dim, &sign.repeat(self.tiles_width()));
        self.with_pegs(vec![line; self.size.height()], &[])
    }

    /// When not every row fits: the newest, and those that say most about the answer.
    fn turns_to_show(&self, colors: &[Colors], rows: usize) -> Vec<usize> {
        if self.needs_gutter() {
            // Each row has to stand beside its word.
            return (self.view.history().len().saturating_sub(rows)..colors.len()).collect();
        }
        let mut turns: Vec<_> = (0..colors.len()).rev().collect();
        if let [_newest, earlier @ ..] = &mut turns[..] {
            let worth = |row: Colors| 2 * row.count(Color::Green) + row.count(Color::Yellow);
            earlier.sort_by_key(|&turn| std::cmp::Reverse(worth(colors[turn])));
        }
        turns.truncate(rows);
        turns.sort_unstable();
        turns
    }

    /// The greens in their places, and after them in small letters those still to place. Where
    /// there is no room after them, the small letters fill the gaps.
    pub fn known(&self, board: usize) -> StyledLine {
        let (painter, alphabet) = (self.painter, self.view.list().alphabet());
        let Knowledge { greens, to_place, ranges, .. } =
            Knowledge::of(self.view, board, self.turns_shown());
        let green = |tile| StyledLine::styled(painter.ink(Color::Green), alphabet.capital(tile));
        let small =
            |&tile: &Tile| StyledLine::styled(painter.ink(Color::Yellow), alphabet.text(tile));
        let unknown = || painter.text(Tone::Dim, "·");
        if ranges.iter().any(Option::is_some) && self.size >= TileSize::Spaced && self.slot == 1 {
            // Above each place its green, or the tiles that it lies between.
            let range =
                |ends: [Tile; 2]| StyledLine::plain(&ends.map(|it| alphabet.text(it)).join("-"));
            let (texts, tile) = (greens.iter().zip(ranges), self.size.width(1, 1));
            let texts =
                texts.map(|(it, ends)| it.map(green).or(ends.map(range)).unwrap_or(unknown()));
            return spaced(texts.map(|text| text.indented((tile - text.width()) / 2)), tile + 1);
        }
        let pattern = |gap: usize, fillers: &[Tile]| {
            let mut fillers = fillers.iter().map(small);
            let places = greens.iter().map(|it| it.map(green).or_else(|| fillers.next()));
            spaced(places.map(|text| text.unwrap_or_else(unknown)), self.slot + gap)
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
        let (is_alone, centered) =
            (self.view.boards().len() == 1, self.width().saturating_sub(line.width()) / 2);
        line.indented(if is_alone { centered } else { self.size.margin() })
    }

    /// The next row. A letter that the board rules out loses its tile, so a word that could be the
    /// answer stands out whole. With `has_greens`, those ahead show through while the word fits.
    pub fn draft(&self, board: usize, typed: &str, has_greens: bool) -> Vec<StyledLine> {
        let (painter, list) = (self.painter, self.view.list());
        let knowledge = Knowledge::of(self.view, board, self.turns_shown());
        let (alphabet, folded) = (list.alphabet(), list.alphabet().fold(typed));
        let tiles: Vec<_> = alphabet.pieces(&folded).map(Result::ok).take(list.length()).collect();
        let is_refused = tiles.len() == list.length() && list.judge(typed).is_err();
        let allowed = knowledge.allows(tiles.iter().copied());
        let shows_greens = has_greens && painter.has_tiles() && !allowed.contains(&false);
        let chip = |(place, green): (usize, &Option<Tile>)| {
            let letter = |tile: Option<Tile>| tile.map_or("?", |tile| alphabet.capital(tile));
            match tiles.get(place) {
                Some(&Some(it)) if allowed[place] && !is_refused => painter.plain_chip(list, it),
                Some(&tile) => self.ruled_out(letter(tile)),
                None if green.is_some() && shows_greens => {
                    Chip::outlined(thin(painter.ink(Color::Green)), letter(*green))
                }
                None if self.size.height() > 1 => Chip::outlined(painter.style(Tone::Dim), ""),
                None => Chip::bare(painter.style(Tone::Dim), "_"),
            }
        };
        let chips: Vec<_> = knowledge.greens.iter().enumerate().map(chip).collect();
        self.with_pegs(self.row(&chips), &[])
    }

    fn ruled_out(&self, letter: &str) -> Chip {
        match self.size {
            _ if self.painter.has_tiles() => {
                Chip::outlined(thin(self.painter.style(Tone::Bad)), letter)
            }
            TileSize::Tight => Chip::bare(Style::new(), "!"),
            _ => Chip { brackets: ['!'; 2], ..Chip::bare(Style::new(), letter) },
        }
    }
}

impl Painter {
    /// One board, from 0, with every guess that it took.
    pub fn board(&self, view: &View, board: usize, columns: usize) -> Vec<String> {
        let Some(state) = view.boards().get(board) else { return Vec::new() };
        self.picture(columns, || {
            if self.is_spoken() || state.is_hidden() {
                return tell(self.spoken_rows(view, board, usize::MAX), columns);
            }
            let panels = Panels::flat(self, view, columns);
            let guesses = panels.filled(board, panels.guesses(board, usize::MAX), 1);
            [vec![panels.heading(board, usize::MAX)], guesses].concat()
        })
    }
}

fn thin(style: Style) -> Style {
    style.effects(Effects::new())
}
