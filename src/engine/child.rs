//! How the gentlest level plays: it takes what is offered, heads for a crown, and seldom looks out.

use fastrand::Rng;

use crate::checkers::{Board, Cell, Move};
use crate::game::Side;

/// How often it looks whether the piece that it moves can be jumped.
const CHANCE_OF_CARE: f64 = 0.2;
/// The most that chance adds to a move's appeal.
const FANCY: i32 = 8;

/// Nothing, if there is no move.
pub fn choose(board: &Board, seed: u64) -> Option<Move> {
    let mut rng = Rng::with_seed(seed);
    let is_careful = rng.f64() < CHANCE_OF_CARE;
    board.moves().into_iter().max_by_key(|&next| {
        let is_rash = is_careful && can_be_jumped(&board.after(next), next.to());
        appeal(board, next) - 12 * i32::from(is_rash) + rng.i32(0..=FANCY)
    })
}

fn appeal(board: &Board, next: Move) -> i32 {
    let spoils = 100 * next.captured().len() as i32;
    if board.kings().contains(next.from()) {
        // A king goes after the nearest enemy.
        let distance = |from: Cell| {
            board
                .enemy()
                .into_iter()
                .map(|prey| steps_between(from, prey))
                .min()
                .unwrap_or(0)
        };
        return spoils + 3 + 3 * (distance(next.from()) - distance(next.to()));
    }
    let rank = i32::from(next.to().square().rank());
    match if board.turn() == Side::First {
        rank
    } else {
        7 - rank
    } {
        7 => spoils + 30,
        progress => spoils + 2 * progress,
    }
}

fn steps_between(one: Cell, other: Cell) -> i32 {
    let (one, other) = (one.square(), other.square());
    one.file()
        .abs_diff(other.file())
        .max(one.rank().abs_diff(other.rank()))
        .into()
}

fn can_be_jumped(board: &Board, piece: Cell) -> bool {
    board.must_jump()
        && board
            .moves()
            .iter()
            .any(|jump| jump.captured().contains(piece))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Notation, Rules};

    /// How many times in a hundred it makes a move.
    fn share(fen: &str, wanted: &str) -> usize {
        let (board, _) = Board::from_fen(fen, Rules::Casual).unwrap();
        (0..100)
            .filter(|&seed| choose(&board, seed).unwrap().spell(Notation::Numeric) == wanted)
            .count()
    }

    #[test]
    fn it_takes_all_that_it_can_and_crowns_when_it_can() {
        assert_eq!(share("B:W10,19,23,28:B6,8,16", "6x15x24"), 100);
        assert_eq!(share("B:W20,24,29:B1,2,3,28", "28-32"), 100);
        assert_eq!(share("W:W5,30,31,32:B4,9,13", "5-1"), 100);
    }

    #[test]
    fn it_mostly_pushes_its_leading_man_on() {
        assert!(share("B:W28,31,32:B1,2,3,21", "21-25") > 80);
    }
}
