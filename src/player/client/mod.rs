//! A member's requests to a league's referee, over HTTP or HTTPS. No reply is taken on trust.

mod api;
mod link;
mod proxy;

pub(crate) use api::{Client, ClientError, LeagueRules, Me, OpenGame, join};
pub(crate) use link::{Address, Link, Token, invite_link, key_link};
