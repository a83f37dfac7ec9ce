//! Decides where replays start and end, in text that may hold anything else as well.

use std::collections::VecDeque;

use super::draft::{Draft, NOT_UTF8};
use super::lines::Position;
use super::sealed_words::SealedWords;
use super::signs;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::limits::{LINE_TOO_LONG, REPLAY_BYTES};
use crate::replay::{Problem, Replay};

#[expect(clippy::large_enum_variant, reason = "nearly all are replays, and boxing them is slower")]
pub(super) enum Found {
    Replay(Replay),
    /// Left closed until its turn, since one line can hold many large ones.
    Sealed {
        line: usize,
        letters: Vec<u8>,
    },
}

/// A line that ends in `polydle N`. Only the next line tells whether it starts a replay.
struct PossibleStart {
    position: Position,
    version: Option<u64>,
    /// Inside a replay the line is held back, as it may yet prove to be one of that replay's.
    held: Option<Vec<u8>>,
}

/// A line inside a replay that is no part of one. If a `result` still comes, it is an error.
/// Otherwise the replay ended there, and the chat went on.
struct Interruption {
    problem: Problem,
    /// The first line since then that would be an error outside a replay.
    stray: Option<Problem>,
}

#[derive(Default)]
pub(super) struct Finder {
    pub found: VecDeque<Found>,
    opening: Option<PossibleStart>,
    draft: Option<Draft>,
    interruption: Option<Interruption>,
    sealed_words: SealedWords,
    /// Sealed words in the comments of the draft. If it has no `result`, they were chat.
    set_aside: Vec<Found>,
    letters_set_aside: usize,
    /// A `rules` line was reported outside a replay, so its `result` need not be as well.
    is_in_lost_replay: bool,
}

impl Finder {
    /// Takes a line that has been tidied.
    pub fn line(&mut self, line: &[u8], position: Position) {
        let is_comment = line.starts_with(b"#");
        if line.is_empty() || is_comment && self.is_inside() {
            return self.set_words_aside(line, position);
        }
        let keyword = Keyword::of(line);
        if !is_comment {
            self.settle_opening(keyword, line, position);
        }
        if let Some(digits) = signs::version(line).filter(|_| self.opening.is_none()) {
            let held = self.is_inside().then(|| line.to_vec());
            let is_held = held.is_some();
            self.opening = Some(PossibleStart { position, version: digits.parse().ok(), held });
            if is_held {
                return;
            }
        }
        self.ordinary_line(keyword, line, position);
    }

    /// Takes a piece of a line that is over the limit. `head` is its first piece, tidied.
    pub fn long_line(
        &mut self,
        head: Option<&[u8]>,
        piece: &[u8],
        is_last: bool,
        position: Position,
    ) {
        if let Some(head) = head {
            let keyword = Keyword::of(head);
            self.settle_opening(keyword, head, position);
            let problem = Problem::new(position.number, LINE_TOO_LONG);
            match (&mut self.draft, &self.interruption, keyword) {
                (Some(draft), None, Some(_)) => draft.refuse(problem),
                (Some(_), None, None) => self.interrupt(problem),
                _ => {}
            }
            if keyword == Some(Keyword::Result) && self.is_inside() {
                self.close_at_result();
            }
        }
        if !self.is_inside() {
            self.look_for_sealed(piece, is_last, position);
        }
    }

    pub fn end_of_input(&mut self) {
        if let Some(opening) = self.opening.take() {
            self.release(opening);
        }
        self.close();
    }

    fn is_inside(&self) -> bool {
        self.draft.is_some() && self.interruption.is_none()
    }

    /// Starts a replay if the line before this one was its opening.
    fn settle_opening(&mut self, keyword: Option<Keyword>, line: &[u8], position: Position) {
        let Some(opening) = self.opening.take() else { return };
        let header = keyword.filter(|&it| it == Keyword::Note || it.header_section().is_some());
        if header.is_some_and(|header| !self.is_free_text(&opening, header)) {
            self.close();
            self.draft = Some(Draft::new(opening.position, opening.version));
            self.is_in_lost_replay = false;
            return;
        }
        self.release(opening);
        if keyword.is_none() && signs::has_rules_inside(line) {
            let message = "a replay's lines cannot have other text, such as a name, in front";
            self.stray(Problem::new(position.number, message));
        }
    }

