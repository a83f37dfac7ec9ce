//! A ruleset's TOML file.

use toml::Spanned;

use super::Rules;
use crate::text::{Fields, Mistake, Mistakes, Source};

/// Rules together with the list that they are played on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruleset {
    /// The rules.
    pub rules: Rules,
    /// What the game is, in its author's words.
    pub description: Option<String>,
    /// A list's name, or a path relative to the ruleset's file.
    pub words: String,
    /// Where `words` stands in the file, for an error that the list is not found.
    #[doc(hidden)]
    pub words_span: std::ops::Range<usize>,
    /// A feedback script's name or path. `rules` has none until that is loaded.
    #[doc(hidden)]
    pub feedback: Option<Spanned<String>>,
}

impl Ruleset {
    /// Reads a ruleset's TOML file.
    pub fn from_toml(source: &Source) -> Result<Ruleset, Mistakes> {
        let mut fields = Fields::parse(source)?;
        let name = fields.required("name");
        let description = fields.optional("description").map(Spanned::into_inner);
        let words = fields.required::<String>("words");
        let boards = fields.required::<usize>("boards");
        let guesses = fields.required::<usize>("guesses");
        let difficulty = fields.optional("difficulty");
        let sequence = fields.optional("sequence");
        let prefilled = fields.optional("prefilled");
        let adversary = fields.optional::<bool>("adversary");
        let feedback = fields.optional("feedback");

        let (Some(boards), Some(guesses)) = (boards, guesses) else { return fields.finish(None) };
        let adversary_span = adversary.as_ref().map_or(0..0, Spanned::span);
        // A stand-in name lets the numbers be checked in the same run as a bad name.
        let name = name.map(Spanned::into_inner).or_else(|| "unnamed".parse().ok());
        let rules = name.map(|name| Rules {
            name,
            boards: *boards.get_ref(),
            guesses: *guesses.get_ref(),
            difficulty: or_default(difficulty),
            sequence: or_default(sequence),
            prefilled: or_default(prefilled),
            adversary: or_default(adversary),
            feedback: None,
        });
        for fault in rules.iter().flat_map(Rules::faults) {
            let span = match fault.key() {
                "boards" => boards.span(),
                "guesses" => guesses.span(),
                _ => adversary_span.clone(),
            };
            fields.report(Mistake::new(span, fault.to_string()));
        }
        fields.finish(rules.zip(words).map(|(rules, words)| Ruleset {
            rules,
            description,
            words_span: words.span(),
            words: words.into_inner(),
            feedback,
        }))
    }
}

fn or_default<T: Default>(value: Option<Spanned<T>>) -> T {
    value.map(Spanned::into_inner).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Difficulty;

    fn read(body: &str) -> Result<Ruleset, String> {
        let source = Source::new("t.toml", format!("name = 'T'\nwords = 'en5'\n{body}"));
        Ruleset::from_toml(&source).map_err(|mistakes| mistakes.to_string())
    }

    #[test]
    fn optional_keys_have_defaults() {
        let rules = read("boards = 2\nguesses = 7\ndifficulty = 'Hard'").unwrap().rules;
        let plain = Rules::new("t".parse().unwrap(), 2, 7);
        assert_eq!(rules, Rules { difficulty: Difficulty::Hard, ..plain });
    }

    #[test]
    fn rules_that_make_no_game_are_refused() {
        for (body, expected) in [
            ("boards = 257\nguesses = 300", "1 to 256 boards"),
            ("boards = 1\nguesses = 1000", "1 to 999 guesses"),
            ("boards = -1\nguesses = 6", "a whole number"),
            ("boards = 8\nguesses = 11\nprefilled = 4", "at least 12 guesses"),
            ("boards = 2\nguesses = 9\nadversary = true", "t.toml:5:13"),
            ("boards = 1\nguesses = 6\ndifficulty = 'hrad'", "did you mean \"hard\"?"),
            ("boards = 1\ngueses = 6", "did you mean `guesses`?"),
        ] {
            let shown = read(body).unwrap_err();
            assert!(shown.contains(expected), "{body}\n{shown}");
        }
    }
}
