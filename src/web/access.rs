//! Who is let in. Requests from other sites are refused, and so are those without a right key.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};

use super::app::Address;
use super::body::with_small_body_read;
use super::games::VIEW_HEADER;
use super::{App, Caller, Error, Result, Shared, Visit, views};
use crate::league::Role;

/// The longest that browsers keep a cookie, in seconds.
const COOKIE_AGE: u32 = 400 * 24 * 60 * 60;

/// Every visit asks for one of these. Other routes renew no cookie: a slow reply that came after a
/// sign-in in another tab would put the old key back.
const RENEWING_PATHS: [&str; 4] = ["/", "/api/games", "/league", "/organiser"];

/// The content security policy, without the sources of scripts and styles.
pub(super) const POLICY: &str = "default-src 'none'; img-src 'self' data:; connect-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Checks the origin of every request, logs failures, and sets the headers that every reply has.
pub(super) async fn guard(State(app): State<Shared>, request: Request, next: Next) -> Response {
    let is_page = request.method() == Method::GET && !request.uri().path().starts_with("/api/");
    let sent = RENEWING_PATHS.contains(&request.uri().path()).then(|| request.headers().clone());
    let admitted = with_small_body_read(request).await.and_then(|request| {
        check_origin(&app.address, request.method(), request.headers()).map(|()| request)
    });
    let mut response = match admitted {
        Ok(request) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    let error = response.extensions_mut().remove::<Error>();
    if let Some(error) = error.as_ref().filter(|error| error.status >= 500) {
        (app.log)(&error.message);
    }
    if let Some(error) = error.filter(|_| is_page) {
        let page = views::shell::error(&error, !app.backend.own_rulesets().is_empty());
        response = (response.status(), page).into_response();
    }
    if let Some(sent) = sent.filter(|_| !response.headers().contains_key(header::SET_COOKIE)) {
        response = app.renew_cookies(&sent, response);
    }
    let headers = response.headers_mut();
    let for_page = || format!("{POLICY}; script-src 'self'; style-src 'self'").try_into().ok();
    let policy = is_page.then(for_page).flatten().unwrap_or(HeaderValue::from_static(POLICY));
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(policy);
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // With `no-referrer`, a browser hides the origin of the page's own forms too.
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    response
}

fn check_origin(address: &Address, method: &Method, headers: &HeaderMap) -> Result<()> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    if !is_own_host(address, host) {
        let advice = "to reach it by a name or through a proxy, start it with --url";
        let message = format!("this server does not answer to that host; {advice}");
        return Err(Error::forbidden(message));
    }
    let is_own_origin = |origin: &str| {
        origin.eq_ignore_ascii_case(&address.url) || origin.strip_prefix("http://") == Some(host)
    };
    let is_cross_site = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    let is_foreign = text(header::ORIGIN.as_str()).is_some_and(|origin| !is_own_origin(origin))
        || is_cross_site && (method != Method::GET || text("sec-fetch-mode") != Some("navigate"));
    if is_foreign {
        return Err(Error::forbidden("this request comes from another site"));
    }
    Ok(())
}

/// Against DNS rebinding: another site can point its own name at this machine, but not an IP
/// address or `localhost`.
fn is_own_host(address: &Address, host: &str) -> bool {
    let name = |text: &str| Some(text.parse::<Authority>().ok()?.host().to_ascii_lowercase());
    let Some(host) = name(host).filter(|_| !host.contains('@')) else { return false };
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) if ip.to_canonical().is_loopback() || !address.is_loopback => true,
        _ => host == "localhost" || address.url.split("://").nth(1).and_then(name) == Some(host),
    }
}

/// The query of a link to the front page, which may sign a browser in.
#[derive(serde::Deserialize)]
pub(crate) struct KeyLink {
    pub key: Option<String>,
    pub challenge: Option<String>,
}

/// Marks a request for one of the league's own routes.
#[derive(Clone, Copy)]
pub(super) struct LeagueRoute;

/// The address that a request comes from.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

impl FromRequestParts<Shared> for Peer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let socket = parts.extensions.get::<SocketAddr>();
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

impl FromRequestParts<Shared> for Visit {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let peer = Peer::from_request_parts(parts, app).await?;
        let [own, organiser] =
            [&app.cookie, &app.organiser_cookie].map(|name| cookie(&parts.headers, name));
        // The organiser outranks a revoked key, and on the league's own routes a guest too.
        let gives_way = |key| match app.backend.identify(key) {
            Ok(Some(Caller::League(Role::Guest(_)))) => {
                parts.extensions.get::<LeagueRoute>().is_some()
            }
            holder => matches!(holder, Ok(None)),
        };
        let own = own.filter(|key| organiser.is_none() || !gives_way(key));
        let Some(key) = bearer(&parts.headers).or(own).or(organiser) else {
            return Err(Error::unauthorized("this needs a key; open the link that you were given"));
        };
        let (caller, has_view) =
            (app.holder_of(key, peer)?, parts.headers.contains_key(VIEW_HEADER));
        Ok(Self { app: app.clone(), caller, has_view })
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

    /// Sets each valid cookie again, so that it expires only in a browser that stays away.
    fn renew_cookies(&self, sent: &HeaderMap, response: Response) -> Response {
        let renewed = [&self.cookie, &self.organiser_cookie].into_iter().filter_map(|name| {
            let key = cookie(sent, name)?;
            self.backend.identify(key).ok()?.map(|_| self.set_cookie(name, key))
        });
        (AppendHeaders(renewed.flatten()), response).into_response()
    }
}
