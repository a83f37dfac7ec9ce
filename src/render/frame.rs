//! The whole screen of a game: title, boards and keyboard.

use super::keyboard::Keyboard;
use super::layout::{Demand, Plan, Room, Stage};
use super::line::{StyledLine, abreast, widest};
use super::panel::Panels;
use super::tiles::TileSize;
use super::{Layout, Painter, Rival, Title, Tone};
use crate::game::View;
use crate::text::{count, printable};

/// A game with far more guesses than anyone uses shows only this many spare rows.
const SPARE_ROWS: usize = 5;
const FAR_MORE: usize = 20;

/// The room for a frame. Output that scrolls has `usize::MAX` rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

/// What a frame shows.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) view: &'a View,
    pub(crate) title: Title<'a>,
    pub(crate) layout: Layout,
    /// How many tiles of the newest guess have been turned over, while that is going on.
    pub(crate) reveal: Option<usize>,
    pub(crate) rival: Option<Rival<'a>>,
    pub(crate) keyboard: bool,
    /// A game that is over shows no keyboard. With `keyboard` set, its boards still stand where
    /// they were played.
    pub(crate) is_over: bool,
}

impl<'a> Frame<'a> {
    /// With the keyboard, under the name of the rules.
    pub(crate) fn of(view: &'a View) -> Self {
        Self {
            view,
            title: Title { rules: view.rules(), daily: None, list: None },
            layout: Layout::Auto,
            reveal: None,
            rival: None,
            keyboard: true,
            is_over: false,
        }
    }

    /// The friend, if their board stands beside the player's only one.
    fn rival_beside(&self) -> Option<Rival<'a>> {
        self.rival.filter(|_| self.view.boards().len() == 1)
    }

    /// The friend, if their guess goes in a line under each board.
    fn rival_below(&self) -> Option<Rival<'a>> {
        self.rival.filter(|_| self.view.boards().len() > 1)
    }

    fn has_headings(&self) -> bool {
        self.view.boards().len() > 1 || self.rival.is_some()
    }
}

/// The rows of a board, empty ones included.
pub(super) fn board_rows(view: &View) -> usize {
    let (rules, played) = (view.rules(), view.history().len());
    if rules.guesses <= rules.boards + FAR_MORE {
        rules.guesses
    } else {
        (rules.boards + SPARE_ROWS).max(played + 1).min(rules.guesses)
    }
}

impl Painter {
    /// A frame that fits `size`. Every step of a reveal has the height of the finished frame.
    pub(crate) fn frame(&self, frame: &Frame, size: Size) -> Vec<String> {
        self.picture(size.columns, || {
            let mut lines = match self.is_spoken() {
                true => self.spoken_frame(frame, size.columns),
                false => self.drawn_frame(frame, size),
            };
            lines.truncate(size.rows);
            lines
        })
    }

    fn drawn_frame(&self, frame: &Frame, Size { columns, rows }: Size) -> Vec<StyledLine> {
        let panels =
            Panels { reveal: frame.reveal, ..Panels::new(self, frame.view, TileSize::Tight) };
        let keyboard = Keyboard::new(self, frame.view, panels.turns_shown());
        let keyboard = Some(keyboard).filter(|_| frame.keyboard);
        let plain_keys =
            keyboard.as_ref().map_or(Vec::new(), |it| it.low(columns, rows - rows / 5 * 2));
        let airy_keys = keyboard.and_then(|keyboard| keyboard.airy(columns, rows / 2));
        let airy_keys = airy_keys.as_ref().unwrap_or(&plain_keys);
        let lines = rows.saturating_sub(1 + plain_keys.len());
        let airy_lines = rows.saturating_sub(2 + airy_keys.len());
        let (plan, boards) = boards(frame, panels, Room { columns, lines, airy_lines });

        if frame.is_over && frame.keyboard && plan.stage >= Stage::SolvedFolded {
            // Rows that were out of sight matter more than keeping still.
            return self.drawn_frame(&Frame { keyboard: false, ..*frame }, Size { columns, rows });
        }

        // Spare lines go first where they help most.
        let mut spare = lines.saturating_sub(boards.len());
        let mut afford = |lines: usize| spare.checked_sub(lines).map(|left| spare = left).is_some();
        let legend = self.marks_legend(plan.size, columns);
        let has_legend = afford(legend.len());
        let is_whole = plan.stage == Stage::Whole;
        let is_parted = frame.keyboard && afford(1);
        let is_airy = is_whole && afford(airy_keys.len().saturating_sub(plain_keys.len()));
        let keys = if is_airy { airy_keys } else { &plain_keys };
        let is_title_parted = is_whole && plan.size != TileSize::Medium && afford(1);

        let width = widest(&boards).max(widest(keys)).min(columns);
        let centered = |block: &[StyledLine]| {
            let margin = width.saturating_sub(widest(block)) / 2;
            block.iter().map(|line| line.indented(margin)).collect::<Vec<_>>()
        };
        let mut lines = vec![title(frame, panels, width, columns)];
        lines.extend(is_title_parted.then(StyledLine::default));
        lines.extend(centered(&boards));
        if frame.is_over {
            while lines.pop_if(|line| line.is_blank()).is_some() {}
        } else {
            lines.extend(is_parted.then(StyledLine::default));
            // In a tiny terminal the keyboard stays, whatever else goes.
            lines.truncate(rows.saturating_sub(keys.len()).max(1));
            lines.extend(centered(keys));
        }
        lines.extend(legend.into_iter().filter(|_| has_legend));
        lines
    }
}

