//! What a result or a score is worth as a target, from -1 for a loss to 1 for a win.

use std::ops::RangeInclusive;

use crate::engine::Score;
use crate::engine::endgames::Verdict;
use crate::engine::network::Family;

/// How far ahead, in plies, a search's estimate is taken to lie.
const SEARCH_REACH: i32 = 6;
/// What a win without a distance is worth if it looks level.
pub const HIDDEN_WIN: f64 = 0.6;

pub struct Scale {
    /// A result counts for a little less with each ply until it comes, so that the network prefers
    /// the boards that bring a win nearer.
    pub discount: f64,
    /// The values of a leader who may win and may not.
    pub in_doubt: RangeInclusive<f64>,
    /// Above this a game is clearly decided.
    pub decided: f64,
}

impl Scale {
    /// Short kings take long to win, and such a win must still look unlike a draw.
    pub const ENGLISH: Self = Self {
        discount: 0.998,
        in_doubt: 0.15..=0.7,
        decided: 0.87,
    };

    pub const fn of(family: Family) -> Self {
        match family {
            Family::English => Self::ENGLISH,
            _ => Self {
                discount: 0.996,
                in_doubt: 0.12..=0.65,
                decided: 0.8,
            },
        }
    }

    pub fn of_verdict(&self, verdict: Verdict) -> f64 {
        let plies = verdict.plies().map_or(0, i32::from);
        f64::from(verdict.prospect().sign()) * self.discount.powi(plies + 2)
    }

    pub fn of_search(&self, score: Score) -> f64 {
        let value = match (score.proof(), score.prospect()) {
            (Some(verdict), _) => return self.of_verdict(verdict),
            (None, Some(prospect)) => {
                // The search adds a man to a proven winner's estimate.
                let level = Score::of_progress(prospect, Score(prospect.sign() * Score::MAN.0));
                let sign = f64::from(prospect.sign());
                sign * (sign * (score - level.0).expectation()).max(HIDDEN_WIN)
            }
            (None, None) => score.expectation(),
        };
        value * self.discount.powi(SEARCH_REACH)
    }
}
