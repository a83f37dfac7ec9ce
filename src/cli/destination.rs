//! Keeps a flag that writes a file from replacing a file of another kind.

use std::path::Path;

use crate::catalog::files;

/// The endings of the files that people write or keep.
const KINDS: [&str; 4] = ["lua", "replay", "toml", "tree"];

/// Refuses a `path` named as another kind of file than `example` is. In
/// `arena --record mine.lua entropy` the file's name was forgotten, and a bot would be lost.
pub(super) fn check(flag: &str, path: &Path, example: &str) -> anyhow::Result<()> {
    let kind = files::extension(path);
    anyhow::ensure!(
        !KINDS.contains(&&*kind) || kind == files::extension(Path::new(example)),
        "{flag} would write over {}; give it a file of its own, such as {example}",
        path.display()
    );
    Ok(())
}
