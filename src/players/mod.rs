//! What can take a seat, besides someone at the keyboard.

mod computer;
pub mod hub;
mod outside;
mod player;

pub use computer::Computer;
pub use outside::Outside;
pub use player::{Choice, Fault, Orders, Player, Turn};
