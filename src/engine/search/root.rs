//! Iterative deepening at the root, and the budget that ends it.

use std::sync::atomic::Ordering::Relaxed;

use super::hash::Key;
use super::ordering::MoveId;
use super::pace::Pace;
use super::selection::{IN_OPEN_WINDOW, Selectivity};
use super::tree::Visit;
use super::window::Window;
use super::{MAX_DEPTH, MAX_PLY, Report, Request, SharedSearch, Worker, WorkerState};
use crate::cpu::Avx2;
use crate::engine::endgames::Verdict;
use crate::engine::prover::Prover;
use crate::engine::{Score, Searchable};

const NODES_BETWEEN_CHECKS: u64 = 512;

/// A move at the root, how much noise adds to its score, and the nodes spent on it.
#[derive(Clone, Copy)]
struct Candidate<M> {
    played: M,
    noise: i32,
    nodes: u64,
}

impl<'a, B: Searchable> Worker<'a, B> {
    pub(super) fn new(
        shared: &'a SharedSearch<'a>,
        state: &'a mut WorkerState,
        request: &Request<'a, B>,
    ) -> Self {
        let boards = request.boards;
        let recent = boards
            .windows(2)
            .rev()
            .take(MAX_PLY)
            .take_while(|pair| !pair[1].has_progressed_from(&pair[0]))
            .count();
        let mut path = Vec::with_capacity(recent + MAX_PLY + 2);
        let quiet_run = boards[boards.len().saturating_sub(recent + 1)..]
            .iter()
            .enumerate();
        // Only the last board's are ever read.
        let counts = B::counts_of(boards);
        path.extend(quiet_run.map(|(quiet_plies, board)| Visit {
            key: Key::of(board, shared.salt),
            quiet_plies,
            counts,
            arrived_by: MoveId::default(),
            prospect: None,
        }));
        Self {
            selectivity: Selectivity::of(state.evaluator.network.family),
            shared,
            state,
            features: Avx2::detect(),
            prover: Prover::for_search(request),
            root_len: path.len(),
            path,
            lines: vec![Vec::new(); MAX_PLY + 2],
            outlooks: [None; MAX_PLY + 1],
            depth: 0,
            nodes: 0,
            nodes_shared: 0,
            next_check: u64::MAX,
            stopped: false,
        }
    }

    /// Searches deeper and deeper, and tells `on_depth` of each depth that it finishes, or that finds
    /// another move or a win before it is cut short. Only the leader decides that a move has had its time.
    pub(super) fn deepen(
        &mut self,
        board: &B,
        moves: &[B::Move],
        is_leader: bool,
        on_depth: &mut dyn FnMut(&Report<B::Move>),
    ) -> Report<B::Move> {
        let handicap = self.shared.handicap;
        let mut rng = fastrand::Rng::with_seed(handicap.seed);
        let mut candidates: Vec<_> = moves
            .iter()
            .map(|&played| Candidate {
                played,
                nodes: 0,
                noise: rng.u16(..=handicap.noise).into(),
            })
            .collect();
        let mut report = Report {
            best: moves[0],
            line: Vec::new(),
            score: Score::DRAW,
            depth: 0,
            nodes: 0,
            elapsed: self.shared.started.elapsed(),
        };
        let deepest = self
            .shared
            .limits
            .depth
            .unwrap_or(MAX_DEPTH)
            .min(self.shared.horizon as u8);
        let mut pace = Pace::new();
        for depth in 1..=deepest.clamp(1, MAX_DEPTH) {
            let earlier = report.clone();
            self.depth = depth.into();
            self.aspire(board, &mut candidates, depth.into(), &mut report);
            // A proof stands, even if this depth's pruning misses it. One without a distance does not,
            // since a deeper search may see it run into a drawing rule.
            if earlier.score.is_win() && earlier.score.is_decisive() && report.score < earlier.score
            {
                report.clone_from(&earlier);
            }
            let is_news = !self.stopped
                || report.best != earlier.best
                || (report.score.is_win() && report.score > earlier.score);
            if !is_news {
                report = earlier;
            }
            report.nodes = self.share_nodes();
            report.elapsed = self.shared.started.elapsed();
            if is_news {
                report.depth = depth;
                on_depth(&report);
            }
            let proven_in = report.score.proof().and_then(Verdict::plies);
            let share = candidates[0].nodes as f64 / self.nodes.max(1) as f64;
            let has_had_its_time = self.shared.limits.usual_time.is_some_and(|usual| {
                report.elapsed.as_secs_f64()
                    >= usual.as_secs_f64() * pace.after(board, &report, share)
            });
            // The first depth is always finished, so that there is a move to give.
            if self.stopped
                || self.is_out_of_budget()
                || (has_had_its_time && is_leader)
                || proven_in.is_some_and(|plies| 2 * plies + 4 < depth.into())
            {
                break;
            }
        }
        report
    }

