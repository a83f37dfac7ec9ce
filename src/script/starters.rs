//! What `polydle new` writes: a working script, and the files that make an editor know the API.

use super::Kind;
use crate::text::Name;

/// Each file's path below the `scripts` folder, and its text.
pub(crate) const EDITOR_FILES: &[(&str, &str)] = &[
    (".luarc.json", include_str!("../../scripts/.luarc.json")),
    ("types/polydle.lua", include_str!("../../scripts/types/polydle.lua")),
    ("types/theme.lua", include_str!("../../scripts/types/theme.lua")),
];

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
