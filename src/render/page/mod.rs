//! A game as HTML: the components that the review page and the served game share.
//!
//! Nothing here has a `style` attribute, which a strict content security policy forbids.

mod boards;
mod chart;
mod keyboard;
#[cfg(feature = "web")]
pub(crate) mod live;
mod moves;
#[cfg(feature = "web")]
pub(crate) mod palette;
mod review;

#[cfg(feature = "web")]
pub(crate) use review::Serving;
pub(crate) use review::review_page;

/// The colours, boards and keyboard of every page.
pub(crate) const COMPONENTS_CSS: &str = include_str!("components.css");
