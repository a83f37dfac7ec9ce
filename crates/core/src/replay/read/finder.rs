//! Decides where replays start and end, in text that may hold anything else as well.

use std::collections::VecDeque;

use super::draft::Draft;
use super::embedded::{DuplicateFilter, Embedded, Escaping};
use super::lines::{Extent, Position, RawLine};
use super::sealed_words::{SealedWord, SealedWords};
use super::{Origin, embedded, marks, signs, tidy};
use crate::replay::grammar::keyword::Keyword;
use crate::replay::limits::{LINE_TOO_LONG, REPLAY_BYTES};
use crate::replay::{FULL_STOP, Problem, Replay};

/// As deep as HTML in a JSON string in another, in a mail.
const MAX_DEPTH: u8 = 4;
const NO_START: &str = "this line belongs to a replay whose start, \"polydle 1\", is missing";

#[expect(clippy::large_enum_variant, reason = "nearly all are replays, and boxing them is slower")]
pub(super) enum Found {
    Replay(Replay),
    Sealed(SealedWord),
    Text(Embedded, Origin),
}

/// A line that ends in `polydle N`. Only the next line tells whether it starts a replay.
struct PossibleStart {
    position: Position,
    version: Option<u64>,
    /// A chat's mark after the version.
    mark: Vec<u8>,
    /// Inside a replay the line is held back, as it may yet prove to be one of that replay's.
    held: Option<Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Finder {
    pub found: VecDeque<Found>,
    scratch: Vec<u8>,
    opening: Option<PossibleStart>,
    draft: Option<Draft>,
    /// A line inside a replay that is no part of one. If a `result` still comes, it is an error.
    /// Otherwise the replay ended there, and the chat went on.
    interruption: Option<Problem>,
    /// The first line since the interruption that would be an error outside a replay.
    stray: Option<Problem>,
    pub sealed_words: SealedWords,
    /// Sealed words in the comments of the draft. If it has no `result`, they were chat.
    set_aside: Vec<Found>,
    letters_set_aside: usize,
    /// A `rules` line was reported outside a replay, so its `result` need not be as well.
    is_in_lost_replay: bool,
    /// Whether this line has had a quotation mark.
    is_quoted: bool,
    /// Escaped text whose end has not been found.
    escaped: Option<(Escaping, Embedded)>,
    /// The end of a long line's piece, if it may be a start that the next piece completes.
    undecided: Vec<u8>,
    pub duplicates: DuplicateFilter,
    /// How many texts this one is embedded in.
    depth: u8,
    /// Whether this text is [`Origin::Escaped`], and so lacks all that came before a start.
    is_unescaped: bool,
}

impl Finder {
    /// One for a text that this one found. It takes the unsealer, which must be handed back.
    pub fn inner(&mut self, is_unescaped: bool) -> Self {
        let (depth, is_quoted) = (self.depth + 1, is_unescaped);
        let mut inner = Self { depth, is_unescaped, is_quoted, ..Self::default() };
        inner.sealed_words.skips_opening = self.sealed_words.skips_opening;
        inner.sealed_words.unsealer = std::mem::take(&mut self.sealed_words.unsealer);
        inner
    }

    pub fn may_embed(&self) -> bool {
        self.depth < MAX_DEPTH
    }

    /// Forgets that the latest line may start a replay, and gives that start and its line number.
    pub fn take_opening(&mut self) -> Option<(String, usize)> {
        let opening = self.opening.take()?;
        Some((format!("polydle {}\n", opening.version?), opening.position.number))
    }

    #[inline]
    pub fn take(&mut self, line: &RawLine) {
        // Most of a file is moves that end in a colour or a time, so these go the shortest way.
        if let (Some(draft), None, None) = (&mut self.draft, &self.interruption, &self.opening)
            && line.is_plain
            && line.extent == Extent::Whole
            && matches!(line.bytes, [b'1'..=b'9', .., b's' | b'G' | b'Y' | b'.' | b'-'])
            && Keyword::of(line.bytes) == Some(Keyword::Move)
            && SealedWords::inside_a_replay(line.bytes, line.position.number).is_empty()
        {
            return draft.add(Some(Keyword::Move), line.bytes, line.position);
        }
        self.take_any(line);
    }

    fn take_any(&mut self, line: &RawLine) {
        let mut scratch = std::mem::take(&mut self.scratch);
        let bytes = tidy::with_plain_spaces(line, &mut scratch);
        match line.extent {
            extent if self.escaped.is_some() => {
                self.search(bytes, extent.ends_line(), line.position.number);
            }
            Extent::Whole => {
                let trimmed = tidy::trim(bytes);
                self.line(tidy::unescaped(trimmed).as_deref().unwrap_or(trimmed), line.position);
            }
            Extent::Piece { is_first, is_last } => {
                self.long_line(is_first.then(|| tidy::trim(bytes)), bytes, is_last, line.position);
            }
        }
        self.scratch = scratch;
    }

