//! The openings of English checkers: their names, and the three-move ballot.

mod ballot;
mod names;

pub use ballot::{Ballot, Deck, NoSuchBallot};
pub use names::reached;

use crate::game::{Move, Rules, Variant};
use crate::trail::Trail;

/// The boards and the moves of a line from the start, in the notation of books.
fn play(line: &str) -> Option<(Trail, Vec<Move>)> {
    let mut trail = Trail::start(Variant::checkers(Rules::Standard));
    let step = |text| {
        let played = trail.board().read_recorded(text).ok()?;
        trail.push(played).ok().map(|()| played)
    };
    let moves = line.split_whitespace().map(step).collect::<Option<_>>()?;
    Some((trail, moves))
}

fn key_of(line: &str) -> Option<u64> {
    play(line).map(|(trail, _)| trail.key_at(usize::MAX))
}
