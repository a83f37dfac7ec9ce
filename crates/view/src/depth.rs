//! How many colours a terminal shows, and the nearest of them to a theme's.

use anstyle::{Ansi256Color, AnsiColor, Color, RgbColor};

/// The colours that can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// No styles at all: a pipe, `NO_COLOR` or a dumb terminal.
    None,
    Ansi16,
    Ansi256,
    True,
}

/// Whether a terminal of this `TERM` gets no escape sequences. The line editor gives up on these.
pub fn is_dumb(term: &str) -> bool {
    ["dumb", "emacs", "cons25"].iter().any(|dumb| dumb.eq_ignore_ascii_case(term))
}

impl Depth {
    /// What the environment says about standard output.
    pub fn detect(is_terminal: bool) -> Self {
        Self::from_environment(is_terminal, |name| {
            let value = std::env::var_os(name).unwrap_or_default();
            value.to_string_lossy().into_owned()
        })
    }

    /// `variable` gives the empty string for one that is not set.
    fn from_environment(is_terminal: bool, variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let forced = !matches!(variable("CLICOLOR_FORCE").as_str(), "" | "0");
        if !variable("NO_COLOR").is_empty() || (!forced && (!is_terminal || is_dumb(&term))) {
            Self::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("-direct")
            || (cfg!(windows) && term.is_empty())
        {
            Self::True
        } else if term.contains("256") {
            Self::Ansi256
        } else {
            Self::Ansi16
        }
    }

    /// The nearest colour that can be shown, if any can.
    pub(super) fn fit(self, color: Color) -> Option<Color> {
        match (self, color) {
            (Self::None, _) => None,
            (Self::Ansi256, Color::Rgb(rgb)) => Some(in_cube(rgb).into()),
            (Self::Ansi16, Color::Rgb(rgb)) => Some(by_hue(rgb).into()),
            _ => Some(color),
        }
    }
}

/// One of the 256 colours. The nearest by plain distance would turn a muted green gray, and here
/// the hue is the message, so lightness counts for less.
fn in_cube(wanted: RgbColor) -> Ansi256Color {
    let place = |RgbColor(red, green, blue)| {
        let [red, green, blue] = [red, green, blue].map(i32::from);
        [red - green, green - blue, blue - red, (red + green + blue) / 3]
    };
    let distance = |&index: &Ansi256Color| -> i32 {
        let offered = place(anstyle_lossy::xterm_to_rgb(index, anstyle_lossy::palette::VGA));
        offered.iter().zip(place(wanted)).map(|(offered, wanted)| (offered - wanted).pow(2)).sum()
    };
    // The first 16 are the terminal's own, and could be anything.
    (16..=255).map(Ansi256Color).min_by_key(distance).unwrap_or(Ansi256Color(16))
}

/// One of the 16 colours, by hue alone.
fn by_hue(RgbColor(red, green, blue): RgbColor) -> AnsiColor {
    let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
    if high - low < 48 {
        return match high {
            0..48 => AnsiColor::Black,
            48..150 => AnsiColor::BrightBlack,
            150..225 => AnsiColor::White,
            _ => AnsiColor::BrightWhite,
        };
    }
    // Plain red, blue and magenta are too dark to stand for a light colour.
    let is_light = high >= 200;
    let lit = |channel: u8| channel >= low.midpoint(high);
    match (lit(red), lit(green), lit(blue)) {
        (true, true, _) => AnsiColor::Yellow,
        (true, false, true) => AnsiColor::Magenta.bright(is_light),
        (true, false, false) => AnsiColor::Red.bright(is_light),
        (false, true, true) => AnsiColor::Cyan,
        (false, true, false) => AnsiColor::Green,
        (false, false, _) => AnsiColor::Blue.bright(is_light),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(is_terminal: bool, variables: &[(&str, &str)]) -> Depth {
        Depth::from_environment(is_terminal, |name| {
            let found = variables.iter().find(|(key, _)| *key == name);
            found.map_or("", |(_, value)| value).to_owned()
        })
    }

    #[test]
    fn the_environment_decides_the_depth() {
        let rich = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor")];
        assert_eq!(detect(true, &rich), Depth::True);
        assert_eq!(detect(true, &rich[..1]), Depth::Ansi256);
        assert_eq!(detect(true, &[("TERM", "linux")]), Depth::Ansi16);
        assert_eq!(detect(false, &rich), Depth::None);
        assert_eq!(detect(true, &[("TERM", "dumb"), rich[1]]), Depth::None);
        assert_eq!(detect(true, &[("NO_COLOR", "1"), rich[1]]), Depth::None);
        assert_eq!(detect(true, &[("NO_COLOR", ""), rich[1]]), Depth::True);
        let forced = [("CLICOLOR_FORCE", "1"), rich[0]];
        assert_eq!(detect(false, &forced), Depth::Ansi256);
    }

    #[test]
    fn muted_colours_keep_their_hue() {
        // 65 is #5f875f; by plain distance this green would be a gray.
        assert_eq!(in_cube(RgbColor(0x26, 0x73, 0x3a)), Ansi256Color(65));
        assert_eq!(in_cube(RgbColor(0x41, 0x45, 0x4d)), Ansi256Color(238));
        assert_eq!(by_hue(RgbColor(0x53, 0x8d, 0x4e)), AnsiColor::Green);
        assert_eq!(by_hue(RgbColor(0xb5, 0x9f, 0x3b)), AnsiColor::Yellow);
        assert_eq!(by_hue(RgbColor(0x3a, 0x3a, 0x3c)), AnsiColor::BrightBlack);
    }
}
