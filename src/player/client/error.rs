//! Why a request to a referee failed.

use super::Address;
use polydle_core::text::printable;

const MAX_MESSAGE_CHARACTERS: usize = 300;

/// Whatever text came from the server is already safe to print.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ClientError {
    /// It may or may not have acted on the request.
    #[error("the referee at {0} is away ({1})")]
    Away(Address, String),
    #[error(
        "there is no secure connection to {0} ({1}); if its certificate is your group's own, \
         name the issuer's file in SSL_CERT_FILE"
    )]
    Insecure(Address, String),
    #[error(
        "{0} redirects elsewhere, and a key is never sent on; ask the organiser for a link with \
         the new address"
    )]
    Redirected(Address),
    #[error(
        "the referee at {0} does not know this key; ask the organiser for a new link, and give it \
         to `polydle play --join`"
    )]
    UnknownKey(Address),
    #[error("the referee says: {message}")]
    Refused { status: u16, message: String },
    #[error("{0} did not answer as a polydle referee does ({1})")]
    Garbled(Address, String),
}

impl ClientError {
    /// Whether the same request may well succeed later.
    pub fn is_passing(&self) -> bool {
        !matches!(self, Self::Refused { .. } | Self::UnknownKey(_))
    }
}

/// The server's text as one short line, without control characters.
pub(super) fn printable_line(text: &str) -> String {
    printable(text).chars().take(MAX_MESSAGE_CHARACTERS).collect()
}
