//! Reads a TOML file key by key, so that one run reports all of its mistakes.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Mistake, Mistakes, Source, excerpt, nearest};

/// The top-level keys of a TOML file, and the mistakes found in them so far.
pub struct Fields<'a> {
    source: &'a Source,
    table: DeTable<'a>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
    mistakes: Vec<Mistake>,
}

impl<'a> Fields<'a> {
    /// Parses the file. Only its first syntax error is reported, as later ones mostly follow from it.
    pub fn parse(source: &'a Source) -> Result<Fields<'a>, Mistakes> {
        let table = DeTable::parse(source.text())
            .map_err(|error| Mistakes::new(source, vec![syntax_mistake(source.text(), &error)]))?;
        Ok(Fields {
            source,
            table: table.into_inner(),
            asked: Vec::new(),
            missing: Vec::new(),
            mistakes: Vec::new(),
        })
    }

    /// The value of `key` as TOML holds it, for a key that takes several shapes.
    pub fn raw(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.asked.push(key);
        self.table.remove(key)
    }

    /// As [`Fields::raw`], and a mistake if the key is absent.
    pub fn required_raw(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        let value = self.raw(key);
        if value.is_none() {
            self.missing.push(key);
        }
        value
    }

    /// The value of `key`; none if it is absent, or of the wrong kind, which is a mistake.
    pub fn optional<T: Deserialize<'a>>(&mut self, key: &'static str) -> Option<Spanned<T>> {
        let value = self.raw(key)?;
        self.convert(key, value)
    }

    /// As [`Fields::optional`], and a mistake if the key is absent.
    pub fn required<T: Deserialize<'a>>(&mut self, key: &'static str) -> Option<Spanned<T>> {
        let value = self.required_raw(key)?;
        self.convert(key, value)
    }

    fn convert<T: Deserialize<'a>>(
        &mut self,
        key: &str,
        value: Spanned<DeValue<'a>>,
    ) -> Option<Spanned<T>> {
        let span = value.span();
        match T::deserialize(value.into_deserializer()) {
            Ok(value) => Some(Spanned::new(span, value)),
            Err(error) => {
                let cause = in_plain_words(error.message());
                self.report(Mistake::new(
                    error.span().unwrap_or(span),
                    format!("`{key}`: {cause}"),
                ));
                None
            }
        }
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
    pub fn finish<T>(mut self, value: Option<T>) -> Result<T, Mistakes> {
        for key in self.table.keys() {
            let mistake =
                Mistake::new(key.span(), format!("unknown key `{}`", excerpt(key.get_ref())));
            let help = match nearest(key.get_ref(), self.asked.iter().copied()) {
                Some(meant) => {
                    self.missing.retain(|missing| *missing != meant);
                    format!("did you mean `{meant}`?")
                }
                None => format!("the keys are {}", self.asked.join(", ")),
            };
            self.mistakes.push(mistake.help(help));
        }
        for key in &self.missing {
            let mistake = Mistake::new(0..0, format!("the key `{key}` is missing"));
            self.mistakes.push(mistake.help(format!("add a line `{key} = …`")));
        }
        value
            .filter(|_| self.mistakes.is_empty())
            .ok_or_else(|| Mistakes::new(self.source, self.mistakes))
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
    let causes: [(&[char], &str); 4] = [
        (&['“', '”', '‘', '’', '„'], "this line has curly quotes; TOML needs straight ones (\")"),
        (
            &['\u{a0}', '\u{202f}', '\u{3000}'],
            "this line has a no-break or wide space; use a plain one",
        ),
        (&['\u{200b}', '\u{feff}'], "this line has an invisible character; type the line afresh"),
        (&['\\'], "a backslash starts an escape; write a path with / or in 'single quotes'"),
    ];
    let mistake = Mistake::new(span, error.message());
    match causes.iter().find(|(signs, _)| line.contains(*signs)) {
        Some((_, cause)) => mistake.help(*cause),
        None => mistake,
    }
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
