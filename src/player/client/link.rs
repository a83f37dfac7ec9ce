//! The links that an organiser hands out.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ureq::http::Uri;

const MAX_TOKEN_LENGTH: usize = 256;

/// Where a referee is: a scheme, a host and perhaps a path, with no `/` at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(try_from = "String")]
pub struct Address(String);

/// A key, an invite or a game's id. It holds nothing that means anything in a URL or a header.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

#[derive(Clone)]
pub enum Link {
    /// `URL/join/INVITE`
    Invite(Address, Token),
    /// `URL/?key=KEY`
    Personal(Address, Token),
}

/// It does not quote the link, which may hold a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("a referee's address starts with http:// or https://, and then names a host")]
    Address,
    #[error("a key or an invite has only letters, digits, `-` and `_`")]
    Token,
    #[error("an invite ends in /join/CODE and a personal link in /?key=KEY; this is neither")]
    Kind,
}

impl Address {
    pub fn is_encrypted(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// A name, or an IP address without brackets.
    pub(super) fn host(&self) -> String {
        let uri = self.0.parse::<Uri>().unwrap_or_default();
        uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned()
    }

    pub(super) fn ip(&self) -> Option<IpAddr> {
        self.host().parse().ok().map(|ip: IpAddr| ip.to_canonical())
    }

    /// Whether the referee is on this machine.
    pub fn is_loopback(&self) -> bool {
        self.host() == "localhost" || self.ip().is_some_and(|ip| ip.is_loopback())
    }
}

pub fn key_link(url: impl fmt::Display, key: &str) -> String {
    format!("{url}/?key={key}")
}

pub fn invite_link(url: &str, invite: &str) -> String {
    format!("{url}/join/{invite}")
}

impl TryFrom<String> for Address {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        let uri: Uri = text.parse().or(Err(LinkError::Address))?;
        let is_plain = text.is_ascii() && !text.contains(['@', '?', '#']);
        match (uri.scheme_str(), uri.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host)) if is_plain => {
                let (host, path) = (host.as_str().to_ascii_lowercase(), uri.path());
                Ok(Self(format!("{scheme}://{host}{}", path.trim_end_matches('/'))))
            }
            _ => Err(LinkError::Address),
        }
    }
}

impl Token {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let is_token = (1..=MAX_TOKEN_LENGTH).contains(&text.len()) && text.bytes().all(is_allowed);
        is_token.then_some(Self(text)).ok_or(LinkError::Token)
    }
}

impl FromStr for Link {
    type Err = LinkError;

    /// Passes over what mail and chat add: angle brackets, a fragment and other parameters.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.trim().trim_matches(['<', '>']);
        let text = text.split_once('#').map_or(text, |(link, _)| link);
        let (page, query) = text.split_once('?').unwrap_or((text, ""));
        let page = Address::try_from(page.to_owned())?;
        if let Some(key) = query.split('&').find_map(|pair| pair.strip_prefix("key=")) {
            return Ok(Self::Personal(page, key.to_owned().try_into()?));
        }
        let (address, invite) = page.0.rsplit_once("/join/").ok_or(LinkError::Kind)?;
        Ok(Self::Invite(address.to_owned().try_into()?, invite.to_owned().try_into()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, LinkError> {
        Ok(match text.parse()? {
            Link::Invite(address, invite) => format!("{address} invite {}", invite.as_str()),
            Link::Personal(address, key) => format!("{address} key {}", key.as_str()),
        })
    }

    #[test]
    fn a_link_is_read_with_the_path_of_its_proxy() {
        for (link, expected) in [
            ("http://[::1]:80/join/a-b", "http://[::1]:80 invite a-b"),
            (" <HTTPS://Example.org/w/join/x/?from=chat#top>", "https://example.org/w invite x"),
            ("https://example.org/w/?from=chat&key=K", "https://example.org/w key K"),
            ("http://localhost?key=K", "http://localhost key K"),
        ] {
            assert_eq!(read(link).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for (link, error) in [
            ("", LinkError::Address),
            ("example.org/join/x", LinkError::Address),
            ("ftp://example.org/join/x", LinkError::Address),
            ("https://trusted.example@example.org/join/x", LinkError::Address),
            ("http://join/x", LinkError::Address),
            ("https://example.org/", LinkError::Kind),
            ("https://example.org/join/x/y", LinkError::Token),
            ("https://example.org/?key=", LinkError::Token),
            ("https://example.org/?key=a\r\nb", LinkError::Token),
        ] {
            assert_eq!(read(link), Err(error), "{link}");
        }
    }
}