fn boards(frame: &Frame, panels: Panels, room: Room) -> (Plan, Vec<StyledLine>) {
    let mut solved_at: Vec<_> = frame.view.boards().iter().map(|it| it.solved_at()).collect();
    if frame.rival_beside().is_some() {
        solved_at = vec![None; 2];
    }
    let demand = Demand {
        solved_at,
        played: frame.view.history().len(),
        rows: board_rows(frame.view),
        trim: usize::from(frame.has_headings()) + usize::from(frame.rival_below().is_some()),
        sizes: panels.painter.tile_sizes(),
        panel_width: &|size| Panels { size, ..panels }.width(),
        has_gutter: &|size| Panels { size, ..panels }.needs_gutter(),
    };
    let plan = demand.plan(frame.layout, room);
    let panels = Panels { size: plan.size, ..panels };

    let across = plan.across + usize::from(panels.needs_gutter());
    let widest_gap = room.columns.saturating_sub(across * panels.width()) / (across - 1).max(1);
    let gap = widest_gap.clamp(plan.size.gap(), plan.size.gap().max(3) + 1);
    let bands = plan.panels.chunks(plan.across);
    let is_parted =
        plan.stage == Stage::Whole && demand.height(&plan) + bands.len() <= room.airy_lines;
    let mut lines = Vec::new();
    for numbers in bands {
        lines.extend((is_parted && !lines.is_empty()).then(StyledLine::default));
        let height = demand.height(&Plan { panels: numbers.to_vec(), ..plan.clone() });
        lines.extend(band(frame, panels, &plan, numbers, height, panels.width() + gap));
    }
    if plan.panels.len() < demand.solved_at.len() && frame.rival_beside().is_none() {
        lines.push(out_of_sight(panels, &plan).clipped(room.columns));
    }
    (plan, lines)
}

/// Boards that stand side by side, in exactly `height` lines.
fn band(
    frame: &Frame,
    panels: Panels,
    plan: &Plan,
    numbers: &[usize],
    height: usize,
    pitch: usize,
) -> Vec<StyledLine> {
    let panel = |&board: &usize| {
        let solved_at = frame.view.boards().get(board).and_then(|board| board.solved_at());
        let mut lines = match (frame.rival_beside(), solved_at) {
            (Some(rival), _) if board == 1 => return panels.rival_board(rival, plan.rows),
            (Some(_), _) => vec![panels.ruled(Tone::Accent, "You", "")],
            _ if !frame.has_headings() => Vec::new(),
            (_, Some(turn)) if plan.stage >= Stage::SolvedFolded => {
                return vec![panels.folded(board, turn)];
            }
            _ => vec![panels.heading(board, plan.rows)],
        };
        lines.extend(panels.rows(board, plan.rows));
        lines
    };
    let mut blocks: Vec<_> = numbers.iter().map(panel).collect();
    let own_height = height - usize::from(frame.rival_below().is_some());
    let under_the_newest = match frame.view.history().len() {
        0 => own_height,
        played => own_height.min(1 + played * plan.size.height()),
    };
    for (block, &board) in blocks.iter_mut().zip(numbers) {
        block.resize(own_height, StyledLine::default());
        if let Some(rival) = frame.rival_below() {
            block.insert(under_the_newest, panels.rival_strip(rival, board, panels.turns_shown()));
        }
    }
    if panels.needs_gutter() {
        let mut gutter = Vec::from_iter(frame.has_headings().then(StyledLine::default));
        gutter.extend(panels.gutter(plan.rows));
        gutter.truncate(own_height);
        blocks.insert(0, gutter);
    }
    abreast(&blocks, pitch)
}

/// One line for the boards that have no place of their own.
fn out_of_sight(panels: Panels, plan: &Plan) -> StyledLine {
    let (painter, view) = (panels.painter, panels.view);
    let solved: Vec<_> = (view.boards().iter().zip(1..))
        .filter_map(|(board, number)| Some((number, view.history()[board.solved_at()? - 1])))
        .map(|(number, word)| format!("{number} {}", view.list().capitals(word)))
        .collect();
    let mut line = match view.boards().len() - solved.len() - plan.panels.len() {
        0 => StyledLine::default(),
        more => painter.text(Tone::Accent, &format!("+{more} more (:board N)  ")),
    };
    if !solved.is_empty() {
        line.push(painter.style(Tone::Good), &format!("✓ {}", solved.join("  ")));
    }
    line
}

/// The title, and at the right of `width` how the game stands. The count of guesses always shows.
fn title(frame: &Frame, panels: Panels, width: usize, columns: usize) -> StyledLine {
    let (painter, view) = (panels.painter, frame.view);
    let (boards, left) = (view.boards().len(), view.guesses_left());
    let solved = (0..boards).filter_map(|board| panels.solved_at(board)).count();
    let unsolved = boards - solved;
    let tone = if left < unsolved || (left == 1 && unsolved > 0) { Tone::Bad } else { Tone::Plain };
    let guesses = if frame.is_over {
        let allowed = count(view.rules().guesses, "guess", "guesses");
        painter.text(Tone::Plain, &format!("{} of {allowed}", view.history().len()))
    } else {
        painter.text(tone, &format!("{} left", count(left, "guess", "guesses")))
    };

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
    line.pad(width.saturating_sub(standing.width()));
    line.append(&standing);
    line
}
