//! The three-move openings, which keep the games of a match from repeating one another.

use std::collections::HashSet;

use crate::checkers::{Board, History};
use crate::game::Rules;

const PLIES: usize = 3;
/// A man that cannot be won back in so many moves, forced jumps aside, is lost outright.
const RECOVERY_PLIES: u8 = 4;

/// The distinct boards after three plies, each with one way to it, less those that lose material.
pub fn three_move_openings(rules: Rules) -> Vec<History> {
    let mut games = vec![History::new(Board::start(rules))];
    for _ in 0..PLIES {
        let mut seen = HashSet::new();
        let mut longer = Vec::new();
        for game in &games {
            let mut moves = game.current().moves();
            moves.sort_by_key(|next| next.numbers());
            for next in moves
                .into_iter()
                .filter(|&next| seen.insert(game.current().after(next)))
            {
                longer.push(game.clone());
                longer
                    .last_mut()
                    .into_iter()
                    .for_each(|game| game.push(next));
            }
        }
        games = longer;
    }
    games.retain(|game| lead_in_pieces(game.current(), RECOVERY_PLIES) == 0);
    games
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
