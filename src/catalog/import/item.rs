//! The entries of a source file.

/// Something in a source file that may be a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item<'a> {
    pub text: &'a str,
    pub frequency: Option<f64>,
    pub kind: ItemKind,
}

/// What the file itself says that an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Word,
    /// A guess, but no answer.
    Guess,
    /// No word on its own.
    Fragment,
}

impl<'a> Item<'a> {
    /// Takes off the spaces and quotes that lists and spreadsheets put around a word.
    pub(super) fn new(text: &'a str, frequency: Option<f64>) -> Self {
        let quotes = ['"', '\'', '“', '”', '„', '‘', '’', '`'];
        let text = text.trim();
        let unquoted = text.strip_prefix(quotes).and_then(|rest| rest.strip_suffix(quotes));
        Self { text: unquoted.unwrap_or(text).trim(), frequency, kind: ItemKind::Word }
    }
}

/// Items stored end to end, since a `String` for each would take ten times the file's size.
#[derive(Debug, Default)]
pub struct Items {
    pub(super) texts: String,
    ends: Vec<u32>,
    pub(super) kinds: Vec<ItemKind>,
    /// NaN for none. It stops at the last item that has one.
    frequencies: Vec<f64>,
}

impl Items {
    /// With room for what `source` can hold, since growing would leave copies behind.
    pub(super) fn for_source(source: &str) -> Self {
        let breaks = source.bytes().filter(|byte| *byte <= b' ' || b",;|".contains(byte));
        Self::with_capacity(1 + breaks.count(), source.len())
    }

    pub(super) fn with_capacity(items: usize, bytes: usize) -> Self {
        let (ends, kinds) = (Vec::with_capacity(items), Vec::with_capacity(items));
        Self { texts: String::with_capacity(bytes), ends, kinds, frequencies: Vec::new() }
    }

    /// Adds an item, unless it is empty.
    pub(super) fn push(&mut self, item: Item) {
        if !item.text.is_empty() {
            self.texts.push_str(item.text);
            self.ends.push(self.texts.len() as u32);
            self.kinds.push(item.kind);
            self.update(self.len() - 1, item);
        }
    }

    pub(super) fn extend<'a>(&mut self, items: impl Iterator<Item = Item<'a>>) {
        items.for_each(|item| self.push(item));
    }

    /// Gives the item at `index` the kind and frequency of another.
    pub(super) fn update(&mut self, index: usize, like: Item) {
        self.kinds[index] = like.kind;
        if like.frequency.is_some() && self.frequencies.len() <= index {
            self.frequencies.reserve_exact(self.ends.capacity() - self.frequencies.len());
            self.frequencies.resize(index + 1, f64::NAN);
        }
        if let Some(frequency) = self.frequencies.get_mut(index) {
            *frequency = like.frequency.unwrap_or(f64::NAN);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.ends.truncate(len);
        self.kinds.truncate(len);
        self.frequencies.truncate(len);
        self.texts.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn text(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.texts[start as usize..self.ends[index] as usize]
    }

    pub(super) fn get(&self, index: usize) -> Item<'_> {
        let frequency = self.frequencies.get(index).copied().filter(|it| !it.is_nan());
        Item { text: self.text(index), frequency, kind: self.kinds[index] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Item<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}
