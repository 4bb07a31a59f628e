//! Wald's sequential test of whether the first entrant is the stronger.

use std::fmt;

/// The log-likelihood ratio at which either answer is wrong once in twenty times: ln 19.
const BOUND: f64 = 2.944;
/// So many openings of every possible score are presumed, so that a few alike decide nothing.
const PRIOR: f64 = 0.5;

/// How many openings gave the first entrant no half point, one, and so on up to four.
pub type Pairs = [u32; 5];

/// Between two hypotheses: that it has gained nothing, and that it has gained so many Elo.
#[derive(Clone, Copy)]
pub struct Test {
    gain: f64,
    ratio: f64,
}

impl Test {
    /// An opening's score is taken to be normal, with the variance that has been seen.
    pub fn of(gain: f64, pairs: Pairs) -> Self {
        let total = |term: &dyn Fn(f64) -> f64| -> f64 {
            let scores = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(pairs);
            scores
                .map(|(score, count)| (f64::from(count) + PRIOR) * term(score))
                .sum()
        };
        let mean = total(&|score| score) / total(&|_| 1.0);
        let variance = total(&|score| (score - mean).powi(2)) / total(&|_| 1.0);
        let hoped = 1.0 / (1.0 + 10_f64.powf(-gain / 400.0));
        let count = f64::from(pairs.iter().sum::<u32>());
        Self {
            gain,
            ratio: count * (hoped - 0.5) * (mean - f64::midpoint(0.5, hoped)) / variance,
        }
    }

    pub fn is_decided(self) -> bool {
        self.ratio.abs() >= BOUND
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gain, ratio } = *self;
        match (self.is_decided(), ratio > 0.0) {
            (true, true) => write!(f, "a gain is shown")?,
            (true, false) => write!(f, "a gain of {gain} Elo is ruled out")?,
            (false, _) => write!(f, "undecided")?,
        }
        write!(
            f,
            " (log-likelihood ratio {ratio:.2}, bounds +/- {BOUND:.2})"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often in 400 tests a gain of 20 Elo is shown, where each game is won or lost by chance.
    fn gains_shown(chance_of_win: f64) -> usize {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut is_shown = || {
            let mut pairs = Pairs::default();
            loop {
                let mut game = || 2 * usize::from(rng.f64() < chance_of_win);
                pairs[game() + game()] += 1;
                if let test = Test::of(20.0, pairs)
                    && test.is_decided()
                {
                    return test.ratio > 0.0;
                }
            }
        };
        (0..400).filter(|_| is_shown()).count()
    }

    #[test]
    fn each_answer_is_wrong_about_once_in_twenty_times() {
        // 20 Elo is a score of 52.875%.
        for errors in [gains_shown(0.5), 400 - gains_shown(0.52875)] {
            assert!((8..=32).contains(&errors), "{errors}");
        }
    }
}
