//! Openings, which keep the games of a match from repeating one another.

use std::collections::HashSet;

use super::network::{Family, Network};
use super::{Engine, Limits, Request, Searchable};
use crate::game::{Move, Rules};
use crate::sort::StableSort;
use crate::{checkers, draughts};

const PLIES: usize = 3;
/// A man that cannot be won back in so many moves, forced jumps aside, is lost outright.
const RECOVERY_PLIES: u8 = 4;

/// One way to each distinct board after three plies, less those that lose material.
pub fn three_move_openings(rules: Rules) -> Vec<Vec<Move>> {
    if rules.is_described() {
        three_moves::<draughts::DraughtsBoard>(rules)
    } else {
        three_moves::<checkers::CheckersBoard>(rules)
    }
}

fn three_moves<B: Searchable>(rules: Rules) -> Vec<Vec<Move>> {
    let mut openings = vec![(B::start(rules), Vec::new())];
    for _ in 0..PLIES {
        let mut seen = HashSet::new();
        let mut longer = Vec::new();
        for (board, line) in &openings {
            let mut moves = board.moves();
            let number = |square| board.geometry().number(square);
            moves.stable_sort_by_key(|&next| {
                let played = board.general(next);
                played
                    .route()
                    .iter()
                    .copied()
                    .map(number)
                    .collect::<Vec<_>>()
            });
            moves.retain(|next| seen.insert(board.after(*next)));
            longer.extend(
                moves
                    .iter()
                    .map(|&next| (board.after(next), [line, &[next][..]].concat())),
            );
        }
        openings = longer;
    }
    openings.retain(|(board, _)| lead_in_pieces(board, RECOVERY_PLIES, -1, 1) == 0);
    openings
        .iter()
        .map(|(_, line)| B::start(rules).general_line(line))
        .collect()
}

/// Some random moves that leave the sides level in pieces, and one of them about as likely to win as
/// to draw. From there a stronger player shows it far sooner than from a balanced board.
pub fn lopsided_opening(rules: Rules, seed: u64) -> Vec<Move> {
    if rules.is_described() {
        lopsided::<draughts::DraughtsBoard>(rules, seed)
    } else {
        lopsided::<checkers::CheckersBoard>(rules, seed)
    }
}

fn lopsided<B: Searchable>(rules: Rules, seed: u64) -> Vec<Move> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut engine = Engine::with_network(Network::embedded(Family::of(rules)), 1 << 16, 1);
    loop {
        let mut board = B::start(rules);
        let mut line = Vec::new();
        let plies = rng.usize(4..=10);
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
        if lead_now(&board) == 0
            && (0.05..0.6).contains(&lead(300))
            && (0.15..0.35).contains(&lead(4000))
        {
            return B::start(rules).general_line(&line);
        }
    }
}

fn lead_now(board: &impl Searchable) -> i32 {
    let [own, enemy] = board.forces();
    own as i32 - enemy as i32
}

/// The mover's lead after best play for material alone, which keeps the list free of the weights.
/// A lead outside the window is given as its nearer end.
fn lead_in_pieces<B: Searchable>(board: &B, plies: u8, mut least: i32, most: i32) -> i32 {
    let must_jump = board.must_jump();
    if plies == 0 && !must_jump {
        return lead_now(board).clamp(least, most);
    }
    let moves = board.moves();
    if moves.is_empty() {
        return lead_now(board).clamp(least, most);
    }
    let left = if must_jump { plies } else { plies - 1 };
    for &next in &moves {
        least = least.max(-lead_in_pieces(&board.after(next), left, -most, -least));
        if least >= most {
            break;
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimax<B: Searchable>(board: &B, plies: u8) -> i32 {
        let left = if board.must_jump() {
            Some(plies)
        } else {
            plies.checked_sub(1)
        };
        let replies = left.and_then(|left| {
            board
                .moves()
                .iter()
                .map(|&next| -minimax(&board.after(next), left))
                .max()
        });
        replies.unwrap_or(lead_now(board))
    }

    #[test]
    fn the_pruned_count_of_material_is_that_of_trying_every_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut board = checkers::CheckersBoard::start(Rules::Standard);
            for _ in 0..80 {
                assert_eq!(
                    lead_in_pieces(&board, 3, -1, 1),
                    minimax(&board, 3).clamp(-1, 1)
                );
                board = rng
                    .choice(board.moves())
                    .map_or(board, |next| board.after(next));
            }
        }
    }
}
