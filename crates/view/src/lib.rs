//! Everything that people look at: values in, text out.
//!
//! A [`Painter`] joins a theme to a terminal's colour depth, and the files here each give it one
//! thing to draw. Lines come back with their escape sequences in them and without line ends.

pub mod coach;
mod depth;
mod frame;
pub mod guide;
mod keyboard;
mod knowledge;
mod layout;
mod legend;
mod line;
pub mod notebook;
pub mod page;
mod painter;
mod panel;
pub mod prose;
pub mod reasons;
mod result;
pub mod review_json;
mod rival;
mod screen;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod theme;
mod tiles;
mod title;
mod transcript;

pub use depth::{Depth, is_dumb};
pub use frame::{Frame, Live, Size};
pub use layout::Layout;
pub use painter::{Painter, Tone};
pub use reasons::{hint, noun, offer, risk};
pub use result::clock;
pub use rival::Rival;
pub use screen::Placing;
pub use title::{Title, capitalized};
