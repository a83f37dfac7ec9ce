//! A member's terminal against a real referee.

#![cfg(all(unix, feature = "web"))]

mod faults;
mod joining;
mod league;
mod playing;
mod relay;
