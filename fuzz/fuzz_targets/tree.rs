//! Any text is a strategy tree. One that is read comes back the same from its own text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use polydle::Source;
use polydle_fuzz::{LISTS, assert_printable};
use polydle_solver::Tree;

fuzz_target!(|text: &str| {
    for list in LISTS.iter() {
        match Tree::parse(&Source::new("fuzz.tree", text), list) {
            Ok(tree) => {
                let written = Source::new("written.tree", tree.write(list));
                assert_eq!(Tree::parse(&written, list).unwrap(), tree);
                assert!(tree.total() >= tree.answers());
            }
            Err(mistakes) => assert_printable(&mistakes.to_string()),
        }
    }
});
