//! The search of text that is outside any replay, for sealed words and escaped replays.

use super::{Enclosed, Finder, Found};
use crate::replay::read::escaped::{self, Decoder, Start, Surroundings};
use crate::replay::read::lines::{Position, RawLine, Splitter};

/// As deep as HTML in a JSON string that is in another.
const MAX_DEPTH: u8 = 3;

impl Finder {
    pub(super) fn search(&mut self, piece: &[u8], ends_line: bool, position: Position) {
        let mut joined = std::mem::take(&mut self.undecided);
        if !joined.is_empty() {
            joined.extend_from_slice(piece);
        }
        let mut rest = if joined.is_empty() { piece } else { &joined };
        while !rest.is_empty() {
            if self.enclosed.is_some() {
                rest = &rest[self.read_enclosed(rest, position)..];
                continue;
            }
            let start = escaped::find(rest, ends_line, &mut self.surroundings);
            let (at, start) = start.filter(|_| self.depth < MAX_DEPTH).unzip();
            let before;
            (before, rest) = rest.split_at(at.unwrap_or(rest.len()));
            self.echoes.look_at(before);
            self.look_for_sealed(before, position);
            match start {
                Some(Start::Of(decoder)) => self.enter(decoder),
                Some(Start::Undecided) => return self.undecided = rest.to_vec(),
                None => {}
            }
        }
        if ends_line {
            match self.enclosed.is_some() {
                true => _ = self.read_enclosed(b"\n", position),
                false => self.look_for_sealed(b"\n", position),
            }
            self.surroundings.is_quoted = self.depth > 0;
            if self.enclosed.as_ref().is_some_and(|it| it.finder.interruption.is_some()) {
                self.leave_enclosed();
            }
            // A start at the end of this line is the enclosed text's.
            self.opening.take_if(|_| self.enclosed.is_some());
        }
    }

    fn enter(&mut self, decoder: Decoder) {
        let surroundings = Surroundings { is_quoted: true, is_html: false };
        let finder = Self { depth: self.depth + 1, surroundings, ..Self::default() };
        self.enclosed = Some(Box::new(Enclosed { decoder, splitter: Splitter::new(0), finder }));
    }

    /// Decodes up to the end of one enclosed line, and returns how many bytes that took.
    fn read_enclosed(&mut self, text: &[u8], position: Position) -> usize {
        let Some(Enclosed { decoder, splitter, finder }) = self.enclosed.as_deref_mut() else {
            return 0;
        };
        let (mut decoded, mut has_line) = (Vec::new(), false);
        let length = decoder.decode_line(text, &mut decoded);
        splitter.push(&decoded, position.number, &mut |line| {
            has_line = line.extent.ends_line();
            // Chat above a start may have been run into its line.
            let position = Position { number: position.number, ..line.position };
            finder.take(&RawLine { position, ..*line });
        });
        let is_idle =
            finder.draft.is_none() && finder.opening.is_none() && finder.enclosed.is_none();
        // A line that has been begun here must be read here, as it may be a start.
        let is_over = decoder.is_over() || has_line && is_idle && length > 0;
        self.look_for_sealed(&text[..length], position);
        if is_over {
            self.leave_enclosed()
        } else {
            self.take_from_enclosed()
        }
        length
    }

    pub(super) fn leave_enclosed(&mut self) {
        let Some(Enclosed { splitter, finder, .. }) = self.enclosed.as_deref_mut() else { return };
        splitter.finish(&mut |line| finder.take(line));
        finder.end_of_text();
        self.take_from_enclosed();
        self.enclosed = None;
    }

    fn take_from_enclosed(&mut self) {
        while let Some(found) = self.enclosed.as_mut().and_then(|it| it.finder.next_found()) {
            self.end_wrapped_word();
            self.close();
            if !matches!(&found, Found::Replay(replay) if self.echoes.is_echo(replay)) {
                self.found.push_back(found);
            }
        }
    }

    fn look_for_sealed(&mut self, text: &[u8], position: Position) {
        if self.depth > 0 {
            return;
        }
        let mut words = Vec::new();
        self.sealed_words.feed(text, position.number, &mut words);
        // A word stands for its text, so it is the start of another replay.
        if !words.is_empty() || self.sealed_words.is_waiting() {
            self.close();
        }
        self.found.extend(words.into_iter().map(Found::Sealed));
    }

    pub(super) fn end_wrapped_word(&mut self) {
        let mut words = Vec::new();
        self.sealed_words.flush(&mut words);
        for word in words {
            self.close();
            self.found.push_back(Found::Sealed(word));
        }
    }
}
