//! Decides which of a file's several arrays holds the answers, and which the further guesses.

use super::item::ItemKind;
use super::{FormatHints, Result, refuse};
use polydle_core::text::{count, excerpt, listed, thousands};

/// Each takes a hundred bytes of memory, however short it is.
pub(super) const MAX_ARRAYS: usize = 100_000;
const MOST_LISTED: usize = 12;

/// Of two, the earlier has the answers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Answers,
    Words,
    Guesses,
}

/// Parts of names, and what the first that fits says of an array.
const ROLES: [(&str, Option<Role>); 4] = [
    ("invalid disallow banned block black bad exclu stop keyword", None),
    ("answer solution target secret", Some(Role::Answers)),
    ("guess allow valid accept", Some(Role::Guesses)),
    ("word", Some(Role::Words)),
];

/// An array's name, which may be empty, and its number of entries.
type Array<'a> = (&'a str, usize);
/// The kind of each array's words, or none for an array that is not used.
type Kinds = Vec<Option<ItemKind>>;

pub(super) fn role(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    ROLES.iter().find(|(parts, _)| parts.split(' ').any(|part| name.contains(part)))?.1
}

pub(super) fn check_count(arrays: usize) -> Result<()> {
    let why = || format!("the limit for a file to import is {} arrays", thousands(MAX_ARRAYS));
    if arrays > MAX_ARRAYS { refuse(why()) } else { Ok(()) }
}

/// By the user's choice, or else by the arrays' names if those leave no doubt.
pub(super) fn settle(arrays: &[Array], hints: &FormatHints) -> Result<Option<Kinds>> {
    if arrays.len() < 2 || hints.arrays.is_empty() && hints.allowed_arrays.is_empty() {
        let roles = Vec::from_iter(arrays.iter().filter_map(|(name, _)| role(name)));
        let answers =
            roles.iter().copied().min().filter(|_| roles.len() == 2 && roles[0] != roles[1]);
        return Ok(answers.map(|answers| by_role(arrays, |role| role == answers)));
    }
    let mut kinds = vec![None; arrays.len()];
    let guesses = hints.allowed_arrays.iter().map(|it| (it, ItemKind::Guess));
    for (wanted, kind) in guesses.chain(hints.arrays.iter().map(|it| (it, ItemKind::Word))) {
        let numbered = wanted.parse().ok().filter(|it| (1..=arrays.len()).contains(it));
        let index = (arrays.iter().position(|(name, _)| name == wanted))
            .or_else(|| arrays.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted)));
        let Some(index) = index.or(numbered.map(|number| number - 1)) else {
            let (wanted, arrays) = (excerpt(wanted), described(arrays));
            return refuse(format!("there is no array `{wanted}`; there are {arrays}"));
        };
        kinds[index] = Some(kind);
    }
    Ok(Some(kinds))
}

/// Arrays that are named for words, or else all of them. Beside answers, the others are guesses.
pub(super) fn likeliest(arrays: &[Array]) -> Kinds {
    match arrays.iter().filter_map(|(name, _)| role(name)).min() {
        Some(first) => by_role(arrays, |role| first != Role::Answers || role == first),
        None => vec![Some(ItemKind::Word); arrays.len()],
    }
}

fn by_role(arrays: &[Array], has_answers: impl Fn(Role) -> bool) -> Kinds {
    let kind = |role| if has_answers(role) { ItemKind::Word } else { ItemKind::Guess };
    arrays.iter().map(|(name, _)| role(name).map(kind)).collect()
}

/// Such as "answers in `words`, guesses in `valid`, nothing from `keys`".
pub(super) fn describe_use(arrays: &[Array], kinds: &[Option<ItemKind>]) -> String {
    let (answers, guesses) = (Some(ItemKind::Word), Some(ItemKind::Guess));
    let uses = [(answers, "answers in"), (guesses, "guesses in"), (None, "nothing from")];
    let describe = |(kind, label): &(Option<ItemKind>, &str)| {
        let own = arrays.iter().zip(kinds).enumerate().filter(|(_, (_, own))| *own == kind);
        let names = shortened(own.map(|(index, ((name, _), _))| called(name, index)));
        (!names.is_empty()).then(|| format!("{label} {names}"))
    };
    uses.iter().filter_map(describe).collect::<Vec<_>>().join(", ")
}

/// Such as "`La` (2,315 entries) and 2 (10 entries)".
pub(super) fn described(arrays: &[Array]) -> String {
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
