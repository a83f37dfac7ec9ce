//! axum's extractors, with limits on size and time and with this server's errors.

use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{self, FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use jiff::civil::Date;
use serde::de::DeserializeOwned;

use super::{Error, Result};
use polydle_core::text::excerpt;

const USUAL_KIB: usize = 64;
const BODY_TIME: Duration = Duration::from_secs(30);

/// A body of at most `KIB` kibibytes.
pub(super) struct Body<const KIB: usize = USUAL_KIB>(pub Bytes);

/// A JSON object. No body at all is an empty one.
pub(super) struct Object<T>(pub T);

pub(super) struct Query<T>(pub T);

/// The one variable part of a route's path.
pub(super) struct Segment<T = String>(pub T);

/// Takes in a small body before any handler can answer. hyper closes a connection whose body was
/// left unread, and the client's next request on it would be lost.
pub(super) async fn with_small_body_read(request: Request) -> Result<Request> {
    let size = request.body().size_hint().exact();
    if !size.is_some_and(|size| (1..=USUAL_KIB as u64 * 1024).contains(&size)) {
        return Ok(request);
    }
    let (head, body) = request.into_parts();
    let Body::<USUAL_KIB>(bytes) = Body::from_request(Request::new(body), &()).await?;
    Ok(Request::from_parts(head, bytes.into()))
}

impl<S: Sync, const KIB: usize> FromRequest<S> for Body<KIB> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let too_large = || Error::too_large(format!("the limit for this request is {KIB} KiB"));
        if request.body().size_hint().lower() > KIB as u64 * 1024 {
            return Err(too_large());
        }
        let reading = axum::body::to_bytes(request.into_body(), KIB * 1024);
        #[cfg(not(target_os = "wasi"))]
        let reading = tokio::time::timeout(BODY_TIME, reading);
        let bytes = reading.await;
        #[cfg(not(target_os = "wasi"))]
        let bytes = bytes.map_err(|_| Error::bad_request("the request took too long to arrive"))?;
        bytes.map(Self).map_err(|_| too_large())
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Object<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let Body::<USUAL_KIB>(bytes) = Body::from_request(request, state).await?;
        let json = match bytes.trim_ascii() {
            [] => b"{}",
            json @ [b'{', ..] => json,
            _ => return Err(Error::bad_request("the body must be a JSON object")),
        };
        let refusal = |error| Error::bad_request(format!("{:.200}", format!("{error}")));
        serde_json::from_slice(json).map(Self).map_err(refusal)
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Error::bad_request(error.body_text()))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Segment<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|_| Error::missing("page"))
    }
}

/// A value of a form or a query. An empty one is as good as none.
pub(super) fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// The first and the last day of a query.
#[derive(serde::Deserialize)]
pub(super) struct Days {
    from: Option<String>,
    to: Option<String>,
}

impl Days {
    pub fn read(&self) -> Result<[Option<Date>; 2]> {
        let refusal =
            |text| Error::bad_request(format!("`{}` is not a date like 2026-12-25", excerpt(text)));
        let date = |text| given(text).map(|it| it.parse().map_err(|_| refusal(it))).transpose();
        match [date(&self.from)?, date(&self.to)?] {
            [Some(from), Some(to)] if from > to => {
                Err(Error::bad_request(format!("{from} is after {to}")))
            }
            days => Ok(days),
        }
    }
}

/// The query of a body that is several files: for each its size in bytes, a space, its name and a slash.
#[derive(serde::Deserialize)]
pub(super) struct Files {
    #[serde(default)]
    files: String,
}

impl Files {
    /// Their names and bytes. A body that names no files is one, called "paste".
    pub fn split<'a>(&'a self, mut body: &'a [u8]) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let whole = self.files.is_empty().then_some(("paste", body));
        let files = self.files.split_terminator('/').map_while(move |file| {
            let (size, name) = file.split_once(' ')?;
            Some((name, body.split_off(..size.parse().ok()?)?))
        });
        files.chain(whole)
    }
}
