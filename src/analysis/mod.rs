//! The engine as a teacher: hints, the coach's warnings and reviews.

mod judge;
mod mistake;
mod review;

pub use judge::Judge;
pub use mistake::Mistake;
pub use review::{LONGEST_REVIEW, Review};
