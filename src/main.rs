//! The `polydle` program.

// Lua allocates through this too, and a bot's game is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    polydle::cli::run()
}
