//! The tests of the whole program, as one binary so that it is linked once.

mod catalog;
mod chats;
mod client;
mod engine;
mod lua;
mod manual;
mod play;
mod puzzles;
mod release;
mod replays;
mod screen;
mod solve;
mod support;
mod web;
mod wording;
