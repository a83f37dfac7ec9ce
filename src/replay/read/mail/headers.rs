//! The headers that say how a mail's body is written (RFC 2045).

use encoding_rs::{Encoding, UTF_8};

use super::body::Flow;
use super::transfer::Transfer;
use crate::text::encoding_named;

const TYPE: &str = "content-type";
const TRANSFER: &str = "content-transfer-encoding";
const MAX_VALUE: usize = 4 << 10;

#[derive(Default)]
pub(super) struct Headers {
    content_type: String,
    transfer: String,
    /// The name of the header that an indented line would continue, in small letters.
    latest: String,
}

impl Headers {
    pub fn describes_body(line: &[u8]) -> bool {
        [TYPE, TRANSFER].iter().any(|name| {
            line.split_at_checked(name.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(name.as_bytes()) && rest.starts_with(b":")
            })
        })
    }

    /// False if the line is no header, and so these were none of a mail's.
    pub fn add(&mut self, line: &[u8]) -> bool {
        let line = String::from_utf8_lossy(line);
        let value = match line.split_once(':') {
            _ if line.starts_with([' ', '\t']) => &line,
            Some((name, value)) if name.bytes().all(|byte| byte.is_ascii_graphic()) => {
                self.latest = name.to_ascii_lowercase();
                value
            }
            _ => return false,
        };
        let kept = match self.latest.as_str() {
            TYPE => &mut self.content_type,
            TRANSFER => &mut self.transfer,
            _ => return true,
        };
        if kept.len() < MAX_VALUE {
            kept.push_str(value);
        }
        true
    }

    /// Such as `text/html`.
    pub fn media_type(&self) -> String {
        self.content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    pub fn boundary(&self) -> Option<&str> {
        self.parameter("boundary").filter(|_| self.media_type().starts_with("multipart/"))
    }

    pub fn transfer(&self) -> Transfer {
        match self.transfer.trim().to_ascii_lowercase() {
            name if name.starts_with("base64") => Transfer::Base64(Vec::new()),
            name if name.starts_with("quoted-printable") => Transfer::QuotedPrintable,
            _ => Transfer::AsItIs,
        }
    }

    /// None for UTF-8, which is also what mail that claims to be ASCII is in when it is not.
    pub fn charset(&self) -> Option<&'static Encoding> {
        let label = self.parameter("charset").filter(|it| !it.eq_ignore_ascii_case("us-ascii"))?;
        encoding_named(label).filter(|&it| it != UTF_8)
    }

    pub fn flow(&self) -> Option<Flow> {
        let says =
            |name, value| self.parameter(name).is_some_and(|it| it.eq_ignore_ascii_case(value));
        says("format", "flowed").then(|| Flow { deletes_space: says("delsp", "yes") })
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        let mut parameters = self.content_type.split(';').filter_map(|it| it.split_once('='));
        let (_, value) = parameters.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim().trim_matches('"'))
    }
}
