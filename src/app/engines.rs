//! The players in the seats and the adviser beside them, and the work that they are given.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::jobs::{JobControl, JobResult, Work};
use super::state::State;
use crate::analysis::{Judge, Review};
use crate::engine::{LazyEngine, Skill};
use crate::game::{Kind, Move, Side, TimeLeft, Variant};
use crate::history::PLIES_REMEMBERED;
use crate::play::{Awaited, Input};
use crate::players::{Computer, Fault, HubEngine, Player, Program, SearchBudget, Turn, UciEngine};
use crate::record::Game;

const SEQUEL_NODES: u64 = 400_000;
const HUB_TIME: Duration = Duration::from_secs(1);

/// Behind a lock, since a job that was stopped may take a moment to let go.
type Shared<T> = Arc<Mutex<T>>;

pub struct Engines {
    /// For either side, or both.
    player: Shared<dyn Player>,
    /// Apart from the player, so that a hint does not change the rest of a seeded game.
    adviser: Shared<dyn Judge>,
}

impl Engines {
    /// They know nothing of earlier games.
    pub fn new(state: &State) -> Self {
        let resources = &state.settings.resources;
        let Variant { kind, rules, .. } = state.table.game().variant();
        // Advice is given on somebody's time.
        let lazy_engine = match state.table.clock() {
            Some(_) => LazyEngine::new(&resources.hurried()),
            None => LazyEngine::new(resources),
        };
        let uci = |program: &Program| shared(UciEngine::new(program.clone(), resources.threads));
        let (player, adviser): (Shared<dyn Player>, Shared<dyn Judge>) =
            match (state.program(), kind) {
                (None, _) => (shared(Computer(lazy_engine.fresh())), shared(lazy_engine)),
                (Some(program), Kind::Checkers) => (
                    shared(HubEngine::new(program.clone(), rules, HUB_TIME)),
                    shared(lazy_engine),
                ),
                (Some(program), Kind::Chess) => (uci(program), uci(program)),
            };
        Self { player, adviser }
    }

    pub fn ask(
        &self,
        side: Side,
        awaited: Awaited,
        game: &Game,
        skill: Skill,
        time_left: Option<TimeLeft>,
    ) -> Work {
        let player = Arc::clone(&self.player);
        let history = game.history().recent(PLIES_REMEMBERED);
        Box::new(move |watch| {
            let turn = Turn {
                history: &history,
                orders: SearchBudget::Skill(skill),
                time_left,
                stop: watch.stop,
                on_report: &|_| (),
            };
            let mut player = player.lock();
            JobResult::Reply(
                side,
                match awaited {
                    Awaited::Move => player
                        .choose(&turn)
                        .map(|choice| Input::Move(choice.played)),
                    Awaited::Answer => player
                        .accepts_draw(side, &turn)
                        .map(|accepts| Input::AnswerOffer { accepts }),
                },
            )
        })
    }

    /// If the best line is known, the engine only says how play would go on.
    pub fn hint(&self, game: &Game, mut known: Vec<Move>) -> Work {
        let mut history = game.history().recent(PLIES_REMEMBERED);
        self.advise(move |judge, watch| {
            let Some(last) = known.pop() else {
                return judge.hint(&history, watch.stop).map(JobResult::Hint);
            };
            known
                .iter()
                .try_for_each(|&played| history.push(played))
                .map_err(|_| Fault::NoMove)?;
            known.extend(judge.weigh(&history, last, SEQUEL_NODES, watch.stop)?.moves);
            Ok(JobResult::Hint(known))
        })
    }

    pub fn coach(&self, game: &Game) -> Work {
        let history = game.history().recent(PLIES_REMEMBERED);
        let last = game.last_move().map(|last| last.1);
        self.advise(move |judge, watch| {
            judge
                .coach(&history, last.ok_or(Fault::NoMove)?, watch.stop)
                .map(JobResult::Coaching)
        })
    }

    pub fn review(&self, game: &Game) -> Work {
        let history = game.history().clone();
        let moves = game.moves_since(0);
        self.advise(move |judge, watch| {
            Review::of(judge, usize::MAX, &history, &moves, watch.stop, watch.step)
                .map(JobResult::Review)
        })
    }

    pub fn advise(
        &self,
        work: impl FnOnce(&mut dyn Judge, &JobControl) -> Result<JobResult, Fault> + Send + 'static,
    ) -> Work {
        let adviser = Arc::clone(&self.adviser);
        Box::new(move |watch| work(&mut *adviser.lock(), watch).unwrap_or_else(JobResult::NoAdvice))
    }
}

fn shared<T>(value: T) -> Shared<T> {
    Arc::new(Mutex::new(value))
}
