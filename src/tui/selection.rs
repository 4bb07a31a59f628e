//! A move being put together square by square. It only narrows the list of legal moves.

use crate::game::{Board, Move, Square};

/// The selected piece's square, then those that it has been sent through.
#[derive(Default)]
pub struct Selection(pub Vec<Square>);

/// What picking a square led to.
pub enum Pick {
    Selected,
    Cancelled,
    /// The piece has landed, and can go further.
    PartWay {
        may_stop: bool,
    },
    /// The moves with this whole route: more than one if there is a promotion to choose.
    Finished(Vec<Move>),
    /// No move starts on the square.
    Stuck,
    /// The selected piece cannot go there; this is the route that was tried.
    Astray(Vec<Square>),
}

impl Selection {
    /// The squares that the piece can land on next.
    pub fn targets(&self, board: &dyn Board) -> Vec<Square> {
        let onward = board
            .legal_moves()
            .into_iter()
            .filter(|legal| !self.0.is_empty() && legal.route().starts_with(&self.0));
        onward
            .filter_map(|legal| legal.route().get(self.0.len()).copied())
            .collect()
    }

    /// The moves that end where the piece now is.
    pub fn finished(&self, board: &dyn Board) -> Vec<Move> {
        board
            .legal_moves()
            .into_iter()
            .filter(|legal| legal.route() == self.0)
            .collect()
    }

    pub fn pick(&mut self, board: &dyn Board, square: Square) -> Pick {
        let is_part_way = self.0.len() > 1;
        if self.targets(board).contains(&square) {
            self.0.push(square);
            let finished = self.finished(board);
            return if self.targets(board).is_empty() {
                Pick::Finished(finished)
            } else {
                Pick::PartWay {
                    may_stop: !finished.is_empty(),
                }
            };
        }
        if self.0.last() == Some(&square) {
            let finished = self.finished(board);
            if is_part_way {
                return if finished.is_empty() {
                    Pick::Astray(self.0.clone())
                } else {
                    Pick::Finished(finished)
                };
            }
            self.0.clear();
            return Pick::Cancelled;
        }
        let is_own = board
            .piece_at(square)
            .is_some_and(|piece| piece.side == board.turn());
        if is_part_way || !(is_own || self.0.is_empty()) {
            return Pick::Astray([&self.0[..], &[square]].concat());
        }
        self.0 = vec![square];
        if self.targets(board).is_empty() {
            self.0.clear();
            return Pick::Stuck;
        }
        Pick::Selected
    }
}
