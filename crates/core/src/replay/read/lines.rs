//! Cuts a stream of bytes into lines, whatever its line ends, in bounded memory.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::replay::limits::LINE_BYTES;

/// Small at first, since a home folder holds thousands of short files.
const INITIAL_BUFFER: usize = 4 << 10;
const MAX_BUFFER: usize = 2 * LINE_BYTES;
const MAX_CHARACTER_BYTES: usize = 4;
/// No mailer wraps a line that has room for its next word within this many bytes.
pub(super) const MIN_WRAP: usize = 60;

/// Where a line is, and how it ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// Counted from 1.
    pub number: usize,
    /// Bytes of UTF-8 before the line.
    pub offset: u64,
    /// The offset after it and its line end.
    pub end: u64,
    /// The input stopped before a line end, so the line may have been cut off.
    pub is_open: bool,
}

/// A line over the limit comes in pieces, each ending on a whole character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    Piece { is_first: bool, is_last: bool },
}

impl Extent {
    pub fn ends_line(self) -> bool {
        !matches!(self, Self::Piece { is_last: false, .. })
    }
}

/// A line without its line end. It need not be UTF-8.
pub(super) struct RawLine<'a> {
    pub bytes: &'a [u8],
    /// Printable ASCII only, as nearly every line is.
    pub is_plain: bool,
    pub extent: Extent,
    pub position: Position,
}

pub(super) struct Lines<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The bytes not yet handed out are `buffer[start..end]`.
    start: usize,
    end: usize,
    /// Bytes already dropped from the front of the buffer.
    dropped: u64,
    /// That of the next line.
    pub number: usize,
    is_exhausted: bool,
    follows_cr: bool,
    is_in_long_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        // Only UTF-16 is transcoded: bad UTF-8 must stay bad, and offsets must count the BOM.
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Self {
            input,
            buffer: vec![0; INITIAL_BUFFER],
            start: 0,
            end: 0,
            dropped: 0,
            number: 1,
            is_exhausted: false,
            follows_cr: false,
            is_in_long_line: false,
        }
    }

    pub fn next(&mut self) -> io::Result<Option<RawLine<'_>>> {
        loop {
            if self.follows_cr && self.start < self.end {
                self.follows_cr = false;
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..self.end];
            let scan = scan(unread);
            if scan.line_end > 0 {
                self.follows_cr = unread[scan.length] == b'\r';
                return Ok(Some(self.take(scan, true)));
            }
            if self.is_exhausted {
                let has_line = scan.length > 0 || self.is_in_long_line;
                return Ok(has_line.then(|| self.take(scan, true)));
            }
            if scan.length > LINE_BYTES + MAX_CHARACTER_BYTES {
                let length = start_of_last_character(unread);
                return Ok(Some(self.take(Scan { length, ..scan }, false)));
            }
            self.refill()?;
        }
    }

    fn take(&mut self, scan: Scan, is_last: bool) -> RawLine<'_> {
        let extent = match self.is_in_long_line || scan.length > LINE_BYTES {
            true => Extent::Piece { is_first: !self.is_in_long_line, is_last },
            false => Extent::Whole,
        };
        let offset = self.dropped + self.start as u64;
        let position = Position {
            number: self.number,
            offset,
            end: offset + (scan.length + scan.line_end) as u64,
            is_open: is_last && scan.line_end == 0,
        };
        let bytes = &self.buffer[self.start..][..scan.length];
        self.start += scan.length + scan.line_end;
        self.number += usize::from(is_last);
        self.is_in_long_line = !is_last;
        RawLine { bytes, is_plain: scan.is_plain, extent, position }
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.end == self.buffer.len() {
            self.buffer.resize(MAX_BUFFER.min(self.end * 4), 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.dropped += self.start as u64;
        self.end -= self.start;
        self.start = 0;
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.is_exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Scan {
    length: usize,
    /// The size of the line end in bytes, or 0 if none was found.
    line_end: usize,
    is_plain: bool,
}

fn scan(bytes: &[u8]) -> Scan {
    let mut length = 0;
    let mut is_plain = true;
    loop {
        length += plain_prefix(&bytes[length..]);
        let line_end = match bytes[length..] {
            [] => 0,
            [b'\n' | b'\r' | 0x0B, ..] => 1,
            // U+2028 and U+2029
            [0xE2, 0x80, 0xA8 | 0xA9, ..] => 3,
            _ => {
                is_plain = false;
                length += 1;
                continue;
            }
        };
        return Scan { length, line_end, is_plain };
    }
}

/// Counts the leading bytes that are ASCII and not below a space, eight at a time.
fn plain_prefix(bytes: &[u8]) -> usize {
    const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
    const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    let (chunks, tail) = bytes.as_chunks::<8>();
    for (index, chunk) in chunks.iter().enumerate() {
        let eight = u64::from_le_bytes(*chunk);
        // A borrow can only spoil the bytes after the first odd one.
        let odd = (eight.wrapping_sub(SPACES) | eight) & HIGH_BITS;
        if odd != 0 {
            return index * 8 + odd.trailing_zeros() as usize / 8;
        }
    }
    chunks.len() * 8 + tail.iter().take_while(|byte| (b' '..0x80).contains(*byte)).count()
}

fn start_of_last_character(bytes: &[u8]) -> usize {
    let is_start = |&index: &usize| bytes[index] & 0xC0 != 0x80;
    (0..bytes.len()).rev().take(MAX_CHARACTER_BYTES).find(is_start).unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out one byte at a time, so that every line end falls across two reads.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }

    fn collect(input: impl Read) -> Vec<(String, Extent, Position)> {
        let mut lines = Lines::new(input);
        let mut all = Vec::new();
        while let Some(line) = lines.next().unwrap() {
            all.push((String::from_utf8(line.bytes.into()).unwrap(), line.extent, line.position));
        }
        all
    }

    #[test]
    fn every_line_end_is_found_across_reads() {
        let text = "a\nb\r\nc\rd\u{b}é\u{2028}f\u{2029}\r\n\nlast";
        for lines in [collect(text.as_bytes()), collect(Trickle(text.as_bytes()))] {
            let texts: Vec<_> = lines.iter().map(|line| line.0.as_str()).collect();
            assert_eq!(texts, ["a", "b", "c", "d", "é", "f", "", "", "last"]);
            let last = lines[8].2;
            assert_eq!((last.number, last.offset, last.is_open), (9, text.len() as u64 - 4, true));
            assert!(!lines[7].2.is_open);
        }
    }

    #[test]
    fn offsets_count_a_byte_order_mark() {
        assert_eq!(collect("\u{feff}a\nb".as_bytes())[1].2.offset, 5);
    }

    #[test]
    fn a_line_at_the_limit_is_whole() {
        let at_limit = "x".repeat(LINE_BYTES);
        let lines = collect(format!("{at_limit}\u{2028}{at_limit}x\n").as_bytes());
        assert_eq!(lines[0].1, Extent::Whole);
        assert_eq!(lines[1].1, Extent::Piece { is_first: true, is_last: true });
    }

    #[test]
    fn a_long_line_comes_in_pieces_of_whole_characters() {
        let long = "…".repeat(LINE_BYTES * 2);
        let mut lines = collect(format!("{long}\nnext\n").as_bytes());
        assert_eq!(lines.pop().unwrap().2.number, 2);
        assert!(lines.len() > 2);
        assert_eq!(lines.into_iter().map(|line| line.0).collect::<String>(), long);
    }
}
