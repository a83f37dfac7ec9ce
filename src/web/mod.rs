//! The browser front end: one server and one page, for `serve` and for `referee`.
//!
//! A [`Backend`] keeps the games. The page's script sends actions and shows the markup that comes
//! back; it never colours a guess or decides what is legal.

mod access;
mod app;
mod assets;
mod backend;
mod body;
mod error;
mod games;
mod limits;
mod listener;
mod pages;
mod referee;
mod routes;
mod serve;
mod settings;
mod views;

pub(crate) use listener::{Listener, lan_address};
pub(crate) use routes::{serve_home, serve_league};
pub(crate) use serve::HomeBackend;
