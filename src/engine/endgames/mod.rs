//! Endgame tables: the result of perfect play on boards with few pieces, and up to six its length.

mod audit;
mod board;
mod builder;
mod error;
mod file;
mod folder;
mod index;
mod material;
mod pages;
mod results;
mod solve;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

pub use audit::{Totals, random_board};
pub use board::TableBoard;
#[cfg(any(test, feature = "train"))]
pub use board::{CellSet, Grid, Pieces};
pub use builder::QUICK_BYTES;
pub use error::TableError;
pub use file::{file_len, finish_writing};
pub use folder::{Patience, TableFolder};
pub use material::{Force, MAX_PIECES, Material};
pub use pages::PageCache;
pub use results::{MAX_RESULT_PIECES, Slice};
pub use solve::memory_to_solve;
pub use tables::{AUTOMATIC_PIECES, Tables};
pub use verdict::{Prospect, Verdict};
