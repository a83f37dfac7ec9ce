//! Everything that people look at: values in, text out.
//!
//! A [`Painter`] joins a theme to a terminal's colour depth, and the files here each give it one
//! thing to draw. Lines come back with their escape sequences in them and without line ends.

mod aids;
mod bands;
pub(crate) mod coach;
mod depth;
mod frame;
pub(crate) mod guide;
mod hint;
mod key_shape;
mod keyboard;
mod keys;
mod knowledge;
mod layout;
mod line;
pub(crate) mod page;
mod painter;
mod panel;
pub(crate) mod reasons;
mod result;
mod review;
pub(crate) mod review_json;
mod rival;
mod screen;
mod share;
mod spoken;
mod status;
pub(crate) mod summary;
#[cfg(test)]
mod tests;
mod tiles;
mod title;
mod transcript;

pub(crate) use depth::{Depth, is_dumb};
pub(crate) use frame::{Frame, Live, Size};
pub(crate) use hint::{hint, offer, risk};
pub(crate) use layout::Layout;
pub(crate) use painter::{Painter, Tone};
pub(crate) use result::clock;
pub(crate) use rival::Rival;
pub(crate) use screen::Placing;
pub(crate) use title::{Title, capitalized};
