//! Any bytes are a text to find replays in. Whatever is written from them reads back the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use polydle_fuzz::{assert_printable, cleaned, replays, rescore, verify};

fuzz_target!(|text: &[u8]| {
    for replay in replays(text) {
        let (verified, mended) = (verify(replay.clone()), rescore(replay));
        if let Some(problem) = &verified.problem {
            assert_printable(&problem.in_file("fuzz"));
        }
        let canonical = mended.record.filter(|_| mended.problem.is_none()).map(|it| it.to_string());
        if let Some(canonical) = &canonical {
            assert_printable(canonical);
            assert_eq!(cleaned(canonical), *canonical);
        }
        if let Some(record) = verified.record {
            assert_eq!(Some(record.to_string()), canonical, "rescoring changed a true replay");
        }
    }
});
