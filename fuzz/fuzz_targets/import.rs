//! Any bytes are a file of words. A list made of them is valid, and finds each of its own words.
#![no_main]

use libfuzzer_sys::fuzz_target;
use polydle::internals::catalog::import::{
    Contents, FormatHints, ImportError, ImportOptions, import,
};
use polydle::{Source, WordList};

fuzz_target!(|bytes: &[u8]| {
    // What follows this byte, if it is there, is the affix file of a Hunspell dictionary.
    let mut files = bytes.splitn(2, |&byte| byte == 0x1C);
    let (source, affixes) = (files.next().unwrap_or_default(), files.next());
    let Ok(contents) = Contents::read(source.into(), affixes, &FormatHints::default()) else {
        return;
    };
    let options = ImportOptions {
        name: "fuzz".parse().unwrap(),
        description: None,
        credit: None,
        length: None,
        top: None,
        keep_capitalized: None,
        letters: Vec::new(),
        split_syllables: bytes.len().is_multiple_of(3),
        stems_only: false,
        fold_accents: bytes.len().is_multiple_of(2),
        fold: Vec::new(),
        keyboard: None,
    };
    match import(&[contents], &[], &options) {
        Ok(imported) => {
            let list = WordList::from_toml(&Source::new("fuzz.toml", imported.toml)).unwrap();
            list.accepted().for_each(|word| assert_eq!(list.find(list.text(word)), Ok(word)));
        }
        Err(ImportError::Invalid(mistakes)) => panic!("the import wrote a bad list:\n{mistakes}"),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
