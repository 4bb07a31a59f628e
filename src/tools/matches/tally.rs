//! A match's score, and how far it can be trusted.

use std::collections::HashMap;
use std::time::Duration;

use super::sequential::{Pairs, Test};
use crate::record::GameResult;
use crate::text::Escaped;

/// The time that a player has spent on moves where it had a choice.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    spent: Duration,
    moves: u32,
}

impl Stopwatch {
    pub fn add(&mut self, spent: Duration) {
        self.spent += spent;
        self.moves += 1;
    }

    fn mean_ms(self) -> f64 {
        1000.0 * self.spent.as_secs_f64() / f64::from(self.moves.max(1))
    }
}

/// The results, for the first entrant.
pub struct Tally {
    /// Losses, draws and wins: the index is the half points that the game gave.
    games: [u32; 3],
    /// The half points of each opening that has had one of its games.
    halves: HashMap<usize, u8>,
    pairs: Pairs,
    /// The gain in Elo that is being tested for.
    gain: Option<f64>,
    stopwatches: [Stopwatch; 2],
}

impl Tally {
    pub fn new(gain: Option<f64>) -> Self {
        Self {
            games: [0; 3],
            halves: HashMap::new(),
            pairs: Pairs::default(),
            gain,
            stopwatches: [Stopwatch::default(); 2],
        }
    }

    pub fn add(&mut self, index: usize, result: GameResult, stopwatches: [Stopwatch; 2]) {
        let half_points = match result {
            GameResult::Win(side) if side.index() == index % 2 => 2,
            GameResult::Win(_) => 0,
            GameResult::Draw => 1,
        };
        self.games[usize::from(half_points)] += 1;
        match self.halves.remove(&(index / 2)) {
            Some(other) => self.pairs[usize::from(other + half_points)] += 1,
            None => _ = self.halves.insert(index / 2, half_points),
        }
        for (total, stopwatch) in self.stopwatches.iter_mut().zip(stopwatches) {
            total.spent += stopwatch.spent;
            total.moves += stopwatch.moves;
        }
    }

    fn test(&self) -> Option<Test> {
        Some(Test::of(self.gain?, self.pairs))
    }

    pub fn is_decided(&self) -> bool {
        self.test().is_some_and(Test::is_decided)
    }

    /// Whether some opening has had both its games.
    pub fn has_score(&self) -> bool {
        self.pairs != Pairs::default()
    }

    pub fn counts(&self) -> String {
        let [losses, draws, wins] = self.games;
        format!("wins {wins}, draws {draws}, losses {losses}")
    }

    /// The score in percent, and its 95% margin. An opening's two games count as one sample,
    /// since a lopsided opening decides both.
    fn score(&self) -> (f64, Option<f64>) {
        let total = |term: &dyn Fn(f64) -> f64| -> f64 {
            let scores = (0..)
                .map(|half_points| 25.0 * f64::from(half_points))
                .zip(self.pairs);
            scores
                .map(|(score, count)| f64::from(count) * term(score))
                .sum()
        };
        let count = total(&|_| 1.0);
        let mean = total(&|score| score) / count;
        let squares = total(&|score| (score - mean).powi(2));
        let margin = if squares > 0.0 {
            1.96 * (squares / (count - 1.0) / count).sqrt()
        } else {
            // All scored alike. This share of openings could differ, and escape notice once in twenty.
            (1.0 - 0.05_f64.powf(count.recip())) * mean.max(100.0 - mean)
        };
        (mean, (count > 1.0).then_some(margin))
    }

    pub fn report(&self, names: &[String; 2]) -> String {
        let [first, second] = names.each_ref().map(Escaped);
        let (score, margin) = self.score();
        let margin = margin.map_or("(one opening gives no margin)".to_owned(), |margin| {
            format!("+/- {margin:.1}% (95% confidence)")
        });
        let elo = Some(400.0 * (score / (100.0 - score)).log10())
            .filter(|elo| elo.is_finite())
            .map(|elo| format!("\nElo: {elo:+.0}"))
            .unwrap_or_default();
        let test = self
            .test()
            .map(|test| format!("{elo}\nTest: {test}"))
            .unwrap_or_default();
        let [first_ms, second_ms] = self.stopwatches.map(Stopwatch::mean_ms);
        format!(
            "{first} against {second}: {}\nScore: {score:.1}% {margin}\nTime a move: {first_ms:.1} ms against {second_ms:.1} ms{test}",
            self.counts()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;

    #[test]
    fn the_margin_is_that_of_the_openings_scores() {
        // The openings score 100%, 50% and 75%: a standard deviation of 25, over the root of 3.
        let [first, second] = Side::BOTH.map(GameResult::Win);
        let mut tally = Tally::new(None);
        for (index, result) in [first, second, first, first, GameResult::Draw, second]
            .into_iter()
            .enumerate()
        {
            tally.add(index, result, [Stopwatch::default(); 2]);
        }
        assert!(
            tally
                .report(&["a", "b"].map(String::from))
                .starts_with("a against b: wins 4, draws 1, losses 1\nScore: 75.0% +/- 28.3%")
        );
    }
}
