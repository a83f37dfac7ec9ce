//! A review as text: what stood out, and then a table of the moves with notes between its rows.

use unicode_width::UnicodeWidthStr;

use super::line::{StyledLine, finish, wrapped};
use super::reasons::{self, amount, names};
use super::transcript::tell;
use super::{Painter, Tone};
use polydle_core::game::{Game, Outcome};
use polydle_core::text::{count, thousands};
use polydle_solver::Objective;
use polydle_solver::review::{Left, Move, Review};

/// The engine's game is spelt out up to this many guesses.
const MAX_WORDS: usize = 16;

pub(crate) const NO_COSTLY_MOVE: &str = "No familiar guess would have done clearly better.";

/// The findings, each under its label.
pub fn findings(review: &Review) -> Vec<(&'static str, String)> {
    let word = |word| review.list.capitals(word);
    let best = review.best_move().map(|(played, verdict)| {
        format!("Guess {}, {}, with skill {}.", played.turn, word(played.word), verdict.skill)
    });
    let costliest = review.costliest_move().map(|(played, verdict)| {
        let (guess, cost) = (word(played.word), amount(review.objective, verdict.cost));
        format!("Guess {}, {guess}, cost {cost}. {} was better.", played.turn, word(verdict.advice))
    });
    let costliest = costliest.or(best.as_ref().map(|_| NO_COSTLY_MOVE.to_owned()));
    let engine = review.engine.as_ref().map(|game| format!("{}: {}.", engine(game), words(game)));
    let all =
        [("Best move", best), ("Costliest", costliest), ("Luck", luck(review)), ("Engine", engine)];
    all.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

/// How much of the result was luck, and how much the player's choices.
pub fn luck(review: &Review) -> Option<String> {
    let account = review.account?;
    if !review.has_luck {
        return Some("The adversary leaves nothing to luck.".to_owned());
    }
    let amount = |figure| amount(review.objective, figure);
    let luck = match account.luck {
        saved @ 0.05.. => format!("Luck saved {}", amount(saved)),
        saved @ ..-0.05 => format!("Bad luck cost {}", amount(-saved)),
        _ => "Luck made no difference".to_owned(),
    };
    let cost = if account.cost < 0.005 { "nothing".to_owned() } else { amount(account.cost) };
    let par = match review.objective {
        Objective::Guesses => format!("{:.1} guesses", account.par),
        Objective::Score => format!("a score of {:.1}", account.par),
    };
    let is_unsolved = review.moves.last()?.left.iter().any(|left| left.count() > 0);
    let loss = match account.loss {
        0.0 => String::new(),
        loss => format!(", and {} for losing", amount(loss)),
    };
    let caveat = format!(" That counts the game as if played on to a win{loss}.");
    let caveat = if is_unsolved { &caveat } else { "" };
    Some(format!(
        "{luck}, and the choices cost {cost}.{caveat} With even luck the engine expects {par}."
    ))
}

/// How the engine does, without a full stop.
pub fn engine(game: &Game) -> String {
    let guesses = count(game.history().len(), "guess", "guesses");
    let result = match game.outcome() {
        Some(Outcome::Won) => format!("wins this puzzle in {guesses}"),
        _ => "loses this puzzle".to_owned(),
    };
    match game.rules().boards {
        1 => format!("The engine {result}"),
        _ => format!("The engine {result}, with a score of {}", game.score()),
    }
}

pub fn words(game: &Game) -> String {
    let shown = &game.history()[..game.history().len().min(MAX_WORDS)];
    names(game.list(), shown).join(" ")
        + if shown.len() < game.history().len() { " and more" } else { "" }
}

/// The two marks, and what they mean.
pub fn key(review: &Review) -> String {
    if !review.list.has_words() {
        return "This game has no list of words to judge its guesses by.".to_owned();
    }
    let by = match review.objective {
        _ if review.moves.first().is_none_or(|played| played.left.len() == 1) => "",
        Objective::Guesses => " for the fewest guesses",
        Objective::Score => " for the lowest score",
    };
    format!(
        "Skill is how good a guess was on what was known then: 100 is the engine's play{by}. \
         Luck is how kindly its colours fell: 50 is average."
    )
}

impl Painter {
    pub fn summary(&self, review: &Review, columns: usize) -> Vec<String> {
        let means = [("Skill", review.skill()), ("Luck", review.luck())];
        let means: Vec<_> =
            means.iter().filter_map(|(it, mean)| Some(format!("{it} {}", (*mean)?))).collect();
        let mut lines = self.labelled(&findings(review), columns);
        if !means.is_empty() {
            lines.push(StyledLine::default());
            lines.push(self.text(Tone::Strong, &means.join(self.separator())));
        }
        finish([lines, wrapped(self.style(Tone::Dim), &key(review), columns)].concat(), columns)
    }

    /// A summary, and then the review of every move.
    pub fn review(&self, review: &Review, columns: usize) -> Vec<String> {
        let mut lines = self.summary(review, columns);
        if review.moves.is_empty() {
            return vec!["There is no move to review. A move is written like `1 slate`.".into()];
        } else if !review.list.has_words() {
            return lines;
        }
        let moves = match self.is_spoken() {
            true => tell(review.moves.iter().map(|played| spoken_move(review, played)), columns),
            false => MoveTable::lines(self, review, columns),
        };
        lines.push(String::new());
        [lines, finish(moves, columns)].concat()
    }

    /// Paragraphs that hang from their labels, where there is room for that.
    pub(super) fn labelled(&self, rows: &[(&str, String)], columns: usize) -> Vec<StyledLine> {
        const MIN_ROOM: usize = 40;
        let indent = rows.iter().map(|(label, _)| label.len() + 2).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (label, text) in rows {
            if self.is_spoken() || columns < indent + MIN_ROOM {
                let text = format!("{label}: {text}");
                lines.extend(wrapped(self.style(Tone::Plain), &text, columns));
                continue;
            }
            for (part, index) in textwrap::wrap(text, columns - indent).iter().zip(0..) {
                let mut line = self.text(Tone::Strong, if index == 0 { label } else { "" });
                line.pad(indent);
                lines.push(line.with(self.style(Tone::Plain), part));
            }
        }
        lines
    }
}

const NOTE_INDENT: usize = 6;

/// The moves of a review, and the widths of its columns.
struct MoveTable<'a> {
    painter: &'a Painter,
    review: &'a Review,
    columns: usize,
    turn: usize,
    word: usize,
    /// For each board, if all the boards fit beside the rest.
    board: Option<usize>,
}

