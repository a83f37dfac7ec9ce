//! The flags for a bot that is another program.

use std::time::Duration;

use crate::bots::Limits;

const DEFAULT_MOVE_TIME: f64 = Limits::MOVE_TIME.as_secs_f64();
const HEADING: &str = "Bots given as exec:COMMAND";

// A plain comment: clap would make a doc comment the help of the whole command.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct ProgramOptions {
    /// Ask again after a refused word, up to this many times in a turn
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    retries: u32,
    /// Forfeit the game after waiting this long for an answer
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_MOVE_TIME, help_heading = HEADING)]
    #[arg(value_parser = read_seconds)]
    move_time: f64,
}

impl ProgramOptions {
    pub(crate) fn limits(&self) -> Limits {
        let move_time = Duration::from_secs_f64(self.move_time);
        Limits { move_time, retries: self.retries, interrupt: None }
    }
}

fn read_seconds(text: &str) -> Result<f64, &'static str> {
    let is_time = |&seconds: &f64| seconds > 0.0 && Duration::try_from_secs_f64(seconds).is_ok();
    text.parse().ok().filter(is_time).ok_or("give a number of seconds above 0, such as 2.5")
}
