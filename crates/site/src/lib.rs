//! What the site's worker calls. `crates/site/build` compiles it for `wasm32-wasip1`.

#![cfg(target_os = "wasi")]
#![deny(unsafe_code)]

/// Answers the request on standard input, on standard output.
#[expect(unsafe_code, reason = "the name must be kept, and no other symbol has it")]
#[unsafe(no_mangle)]
pub extern "C" fn polydle_answer() {
    polydle::site::answer().expect("standard input and output are in memory");
}
