//! The `hitdice` program.

fn main() {}
