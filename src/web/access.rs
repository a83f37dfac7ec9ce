//! What every request and response goes through: other sites are kept out, and the page in.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::app::Shared;
use super::error::{Error, Result};
use super::listener::Address;
use super::views;

/// Apart from where scripts and styles come from.
pub(super) const POLICY: &str = "default-src 'none'; img-src 'self' data:; connect-src 'self'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) async fn guard(State(app): State<Shared>, request: Request, next: Next) -> Response {
    let is_page = request.method() == Method::GET && !request.uri().path().starts_with("/api/");
    let mut response = match admit(&app.address, request.method(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    let error = response.extensions_mut().remove::<Error>();
    if let Some(error) = error.as_ref().filter(|error| error.status.is_server_error()) {
        (app.log)(&error.message);
    }
    if let Some(error) = error.filter(|_| is_page) {
        response = (error.status, views::html(views::shell::error(&error))).into_response();
    }
    let headers = response.headers_mut();
    let policy = if is_page { page_policy() } else { HeaderValue::from_static(POLICY) };
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(policy);
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // With `no-referrer`, a browser hides the origin of the page's own forms too.
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    response
}

fn page_policy() -> HeaderValue {
    let policy = format!("{POLICY}; script-src 'self'; style-src 'self'");
    policy.try_into().unwrap_or(HeaderValue::from_static(POLICY))
}

fn admit(address: &Address, method: &Method, headers: &HeaderMap) -> Result<()> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    if !is_own_host(address, host) {
        let advice = "to reach it by a name or through a proxy, start it with --url";
        return Err(Error::forbidden(format!(
            "this server does not answer to that host; {advice}"
        )));
    }
    let is_own_origin = |origin: &str| {
        origin.eq_ignore_ascii_case(&address.url) || origin.strip_prefix("http://") == Some(host)
    };
    let is_from_afar = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    let is_foreign = text(header::ORIGIN.as_str()).is_some_and(|origin| !is_own_origin(origin))
        || is_from_afar && (method != Method::GET || text("sec-fetch-mode") != Some("navigate"));
    if is_foreign {
        return Err(Error::forbidden("this request comes from another site"));
    }
    Ok(())
}

/// Another site can point a name of its own at this machine, but not a number or `localhost`.
fn is_own_host(address: &Address, host: &str) -> bool {
    let name = |text: &str| Some(text.parse::<Authority>().ok()?.host().to_ascii_lowercase());
    let Some(host) = name(host).filter(|_| !host.contains('@')) else { return false };
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) if ip.to_canonical().is_loopback() || !address.is_loopback => true,
        _ => host == "localhost" || address.url.split("://").nth(1).and_then(name) == Some(host),
    }
}
