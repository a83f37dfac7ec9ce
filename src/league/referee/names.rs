//! Members' names, and which of them look alike.

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::error::{Result, invalid};
use polydle_core::replay::Player;

/// A shape is a name's Unicode confusable skeleton. Two are kept, since "Ian" must clash with both
/// "lan" and "ian", which do not clash with each other.
pub(super) struct MemberName {
    pub player: Player,
    pub shape: String,
    pub lower_shape: String,
}

impl MemberName {
    pub fn new(typed: &str) -> Result<Self> {
        let player: Player = typed.nfc().collect::<String>().parse().map_err(invalid)?;
        let visible: String = player.as_str().nfkc().filter(|&it| !is_blank(it)).collect();
        if visible.is_empty() {
            return Err(invalid("a name needs a character that can be seen"));
        }
        let shape = |text: &str| skeleton(text).collect::<String>().to_lowercase();
        Ok(Self { shape: shape(&visible), lower_shape: shape(&visible.to_lowercase()), player })
    }
}

/// Spaces, Unicode's default ignorable characters, and the blank of Braille.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(u32::from(character), 0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5
            | 0x180b..=0x180f | 0x200b..=0x200f | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f
            | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_alike(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|name| MemberName::new(name).unwrap());
        one.shape == other.shape || one.lower_shape == other.lower_shape
    }

    #[test]
    fn names_that_a_reader_would_confuse_look_alike() {
        for other in
            ["ada", "ADA", "\u{410}d\u{430}", "Ａｄａ", "A\u{200d}da", "Ada\u{3164}", "A da"]
        {
            assert!(look_alike("Ada", other), "{other}");
        }
        assert!(
            look_alike("Ian", "lan") && look_alike("Ian", "ian") && look_alike("Zoë", "Zoe\u{308}")
        );
        assert!(
            !look_alike("Ada", "Ida") && !look_alike("Zoë", "Zoe") && !look_alike("ian", "lan")
        );
        assert!(MemberName::new("\u{3164}\u{2800}").is_err());
    }
}
