//! The `polydle` program.

// For the tests, the front ends are compiled here and not in the library: see build.rs.
cfg_select! {
    thin_library => {
        mod cli;
        mod repl;
        #[cfg(feature = "web")]
        mod web;
        use polydle::internals::*;
    }
    _ => { use polydle::cli; }
}

// Lua allocates through this too, and a bot's game is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
