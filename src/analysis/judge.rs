//! What is asked of whoever judges a game's moves.

use std::sync::atomic::AtomicBool;

use super::mistake::{Mistake, Standing};
use crate::game::Move;
use crate::players::Fault;
use crate::trail::Trail;

#[derive(Clone, Debug)]
pub struct Judgement {
    /// How the mover stands after the move.
    pub standing: Standing,
    pub mistake: Option<Mistake>,
}

pub trait Judge: Send {
    /// The best move on a trail's last board.
    fn hint(&mut self, trail: &Trail, stop: &AtomicBool) -> Result<Move, Fault>;

    /// Judges the move that a trail has after so many plies. A forced move is never a mistake.
    fn judge(
        &mut self,
        trail: &Trail,
        ply: usize,
        played: Move,
        stop: &AtomicBool,
    ) -> Result<Option<Judgement>, Fault>;

    /// What is wrong with the move that led to a trail's last board, if it changed the result.
    fn coach(
        &mut self,
        trail: &Trail,
        played: Move,
        stop: &AtomicBool,
    ) -> Result<Option<Mistake>, Fault> {
        let judgement = self.judge(trail, trail.ply().saturating_sub(1), played, stop)?;
        Ok(judgement
            .and_then(|judgement| judgement.mistake)
            .filter(Mistake::is_decisive))
    }
}
