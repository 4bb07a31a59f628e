//! Finds the legal move that a line names, among those of the move generator.

use super::notation::{NamedSquares, parse_numeric};
use super::{Cell, CheckersBoard, CheckersMove};
use crate::game::{Geometry, MoveError, Notation, Square};
use crate::position::Position;
use crate::sort::StableSort;

/// The squares that a line names, not yet known to be a move.
pub struct Attempt {
    pub route: NamedSquares,
    /// Numeric notation may leave out the squares between a jump's ends.
    pub may_skip: bool,
}

/// Why an [`Attempt`] is not one legal move.
pub enum Mismatch {
    Illegal,
    MustJump,
    /// With the ways to finish the chain.
    Unfinished(Vec<CheckersMove>),
    Ambiguous(Vec<CheckersMove>),
}

impl Attempt {
    pub fn parse(tokens: &[&str], notation: Notation) -> Result<Self, MoveError> {
        if let ([token], Notation::Numeric) = (tokens, notation)
            && let Some(route) = parse_numeric(token)
        {
            return Ok(Self {
                route,
                may_skip: true,
            });
        }
        // A step is read without allocating, since a script may have millions.
        if let [from, to] = tokens
            && let (Ok(from), Ok(to)) = (Position::parse(from), Position::parse(to))
        {
            let ends = [from, to].map(|position| Geometry::CHECKERS.locate(position));
            return Ok(Self::through(ends.into_iter()));
        }
        let positions = Position::parse_all(tokens).map_err(MoveError::Malformed)?;
        if positions.len() < 2 {
            return Err(MoveError::TooFew);
        }
        Ok(Self::through(
            positions
                .into_iter()
                .map(|position| Geometry::CHECKERS.locate(position)),
        ))
    }

    /// An attempt that names every square of its route.
    pub fn through(route: impl Iterator<Item = Option<Square>>) -> Self {
        Self {
            route: route.take(NamedSquares::new().capacity()).collect(),
            may_skip: false,
        }
    }

    fn is_exactly(&self, route: &[Cell]) -> bool {
        self.route
            .iter()
            .copied()
            .eq(route.iter().map(|cell| Some(cell.square())))
    }

    /// Whether this has a route's ends, and only squares of it in between, in order.
    fn abbreviates(&self, route: &[Cell]) -> bool {
        let ([first, named @ .., last], [from, between @ .., to]) = (&self.route[..], route) else {
            return false;
        };
        let mut between = between.iter().map(|cell| Some(cell.square()));
        self.may_skip
            && (*first, *last) == (Some(from.square()), Some(to.square()))
            && named
                .iter()
                .all(|&square| between.any(|passed| passed == square))
    }

    fn starts(&self, route: &[Cell]) -> bool {
        (2..route.len())
            .any(|len| self.is_exactly(&route[..len]) || self.abbreviates(&route[..len]))
    }
}

impl CheckersBoard {
    pub(super) fn validate(&self, attempt: &Attempt) -> Result<CheckersMove, Mismatch> {
        let start = attempt
            .route
            .first()
            .copied()
            .flatten()
            .and_then(Cell::at)
            .ok_or(Mismatch::Illegal)?;
        let mut exact = None;
        self.for_each_move_from(start, |legal| {
            if attempt.route.last() == Some(&Some(legal.to().square()))
                && (!legal.is_jump() && attempt.route.len() == 2
                    || attempt.is_exactly(&legal.route()))
            {
                exact = Some(legal);
            }
        });
        exact.map_or_else(|| self.validate_inexact(attempt, start), Ok)
    }

    fn validate_inexact(&self, attempt: &Attempt, start: Cell) -> Result<CheckersMove, Mismatch> {
        let sorted_fits = |fits: fn(&Attempt, &[Cell]) -> bool| {
            let mut fitting = Vec::new();
            self.for_each_move_from(start, |legal| {
                fitting.extend(fits(attempt, &legal.route()).then_some(legal));
            });
            fitting.stable_sort_by_key(|legal| legal.numbers());
            fitting
        };
        let abbreviated = sorted_fits(Attempt::abbreviates);
        match abbreviated[..] {
            [] => {}
            [only] => return Ok(only),
            _ => return Err(Mismatch::Ambiguous(abbreviated)),
        }
        let unfinished = sorted_fits(Attempt::starts);
        if !unfinished.is_empty() {
            return Err(Mismatch::Unfinished(unfinished));
        }
        let mut is_step = false;
        self.for_each_step(|step| is_step |= attempt.is_exactly(&step.route()));
        Err(if is_step {
            Mismatch::MustJump
        } else {
            Mismatch::Illegal
        })
    }
}
