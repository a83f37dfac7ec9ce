//! The whole screen of a game: title, boards and keyboard, and the space between them.

use std::cell::Cell;

use super::bands::bands;
use super::frame::board_rows;
use super::key_shape::{Face, Grid, Shape};
use super::keyboard::Keyboard;
use super::layout::{Constraints, Plan};
use super::line::{StyledLine, widest, wrapped};
use super::panel::Panels;
use super::status::{out_of_sight, title_line};
use super::tiles::TileSize;
use super::{Frame, Layout, Live, Painter, Size, Tone};

/// With more boards than this, the keyboard gives way to them sooner.
const FEW_BOARDS: usize = 8;
/// A lower frame has no line for what is known.
const MIN_ROWS_FOR_KNOWN: usize = 14;
/// With this many lines to spare, a frame moves down from the top of the screen.
const MIN_SPARE_TO_CENTER: usize = 6;

/// Which page of boards a frame shows, and where on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placing {
    /// The page of boards in sight, from 0.
    pub page: usize,
    pub pages: usize,
    /// The blank columns at its left.
    pub margin: usize,
}

impl Painter {
    /// A frame that fits `size`. Every step of a reveal has the height of the finished frame.
    pub fn frame(&self, frame: &Frame, size: Size) -> Vec<String> {
        self.placed_frame(frame, size).0
    }

    /// The frame with every row of every board, for output that may scroll.
    pub fn whole_frame(&self, frame: &Frame, columns: usize) -> Vec<String> {
        let frame = Frame { layout: Layout::Compact, keyboard: !frame.is_over, ..*frame };
        self.frame(&frame, Size { columns, rows: usize::MAX })
    }

    pub fn placed_frame(&self, frame: &Frame, size: Size) -> (Vec<String>, Placing) {
        let has_room = size.rows >= MIN_ROWS_FOR_KNOWN;
        let live = frame.live.map(|it| Live { shows_known: it.shows_known && has_room, ..it });
        let (frame, placing) = (Frame { live, ..*frame }, Cell::default());
        let lines = self.picture(size.columns, || {
            let clue = self.clue_lines(&frame, size);
            let rows = if size.rows == usize::MAX { size.rows } else { size.rows - clue.len() };
            let (mut lines, placed) = match self.is_spoken() {
                true => (self.spoken_frame(&frame, size.columns), Placing::default()),
                false => Screen::new(self, &frame, Size { rows, ..size }).draw(),
            };
            let title = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
            lines.splice(title..title, clue);
            placing.set(placed);
            lines.truncate(size.rows);
            lines
        });
        (lines, placing.get())
    }

    /// In a low terminal, the boards come before the end of a long clue.
    fn clue_lines(&self, frame: &Frame, Size { columns, rows }: Size) -> Vec<StyledLine> {
        let Some(clue) = frame.clue else { return Vec::new() };
        let lines = wrapped(self.style(Tone::Accent), &format!("Clue: {clue}"), columns);
        let is_centered = frame.live.is_some() && !self.is_spoken();
        let margin = if is_centered { columns.saturating_sub(widest(&lines)) / 2 } else { 0 };
        lines.iter().take(rows / 3).map(|line| line.indented(margin)).collect()
    }
}

struct Screen<'a> {
    frame: &'a Frame<'a>,
    panels: Panels<'a>,
    keyboard: Option<Keyboard<'a>>,
    size: Size,
}

impl<'a> Screen<'a> {
    fn new(painter: &'a Painter, frame: &'a Frame, size: Size) -> Self {
        let focus = frame.live.and_then(|live| live.focus).filter(|_| !frame.is_over);
        let panels = Panels::new(painter, frame.view, TileSize::Tight);
        let panels = Panels { reveal: frame.reveal, focus, ..panels };
        let keyboard =
            || Keyboard::new(painter, frame.view, panels.turns_shown(), focus, size.columns);
        Self { frame, panels, keyboard: frame.keyboard.then(keyboard), size }
    }

