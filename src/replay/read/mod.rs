//! Finds replays in a stream of text.
//!
//! Bytes become [`lines`], which are decoded if they are a [`mail`]'s, and made [`tidy`]. The
//! [`finder`] decides which of them belong to a replay, and hands those to a [`draft`]. The rest may
//! hold [`sealed_words`], or replays that are [`escaped`] for JSON or HTML.

mod draft;
mod escaped;
mod finder;
mod lines;
mod mail;
mod marks;
mod sealed_words;
mod signs;
pub(super) mod tidy;

use std::io::{self, Cursor, Read};

use self::finder::{Finder, Found};
use self::lines::Lines;
use self::mail::Mail;
use super::seal::{BYTES_PER_LETTER, Unsealer};
use super::{Problem, Replay};

/// No game is sealed in fewer, so a word with more replays is one text repeated to fill memory.
const LETTERS_A_REPLAY: usize = 8;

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
        let mut reader = Self::starting_at(input, 1);
        reader.text.finder.sealed_words.unsealer = Unsealer::for_a_file();
        reader
    }

    /// For one of a file's many parts, which starts at this line.
    pub(crate) fn starting_at(input: R, line: usize) -> Self {
        let mut reader = Self { text: Search::new(input, Finder::default()), opened: None };
        reader.text.lines.number = line;
        reader
    }

    /// For the text of a sealed word or a challenge, in which another word is an error.
    pub(crate) fn inside_a_word(input: R) -> Self {
        Self { text: Search::new(input, Finder::inside_a_word()), opened: None }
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
                // Each level would multiply the size again, and no writer does it.
                Ok(Found::Sealed(word)) if self.text.finder.sealed_words.is_blind => {
                    return Some(Ok(lost(word.line, "this replay is sealed twice over")));
                }
                Ok(Found::Sealed(word)) => {
                    let (line, letters) = (word.line, word.letters.len());
                    match word.open(&mut self.text.finder.sealed_words.unsealer) {
                        Ok(text) => {
                            self.opened = Some(Box::new(Unsealed::new(text, line, letters)))
                        }
                        Err(error) => {
                            return Some(Ok(lost(line, &format!("this sealed replay {error}"))));
                        }
                    }
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// One pass over one text, which does not look into sealed words.
struct Search<R> {
    lines: Lines<R>,
    mail: Mail,
    finder: Finder,
    is_over: bool,
    /// As a word processor's file does, or UTF-16 with no byte order mark.
    starts_as_binary: bool,
}

impl<R: Read> Search<R> {
    fn new(input: R, finder: Finder) -> Self {
        let (lines, mail) = (Lines::new(input), Mail::default());
        Self { lines, mail, finder, is_over: false, starts_as_binary: false }
    }

    fn next(&mut self) -> io::Result<Option<Found>> {
        while !self.finder.has_found() && !self.is_over {
            let Some(line) = self.lines.next().inspect_err(|_| self.is_over = true)? else {
                self.is_over = true;
                self.mail.end_part(&mut self.finder);
                break;
            };
            self.starts_as_binary |= line.position.number == 1 && line.bytes.contains(&0);
            self.mail.take(&line, &mut self.finder);
        }
        Ok(self.finder.next_found())
    }
}

/// The text inside a sealed word.
struct Unsealed {
    text: Reader<Cursor<Vec<u8>>>,
    line: usize,
    given: usize,
    most: usize,
}

impl Unsealed {
    fn new(text: Vec<u8>, line: usize, letters: usize) -> Self {
        let most = letters.max(text.len() / BYTES_PER_LETTER) / LETTERS_A_REPLAY;
        let text = Reader::inside_a_word(Cursor::new(text));
        Self { text, line, given: 0, most }
    }

    fn next(&mut self) -> Option<Replay> {
        if self.given > self.most {
            return None;
        }
        self.given += 1;
        // Reading from memory cannot fail.
        match self.text.next().and_then(Result::ok) {
            Some(_) if self.given > self.most => {
                let limit = format!("the limit is one for every {LETTERS_A_REPLAY} of its letters");
                Some(lost(self.line, &format!("this sealed word holds too many replays: {limit}")))
            }
            Some(mut replay) => {
                replay.set_sealed_at(self.line);
                Some(replay)
            }
            None => (self.given == 1).then(|| lost(self.line, "this sealed word holds no replay")),
        }
    }
}

fn lost(line: usize, message: &str) -> Replay {
    Replay::lost(Problem::new(line, message))
}
