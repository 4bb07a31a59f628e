//! The engine as a teacher: hints, the coach's warnings and reviews.

mod checkers_judge;
mod chess_judge;
mod judge;
mod mistake;
mod review;
mod trade;

pub use judge::Judge;
pub use mistake::Mistake;
pub use review::{LONGEST_REVIEW, Review};
