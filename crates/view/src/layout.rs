//! Where the boards go: how many stand side by side, how large, and what gives way.

use super::line::balanced;
use super::panel::Panels;
use super::screen::Screen;
use super::tiles::TileSize;
use polydle_core::game::Board;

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

/// How the boards are to be drawn.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub size: TileSize,
    pub across: usize,
    /// Rows of boards on a page.
    pub bands: usize,
    /// The rows of a board, empty ones included.
    pub rows: usize,
    /// Those of every page. The others are folded away.
    pub panels: Vec<usize>,
    /// Whether a line tells of the boards that are out of sight.
    pub has_note: bool,
}

impl Plan {
    pub fn pages(&self) -> std::slice::Chunks<'_, usize> {
        self.panels.chunks(self.across * self.bands)
    }
}

impl Screen<'_> {
    /// The first plan that fits, of those that give up more and more.
    pub fn plan(&self) -> Plan {
        let all = Vec::from_iter(0..self.count);
        if self.size.rows == usize::MAX {
            return self.scrolling(all);
        }
        let (wanted, legible) = (self.wanted(), &self.sizes[..self.sizes.len() - 1]);
        let flat = || legible.iter().copied().filter(|size| size.height() == 1);
        let smallest = flat().next_back().unwrap_or(TileSize::Tight);
        // Room for the first few guesses, so that the boards do not move with each of them.
        let settled = self.needed().max(self.rows.min(MIN_LEGIBLE_GUESSES));
        let cut = |guesses: usize| settled.min(guesses + usize::from(self.frame.has_draft()));
        let usual = self.usual_size(&all);
        let in_place = || self.fit(&all, usual.unwrap_or(smallest), settled);
        let folded = |size, rows| self.fit(&wanted, size, rows);
        // Boards leave their places only if that gives the others more rows.
        let shortened = |size, guesses| {
            let plans = [folded(size, cut(guesses)), self.fit(&all, size, cut(guesses))];
            plans.into_iter().flatten().max_by_key(|plan| plan.rows)
        };
        // A sequence's other boards are hidden or solved, and so worth no second row.
        let is_sequence = self.view.rules().sequence && self.frame.live.is_some();
        let is_legible = usual != Some(TileSize::Tight);
        (in_place().filter(|plan| plan.bands == 1 || !is_sequence || self.frame.is_result()))
            .or_else(|| flat().find_map(|size| folded(size, settled)))
            .or_else(|| shortened(smallest, MIN_LEGIBLE_GUESSES).filter(|_| is_legible))
            .or_else(|| self.fit(&all, TileSize::Tight, settled).filter(|plan| plan.bands == 1))
            .or_else(|| folded(TileSize::Tight, settled))
            .or_else(|| shortened(TileSize::Tight, MIN_GUESSES))
            .unwrap_or_else(|| self.paged(wanted.clone()))
    }

    /// The rows that show every guess.
    pub fn needed(&self) -> usize {
        (self.view.history().len() + usize::from(self.frame.has_draft())).max(1)
    }

    /// The panels that are never folded away. A board stays for a turn after it is solved, so that
    /// the player sees it turn green.
    fn wanted(&self) -> Vec<usize> {
        let (boards, played) = (self.view.boards(), self.view.history().len());
        let is_live = |it: &Board| it.is_open() || it.solved_at() == Some(played);
        let keeps_all = boards.len() == 1 || self.frame.is_result();
        (0..self.count).filter(|&board| keeps_all || is_live(&boards[board])).collect()
    }

    /// The lines of a band of boards besides its rows.
    fn trim(&self) -> usize {
        self.frame.head_height() + usize::from(self.frame.rival_below().is_some())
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
        let (bands, has_note) = (panels.len().div_ceil(across).max(1), panels.len() < self.count);
        let plan = Plan { size, across, bands, rows: least, panels: panels.to_vec(), has_note };
        Some(self.with_most_rows(plan)).filter(|plan| plan.rows >= least.min(self.most_rows()))
    }

    fn most_rows(&self) -> usize {
        self.needed().max(if self.frame.layout == Layout::Compact { 0 } else { self.rows })
    }

    fn with_most_rows(&self, plan: Plan) -> Plan {
        let lines = self.lines_for_bands(&plan);
        let rows =
            |lines: usize| (lines / plan.bands).saturating_sub(self.trim()) / plan.size.height();
        // A line above the keyboard is worth more than an empty row, but the last row completes a board.
        let parted = rows(lines.saturating_sub(1));
        let is_parted = parted > self.needed().max(plan.rows) && rows(lines) < self.rows;
        Plan { rows: if is_parted { parted } else { rows(lines) }.min(self.most_rows()), ..plan }
    }

    fn lines_for_bands(&self, plan: &Plan) -> usize {
        let keys = self.keys_height(self.least_keys(plan)) + plan.size.height() - 1;
        let legend = || Panels { size: plan.size, ..self.panels }.legend(self.size.columns);
        let legend = if self.needs_legend() { 1 + legend().len() } else { 0 };
        self.size.rows.saturating_sub(1 + keys + legend + usize::from(plan.has_note))
    }

    /// None if the layout, or plain sense, wants more side by side than fit at this size.
    fn across(&self, count: usize, size: TileSize) -> Option<usize> {
        let across = match balanced(count, self.most_across(size)) {
            across if self.frame.layout == Layout::Narrow => across.min(2),
            3 if count == MAX_IN_PAIRS && self.frame.layout != Layout::Wide => 2,
            across => across,
        };
        let least = match self.frame.layout {
            Layout::Wide => balanced(count, self.most_across(TileSize::Tight)),
            _ => count.clamp(1, 2),
        };
        let is_allowed = size.height() == 1 || self.frame.layout != Layout::Compact;
        (size == TileSize::Tight || is_allowed && self.most_across(size) >= least).then_some(across)
    }

    fn most_across(&self, size: TileSize) -> usize {
        let panels = Panels { size, ..self.panels };
        let most = (self.size.columns + size.gap()) / (panels.width() + size.gap());
        most.saturating_sub(usize::from(panels.needs_gutter()))
    }

    /// As many tight boards as can show a few guesses, and the rest on further pages.
    fn paged(&self, panels: Vec<usize>) -> Plan {
        let (size, count) = (TileSize::Tight, panels.len());
        let most = self.most_across(size).clamp(1, count.max(1));
        let across = if self.frame.layout == Layout::Narrow { most.min(2) } else { most };
        let bands = count.div_ceil(across).max(1);
        let plan = Plan { size, across, bands, rows: 0, panels, has_note: self.count > 1 };
        let least =
            self.trim() + self.needed().min(MIN_GUESSES + usize::from(self.frame.has_draft()));
        let on_a_page = (self.lines_for_bands(&plan) / least).clamp(1, bands);
        let has_note = on_a_page < bands || count < self.count;
        self.with_most_rows(Plan { bands: on_a_page, has_note, ..plan })
    }

    /// For output of any height: legible tiles, one line for each row.
    fn scrolling(&self, panels: Vec<usize>) -> Plan {
        let flat = self.sizes.iter().copied().filter(|size| size.height() == 1);
        let smallest = flat.clone().nth_back(1).unwrap_or(TileSize::Tight);
        let most = balanced(self.count, self.most_across(smallest));
        let in_pairs =
            (most + 1..=MAX_IN_PAIRS).contains(&self.count) && self.size.columns < NARROW;
        let across = if in_pairs { most.min(2) } else { most };
        let size = flat.clone().find(|&size| self.most_across(size) >= across);
        let (size, bands) = (size.unwrap_or(TileSize::Tight), self.count.div_ceil(across));
        Plan { size, across, bands, rows: self.most_rows(), panels, has_note: false }
    }
}
