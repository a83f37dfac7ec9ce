//! A replay that is being put together, line by line.

mod wrapped;

use super::lines::Position;
use super::marks;
use super::tidy::{self, single_spaced};
use crate::game::MAX_GUESSES;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::grammar::tokens::{Read, Tokens, Unreadable, unreadable};
use crate::replay::grammar::{body, header};
use crate::replay::limits::{REPLAY_BYTES, REPLAY_TOO_LONG};
use crate::replay::model::{Aside, Section, SourceLine};
use crate::replay::transcript::{Spans, Transcript};
use crate::replay::{FULL_STOP, Problem, Replay, VERSION};

pub(super) const NOT_UTF8: &str = "this line is not UTF-8; save the file again in that encoding";

pub(super) struct Draft {
    replay: Replay,
    start: u64,
    /// The kind of the latest line, asides apart.
    section: Section,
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
        match version {
            Some(VERSION) => {}
            Some(0) => replay.unreadable = problem("the format's versions start at 1"),
            _ => {
                replay.later_release =
                    problem("it is in a newer format; a later polydle can check it")
            }
        }
        let is_skipping = version != Some(VERSION);
        Self {
            replay,
            start: start.offset,
            section: Section::Version,
            latest: None,
            is_skipping,
            mark,
        }
    }

    pub fn finish(self) -> Replay {
        self.replay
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

    /// Notes that the last line of the input is the stump of a keyword.
    pub fn cut_at(&mut self, position: Position) {
        self.replay.cut = Some(position.offset);
    }

    /// Whether a line of this kind could come next.
    pub fn has_room_for(&self, keyword: Keyword) -> bool {
        match keyword.header_section() {
            Some(section) => self.section < Section::Move(0) && !self.has(section),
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
        let cells = str::from_utf8(line).ok().and_then(body::cells_in_continuation);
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
        if is_continuation && let Some(played) = so_far.moves.last_mut() {
            let boards = so_far.rules.as_ref().and_then(|rules| rules.value.boards);
            if boards != Some(played.cells.len()) {
                played.cells.end = played.cells.start;
            }
        }
        self.replay.if_cut = Some(Box::new(so_far));
    }

    fn read<'a>(&mut self, keyword: Option<Keyword>, line: &'a str, spans: Spans) -> Read<'a, ()> {
        let mut tokens = Tokens::new(line);
        let replay = &mut self.replay;
        let Some(keyword) = keyword else {
            return replay.moves.last_mut().map_or(Ok(()), |played| {
                body::rest_of_move(tokens, spans, played, &mut replay.cells)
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
                let rules = header::rules(tokens, &mut later_release);
                if let Some(Unreadable { at, message }) = later_release {
                    let message = format!("it may be from a later release: {message}");
                    replay.later_release = Some(replay.transcript.problem(spans.of(at), message));
                }
                replay.rules = Some(spans.whole(rules?));
            }
            Keyword::Words => replay.words = Some(spans.whole(header::words(tokens)?)),
            Keyword::Seed => replay.source = Some(spans.whole(header::seed(tokens)?)),
            Keyword::Given => {
                let words = body::one_word_a_board(tokens, spans)?;
                replay.source = Some(spans.whole(SourceLine::Given(words)));
            }
            Keyword::Daily => replay.daily = Some(spans.whole(header::daily(tokens)?)),
            Keyword::Player => replay.player = Some(header::player(tokens)?),
            Keyword::Bot => replay.bot = Some(spans.whole(header::bot(tokens)?)),
            Keyword::Started => replay.started = Some(header::started(tokens)?),
            Keyword::Note => {
                let note = format!("{} {}", first.to_lowercase(), tokens.rest());
                replay.asides.push((self.section, Aside::Note(single_spaced(&note))));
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
                replay.answers = Some(spans.whole(body::one_word_a_board(tokens, spans)?));
                self.section = Section::Answers;
            }
            Keyword::Result => replay.result = Some(body::result(tokens, spans)?),
            Keyword::Move => {}
        }
        Ok(())
    }

    fn read_move<'a>(&mut self, line: &'a str, spans: Spans) -> Read<'a, ()> {
        let replay = &mut self.replay;
        if self.section == Section::Answers {
            return unreadable(line, "no move can follow the answers");
        }
        if replay.moves.len() == MAX_GUESSES {
            return unreadable(
                line,
                format!("this move is over the limit of {MAX_GUESSES} guesses"),
            );
        }
        let first_cell = replay.cells.len();
        let played = body::played(line, spans, &mut replay.cells).inspect_err(|error| {
            // Under any rules, a bare number after the last board's cell is a mistyped time.
            let boards = replay.rules.as_ref().and_then(|rules| rules.value.boards);
            if boards == Some(replay.cells.len() - first_cell)
                && error.at.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
                && replay.unreadable.is_none()
            {
                replay.later_release = None;
            }
        });
        replay.moves.push(played?);
        self.section = Section::Move(replay.moves.len());
        Ok(())
    }

    fn enter_header<'a>(&mut self, section: Section, keyword: &'a str) -> Read<'a, ()> {
        let name = || keyword.to_lowercase();
        if self.has(section) {
            let name = if section == Section::Source { "seed or given".into() } else { name() };
            return unreadable(keyword, format!("this replay already has a {name} line"));
        }
        if self.section >= Section::Move(0) {
            return unreadable(keyword, format!("a {} line belongs above the moves", name()));
        }
        self.section = section;
        Ok(())
    }

    fn has(&self, section: Section) -> bool {
        let replay = &self.replay;
        match section {
            Section::Rules => replay.rules.is_some(),
            Section::Words => replay.words.is_some(),
            Section::Source => replay.source.is_some(),
            Section::Daily => replay.daily.is_some(),
            Section::Player => replay.player.is_some(),
            Section::Bot => replay.bot.is_some(),
            Section::Started => replay.started.is_some(),
            Section::Version | Section::Move(_) | Section::Answers => false,
        }
    }
}
