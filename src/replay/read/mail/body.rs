//! From the lines of a mail's body to those that its sender wrote.

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::transfer::Transfer;
use crate::replay::limits::LINE_BYTES;
use crate::replay::read::finder::Finder;
use crate::replay::read::lines::{Extent, MIN_WRAP, Position, RawLine, Splitter};

/// `format=flowed` (RFC 3676): a line that ends in a space goes on in the next.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub deletes_space: bool,
}

pub(super) struct Body {
    transfer: Transfer,
    charset: Decoder,
    splitter: Splitter,
    paragraph: Paragraph,
}

impl Body {
    pub fn new(
        transfer: Transfer,
        charset: Option<&'static Encoding>,
        flow: Option<Flow>,
        offset: u64,
    ) -> Self {
        // A byte order mark overrules the charset, which an attachment may not have.
        let charset = charset.unwrap_or(UTF_8).new_decoder();
        let paragraph = Paragraph { flow, held: None };
        Self { transfer, charset, splitter: Splitter::new(offset), paragraph }
    }

    /// False if the line cannot be part of this body.
    pub fn take(&mut self, line: &RawLine, finder: &mut Finder) -> bool {
        let Some(mut bytes) = self.transfer.decode(line.bytes, line.extent.ends_line()) else {
            return false;
        };
        // An editor saves a mail as UTF-8, whatever its headers say.
        let is_saved_again = self.transfer == Transfer::AsItIs
            && str::from_utf8(&bytes).is_ok_and(|text| !text.contains('\u{1b}'));
        if !is_saved_again {
            let room = self.charset.max_utf8_buffer_length(bytes.len());
            let mut text = String::with_capacity(room.unwrap_or_default());
            _ = self.charset.decode_to_string(&bytes, &mut text, false);
            bytes = text.into_bytes();
        }
        let Self { splitter, paragraph, .. } = self;
        splitter.push(&bytes, line.position.number, &mut |line| paragraph.take(line, finder));
        true
    }

    pub fn finish(mut self, finder: &mut Finder) {
        self.splitter.finish(&mut |line| self.paragraph.take(line, finder));
        self.paragraph.release(finder);
    }
}

/// Joins the lines of a flowed body.
struct Paragraph {
    flow: Option<Flow>,
    held: Option<(Vec<u8>, Position)>,
}

impl Paragraph {
    fn take(&mut self, line: &RawLine, finder: &mut Finder) {
        let Some(flow) = self.flow.filter(|_| line.extent == Extent::Whole) else {
            self.release(finder);
            return finder.take(line);
        };
        let quotes = line.bytes.iter().take_while(|byte| matches!(byte, b'>' | b' ')).count();
        let words = &line.bytes[quotes..];
        let first_word = words.iter().take_while(|&&byte| byte != b' ').count();
        match &mut self.held {
            // A space at the end of a shorter line is only a space.
            Some((text, _))
                if text.len() + first_word > MIN_WRAP && text.len() + words.len() <= LINE_BYTES =>
            {
                // With this setting, a space between two words may open the next line.
                let is_spaced = quotes > 1 && line.bytes[..quotes].ends_with(b"  ");
                text.truncate(text.len() - usize::from(flow.deletes_space && !is_spaced));
                text.extend_from_slice(words);
            }
            _ => {
                self.release(finder);
                self.held = Some((line.bytes.to_vec(), line.position));
            }
        }
        if !words.ends_with(b" ") {
            self.release(finder);
        }
    }

    fn release(&mut self, finder: &mut Finder) {
        if let Some((bytes, position)) = self.held.take() {
            finder.take(&RawLine {
                bytes: &bytes,
                is_plain: false,
                extent: Extent::Whole,
                position,
            });
        }
    }
}
