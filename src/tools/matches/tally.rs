//! A match's score, and how far it can be trusted.

use std::time::{Duration, Instant};

use crate::record::GameResult;
use crate::text::Escaped;

/// The time that a player has spent on moves where it had a choice.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    spent: Duration,
    moves: u32,
}

impl Stopwatch {
    pub fn time<T>(&mut self, has_choice: bool, think: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let thought = think();
        if has_choice {
            self.spent += started.elapsed();
            self.moves += 1;
        }
        thought
    }

    fn mean_ms(self) -> f64 {
        1000.0 * self.spent.as_secs_f64() / f64::from(self.moves.max(1))
    }
}

/// The results, for the first entrant.
pub struct Tally {
    /// Losses, draws and wins: the index is the half points that the game gave.
    games: [u32; 3],
    half_points_by_opening: Vec<u8>,
    stopwatches: [Stopwatch; 2],
}

impl Tally {
    pub fn new(openings: usize) -> Self {
        Self {
            games: [0; 3],
            half_points_by_opening: vec![0; openings],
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
        self.half_points_by_opening[index / 2] += half_points;
        for (total, stopwatch) in self.stopwatches.iter_mut().zip(stopwatches) {
            total.spent += stopwatch.spent;
            total.moves += stopwatch.moves;
        }
    }

    pub fn counts(&self) -> String {
        let [losses, draws, wins] = self.games;
        format!("wins {wins}, draws {draws}, losses {losses}")
    }

    /// The score in percent, and its 95% margin. An opening's two games count as one sample,
    /// since a lopsided opening decides both.
    fn score(&self) -> (f64, Option<f64>) {
        let scores = || {
            self.half_points_by_opening
                .iter()
                .map(|&half_points| 25.0 * f64::from(half_points))
        };
        let count = self.half_points_by_opening.len() as f64;
        let mean = scores().sum::<f64>() / count;
        let squares: f64 = scores().map(|score| (score - mean).powi(2)).sum();
        (
            mean,
            (count > 1.0).then(|| 1.96 * (squares / (count - 1.0) / count).sqrt()),
        )
    }

    pub fn report(&self, names: [String; 2]) -> String {
        let [first, second] = names.map(Escaped);
        let (score, margin) = self.score();
        let margin = margin.map_or("(one opening gives no margin)".to_owned(), |margin| {
            format!("+/- {margin:.1}% (95% confidence)")
        });
        let [first_ms, second_ms] = self.stopwatches.map(Stopwatch::mean_ms);
        format!(
            "{first} against {second}: {}\nScore: {score:.1}% {margin}\nTime a move: {first_ms:.1} ms against {second_ms:.1} ms",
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
        let mut tally = Tally::new(3);
        for (index, result) in [first, second, first, first, GameResult::Draw, second]
            .into_iter()
            .enumerate()
        {
            tally.add(index, result, [Stopwatch::default(); 2]);
        }
        assert!(
            tally
                .report(["a", "b"].map(String::from))
                .starts_with("a against b: wins 4, draws 1, losses 1\nScore: 75.0% +/- 28.3%")
        );
    }
}
