//! Result tables: win, loss or draw without a distance, for boards too many to have a byte each.
//!
//! One side's pieces pick a row of bits and the other side's a lane in it, so one move is tried against
//! all the enemy's placements at once. Each [`Slice`] asks only whether its attacker wins.

mod jumps;
mod lanes;
mod packing;
mod placement;
mod placement_set;
mod plane;
mod runs;
mod slice;
mod solve;
mod store;
#[cfg(test)]
mod tests;
mod tile;

pub use slice::{MAX_RESULT_PIECES, Slice};
pub use store::Results;