    /// Takes a line that has been tidied.
    fn line(&mut self, whole: &[u8], position: Position) {
        let is_comment = whole.starts_with(b"#");
        if whole.is_empty() || is_comment && self.is_inside() {
            return self.set_words_aside(whole, position);
        }
        let keyword = Keyword::of(whole);
        if !is_comment {
            self.settle_opening(keyword, whole, position);
        }
        let start = match marks::may_end(whole) {
            true => signs::has_name(whole).then(|| marks::after_start(whole)).flatten(),
            false => signs::version(whole).map(|digits| (digits, &[][..])),
        };
        if let Some((digits, mark)) = start.filter(|_| self.opening.is_none()) {
            let held = self.is_inside().then(|| whole.to_vec());
            let (version, is_held) = (digits.parse().ok(), held.is_some());
            self.opening = Some(PossibleStart { position, version, mark: mark.to_vec(), held });
            if is_held {
                return;
            }
        }
        self.marked_line(keyword, whole, position);
    }

    /// Takes a line that may end in a chat's marks.
    fn marked_line(&mut self, keyword: Option<Keyword>, whole: &[u8], position: Position) {
        let line = self.draft.as_ref().map_or(whole, |draft| draft.unmarked(keyword, whole));
        if line.len() == whole.len() {
            return self.ordinary_line(keyword, line, position);
        }
        self.ordinary_line(Keyword::of(line), line, position);
        // After a `result` and its mark, the line may go on with the next message.
        let rest = &whole[line.len()..];
        if !self.is_inside() && signs::has_name(rest) {
            self.search(rest, true, position.number);
        }
    }

    /// Takes a piece of a line that is over the limit. `head` is its first piece, tidied.
    fn long_line(&mut self, head: Option<&[u8]>, piece: &[u8], is_last: bool, position: Position) {
        if let Some(head) = head {
            let keyword = Keyword::of(head);
            self.settle_opening(keyword, head, position);
            let problem = Problem::new(position.number, LINE_TOO_LONG);
            match (&mut self.draft, &self.interruption, keyword) {
                (Some(draft), None, Some(_)) => draft.refuse(problem),
                (Some(_), None, None) => self.interruption = Some(problem),
                _ => {}
            }
            if keyword == Some(Keyword::Result) && self.is_inside() {
                self.close_at_result();
            }
        }
        if !self.is_inside() {
            self.search(piece, is_last, position.number);
        }
    }

    /// Ends the input, or a part of a mail.
    pub fn end_of_text(&mut self) {
        if let Some(opening) = self.opening.take() {
            self.release(opening);
        }
        self.end_escaped();
        self.end_wrapped_word();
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
            self.end_wrapped_word();
            self.close();
            self.draft = Some(Draft::new(opening.position, opening.version, opening.mark));
            self.is_in_lost_replay = false;
            return;
        }
        self.release(opening);
        if keyword.is_none() && signs::has_rules_inside(line) {
            let message = "a replay's lines cannot have other text, such as a name, in front";
            self.note_stray(Problem::new(position.number, message));
        }
    }

    /// Whether an opening is only a line of the replay whose own text happens to end like one.
    fn is_free_text(&self, opening: &PossibleStart, next: Keyword) -> bool {
        let (Some(draft), Some(line)) = (&self.draft, &opening.held) else { return false };
        Keyword::of(line).is_some_and(|own| {
            !matches!(own, Keyword::Move | Keyword::Hint | Keyword::Result)
                && draft.has_room_for(own)
                && draft.has_room_for(next)
        })
    }

    fn release(&mut self, opening: PossibleStart) {
        if let Some(line) = opening.held {
            self.marked_line(Keyword::of(&line), &line, opening.position);
        }
    }

