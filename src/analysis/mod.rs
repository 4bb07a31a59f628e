//! The engine as a teacher: hints, the coach's warnings, reviews and exercises.

mod checkers_judge;
mod chess_judge;
mod judge;
mod mistake;
mod practice;
mod review;
mod trade;

pub use judge::Judge;
pub use mistake::Mistake;
pub use practice::{Difficulty, Ending, Exercise, Lesson, PracticeError};
pub use review::{LONGEST_REVIEW, Review};
