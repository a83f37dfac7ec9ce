//! Finds replays in a stream of text.
//!
//! Bytes become [`lines`], which are made [`tidy`]. The [`finder`] decides which of them belong to
//! a replay, and hands those to a [`draft`].

mod draft;
mod finder;
mod lines;
mod sealed_words;
mod signs;
pub(super) mod tidy;

use std::io::{self, Cursor, Read};

use self::finder::{Finder, Found};
use self::lines::{Extent, Lines};
use super::seal::unseal;
use super::{Problem, Replay};

/// Finds every replay in a file, a chat log or a mail, in clear or sealed.
///
/// It reads as it goes and keeps one replay at a time, so the input may be of any size. A replay
/// that cannot be read is still an item, and verifying it tells why; an `Err` is a failure of the
/// input itself, and is the last item.
///
/// ```
/// let chat = "[09:15] Ada: polydle 1\n> rules wordle\n> given plant\n> 1. PLANT\n> result won\nwow";
/// let lines: Vec<usize> = polydle::Reader::new(chat.as_bytes())
///     .map(|replay| replay.map(|replay| replay.line()))
///     .collect::<Result<_, _>>()?;
/// assert_eq!(lines, [1]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    text: Search<R>,
    /// The sealed word that is being read, if any.
    opened: Option<Box<Unsealed>>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 that has a byte order mark. There is no need to buffer `input`.
    pub fn new(input: R) -> Self {
        Self { text: Search::new(input), opened: None }
    }

    /// For a part of a file that starts at this line.
    pub(crate) fn starting_at(input: R, line: usize) -> Self {
        let mut reader = Self::new(input);
        reader.text.lines.number = line;
        reader
    }

    /// Says that the input held no replay, with the likely cause.
    pub(crate) fn why_empty(&self) -> &'static str {
        if self.text.starts_as_binary {
            "there is no replay here, as this is not UTF-8 text; save it again as plain UTF-8"
        } else {
            "there is no replay here: one starts with the line \"polydle 1\", or is a word that \
             starts with \"polydle-game-\""
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Replay>;

    fn next(&mut self) -> Option<io::Result<Replay>> {
        loop {
            if let Some(opened) = &mut self.opened {
                match opened.next() {
                    Some(replay) => return Some(Ok(replay)),
                    None => self.opened = None,
                }
            }
            match self.text.next().transpose()? {
                Ok(Found::Replay(replay)) => return Some(Ok(replay)),
                Ok(Found::Sealed { line, letters }) => match unseal(&letters) {
                    Ok(text) => self.opened = Some(Box::new(Unsealed::new(text, line))),
                    Err(error) => {
                        return Some(Ok(lost(line, &format!("this sealed replay {error}"))));
                    }
                },
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// One pass over one text, which leaves sealed words closed.
struct Search<R> {
    lines: Lines<R>,
    scratch: Vec<u8>,
    finder: Finder,
    is_over: bool,
    /// As a word processor's file does, or UTF-16 with no byte order mark.
    starts_as_binary: bool,
}

impl<R: Read> Search<R> {
    fn new(input: R) -> Self {
        let lines = Lines::new(input);
        Self {
            lines,
            scratch: Vec::new(),
            finder: Finder::default(),
            is_over: false,
            starts_as_binary: false,
        }
    }

    fn next(&mut self) -> io::Result<Option<Found>> {
        while self.finder.found.is_empty() && !self.is_over {
            let Some(line) = self.lines.next().inspect_err(|_| self.is_over = true)? else {
                self.is_over = true;
                self.finder.end_of_input();
                break;
            };
            self.starts_as_binary |= line.position.number == 1 && line.bytes.contains(&0);
            let bytes = tidy::with_plain_spaces(&line, &mut self.scratch);
            match line.extent {
                Extent::Whole => self.finder.line(tidy::trim(bytes), line.position),
                Extent::Piece { is_first, is_last } => {
                    let head = is_first.then(|| tidy::trim(bytes));
                    self.finder.long_line(head, bytes, is_last, line.position);
                }
            }
        }
        Ok(self.finder.found.pop_front())
    }
}

/// The text inside a sealed word.
struct Unsealed {
    text: Search<Cursor<Vec<u8>>>,
    line: usize,
    has_given_any: bool,
}

impl Unsealed {
    fn new(text: Vec<u8>, line: usize) -> Self {
        Self { text: Search::new(Cursor::new(text)), line, has_given_any: false }
    }

    fn next(&mut self) -> Option<Replay> {
        let is_first = !std::mem::replace(&mut self.has_given_any, true);
        // Reading from memory cannot fail.
        match self.text.next().unwrap_or(None) {
            Some(Found::Replay(mut replay)) => {
                replay.set_sealed_at(self.line);
                Some(replay)
            }
            // Each level would multiply the size by a thousand, and no writer does it.
            Some(Found::Sealed { .. }) => Some(lost(self.line, "this replay is sealed twice over")),
            None => is_first.then(|| lost(self.line, "this sealed word holds no replay")),
        }
    }
}

fn lost(line: usize, message: &str) -> Replay {
    Replay::lost(Problem::new(line, message))
}
