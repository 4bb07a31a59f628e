//! The computer's part in a session: its moves, hints, answers to draw offers, and coaching.

use std::sync::{Arc, Mutex, PoisonError};

use super::review::{self, LONGEST_REVIEW};
use super::{Answer, Coach, Finding, Job, Refusal, Resources, Seats, Session, Watch};
use crate::checkers::{self, History};
use crate::engine::endgames::Tables;
use crate::engine::review::{Judge, Mistake};
use crate::engine::{Engine, Level, Limits, Request, Style};
use crate::game::{Draw, Outcome, Playable, Rules};

const HINT_NODES: u64 = 2_000_000;
const JUDGING_NODES: u64 = 400_000;
/// The computer counts itself ahead above this, in men.
const AHEAD: f64 = 0.1;
/// More than any draw rule, or the search, looks back.
const PLIES_REMEMBERED: usize = 200;

/// An engine that is made on first need, so that a game for two pays nothing for it.
type LazyEngine = Arc<Mutex<Option<Engine>>>;

pub struct Brain {
    resources: Resources,
    player: LazyEngine,
    /// Apart from the player, so that a hint does not change the rest of a seeded game.
    adviser: LazyEngine,
    tables: Vec<Arc<Tables>>,
}

impl Brain {
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            player: Arc::default(),
            adviser: Arc::default(),
            tables: Vec::new(),
        }
    }

    pub fn forget(&mut self) {
        (self.player, self.adviser) = Default::default();
    }

    pub fn take_warnings(&self) -> impl Iterator<Item = String> {
        self.tables.iter().flat_map(|tables| tables.take_warnings())
    }

    fn tables(&mut self, rules: Rules) -> Option<Arc<Tables>> {
        if self.tables.iter().all(|tables| tables.rules() != rules) {
            self.tables.push(Arc::new(Tables::new(
                rules,
                self.resources.endgames.as_ref()?,
            )));
        }
        self.tables
            .iter()
            .find(|tables| tables.rules() == rules)
            .cloned()
    }
}

#[derive(Clone, Copy)]
enum Thinker {
    Player,
    Adviser,
}

impl Session {
    fn checkers(&self, command: &'static str) -> Result<&History, Refusal> {
        self.game().history().ok_or(Refusal::CheckersOnly(command))
    }

    fn recent_boards(&self, command: &'static str) -> Result<Vec<checkers::Board>, Refusal> {
        let boards = self.checkers(command)?.boards();
        Ok(boards[boards.len().saturating_sub(PLIES_REMEMBERED)..].to_vec())
    }

