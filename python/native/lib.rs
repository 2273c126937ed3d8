//! The native half of the Python package. The other half, in `src/fbound/`, turns Python's values
//! into the words of a command line, and the records that come back into objects.

mod analysis;
mod call;
mod engine;
mod graph;
mod input;
mod running;
mod settings;
mod solve;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{analysis::Standings, engine::Engine, graph::search, input::Entry, solve::Replay};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let end_all = wrap_pyfunction!(crate::running::end_all, module)?;
        module.py().import("atexit")?.call_method1("register", (end_all,)).map(drop)
    }

    /// The folder in which tables are kept, unless an option names another.
    #[pyfunction]
    fn cache_folder() -> Option<OsString> {
        fbound::tables::Cache::default().folder().map(Into::into)
    }

    /// Runs the `fbound` command, and ends the process.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) {
        py.detach(|| fbound::cli::main(arguments))
    }
}
