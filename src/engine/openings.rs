//! Openings, which keep the games of a match from repeating one another.

use std::collections::HashSet;

use super::network::Network;
use super::{Engine, Limits, Request};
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

/// Some random moves that leave the sides level in pieces, and one of them about as likely to win as
/// to draw. From there a stronger player shows it far sooner than from a balanced board.
pub fn lopsided_opening(rules: Rules, seed: u64) -> Vec<Move> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut engine = Engine::with_network(Network::embedded(), 1 << 16, 1);
    loop {
        let (mut board, mut line, plies) = (Board::start(rules), Vec::new(), rng.usize(4..=10));
        while (line.len() < plies || board.must_jump())
            && let Some(next) = rng.choice(board.moves())
        {
            board = board.after(next);
            line.push(next);
        }
        let mut lead = |nodes| {
            let report = engine.search(Request::new(&[board], Limits::nodes(nodes)), &mut |_| ());
            report.map_or(0.0, |report| report.score.in_men().abs())
        };
        // A glance rules out most boards.
        if board.own().len() == board.enemy().len()
            && (0.05..0.6).contains(&lead(300))
            && (0.15..0.35).contains(&lead(4000))
        {
            return line;
        }
    }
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
