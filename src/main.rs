//! The `polydle` program.

fn main() -> std::process::ExitCode {
    polydle::cli::run()
}
