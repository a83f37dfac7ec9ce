//! A member's requests to a league's referee, over HTTP or HTTPS. No reply is taken on trust.

mod api;
mod error;
mod http;
mod link;
mod proxy;

pub(crate) use api::{Client, GameId, GameReply, LeagueRules, Me, join};
pub(crate) use error::ClientError;
#[cfg(feature = "web")]
pub(crate) use link::invite_link;
pub(crate) use link::{Address, Link, Token, key_link};