    fn draw(&self) -> (Vec<StyledLine>, Placing) {
        let (frame, Size { columns, rows }, plan) = (self.frame, self.size, self.plan());
        let (panels, played) =
            (Panels { size: plan.size, ..self.panels }, frame.view.history().len());
        let is_cut = plan.rows < played + usize::from(frame.has_draft());
        if frame.is_over && frame.keyboard && (plan.has_note || is_cut) {
            // Rows that were out of sight matter more than keeping still.
            let frame = Frame { keyboard: false, ..*frame };
            return Screen::new(panels.painter, &frame, self.size).draw();
        }
        let pages = plan.pages().len().max(1);
        let focused =
            panels.focus.and_then(|board| plan.pages().position(|it| it.contains(&board)));
        let page = focused.unwrap_or(frame.live.map_or(0, |live| live.page)).min(pages - 1);
        let in_sight = plan.pages().nth(page).unwrap_or_default();
        let bands = bands(frame, panels, &plan, in_sight, columns);

        // Spare lines go first where they help most.
        let least_keys = self.least_keys(&plan);
        let taken = 1 + bands.iter().map(Vec::len).sum::<usize>() + usize::from(plan.has_note);
        let mut spare = Spare(rows.saturating_sub(taken + self.keys_height(least_keys)));
        let legend = panels.painter.screen_legend(frame.view.list(), plan.size, columns);
        let has_legend = spare.afford(legend.len());
        let is_parted = frame.keyboard && spare.afford(1);
        let is_spacious = frame.layout != Layout::Compact;
        let shape =
            if is_spacious { self.best_keys(&plan, least_keys, &mut spare) } else { least_keys };
        let are_bands_parted = is_spacious && spare.afford(bands.len() - 1);
        let is_legend_parted = self.needs_legend() && spare.afford(1);
        let is_title_parted = is_spacious && plan.size != TileSize::Medium && spare.afford(1);

        let boards = bands.join(&[StyledLine::default()][..usize::from(are_bands_parted)]);
        let keys = self.keyboard.as_ref().zip(shape).map(|(it, shape)| it.draw(shape, in_sight));
        let keys = keys.unwrap_or_default();
        let width = widest(&boards).max(widest(&keys)).min(columns);
        let centered = |block: &[StyledLine]| {
            let margin = width.saturating_sub(widest(block)) / 2;
            block.iter().map(|line| line.indented(margin)).collect::<Vec<_>>()
        };
        let mut lines = vec![title_line(frame, panels, width, columns)];
        lines.extend(is_title_parted.then(StyledLine::default));
        lines.extend(centered(&boards));
        let note = || {
            out_of_sight(panels, &plan.panels, (page, pages)).clipped(width.max(columns.min(40)))
        };
        lines.extend(plan.has_note.then(note));
        if frame.is_over {
            while lines.pop_if(|line| line.is_blank()).is_some() {}
        } else {
            lines.extend(is_parted.then(StyledLine::default));
            // In a tiny terminal the keyboard stays, whatever else goes.
            lines.truncate(rows.saturating_sub(keys.len()).max(1));
            lines.extend(centered(&keys));
        }
        if has_legend {
            let margin =
                widest(&legend).saturating_sub(width) / 2 * usize::from(self.needs_legend());
            lines.iter_mut().for_each(|line| *line = line.indented(margin));
            lines.extend(is_legend_parted.then(StyledLine::default));
            lines.extend(if self.needs_legend() { centered(&legend) } else { legend });
        }

        let mut placing = Placing { page, pages, margin: 0 };
        if frame.live.is_some() {
            placing.margin = columns.saturating_sub(widest(&lines)) / 2;
            let top = if is_spacious && spare.0 >= MIN_SPARE_TO_CENTER { spare.0 / 2 } else { 0 };
            let indented = lines.iter().map(|line| line.indented(placing.margin));
            lines = std::iter::repeat_n(StyledLine::default(), top).chain(indented).collect();
        }
        (lines, placing)
    }

