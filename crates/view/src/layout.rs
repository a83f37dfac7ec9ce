//! Where the boards go: how many stand side by side, how large, and what gives way.

use super::line::balanced;
use super::tiles::TileSize;

/// Boards go to another page sooner than show fewer guesses than this.
const MIN_GUESSES: usize = 4;
/// Tiles become tight sooner than show fewer guesses than this.
const MIN_LEGIBLE_GUESSES: usize = 5;
/// In a game of more rows than `SHORT_GAME`, tiles need room for only `FIRST_ROWS` of them.
const SHORT_GAME: usize = 15;
const FIRST_ROWS: usize = 8;
/// Up to this many boards go two by two when they cannot all stand side by side.
const MAX_IN_PAIRS: usize = 8;
/// A terminal with fewer columns than this is a narrow one.
const NARROW: usize = 72;

/// The `layout` setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Whatever suits the terminal.
    #[default]
    Auto,
    /// As many boards side by side as fit.
    Wide,
    /// Two boards side by side.
    Narrow,
    /// One line for each row, and no empty rows.
    Compact,
}

impl Layout {
    const ALL: [Self; 4] = [Self::Auto, Self::Wide, Self::Narrow, Self::Compact];
    pub const NAMES: [&str; 4] = ["auto", "wide", "narrow", "compact"];

    /// The default for a name that is none of [`Layout::NAMES`].
    pub fn named(name: &str) -> Self {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.map_or_else(Self::default, |index| Self::ALL[index])
    }
}

/// All that decides how much room the boards take.
pub(super) struct Constraints<'a> {
    pub(super) layout: Layout,
    pub(super) columns: usize,
    /// For the boards and the keyboard together.
    pub(super) lines: usize,
    pub(super) panels: usize,
    /// The panels that are never folded away.
    pub(super) wanted: Vec<usize>,
    /// Whether the others are hidden or solved, and so worth no second row of boards.
    pub(super) is_sequence: bool,
    pub(super) played: usize,
    /// Whether a row is kept for what is being typed.
    pub(super) has_draft: bool,
    /// Rows of a board that shows all its empty ones.
    pub(super) rows: usize,
    /// Lines of a band of boards besides its rows.
    pub(super) trim: usize,
    /// The sizes on offer, from the largest down to tight.
    pub(super) sizes: &'a [TileSize],
    pub(super) panel_width: &'a dyn Fn(TileSize) -> usize,
    /// Whether a band at this size starts with a panel that lists the guesses.
    pub(super) has_gutter: &'a dyn Fn(TileSize) -> bool,
    /// The least lines for the keyboard that goes with a plan.
    pub(super) keys_height: &'a dyn Fn(&Plan) -> usize,
}

/// How the boards are to be drawn.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) size: TileSize,
    pub(super) across: usize,
    /// Rows of boards on a page.
    pub(super) bands: usize,
    /// The rows of a board, empty ones included.
    pub(super) rows: usize,
    /// Those of every page. The others are folded away.
    pub(super) panels: Vec<usize>,
    /// Whether a line tells of the boards that are out of sight.
    pub(super) has_note: bool,
}

impl Plan {
    pub(super) fn pages(&self) -> std::slice::Chunks<'_, usize> {
        self.panels.chunks(self.across * self.bands)
    }
}

