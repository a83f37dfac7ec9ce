//! Which words of a list people know.

use polydle_core::words::{Word, WordList};

/// The files say where their figures come from.
const LANGUAGES: [&str; 2] =
    [include_str!("../../familiarity/en.txt"), include_str!("../../familiarity/es.txt")];

/// In tenths on the Zipf scale: once in a million words.
const FAMILIAR: u8 = 30;
/// Someone chose the answers as words that people know, so they may be half as common.
const FAMILIAR_ANSWER: u8 = 27;

/// How common each accepted word of one list is.
pub struct Familiarity {
    /// In tenths on the Zipf scale; 0 for a rare word, and for all on a list of another language.
    frequencies: Vec<u8>,
    /// In list order.
    familiar: Vec<Word>,
}

impl Familiarity {
    /// A list's language is told by its words. Where there is no data, its answers are familiar.
    pub fn of(list: &WordList) -> Self {
        let frequencies = LANGUAGES.iter().find_map(|data| frequencies(list, data));
        let is_familiar = |word: &Word| match (&frequencies, list.is_answer(*word)) {
            (Some(known), true) => known[word.index()] >= FAMILIAR_ANSWER,
            (Some(known), false) => known[word.index()] >= FAMILIAR,
            (None, is_answer) => is_answer,
        };
        let familiar = list.accepted().filter(is_familiar).collect();
        Self { familiar, frequencies: frequencies.unwrap_or(vec![0; list.accepted_count()]) }
    }

    pub fn words(&self) -> &[Word] {
        &self.familiar
    }

    pub(crate) fn is_familiar(&self, word: Word) -> bool {
        self.familiar.binary_search(&word).is_ok()
    }

    pub fn frequency(&self, word: Word) -> u8 {
        self.frequencies[word.index()]
    }

    /// The commonest first, and equals as they came.
    pub fn sorted(&self, words: &[Word]) -> Vec<Word> {
        let mut words = words.to_vec();
        words.sort_by_key(|&word| std::cmp::Reverse(self.frequency(word)));
        words
    }
}

/// None unless the list is in this language: most of its answers are common words of it, or it
/// accepts most of them.
fn frequencies(list: &WordList, data: &str) -> Option<Vec<u8>> {
    let (mut frequencies, mut common, mut accepted) = (vec![0; list.accepted_count()], 0, 0);
    for line in data.lines().filter(|line| !line.starts_with('#')) {
        let (zipf, words) = line.split_once(' ')?;
        if words.chars().take_while(|&letter| letter != ' ').count() != list.length() {
            continue;
        }
        let tenths = (10.0 * zipf.parse::<f32>().ok()?).round() as u8;
        for text in words.split(' ') {
            common += 1;
            if let Ok(word) = list.find(text) {
                accepted += 1;
                frequencies[word.index()] = tenths.max(frequencies[word.index()]);
            }
        }
    }
    let known = list.answers().iter().filter(|word| frequencies[word.index()] > 0).count();
    let is_most = |part: usize, whole: usize| 5 * part > 3 * whole;
    (is_most(known, list.answers().len()) || is_most(accepted, common)).then_some(frequencies)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;
    use polydle_core::text::Source;

    fn familiar<'a>(list: &WordList, words: &'a str) -> Vec<&'a str> {
        let familiarity = Familiarity::of(list);
        words.split(' ').filter(|it| familiarity.is_familiar(list.find(it).unwrap())).collect()
    }

    fn list(words: &str) -> WordList {
        WordList::from_toml(&Source::new("mine.toml", format!("name = 'mine'\n{words}"))).unwrap()
    }

    #[test]
    fn rare_words_names_and_slurs_are_not_familiar() {
        let english = "tarse mingy gopik taals ambry bardy barry bitch slate crony years";
        assert_eq!(familiar(&testing::english(), english), ["slate", "crony", "years"]);
        let spanish = "arbol niños tiene pedro joder";
        assert_eq!(familiar(&testing::spanish(), spanish), ["arbol", "niños", "tiene"]);
    }

    #[test]
    fn a_users_list_is_known_by_its_words() {
        let mine = list("answers = 'because kitchen morning'\nallowed = 'stories tzigane'");
        assert_eq!(familiar(&mine, "kitchen stories tzigane"), ["kitchen", "stories"]);
    }

    #[test]
    fn with_no_data_the_answers_are_familiar() {
        let german = list("answers = 'apfel blume tisch'\nallowed = 'zwirn house'");
        assert_eq!(familiar(&german, "apfel zwirn house"), ["apfel"]);
    }
}
