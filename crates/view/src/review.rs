//! A review as text: a table of the moves, with notes between its rows.

use unicode_width::UnicodeWidthStr;

use super::line::{StyledLine, finish, wrapped};
use super::reasons::{self, names};
use super::{Painter, Tone};
use polydle_core::text::{count, thousands};
use polydle_solver::review::{Left, Move, Review};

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

impl Painter {
    /// A summary, and then the review of every move.
    pub fn review(&self, review: &Review, columns: usize) -> Vec<String> {
        let Some(first) = review.moves.first() else {
            return vec![
                "There is no move to review. A move is written like `1 slate`.".to_owned(),
            ];
        };
        if !review.list.has_words() {
            return self.summary(review, columns);
        }
        let mut lines = self.summary_lines(review, columns);
        lines.push(StyledLine::default());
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
        }
        finish(lines, columns)
    }

    fn review_heading(&self, widths: &Columns, boards: usize) -> Vec<StyledLine> {
        let Columns { turn, word, board } = *widths;
        let start = format!("{:turn$}  {:word$}  Skill  Luck  {:word$}", "", "Guess", "Advice");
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
        match &played.verdict {
            Some(it) => line.push(self.style(tone_of_skill(it.skill)), &format!("{:>7}", it.skill)),
            None => line.push(self.style(Tone::Dim), &format!("{:>7}", "-")),
        }
        line.push(self.style(tone_of_luck(played.luck)), &format!("{:>6}", played.luck));
        line.skip(2);
        let end = line.width() + widths.word;
        if let Some(verdict) = &played.verdict {
            let tone = if verdict.is_improvable() { Tone::Plain } else { Tone::Dim };
            line.push(self.style(tone), &review.list.capitals(verdict.advice));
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

    /// Remarks on the guess, the advice, and then what is left: the counts that the row had no
    /// room for, and the candidates that have just become few.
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
                Left::Few(words) if is_news && words.is_empty() => "none".to_owned(),
                Left::Few(words) if is_news => names(&review.list, words).join("\u{a0}"),
                Left::SolvedBefore => return None,
                _ if widths.board.is_some() => return None,
                Left::SolvedNow => "✓".to_owned(),
                _ => thousands(left.count()),
            };
            Some(if played.left.len() == 1 { text } else { format!("{}:\u{a0}{text}", board + 1) })
        };
        let entries: Vec<_> = played.left.iter().enumerate().filter_map(entry).collect();
        let label = if played.left.len() == 1 { "Left:" } else { "Left on board" };
        let left = (!entries.is_empty()).then(|| format!("{label} {}", entries.join("   ")));
        // A run of wasted guesses would get the same advice each time.
        let is_news = previous.is_none_or(|previous| previous.verdict != played.verdict);
        let advice = reasons::advice(review, played).filter(|_| is_news);
        let notes = [
            (Tone::Plain, reasons::remarks(review, played).join(" ")),
            (Tone::Accent, advice.unwrap_or_default()),
            (Tone::Dim, left.unwrap_or_default()),
        ];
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
    let words = review
        .moves
        .iter()
        .flat_map(|it| [it.word, it.verdict.as_ref().map_or(it.word, |it| it.advice)]);
    let word =
        words.map(|word| review.list.capitals(word).width()).fold("Advice".len(), usize::max);
    let turn = review.moves.len().to_string().len().max(2);
    let most = review.moves.iter().flat_map(|played| &played.left).map(Left::count).max();
    let heading = if boards == 1 { "Left".len() } else { boards.to_string().len() };
    let board = 2 + thousands(most.unwrap_or(0)).len().max(heading);
    let start = turn + 2 * word + "    Skill  Luck  ".len();
    Columns { turn, word, board: (start + boards * board <= columns).then_some(board) }
}

fn spoken_move(review: &Review, played: &Move) -> String {
    let list = &review.list;
    let mut parts = vec![format!("Guess {}, {}.", played.turn, list.capitals(played.word))];
    parts.extend(played.verdict.as_ref().map(|it| format!("Skill {}.", it.skill)));
    parts.push(format!("Luck {}.", played.luck));
    parts.extend(reasons::remarks(review, played));
    parts.extend(reasons::advice(review, played));
    for (left, number) in played.left.iter().zip(1..) {
        let on = if played.left.len() == 1 { String::new() } else { format!(" on board {number}") };
        parts.push(match left {
            Left::SolvedBefore => continue,
            Left::SolvedNow => format!("Solved{on}."),
            Left::Few(words) if !words.is_empty() => {
                format!("Left{on}: {}.", names(list, words).join(" or "))
            }
            _ => format!("Left{on}: {}.", count(left.count(), "word", "words")),
        });
    }
    parts.join(" ")
}
