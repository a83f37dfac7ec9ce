//! Why a chat cannot be read.

use std::io;

use polydle_core::text::printable;

/// The largest message, in bytes. WhatsApp's own limit is 65,536 characters.
pub(super) const MAX_MESSAGE: usize = 1 << 20;

pub(super) type Result<T> = std::result::Result<T, ChatError>;

/// What is wrong with an export. The file's name is for the caller to add.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ChatError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the message at line {0} is longer than the limit of 1 MiB")]
    LongMessage(usize),
    #[error("line {0}: {1}")]
    Malformed(usize, String),
    #[error("this zip cannot be read: {0}")]
    Zip(#[from] zip::result::ZipError),
    #[error("this zip swells past the limit of {0} times its size; if it is a chat, unzip it")]
    ZipBomb(u64),
    #[error("the limit for a zip that is not a file is 64 MiB")]
    LongPipedZip,
    #[error("it holds no export of WhatsApp, Telegram, Slack, Discord or Messenger")]
    NoExport,
    #[error("{0}: {1}")]
    Inside(String, Box<ChatError>),
}

impl ChatError {
    /// The error, in this file of a zip or a folder.
    pub(super) fn inside(self, entry: &str) -> Self {
        Self::Inside(printable(entry).into_owned(), Box::new(self))
    }
}
