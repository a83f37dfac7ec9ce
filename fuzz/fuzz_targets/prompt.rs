//! Any text is a line at the prompt. Typed again plainly, it means the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use polydle::internals::repl::line::{PromptInput, parse};
use polydle_fuzz::LISTS;

fuzz_target!(|text: &str| {
    let Ok(line) = parse(text) else { return };
    let plainly = match &line {
        PromptInput::Empty => String::new(),
        PromptInput::Command(command, argument) => format!(":{} {argument}", command.name()),
        PromptInput::Guesses(guesses) => {
            for (list, guess) in
                LISTS.iter().flat_map(|list| guesses.iter().map(move |it| (list, it)))
            {
                if let Ok(word) = list.find(guess) {
                    assert_eq!(list.find(list.text(word)), Ok(word));
                }
            }
            // The space keeps a guess's own byte order mark from being taken for the line's.
            format!(" {}", guesses.join(" "))
        }
    };
    assert_eq!(parse(&plainly), Ok(line));
});
