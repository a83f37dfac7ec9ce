//! The browser front end: one server and one page, for `serve`, `referee` and the static site.
//!
//! A [`Backend`] keeps the games. The page's script sends actions and shows the markup that comes
//! back; it never colours a guess or decides what is legal.

mod access;
mod app;
mod backend;
mod body;
mod games;
mod limits;
#[cfg(not(target_os = "wasi"))]
mod listener;
#[cfg(not(target_os = "wasi"))]
mod referee;
mod routes;
mod serve;
#[cfg(target_os = "wasi")]
pub mod site;
mod views;

use crate::player::error::{Error, Result};
use app::{App, Shared, Visit};
use backend::{Backend, Caller, Reviewable};
use body::{Body, Object, Query, Segment};

#[cfg(not(target_os = "wasi"))]
pub(crate) use listener::{Listener, lan_address};
#[cfg(not(target_os = "wasi"))]
pub(crate) use routes::{serve_home, serve_league};
pub(crate) use serve::home::HomeBackend;
