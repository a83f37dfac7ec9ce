//! What a bot is given besides its text: parameters, a data file and weights.

mod data;
mod given;
mod notes;
mod param;

pub(crate) use data::Data;
pub(crate) use given::Inputs;
pub(crate) use notes::{Files, script_of};
pub(crate) use param::{Param, ParamValues};
