//! What a board is worth to the side to move.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use super::endgames::{Prospect, Verdict};

/// An estimate, on a scale where a man is worth about [`Score::MAN`], or a proven win or loss.
/// A proof has a distance, or else an estimate that says how well the win is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);
    pub const MAN: Self = Self(256);
    /// No estimate is larger.
    pub const MAX_ESTIMATE: Self = Self(2000);
    pub const INFINITE: Self = Self(30_001);
    /// Every proven win is worth more than this, and every estimate less.
    pub const LEAST_WIN: Self = Self(100 * Self::MAN.0 + 100);
    /// A win of the tables that a draw rule may cut short is worth this, less its distance.
    const UNSURE_WIN: i32 = Self::MAX_ESTIMATE.0 + 600;
    const LONGEST_UNSURE: i32 = 400;
    const WIN_OF_UNKNOWN_LENGTH: i32 = 27_300;
    /// What an estimate may add to that or take from it, and still leave it such a win.
    const MOST_PROGRESS: i32 = 1500;
    const WIN: i32 = 30_000;
    const LONGEST_WIN: i32 = 1000;

    #[inline(always)]
    pub const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::WIN)
    }

    /// The score of a verdict that holds `ply` plies from the root.
    #[inline(always)]
    pub fn of_verdict(verdict: Verdict, ply: usize) -> Self {
        match verdict {
            Verdict::Loss(plies) => Self::loss_in(ply + usize::from(plies)),
            Verdict::Draw => Self::DRAW,
            Verdict::Win(plies) => -Self::loss_in(ply + usize::from(plies)),
        }
    }

    /// The score of a verdict that has not been proven under the draw rules.
    #[inline(always)]
    pub fn of_unsure_verdict(verdict: Verdict, ply: usize) -> Self {
        let plies = ply as i32 + i32::from(verdict.plies().unwrap_or(0));
        Self(verdict.prospect().sign() * (Self::UNSURE_WIN - plies))
    }

    /// The tables' win or loss, if it may run into a draw rule.
    #[inline(always)]
    pub fn unsure_prospect(self) -> Option<Prospect> {
        let prospect = if self.0 > 0 {
            Prospect::Win
        } else {
            Prospect::Loss
        };
        (Self::UNSURE_WIN - Self::LONGEST_UNSURE..=Self::UNSURE_WIN)
            .contains(&self.0.abs())
            .then_some(prospect)
    }

    /// A win or a loss without a distance, ordered by an estimate of how well it is going.
    #[inline(always)]
    pub fn of_progress(prospect: Prospect, estimate: Self) -> Self {
        let progress = estimate.0.clamp(-Self::MOST_PROGRESS, Self::MOST_PROGRESS);
        Self(prospect.sign() * Self::WIN_OF_UNKNOWN_LENGTH + progress)
    }

    /// Whether it is a win or a loss with a distance.
    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() >= Self::WIN - Self::LONGEST_WIN
    }

    pub fn is_win(self) -> bool {
        self >= Self::LEAST_WIN
    }

    /// The win or loss that this score proves, with a distance or without.
    #[inline(always)]
    pub fn prospect(self) -> Option<Prospect> {
        (self.0.abs() >= Self::LEAST_WIN.0).then_some(if self.0 > 0 {
            Prospect::Win
        } else {
            Prospect::Loss
        })
    }

    /// The win or loss that this score proves, if it has a distance.
    pub fn proof(self) -> Option<Verdict> {
        let plies = (Self::WIN - self.0.abs()).max(0) as u16;
        self.is_decisive().then_some(if self.0 > 0 {
            Verdict::Win(plies)
        } else {
            Verdict::Loss(plies)
        })
    }

    /// The same score with any win or loss so many plies further off.
    #[inline(always)]
    pub const fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() {
            Self(self.0 - self.0.signum() * plies)
        } else {
            self
        }
    }

    pub fn in_men(self) -> f64 {
        f64::from(self.0) / f64::from(Self::MAN.0)
    }

    pub fn in_men_rounded(self) -> f64 {
        self.in_units(1.0)
    }

    /// In units of which a man has so many, to a hundredth, and never a negative zero.
    pub fn in_units(self, per_man: f64) -> f64 {
        (self.in_men() * per_man * 100.0).round() / 100.0 + 0.0
    }

    /// The expected result, from -1 for a loss to 1 for a win.
    pub fn expectation(self) -> f64 {
        self.in_men().tanh()
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.proof(), self.prospect()) {
            (Some(verdict), _) => f.pad(&verdict.to_string()),
            (None, Some(prospect)) => prospect.fmt(f),
            _ if let Some(prospect) = self.unsure_prospect() => {
                f.pad(&format!("{prospect} unless a draw rule comes first"))
            }
            (None, None) => f.pad(&format!("{:+.2}", self.in_men_rounded())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Score;

    #[test]
    fn a_score_that_rounds_to_nothing_has_no_minus_sign() {
        let shown = [-2, -1, 0].map(|score| Score(score).to_string());
        assert_eq!(shown, ["-0.01", "+0.00", "+0.00"]);
    }
}