    /// Searches one depth in a narrow window round the last score, widened until the score fits.
    fn aspire(
        &mut self,
        board: &B,
        candidates: &mut [Candidate<B::Move>],
        depth: i32,
        report: &mut Report<B::Move>,
    ) {
        let mut margin = if depth < 4 || report.score.is_decisive() {
            2 * Score::INFINITE.0
        } else {
            self.selectivity.aspiration_margin
        };
        let mut window = Window {
            alpha: (report.score - margin).max(-Score::INFINITE),
            beta: (report.score + margin).min(Score::INFINITE),
        };
        loop {
            let score = self.search_root(board, candidates, window, depth, report);
            margin *= 2;
            if self.stopped || (window.alpha < score && score < window.beta) {
                return;
            } else if score <= window.alpha {
                window.alpha = (score - margin).max(-Score::INFINITE);
            } else {
                window.beta = (score + margin).min(Score::INFINITE);
            }
        }
    }

    /// Any move that beats the window's floor goes to the front and into the report at once, so
    /// that an unfinished depth is not wasted.
    fn search_root(
        &mut self,
        board: &B,
        candidates: &mut [Candidate<B::Move>],
        mut window: Window,
        depth: i32,
        report: &mut Report<B::Move>,
    ) -> Score {
        let mut best = -Score::INFINITE;
        for index in 0..candidates.len() {
            let Candidate { played, noise, .. } = candidates[index];
            let nodes_before = self.nodes;
            let biased = |score: Score, by: i32| {
                if score.is_decisive() {
                    score
                } else {
                    score + by
                }
            };
            let unbiased = Window {
                alpha: biased(window.alpha, -noise),
                beta: biased(window.beta, -noise),
            };
            let found = if index == 0 {
                self.try_move(board, played, unbiased, depth - 1)
            } else {
                let reduction = if B::is_jump(played) {
                    0
                } else {
                    self.selectivity.reduction(depth, index, IN_OPEN_WINDOW)
                };
                self.try_later_move(board, played, unbiased, depth - 1, reduction)
            };
            candidates[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            let score = biased(found, noise);
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.extend_line(played);
                report.best = played;
                report.score = found;
                report.line.clone_from(&self.lines[0]);
                candidates[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        best
    }

    #[cold]
    pub(super) fn is_out_of_budget(&mut self) -> bool {
        let SharedSearch {
            limits,
            stop,
            started,
            ..
        } = self.shared;
        let left = limits
            .nodes
            .map_or(u64::MAX, |nodes| nodes.saturating_sub(self.share_nodes()));
        self.next_check = self.nodes + left.min(NODES_BETWEEN_CHECKS);
        left == 0 || stop.load(Relaxed) || limits.time.is_some_and(|time| started.elapsed() >= time)
    }

    /// Adds this worker's new nodes to the count of all workers, and returns that.
    fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }
}
