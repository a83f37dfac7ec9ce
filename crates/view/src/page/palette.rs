//! A theme's colours as CSS, changed as little as it takes to keep text readable.

use anstyle::{Color as Paint, RgbColor};

use crate::theme::{Face, Look, Manner};

/// WCAG's least contrast for text, with a margin for rounding.
const MIN_CONTRAST: f64 = 4.6;
/// The backgrounds of `components.css` that are hardest on text: in light, and in dark.
const BACKGROUNDS: [RgbColor; 2] = [RgbColor(0xf6, 0xf6, 0xf3), RgbColor(0x1b, 0x1e, 0x24)];

/// Without colour: a solid tile is in place, a round one elsewhere, and a faint one absent.
const MARKS: &str = ":root{--green:var(--text);--on-green:var(--page);--yellow:#8b9099;\
    --on-yellow:#000;--yellow-shape:64%;--gray:var(--line);--on-gray:var(--text);\
    --untried:var(--card);--on-untried:var(--text);--good:var(--text);--accent:var(--text)}\
    .key,.keyboard .control{border:1px solid var(--line)}";

/// Overrides whatever `look` has changed from `usual`, for which the page has its own shades.
pub fn stylesheet(look: &Look, usual: &Look) -> String {
    if look.manner == Manner::Marks {
        return MARKS.to_owned();
    }
    let (mut tiles, mut text) = (String::new(), [String::new(), String::new()]);
    for (name, face, usual) in [
        ("green", &look.green, &usual.green),
        ("yellow", &look.yellow, &usual.yellow),
        ("gray", &look.gray, &usual.gray),
        ("untried", &look.untried, &usual.untried),
    ] {
        if (face.fill, face.ink) != (usual.fill, usual.ink) {
            let (fill, ink) = readable_face(face.fill, face.ink);
            tiles += &format!("--{name}:{fill};--on-{name}:{ink};");
        }
    }
    for (name, paint, usual) in [
        ("dim", look.dim, usual.dim),
        ("accent", look.accent, usual.accent),
        ("good", look.good, usual.good),
        ("bad", look.bad, usual.bad),
    ] {
        let Some(paint) = paint.filter(|_| paint != usual) else { continue };
        for (text, background) in text.iter_mut().zip(BACKGROUNDS) {
            *text += &format!("--{name}:{};", hex(readable(rgb(paint), background)));
        }
    }
    let [light, dark] = text;
    format!(":root{{{tiles}{light}}}@media (prefers-color-scheme:dark){{:root{{{tiles}{dark}}}}}")
}

/// The declarations for a tile of `face` whose colours a hook has changed.
pub(super) fn tile(face: &Face, fill: Option<Paint>, ink: Option<Paint>) -> Option<String> {
    fill.or(ink)?;
    let (fill, ink) = readable_face(fill.unwrap_or(face.fill), ink.unwrap_or(face.ink));
    Some(format!("--fill:{fill};--ink:{ink}"))
}

fn readable_face(fill: Paint, ink: Paint) -> (String, String) {
    (hex(readable(rgb(fill), rgb(ink))), hex(rgb(ink)))
}

/// `color`, darkened or lightened until it stands out from `other`.
fn readable(color: RgbColor, other: RgbColor) -> RgbColor {
    let ends = [RgbColor(0, 0, 0), RgbColor(255, 255, 255)];
    let end = if contrast(ends[0], other) > contrast(ends[1], other) { ends[0] } else { ends[1] };
    let mut mixes = (0..50).map(|share: u16| {
        let mix = |from, to| ((u16::from(from) * (50 - share) + u16::from(to) * share) / 50) as u8;
        RgbColor(mix(color.0, end.0), mix(color.1, end.1), mix(color.2, end.2))
    });
    mixes.find(|&mixed| contrast(mixed, other) >= MIN_CONTRAST).unwrap_or(end)
}

/// As WCAG 2 defines it.
fn contrast(one: RgbColor, other: RgbColor) -> f64 {
    let linear = |value: u8| match f64::from(value) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = [one, other]
        .map(|it| 0.2126 * linear(it.0) + 0.7152 * linear(it.1) + 0.0722 * linear(it.2));
    (one.max(other) + 0.05) / (one.min(other) + 0.05)
}

fn rgb(paint: Paint) -> RgbColor {
    anstyle_lossy::color_to_rgb(paint, anstyle_lossy::palette::VGA)
}

fn hex(RgbColor(red, green, blue): RgbColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_colour_is_made_readable_on_any_other() {
        let white = RgbColor(255, 255, 255);
        assert_eq!((contrast(RgbColor(0x2f, 0x94, 0x49), white) * 10.0).round(), 39.0);
        assert_eq!(readable(RgbColor(0, 0, 128), white), RgbColor(0, 0, 128));
        for (one, other) in (0..=255).step_by(5).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            let other = RgbColor(other, other, other);
            assert!(contrast(readable(RgbColor(one, 128, 255 - one), other), other) >= 4.5);
        }
    }
}
