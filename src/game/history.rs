//! A line of play in any game, which undo and redo move along.

use super::{Board, DrawRule, Game, Move, MoveError, Rules};

/// What a board needs for a [`History`] of it.
pub trait Playable: Board + Clone + Send + Sync + 'static {
    /// A move in the game's own compact form, so that a long game stays small.
    type Move: Copy + Send + Sync;

    /// The game's own form of a move, if it is legal.
    fn accept(&self, played: Move) -> Option<Self::Move>;
    fn present(&self, played: Self::Move) -> Move;
    fn next(&self, played: Self::Move) -> Self;
    /// The draw that `rules` give for a game that has passed through `boards`.
    fn draw_rule(boards: &[Self], rules: Rules) -> Option<DrawRule>;
}

#[derive(Clone)]
pub struct History<B: Playable> {
    /// One more than there are moves.
    boards: Vec<B>,
    moves: Vec<B::Move>,
    ply: usize,
}

impl<B: Playable> History<B> {
    pub fn new(start: B) -> Self {
        Self {
            boards: vec![start],
            moves: Vec::new(),
            ply: 0,
        }
    }

    /// The boards from the start to the current one.
    pub fn boards(&self) -> &[B] {
        &self.boards[..=self.ply]
    }

    /// The moves that lead to the current board.
    pub fn moves(&self) -> &[B::Move] {
        &self.moves[..self.ply]
    }

    pub fn current(&self) -> &B {
        &self.boards[self.ply]
    }

    /// Makes one of the current board's own legal moves.
    pub fn push(&mut self, played: B::Move) {
        self.truncate();
        self.boards.push(self.current().next(played));
        self.moves.push(played);
        self.ply += 1;
    }
}

impl<B: Playable> Game for History<B> {
    fn board_at(&self, ply: usize) -> &dyn Board {
        &self.boards[ply.min(self.last_ply())]
    }

    fn move_at(&self, ply: usize) -> Option<Move> {
        self.moves
            .get(ply)
            .map(|&played| self.boards[ply].present(played))
    }

    fn ply(&self) -> usize {
        self.ply
    }

    fn last_ply(&self) -> usize {
        self.moves.len()
    }

    fn seek(&mut self, ply: usize) {
        self.ply = ply.min(self.last_ply());
    }

    fn play(&mut self, played: Move) -> Result<(), MoveError> {
        self.push(self.current().accept(played).ok_or(MoveError::Illegal)?);
        Ok(())
    }

    fn truncate(&mut self) {
        self.boards.truncate(self.ply + 1);
        self.moves.truncate(self.ply);
    }

    fn draw_rule(&self, rules: Rules) -> Option<DrawRule> {
        B::draw_rule(self.boards(), rules)
    }

    fn duplicate(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

impl dyn Game {
    /// The game in its own terms, if it is played on boards of type `B`.
    pub fn history<B: Playable>(&self) -> Option<&History<B>> {
        (self as &dyn std::any::Any).downcast_ref()
    }
}
