//! What the colours, marks and pegs mean.

use super::line::{StyledLine, in_columns};
use super::panel::Panels;
use super::theme::Face;
use super::tiles::{self, TileSize};
use super::{Painter, Tone};
use polydle_core::game::{Color, Colors};
use polydle_core::words::WordList;

const MEANINGS: [(Color, &str); 3] =
    [(Color::Green, "in place"), (Color::Yellow, "elsewhere"), (Color::Gray, "not there")];

/// The colours that have a meaning to tell: under a feedback script, those that it names.
pub(super) fn meanings(list: &WordList) -> Vec<(Color, &str)> {
    let named = |(color, _)| Some((color, script_name(list, color)?));
    match list.feedback().is_wordle() {
        true => MEANINGS.to_vec(),
        false => MEANINGS.into_iter().filter_map(named).collect(),
    }
}

/// What a feedback script calls a colour.
pub(super) fn script_name(list: &WordList, color: Color) -> Option<&str> {
    list.feedback().table()?.legend.names[color as usize].as_deref()
}

/// "1 in place, 3 no match": how many tiles have each colour that has a meaning.
pub(super) fn counted(list: &WordList, row: Colors) -> Option<String> {
    let told = meanings(list).into_iter().filter(|it| row.count(it.0) > 0);
    let told = told.map(|(color, meaning)| format!("{} {meaning}", row.count(color)));
    Some(Vec::from_iter(told).join(", ")).filter(|it| !it.is_empty())
}

impl Painter {
    /// What a feedback script calls a colour, or else what the theme does.
    pub(super) fn mark_name<'a>(&'a self, list: &'a WordList, color: Color) -> &'a str {
        script_name(list, color).unwrap_or(self.color_name(color))
    }

    /// "1 green, 2 yellow". Greens are left out under a script that has no name and no use for them.
    pub(super) fn tally(&self, list: &WordList, colors: Colors) -> String {
        let is_told = |&color: &Color| {
            let is_named = meanings(list).iter().any(|it| it.0 == color);
            color == Color::Yellow || is_named || colors.count(color) > 0
        };
        let each = |color| format!("{} {}", colors.count(color), self.mark_name(list, color));
        Vec::from_iter([Color::Green, Color::Yellow].into_iter().filter(is_told).map(each))
            .join(", ")
    }

    /// What the colours or marks mean, in one line.
    pub fn legend(&self, list: &WordList) -> String {
        let mut line = StyledLine::default();
        for (color, meaning) in meanings(list) {
            line.append(
                &self.sample(list, color).with(self.style(Tone::Plain), &format!(" {meaning}   ")),
            );
        }
        line.to_string()
    }

    fn sample(&self, list: &WordList, color: Color) -> StyledLine {
        if list.feedback().has_pegs() {
            return self.peg(color);
        }
        let letter = if color == Color::Gray && !self.has_tiles() { "a" } else { "A" };
        tiles::row(&[self.chip(letter, Some(color))], TileSize::Wide, 1).remove(0)
    }
}

impl Panels<'_> {
    /// What goes under the boards. Wordle's colours need nothing, but its marks and the signs on
    /// the keys do.
    pub fn legend(&self, columns: usize) -> Vec<StyledLine> {
        let (painter, list, is_tight) =
            (self.painter, self.view.list(), self.size == TileSize::Tight);
        let (feedback, dim) = (list.feedback(), painter.style(Tone::Dim));
        if feedback.is_wordle() && painter.has_tiles() {
            return Vec::new();
        }
        let entry = |(color, meaning): (Color, &str)| {
            if painter.has_tiles() || feedback.has_pegs() {
                return painter.sample(list, color).with(dim, &format!(" {meaning}"));
            }
            let Face { sign, brackets: [open, close], .. } = painter.look().face(color);
            let mark = match (color, is_tight) {
                (Color::Green, true) => "A",
                (Color::Yellow, true) => "a",
                (Color::Gray, true) => "",
                (Color::Gray, false) => &format!("{open}a{close}"),
                _ => &format!("{open}A{close}"),
            };
            // Under a script, a sign on a key means something else than it does in a row.
            let sign = if feedback.is_wordle() || is_tight { &format!(" {sign}") } else { "" };
            StyledLine::styled(dim, format!("{}{sign} {meaning}", mark.trim()).trim_start())
        };
        let mut entries: Vec<_> = meanings(list).into_iter().map(entry).collect();
        let untried = format!("{} untried", painter.look().untried.sign);
        entries.extend(feedback.is_wordle().then(|| StyledLine::styled(dim, &untried)));
        let mut whole = StyledLine::default();
        for entry in &entries {
            whole.append(&entry.indented(if whole.width() > 0 { 3 } else { 0 }));
        }
        let fits = (1..=columns).contains(&whole.width());
        if fits { vec![whole] } else { in_columns(entries, columns) }
    }
}