    fn ordinary_line(&mut self, keyword: Option<Keyword>, line: &[u8], position: Position) {
        let is_result = keyword == Some(Keyword::Result);
        if let Some(draft) = &mut self.draft {
            match self.interruption.take_if(|_| is_result && signs::is_result(line)) {
                Some(problem) => {
                    draft.refuse(problem);
                    self.stray = None;
                    return self.close_at_result();
                }
                None if self.interruption.is_some() => {}
                None if draft.takes_as_wrapped(line, position) => return,
                // Chat that only starts like a move or a header, as with "25 Dec" or "Daily".
                None if keyword.is_some_and(|it| it != Keyword::Note)
                    && !SealedWords::inside_a_replay(line, position.number).is_empty()
                    && !line.ends_with(FULL_STOP.as_bytes()) => {}
                None if keyword.is_some() || draft.is_continued_by(line) => {
                    draft.add(keyword, line, position);
                    if is_result {
                        self.close_at_result();
                    }
                    return;
                }
                None => {
                    // The last line of the input may be the stump of a keyword.
                    draft.replay.cut = position.is_open.then_some(position.offset);
                    self.interruption = Some(signs::foreign(line, position));
                }
            }
        }
        self.outside_line(keyword, line, position);
    }

    fn outside_line(&mut self, keyword: Option<Keyword>, line: &[u8], position: Position) {
        if signs::is_stray(keyword, line) {
            let is_result = keyword == Some(Keyword::Result);
            if !(is_result && self.is_in_lost_replay) {
                self.note_stray(Problem::new(position.number, NO_START));
            }
            self.is_in_lost_replay = !is_result;
        }
        if self.sealed_words.is_idle() && (line == b"polydle 1" || !signs::has_name(line)) {
            self.duplicates.look_at(line);
        } else {
            self.search(line, true, position.number);
        }
    }

    fn set_words_aside(&mut self, line: &[u8], position: Position) {
        for word in SealedWords::inside_a_replay(line, position.number) {
            self.letters_set_aside += word.letters.len();
            self.set_aside.push(Found::Sealed(word));
        }
        // No replay is that long, and memory must not grow with the file.
        if self.letters_set_aside > REPLAY_BYTES {
            self.close();
        }
    }

    fn note_stray(&mut self, problem: Problem) {
        if self.is_unescaped {
            return;
        }
        self.end_wrapped_word();
        match self.interruption {
            Some(_) => _ = self.stray.get_or_insert(problem),
            None => self.found.push_back(Found::Replay(Replay::lost(problem))),
        }
    }

    fn close_at_result(&mut self) {
        self.set_aside.clear();
        self.close();
    }

    fn close(&mut self) {
        self.found.extend(self.draft.take().map(|draft| Found::Replay(draft.replay)));
        self.found.extend(self.set_aside.drain(..));
        self.letters_set_aside = 0;
        self.interruption = None;
        if let Some(stray) = self.stray.take() {
            self.note_stray(stray);
        }
    }
}

/// The search of text that is outside any replay, for sealed words and escaped replays.
impl Finder {
    /// Takes line `number`, or a piece of it.
    fn search(&mut self, piece: &[u8], ends_line: bool, number: usize) {
        let mut joined = std::mem::take(&mut self.undecided);
        if !joined.is_empty() {
            joined.extend_from_slice(piece);
        }
        let mut rest = if joined.is_empty() { piece } else { &joined };
        loop {
            if let Some((escaping, raw)) = &mut self.escaped {
                let Some(length) = escaping.gather(raw, rest, ends_line, number) else {
                    // A start at the end of this line belongs to the escaped text.
                    return self.opening = None;
                };
                self.end_escaped();
                rest = &rest[length..];
            }
            let start = embedded::find_start(rest, ends_line, &mut self.is_quoted);
            let (at, start) = start.filter(|_| self.may_embed()).unzip();
            let before;
            (before, rest) = rest.split_at(at.unwrap_or(rest.len()));
            self.duplicates.look_at(before);
            self.look_for_sealed(before, number);
            match start {
                Some(Some(escaping)) => self.escaped = Some((escaping, Embedded::default())),
                Some(None) => return self.undecided = rest.to_vec(),
                None => break,
            }
        }
        if ends_line {
            self.look_for_sealed(b"\n", number);
            self.is_quoted = self.is_unescaped;
        }
    }

    fn end_escaped(&mut self) {
        let Some((escaping, raw)) = self.escaped.take() else { return };
        self.end_wrapped_word();
        self.close();
        self.found.push_back(Found::Text(escaping.decode(raw), Origin::Escaped));
    }

    fn look_for_sealed(&mut self, text: &[u8], number: usize) {
        let words = self.sealed_words.feed(text, number);
        // A word stands for its text, so it is the start of another replay.
        if !words.is_empty() || self.sealed_words.is_waiting() {
            self.close();
        }
        self.found.extend(words.into_iter().map(Found::Sealed));
    }

    fn end_wrapped_word(&mut self) {
        if let Some(word) = self.sealed_words.flush() {
            self.close();
            self.found.push_back(Found::Sealed(word));
        }
    }
}
