//! The errors of the routes, each with its status.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::{Value, json};

use polydle_core::protocol::{Reason, Refused};

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub status: StatusCode,
    pub reason: &'static str,
    pub message: String,
}

macro_rules! errors {
    ($($name:ident $status:ident $reason:literal,)*) => {
        impl Error {
            $(pub fn $name(message: impl std::fmt::Display) -> Self {
                Self { status: StatusCode::$status, reason: $reason, message: format!("{message:#}") }
            })*
        }
    };
}

errors! {
    // Its message is the path of the page that comes first.
    see_other SEE_OTHER "see-other",
    bad_request BAD_REQUEST "bad-request",
    unauthorized UNAUTHORIZED "unauthorized",
    forbidden FORBIDDEN "forbidden",
    not_found NOT_FOUND "not-found",
    conflict CONFLICT "conflict",
    too_large PAYLOAD_TOO_LARGE "too-large",
    busy TOO_MANY_REQUESTS "busy",
    unavailable SERVICE_UNAVAILABLE "unavailable",
}

impl Error {
    pub fn body(&self) -> Value {
        json!({"error": {"reason": self.reason, "message": self.message}})
    }
}

/// A refusal where there is no game to send with it.
impl From<Refused> for Error {
    fn from(refused: Refused) -> Self {
        match refused.reason {
            Reason::NotAllowed => Self::conflict(refused),
            _ => Self::bad_request(refused),
        }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        if self.status == StatusCode::SEE_OTHER {
            return Redirect::to(&self.message).into_response();
        }
        let mut response = (self.status, Json(self.body())).into_response();
        let (name, value) = match self.status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "1"),
            _ => (header::CONTENT_TYPE, "application/json"),
        };
        response.headers_mut().insert(name, header::HeaderValue::from_static(value));
        // `access::guard` logs it, and renders it as HTML if a page was asked for.
        response.extensions_mut().insert(self);
        response
    }
}