impl Constraints<'_> {
    /// The first plan that fits, of those that give up more and more.
    pub(super) fn plan(&self) -> Plan {
        let (all, needed): (Vec<_>, _) = ((0..self.panels).collect(), self.needed());
        if self.lines == usize::MAX {
            return self.scrolling(all);
        }
        let legible = &self.sizes[..self.sizes.len() - 1];
        let flat = || legible.iter().copied().filter(|size| size.height() == 1);
        let smallest = flat().next_back().unwrap_or(TileSize::Tight);
        // Room for the first few guesses, so that the boards do not move with each of them.
        let settled = needed.max(self.rows.min(MIN_LEGIBLE_GUESSES));
        let cut = |guesses: usize| settled.min(guesses + usize::from(self.has_draft));
        let usual = self.usual_size(&all);
        let in_place = || self.fit(&all, usual.unwrap_or(smallest), settled);
        let folded = |size, rows| self.fit(&self.wanted, size, rows);
        // Boards leave their places only if that gives the others more rows.
        let shortened = |size, guesses| {
            let plans = [folded(size, cut(guesses)), self.fit(&all, size, cut(guesses))];
            plans.into_iter().flatten().max_by_key(|plan| plan.rows)
        };
        (in_place().filter(|plan| plan.bands == 1 || !self.is_sequence))
            .or_else(|| flat().find_map(|size| folded(size, settled)))
            .or_else(|| {
                shortened(smallest, MIN_LEGIBLE_GUESSES).filter(|_| usual != Some(TileSize::Tight))
            })
            .or_else(|| self.fit(&all, TileSize::Tight, settled).filter(|plan| plan.bands == 1))
            .or_else(|| folded(TileSize::Tight, settled))
            .or_else(|| shortened(TileSize::Tight, MIN_GUESSES))
            .unwrap_or_else(|| self.paged())
    }

    /// The rows that show every guess.
    pub(super) fn needed(&self) -> usize {
        (self.played + usize::from(self.has_draft)).max(1)
    }

    /// The largest tiles at which all boards have room to last. They are the same for a whole game.
    fn usual_size(&self, all: &[usize]) -> Option<TileSize> {
        let sizes = self.sizes.iter().copied();
        let legible = sizes.clone().filter(|&size| size != TileSize::Tight);
        let whole = legible.filter(|_| self.rows <= SHORT_GAME).map(|size| (size, self.rows));
        let flat = sizes.filter(|size| size.height() == 1 || self.rows > SHORT_GAME);
        let mut trials = whole.chain(flat.map(|size| (size, self.rows.min(FIRST_ROWS))));
        trials.find(|&(size, rows)| self.fit(all, size, rows).is_some()).map(|(size, _)| size)
    }

    /// These panels on one page, with `least` rows or more.
    fn fit(&self, panels: &[usize], size: TileSize, least: usize) -> Option<Plan> {
        let across = self.across(panels.len(), size)?;
        let plan = Plan {
            size,
            across,
            bands: panels.len().div_ceil(across).max(1),
            rows: least,
            panels: panels.to_vec(),
            has_note: panels.len() < self.panels,
        };
        Some(self.with_most_rows(plan)).filter(|plan| plan.rows >= least.min(self.most_rows()))
    }

    fn most_rows(&self) -> usize {
        if self.layout == Layout::Compact { self.needed() } else { self.rows.max(self.needed()) }
    }

    fn with_most_rows(&self, plan: Plan) -> Plan {
        let lines = self.lines_for_bands(&plan);
        let rows =
            |lines: usize| (lines / plan.bands).saturating_sub(self.trim) / plan.size.height();
        // A line above the keyboard is worth more than an empty row, but the last row completes a board.
        let parted = rows(lines.saturating_sub(1));
        let is_parted = parted > self.needed().max(plan.rows) && rows(lines) < self.rows;
        Plan { rows: if is_parted { parted } else { rows(lines) }.min(self.most_rows()), ..plan }
    }

    fn lines_for_bands(&self, plan: &Plan) -> usize {
        self.lines.saturating_sub((self.keys_height)(plan) + usize::from(plan.has_note))
    }

    /// None if the layout, or plain sense, wants more side by side than fit at this size.
    fn across(&self, count: usize, size: TileSize) -> Option<usize> {
        let across = match balanced(count, self.most_across(size)) {
            across if self.layout == Layout::Narrow => across.min(2),
            3 if count == MAX_IN_PAIRS && self.layout != Layout::Wide => 2,
            across => across,
        };
        let least = match self.layout {
            Layout::Wide => balanced(count, self.most_across(TileSize::Tight)),
            _ => count.clamp(1, 2),
        };
        let is_allowed = size.height() == 1 || self.layout != Layout::Compact;
        (size == TileSize::Tight || is_allowed && self.most_across(size) >= least).then_some(across)
    }

    fn most_across(&self, size: TileSize) -> usize {
        let panels = (self.columns + size.gap()) / ((self.panel_width)(size) + size.gap());
        panels.saturating_sub(usize::from((self.has_gutter)(size)))
    }

    /// As many tight boards as can show a few guesses, and the rest on further pages.
    fn paged(&self) -> Plan {
        let (size, count) = (TileSize::Tight, self.wanted.len());
        let most = self.most_across(size).clamp(1, count.max(1));
        let across = if self.layout == Layout::Narrow { most.min(2) } else { most };
        let (panels, bands) = (self.wanted.clone(), count.div_ceil(across).max(1));
        let plan = Plan { size, across, bands, rows: 0, panels, has_note: self.panels > 1 };
        let least = self.trim + self.needed().min(MIN_GUESSES + usize::from(self.has_draft));
        let on_a_page = (self.lines_for_bands(&plan) / least).clamp(1, bands);
        let has_note = on_a_page < bands || count < self.panels;
        self.with_most_rows(Plan { bands: on_a_page, has_note, ..plan })
    }

    /// For output of any height: legible tiles, one line for each row.
    fn scrolling(&self, panels: Vec<usize>) -> Plan {
        let flat = self.sizes.iter().copied().filter(|size| size.height() == 1);
        let smallest = flat.clone().nth_back(1).unwrap_or(TileSize::Tight);
        let most = balanced(self.panels, self.most_across(smallest));
        let in_pairs = self.panels <= MAX_IN_PAIRS && most < self.panels && self.columns < NARROW;
        let across = if in_pairs { most.min(2) } else { most };
        let size = flat.clone().find(|&size| self.most_across(size) >= across);
        let (size, bands) = (size.unwrap_or(TileSize::Tight), self.panels.div_ceil(across));
        Plan { size, across, bands, rows: self.most_rows(), panels, has_note: false }
    }
}
