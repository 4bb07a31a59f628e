//! A level that makes moves.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::endgames::Tables;
use super::{Engine, Level, Limits, Request, Searchable, child};

/// A win that has given its lead back is over within this many turns.
const FINISHING_TURNS: usize = 60;
/// Enough to see such a win without tables, since two pieces a side are all that is left.
const PROVING_NODES: u64 = 20_000;

/// How the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub level: Level,
    /// Time for each move, in place of the level's budget of nodes.
    pub time: Option<Duration>,
    pub seed: u64,
}

impl Skill {
    /// Whether it may consult the tables for its move on the last of a game's boards.
    pub fn uses_endgames<B: Searchable>(self, boards: &[B]) -> bool {
        self.level.uses_endgames() || turns_since_lead(boards).is_some()
    }
}

/// How many of its own turns ago the mover last outnumbered one or two pieces.
fn turns_since_lead<B: Searchable>(boards: &[B]) -> Option<usize> {
    let own_turns = boards.iter().rev().step_by(2).take(FINISHING_TURNS);
    own_turns
        .map(B::forces)
        .position(|[own, enemy]| enemy <= 2 && own > enemy)
}

impl Engine {
    /// The move that it makes with some skill on the last of a game's boards, if there is any.
    pub fn choose<B: Searchable>(
        &mut self,
        boards: &[B],
        skill: Skill,
        on_clock: Option<Limits>,
        endgames: Option<&Tables>,
        stop: &AtomicBool,
    ) -> Option<B::Move> {
        if let [only] = boards.last()?.moves()[..] {
            return Some(only);
        }
        let effort = if self.is_finishing(boards, endgames) {
            skill.level.finishing_effort()
        } else {
            skill.level.effort(boards, skill.seed)
        };
        if effort.is_childlike {
            return child::choose(boards.last()?, effort.handicap.seed);
        }
        let mut limits = skill.time.map_or(effort.limits, Limits::time);
        if skill.level == Level::TOP {
            // It takes the same time on more cores, and is the stronger for them.
            limits.nodes = limits.nodes.map(|nodes| nodes * self.threads() as u64);
        }
        let on_clock = on_clock.unwrap_or_default();
        let time = [limits.time, on_clock.time].into_iter().flatten().min();
        let request = Request {
            boards,
            limits: Limits {
                time,
                usual_time: on_clock.usual_time,
                ..limits
            },
            handicap: effort.handicap,
            endgames: endgames.filter(|_| effort.uses_endgames),
            presses: true,
            stop,
        };
        // A handicapped search must not learn what it overlooks from an earlier one.
        if effort.handicap.misjudgement > 0 {
            self.forget_boards();
        }
        self.search(request, &mut |_| ()).map(|report| report.best)
    }

    /// Whether the mover outnumbers one or two pieces, or has given that lead back to win.
    pub(super) fn is_finishing<B: Searchable>(
        &mut self,
        boards: &[B],
        endgames: Option<&Tables>,
    ) -> bool {
        let turns_since_lead = turns_since_lead(boards);
        let Some(turns @ 1..) = turns_since_lead else {
            return turns_since_lead.is_some();
        };
        let until_it_went = &boards[..boards.len() - 2 * (turns - 1)];
        let request = Request {
            endgames,
            ..Request::new(until_it_went, Limits::nodes(PROVING_NODES))
        };
        self.search(request, &mut |_| ())
            .is_some_and(|report| report.score.is_win())
    }
}
