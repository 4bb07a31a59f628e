//! Endgame tables: the result of perfect play, and its exact length, for boards with few pieces.

mod audit;
mod file;
mod index;
mod material;
mod solve;
mod tables;
mod verdict;

pub use audit::Totals;
pub use file::file_len;
pub use material::{MAX_PIECES, Material};
pub use tables::{AUTOMATIC_PIECES, TableError, Tables};
pub use verdict::Verdict;
