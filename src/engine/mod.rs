//! The computer's checkers: search, evaluation, levels and endgame tables.

pub mod endgames;
mod level;
mod network;
mod openings;
mod perfect;
mod player;
pub mod review;
mod score;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;

pub use level::Level;
pub use openings::three_move_openings;
pub use player::Style;
pub use score::Score;
pub use search::{Engine, Handicap, Limits, MAX_DEPTH, Report, Request};
