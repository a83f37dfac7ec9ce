//! A replay that is being put together, line by line.

use smallvec::SmallVec;

use super::lines::{MIN_WRAP, Position};
use super::sealed_words::SealedWords;
use super::{marks, signs, tidy};
use crate::game::MAX_GUESSES;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::grammar::{Read, Tokens, Unreadable, line, unreadable};
use crate::replay::limits::{REPLAY_BYTES, REPLAY_TOO_LONG};
use crate::replay::model::{Aside, Section, SourceLine};
use crate::replay::signature::SIGNATURE;
use crate::replay::transcript::{Spans, Transcript};
use crate::replay::{FULL_STOP, Problem, Replay, VERSION};

pub(super) const NOT_UTF8: &str = "this line is not UTF-8; save the file again in that encoding";

/// Room for a word on every board. The whole line is read again with each piece of it.
const MAX_JOINED_BYTES: usize = 8 << 10;

pub(super) struct Draft {
    pub replay: Replay,
    start: u64,
    /// The kind of the latest line, asides apart.
    section: Section,
    /// The kinds of header line that it has.
    headers: SmallVec<[Section; 7]>,
    /// The keyword of the latest line, or of the one that it goes on with, and its length.
    latest: Option<(Keyword, usize)>,
    /// Lines of another version, or past the limit on size, are not even read.
    is_skipping: bool,
    /// What follows `polydle N` on its first line, and so may follow every line.
    mark: Vec<u8>,
}

impl Draft {
    /// `version` is `None` if it has too many digits to read.
    pub fn new(start: Position, version: Option<u64>, mark: Vec<u8>) -> Self {
        let mut replay = Replay {
            line: start.number,
            transcript: Transcript::preallocated(),
            moves: Vec::with_capacity(13),
            cells: Vec::with_capacity(13 * 8),
            ..Replay::default()
        };
        let problem = |message| Some(Problem::new(start.number, message));
        if version == Some(0) {
            replay.unreadable = problem("the format's versions start at 1");
        } else if version != Some(VERSION) {
            replay.later_release = problem("it is in a newer format; a later polydle can check it");
        }
        let (start, is_skipping) = (start.offset, version != Some(VERSION));
        let (section, headers, latest) = Default::default();
        Self { replay, start, section, headers, latest, is_skipping, mark }
    }

