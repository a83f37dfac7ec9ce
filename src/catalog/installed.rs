//! What is installed, described without running any script but a ruleset's feedback.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Catalog, CatalogError, Entry, Kind, Setup};
use polydle_core::text::Name;

#[derive(Serialize)]
pub struct Installed {
    pub kind: &'static str,
    pub name: Name,
    /// Null for a built-in file.
    pub path: Option<String>,
    /// Whether an earlier file has the same name.
    pub hidden: bool,
    pub description: Option<String>,
    /// What only one kind of file has: an object, or null.
    #[serde(flatten)]
    pub facts: Value,
    /// Why it cannot be loaded.
    pub problem: Option<String>,
}

impl Catalog {
    /// The files of one kind, in the order of lookup.
    pub fn installed(&self, kind: Kind) -> Vec<Installed> {
        let mut files = Vec::<Installed>::new();
        for entry in self.entries(kind) {
            let described = self.describe(&entry);
            let problem = described.as_ref().err().map(ToString::to_string);
            let (description, facts) = described.unwrap_or_default();
            let path = entry.origin.path().map(|path| path.display().to_string());
            let hidden = files.iter().any(|earlier| earlier.name == entry.name);
            let (kind, name) = (kind.noun(), entry.name);
            files.push(Installed { kind, name, path, hidden, description, facts, problem });
        }
        files
    }

    fn describe(&self, entry: &Entry) -> Result<(Option<String>, Value), CatalogError> {
        Ok(match entry.kind {
            Kind::Ruleset => {
                let Setup { rules, list, description } = self.setup_of(entry)?;
                let (boards, guesses, words) = (rules.boards, rules.guesses, list.name());
                let feedback = rules.feedback.map(|it| it.name);
                (
                    description,
                    json!({"boards": boards, "guesses": guesses, "words": words, "feedback": feedback}),
                )
            }
            Kind::List => {
                let list = self.list_of(entry)?;
                let facts = json!({
                    "length": list.length(),
                    "answers": list.answers().len(),
                    "accepted": list.accepted_count(),
                    "fingerprint": list.fingerprint().to_string(),
                    "credit": list.credit(),
                });
                (list.description().map(str::to_owned), facts)
            }
            Kind::Pack => {
                let pack = self.pack_of(entry)?;
                (pack.title, json!({"puzzles": pack.puzzles.len()}))
            }
            _ => (opening_comment(entry.read()?.text()), Value::Null),
        })
    }
}

/// The first sentence of the comment that a script starts with.
fn opening_comment(script: &str) -> Option<String> {
    let lines = script.trim_start().lines().map_while(|line| line.strip_prefix("--"));
    let lines = lines.map(|line| line.trim_matches(['-', '[', ']', ' ']));
    let lines = lines.take_while(|line| !line.is_empty() && !line.starts_with('@'));
    let text = Vec::from_iter(lines).join(" ");
    let sentence = text.split(". ").next()?.trim_end_matches('.');
    (!sentence.is_empty()).then(|| sentence.to_owned())
}
