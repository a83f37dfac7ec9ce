//! Who is asking. A handler gets that as an argument, so it cannot forget to check.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};

use super::app::{App, Shared};
use super::backend::Caller;
use super::error::{Error, Result};

/// The longest that browsers keep a cookie, in seconds.
const COOKIE_AGE: u32 = 400 * 24 * 60 * 60;

/// Every visit asks for one of these. Other routes renew no cookie: a slow reply that came after a
/// sign-in in another tab would put the old key back.
const RENEWING_PATHS: [&str; 4] = ["/", "/api/games", "/league", "/organiser"];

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
        let is_proxy = app.address.is_proxied && own.to_canonical().is_loopback();
        Ok(Self(is_proxy.then(forwarded).flatten().unwrap_or(own)))
    }
}

impl FromRequestParts<Shared> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let peer = Peer::from_request_parts(parts, app).await?;
        let [own, organiser] =
            [&app.cookie, &app.organiser_cookie].map(|name| cookie(&parts.headers, name));
        // An organiser whose own member has gone is still the organiser.
        let is_dead = |key| matches!(app.backend.identify(key), Ok(None));
        let own = own.filter(|key| organiser.is_none() || !is_dead(key));
        let Some(key) = bearer(&parts.headers).or(own).or(organiser) else {
            return Err(Error::unauthorized("this needs a key; open the link that you were given"));
        };
        app.holder_of(key, peer)
    }
}

/// Sets each valid cookie again, so that it expires only in a browser that stays away.
pub(super) async fn renew_cookies(
    State(app): State<Shared>,
    request: Request,
    next: Next,
) -> Response {
    let sent = RENEWING_PATHS.contains(&request.uri().path()).then(|| request.headers().clone());
    let response = next.run(request).await;
    let Some(sent) = sent.filter(|_| !response.headers().contains_key(header::SET_COOKIE)) else {
        return response;
    };
    let renewed = [&app.cookie, &app.organiser_cookie].into_iter().filter_map(|name| {
        let key = cookie(&sent, name)?;
        app.backend.identify(key).ok()?.map(|_| app.set_cookie(name, key))
    });
    (AppendHeaders(renewed.flatten()), response).into_response()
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
