//! The rest of a JSON string, a byte at a time, since it may be of any length.

#[derive(Default)]
pub(in crate::replay::read) struct Decoder {
    /// The escape that is being read, with its backslash.
    escape: Vec<u8>,
    /// The first half of a character beyond U+FFFF.
    surrogate: Option<u16>,
    pub(super) is_over: bool,
}

impl Decoder {
    pub(super) fn push(&mut self, byte: u8, decoded: &mut Vec<u8>) {
        if byte == b'\n' || byte == b'"' && self.escape.len() != 1 {
            return self.is_over = true;
        } else if self.escape.is_empty() && byte != b'\\' {
            return decoded.push(byte);
        }
        self.escape.push(byte);
        match self.escape[1..] {
            [b'u', a, b, c, d] => self.push_unit([a, b, c, d], decoded),
            [] | [b'u', ..] => return,
            [b'n'] => decoded.push(b'\n'),
            [b'r'] => decoded.push(b'\r'),
            [b't'] => decoded.push(b'\t'),
            [b'b'] => decoded.push(0x08),
            [b'f'] => decoded.push(0x0C),
            _ => decoded.push(byte),
        }
        self.escape.clear();
    }

    fn push_unit(&mut self, digits: [u8; 4], decoded: &mut Vec<u8>) {
        let unit = str::from_utf8(&digits).ok().and_then(|it| u16::from_str_radix(it, 16).ok());
        let unit = unit.unwrap_or(char::REPLACEMENT_CHARACTER as u16);
        if (0xD800..0xDC00).contains(&unit) {
            return self.surrogate = Some(unit);
        }
        let units: Vec<u16> = self.surrogate.take().into_iter().chain([unit]).collect();
        decoded.extend(String::from_utf16_lossy(&units).bytes());
    }
}
