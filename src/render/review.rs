//! A review as text: a table of the moves, with notes between its rows.

use unicode_width::UnicodeWidthStr;

use super::line::{StyledLine, finish, wrapped};
use super::{Painter, Tone};
use crate::review::{Left, Move, Review};
use crate::text::{count, thousands};
use crate::words::{Word, WordList};

const NOTE_INDENT: usize = 6;

/// The widths of a review's columns.
struct Columns {
    turn: usize,
    word: usize,
    /// For each board, if all the boards fit beside the rest.
    board: Option<usize>,
}

/// The tone of a mark for skill or luck: only the notable ones stand out.
fn tone_of_mark(mark: u8, low: u8, high: u8) -> Tone {
    match mark {
        _ if mark >= high => Tone::Good,
        _ if mark < low => Tone::Bad,
        _ => Tone::Plain,
    }
}

pub(super) fn tone_of_skill(skill: u8) -> Tone {
    tone_of_mark(skill, 50, 95)
}

pub(super) fn tone_of_luck(luck: u8) -> Tone {
    tone_of_mark(luck, 16, 85)
}

pub(super) fn names(list: &WordList, words: &[Word]) -> Vec<String> {
    words.iter().map(|&word| list.capitals(word)).collect()
}

impl Painter {
    /// The review of every move, and the means of skill and luck.
    pub(crate) fn review(&self, review: &Review, columns: usize) -> Vec<String> {
        let Some(first) = review.moves.first() else {
            return vec![
                "There is no move to review. A move is written like `1 slate`.".to_owned(),
            ];
        };
        let mut lines = Vec::new();
        if self.is_spoken() {
            let told = review.moves.iter().map(|played| spoken_move(review, played));
            lines.extend(told.flat_map(|it| wrapped(self.style(Tone::Plain), &it, columns)));
        } else {
            let widths = measure(review, first.left.len(), columns);
            lines.extend(self.review_heading(&widths, first.left.len()));
            for (index, played) in review.moves.iter().enumerate() {
                lines.push(self.review_row(review, played, &widths));
                let previous = index.checked_sub(1).map(|index| &review.moves[index]);
                lines.extend(self.review_notes(review, played, previous, &widths, columns));
            }
            lines.push(StyledLine::default());
        }
        let means = [("Skill", review.skill()), ("Luck", review.luck())];
        let means: Vec<_> =
            means.iter().filter_map(|(it, mean)| Some(format!("{it} {}", (*mean)?))).collect();
        lines.push(self.text(Tone::Strong, &means.join(self.separator())));
        let key = "Skill 100 is the engine's play, and luck 50 is an ordinary draw.";
        lines.extend(wrapped(self.style(Tone::Dim), key, columns));
        finish(lines, columns)
    }

    fn review_heading(&self, widths: &Columns, boards: usize) -> Vec<StyledLine> {
        let Columns { turn, word, board } = *widths;
        let start = format!("{:turn$}  {:word$}  Skill  Luck  {:word$}", "", "Guess", "Engine");
        let mut above = self.text(Tone::Dim, "");
        let mut line = self.text(Tone::Dim, &start);
        match board {
            Some(width) if boards == 1 => {
                line.push(self.style(Tone::Dim), &format!("{:>width$}", "Left"))
            }
            Some(width) => {
                above = self.text(Tone::Dim, "Left on board").indented(line.width() + width - 1);
                (1..=boards)
                    .for_each(|it| line.push(self.style(Tone::Accent), &format!("{it:>width$}")));
            }
            None => {}
        }
        [above, line].into_iter().filter(|line| line.width() > 0).collect()
    }

