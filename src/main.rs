//! The `hitdice` program.

fn main() -> std::process::ExitCode {
    hitdice::main()
}
