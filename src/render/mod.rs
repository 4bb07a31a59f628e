//! A board as text: plain for pipes, painted for terminals, or in words.

mod canvas;
pub mod chart;
mod paint;
pub mod palette;
pub mod plain;
mod scene;
mod shapes;
mod sprites;
pub mod words;

pub use paint::{Layout, symbol};
pub use scene::{Scene, losses};

/// What the output can show. It is decided once, at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
}
