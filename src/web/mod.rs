//! The browser front end: one server and one page, for `serve`, `referee` and the static site.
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
#[cfg(not(target_os = "wasi"))]
mod listener;
mod pages;
#[cfg(not(target_os = "wasi"))]
mod referee;
mod routes;
mod serve;
mod settings;
#[cfg(target_os = "wasi")]
pub mod site;
mod views;

#[cfg(not(target_os = "wasi"))]
pub(crate) use listener::{Listener, lan_address};
#[cfg(not(target_os = "wasi"))]
pub(crate) use routes::{serve_home, serve_league};
pub(crate) use serve::HomeBackend;