/// Only the notable marks stand out.
pub(super) fn tone_of_skill(skill: u8) -> Tone {
    match skill {
        ..50 => Tone::Bad,
        95.. => Tone::Good,
        _ => Tone::Plain,
    }
}

pub(super) fn tone_of_luck(luck: u8) -> Tone {
    match luck {
        ..16 => Tone::Bad,
        85.. => Tone::Good,
        _ => Tone::Plain,
    }
}

impl<'a> MoveTable<'a> {
    fn lines(painter: &'a Painter, review: &'a Review, columns: usize) -> Vec<StyledLine> {
        let (moves, boards) = (&review.moves, review.moves[0].left.len());
        let advised = moves.iter().filter_map(|it| Some(it.verdict.as_ref()?.advice));
        let words = moves.iter().map(|it| it.word).chain(advised);
        let word =
            words.map(|it| review.list.capitals(it).width()).fold("Advice".len(), usize::max);
        let turn = moves.len().to_string().len().max(2);
        let most = moves.iter().flat_map(|played| &played.left).map(Left::count).max();
        let heading = if boards == 1 { "Left".len() } else { boards.to_string().len() };
        let board = 2 + thousands(most.unwrap_or(0)).len().max(heading);
        let fits = turn + 2 * word + "    Skill  Luck  ".len() + boards * board <= columns;
        let table = Self { painter, review, columns, turn, word, board: fits.then_some(board) };
        let (mut lines, mut previous) = (table.heading(), None);
        for played in moves {
            lines.push(table.row(played));
            lines.extend(table.notes(played, previous.replace(played)));
        }
        lines
    }

    fn heading(&self) -> Vec<StyledLine> {
        let (&Self { painter, turn, word, .. }, boards) = (self, self.review.moves[0].left.len());
        let start = format!("{:turn$}  {:word$}  Skill  Luck  {:word$}", "", "Guess", "Advice");
        let line = painter.text(Tone::Dim, &start);
        let Some(width) = self.board else { return vec![line] };
        if boards == 1 {
            return vec![line.with(painter.style(Tone::Dim), &format!("{:>width$}", "Left"))];
        }
        let above = painter.text(Tone::Dim, "Left on board").indented(line.width() + width - 1);
        let numbers: String = (1..=boards).map(|number| format!("{number:>width$}")).collect();
        vec![above, line.with(painter.style(Tone::Accent), &numbers)]
    }

    fn row(&self, played: &Move) -> StyledLine {
        let (list, style) = (&self.review.list, |tone| self.painter.style(tone));
        let mut line = self.painter.text(Tone::Dim, &format!("{:>1$}  ", played.turn, self.turn));
        line.push(style(Tone::Strong), &list.capitals(played.word));
        line.pad(self.turn + 2 + self.word);
        match &played.verdict {
            Some(it) => line.push(style(tone_of_skill(it.skill)), &format!("{:>7}", it.skill)),
            None => line.push(style(Tone::Dim), &format!("{:>7}", "-")),
        }
        line.push(style(tone_of_luck(played.luck)), &format!("{:>6}", played.luck));
        line.skip(2);
        let end = line.width() + self.word;
        if let Some(verdict) = &played.verdict {
            let tone = if verdict.is_improvable() { Tone::Plain } else { Tone::Dim };
            line.push(style(tone), &list.capitals(verdict.advice));
        }
        line.pad(end);
        for (left, width) in played.left.iter().filter_map(|left| Some((left, self.board?))) {
            let (tone, text) = match left {
                Left::SolvedNow => (Tone::Good, "✓".to_owned()),
                Left::SolvedBefore => (Tone::Plain, String::new()),
                _ => (Tone::Plain, thousands(left.count())),
            };
            line.push(style(tone), &format!("{text:>width$}"));
        }
        line
    }

    /// Remarks on the guess, the advice, and then what is left: the counts that the row had no
    /// room for, and the candidates that have just become few.
    fn notes(&self, played: &Move, previous: Option<&Move>) -> Vec<StyledLine> {
        let Self { painter, review, columns, .. } = self;
        // No-break spaces keep each board's entry on one line.
        let entry = |(board, left): (usize, &Left)| {
            let is_news = previous.is_none_or(|previous| previous.left[board] != *left);
            let text = match left {
                Left::Few(words) if is_news && words.is_empty() => "none".to_owned(),
                Left::Few(words) if is_news => names(&review.list, words).join("\u{a0}"),
                Left::SolvedBefore => return None,
                _ if self.board.is_some() => return None,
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
        let lines = notes.iter().filter(|(_, note)| !note.is_empty()).flat_map(|(tone, note)| {
            let parts = textwrap::wrap(note, room).into_iter();
            parts.map(|it| painter.text(*tone, &it.replace('\u{a0}', " ")).indented(NOTE_INDENT))
        });
        lines.collect()
    }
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
            _ => format!("Left{on}: {}.", count(left.count(), "candidate", "candidates")),
        });
    }
    parts.join(" ")
}