    fn review_row(&self, review: &Review, played: &Move, widths: &Columns) -> StyledLine {
        let mut line = self.text(Tone::Dim, &format!("{:>1$}  ", played.turn, widths.turn));
        line.push(self.style(Tone::Strong), &review.list.capitals(played.word));
        line.pad(widths.turn + 2 + widths.word);
        match played.appraisal {
            Some(it) => line.push(self.style(tone_of_skill(it.skill)), &format!("{:>7}", it.skill)),
            None => line.push(self.style(Tone::Dim), &format!("{:>7}", "-")),
        }
        line.push(self.style(tone_of_luck(played.luck)), &format!("{:>6}", played.luck));
        line.skip(2);
        let end = line.width() + widths.word;
        if let Some(appraisal) = played.appraisal {
            let tone = if appraisal.best == played.word { Tone::Dim } else { Tone::Plain };
            line.push(self.style(tone), &review.list.capitals(appraisal.best));
        }
        line.pad(end);
        for (left, width) in played.left.iter().filter_map(|left| Some((left, widths.board?))) {
            let (tone, text) = match left {
                Left::SolvedNow => (Tone::Good, "✓".to_owned()),
                Left::SolvedBefore => (Tone::Plain, String::new()),
                _ => (Tone::Plain, thousands(left.count())),
            };
            line.push(self.style(tone), &format!("{text:>width$}"));
        }
        line
    }

    /// What the row had no room for, the candidates that have just become few, and the remarks.
    fn review_notes(
        &self,
        review: &Review,
        played: &Move,
        previous: Option<&Move>,
        widths: &Columns,
        columns: usize,
    ) -> Vec<StyledLine> {
        // No-break spaces keep each board's entry on one line.
        let entry = |(board, left): (usize, &Left)| {
            let is_news = previous.is_none_or(|previous| previous.left[board] != *left);
            let text = match left {
                Left::Few(words) if is_news => names(&review.list, words).join("\u{a0}"),
                Left::SolvedBefore => return None,
                _ if widths.board.is_some() => return None,
                Left::SolvedNow => "✓".to_owned(),
                _ => thousands(left.count()),
            };
            let is_alone = played.left.len() == 1;
            Some(if is_alone {
                format!("left:\u{a0}{text}")
            } else {
                format!("{}:\u{a0}{text}", board + 1)
            })
        };
        let entries: Vec<_> = played.left.iter().enumerate().filter_map(entry).collect();
        let notes = [(Tone::Dim, entries.join("   ")), (Tone::Accent, remarks(played).join("; "))];
        let room = columns.saturating_sub(NOTE_INDENT).max(1);
        let mut lines = Vec::new();
        for (tone, note) in notes.iter().filter(|(_, note)| !note.is_empty()) {
            for part in textwrap::wrap(note, room) {
                lines.push(self.text(*tone, &part.replace('\u{a0}', " ")).indented(NOTE_INDENT));
            }
        }
        lines
    }
}

fn measure(review: &Review, boards: usize, columns: usize) -> Columns {
    let words =
        review.moves.iter().flat_map(|it| [it.word, it.appraisal.map_or(it.word, |it| it.best)]);
    let word =
        words.map(|word| review.list.capitals(word).width()).fold("Engine".len(), usize::max);
    let turn = review.moves.len().to_string().len().max(2);
    let most = review.moves.iter().flat_map(|played| &played.left).map(Left::count).max();
    let heading = if boards == 1 { "Left".len() } else { boards.to_string().len() };
    let board = 2 + thousands(most.unwrap_or(0)).len().max(heading);
    let start = turn + 2 * word + "    Skill  Luck  ".len();
    Columns { turn, word, board: (start + boards * board <= columns).then_some(board) }
}

fn remarks(played: &Move) -> Vec<String> {
    played.remarks.iter().map(ToString::to_string).collect()
}

fn spoken_move(review: &Review, played: &Move) -> String {
    let list = &review.list;
    let mut parts = vec![format!("Guess {}, {}", played.turn, list.capitals(played.word))];
    parts.extend(
        played
            .appraisal
            .map(|it| format!("Skill {}. The engine plays {}", it.skill, list.capitals(it.best))),
    );
    parts.push(format!("Luck {}", played.luck));
    for (left, number) in played.left.iter().zip(1..) {
        let text = match left {
            Left::SolvedBefore => continue,
            Left::SolvedNow => "solved".to_owned(),
            Left::Few(words) => names(list, words).join(" or "),
            Left::Many(many) => count(*many, "word", "words"),
        };
        parts.push(format!("Board {number}: {text}"));
    }
    parts.extend(remarks(played).iter().map(|remark| super::title::capitalized(remark)));
    parts.join(". ") + "."
}
