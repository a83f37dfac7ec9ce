//! A member's terminal against a real referee.

#![cfg(all(unix, feature = "web"))]

#[path = "../support/server.rs"]
mod server;
#[path = "../support/mod.rs"]
mod support;

mod faults;
mod joining;
mod league;
mod playing;
mod relay;
