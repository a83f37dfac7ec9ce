//! In place of `process.rs`, on a system where a program could not be kept from outliving polydle.

use std::time::Duration;

use super::{Fault, Limits, UNIX_ONLY};
use polydle_core::protocol::BotMessage;

pub(super) enum Process {}

impl Process {
    pub fn start(_: &[String], _: impl Fn(&[u8])) -> Result<Self, Fault> {
        Err(Fault::NotStarted(UNIX_ONLY.into()))
    }

    pub fn tell(&mut self, _: &BotMessage) {
        match *self {}
    }

    pub fn ask(&mut self, _: &BotMessage, _: &Limits) -> Result<String, Fault> {
        match *self {}
    }

    pub fn stop(self, _: Duration) {
        match self {}
    }
}
