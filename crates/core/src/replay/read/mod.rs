//! Finds replays in a stream of text.
//!
//! Bytes become [`lines`], which are made [`tidy`]. The [`finder`] decides which of them belong to a
//! replay, and hands those to a [`draft`]. The rest may hold [`sealed_words`], a [`mail`]'s parts, or
//! replays that are [`embedded`] in JSON or HTML. Each of those is decoded, and gets an inner reader.

mod draft;
mod embedded;
mod finder;
mod lines;
mod mail;
mod marks;
mod sealed_words;
mod signs;
pub(super) mod tidy;

use std::io::{self, Cursor, Read};

use self::embedded::{Embedded, number_of};
use self::finder::{Finder, Found};
use self::lines::Lines;
use self::mail::Mail;
use self::sealed_words::SealedWord;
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
/// # use polydle_core::replay as polydle;
/// let chat = "[09:15] Ada: polydle 1\n> rules wordle\n> given plant\n> 1. PLANT\n> result won\nwow";
/// let lines: Vec<usize> = polydle::Reader::new(chat.as_bytes())
///     .map(|replay| replay.map(|replay| replay.line()))
///     .collect::<Result<_, _>>()?;
/// assert_eq!(lines, [1]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    /// As [`Embedded::numbers`]. Empty if the lines have their own numbers.
    numbers: Vec<usize>,
    mail: Mail,
    finder: Finder,
    /// The reader of a text that was found in this one.
    inner: Option<(Box<InnerReader>, Origin)>,
    is_over: bool,
    /// As a word processor's file does, or UTF-16 with no byte order mark.
    starts_as_binary: bool,
}

type InnerReader = Reader<Cursor<Vec<u8>>>;

/// What an inner text came from. A sealed word at `line` may hold `most` replays. An escaped text
/// is a JSON string or a stretch of HTML, from the start of a replay on.
enum Origin {
    Sealed { line: usize, most: usize, given: usize },
    Escaped,
    Mail,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 that has a byte order mark. There is no need to buffer `input`.
    pub fn new(input: R) -> Self {
        let mut reader = Self::starting_at(input, 1);
        reader.finder.sealed_words.unsealer = Unsealer::for_a_file();
        reader
    }

    /// For one of a file's many parts, which starts at this line.
    #[doc(hidden)]
    pub fn starting_at(input: R, line: usize) -> Self {
        let mut lines = Lines::new(input);
        lines.number = line;
        let (numbers, mail, finder, inner) = Default::default();
        Self { lines, numbers, mail, finder, inner, is_over: false, starts_as_binary: false }
    }

    /// For the text of a sealed word or a challenge, in which another word is an error.
    pub(crate) fn inside_a_word(input: R) -> Self {
        let mut reader = Self::starting_at(input, 1);
        reader.finder.sealed_words.skips_opening = true;
        reader
    }

    /// Says that the input held no replay, with the likely cause.
    #[doc(hidden)]
    pub fn why_empty(&self) -> &'static str {
        if self.starts_as_binary {
            "there is no replay here, as this is not UTF-8 text; save it again as plain UTF-8"
        } else {
            "there is no replay here: one starts with the line \"polydle 1\", or is a word that \
             starts with \"polydle-game-\""
        }
    }

    fn next_found(&mut self) -> io::Result<Option<Found>> {
        while self.finder.found.is_empty() && !self.is_over {
            let Some(mut line) = self.lines.next().inspect_err(|_| self.is_over = true)? else {
                self.is_over = true;
                self.mail.end_part(&mut self.finder);
                break;
            };
            self.starts_as_binary |= line.position.number == 1 && line.bytes.contains(&0);
            if !self.numbers.is_empty() {
                line.position.number = number_of(&self.numbers, line.position.number - 1);
                line.position.is_open = false;
            }
            self.mail.take(&line, &mut self.finder);
        }
        Ok(self.finder.found.pop_front())
    }

    fn enter(&mut self, Embedded { bytes, numbers }: Embedded, origin: Origin) {
        let mut finder = self.finder.inner(matches!(origin, Origin::Escaped));
        finder.sealed_words.skips_opening |= matches!(origin, Origin::Sealed { .. });
        let reader = Reader { numbers, finder, ..Reader::starting_at(Cursor::new(bytes), 1) };
        self.inner = Some((Box::new(reader), origin));
    }

    /// Enters a word, or gives the replay that stands for its error.
    fn enter_word(&mut self, SealedWord { line, letters, opened }: SealedWord) -> Option<Replay> {
        // Each level would multiply the size again, and no writer does it.
        if self.finder.sealed_words.skips_opening {
            return Some(lost(line, "this replay is sealed twice over"));
        }
        let bytes = match opened.unwrap_or_else(|| self.finder.sealed_words.unsealer.open(&letters))
        {
            Ok(bytes) => bytes,
            Err(error) => return Some(lost(line, &format!("this sealed replay {error}"))),
        };
        let most = letters.len().max(bytes.len() / BYTES_PER_LETTER) / LETTERS_A_REPLAY;
        let origin = Origin::Sealed { line, most, given: 0 };
        self.enter(Embedded { bytes, numbers: Vec::new() }, origin);
        None
    }

    fn next_inner(&mut self) -> Option<Replay> {
        let (reader, origin) = self.inner.as_mut()?;
        // Reading from memory cannot fail.
        let mut replays = reader.flatten();
        let Origin::Sealed { line, most, given } = origin else {
            let may_repeat = |it: &Replay| {
                matches!(origin, Origin::Escaped) && it.transcript.sealed_at.is_none()
            };
            return replays.find(|it| !(may_repeat(it) && self.finder.duplicates.is_duplicate(it)));
        };
        *given += 1;
        match (*given <= *most + 1).then(|| replays.next())? {
            Some(_) if given > most => {
                let limit = format!("the limit is one for every {LETTERS_A_REPLAY} of its letters");
                Some(lost(*line, &format!("this sealed word holds too many replays: {limit}")))
            }
            Some(mut replay) => {
                replay.set_sealed_at(*line);
                Some(replay)
            }
            None => (*given == 1).then(|| lost(*line, "this sealed word holds no replay")),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Replay>;

    fn next(&mut self) -> Option<io::Result<Replay>> {
        let replay = loop {
            if let Some(replay) = self.next_inner() {
                break replay;
            } else if let Some((reader, _)) = self.inner.take() {
                self.finder.sealed_words.unsealer = reader.finder.sealed_words.unsealer;
            }
            match self.next_found().transpose()? {
                Ok(Found::Replay(replay)) => break replay,
                Ok(Found::Sealed(word)) => match self.enter_word(word) {
                    Some(error) => break error,
                    None => continue,
                },
                Ok(Found::Text(text, origin)) => self.enter(text, origin),
                Err(error) => return Some(Err(error)),
            }
        };
        self.mail.replays += 1;
        Some(Ok(replay))
    }
}

fn lost(line: usize, message: &str) -> Replay {
    Replay::lost(Problem::new(line, message))
}
