//! The routes of `serve` with no server, for the static site: one request a call.
//!
//! A request is a line with the method and the path, and then the body. A reply is a line with
//! the status and the headers as JSON, and then the body.

use std::io::{self, BufRead, Read, Write};
use std::sync::LazyLock;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use serde_json::{Value, json};
use tower_service::Service;

use super::app::Address;
use super::routes::home_router;
use super::{Error, HomeBackend};
use crate::catalog::Catalog;

/// The key never leaves this module. Whoever can call it has the games already.
const KEY: &str = "site";

static ROUTER: LazyLock<Router> = LazyLock::new(|| {
    let url = std::env::var("POLYDLE_SITE").unwrap_or_default();
    let catalog = &*Box::leak(Box::new(Catalog::open()));
    let backend = HomeBackend::of_site(catalog, KEY, &url);
    let address = Address { url, port: 0, is_loopback: true, is_proxied: false };
    home_router(address, backend, catalog, |_| ())
});

/// Answers the request on standard input, on standard output.
pub fn answer() -> io::Result<()> {
    let (mut input, mut line, mut body) = (io::stdin().lock(), String::new(), Vec::new());
    input.read_line(&mut line)?;
    input.read_to_end(&mut body)?;
    let (head, body) = respond(line.trim_end(), body).into_parts();
    let body = at_once(to_bytes(body, usize::MAX)).map_err(io::Error::other)?;
    let headers: Value =
        head.headers.iter().map(|(name, value)| (name.as_str(), value.to_str().ok())).collect();
    let mut out = io::stdout().lock();
    writeln!(out, "{}", json!({"status": head.status.as_u16(), "headers": headers}))?;
    out.write_all(&body)?;
    out.flush()
}

fn respond(line: &str, body: Vec<u8>) -> Response {
    let (method, path) = line.split_once(' ').unwrap_or_default();
    let request = Request::builder()
        .method(method)
        .uri(path)
        .header(header::HOST, "localhost")
        .header(header::AUTHORIZATION, format!("Bearer {KEY}"))
        .header(super::games::VIEW_HEADER, "html")
        .body(Body::from(body));
    match request {
        Ok(request) => at_once(ROUTER.clone().call(request)).into_response(),
        Err(error) => {
            Error::bad_request(format!("this link cannot be read: {error}")).into_response()
        }
    }
}

fn at_once<T>(future: impl Future<Output = T>) -> T {
    future.now_or_never().expect("with no socket or thread, nothing waits")
}
