//! Reads a TOML file key by key, so that one run reports all of its mistakes.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Mistake, Mistakes, Source, excerpt, nearest};

/// A value as TOML holds it.
type Raw<'a> = Spanned<DeValue<'a>>;

/// The top-level keys of a TOML file, and the mistakes found in them so far.
pub struct Fields<'a> {
    source: &'a Source,
    table: DeTable<'a>,
    /// Where the table starts, which is where a key that it lacks is reported.
    heading: Range<usize>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
    mistakes: Vec<Mistake>,
}

impl<'a> Fields<'a> {
    /// Parses the file. Only its first syntax error is reported, as later ones mostly follow from it.
    pub fn parse(source: &'a Source) -> Result<Fields<'a>, Mistakes> {
        let table = DeTable::parse(source.text())
            .map_err(|error| Mistakes::new(source, vec![syntax_mistake(source.text(), &error)]))?;
        Ok(Fields::of(source, table.into_inner(), 0..0))
    }

    /// As [`Fields::parse`], for a file of many small tables: each line's first syntax error is a
    /// mistake among the others.
    pub fn parse_all(source: &'a Source) -> Fields<'a> {
        let (table, errors) = DeTable::parse_recoverable(source.text());
        let mut mistakes =
            Vec::from_iter(errors.iter().map(|it| syntax_mistake(source.text(), it)));
        mistakes.sort_by_key(|it| it.span.start);
        let text = source.text().as_bytes();
        mistakes.dedup_by(|next, first| !text[first.span.start..next.span.start].contains(&b'\n'));
        Fields { mistakes, ..Fields::of(source, table.into_inner(), 0..0) }
    }

    fn of(source: &'a Source, table: DeTable<'a>, heading: Range<usize>) -> Fields<'a> {
        let (asked, missing, mistakes) = Default::default();
        Fields { source, table, heading, asked, missing, mistakes }
    }

    /// What `read` makes of each `[[key]]`, of which there must be one.
    pub fn tables<T>(&mut self, key: &'static str, read: impl Fn(&mut Fields<'a>) -> T) -> Vec<T> {
        let value = self.raw(key).map(|it| (it.span(), it.into_inner()));
        let help = format!("start each with a line `[[{key}]]`");
        let lack = |span| Mistake::new(span, format!("expected a {key}")).help(&help);
        let items = match value {
            Some((_, DeValue::Array(items))) if !items.is_empty() => items,
            other => {
                self.report(lack(other.map_or(0..0, |(span, _)| span)));
                return Vec::new();
            }
        };
        let one = |item: Raw<'a>| {
            let span = item.span();
            let DeValue::Table(table) = item.into_inner() else {
                self.report(lack(span));
                return None;
            };
            let mut inner = Fields::of(self.source, table, span);
            let value = read(&mut inner);
            self.mistakes.extend(inner.into_mistakes());
            Some(value)
        };
        items.into_iter().filter_map(one).collect()
    }

    /// The text of `key` with or without quotes, whatever TOML would make of the latter.
    pub fn verbatim(&mut self, key: &'static str) -> Option<Spanned<String>> {
        let value = self.raw(key)?;
        let written = self.source.text().get(value.span()).unwrap_or_default();
        let quoted = value.get_ref().as_str().filter(|_| written.starts_with(['"', '\'']));
        Some(Spanned::new(value.span(), quoted.unwrap_or(written).to_owned()))
    }

    /// Drops the syntax errors within these values, which are in order and were read verbatim.
    pub fn excuse(&mut self, values: &[Range<usize>]) {
        self.mistakes.retain(|Mistake { span, .. }| {
            let next = values.partition_point(|it| it.end < span.start);
            values.get(next).is_none_or(|it| span.start < it.start)
        });
    }

    /// The value of `key` as TOML holds it, for a key that takes several shapes.
    pub fn raw(&mut self, key: &'static str) -> Option<Raw<'a>> {
        self.asked.push(key);
        self.table.remove(key)
    }

    /// As [`Fields::raw`], and a mistake if the key is absent.
    pub fn required_raw(&mut self, key: &'static str) -> Option<Raw<'a>> {
        let value = self.raw(key);
        self.missing.extend(value.is_none().then_some(key));
        value
    }

    /// The value of `key`; none if it is absent, or of the wrong kind, which is a mistake.
    pub fn optional<T: Deserialize<'a>>(&mut self, key: &'static str) -> Option<Spanned<T>> {
        self.raw(key).and_then(|value| self.convert(key, value))
    }

    /// As [`Fields::optional`], and a mistake if the key is absent.
    pub fn required<T: Deserialize<'a>>(&mut self, key: &'static str) -> Option<Spanned<T>> {
        self.required_raw(key).and_then(|value| self.convert(key, value))
    }

    fn convert<T: Deserialize<'a>>(&mut self, key: &str, raw: Raw<'a>) -> Option<Spanned<T>> {
        let span = raw.span();
        match T::deserialize(raw.into_deserializer()) {
            Ok(value) => Some(Spanned::new(span, value)),
            Err(error) => {
                let cause = in_plain_words(error.message());
                self.refuse(error.span().unwrap_or(span), format!("`{key}`: {cause}"))
            }
        }
    }

    /// Notes a mistake that leaves no value.
    pub(crate) fn refuse<T>(&mut self, span: Range<usize>, message: impl ToString) -> Option<T> {
        self.report(Mistake::new(span, message.to_string()));
        None
    }

    /// Notes a mistake that the caller found in a value.
    pub fn report(&mut self, mistake: Mistake) {
        self.mistakes.push(mistake);
    }

    /// Where `part` stands within `span`, or all of `span` if it is written with escapes.
    pub fn locate(&self, span: Range<usize>, part: &str) -> Range<usize> {
        let text = self.source.text().get(span.clone()).unwrap_or_default();
        text.find(part).map_or(span.clone(), |at| span.start + at..span.start + at + part.len())
    }

    /// Gives `value` if nothing was wrong; a key that nobody asked for is wrong.
    /// `value` may be none only after a mistake.
    pub fn finish<T>(self, value: Option<T>) -> Result<T, Mistakes> {
        let (source, mistakes) = (self.source, self.into_mistakes());
        value.filter(|_| mistakes.is_empty()).ok_or_else(|| Mistakes::new(source, mistakes))
    }

    fn into_mistakes(mut self) -> Vec<Mistake> {
        for key in self.table.keys() {
            let message = format!("unknown key `{}`", excerpt(key.get_ref()));
            let help = match nearest(key.get_ref(), self.asked.iter().copied()) {
                Some(meant) => {
                    self.missing.retain(|missing| *missing != meant);
                    format!("did you mean `{meant}`?")
                }
                None => format!("the keys are {}", self.asked.join(", ")),
            };
            self.mistakes.push(Mistake::new(key.span(), message).help(help));
        }
        for key in &self.missing {
            let mistake = Mistake::new(self.heading.clone(), format!("the key `{key}` is missing"));
            self.mistakes.push(mistake.help(format!("add a line `{key} = …`")));
        }
        self.mistakes
    }
}

