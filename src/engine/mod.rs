//! The computer's draughts: search, evaluation, levels and endgame tables.

pub mod book;
mod child;
pub mod endgames;
mod lazy_engine;
mod level;
mod network;
mod openings;
mod perfect;
mod prover;
mod score;
mod search;
mod searchable;
mod skill;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "train"))]
#[cfg_attr(not(feature = "train"), allow(dead_code))]
pub mod train;

pub use lazy_engine::{LazyEngine, Resources};
pub use level::Level;
pub use openings::{lopsided_opening, three_move_openings};
pub use score::Score;
pub use search::{Engine, Handicap, Limits, MAX_DEPTH, Report, Request};
pub use searchable::Searchable;
pub use skill::Skill;
