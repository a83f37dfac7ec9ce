//! A game as HTML: the components that the review page and the served game share.
//!
//! Nothing here has a `style` attribute, which a strict content security policy forbids.

mod boards;
mod chart;
mod keyboard;
pub mod live;
mod moves;
pub mod palette;
mod practice;
mod review;

use maud::{Markup, html};

pub use chart::line_sample;
pub use review::{FILE_POLICY, Serving, review_page};

/// The colours, boards and keyboard of every page.
pub const COMPONENTS_CSS: &str = concat!(include_str!("components.css"), include_str!("pegs.css"));

/// Names the command that wrote a page, which may then write over it.
pub fn generator(command: &str) -> Markup {
    html! { meta name="generator" content={ "polydle " (command) }; }
}

/// The whole page that `command` writes. `policy` is for a page that no server sends.
pub fn document(
    command: &str,
    title: &str,
    policy: Option<&str>,
    [head, body]: [Markup; 2],
) -> String {
    let page = html! {
        (maud::DOCTYPE)
        html lang="en" {
            head {
                (generator(command))
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                @if let Some(policy) = policy { meta http-equiv="Content-Security-Policy" content=(policy); }
                link rel="icon" href="data:,";
                title { (title) }
                (head)
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}
