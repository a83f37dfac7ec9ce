//! Any bytes are a pack, in TOML and in CSV. Each puzzle of one that is read can be handed out.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use polydle::internals::catalog::{Catalog, challenges};
use polydle_fuzz::{assert_printable, open_challenge};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(None));

fuzz_target!(|bytes: &[u8]| {
    for extension in ["toml", "csv"] {
        let path = std::env::temp_dir().join(format!("polydle-{}.{extension}", std::process::id()));
        std::fs::write(&path, bytes).unwrap();
        match challenges(&CATALOG, path.to_str().unwrap()) {
            Ok(codes) => codes.iter().for_each(|code| drop(open_challenge(code).unwrap())),
            Err(error) => assert_printable(&error.to_string()),
        }
        std::fs::remove_file(path).unwrap();
    }
});
