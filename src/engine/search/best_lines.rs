//! The best few moves, each with a score and a line of its own.

use std::cmp::Reverse;

use super::{Engine, Report, Request};
use crate::engine::Searchable;
use crate::engine::endgames::Prospect;
use crate::sort::StableSort;

impl Engine {
    /// The best first. Each gets the request's limits, and `on_depth` hears only of the first search.
    pub fn search_lines<B: Searchable>(
        &mut self,
        request: Request<B>,
        count: usize,
        on_depth: &mut dyn FnMut(&Report<B::Move>),
    ) -> Vec<Report<B::Move>> {
        let (Some(board), Some(first)) = (request.boards.last(), self.search(request, on_depth))
        else {
            return Vec::new();
        };
        let mut others = board.moves();
        others.retain(|other| *other != first.best);
        let mut reports = vec![first];
        if let Some(tabled) = request.tabled_reports(&others) {
            reports.extend(tabled);
        } else {
            let tables = request
                .endgames
                .filter(|tables| tables.keeping_moves(board).is_some());
            while reports.len() < count
                && let Some(next) = self.search_among(request, &others, &mut |_| ())
            {
                others.retain(|other| *other != next.best);
                let result = tables.and_then(|tables| board.after(next.best).prospect(tables));
                reports.push(match result {
                    Some(Prospect::Draw) => next.into_proven_draw(),
                    _ => next,
                });
            }
        }
        reports.stable_sort_by_key(|report| Reverse(report.score));
        reports.truncate(count);
        reports
    }
}
