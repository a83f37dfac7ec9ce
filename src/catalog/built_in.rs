//! The files that `build.rs` compiles into the program.

/// Path in the repository and text, sorted by path.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The text of a built-in file, by its path in the repository.
pub fn built_in(path: &str) -> Option<&'static str> {
    let index = FILES.binary_search_by_key(&path, |file| file.0).ok()?;
    Some(FILES[index].1)
}

/// The path and text of each built-in file whose path starts with `prefix`.
pub fn built_in_under(prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(move |(path, _)| path.starts_with(prefix))
}
