//! Judges chess moves, through an outside engine.

use std::sync::atomic::AtomicBool;

use super::judge::{Judge, Judgement};
use super::mistake::{Mistake, Standing, is_mistake};
use super::trade::Trade;
use crate::chess::Board;
use crate::engine::Score;
use crate::game::{Board as _, DrawRule, Draws, Move, Outcome};
use crate::players::{Fault, UciEngine};
use crate::trail::{PLIES_REMEMBERED, Trail};

const HINT_NODES: u64 = 1_000_000;
const JUDGING_NODES: u64 = 150_000;

impl Judge for UciEngine {
    fn hint(&mut self, trail: &Trail, stop: &AtomicBool) -> Result<Move, Fault> {
        Ok(self
            .study(trail.chess().ok_or(Fault::NoMove)?, HINT_NODES, stop)?
            .0)
    }

    fn judge(
        &mut self,
        trail: &Trail,
        ply: usize,
        played: Move,
        stop: &AtomicBool,
    ) -> Result<Option<Judgement>, Fault> {
        let boards = trail
            .chess()
            .and_then(|boards| boards.get(ply.saturating_sub(PLIES_REMEMBERED)..=ply));
        let Some(boards @ [.., board]) = boards.filter(|_| !played.is_pass()) else {
            return Ok(None);
        };
        let (better, opinion) = self.study(boards, JUDGING_NODES, stop)?;
        let hoped = estimate(opinion.score.ok_or(Fault::NoScore)?);
        if better == played {
            return Ok(Some(Judgement {
                standing: hoped,
                mistake: None,
            }));
        }
        let (after, actual) = sequel(self, boards, played, stop)?;
        let mut mistake = None;
        if is_mistake(hoped, after) {
            // The best move gets the same undivided search, so that like is compared with like.
            let (before, best) = sequel(self, boards, better, stop)?;
            mistake = is_mistake(before, after).then(|| Mistake {
                played,
                better,
                before,
                after,
                trade: Trade::in_chess(board, &best, &actual),
            });
        }
        Ok(Some(Judgement {
            standing: after,
            mistake,
        }))
    }
}

const fn estimate(score: Score) -> Standing {
    Standing {
        score,
        is_certain: false,
    }
}

/// How the mover stands after a move, and the line that starts with it. The board after the move
/// is searched, since not every engine can be held to one move.
fn sequel(
    engine: &mut UciEngine,
    boards: &[Board],
    played: Move,
    stop: &AtomicBool,
) -> Result<(Standing, Vec<Move>), Fault> {
    let next = boards
        .last()
        .and_then(|board| board.next(played))
        .ok_or(Fault::NoMove)?;
    let outcome = next.outcome();
    let boards = [boards, &[next]].concat();
    let is_drawn = matches!(
        Board::draw_rule(&boards, Draws::ByTheRules),
        Some(DrawRule::Automatic(_))
    );
    let score = match outcome {
        Some(Outcome::Win(..)) => -Score::loss_in(1),
        _ if outcome.is_some() || is_drawn => Score::DRAW,
        _ => {
            let (_, reply) = engine.study(&boards, JUDGING_NODES, stop)?;
            let score = -reply.score.ok_or(Fault::NoScore)?.delayed(1);
            return Ok((estimate(score), [vec![played], reply.line].concat()));
        }
    };
    Ok((
        Standing {
            score,
            is_certain: true,
        },
        vec![played],
    ))
}
