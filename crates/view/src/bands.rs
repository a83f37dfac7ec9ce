//! The boards of one page, in rows.

use super::Frame;
use super::Tone;
use super::layout::Plan;
use super::line::{StyledLine, abreast};
use super::panel::Panels;

/// Each row of boards that stand side by side. A last page has as many as the others.
pub(super) fn bands(
    frame: &Frame,
    panels: Panels,
    plan: &Plan,
    page: &[usize],
    columns: usize,
) -> Vec<Vec<StyledLine>> {
    let across = plan.across + usize::from(panels.needs_gutter());
    let widest_gap = columns.saturating_sub(across * panels.width()) / (across - 1).max(1);
    let pitch = panels.width() + widest_gap.clamp(plan.size.gap(), plan.size.gap().max(3) + 1);
    let mut bands: Vec<_> =
        page.chunks(plan.across).map(|boards| band(frame, panels, plan, boards, pitch)).collect();
    bands.resize(plan.bands, vec![StyledLine::default(); bands.first().map_or(0, Vec::len)]);
    bands
}

fn band(
    frame: &Frame,
    panels: Panels,
    plan: &Plan,
    boards: &[usize],
    pitch: usize,
) -> Vec<StyledLine> {
    // On a screen that is being played on, nothing may move when a board is solved.
    let is_fixed = frame.live.is_some() || frame.rival_beside().is_some();
    let used = |&board: &usize| {
        frame.view.boards()[board].solved_at().map_or(plan.rows, |turn| turn.min(plan.rows))
    };
    let rows = if is_fixed { plan.rows } else { boards.iter().map(used).max().unwrap_or(0) };
    let height = frame.head_height() + rows * plan.size.height();
    let guesses = plan.rows.saturating_sub(usize::from(frame.has_draft() && plan.rows > 1));
    let under_the_newest = match frame.view.history().len().min(guesses) {
        0 => height,
        played => height.min(frame.head_height() + played * plan.size.height()),
    };
    let block = |&board: &usize| {
        let mut lines = panel(frame, panels, board, guesses, plan.rows);
        lines.resize(height, StyledLine::default());
        if let Some(rival) = frame.rival_below() {
            lines.insert(under_the_newest, panels.rival_strip(rival, board, panels.turns_shown()));
        }
        lines
    };
    let mut blocks: Vec<_> = boards.iter().map(block).collect();
    if panels.needs_gutter() {
        let mut gutter = vec![StyledLine::default(); frame.head_height()];
        gutter.extend(panels.gutter(guesses));
        gutter.truncate(height);
        blocks.insert(0, gutter);
    }
    abreast(&blocks, pitch)
}

/// One board in `rows` rows, of which up to `guesses` are guesses.
fn panel(
    frame: &Frame,
    panels: Panels,
    board: usize,
    guesses: usize,
    rows: usize,
) -> Vec<StyledLine> {
    let mut lines = match frame.rival_beside() {
        Some(rival) if board == 1 => {
            let mut lines = panels.rival_board(rival, rows);
            lines.splice(1..1, frame.has_known().then(StyledLine::default));
            return lines;
        }
        Some(_) => vec![panels.ruled(Tone::Accent, "You", "")],
        None => Vec::from_iter(frame.has_headings().then(|| panels.heading(board, guesses))),
    };
    let is_hidden = frame.view.boards()[board].is_hidden();
    if frame.has_known() {
        let is_blank = is_hidden || panels.turns_shown() == 0;
        lines.push(if is_blank { StyledLine::default() } else { panels.known(board) });
    }
    let mut body = panels.guesses(board, guesses);
    let is_typed_on = frame.has_draft() && !frame.is_over && !is_hidden;
    if let Some(live) = frame.live.filter(|_| is_typed_on && panels.solved_at(board).is_none()) {
        body.extend(panels.draft(board, live.typed, live.shows_known));
    }
    lines.extend(panels.filled(board, body, rows));
    lines
}
