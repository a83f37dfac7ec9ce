//! Decides which of a file's several arrays holds the answers, and which the further guesses.

use super::item::ItemKind;
use super::{FormatHints, ImportError};
use polydle_core::text::{count, excerpt, listed};

/// Each takes a hundred bytes of memory, however short it is.
pub(super) const MAX_ARRAYS: usize = 100_000;
const MOST_LISTED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Answers,
    Guesses,
    /// The answers beside guesses, and the guesses beside answers.
    Words,
}

/// What an array's name says of it.
pub(super) fn role(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if says(&["invalid", "disallow", "banned", "block", "black", "bad", "exclu", "stop", "keyword"])
    {
        None
    } else if says(&["answer", "solution", "target", "secret"]) {
        Some(Role::Answers)
    } else if says(&["guess", "allow", "valid", "accept"]) {
        Some(Role::Guesses)
    } else {
        says(&["word"]).then_some(Role::Words)
    }
}

/// The kind of each array's words, by the user's choice. None if they have made none.
pub(super) fn chosen(
    arrays: &[(&str, usize)],
    hints: &FormatHints,
) -> Result<Option<Vec<Option<ItemKind>>>, ImportError> {
    if arrays.len() < 2 || hints.arrays.is_empty() && hints.allowed_arrays.is_empty() {
        return Ok(None);
    }
    let mut kinds = vec![None; arrays.len()];
    for (wanted, kind) in
        [(&hints.allowed_arrays, ItemKind::Guess), (&hints.arrays, ItemKind::Word)]
    {
        for wanted in wanted {
            let index = (arrays.iter().position(|(name, _)| name == wanted))
                .or_else(|| arrays.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted)))
                .or_else(|| {
                    wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < arrays.len())
                });
            let unknown =
                || ImportError::NoArray { wanted: excerpt(wanted), arrays: described(arrays) };
            kinds[index.ok_or_else(unknown)?] = Some(kind);
        }
    }
    Ok(Some(kinds))
}

/// The kind of each array's words, if their names leave no doubt.
pub(super) fn by_name(arrays: &[(&str, usize)]) -> Option<Vec<Option<ItemKind>>> {
    let roles: Vec<_> = arrays.iter().map(|(name, _)| role(name)).collect();
    let (answers, guesses) = match roles.iter().flatten().collect::<Vec<_>>()[..] {
        [Role::Answers, &other] | [&other, Role::Answers] => (Role::Answers, other),
        [Role::Words, Role::Guesses] | [Role::Guesses, Role::Words] => (Role::Words, Role::Guesses),
        _ => return None,
    };
    let kind = |role: Option<Role>| {
        role.map(|it| if it == answers { ItemKind::Word } else { ItemKind::Guess })
    };
    (answers != guesses).then(|| roles.into_iter().map(kind).collect())
}

/// Such as "answers in `words`, guesses in `valid`, and not `keys`".
pub(super) fn describe_use(arrays: &[(&str, usize)], kinds: &[Option<ItemKind>]) -> String {
    let uses = [
        (Some(ItemKind::Word), "answers in"),
        (Some(ItemKind::Guess), "guesses in"),
        (None, "nothing from"),
    ];
    let describe = |(kind, label): &(Option<ItemKind>, &str)| {
        let own = arrays.iter().zip(kinds).enumerate().filter(|(_, (_, own))| *own == kind);
        let names = shortened(own.map(|(index, ((name, _), _))| called(name, index)));
        (!names.is_empty()).then(|| format!("{label} {names}"))
    };
    uses.iter().filter_map(describe).collect::<Vec<_>>().join(", ")
}

/// Such as "`La` (2,315 entries) and 2 (10 entries)".
pub(super) fn described(arrays: &[(&str, usize)]) -> String {
    let sizes = arrays.iter().enumerate();
    shortened(sizes.map(|(index, &(name, size))| {
        format!("{} ({})", called(name, index), count(size, "entry", "entries"))
    }))
}

fn called(name: &str, index: usize) -> String {
    if name.is_empty() { format!("array {}", index + 1) } else { format!("`{}`", excerpt(name)) }
}

fn shortened(mut all: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<String> = all.by_ref().take(MOST_LISTED).collect();
    shown.extend(Some(all.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    listed(&shown)
}