/// Serde names Rust's types, which mean nothing to the file's author.
fn in_plain_words(message: &str) -> String {
    let plain = [
        ("usize", "a whole number, 0 or more"),
        ("u64", "a whole number, 0 or more"),
        ("u32", "a whole number, 0 or more"),
        ("i64", "a whole number"),
        ("f64", "a number"),
        ("a boolean", "true or false"),
        ("a string", "text in quotes"),
        ("a sequence", "an array"),
        ("a map", "a table"),
    ];
    let swap = |(rust, plain): &(&str, &str)| {
        let found = message.strip_suffix(&format!(", expected {rust}"))?;
        let found = found.split_once(": ").map_or(found, |(_, found)| found);
        Some(format!("expected {plain}, found {}", excerpt(found)))
    };
    plain.iter().find_map(swap).unwrap_or_else(|| message.to_owned())
}

fn syntax_mistake(text: &str, error: &toml::de::Error) -> Mistake {
    let span = error.span().unwrap_or(0..0);
    let at = text.floor_char_boundary(span.start);
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let cause = if line.contains(['“', '”', '‘', '’', '„']) {
        "this line has curly quotes; TOML needs straight ones (\")"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{3000}']) {
        "this line has a no-break or wide space; use a plain one"
    } else if line.contains(['\u{200b}', '\u{feff}']) {
        "this line has an invisible character; type the line afresh"
    } else if line.contains('\\') {
        "a backslash starts an escape; write a path with / or in 'single quotes'"
    } else {
        return Mistake::new(span, error.message());
    };
    Mistake::new(span, error.message()).help(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(usize, Option<bool>), Mistakes> {
        let source = Source::new("t.toml", text);
        let mut fields = Fields::parse(&source)?;
        let boards = fields.required::<usize>("boards").map(Spanned::into_inner);
        let sequence = fields.optional("sequence").map(Spanned::into_inner);
        fields.finish(boards.map(|boards| (boards, sequence)))
    }

    #[test]
    fn all_mistakes_come_at_once() {
        assert_eq!(read("boards = 8").unwrap(), (8, None));
        let mistakes = read("borads = 8\nsequence = 'yes'\ncolour = 1").unwrap_err();
        assert_eq!(mistakes.count(), 3, "{mistakes}");
        let shown = mistakes.to_string();
        assert!(shown.contains("did you mean `boards`?"), "{shown}");
        assert!(shown.contains("expected true or false, found string \"yes\""), "{shown}");
        assert!(shown.contains("the keys are boards, sequence"), "{shown}");
    }

    #[test]
    fn causes_are_named() {
        assert!(read("").unwrap_err().to_string().contains("`boards` is missing"));
        assert!(read("boards = “8”").unwrap_err().to_string().contains("curly quotes"));
    }
}
