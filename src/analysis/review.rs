//! Goes through a game on every core, and finds where it was lost.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::judge::Judgement;
use super::{Judge, Mistake};
use crate::game::{Move, NodeId, Notation, Remark, Side};
use crate::history::History;
use crate::players::Fault;
use crate::record::Game;
use crate::sort::StableSort;

/// The most plies that a review takes on. Each takes a moment.
pub const LONGEST_REVIEW: usize = 1000;
/// Each stretch of so many plies is judged afresh, so that the number of cores changes no verdict.
const STRETCH: usize = 8;
const MOST_JUDGES: usize = 8;

#[derive(Clone)]
pub struct Review {
    /// After each ply, from 1 (the first side wins) to -1 (the second does).
    pub standings: Vec<f64>,
    /// In order, each after the number of plies that come before it.
    pub mistakes: Vec<(usize, Mistake)>,
}

impl Review {
    /// The review of a history's moves, unless it is stopped. `on_ply` hears of each one judged.
    pub fn of(
        judge: &dyn Judge,
        most_cores: usize,
        history: &History,
        moves: &[Move],
        stop: &AtomicBool,
        on_ply: &(dyn Fn() + Sync),
    ) -> Result<Option<Self>, Fault> {
        let stretches = moves.len().div_ceil(STRETCH);
        let taken = AtomicUsize::new(0);
        let work = |mut judge: Box<dyn Judge>| -> Result<Vec<(usize, Judgement)>, Fault> {
            let mut judged = Vec::new();
            while let stretch = taken.fetch_add(1, Relaxed)
                && stretch < stretches
            {
                judge.forget();
                // Backwards, so that what the search learns of the end helps it with the moves before.
                for ply in (stretch * STRETCH..moves.len().min((stretch + 1) * STRETCH))
                    .rev()
                    .take_while(|_| !stop.load(Relaxed))
                {
                    judged.extend(
                        judge
                            .judge(history, ply, moves[ply], stop)?
                            .map(|judgement| (ply, judgement)),
                    );
                    on_ply();
                }
            }
            Ok(judged)
        };
        let cores = thread::available_parallelism()
            .map_or(1, usize::from)
            .min(MOST_JUDGES.min(most_cores))
            .min(stretches);
        let shares: Result<Vec<_>, _> = thread::scope(|scope| {
            let workers: Vec<_> = (0..cores)
                .map(|_| judge.colleague())
                .map(|judge| scope.spawn(|| work(judge)))
                .collect();
            workers
                .into_iter()
                .map(|worker| {
                    worker
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        if stop.load(Relaxed) {
            return Ok(None);
        }
        let mut standings = vec![0.0; moves.len()];
        let mut mistakes = Vec::new();
        for (ply, judgement) in shares?.into_iter().flatten() {
            let sign = if history.board_at(ply).turn() == Side::First {
                1.0
            } else {
                -1.0
            };
            standings[ply] = sign * judgement.standing.score.expectation();
            mistakes.extend(judgement.mistake.map(|mistake| (ply, mistake)));
        }
        mistakes.stable_sort_by_key(|&(ply, _)| ply);
        Ok(Some(Self {
            standings,
            mistakes,
        }))
    }

    /// Each mistake with its node, in the game that was reviewed.
    pub fn nodes(&self, game: &Game) -> Vec<(NodeId, Mistake)> {
        self.mistakes
            .iter()
            .filter_map(|(ply, mistake)| Some((game.node_of(*ply)?, mistake.clone())))
            .collect()
    }
}

/// Whether a comment has the form that [`annotate`] gives it.
pub fn is_from_review(comment: &str) -> bool {
    comment.starts_with("This ")
        && [" (proven). Better: ", " (estimate). Better: "]
            .iter()
            .any(|basis| comment.contains(basis))
}

/// Adds a mark, a comment, the better move and the punishment at each mistake that has none yet.
pub fn annotate(game: &mut Game, mistakes: &[(NodeId, Mistake)], notation: Notation) {
    let mut roaming = game.roaming();
    for (node, mistake) in mistakes {
        if game
            .comments(*node)
            .any(|(_, comment)| is_from_review(&comment))
        {
            continue;
        }
        let parent = game.tree().parent(*node).unwrap_or(NodeId::ROOT);
        roaming.go_to(parent);
        if game.marks(*node).is_empty() {
            game.remark_on(
                *node,
                Remark::Mark(if mistake.is_decisive() { "??" } else { "?" }.into()),
            );
        }
        game.remark_on(
            *node,
            Remark::Comment(compact_str::format_compact!(
                "This {}",
                mistake.verdict(roaming.board(), notation)
            )),
        );
        game.add_line(parent, &[mistake.better]);
        game.add_line(*node, &mistake.punishment);
    }
}
