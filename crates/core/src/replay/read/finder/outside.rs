//! The search of text that is outside any replay, for sealed words and escaped replays.

use super::{Finder, Found};
use crate::replay::read::embedded::Embedded;
use crate::replay::read::escaped::{self, Start};

impl Finder {
    /// Takes line `number`, or a piece of it.
    pub(super) fn search(&mut self, piece: &[u8], ends_line: bool, number: usize) {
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
            let start = escaped::find(rest, ends_line, &mut self.is_quoted);
            let (at, start) = start.filter(|_| self.may_embed()).unzip();
            let before;
            (before, rest) = rest.split_at(at.unwrap_or(rest.len()));
            self.duplicates.look_at(before);
            self.look_for_sealed(before, number);
            match start {
                Some(Start::Of(escaping)) => self.escaped = Some((escaping, Embedded::default())),
                Some(Start::Undecided) => return self.undecided = rest.to_vec(),
                None => break,
            }
        }
        if ends_line {
            self.look_for_sealed(b"\n", number);
            self.is_quoted = self.is_unescaped;
        }
    }

    pub(super) fn end_escaped(&mut self) {
        let Some((escaping, raw)) = self.escaped.take() else { return };
        self.end_wrapped_word();
        self.close();
        self.found.push_back(Found::Unescaped(escaping.decode(raw)));
    }

    fn look_for_sealed(&mut self, text: &[u8], number: usize) {
        let mut words = Vec::new();
        self.sealed_words.feed(text, number, &mut words);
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
