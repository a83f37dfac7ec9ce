//! Lines from a pipe, a file or a terminal that cannot be painted on.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use encoding_rs_io::DecodeReaderBytes;

use crate::repl::line::MAX_LINE;

/// Standard input, in UTF-8 or UTF-16 and with any line ends.
#[derive(Default)]
pub(crate) struct PlainInput {
    /// None until the first line is asked for, because opening it waits for input.
    reader: Option<Box<dyn BufRead>>,
    is_after_return: bool,
}

impl PlainInput {
    /// As [`Self::read`], but a person who is typing is first shown `prompt`, on `out`.
    pub fn ask(&mut self, prompt: &str, mut out: impl Write) -> io::Result<Option<String>> {
        if io::stdin().is_terminal() {
            write!(out, "{prompt}").and_then(|()| out.flush())?;
        }
        self.read()
    }

    /// The next line. Of one that is too long, only enough is kept to show that it is.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => {
                let mut input = io::stdin().lock();
                self.reader.insert(match input.fill_buf()? {
                    [] => return Ok(None),
                    [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                        Box::new(BufReader::new(DecodeReaderBytes::new(input)))
                    }
                    _ => Box::new(input),
                })
            }
        };
        let mut line = Vec::new();
        let text =
            |line: &[u8]| String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned();
        for byte in reader.bytes() {
            let byte = byte?;
            let is_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if is_after_return => {}
                b'\n' | b'\r' => return Ok(Some(text(&line))),
                _ if line.len() <= MAX_LINE + '\u{feff}'.len_utf8() => line.push(byte),
                _ => {}
            }
        }
        Ok((!line.is_empty()).then(|| text(&line)))
    }
}
