//! The whole screen of a game: title, boards and keyboard, and the space between them.

use std::cell::Cell;
use std::iter::repeat_n;

use super::frame::board_rows;
use super::keyboard::{Face, Grid, Keyboard, Shape};
use super::layout::Plan;
use super::line::{StyledLine, abreast, widest, wrapped};
use super::panel::Panels;
use super::tiles::TileSize;
use super::transcript::tell;
use super::{Frame, Layout, Live, Painter, Size, Tone};
use polydle_core::game::View;
use polydle_core::text::printable;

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
                true => (tell(self.spoken_frame(&frame), size.columns), Placing::default()),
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

pub(super) struct Screen<'a> {
    pub painter: &'a Painter,
    pub frame: &'a Frame<'a>,
    pub view: &'a View,
    pub size: Size,
    /// The boards, and a friend's beside the only one.
    pub count: usize,
    /// The rows of a board that shows all its empty ones.
    pub rows: usize,
    pub panels: Panels<'a>,
    pub sizes: &'static [TileSize],
    keyboard: Option<Keyboard<'a>>,
}

impl<'a> Screen<'a> {
    fn new(painter: &'a Painter, frame: &'a Frame, size: Size) -> Self {
        let focus = frame.live.and_then(|live| live.focus).filter(|_| !frame.is_over);
        let (view, reveal) = (frame.view, frame.reveal);
        let panels = Panels { reveal, focus, ..Panels::new(painter, view, TileSize::Tight) };
        let keyboard = frame.keyboard.then(|| Keyboard::new(panels, size.columns));
        let count = view.boards().len() + usize::from(frame.rival_beside().is_some());
        let rows = if frame.is_result() { view.history().len().max(1) } else { board_rows(view) };
        let sizes = painter.tile_sizes(view.list());
        Self { painter, frame, view, size, count, rows, panels, sizes, keyboard }
    }