    /// A tidied line without a chat's marks.
    pub fn unmarked<'a>(&self, keyword: Option<Keyword>, mut line: &'a [u8]) -> &'a [u8] {
        if !self.mark.is_empty() {
            line = line.strip_suffix(self.mark.as_slice()).map_or(line, tidy::trim_end);
        }
        marks::off_line(keyword, line, self.boards())
    }

    fn boards(&self) -> Option<usize> {
        self.replay.rules.as_ref()?.value.boards
    }

    /// Notes a line that cannot be read. Only the first is reported.
    pub fn refuse(&mut self, problem: Problem) {
        if !self.is_skipping {
            self.replay.unreadable.get_or_insert(problem);
        }
    }

    /// Whether a line of this kind could come next.
    pub fn has_room_for(&self, keyword: Keyword) -> bool {
        match keyword.header_section() {
            Some(section) => self.section < Section::Move(0) && !self.headers.contains(&section),
            None => keyword != Keyword::Answers || self.replay.answers.is_none(),
        }
    }

    /// Whether `line` is the rest of the move above it. Someone's "gg" or "..." after a move that
    /// is complete is not.
    pub fn is_continued_by(&self, line: &[u8]) -> bool {
        let Some(played) = self.replay.moves.last() else { return false };
        if !matches!(self.latest, Some((Keyword::Move, _))) || played.time.is_some() {
            return false;
        }
        let boards = self.boards();
        let cells = str::from_utf8(line).ok().and_then(line::cells_in_continuation);
        cells.is_some_and(|cells| boards.is_none_or(|boards| played.cells.len() + cells <= boards))
    }

    /// Adds a tidied line. With no keyword, it continues the move above.
    pub fn add(&mut self, keyword: Option<Keyword>, line: &[u8], position: Position) {
        self.latest = None;
        if position.end - self.start > REPLAY_BYTES as u64 {
            self.refuse(Problem::new(position.number, REPLAY_TOO_LONG));
            self.is_skipping = true;
        }
        if self.is_skipping {
            return;
        }
        if position.is_open && keyword != Some(Keyword::Result) {
            self.prepare_for_cut(keyword.is_none(), position);
        }
        let Ok(line) = str::from_utf8(line) else {
            return self.refuse(Problem::new(position.number, NOT_UTF8));
        };
        let line = match keyword {
            Some(Keyword::Move | Keyword::Given | Keyword::Answers) => {
                line.strip_suffix(FULL_STOP).map_or(line, str::trim_ascii_end)
            }
            _ => line,
        };
        let spans = self.replay.transcript.push(line, position.number);
        if let Err(error) = self.read(keyword, line, spans)
            && self.replay.unreadable.is_none()
        {
            self.refuse(self.replay.transcript.problem(spans.of(error.at), error.message));
        }
        self.latest = Some((keyword.unwrap_or(Keyword::Move), line.len()));
    }

    /// Keeps a copy of the replay so far, to fall back on if its last line fails.
    fn prepare_for_cut(&mut self, is_continuation: bool, position: Position) {
        let mut so_far = Replay { cut: Some(position.offset), ..self.replay.clone() };
        if let Some(played) = so_far.moves.last_mut().filter(|_| is_continuation)
            && self.boards() != Some(played.cells.len())
        {
            played.cells.end = played.cells.start;
        }
        self.replay.if_cut = Some(Box::new(so_far));
    }

    fn read<'a>(&mut self, keyword: Option<Keyword>, line: &'a str, spans: Spans) -> Read<'a, ()> {
        let mut tokens = Tokens::new(line);
        let replay = &mut self.replay;
        let Some(keyword) = keyword else {
            return replay.moves.last_mut().map_or(Ok(()), |played| {
                line::rest_of_move(tokens, spans, played, &mut replay.cells)
            });
        };
        if keyword == Keyword::Move {
            return self.read_move(line, spans);
        }
        let first = tokens.expect("a keyword")?;
        if let Some(section) = keyword.header_section() {
            self.enter_header(section, first)?;
        }
        let replay = &mut self.replay;
        match keyword {
            Keyword::Rules => {
                let mut later_release = None;
                let rules = line::rules(tokens, &mut later_release);
                if let Some(Unreadable { at, message }) = later_release {
                    let message = format!("it may be from a later release: {message}");
                    replay.later_release = Some(replay.transcript.problem(spans.of(at), message));
                }
                replay.rules = Some(spans.whole(rules?));
            }
            Keyword::Words => replay.words = Some(spans.whole(line::words(tokens)?)),
            Keyword::Seed => replay.source = Some(spans.whole(line::seed(tokens)?)),
            Keyword::Given => {
                let words = line::one_word_a_board(tokens, spans)?;
                replay.source = Some(spans.whole(SourceLine::Given(words)));
            }
            Keyword::Daily => replay.daily = Some(spans.whole(line::daily(tokens)?)),
            Keyword::Player => replay.player = Some(line::player(tokens)?),
            Keyword::Bot => replay.bot = Some(spans.whole(line::bot(tokens)?)),
            Keyword::Started => replay.started = Some(line::started(tokens)?),
            Keyword::Note => {
                let note = format!("{} {}", first.to_lowercase(), tokens.rest);
                replay.asides.push((self.section, Aside::Note(tidy::single_spaced(&note))));
            }
            Keyword::Hint => {
                tokens.finish()?;
                self.section = self.section.max(Section::Move(0));
                replay.asides.push((self.section, Aside::Hint));
            }
            Keyword::Answers if replay.answers.is_some() => {
                return unreadable(first, "this replay already has its answers");
            }
            Keyword::Answers => {
                replay.answers = Some(spans.whole(line::one_word_a_board(tokens, spans)?));
                self.section = Section::Answers;
            }
            Keyword::Result => replay.result = Some(line::result(tokens, spans)?),
            Keyword::Move => {}
        }
        self.headers.extend(keyword.header_section());
        Ok(())
    }

    fn read_move<'a>(&mut self, line: &'a str, spans: Spans) -> Read<'a, ()> {
        if self.section == Section::Answers {
            return unreadable(line, "no move can follow the answers");
        }
        if self.replay.moves.len() == MAX_GUESSES {
            let message = format!("this move is over the limit of {MAX_GUESSES} guesses");
            return unreadable(line, message);
        }
        let (boards, first_cell, replay) =
            (self.boards(), self.replay.cells.len(), &mut self.replay);
        let played = line::played(line, spans, &mut replay.cells).inspect_err(|error| {
            // Under any rules, a bare number after the last board's cell is a mistyped time.
            let is_time = boards == Some(replay.cells.len() - first_cell)
                && error.at.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
            replay.later_release.take_if(|_| is_time && replay.unreadable.is_none());
        });
        replay.moves.push(played?);
        self.section = Section::Move(replay.moves.len());
        Ok(())
    }

    fn enter_header<'a>(&mut self, section: Section, keyword: &'a str) -> Read<'a, ()> {
        let name = || keyword.to_lowercase();
        if self.headers.contains(&section) {
            let name = if section == Section::Source { "seed or given".into() } else { name() };
            return unreadable(keyword, format!("this replay already has a {name} line"));
        }
        if self.section >= Section::Move(0) {
            return unreadable(keyword, format!("a {} line belongs above the moves", name()));
        }
        self.section = section;
        Ok(())
    }
}

