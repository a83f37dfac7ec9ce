//! The parts of a screen: rows of boards, and the lines that say how the game stands.

use std::iter::repeat_n;

use super::layout::Plan;
use super::line::{StyledLine, abreast};
use super::screen::Screen;
use super::{Size, Tone};
use polydle_core::text::printable;

impl Screen<'_> {
    /// Each row of boards that stand side by side. A last page has as many as the others.
    pub fn bands(&self, plan: &Plan, page: &[usize]) -> Vec<Vec<StyledLine>> {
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
    pub fn title_line(&self, width: usize) -> StyledLine {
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
    pub fn out_of_sight(&self, shown: &[usize], page: usize, pages: usize) -> StyledLine {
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
}
