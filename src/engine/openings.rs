//! The three-move openings, which keep the games of a match from repeating one another.

use std::collections::HashSet;

use crate::checkers::{Board, Move};
use crate::game::Rules;

const PLIES: usize = 3;
/// A man that cannot be won back in so many moves, forced jumps aside, is lost outright.
const RECOVERY_PLIES: u8 = 4;

/// One way to each distinct board after three plies, less those that lose material.
pub fn three_move_openings(rules: Rules) -> Vec<Vec<Move>> {
    let mut openings = vec![(Board::start(rules), Vec::new())];
    for _ in 0..PLIES {
        let (mut seen, mut longer) = (HashSet::new(), Vec::new());
        for (board, line) in &openings {
            let mut moves = board.moves();
            moves.sort_by_key(|next| next.numbers());
            moves.retain(|next| seen.insert(board.after(*next)));
            longer.extend(
                moves
                    .iter()
                    .map(|&next| (board.after(next), [line, &[next][..]].concat())),
            );
        }
        openings = longer;
    }
    openings.retain(|(board, _)| lead_in_pieces(board, RECOVERY_PLIES) == 0);
    openings.into_iter().map(|(_, line)| line).collect()
}

/// The mover's lead after best play for material alone, which keeps the list free of the weights.
fn lead_in_pieces(board: &Board, plies: u8) -> i32 {
    let lead = board.own().len() as i32 - board.enemy().len() as i32;
    if plies == 0 && !board.must_jump() {
        return lead;
    }
    let left = if board.must_jump() { plies } else { plies - 1 };
    board
        .moves()
        .iter()
        .map(|&next| -lead_in_pieces(&board.after(next), left))
        .max()
        .unwrap_or(lead)
}