/// Long lines other than moves, which a mailer has broken at a space.
impl Draft {
    /// Takes `line` if it is the rest of the line above. A word may well look like a keyword.
    #[inline]
    pub fn takes_as_wrapped(&mut self, line: &[u8], position: Position) -> bool {
        let Some((keyword, length)) = self.latest.filter(|it| it.0 != Keyword::Move) else {
            return false;
        };
        let first_word = line.iter().take_while(|&&byte| byte != b' ').count();
        length + first_word >= MIN_WRAP
            && str::from_utf8(line).is_ok_and(|it| self.join(keyword, it, position))
    }

    fn join(&mut self, keyword: Keyword, rest: &str, position: Position) -> bool {
        if self.is_skipping || self.replay.unreadable.is_some() || !self.goes_on(keyword, rest) {
            return false;
        }
        let replay = &mut self.replay;
        let Some((start, number)) = replay.transcript.pop() else { return false };
        match keyword {
            Keyword::Answers => replay.answers = None,
            Keyword::Note => _ = replay.asides.pop(),
            _ => _ = self.headers.pop(),
        }
        let whole = format!("{start} {rest}");
        self.add(Some(keyword), whole.as_bytes(), Position { number, is_open: false, ..position });
        self.latest = Some((keyword, rest.len()));
        true
    }

    /// Whether `rest` is only what the line above lacks: its words, or more of its attributes.
    fn goes_on(&self, keyword: Keyword, rest: &str) -> bool {
        let start = self.replay.transcript.last();
        let words = || rest.split_ascii_whitespace();
        let is_attribute = |word: &str| {
            let key = word.split_once('=').map_or("", |(key, _)| key);
            !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let fits = match keyword {
            Keyword::Given | Keyword::Answers => {
                let count = start.split_ascii_whitespace().skip(1).chain(words()).count();
                self.boards().is_some_and(|boards| count <= boards)
                    && !(Keyword::of(rest.as_bytes()) == Some(Keyword::Result)
                        && signs::is_result(rest.as_bytes()))
            }
            Keyword::Note if start == SIGNATURE => words().count() == 1,
            Keyword::Rules | Keyword::Seed | Keyword::Daily | Keyword::Bot | Keyword::Note => {
                words().all(is_attribute)
            }
            _ => false,
        };
        fits && start.len() + rest.len() < MAX_JOINED_BYTES
            && SealedWords::inside_a_replay(rest.as_bytes(), 0).is_empty()
    }
}
