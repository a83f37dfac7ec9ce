//! Lists that are made from another, for games with words that it lacks.
//!
//! Added words follow the list's own, so those keep their numbers. An answer that has not been
//! guessed comes last and is concealed: it has a text and tiles, but nothing finds or counts it.

use std::sync::Arc;

use super::{Metadata, Word, WordError, WordList};

#[derive(Clone)]
pub(super) enum Origin {
    File,
    /// A replay, which has it as this text.
    Carried(Arc<str>),
    /// It has no words, only the alphabet of this list.
    Letters(Arc<WordList>),
    Extended {
        base: Arc<WordList>,
        takes_any: bool,
    },
}

#[doc(hidden)]
impl WordList {
    /// This list without any added words.
    pub fn base(self: &Arc<Self>) -> &Arc<WordList> {
        if let Origin::Extended { base, .. } = &self.origin { base } else { self }
    }

    /// The list that a replay's `words` line names.
    pub fn source(self: &Arc<Self>) -> &Arc<WordList> {
        if let Origin::Letters(list) = &self.base().origin { list } else { self.base() }
    }

    /// Whether it is as a file has it. Any other is made for one game.
    pub fn is_from_file(&self) -> bool {
        matches!(self.origin, Origin::File)
    }

    pub(crate) fn carried_text(&self) -> Option<&str> {
        match &self.origin {
            Origin::File => None,
            Origin::Carried(text) => Some(text),
            Origin::Letters(list) | Origin::Extended { base: list, .. } => list.carried_text(),
        }
    }

    pub(crate) fn carried_as(self, text: &str) -> WordList {
        WordList { origin: Origin::Carried(text.into()), ..self }
    }

    /// False for a list that is only an alphabet.
    pub fn has_words(&self) -> bool {
        !self.answers.is_empty()
    }

    /// Whether any tiles may be guessed.
    pub fn takes_any(&self) -> bool {
        matches!(self.origin, Origin::Letters(_) | Origin::Extended { takes_any: true, .. })
    }

    /// Whether the word is the list's own, and not an added one.
    pub fn is_listed(&self, word: Word) -> bool {
        word.index() < self.prefixes.len()
    }

    pub fn has_added_words(&self) -> bool {
        self.accepted_count() > self.prefixes.len()
    }

    /// As [`WordList::find`], for a cue while typing: none for a word that the game may yet take.
    pub fn judge(&self, typed: &str) -> Result<Option<Word>, WordError> {
        match self.find(typed) {
            Err(WordError::NotAWord) if self.takes_any() || self.concealed().len() > 0 => Ok(None),
            found => found.map(Some),
        }
    }

    /// The spelling of `typed`, if that has this list's tiles and length.
    pub fn spell(&self, typed: &str) -> Result<String, WordError> {
        let folded = self.alphabet.fold(typed);
        let is_sound = self.alphabet.cut(&folded).is_ok() && self.alphabet.fold(&folded) == folded;
        match self.find(typed) {
            Err(error) if error != WordError::NotAWord || !is_sound => Err(error),
            _ => Ok(folded.into_owned()),
        }
    }

    /// The words of `length` tiles of this alphabet, none of which is listed.
    pub fn letters(self: &Arc<Self>, length: usize) -> WordList {
        let source = self.source();
        let name = format!("any{length}").parse().expect("this is a valid name");
        let description = Some("any letters".to_owned());
        let metadata = Metadata { name, description, credit: None, ..source.metadata.clone() };
        let (alphabet, keyboard) = (source.alphabet.clone(), source.keyboard.clone());
        let empty = WordList::new(metadata, alphabet, keyboard, length, std::iter::empty());
        WordList {
            longest_word_bytes: source.longest_spelling(length),
            hash: blake3::hash(format!("{} {length}", source.hash).as_bytes()),
            origin: Origin::Letters(Arc::clone(source)),
            ..empty
        }
    }

    /// A copy that takes any tiles as a guess, and has those of `typed` already.
    pub fn taking_any<'a>(self: &Arc<Self>, typed: impl Iterator<Item = &'a str>) -> Arc<Self> {
        let spelt: Vec<_> = typed.filter_map(|it| self.spell(it).ok()).collect();
        self.extended(&spelt, &[], true)
    }

    /// A copy that also accepts `typed`, if that has this list's tiles and length.
    pub fn accepting(self: &Arc<Self>, typed: &str) -> Option<Arc<Self>> {
        Some(self.extended(&[self.spell(typed).ok()?], &[], self.takes_any()))
    }

    pub(crate) fn concealing(self: &Arc<Self>, answers: &[String]) -> Arc<Self> {
        self.extended(&[], answers, self.takes_any())
    }

    /// The word of this spelling, even if it is concealed.
    pub(crate) fn locate(&self, text: &str) -> Option<Word> {
        self.find(text).ok().or_else(|| self.concealed().find(|&word| self.text(word) == text))
    }

    fn concealed(&self) -> impl ExactSizeIterator<Item = Word> + use<> {
        (self.accepted_count()..self.starts.len() - 1).map(Word::at)
    }

    fn longest_spelling(&self, length: usize) -> usize {
        length * self.alphabet.tiles().map(|it| self.alphabet.text(it).len()).max().unwrap_or(0)
    }

    fn extended(
        self: &Arc<Self>,
        accepted: &[String],
        concealed: &[String],
        takes_any: bool,
    ) -> Arc<Self> {
        let base = Arc::clone(self.base());
        let mut list = WordList::clone(&base);
        let mut hasher = blake3::Hasher::new();
        hasher.update(base.hash.as_bytes());
        let added = self.accepted().skip(base.accepted_count()).map(|word| self.text(word));
        for text in added.chain(accepted.iter().map(String::as_str)) {
            if list.find(text).is_err() {
                list.push(text);
                list.is_answer.push(false);
                hasher.update(text.as_bytes()).update(b"\n");
            }
        }
        let unguessed = self.concealed().map(|word| self.text(word));
        for text in unguessed.chain(concealed.iter().map(String::as_str)) {
            if list.locate(text).is_none() {
                list.push(text);
            }
        }
        // The room for a replay must not change as its words are added.
        list.longest_word_bytes = list.longest_spelling(list.length);
        let origin = Origin::Extended { base, takes_any };
        Arc::new(WordList { origin, hash: hasher.finalize(), ..list })
    }
}
