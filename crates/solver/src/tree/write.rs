//! Writing a strategy as text.

use unicode_width::UnicodeWidthStr;

use super::Tree;
use polydle_core::game::Colors;
use polydle_core::words::WordList;

impl Tree {
    /// The text of a `.tree` file: a line for each answer.
    pub fn write(&self, list: &WordList) -> String {
        let mut text = String::new();
        write_from(self, list, 1, 0, &mut text);
        text
    }
}

/// Colours as the format spells them, with `B` for gray.
pub(super) fn spell(colors: Colors) -> String {
    colors.to_string().replace('.', "B")
}

/// Writes the lines of `tree`, the first of which already has `column` columns written.
fn write_from(tree: &Tree, list: &WordList, turn: usize, column: usize, text: &mut String) {
    let word = list.text(tree.guess);
    text.push_str(word);
    text.push(' ');
    let column = column + word.width() + 1;

    let branches = tree.branches.iter().map(|(colors, next)| (spell(*colors), Some(next)));
    let win = tree.wins.then(|| ("G".repeat(list.length()), None));
    let mut lines: Vec<_> = branches.chain(win).collect();
    lines.sort_by(|one, other| one.0.cmp(&other.0));
    for (index, (colors, next)) in lines.into_iter().enumerate() {
        if index > 0 {
            text.extend(std::iter::repeat_n(' ', column));
        }
        let cell = format!("{colors}{turn}");
        text.push_str(&cell);
        match next {
            Some(next) => {
                text.push(' ');
                write_from(next, list, turn + 1, column + cell.len() + 1, text);
            }
            None => text.push('\n'),
        }
    }
}
