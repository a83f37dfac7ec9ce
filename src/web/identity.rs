//! Who is asking. A handler gets that as an argument, so it cannot forget to check.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};

use super::app::{App, Shared};
use super::backend::Caller;
use super::error::{Error, Result};

/// The longest that browsers keep a cookie, in seconds.
const COOKIE_AGE: u32 = 400 * 24 * 60 * 60;

/// The query of a link that signs a browser in.
#[derive(serde::Deserialize)]
pub(super) struct KeyLink {
    pub key: Option<String>,
}

/// The address that a request comes from.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

impl FromRequestParts<Shared> for Peer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let socket = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let own = socket.map_or(Ipv4Addr::UNSPECIFIED.into(), |socket| socket.ip());
        // Only a proxy on this machine is believed, and only about the address that it saw.
        let forwarded = || {
            let list =
                parts.headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            list.rsplit(',').next()?.trim().parse().ok()
        };
        let is_proxy = app.address.is_proxied && own.is_loopback();
        Ok(Self(is_proxy.then(forwarded).flatten().unwrap_or(own)))
    }
}

impl FromRequestParts<Shared> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let peer = Peer::from_request_parts(parts, app).await?;
        let mut cookies = [&app.cookie, &app.organiser_cookie].into_iter();
        let in_cookie = || cookies.find_map(|name| cookie(&parts.headers, name));
        let Some(key) = bearer(&parts.headers).or_else(in_cookie) else {
            return Err(Error::unauthorized("this needs a key; open the link that you were given"));
        };
        app.holder_of(key, peer)
    }
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let text = headers.get(header::AUTHORIZATION)?.to_str().unwrap_or_default();
    let (scheme, key) = text.split_once(' ').unwrap_or((text, ""));
    scheme.eq_ignore_ascii_case("bearer").then_some(key.trim())
}

pub(super) fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    // Another program on this host may have set a cookie that is not ASCII.
    let lines = headers.get_all(header::COOKIE).iter();
    let pairs = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut pairs = pairs.filter_map(|pair| str::from_utf8(pair).ok());
    pairs.find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

impl App {
    pub fn holder_of(&self, key: &str, Peer(address): Peer) -> Result<Caller> {
        if let Some(caller) = self.backend.identify(key)? {
            return Ok(caller);
        }
        self.wrong_keys.count(address)?;
        Err(Error::unauthorized("this key is wrong, or no longer in use; get a new link"))
    }

    /// The header that keeps a right `key` in the browser. `Lax` lets links from a chat work.
    pub fn set_cookie(&self, name: &str, key: &str) -> [(HeaderName, String); 1] {
        let secure = if self.address.url.starts_with("https:") { "; Secure" } else { "" };
        let flags = format!("Path=/; Max-Age={COOKIE_AGE}; HttpOnly; SameSite=Lax{secure}");
        [(header::SET_COOKIE, format!("{name}={key}; {flags}"))]
    }
}
