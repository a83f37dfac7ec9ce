//! An error as a route's reply.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::json;

pub(super) use crate::player::error::{Error, Result};

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or_default();
        if status == StatusCode::SEE_OTHER {
            return Redirect::to(&self.message).into_response();
        }
        let body = json!({"error": {"reason": self.reason, "message": self.message}});
        let mut response = (status, Json(body)).into_response();
        let (name, value) = match status {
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
