//! What `polydle new` writes: a working script, and the files that make an editor know the API.

use super::Kind;
use crate::text::Name;
use crate::words::Fingerprint;

/// Each file's path below the `scripts` folder, and its text.
pub(crate) const EDITOR_FILES: &[(&str, &str)] = &[
    (".luarc.json", include_str!("../../scripts/.luarc.json")),
    ("types/polydle.lua", include_str!("../../scripts/types/polydle.lua")),
    ("types/theme.lua", include_str!("../../scripts/types/theme.lua")),
];

/// The fingerprints that those files had in earlier releases.
const EARLIER_EDITOR_FILES: [&str; 2] = ["9a8a8867c9a4d8e5", "e502e9cf3e9aa6e9"];

/// Whether this is an editor's file just as an earlier release wrote it.
pub(crate) fn is_earlier_editor_file(text: &str) -> bool {
    EARLIER_EDITOR_FILES.contains(&Fingerprint::of_script(text).to_string().as_str())
}

/// A short working script. `NAME` in its comments becomes `name`.
pub(crate) fn starter(kind: Kind, name: &Name) -> String {
    let text = match kind {
        Kind::Bot => include_str!("../../scripts/starters/bot.lua"),
        Kind::Theme => include_str!("../../scripts/starters/theme.lua"),
        Kind::Daily => include_str!("../../scripts/starters/daily.lua"),
        Kind::Score => include_str!("../../scripts/starters/score.lua"),
    };
    text.replace("NAME", name.as_str())
}
