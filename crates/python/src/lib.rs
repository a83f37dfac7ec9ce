//! `polydle._native`, which the Python files beside this crate wrap.

mod calls;
mod episodes;
mod game;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

use polydle_core::protocol;

pyo3::create_exception!(
    polydle,
    Refused,
    PyValueError,
    "A move that was not taken, and cost nothing. `reason` is one of the protocol's."
);

/// The engine behind `polydle`.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Refused;
    #[pymodule_export]
    use super::calls::{call, main, set_own_command};
    #[pymodule_export]
    use super::episodes::Episodes;
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// A bad argument, in the command's words.
fn invalid(error: impl Into<anyhow::Error>) -> PyErr {
    PyValueError::new_err(polydle::embed::explained(&error.into()))
}

fn refused(py: Python<'_>, refusal: impl Into<protocol::Refused>) -> PyErr {
    let protocol::Refused { reason, message } = refusal.into();
    let error = Refused::new_err(message);
    let described = from_json(py, &reason).and_then(|it| error.value(py).setattr("reason", it));
    described.err().unwrap_or(error)
}

/// `value` as Python reads its JSON.
fn from_json<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::to_string(value).map_err(invalid)?,))
}
