//! The bar charts of the arena's page.

use maud::{Markup, html};

use super::statistics::Sample;
use super::summary::games;
use polydle_core::text::thousands;

const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 150.0;
const TOP: f64 = 16.0;
const FLOOR: f64 = HEIGHT - 22.0;
/// More values than this share bars.
const MAX_BARS: i64 = 80;
const MAX_LABELS: usize = 12;

pub(super) struct Bar {
    pub label: String,
    pub games: u64,
    /// A class that colours it.
    pub tone: Option<&'static str>,
}

/// The bars for the values of `sample`, from `low` to `high`. `describe` gives a value's label and tone.
pub(super) fn bars(
    sample: &Sample,
    (low, high): (i64, i64),
    describe: impl Fn(i64) -> (String, Option<&'static str>),
) -> Vec<Bar> {
    // An odd step keeps a round value, such as no difference, in the middle of its bar.
    let step = ((high - low) / MAX_BARS + 1) | 1;
    let place = |value: i64| (value + step / 2).div_euclid(step);
    let bar = |at| {
        let (label, tone) = describe(at * step);
        let within = sample.counts().filter(|&(value, _)| place(value) == at);
        Bar { label, tone, games: within.map(|(_, games)| games).sum() }
    };
    (place(low)..=place(high)).map(bar).collect()
}

/// A bar of `most` games fills the height, so that charts beside each other can share a scale.
pub(super) fn chart(bars: &[Bar], most: u64, title: &str) -> Markup {
    let slot = WIDTH / bars.len() as f64;
    let every = bars.len().div_ceil(MAX_LABELS);
    let anchor = bars.iter().position(|bar| bar.label == "0").unwrap_or(bars.len() - 1);
    let tallest = (0..bars.len()).max_by_key(|&place| bars[place].games);
    let is_inside = |x: f64| (8.0..WIDTH - 8.0).contains(&x);
    let round = |length: f64| (length * 10.0).round() / 10.0;
    let spoken =
        bars.iter().filter(|bar| bar.games > 0).map(|it| format!("{}: {}", it.label, it.games));
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img"
            aria-label={ (title) ". " (spoken.collect::<Vec<_>>().join(", ")) } {
            line x1="0" x2=(WIDTH) y1=(FLOOR) y2=(FLOOR) {}
            @for (place, bar) in bars.iter().enumerate() {
                @let middle = round(slot * (place as f64 + 0.5));
                @let width = round((slot * 0.8).min(56.0));
                @let height = round(((FLOOR - TOP) * bar.games as f64 / most as f64).max(1.0));
                @if bar.games > 0 {
                    rect class=[bar.tone] x=(round(middle - width / 2.0)) y=(round(FLOOR - height))
                        width=(width) height=(height) { title { (bar.label) ": " (games(bar.games)) } }
                    @if every == 1 || Some(place) == tallest { text x=(middle.clamp(16.0, WIDTH - 16.0)) y=(round(FLOOR - height - 4.0)) { (thousands(bar.games)) } }
                }
                @if place % every == anchor % every && is_inside(middle) {
                    text .value x=(middle) y=(HEIGHT - 6.0) { (bar.label) }
                }
            }
        }
    }
}
