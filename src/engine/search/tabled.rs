//! The search where the tables know who wins, but not how, or not whether the draw rules leave time.

use super::window::Window;
use super::{Engine, Report, Request, Worker};
use crate::engine::endgames::{Prospect, Verdict};
use crate::engine::prover::GameState;
use crate::engine::{Score, Searchable};

/// The most nodes that go into the choice among draws: in play, and in analysis.
const PRESSING_NODES: u64 = 4_000_000;
const CHOOSING_NODES: u64 = 400_000;

/// Whether a search may look at the result tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableAccess {
    WithResults,
    WithoutResults,
}

impl Engine {
    /// The best of some moves that all draw. The tables would score them alike, so it searches without
    /// them, as the enemy must.
    pub(super) fn search_draws<B: Searchable>(
        &mut self,
        mut request: Request<B>,
        draws: &[B::Move],
    ) -> Option<Report<B::Move>> {
        let most = if request.presses {
            PRESSING_NODES
        } else {
            CHOOSING_NODES
        };
        request.limits.nodes = Some(request.limits.nodes.map_or(most, |nodes| nodes.min(most)));
        self.search_with(request, draws, TableAccess::WithoutResults, &mut |_| ())
            .map(Report::into_proven_draw)
    }
}

impl<M: Copy> Report<M> {
    /// Of depth zero, like any other report that is from the tables.
    pub(super) fn into_proven_draw(self) -> Self {
        Self {
            line: vec![self.best],
            score: Score::DRAW,
            depth: 0,
            ..self
        }
    }
}

impl<B: Searchable> Worker<'_, B> {
    /// A long win counts as unsure, which still beats any estimate. It is put to the prover only if that
    /// does not settle the window, and so only once the search is choosing among wins.
    #[inline(always)]
    pub(super) fn score_of_verdict(
        &mut self,
        board: &B,
        verdict: Verdict,
        window: Window,
    ) -> Score {
        let ply = self.ply();
        let state = GameState::new(*board, self.here().quiet_plies, self.here().counts);
        if verdict
            .plies()
            .is_none_or(|plies| state.has_time_for(plies))
        {
            return Score::of_verdict(verdict, ply);
        }
        let unsure = Score::of_unsure_verdict(verdict, ply);
        let is_settled = if verdict > Verdict::Draw {
            unsure >= window.beta
        } else {
            unsure <= window.alpha
        };
        let prover = self.prover.as_mut().filter(|_| !is_settled);
        prover
            .and_then(|prover| prover.score(state, ply))
            .unwrap_or(unsure)
    }

    /// A score, if the board's result is enough to settle the window. If it is not, the search goes on
    /// for a way to make progress, and the result lifts the board's estimate.
    #[inline(always)]
    pub(super) fn tabled_score(&mut self, board: &B, window: Window) -> Option<Score> {
        if board.piece_count() > self.shared.result_pieces || board.must_jump() {
            return None;
        }
        let prospect = board.prospect(self.shared.endgames?)?;
        self.path.last_mut()?.prospect = Some(prospect);
        match prospect {
            Prospect::Draw if self.shared.presses => Some(self.chances_in_a_draw(board)),
            Prospect::Draw => Some(Score::DRAW),
            Prospect::Win => Some(Score::LEAST_WIN).filter(|&least| least >= window.beta),
            Prospect::Loss => Some(-Score::LEAST_WIN).filter(|&most| most <= window.alpha),
        }
    }

    /// Whether a score claims more than is known of the board, so that no move may be left untried.
    #[inline(always)]
    pub(super) fn would_prove(&self, score: Score) -> bool {
        score.is_decisive()
            || score.unsure_prospect().is_some()
            || score.prospect() != self.here().prospect
    }
}
