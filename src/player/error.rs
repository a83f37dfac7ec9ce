//! Why a server's games or pages refuse a request.

use std::fmt::Display;

use crate::catalog::files;
use polydle_core::protocol::{Reason, Refused};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// No message holds a key, a seed or an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The HTTP status.
    pub status: u16,
    pub reason: &'static str,
    pub message: String,
    refusal: Option<Reason>,
}

macro_rules! errors {
    ($($name:ident $status:literal $reason:literal,)*) => {
        impl Error {
            $(pub fn $name(message: impl Display) -> Self {
                Self { status: $status, reason: $reason, message: format!("{message:#}"), refusal: None }
            })*
        }
    };
}

errors! {
    // Its message is the path of the page that comes first.
    see_other 303 "see-other",
    bad_request 400 "bad-request",
    unauthorized 401 "unauthorized",
    forbidden 403 "forbidden",
    not_found 404 "not-found",
    conflict 409 "conflict",
    too_large 413 "too-large",
    busy 429 "busy",
    unavailable 503 "unavailable",
}

impl Error {
    pub fn missing(what: &str) -> Self {
        Self::not_found(format!("there is no such {what}"))
    }

    pub fn limit(most: usize, what: &str) -> Self {
        Self::busy(format!("the limit is {most} {what}"))
    }

    /// An action that is refused is no failure, where there is a game to send with the refusal.
    pub fn into_refusal(self) -> Result<Refused> {
        self.refusal.map(|reason| reason.because(&self.message)).ok_or(self)
    }
}

impl From<Refused> for Error {
    fn from(Refused { reason, message }: Refused) -> Self {
        let error = if reason == Reason::NotAllowed { Self::conflict } else { Self::bad_request };
        Self { refusal: Some(reason), ..error(message) }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::unavailable(files::explain(&error))
    }
}

#[cfg(feature = "web")]
impl axum::response::IntoResponse for Error {
    fn into_response(self) -> axum::response::Response {
        use axum::http::{HeaderValue, StatusCode, header};
        let status = StatusCode::from_u16(self.status).unwrap_or_default();
        if status == StatusCode::SEE_OTHER {
            return axum::response::Redirect::to(&self.message).into_response();
        }
        let body = serde_json::json!({"error": {"reason": self.reason, "message": self.message}});
        let mut response = (status, axum::Json(body)).into_response();
        let (name, value) = match status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "1"),
            _ => (header::CONTENT_TYPE, "application/json"),
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        // The server's `guard` logs it, and renders it as HTML if a page was asked for.
        response.extensions_mut().insert(self);
        response
    }
}
