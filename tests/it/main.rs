//! Tests of the built program and of the public API, in one binary to keep linking short.

mod fake;
mod odds;

mod dice;
mod dice_docs;
mod dice_refusals;
