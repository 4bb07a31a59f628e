//! The rules of chess, in the terms of any game.

use super::board::{side, square};
use super::{ChessBoard, endings};
use crate::game::{
    self, DrawRule, Draws, Geometry, Kind, Move, Outcome, Piece, Side, Square, Variant,
};
use crate::sort::StableSort;

impl game::Board for ChessBoard {
    fn variant(&self) -> Variant {
        Variant::new(Kind::Chess, self.rules)
    }

    fn geometry(&self) -> &'static Geometry {
        &Geometry::CHESS
    }

    fn turn(&self) -> Side {
        side(self.inner.side_to_move())
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.piece_on(square)
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> = self
            .moves()
            .into_iter()
            .map(|legal| self.to_ours(legal))
            .collect();
        moves.stable_sort();
        moves
    }

    fn compelled(&self) -> Vec<Square> {
        Vec::new()
    }

    fn check(&self) -> Option<Square> {
        (!self.inner.checkers().is_empty())
            .then(|| square(self.inner.king(self.inner.side_to_move())))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending()
    }

    fn can_win(&self, side: Side) -> bool {
        self.can_mate(side)
    }

    fn next(&self, played: Move) -> Option<Self> {
        if played.is_pass() {
            return self.passed();
        }
        self.accept(played).map(|legal| self.after(legal))
    }

    fn draw_rule(boards: &[Self], draws: Draws) -> Option<DrawRule> {
        endings::draw_rule(boards, draws)
    }
}
