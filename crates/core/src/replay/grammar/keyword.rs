//! The kinds of line, their canonical order, and the first word that marks each.

/// The lines of a replay in their canonical order. An aside stands after one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    #[default]
    Version,
    Rules,
    Words,
    Source,
    Daily,
    Player,
    Bot,
    Started,
    /// After this many moves.
    Move(usize),
    Answers,
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Rules,
    Words,
    Seed,
    Given,
    Daily,
    Player,
    Bot,
    Started,
    /// `x-NAME`
    Note,
    /// A move's number.
    Move,
    Hint,
    Answers,
    Result,
}

pub const KEYWORDS: [(&str, Keyword); 11] = [
    ("rules", Keyword::Rules),
    ("words", Keyword::Words),
    ("seed", Keyword::Seed),
    ("answers", Keyword::Answers),
    ("result", Keyword::Result),
    ("daily", Keyword::Daily),
    ("player", Keyword::Player),
    ("started", Keyword::Started),
    ("bot", Keyword::Bot),
    ("given", Keyword::Given),
    ("hint", Keyword::Hint),
];

impl Keyword {
    /// Takes bytes, because text between replays need not be UTF-8.
    pub fn of(line: &[u8]) -> Option<Self> {
        match line.split(|&byte| byte == b' ').next()? {
            [b'0'..=b'9', digits @ .., b'.' | b')'] | [b'0'..=b'9', digits @ ..] => {
                digits.iter().all(u8::is_ascii_digit).then_some(Self::Move)
            }
            [b'x' | b'X', b'-', _, ..] => Some(Self::Note),
            word => KEYWORDS
                .iter()
                .find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()))
                .map(|&(_, keyword)| keyword),
        }
    }

    /// Where a header line stands in the canonical order. Other lines give `None`.
    pub fn header_section(self) -> Option<Section> {
        match self {
            Self::Rules => Some(Section::Rules),
            Self::Words => Some(Section::Words),
            Self::Seed | Self::Given => Some(Section::Source),
            Self::Daily => Some(Section::Daily),
            Self::Player => Some(Section::Player),
            Self::Bot => Some(Section::Bot),
            Self::Started => Some(Section::Started),
            Self::Note | Self::Move | Self::Hint | Self::Answers | Self::Result => None,
        }
    }
}
