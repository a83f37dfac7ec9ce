//! The lines that say how a game stands: one above the boards, and one for those out of sight.

use super::line::StyledLine;
use super::panel::Panels;
use super::{Frame, Tone};
use polydle_core::text::{count, printable};

/// The title, and at the right of `width` how the game stands. The count of guesses always shows.
pub(super) fn title_line(
    frame: &Frame,
    panels: Panels,
    width: usize,
    columns: usize,
) -> StyledLine {
    let (painter, view) = (panels.painter, frame.view);
    let (boards, left) = (view.boards().len(), view.guesses_left());
    let solved = (0..boards).filter_map(|board| panels.solved_at(board)).count();
    let unsolved = boards - solved;
    let is_tight = !frame.is_over && (left < unsolved || (left == 1 && unsolved > 0));
    let guesses =
        painter.text(if is_tight { Tone::Bad } else { Tone::Plain }, &guesses_text(frame));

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
    if let Some(spare @ 4..) = width.checked_sub(line.width() + tip.width() + standing.width()) {
        line.append(&tip.indented(spare / 2));
    }
    line.pad(width.saturating_sub(standing.width()));
    line.append(&standing);
    line
}

/// The guesses left, or once the game is over those used.
pub(super) fn guesses_text(frame: &Frame) -> String {
    let (view, guesses) = (frame.view, |number| count(number, "guess", "guesses"));
    match frame.is_over {
        true => format!("{} of {}", view.history().len(), guesses(view.rules().guesses)),
        false => format!("{} left", guesses(view.guesses_left())),
    }
}

/// The page, from 0, and the boards that are on none: hidden ones, and solved ones, the latest first.
pub(super) fn out_of_sight(
    panels: Panels,
    shown: &[usize],
    (page, pages): (usize, usize),
) -> StyledLine {
    let (painter, view) = (panels.painter, panels.view);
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
