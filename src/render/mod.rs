//! Boards and events as text: plain for pipes, painted for terminals, or in words.

pub mod advice;
pub mod answers;
mod canvas;
mod chart;
pub mod friend;
pub mod help;
mod layout;
mod letters;
mod look;
pub mod moves;
mod paint;
pub mod palette;
pub mod plain;
mod scene;
mod shapes;
mod small_art;
mod sprites;
pub mod status;
#[cfg(test)]
mod tests;
pub mod words;

pub use layout::Layout;
pub use letters::symbol;
pub use look::Look;
pub use scene::{Scene, losses};