    fn job(
        &mut self,
        thinker: Thinker,
        label: &'static str,
        work: impl FnOnce(Judge, &Watch) -> Finding + Send + 'static,
    ) -> Job {
        let engine = Arc::clone(match thinker {
            Thinker::Player => &self.brain.player,
            Thinker::Adviser => &self.brain.adviser,
        });
        let (tables, threads) = (
            self.brain.tables(self.board().rules()),
            self.brain.resources.threads,
        );
        let work = move |watch: &Watch| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let engine = engine.get_or_insert_with(|| Engine::new(threads));
            work(
                Judge {
                    engine,
                    endgames: tables.as_deref(),
                    limits: Limits::nodes(JUDGING_NODES),
                    stop: watch.stop,
                },
                watch,
            )
        };
        Job {
            label,
            steps: None,
            work: Box::new(work),
        }
    }

    pub fn is_computers_turn(&self) -> bool {
        // Two computers wait while someone steps back through their game.
        let is_paused = self.seats() == Seats::Both && self.game().ply() < self.game().last_ply();
        self.seats().include(self.board().turn()) && !is_paused && self.outcome().is_none()
    }

    /// What must be thought about before a player's next turn, if anything.
    pub fn next_job(&mut self) -> Option<Job> {
        if std::mem::take(&mut self.progress.needs_coach) {
            let played = *self.checkers("coach").ok()?.moves().last()?;
            let mut boards = self.recent_boards("coach").ok()?;
            boards.pop();
            return Some(self.job(
                Thinker::Adviser,
                "The coach is looking",
                move |mut judge, _| {
                    Finding::Coaching(
                        judge
                            .judge(&boards, played)
                            .and_then(|judgement| judgement.mistake),
                    )
                },
            ));
        }
        if !self.is_computers_turn() {
            return None;
        }
        let boards = self.recent_boards("computer").ok()?;
        let seed = self
            .settings
            .style
            .seed
            .wrapping_add(self.games_started << 32)
            .wrapping_add(self.game().ply() as u64);
        let style = Style {
            seed,
            ..self.settings.style
        };
        Some(self.job(Thinker::Player, "Thinking", move |judge, _| {
            Finding::Move(
                judge
                    .engine
                    .choose(&boards, style, judge.endgames, judge.stop),
            )
        }))
    }

    /// The answer itself, or its job's, run on this thread.
    pub fn wait_for(&mut self, answer: Answer) -> Result<Answer, Refusal> {
        let Answer::Later(job) = answer else {
            return Ok(answer);
        };
        Ok(self.conclude(job.run_here())?.unwrap_or(Answer::Done))
    }

    /// Acts on what a job found. There may be nothing to say.
    pub fn conclude(&mut self, finding: Finding) -> Result<Option<Answer>, Refusal> {
        let (board, notation) = (*self.checkers("computer")?.current(), self.notation());
        Ok(match finding {
            Finding::Move(Some(played)) => {
                let line = format!(
                    "{} plays {}",
                    self.board().colour(board.turn()),
                    played.spell(notation)
                );
                self.advance(board.present(played))?;
                Some(Answer::ComputerMoved(line))
            }
            Finding::Hint(Some(best)) => Some(Answer::Hint(
                board.present(best),
                format!("Hint: {}", best.spell(notation)),
            )),
            Finding::Move(None) | Finding::Hint(None) => return Err(Refusal::GameOver),
            Finding::DrawOffer { accepted: true } => {
                Some(self.declare(Outcome::Draw(Draw::Agreed))?)
            }
            Finding::DrawOffer { accepted: false } => return Err(Refusal::DrawDeclined),
            Finding::Coaching(mistake) => mistake
                .filter(|mistake| mistake.is_decisive)
                .and_then(|mistake| self.coaching(&mistake))
                .map(Answer::Advice),
            Finding::Review(review) => Some(Answer::Review(review)),
        })
    }

    fn coaching(&self, mistake: &Mistake) -> Option<String> {
        let played = self
            .checkers("coach")
            .ok()?
            .moves()
            .last()?
            .spell(self.notation());
        let verdict = review::describe(mistake, self.notation());
        let retry = if matches!(self.settings.coach, Coach::Practice(_)) {
            "try again"
        } else {
            "take it back"
        };
        Some(format!("Coach: {played} {verdict} Type undo to {retry}."))
    }

    pub(super) fn hint(&mut self) -> Result<Answer, Refusal> {
        let boards = self.recent_boards("hint")?;
        self.refuse_if_over()?;
        Ok(Answer::Later(self.job(
            Thinker::Adviser,
            "Looking for a hint",
            move |mut judge, _| {
                let nodes = if boards.last().is_some_and(|board| board.count_moves() == 1) {
                    1
                } else {
                    HINT_NODES
                };
                Finding::Hint(search(&mut judge, &boards, nodes).map(|report| report.best))
            },
        )))
    }

    pub(super) fn offer_draw(&mut self) -> Result<Answer, Refusal> {
        self.refuse_if_over()?;
        let Seats::One(computer) = self.seats() else {
            return self.declare(Outcome::Draw(Draw::Agreed));
        };
        let boards = self.recent_boards("draw")?;
        let sign = if self.board().turn() == computer {
            1.0
        } else {
            -1.0
        };
        Ok(Answer::Later(self.job(
            Thinker::Adviser,
            "Considering a draw",
            move |mut judge, _| {
                let lead = search(&mut judge, &boards, JUDGING_NODES)
                    .map_or(0.0, |report| sign * report.score.in_men());
                Finding::DrawOffer {
                    accepted: lead <= AHEAD,
                }
            },
        )))
    }

    pub fn level(&mut self, level: Option<Level>) -> Result<Answer, Refusal> {
        self.checkers("level")?;
        match level {
            _ if self.seats() == Seats::None => Err(Refusal::NoComputer),
            None => Ok(Answer::Lines(vec![format!(
                "Level {}",
                self.settings.style.level
            )])),
            Some(level) => {
                self.settings.style.level = level;
                self.autosave();
                Ok(Answer::Done)
            }
        }
    }

    pub(super) fn review(&mut self) -> Result<Answer, Refusal> {
        let game = self.checkers("review")?;
        let plies = game.moves().len();
        match plies {
            0 => return Err(Refusal::NothingTo("review")),
            1..=LONGEST_REVIEW => {}
            _ => return Err(Refusal::TooLongToReview(LONGEST_REVIEW)),
        }
        let (game, notation) = (game.clone(), self.notation());
        let job = self.job(Thinker::Adviser, "Reviewing", move |judge, watch| {
            Finding::Review(review::review(judge, &game, notation, watch))
        });
        Ok(Answer::Later(Job {
            steps: Some(plies as u64),
            ..job
        }))
    }
}

fn search(
    judge: &mut Judge,
    boards: &[checkers::Board],
    nodes: u64,
) -> Option<crate::engine::Report> {
    let request = Request {
        endgames: judge.endgames,
        stop: judge.stop,
        ..Request::new(boards, Limits::nodes(nodes))
    };
    judge.engine.search(request, &mut |_| ())
}
