//! Finds shares in plain text while something else reads it.

use std::io::{self, Read};

use super::find::MAX_BODY;
use super::{Share, find};

/// How much is gathered before it is searched.
const WINDOW: usize = 64 * MAX_BODY;

pub(in crate::league::chat) struct ShareScanner<R> {
    input: R,
    /// What has been read but not searched, and the line at which it starts.
    pending: Vec<u8>,
    line: usize,
    found: Vec<(usize, Share)>,
}

impl<R> ShareScanner<R> {
    pub fn new(input: R) -> Self {
        Self { input, pending: Vec::new(), line: 1, found: Vec::new() }
    }

    /// Each share, with its line.
    pub fn finish(mut self) -> Vec<(usize, Share)> {
        self.search(0);
        self.found
    }

    /// Leaves the last `kept` bytes, since a share that starts in them may not be whole yet.
    fn search(&mut self, kept: usize) {
        let end = self.pending.len() - kept;
        let mut offset = 0;
        // Bytes that are not UTF-8 part one stretch of text from the next.
        for chunk in self.pending.utf8_chunks() {
            let text = chunk.valid();
            let found = find(text).into_iter().filter(|it| offset + it.start < end);
            self.found.extend(found.map(|it| (self.line + it.line, it.share)));
            let searched = &text.as_bytes()[..text.len().min(end.saturating_sub(offset))];
            self.line += memchr::memchr_iter(b'\n', searched).count();
            offset += text.len() + chunk.invalid().len();
        }
        self.pending.drain(..end);
    }
}

impl<R: Read> Read for ShareScanner<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.pending.extend_from_slice(&buffer[..length]);
        if self.pending.len() > WINDOW {
            self.search(2 * MAX_BODY);
        }
        Ok(length)
    }
}
