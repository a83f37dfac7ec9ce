//! Where the boards go: how many stand side by side, how large, and what gives way.

use std::fmt;
use std::str::FromStr;

use super::line::balanced;
use super::tiles::TileSize;
use crate::text::excerpt;

/// Boards are left out of sight sooner than cut to fewer rows than this.
const MIN_ROWS: usize = 4;
/// Up to this many boards go two by two when they cannot all stand side by side.
const MAX_IN_PAIRS: usize = 8;
/// A terminal with fewer columns than this is a narrow one.
const NARROW: usize = 72;

/// The `layout` setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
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
    pub(crate) const NAMES: [&str; 4] = ["auto", "wide", "narrow", "compact"];
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        index.map(|index| Self::ALL[index]).ok_or_else(|| {
            format!("\"{}\" is no layout; choose from {}", excerpt(text), Self::NAMES.join(", "))
        })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::NAMES[*self as usize])
    }
}

/// All that decides how much room the boards take.
pub(super) struct Demand<'a> {
    /// For each panel, the turn that solved it.
    pub(super) solved_at: Vec<Option<usize>>,
    pub(super) played: usize,
    /// Rows of a board that shows all its empty ones.
    pub(super) rows: usize,
    /// Lines of a band of boards besides its rows.
    pub(super) trim: usize,
    /// The sizes on offer, from the largest down.
    pub(super) sizes: &'a [TileSize],
    pub(super) panel_width: &'a dyn Fn(TileSize) -> usize,
    /// Whether a band at this size starts with a panel that lists the guesses.
    pub(super) has_gutter: &'a dyn Fn(TileSize) -> bool,
}

/// The room that there is for the boards.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) columns: usize,
    pub(super) lines: usize,
    /// The lines left when everything else has space around it, as tall tiles call for.
    pub(super) airy_lines: usize,
}

/// How the boards are to be drawn.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) size: TileSize,
    pub(super) across: usize,
    /// The most rows of any board, empty ones included.
    pub(super) rows: usize,
    pub(super) stage: Stage,
    /// The panels in sight.
    pub(super) panels: Vec<usize>,
}

/// What has been given up for want of height. Each stage includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Whole,
    FewerEmptyRows,
    SolvedFolded,
    /// Solved boards leave their places for one line; rows and then boards go out of sight.
    Packed,
}

impl Demand<'_> {
    pub(super) fn plan(&self, layout: Layout, room: Room) -> Plan {
        let (count, columns) = (self.solved_at.len(), room.columns);
        let most = |size| self.most_across(size, columns);
        let densest = balanced(count, most(TileSize::Tight));
        let roomy = self.sizes.iter().rev().nth(1).map_or(densest, |&it| balanced(count, most(it)));
        let widest =
            if layout == Layout::Narrow { densest.min(2) } else { most(TileSize::Tight).max(1) };
        let (usual, last_resort) = match layout {
            Layout::Narrow => (densest.min(2), densest.min(2)),
            Layout::Wide => (densest, densest),
            _ if densest == count => (count, count),
            _ if count <= MAX_IN_PAIRS => (densest.min(2), densest),
            _ => (roomy, densest),
        };
        // Bands of legible tiles beat one band of tight ones, where the terminal is tall enough.
        let stacked = if count <= MAX_IN_PAIRS && columns < NARROW { roomy.min(2) } else { roomy };
        let may_stack = layout != Layout::Wide && usual > roomy;
        let usual = if may_stack && self.whole(stacked, room).is_some() { stacked } else { usual };
        (self.whole(usual, room).filter(|_| layout != Layout::Compact))
            .or_else(|| self.shortened(usual, layout, room))
            .or_else(|| self.shortened(last_resort, layout, room))
            .unwrap_or_else(|| self.packed(widest, room))
    }

    pub(super) fn height(&self, plan: &Plan) -> usize {
        let rows = |&panel: &usize| match self.solved_at[panel] {
            Some(_) if plan.stage >= Stage::SolvedFolded => 0,
            Some(turn) if plan.stage > Stage::Whole => turn,
            _ => plan.rows,
        };
        let band = |panels: &[usize]| panels.iter().map(rows).max().unwrap_or(0);
        plan.panels.chunks(plan.across).map(|it| self.trim + band(it) * plan.size.height()).sum()
    }

    fn most_across(&self, size: TileSize, columns: usize) -> usize {
        let panels = (columns + size.gap()) / ((self.panel_width)(size) + size.gap());
        panels.saturating_sub(usize::from((self.has_gutter)(size)))
    }

    fn sizes_for(&self, across: usize, columns: usize) -> impl Iterator<Item = TileSize> {
        self.sizes.iter().copied().filter(move |&size| self.most_across(size, columns) >= across)
    }

    fn flat_size(&self, across: usize, columns: usize) -> TileSize {
        self.sizes_for(across, columns).find(|size| size.height() == 1).unwrap_or(TileSize::Tight)
    }

    fn all(&self, size: TileSize, across: usize, rows: usize, stage: Stage) -> Plan {
        Plan { size, across, rows, stage, panels: (0..self.solved_at.len()).collect() }
    }

    /// The largest tiles at which every row fits. This plan stays the same for a whole game.
    fn whole(&self, across: usize, room: Room) -> Option<Plan> {
        let lines = |size: TileSize| if size.height() > 1 { room.airy_lines } else { room.lines };
        (self.sizes_for(across, room.columns))
            .map(|size| self.all(size, across, self.rows, Stage::Whole))
            .find(|plan| self.height(plan) <= lines(plan.size))
    }

    /// Every guess on every unsolved board, with as many empty rows as fit.
    fn shortened(&self, across: usize, layout: Layout, room: Room) -> Option<Plan> {
        let size = self.flat_size(across, room.columns);
        let fewest = self.played.max(1);
        let most = if layout == Layout::Compact { fewest } else { self.rows.min(room.lines) };
        let unfolded = (fewest..=most).rev().map(|rows| (rows, Stage::FewerEmptyRows));
        // A lone board has no heading to fold into.
        let folded = (self.solved_at.len() > 1).then_some((fewest, Stage::SolvedFolded));
        (unfolded.chain(folded))
            .map(|(rows, stage)| self.all(size, across, rows, stage))
            .find(|plan| self.height(plan) <= room.lines)
    }

    fn packed(&self, most_across: usize, room: Room) -> Plan {
        let count = self.solved_at.len();
        let is_shown = |&panel: &usize| count == 1 || self.solved_at[panel].is_none();
        let mut panels: Vec<_> = (0..count).filter(is_shown).collect();
        let across = balanced(panels.len(), most_across);
        let wanted_bands = panels.len().div_ceil(across).max(1);
        let least = self.trim + self.played.clamp(1, MIN_ROWS);
        let needs_a_note = panels.len() < count || wanted_bands * least > room.lines;
        let lines = room.lines.saturating_sub(usize::from(needs_a_note && count > 1));
        let bands = (lines / least).clamp(1, wanted_bands);
        let across = if bands < wanted_bands { most_across } else { across };
        panels.truncate(bands * across);
        let rows = (lines / bands).saturating_sub(self.trim).min(self.played.max(1));
        Plan {
            size: self.flat_size(across, room.columns),
            across,
            rows,
            stage: Stage::Packed,
            panels,
        }
    }
}
