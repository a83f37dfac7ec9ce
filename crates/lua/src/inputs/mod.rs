//! What a bot is given besides its text: parameters, a data file and weights.

mod data;
mod given;
mod notes;
mod param;

pub use data::Data;
pub use given::Inputs;
pub use notes::{Files, script_of};
pub use param::{Param, ParamValues};
