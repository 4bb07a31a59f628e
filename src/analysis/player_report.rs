//! What the reviews of many games show of each player.

use std::collections::HashMap;

use super::material::Forces;
use super::mistake::Mistake;
use super::review::Review;
use crate::game::Side;
use crate::history::History;
use crate::record::{Game, GameResult};
use crate::sort::StableSort;

const OPENING_PLIES: usize = 20;
const WORST_MOVES: usize = 3;

#[derive(Clone, Copy)]
pub enum Phase {
    Opening,
    Middle,
    /// A third of the pieces are left, or fewer.
    Ending,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Ending];

    fn of(history: &History, ply: usize) -> Self {
        let pieces = |history: &History, ply| {
            Side::BOTH
                .iter()
                .map(|&side| Forces::of(history.board_at(ply), side).pieces)
                .sum::<i32>()
        };
        if 3 * pieces(history, ply) <= pieces(&History::start(history.board().variant()), 0) {
            Self::Ending
        } else if ply < OPENING_PLIES && !history.is_set_up() {
            Self::Opening
        } else {
            Self::Middle
        }
    }
}

pub struct WorstMove {
    /// As in `game 12`.
    pub game: String,
    pub move_number: usize,
    /// The board that it was made on.
    pub board: History,
    pub mistake: Mistake,
}

#[derive(Default)]
pub struct PlayerReport {
    pub name: String,
    /// With those that have no result.
    pub games: usize,
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
    /// In each phase.
    pub mistakes: [usize; 3],
    /// The worst first.
    pub worst: Vec<WorstMove>,
}

/// By the players' names, in any letter case.
#[derive(Default)]
pub struct PlayerReports(HashMap<String, PlayerReport>);

impl PlayerReports {
    pub fn add(&mut self, label: &str, game: &Game, result: Option<GameResult>, review: &Review) {
        for side in Side::BOTH {
            let name = game.name(side).map_or_else(
                || format!("{} (no name)", game.variant().colour(side)),
                str::to_owned,
            );
            let report = self
                .0
                .entry(name.to_lowercase())
                .or_insert_with(|| PlayerReport {
                    name,
                    ..PlayerReport::default()
                });
            report.games += 1;
            match result {
                Some(GameResult::Win(winner)) if winner == side => report.won += 1,
                Some(GameResult::Win(_)) => report.lost += 1,
                Some(GameResult::Draw) => report.drawn += 1,
                None => {}
            }
            let history = game.history();
            for (ply, mistake) in review
                .mistakes
                .iter()
                .filter(|(ply, _)| history.board_at(*ply).turn() == side)
            {
                report.mistakes[Phase::of(history, *ply) as usize] += 1;
                report.worst.push(WorstMove {
                    game: label.to_owned(),
                    move_number: game.move_number(*ply),
                    board: history.part(*ply, *ply),
                    mistake: mistake.clone(),
                });
            }
            report
                .worst
                .stable_sort_by(|one, other| other.mistake.cost().total_cmp(&one.mistake.cost()));
            report.worst.truncate(WORST_MOVES);
        }
    }

    /// Those with the most games first.
    pub fn finish(self) -> Vec<PlayerReport> {
        let mut reports: Vec<_> = self.0.into_values().collect();
        reports.stable_sort_by(|one, other| {
            other
                .games
                .cmp(&one.games)
                .then_with(|| one.name.cmp(&other.name))
        });
        reports
    }
}
