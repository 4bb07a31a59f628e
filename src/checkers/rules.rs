//! The rules of checkers, in the terms of any game.

use super::draws::standard_draw;
use super::{Cell, CheckersBoard, CheckersMove};
use crate::game::{
    self, DrawRule, Draws, Geometry, Outcome, Piece, Role, Rules, Side, Square, Variant,
};
use crate::sort::StableSort;

impl game::Board for CheckersBoard {
    fn variant(&self) -> Variant {
        Variant {
            second_colour: self.second_colour,
            ..Variant::checkers(self.rules())
        }
    }

    fn geometry(&self) -> &'static Geometry {
        &Geometry::CHECKERS
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        Self::turn(self)
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        let cell = Cell::at(square).filter(|&cell| self.occupied().contains(cell))?;
        Some(self.occupant(cell))
    }

    fn for_each_piece(&self, visit: &mut dyn FnMut(Square, Piece)) {
        for cell in self.occupied() {
            visit(cell.square(), self.occupant(cell));
        }
    }

    fn legal_moves(&self) -> Vec<game::Move> {
        let mut moves: Vec<_> = self
            .moves()
            .into_iter()
            .map(CheckersMove::general)
            .collect();
        moves.stable_sort();
        moves
    }

    fn compelled(&self) -> Vec<Square> {
        self.jumpers().into_iter().map(Cell::square).collect()
    }

    fn check(&self) -> Option<Square> {
        None
    }

    fn outcome(&self) -> Option<Outcome> {
        let have_pieces = [self.own(), self.enemy()].map(|pieces| !pieces.is_empty());
        Outcome::of_draughts(self.turn(), have_pieces, self.has_move())
    }

    fn next(&self, played: game::Move) -> Option<Self> {
        self.accept(played).map(|legal| self.after(legal))
    }

    fn draw_rule(boards: &[Self], draws: Draws) -> Option<DrawRule> {
        if draws == Draws::ByTheRules && boards.last()?.rules() == Rules::Casual {
            return None;
        }
        standard_draw(boards).map(DrawRule::Automatic)
    }
}

impl CheckersBoard {
    fn occupant(&self, cell: Cell) -> Piece {
        Piece {
            side: if self.own().contains(cell) {
                self.turn()
            } else {
                !self.turn()
            },
            role: if self.kings().contains(cell) {
                Role::Crowned
            } else {
                Role::Man
            },
        }
    }

    /// The generator's own form of a move, if it is legal.
    pub fn accept(&self, played: game::Move) -> Option<CheckersMove> {
        let mut found = None;
        self.for_each_move_from(Cell::at(played.from())?, |legal| {
            if legal.to().square() == played.to()
                && (!legal.is_jump() && played.route().len() == 2 || legal.general() == played)
            {
                found = Some(legal);
            }
        });
        found
    }
}

impl CheckersMove {
    /// The move in the form that every game shares.
    pub fn general(self) -> game::Move {
        if self.captured().len() < 2 {
            return game::Move::direct(self.from().square(), self.to().square());
        }
        game::Move::new(
            self.from().square(),
            self.route().iter().skip(1).map(|cell| cell.square()),
        )
    }
}