    /// Whether an opening is only a name or a note that happens to end like one.
    fn is_free_text(&self, opening: &PossibleStart, next: Keyword) -> bool {
        let (Some(draft), Some(line)) = (&self.draft, &opening.held) else { return false };
        Keyword::of(line).is_some_and(|own| {
            matches!(own, Keyword::Player | Keyword::Note)
                && draft.has_room_for(own)
                && draft.has_room_for(next)
        })
    }

    fn release(&mut self, opening: PossibleStart) {
        if let Some(line) = opening.held {
            self.ordinary_line(Keyword::of(&line), &line, opening.position);
        }
    }

    fn ordinary_line(&mut self, keyword: Option<Keyword>, line: &[u8], position: Position) {
        let is_result = keyword == Some(Keyword::Result);
        if let Some(draft) = &mut self.draft {
            match self.interruption.take_if(|_| is_result && signs::is_result(line)) {
                Some(interruption) => {
                    draft.refuse(interruption.problem);
                    return self.close_at_result();
                }
                None if self.interruption.is_some() => {}
                // Chat that only starts like a move or a header, as with "25 Dec" or "Daily".
                None if keyword.is_some_and(|it| it != Keyword::Note)
                    && !SealedWords::inside_a_replay(line).is_empty() => {}
                None if keyword.is_some() || draft.is_continued_by(line) => {
                    draft.add(keyword, line, position);
                    if is_result {
                        self.close_at_result();
                    }
                    return;
                }
                None => {
                    if position.is_open {
                        draft.cut_at(position);
                    }
                    self.interrupt(foreign(line, position));
                }
            }
        }
        self.outside_line(keyword, line, position);
    }

    fn outside_line(&mut self, keyword: Option<Keyword>, line: &[u8], position: Position) {
        if signs::is_stray(keyword, line) {
            let is_result = keyword == Some(Keyword::Result);
            if !(is_result && self.is_in_lost_replay) {
                let message =
                    "this line belongs to a replay whose start, \"polydle 1\", is missing";
                self.stray(Problem::new(position.number, message));
            }
            self.is_in_lost_replay = !is_result;
        }
        self.look_for_sealed(line, true, position);
    }

    fn look_for_sealed(&mut self, piece: &[u8], ends_line: bool, position: Position) {
        for letters in self.sealed_words.feed(piece, ends_line) {
            // The word stands for its text, so it is the start of another replay.
            self.close();
            self.found.push_back(Found::Sealed { line: position.number, letters });
        }
    }

    fn set_words_aside(&mut self, line: &[u8], position: Position) {
        for letters in SealedWords::inside_a_replay(line) {
            self.letters_set_aside += letters.len();
            self.set_aside.push(Found::Sealed { line: position.number, letters });
        }
        // No replay is that long, and memory must not grow with the file.
        if self.letters_set_aside > REPLAY_BYTES {
            self.close();
        }
    }

    fn interrupt(&mut self, problem: Problem) {
        self.interruption = Some(Interruption { problem, stray: None });
    }

    fn stray(&mut self, problem: Problem) {
        match &mut self.interruption {
            Some(interruption) => _ = interruption.stray.get_or_insert(problem),
            None => self.found.push_back(Found::Replay(Replay::lost(problem))),
        }
    }

    fn close_at_result(&mut self) {
        self.set_aside.clear();
        self.close();
    }

    fn close(&mut self) {
        if let Some(draft) = self.draft.take() {
            self.found.push_back(Found::Replay(draft.finish()));
        }
        self.found.extend(self.set_aside.drain(..));
        self.letters_set_aside = 0;
        if let Some(stray) = self.interruption.take().and_then(|interruption| interruption.stray) {
            self.stray(stray);
        }
    }
}

fn foreign(line: &[u8], position: Position) -> Problem {
    let Ok(line) = str::from_utf8(line) else { return Problem::new(position.number, NOT_UTF8) };
    let first_word = line.split(' ').next().unwrap_or(line);
    Problem::new(position.number, signs::why_foreign(first_word)).quoting(line, 0..first_word.len())
}
