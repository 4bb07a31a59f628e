//! What a move did, worked out from what changed on the board.

use crate::game::{AnyBoard, Move, Piece, Role, Square};
use crate::history::History;
use crate::record::Game;
use crate::sort::StableSort;

pub struct Effects<'a> {
    pub before: &'a dyn AnyBoard,
    pub played: Move,
    pub piece: Piece,
    /// In the order in which they were taken.
    pub taken: Vec<(Square, Piece)>,
    /// Another piece that moved, and where to.
    pub partner: Option<(Square, Piece)>,
    pub becomes: Option<Role>,
    pub gives_check: bool,
}

impl<'a> Effects<'a> {
    pub fn of_last(game: &'a Game) -> Option<Self> {
        Self::of(game.history(), game.last_move()?.1)
    }

    /// Those of the move that led to a history's last board, unless that was a pass.
    pub fn of(history: &'a History, played: Move) -> Option<Self> {
        let before = history.board_at(history.ply().checked_sub(1).filter(|_| !played.is_pass())?);
        let after = history.board();
        let piece = before.piece_at(played.from())?;
        let arrived = after.piece_at(played.to())?;
        let changed = || {
            before
                .geometry()
                .squares()
                .filter(|&at| before.piece_at(at) != after.piece_at(at))
        };
        let victim = |at| {
            Some((
                at,
                before
                    .piece_at(at)
                    .filter(|victim| victim.side != piece.side)?,
            ))
        };
        let mut taken: Vec<_> = changed().filter_map(victim).collect();
        taken.stable_sort_by_key(|&(at, _)| passing(played, at));
        Some(Self {
            before,
            played,
            piece,
            taken,
            partner: changed()
                .filter(|&at| at != played.to())
                .find_map(|at| Some((at, after.piece_at(at)?))),
            becomes: (arrived.role != piece.role).then_some(arrived.role),
            gives_check: after.check().is_some(),
        })
    }
}

/// On which leg a capture passes over a square, and how far along it.
fn passing(played: Move, square: Square) -> Option<(usize, u8)> {
    played
        .route()
        .windows(2)
        .enumerate()
        .find_map(|(nth, leg)| {
            let (files, ranks) = leg[0].delta_to(square);
            let (whole_files, whole_ranks) = leg[0].delta_to(leg[1]);
            let steps = ranks.abs();
            let is_on_the_way =
                (files, ranks) == (steps * whole_files.signum(), steps * whole_ranks.signum());
            (is_on_the_way && steps < whole_ranks.abs()).then_some((nth, steps.unsigned_abs()))
        })
}
