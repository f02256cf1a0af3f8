//! Tests of what commands use beyond the public API. The language itself is tested in `tests/`.

mod outcomes;
mod properties;
mod saved;
