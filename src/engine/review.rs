//! Judges the moves of a game: how each player stood, and what each mistake cost.

use std::sync::atomic::AtomicBool;

use super::endgames::{Tables, Verdict};
use super::{Engine, Limits, Report, Request, Score};
use crate::checkers::{Board, Move};
use crate::game::Role;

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
    in_tables: bool,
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
    pub better: Move,
    /// What it cost, in words that follow the move: `loses two men for one`.
    pub cost: String,
    /// Whether the result changes for certain, and not by estimate.
    pub is_proven: bool,
    /// Whether it lets a win slip or walks into a loss.
    pub is_decisive: bool,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    /// How the mover stands after the move.
    pub standing: Standing,
    pub mistake: Option<Mistake>,
}

pub struct Judge<'a> {
    pub engine: &'a mut Engine,
    pub endgames: Option<&'a Tables>,
    pub limits: Limits,
    pub stop: &'a AtomicBool,
}

impl Judge<'_> {
    /// Judges a legal move on the last of a game's boards. A forced move is never a mistake.
    pub fn judge(&mut self, boards: &[Board], played: Move) -> Option<Judgement> {
        let board = boards.last()?;
        let request = Request {
            endgames: self.endgames,
            stop: self.stop,
            ..Request::new(boards, self.limits)
        };
        let mut best = self.engine.search(request, &mut |_| ())?;
        let mut before = self.standing(board, &best);
        if board.after(best.best) == board.after(played) {
            return Some(Judgement {
                standing: before,
                mistake: None,
            });
        }
        let actual = self.engine.search_among(request, &[played], &mut |_| ())?;
        let after = self.standing(board, &actual);
        if is_mistake(before, after) && !before.in_tables {
            // The best move gets the same undivided search, so that like is compared with like.
            best = self
                .engine
                .search_among(request, &[best.best], &mut |_| ())?;
            before = self.standing(board, &best);
        }
        let mistake = is_mistake(before, after).then(|| {
            let is_decisive = after.prospect() < before.prospect();
            let is_proven = is_decisive && before.is_proven() && after.is_proven();
            let result = is_decisive.then(|| change_of_result(before, after));
            let cost = match (material_cost(board, &best.line, &actual.line), result) {
                (Some(material), Some(result)) => format!("{material}, and {result}"),
                (material, result) => material
                    .or(result)
                    .unwrap_or_else(|| loss_of_ground(before).to_owned()),
            };
            Mistake {
                better: best.best,
                cost,
                is_proven,
                is_decisive,
            }
        });
        Some(Judgement {
            standing: after,
            mistake,
        })
    }

    fn standing(&self, board: &Board, report: &Report) -> Standing {
        let mut board = board.after(report.best);
        let mut plies = 1;
        while let [only] = board.moves()[..]
            && only.is_jump()
        {
            (board, plies) = (board.after(only), plies + 1);
        }
        match self.endgames.and_then(|tables| tables.probe(&board)) {
            Some(verdict) => {
                let verdict =
                    (0..plies).fold(verdict, |verdict, _| Verdict::one_ply_earlier(verdict));
                Standing {
                    score: Score::of_verdict(verdict, 0),
                    in_tables: true,
                }
            }
            None => Standing {
                score: report.score,
                in_tables: false,
            },
        }
    }
}

fn is_mistake(before: Standing, after: Standing) -> bool {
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
#[derive(Clone, Copy, Default)]
struct Losses {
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

fn material_cost(board: &Board, best: &[Move], actual: &[Move]) -> Option<String> {
    let net = |[lost, won]: [Losses; 2]| won.total() as i32 - lost.total() as i32;
    let trade = |more: Losses, fewer: Losses| match fewer.total() {
        0 => more.in_words(),
        count => format!("{} for {}", more.in_words(), number_word(count)),
    };
    let (best, actual) = (exchange(board, best), exchange(board, actual));
    if net(actual) >= net(best) {
        None
    } else if net(actual) < 0 {
        Some(format!("loses {}", trade(actual[0], actual[1])))
    } else {
        Some(format!(
            "misses a chance to win {}",
            trade(best[1], best[0])
        ))
    }
}