    fn plan(&self) -> Plan {
        let (frame, view, panels) = (self.frame, self.frame.view, self.panels);
        let (played, is_result) = (view.history().len(), frame.is_over && !frame.keyboard);
        let count = if frame.rival_beside().is_some() { 2 } else { view.boards().len() };
        // A board stays for a turn after it is solved, so that the player sees it turn green.
        let is_wanted = |&board: &usize| {
            let state = view.boards().get(board).filter(|_| view.boards().len() > 1 && !is_result);
            state.is_none_or(|it| it.is_open() || it.solved_at() == Some(played))
        };
        let keys_height = |plan: &Plan| {
            let legend = || panels.painter.screen_legend(view.list(), plan.size, self.size.columns);
            let legend = if self.needs_legend() { 1 + legend().len() } else { 0 };
            self.keys_height(self.least_keys(plan)) + plan.size.height().saturating_sub(1) + legend
        };
        let constraints = Constraints {
            layout: frame.layout,
            columns: self.size.columns,
            lines: if self.size.rows == usize::MAX {
                usize::MAX
            } else {
                self.size.rows.saturating_sub(1)
            },
            panels: count,
            wanted: (0..count).filter(is_wanted).collect(),
            is_sequence: view.rules().sequence && frame.live.is_some() && !is_result,
            played,
            has_draft: frame.has_draft(),
            rows: if is_result { played.max(1) } else { board_rows(view) },
            trim: frame.head_height() + usize::from(frame.rival_below().is_some()),
            sizes: panels.painter.tile_sizes(view.list()),
            panel_width: &|size| Panels { size, ..panels }.width(),
            has_gutter: &|size| Panels { size, ..panels }.needs_gutter(),
            keys_height: &keys_height,
        };
        constraints.plan()
    }

    /// Whether the boards leave room for a legend: few players know a script's marks by heart.
    fn needs_legend(&self) -> bool {
        let is_played = self.frame.live.is_some() && self.size.rows >= MIN_ROWS_FOR_KNOWN;
        is_played && !self.frame.view.list().feedback().is_wordle()
    }

    /// How the boards stand, for the keys to follow. A transcript's signs keep to few lines instead.
    fn grid(&self, plan: &Plan) -> Option<Grid> {
        let follows = self.size.rows < usize::MAX || self.panels.painter.has_tiles();
        follows.then_some(Grid { across: plan.across, down: plan.bands })
    }

    /// The keys that the boards have to leave room for. Tall tiles call for space between them.
    fn least_keys(&self, plan: &Plan) -> Option<Shape> {
        let (keyboard, rows) = (self.keyboard.as_ref()?, self.size.rows);
        let is_crowded = plan.panels.len() > FEW_BOARDS && rows < usize::MAX;
        let lines = if is_crowded { rows / 5 } else { rows / 5 * 2 }
            .max(keyboard.height(Shape::whole(TileSize::Tight)));
        let lowest = keyboard.lowest(self.grid(plan), lines);
        let medium = keyboard.height(Shape::whole(TileSize::Medium));
        let spacious = || keyboard.spacious(self.grid(plan), medium, lowest);
        Some(
            (plan.size.height() > 1 && !lowest.is_spacious())
                .then(spacious)
                .flatten()
                .unwrap_or(lowest),
        )
    }

    /// Keys as good as the spare lines allow, and no taller than the tiles call for.
    fn best_keys(&self, plan: &Plan, least: Option<Shape>, spare: &mut Spare) -> Option<Shape> {
        let (keyboard, least) = (self.keyboard.as_ref()?, least?);
        let height = keyboard.height(least);
        let is_whole = matches!(least.face, Face::Whole(_));
        let tallest = match plan.size {
            TileSize::Large => usize::MAX,
            _ if is_whole => keyboard.height(Shape::whole(TileSize::Large)) - 1,
            _ => self.size.rows / 2,
        };
        let lines = height.saturating_add(spare.0).min(tallest);
        let best = keyboard.spacious(self.grid(plan), lines, least).unwrap_or(least);
        spare.afford(keyboard.height(best).saturating_sub(height));
        Some(best)
    }

    fn keys_height(&self, shape: Option<Shape>) -> usize {
        self.keyboard.as_ref().zip(shape).map_or(0, |(keyboard, shape)| keyboard.height(shape))
    }
}

/// Lines that nothing needs.
struct Spare(usize);

impl Spare {
    /// Takes some, if there are enough.
    fn afford(&mut self, lines: usize) -> bool {
        self.0.checked_sub(lines).map(|left| self.0 = left).is_some()
    }
}
