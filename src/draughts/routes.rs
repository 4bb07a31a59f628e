//! Moves with the squares that they land on, which only people and files care about.

use super::captures::{Chain, ChainVisitor, Path};
use super::{DraughtsBoard, DraughtsMove, WideCell};
use crate::game::{self, Square};
use crate::sort::StableSort;

/// One way to make a step, or to finish a chain of jumps.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub played: DraughtsMove,
    pub squares: game::Move,
    /// Nothing, for a step.
    pub chain: Option<Chain>,
    /// Whether no jump or better capture forbids it.
    pub is_legal: bool,
}

struct Tracker<'a> {
    board: &'a DraughtsBoard,
    path: Path,
    routes: Vec<Route>,
}

impl ChainVisitor for Tracker<'_> {
    fn land(&mut self, cell: WideCell) {
        self.path.push(cell);
    }

    fn go_back(&mut self) {
        self.path.pop();
    }

    fn finish(&mut self, chain: Chain) {
        let landings = self
            .path
            .iter()
            .skip(1)
            .map(|&cell| self.board.square(cell));
        self.routes.push(Route {
            played: chain.played,
            squares: game::Move::new(self.board.square(chain.played.from), landings),
            chain: Some(chain),
            is_legal: false,
        });
    }
}

impl DraughtsBoard {
    pub(super) const fn square(&self, cell: WideCell) -> Square {
        cell.square(self.rules.geometry())
    }

    /// Every finished chain and every step, legal or not, sorted by their squares.
    pub(super) fn all_routes(&self) -> Vec<Route> {
        let mut tracker = Tracker {
            board: self,
            path: Path::new(),
            routes: Vec::new(),
        };
        self.follow_chains(&mut tracker);
        let mut routes = tracker.routes;
        let rank = |route: &Route| route.chain.map(|chain| self.rank(chain));
        let best = routes.iter().filter_map(rank).max();
        self.for_each_step(|step| {
            routes.push(Route {
                played: step,
                squares: self.step_squares(step),
                chain: None,
                is_legal: false,
            });
        });
        for route in &mut routes {
            route.is_legal = rank(route) == best;
        }
        routes.stable_sort_by_key(|route| route.squares);
        routes
    }

    pub(super) fn legal_routes(&self) -> Vec<Route> {
        let mut routes = self.all_routes();
        routes.retain(|route| route.is_legal);
        routes
    }

    fn step_squares(&self, step: DraughtsMove) -> game::Move {
        game::Move::direct(self.square(step.from), self.square(step.to))
    }

    /// A legal move in the form that every game shares. Of several routes, it has the first.
    pub fn general(&self, played: DraughtsMove) -> game::Move {
        let is_its_route = |route: &Route| route.is_legal && route.played == played;
        let route =
            (played.captured.len() > 1).then(|| self.all_routes().into_iter().find(is_its_route));
        route
            .flatten()
            .map_or_else(|| self.step_squares(played), |route| route.squares)
    }

    /// The generator's own form of a move, if it is legal.
    pub fn accept(&self, played: game::Move) -> Option<DraughtsMove> {
        let mut found = None;
        if played.route().len() > 2 {
            let mut routes = self.legal_routes().into_iter();
            return routes
                .find(|route| route.squares == played)
                .map(|route| route.played);
        }
        self.for_each_move(|legal| {
            if legal.captured.len() <= 1 && self.step_squares(legal) == played {
                found = Some(legal);
            }
        });
        found
    }
}

/// Each route's move once, by its first route.
pub(super) fn distinct(mut routes: Vec<Route>) -> Vec<Route> {
    let mut seen = std::collections::HashSet::new();
    routes.retain(|route| route.played.captured.len() < 2 || seen.insert(route.played));
    routes
}