    fn draw(mut self) -> (Vec<StyledLine>, Placing) {
        let (frame, Size { columns, rows }, plan) = (self.frame, self.size, self.plan());
        self.panels.size = plan.size;
        if frame.is_over && frame.keyboard && (plan.has_note || plan.rows < self.needed()) {
            // Rows that were out of sight matter more than keeping still.
            return Screen::new(self.painter, &Frame { keyboard: false, ..*frame }, self.size)
                .draw();
        }
        let pages = plan.pages().len().max(1);
        let focused = self.panels.focus.and_then(|it| plan.pages().position(|on| on.contains(&it)));
        let page = focused.unwrap_or(frame.live.map_or(0, |live| live.page)).min(pages - 1);
        let in_sight = plan.pages().nth(page).unwrap_or_default();
        let bands = self.bands(&plan, in_sight);

        // Spare lines go first where they help most.
        let least_keys = self.least_keys(&plan);
        let taken = 1 + bands.iter().map(Vec::len).sum::<usize>() + usize::from(plan.has_note);
        let spare = Cell::new(rows.saturating_sub(taken + self.keys_height(least_keys)));
        let afford = |lines| spare.get().checked_sub(lines).map(|left| spare.set(left)).is_some();
        let legend = self.panels.legend(columns);
        let has_legend = afford(legend.len());
        let is_parted = frame.keyboard && afford(1);
        let is_spacious = frame.layout != Layout::Compact;
        let best_keys = least_keys.filter(|_| is_spacious);
        let shape = best_keys.and_then(|it| self.best_keys(&plan, it, spare.get())).or(least_keys);
        afford(self.keys_height(shape).saturating_sub(self.keys_height(least_keys)));
        let are_bands_parted = is_spacious && afford(bands.len() - 1);
        let is_legend_parted = self.needs_legend() && afford(1);
        let is_title_parted = is_spacious && plan.size != TileSize::Medium && afford(1);

        let boards = bands.join(&[StyledLine::default()][..usize::from(are_bands_parted)]);
        let keys = self.keyboard.as_ref().zip(shape).map(|(it, shape)| it.draw(shape, in_sight));
        let keys = keys.unwrap_or_default();
        let width = widest(&boards).max(widest(&keys)).min(columns);
        let centered = |block: &[StyledLine]| {
            let margin = width.saturating_sub(widest(block)) / 2;
            block.iter().map(|line| line.indented(margin)).collect::<Vec<_>>()
        };
        let mut lines = vec![self.title_line(width)];
        lines.extend(is_title_parted.then(StyledLine::default));
        lines.extend(centered(&boards));
        let note = plan.has_note.then(|| self.out_of_sight(&plan.panels, page, pages));
        lines.extend(note.map(|note| note.clipped(width.max(columns.min(40)))));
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
            let is_centered = is_spacious && spare.get() >= MIN_SPARE_TO_CENTER;
            let top =
                repeat_n(StyledLine::default(), if is_centered { spare.get() / 2 } else { 0 });
            lines = top.chain(lines.iter().map(|line| line.indented(placing.margin))).collect();
        }
        (lines, placing)
    }

    /// Each row of boards that stand side by side. A last page has as many as the others.
    fn bands(&self, plan: &Plan, page: &[usize]) -> Vec<Vec<StyledLine>> {
        let (width, gap) = (self.panels.width(), plan.size.gap());
        let across = plan.across + usize::from(self.panels.needs_gutter());
        let widest_gap = self.size.columns.saturating_sub(across * width) / (across - 1).max(1);
        let pitch = width + widest_gap.clamp(gap, gap.max(3) + 1);
        let band = |boards| abreast(&self.band(plan, boards), pitch);
        let mut bands: Vec<_> = page.chunks(plan.across).map(band).collect();
        bands.resize(plan.bands, vec![StyledLine::default(); bands.first().map_or(0, Vec::len)]);
        bands
    }

    fn band(&self, plan: &Plan, boards: &[usize]) -> Vec<Vec<StyledLine>> {
        let Self { frame, view, panels, .. } = self;
        let height_of =
            |rows: usize| frame.head_height() + rows.min(plan.rows) * plan.size.height();
        // On a screen that is being played on, nothing may move when a board is solved.
        let is_fixed = frame.live.is_some() || frame.rival_beside().is_some();
        let used = |&board: &usize| view.boards()[board].solved_at().unwrap_or(plan.rows);
        let height = height_of(if is_fixed {
            plan.rows
        } else {
            boards.iter().map(used).fold(0, usize::max)
        });
        let guesses = plan.rows.saturating_sub(usize::from(frame.has_draft() && plan.rows > 1));
        let under_the_newest = match view.history().len().min(guesses) {
            0 => height,
            played => height.min(height_of(played)),
        };
        let block = |&board: &usize| {
            let mut lines = self.panel(board, guesses, plan.rows);
            lines.resize(height, StyledLine::default());
            if let Some(rival) = frame.rival_below() {
                let strip = panels.rival_strip(rival, board, panels.turns_shown());
                lines.insert(under_the_newest, strip);
            }
            lines
        };
        let gutter = panels.needs_gutter().then(|| {
            let newest = &view.history()[view.history().len().saturating_sub(guesses)..];
            let words = newest.iter().map(|&word| StyledLine::plain(view.list().text(word)));
            repeat_n(StyledLine::default(), frame.head_height()).chain(words).take(height).collect()
        });
        gutter.into_iter().chain(boards.iter().map(block)).collect()
    }

    /// One board in `rows` rows, of which up to `guesses` are guesses.
    fn panel(&self, board: usize, guesses: usize, rows: usize) -> Vec<StyledLine> {
        let Self { frame, view, panels, .. } = self;
        let mut lines = match frame.rival_beside() {
            Some(rival) if board == 1 => {
                let mut lines = panels.rival_board(rival, rows);
                lines.splice(1..1, frame.has_known().then(StyledLine::default));
                return lines;
            }
            Some(_) => vec![panels.ruled(Tone::Accent, "You", "")],
            None => Vec::from_iter((self.count > 1).then(|| panels.heading(board, guesses))),
        };
        let is_hidden = view.boards()[board].is_hidden();
        if frame.has_known() {
            let is_blank = is_hidden || panels.turns_shown() == 0;
            lines.push(if is_blank { StyledLine::default() } else { panels.known(board) });
        }
        let mut body = panels.guesses(board, guesses);
        let is_typed_on = frame.has_draft() && !frame.is_over && !is_hidden;
        if let Some(live) = frame.live.filter(|_| is_typed_on && panels.solved_at(board).is_none())
        {
            body.extend(panels.draft(board, live.typed, live.shows_known));
        }
        [lines, panels.filled(board, body, rows)].concat()
    }

    /// The title, and at the right of `width` how the game stands. The count of guesses always shows.
    fn title_line(&self, width: usize) -> StyledLine {
        let Self { painter, frame, view, panels, size: Size { columns, .. }, .. } = self;
        let (boards, left) = (view.boards().len(), view.guesses_left());
        let solved = (0..boards).filter_map(|board| panels.solved_at(board)).count();
        let unsolved = boards - solved;
        let is_tight = !frame.is_over && (left < unsolved || (left == 1 && unsolved > 0));
        let guesses =
            painter.text(if is_tight { Tone::Bad } else { Tone::Plain }, &frame.guesses_text());

        let name = frame.title.fitted(columns.saturating_sub(guesses.width() + 2));
        let name = painter.text(Tone::Strong, &name);
        let mut asides = Vec::new();
        if let Some(rival) = frame.rival_below() {
            let name = StyledLine::plain(&printable(rival.name)).clipped(16);
            asides.push(format!("{name} {}/{boards} · ", rival.solved(panels.turns_shown())));
        }
        asides.extend((boards > 1).then(|| format!("{solved}/{boards} solved · ")));
        let room = columns.saturating_sub(name.width() + 2 + guesses.width());
        let mut forms = [asides.concat(), asides.into_iter().next().unwrap_or_default()]
            .into_iter()
            .map(|form| painter.text(Tone::Dim, &form));
        let mut standing = forms.find(|form| form.width() <= room).unwrap_or_default();
        standing.append(&guesses);

        let mut line = name.clipped(columns.saturating_sub(standing.width() + 2));
        line.skip(if line.width() > 0 { 2 } else { 0 });
        let tip = match panels.focus {
            Some(board) => painter.text(Tone::Accent, &format!("Keys of board {}", board + 1)),
            None if frame.has_draft() && !frame.is_over && view.open_boards().count() > 1 => {
                painter.text(Tone::Dim, "Tab: keys by board")
            }
            None => StyledLine::default(),
        };
        if let Some(spare @ 4..) = width.checked_sub(line.width() + tip.width() + standing.width())
        {
            line.append(&tip.indented(spare / 2));
        }
        line.pad(width.saturating_sub(standing.width()));
        line.append(&standing);
        line
    }

    /// The page, from 0, and the boards that are on none: hidden ones, and solved ones, the latest first.
    fn out_of_sight(&self, shown: &[usize], page: usize, pages: usize) -> StyledLine {
        let Self { painter, view, .. } = self;
        let folded = view.boards().iter().enumerate().filter(|(board, _)| !shown.contains(board));
        let mut line = StyledLine::default();
        if pages > 1 {
            line.push(painter.style(Tone::Accent), &format!("Page {} of {pages}", page + 1));
            line.push(painter.style(Tone::Dim), " (PgUp, PgDn)  ");
        }
        if let hidden @ 1.. = folded.clone().filter(|(_, board)| board.is_hidden()).count() {
            line.push(painter.style(Tone::Dim), &format!("{hidden} to come  "));
        }
        let mut solved: Vec<_> =
            folded.filter_map(|(board, it)| Some((it.solved_at()?, board))).collect();
        solved.sort_unstable_by(|one, other| other.cmp(one));
        let entry = |&(turn, board): &(usize, usize)| {
            format!("{} {}", board + 1, view.list().capitals(view.history()[turn - 1]))
        };
        if !solved.is_empty() {
            let entries: Vec<_> = solved.iter().map(entry).collect();
            line.push(painter.style(Tone::Good), &format!("✓ {}", entries.join("  ")));
        }
        line
    }

    /// Whether the boards leave room for a legend: few players know a script's marks by heart.
    pub fn needs_legend(&self) -> bool {
        let is_played = self.frame.live.is_some() && self.size.rows >= MIN_ROWS_FOR_KNOWN;
        is_played && !self.frame.view.list().feedback().is_wordle()
    }

    /// How the boards stand, for the keys to follow. A transcript's signs keep to few lines instead.
    fn grid(&self, plan: &Plan) -> Option<Grid> {
        let follows = self.size.rows < usize::MAX || self.painter.has_tiles();
        follows.then_some(Grid { across: plan.across, down: plan.bands })
    }

    /// The keys that the boards have to leave room for. Tall tiles call for space between them.
    pub fn least_keys(&self, plan: &Plan) -> Option<Shape> {
        let (keyboard, rows) = (self.keyboard.as_ref()?, self.size.rows);
        let is_crowded = plan.panels.len() > FEW_BOARDS && rows < usize::MAX;
        let lines = if is_crowded { rows / 5 } else { rows / 5 * 2 }
            .max(keyboard.height(Shape::whole(TileSize::Tight)));
        let lowest = keyboard.lowest(self.grid(plan), lines);
        let medium = keyboard.height(Shape::whole(TileSize::Medium));
        if plan.size.height() == 1 || lowest.is_spacious() {
            return Some(lowest);
        }
        keyboard.spacious(self.grid(plan), medium, lowest).or(Some(lowest))
    }

    /// Keys as good as the `spare` lines allow, and no taller than the tiles call for.
    fn best_keys(&self, plan: &Plan, least: Shape, spare: usize) -> Option<Shape> {
        let (keyboard, is_whole) = (self.keyboard.as_ref()?, matches!(least.face, Face::Whole(_)));
        let tallest = match plan.size {
            TileSize::Large => usize::MAX,
            _ if is_whole => keyboard.height(Shape::whole(TileSize::Large)) - 1,
            _ => self.size.rows / 2,
        };
        let lines = keyboard.height(least).saturating_add(spare).min(tallest);
        keyboard.spacious(self.grid(plan), lines, least)
    }

    pub fn keys_height(&self, shape: Option<Shape>) -> usize {
        self.keyboard.as_ref().zip(shape).map_or(0, |(keyboard, shape)| keyboard.height(shape))
    }
}
