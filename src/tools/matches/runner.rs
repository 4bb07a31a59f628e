//! The two entrants at one table, playing one game after another.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::entrant::Entrant;
use super::tally::Stopwatch;
use crate::cli::{Entrants, MatchArgs};
use crate::engine::{LazyEngine, Level, Skill};
use crate::game::{Outcome, Remark, Rules, Side, TimeLeft, Variant};
use crate::play::{Actor, Clock, Input, Seats, Table};
use crate::players::{Fault, Player, SearchBudget, Turn};
use crate::record::{Game, GameResult};
use crate::time;

/// A game that has been played. Each opening has two, and the first entrant starts the even one.
pub struct PlayedGame {
    pub index: usize,
    pub game: Game,
    pub result: GameResult,
    /// Who forfeited, and why.
    pub forfeit: Option<String>,
    pub stopwatches: [Stopwatch; 2],
}

pub struct GameRunner<'a> {
    entrants: &'a [Entrant; 2],
    players: [Box<dyn Player>; 2],
    args: &'a MatchArgs,
    variant: Variant,
    /// For an entrant on a mean time, what it has saved. That goes on from game to game.
    banks: [Option<Duration>; 2],
}

/// Which entrant has a side in a game.
const fn entrant_of(index: usize, side: Side) -> usize {
    (side.index() + index) % 2
}

impl<'a> GameRunner<'a> {
    pub fn new(
        entrants: &'a [Entrant; 2],
        args: &'a MatchArgs,
        rules: Rules,
        lazy_engine: &LazyEngine,
    ) -> Self {
        let players = entrants
            .each_ref()
            .map(|entrant| entrant.player(lazy_engine, rules));
        Self {
            entrants,
            players,
            args,
            variant: Variant::checkers(rules),
            banks: [Entrants::Second, Entrants::First].map(|other| {
                args.mean_time
                    .filter(|&who| who != other)
                    .map(|_| Duration::ZERO)
            }),
        }
    }

    pub fn play(&mut self, index: usize, game: Game) -> PlayedGame {
        let mut table = Table::new(game, Seats::PLAYERS);
        let mut stopwatches = [Stopwatch::default(); 2];
        let ending = self.play_out(index, &mut table, &mut stopwatches);
        let name = |side| self.entrants[entrant_of(index, side)].name();
        let (result, remark) = match &ending {
            Ok(outcome @ Outcome::Win(winner, _)) if outcome.is_on_time() => (
                GameResult::Win(*winner),
                format!("{} forfeits: it ran out of time", name(!*winner)),
            ),
            Ok(outcome) => (GameResult::from(*outcome), outcome.describe(self.variant)),
            Err((side, fault)) => (
                GameResult::Win(!*side),
                format!("{} forfeits: it {fault}", name(*side)),
            ),
        };
        let mut game = table.game().clone();
        game.tags.set("Event", "Match");
        game.tags.set("Round", (index + 1).to_string());
        game.tags.set("Result", result.to_string());
        for side in Side::BOTH {
            game.set_name(side, &name(side));
        }
        game.remark_on(game.cursor(), Remark::Comment(remark.as_str().into()));
        PlayedGame {
            index,
            game,
            result,
            forfeit: ending.map_or(true, Outcome::is_on_time).then_some(remark),
            stopwatches,
        }
    }

    /// Plays to the end, or to the first fault, which is returned with its side.
    fn play_out(
        &mut self,
        index: usize,
        table: &mut Table,
        stopwatches: &mut [Stopwatch; 2],
    ) -> Result<Outcome, (Side, Fault)> {
        for side in Side::BOTH {
            self.players[entrant_of(index, side)]
                .new_game()
                .map_err(|fault| (side, fault))?;
        }
        if let Some(control) = self.args.clock {
            table.set_clock(
                Clock::stopped(control, table.game().ply(), Duration::ZERO),
                time::now(),
            );
        }
        let seed = self
            .args
            .seed
            .wrapping_mul(1_000_003)
            .wrapping_add(index as u64);
        loop {
            if let Some(outcome) = table.outcome() {
                return Ok(outcome);
            }
            let side = table.board().turn();
            let has_choice = table.legal_moves().len() > 1;
            let entrant = entrant_of(index, side);
            let level = self.entrants[entrant].level().unwrap_or(Level::TOP);
            let mean = self.args.time.unwrap_or_default();
            let funds = self.banks[entrant].map(|saved| saved + mean);
            let on_mean_time = funds.map(|funds| TimeLeft {
                own: funds + self.entrants[entrant].reserve(),
                other: funds,
                increment: mean,
                moves: None,
            });
            let turn = Turn {
                history: table.game().history(),
                orders: SearchBudget::Skill(Skill {
                    level,
                    time: funds.or(self.args.time),
                    seed,
                }),
                time_left: on_mean_time.or_else(|| table.time_left(side, time::now())),
                stop: &AtomicBool::new(false),
                on_report: &|_| (),
            };
            let started = Instant::now();
            let choice = self.players[entrant].choose(&turn);
            let spent = started.elapsed();
            if has_choice {
                stopwatches[entrant].add(spent);
                self.banks[entrant] = funds.map(|funds| funds.saturating_sub(spent));
            }
            let played = choice.map_err(|fault| (side, fault))?.played;
            table
                .apply(Actor::Player(side), Input::Move(played), time::now())
                .map_err(|_| {
                    (
                        side,
                        Fault::Illegal(format!("{} {}", played.from(), played.to())),
                    )
                })?;
        }
    }
}
