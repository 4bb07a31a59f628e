//! A board as text: plain for pipes, painted for terminals, or in words.

mod canvas;
pub mod chart;
mod layout;
mod paint;
pub mod palette;
pub mod plain;
mod scene;
mod shapes;
mod small_art;
mod sprites;
pub mod words;

pub use layout::Layout;
pub use paint::symbol;
pub use scene::{Scene, losses};

/// What the output can show. It is decided once, at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
}
