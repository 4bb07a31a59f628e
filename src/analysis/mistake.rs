//! How a player stands, and what a mistake cost.

use std::fmt;

use crate::checkers::{Board, Move};
use crate::engine::Score;
use crate::game::{Notation, Role};

/// A move is a mistake if it gives up this much, where a win is 1 and a loss is -1.
const MISTAKE: f64 = 0.2;
/// From here on, a side is estimated to be winning.
const WINNING: f64 = 0.45;
/// Material is counted at the first calm board this far along the expected line.
const SETTLING_PLIES: usize = 7;

/// How a player stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub score: Score,
    /// Whether the tables hold the board, so that even a draw is certain.
    pub(super) in_tables: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Loss,
    Draw,
    Win,
}

impl Standing {
    pub const fn is_proven(self) -> bool {
        self.in_tables || self.score.is_decisive()
    }

    fn prospect(self) -> Prospect {
        match self.score.expectation() {
            value if value >= WINNING => Prospect::Win,
            value if value <= -WINNING => Prospect::Loss,
            _ => Prospect::Draw,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub played: Move,
    pub better: Move,
    /// How the mover would stand after the better move, and does after the one played.
    pub(super) before: Standing,
    pub(super) after: Standing,
    pub(super) trade: Option<Trade>,
}

impl Mistake {
    /// Whether it lets a win slip or walks into a loss.
    pub fn is_decisive(&self) -> bool {
        self.after.prospect() < self.before.prospect()
    }

    /// What follows the move's name: `loses two men for one (estimate). Better: c3 d4.`
    pub fn verdict(&self, notation: Notation) -> String {
        let result = self
            .is_decisive()
            .then(|| change_of_result(self.before, self.after));
        let is_proven = result.is_some() && self.before.is_proven() && self.after.is_proven();
        let cost = match (self.trade, result) {
            (Some(trade), Some(result)) => format!("{trade}, and {result}"),
            (Some(trade), None) => trade.to_string(),
            (None, Some(result)) => result,
            (None, None) => loss_of_ground(self.before).to_owned(),
        };
        let basis = if is_proven { "proven" } else { "estimate" };
        format!("{cost} ({basis}). Better: {}.", self.better.spell(notation))
    }
}

pub(super) fn is_mistake(before: Standing, after: Standing) -> bool {
    let keeps_its_result =
        before.prospect() == after.prospect() && before.prospect() != Prospect::Draw;
    !keeps_its_result && before.score.expectation() - after.score.expectation() >= MISTAKE
}

fn change_of_result(before: Standing, after: Standing) -> String {
    let name = |standing: Standing| {
        let result = ["loss", "draw", "win"][standing.prospect() as usize];
        if standing.is_proven() {
            format!("a {result}")
        } else {
            format!("a likely {result}")
        }
    };
    format!("turns {} into {}", name(before), name(after))
}

fn loss_of_ground(before: Standing) -> &'static str {
    if before.score.expectation() > MISTAKE / 2.0 {
        "gives up the advantage"
    } else {
        "leaves a harder game"
    }
}

/// The men and the kings that a side loses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    men: usize,
    kings: usize,
}

impl Losses {
    const fn total(self) -> usize {
        self.men + self.kings
    }

    fn in_words(self) -> String {
        let noun = match (self.men, self.kings) {
            (_, 0) => Role::Man.noun(self.men),
            (0, _) => Role::Crowned.noun(self.kings),
            _ => "pieces".to_owned(),
        };
        format!(
            "{} {noun}",
            if self.total() == 1 {
                "a".to_owned()
            } else {
                number_word(self.total())
            }
        )
    }
}

fn number_word(number: usize) -> String {
    ["none", "one", "two", "three", "four", "five", "six"]
        .get(number)
        .map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// What the mover and the enemy lose along the start of a line.
fn exchange(board: &Board, line: &[Move]) -> [Losses; 2] {
    let mut losses = [Losses::default(); 2];
    let mut board = *board;
    for ply in 0.. {
        // A line can end in the middle of an exchange, which is then finished greedily.
        let biggest_jump = || {
            board
                .moves()
                .into_iter()
                .filter(|next| next.is_jump())
                .max_by_key(|next| next.captured().len())
        };
        let next = line
            .get(ply)
            .copied()
            .filter(|next| ply < SETTLING_PLIES || next.is_jump())
            .or_else(biggest_jump);
        let Some(next) = next else { break };
        let victim = &mut losses[1 - ply % 2];
        victim.kings += (next.captured() & board.kings()).len() as usize;
        victim.men += (next.captured() & board.men()).len() as usize;
        board = board.after(next);
    }
    losses
}

/// The material that a mistake cost: the greater losses, then the smaller.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trade {
    Lost(Losses, Losses),
    Missed(Losses, Losses),
}

impl Trade {
    /// What a line gives away, next to the best one.
    pub(super) fn between(board: &Board, best: &[Move], actual: &[Move]) -> Option<Self> {
        let net = |[lost, won]: [Losses; 2]| won.total() as i32 - lost.total() as i32;
        let (best, actual) = (exchange(board, best), exchange(board, actual));
        if net(actual) >= net(best) {
            None
        } else if net(actual) < 0 {
            Some(Self::Lost(actual[0], actual[1]))
        } else {
            Some(Self::Missed(best[1], best[0]))
        }
    }
}

impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, more, fewer) = match self {
            Self::Lost(more, fewer) => ("loses", more, fewer),
            Self::Missed(more, fewer) => ("misses a chance to win", more, fewer),
        };
        write!(f, "{verb} {}", more.in_words())?;
        match fewer.total() {
            0 => Ok(()),
            count => write!(f, " for {}", number_word(count)),
        }
    }
}
