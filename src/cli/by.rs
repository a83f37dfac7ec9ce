//! The flag `--by`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::player::home::{Setting, Settings};
use polydle_solver::Objective;

#[derive(clap::Args)]
pub(super) struct ByOption {
    /// Judge moves by the number of guesses or by the score [default: the `by` setting]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = objectives())]
    by: Option<Objective>,
}

pub(super) fn objectives() -> impl TypedValueParser<Value = Objective> {
    let names = PossibleValuesParser::new(Setting::By.choices());
    names.try_map(|name| Settings::objective_named(&name))
}

impl ByOption {
    pub(super) fn or(&self, settings: &Settings) -> Objective {
        self.by.unwrap_or(settings.by)
    }
}
