//! Any bytes are a pack, in TOML and in CSV. Each puzzle of one that is read can be handed out.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use polydle::internals::catalog::Catalog;
use polydle_fuzz::{assert_printable, open_challenge};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(None));

fuzz_target!(|bytes: &[u8]| {
    for extension in ["toml", "csv"] {
        let path = std::env::temp_dir().join(format!("polydle-{}.{extension}", std::process::id()));
        std::fs::write(&path, bytes).unwrap();
        match CATALOG.pack(path.to_str().unwrap()) {
            Ok(pack) => {
                for (_, own) in pack.puzzles {
                    let code = CATALOG.challenge(&own.game().unwrap(), own.clue.as_ref());
                    open_challenge(&code).unwrap();
                }
            }
            Err(error) => assert_printable(&error.to_string()),
        }
        std::fs::remove_file(path).unwrap();
    }
});
