//! Judges chess moves, through an outside engine.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::judge::{Judge, Judgement, Line};
use super::mistake::{Mistake, Standing, is_mistake, punishment};
use super::trade::Trade;
use crate::chess::ChessBoard;
use crate::engine::Score;
use crate::game::Move;
use crate::history::{History, PLIES_REMEMBERED};
use crate::players::{Assessment, Fault, UciEngine};
use crate::sort::StableSort;

const HINT_NODES: u64 = 1_000_000;
const JUDGING_NODES: u64 = 150_000;

/// An outside engine's nodes take several times as long as ours.
const NODES_TO_ONE: u64 = 4;

impl Judge for UciEngine {
    fn colleague(&self) -> Box<dyn Judge> {
        Box::new(self.single())
    }

    fn lines(
        &mut self,
        history: &History,
        count: usize,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Line>, Fault> {
        let nodes = nodes * count as u64 / NODES_TO_ONE;
        lines_of(self.study_lines(remembered(history)?, count, nodes, stop)?)
    }

    fn lines_in(
        &mut self,
        history: &History,
        count: usize,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Vec<Line>, Fault> {
        lines_of(self.study_for(remembered(history)?, count, time, stop)?)
    }

    fn hint(&mut self, history: &History, stop: &AtomicBool) -> Result<Vec<Move>, Fault> {
        Ok(self
            .study(history.chess().ok_or(Fault::NoMove)?, HINT_NODES, stop)?
            .1
            .line)
    }

    fn judge(
        &mut self,
        history: &History,
        ply: usize,
        played: Move,
        stop: &AtomicBool,
    ) -> Result<Option<Judgement>, Fault> {
        let boards = history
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
        let recent = history.part(ply.saturating_sub(PLIES_REMEMBERED), ply);
        let actual = self.weigh(&recent, played, NODES_TO_ONE * JUDGING_NODES, stop)?;
        let after = actual.standing;
        let mut mistake = None;
        if is_mistake(hoped, after) {
            // The best move gets the same undivided search, so that like is compared with like.
            let best = self.weigh(&recent, better, NODES_TO_ONE * JUDGING_NODES, stop)?;
            let before = best.standing;
            mistake = is_mistake(before, after)
                .then(|| Mistake {
                    played,
                    better,
                    before,
                    after,
                    trade: Trade::in_chess(board, &best.moves, &actual.moves),
                    punishment: punishment(&actual.moves),
                })
                .filter(Mistake::has_a_lesson);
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

fn remembered(history: &History) -> Result<&[ChessBoard], Fault> {
    let boards = history.chess().ok_or(Fault::NoMove)?;
    Ok(&boards[boards.len().saturating_sub(PLIES_REMEMBERED + 1)..])
}

fn lines_of(opinions: Vec<Assessment>) -> Result<Vec<Line>, Fault> {
    let line = |opinion: Assessment| {
        Ok(Line {
            standing: estimate(opinion.score.ok_or(Fault::NoScore)?),
            depth: opinion.depth,
            moves: opinion.line,
        })
    };
    // An engine that is stopped within a depth has some of its lines from the one before.
    let mut lines = opinions
        .into_iter()
        .map(line)
        .collect::<Result<Vec<_>, Fault>>()?;
    lines.stable_sort_by_key(|line| std::cmp::Reverse(line.standing.score));
    Ok(lines)
}
