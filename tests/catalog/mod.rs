//! Lists, rulesets, languages and the assistant, through the real program.

mod assist;
mod check;
mod family;
mod feedback;
mod frame;
mod import;
mod languages;
mod limits;
mod lookup;

const TINY: &str = include_str!("../vectors/tiny.toml");

/// The text as editors and other systems save it.
fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
    ]
}

/// `count` different words of `length` letters.
fn made_up_words(count: usize, length: u32) -> Vec<String> {
    let word = |index: usize| {
        // Multiplying by a number prime to 26 scatters the words and keeps them distinct.
        let number = index * 1_000_003;
        (0..length)
            .map(|place| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8))
            .collect()
    };
    (0..count).map(word).collect()
}

/// A list's fingerprint, as `check` gives it.
fn fingerprint(user: &crate::support::User, list: &str) -> String {
    let run = user.run(&["check", list]).exits(0);
    run.stdout.split_once("fingerprint ").unwrap().1.trim().to_owned()
}
