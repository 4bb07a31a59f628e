//! A game and its seats. It says who may do what, and how the game stands.

use std::time::Instant;

use super::{Actor, Clock, Count, Event, Refusal, Seats, Stepping};
use crate::game::{
    AnyBoard, Draw, DrawRule, Draws, Move, MoveError, Notation, Outcome, Reading, Rules, Side,
    TimeLeft, Victory,
};
use crate::record::{Game, GameResult, Tags};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Move(Move),
    Undo(Count),
    Redo(Count),
    Resign,
    OfferDraw,
    AnswerOffer {
        accepts: bool,
    },
    /// Stops the clocks and the players, or lets them go on. A move does that too.
    Pause(bool),
}

/// What a player owes the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    Move,
    Answer,
}

pub struct Table {
    game: Game,
    seats: Seats,
    /// The side that has been offered a draw.
    offered: Option<Side>,
    is_paused: bool,
    clock: Option<Clock>,
    /// These two follow from the game, and are worked out once after each change.
    outcome: Option<Outcome>,
    claim: Option<Draw>,
}

impl Table {
    pub fn new(game: Game, seats: Seats) -> Self {
        let mut table = Self {
            game,
            seats,
            offered: None,
            is_paused: false,
            clock: None,
            outcome: None,
            claim: None,
        };
        table.reseat(seats);
        table
    }

    pub fn reseat(&mut self, seats: Seats) {
        self.seats = seats;
        self.pause_if_stepping();
        self.judge();
    }

    /// Puts the game on a clock, which runs from now if the first move has been made.
    pub fn set_clock(&mut self, clock: Clock, now: Instant) {
        // A game that was played without this clock gets the tag with its first timed move.
        if clock.first_ply == 0 || clock.first_ply < self.game.ply() {
            self.game.tags.set("TimeControl", clock.control.to_string());
        }
        self.clock = Some(clock);
        self.run_clock(now);
    }

    pub const fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn time_left(&self, side: Side, now: Instant) -> Option<TimeLeft> {
        self.clock.map(|clock| clock.seen_by(&self.game, side, now))
    }

    /// When a flag will fall, unless something happens first.
    pub fn deadline(&self) -> Option<Instant> {
        self.clock.as_ref()?.deadline(&self.game)
    }

    /// Ends the game if a flag has fallen.
    pub fn check_flag(&mut self, now: Instant) -> Option<Event> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        let winner = !self.board().turn();
        let can_win = self.board().can_win(winner);
        self.game.declare(if can_win {
            Outcome::Win(winner, Victory::Time)
        } else {
            Outcome::Draw(Draw::TimedOutToNoMate)
        });
        self.offered = None;
        self.judge();
        self.run_clock(now);
        Some(Event::FlagFell)
    }

    fn run_clock(&mut self, now: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.run(&self.game, self.outcome.is_none() && !self.is_paused, now);
        }
    }

    /// Stops the clocks and the players, unless the game is over.
    pub fn pause(&mut self, now: Instant) {
        self.is_paused = self.outcome.is_none();
        self.offered = None;
        self.run_clock(now);
    }

    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the game's tags or notes.
    pub fn edit(&mut self, change: impl FnOnce(&mut Game)) {
        change(&mut self.game);
        self.judge();
    }

    pub fn board(&self) -> &dyn AnyBoard {
        self.game.board()
    }

    pub const fn seats(&self) -> Seats {
        self.seats
    }

    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The draw that the player to move could claim.
    pub const fn claim(&self) -> Option<Draw> {
        self.claim
    }

    /// The game's tags, with its result brought up to date.
    pub fn tags(&self) -> Tags {
        let mut tags = self.game.tags.clone();
        let reached = GameResult::spell(self.outcome.map(GameResult::from));
        tags.set("Result", self.game.recorded_tag().unwrap_or(reached));
        tags
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome.is_some() {
            Vec::new()
        } else {
            self.board().legal_moves()
        }
    }

    /// The player that the game is waiting for, if it is not waiting for the keyboard.
    pub fn awaited(&self) -> Option<(Side, Awaited)> {
        if self.seats == Seats::KEYBOARD || self.outcome.is_some() {
            return None;
        }
        let turn = self.board().turn();
        let answer = self.offered.map(|side| (side, Awaited::Answer));
        let is_to_move = self.seats.has_player(turn) && !self.is_paused;
        answer.or(is_to_move.then_some((turn, Awaited::Move)))
    }

    /// What a typed line names. A line that is badly formed is that, even after the game's end.
    pub fn read_move(&self, tokens: &[&str], notation: Notation) -> Result<Reading, Refusal> {
        match self.board().read_move(tokens, notation) {
            Err(error @ (MoveError::Malformed(_) | MoveError::TooFew)) => Err(error.into()),
            reading => self.refuse_if_over().and_then(|()| Ok(reading?)),
        }
    }

    pub fn refuse_if_over(&self) -> Result<(), Refusal> {
        self.outcome.map_or(Ok(()), |_| Err(Refusal::GameOver))
    }

    pub fn may_move(&self, actor: Actor) -> Result<(), Refusal> {
        self.refuse_if_over()?;
        match (actor, self.board().turn()) {
            (Actor::Keyboard, turn) if self.seats.opponent() == Some(turn) => {
                Err(Refusal::ComputersTurn)
            }
            (Actor::Player(side), turn) if side != turn => Err(Refusal::OutOfTurn),
            _ => Ok(()),
        }
    }

    /// Acts on an input, unless it is too late. A refusal changes nothing.
    pub fn apply(
        &mut self,
        actor: Actor,
        input: Input,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        if let Some(flag) = self.check_flag(now) {
            return Ok(vec![flag]);
        }
        let ply = self.game.ply();
        let side = match (actor, self.seats.opponent()) {
            (Actor::Player(side), _) => side,
            (Actor::Keyboard, Some(opponent)) => !opponent,
            (Actor::Keyboard, None) => self.board().turn(),
        };
        let event = match input {
            Input::Move(played) if played.is_pass() => return Err(MoveError::Illegal.into()),
            Input::Move(played) => {
                self.may_move(actor)?;
                self.play(played, now)?;
                Event::Moved(actor)
            }
            Input::Undo(count) => self.undo(count)?,
            Input::Redo(count) => self.redo(count)?,
            Input::Resign
                if self.game.variant().rules == Rules::Standard && !self.board().can_win(!side) =>
            {
                self.declare(Outcome::Draw(Draw::ResignedToNoMate))?
            }
            Input::OfferDraw if let Some(claim) = self.claim => {
                self.declare(Outcome::Draw(claim))?
            }
            Input::Resign => self.declare(Outcome::Win(!side, Victory::Resignation))?,
            Input::OfferDraw if self.seats.opponent().is_some() => {
                self.refuse_if_over()?;
                self.offered = Some(!side);
                return Ok(Vec::new());
            }
            Input::AnswerOffer { .. } if self.offered != Some(side) => {
                return Err(Refusal::OutOfTurn);
            }
            Input::AnswerOffer { accepts: false } => {
                Event::Refused(Refusal::DrawDeclined, String::new())
            }
            Input::OfferDraw | Input::AnswerOffer { .. } => {
                self.declare(Outcome::Draw(Draw::Agreed))?
            }
            Input::Pause(is_paused) => {
                self.refuse_if_over()?;
                self.is_paused = is_paused;
                Event::Changed
            }
        };
        let was_on_time = self.outcome.is_some_and(Outcome::is_on_time);
        if let Some(clock) = self
            .clock
            .as_mut()
            .filter(|_| self.game.ply() != ply || was_on_time)
        {
            clock.start_turn();
        }
        self.offered = None;
        self.judge();
        self.run_clock(now);
        Ok(vec![event])
    }

    fn play(&mut self, played: Move, now: Instant) -> Result<(), MoveError> {
        let ply = self.game.ply();
        let timed = self.clock.map(|mut clock| {
            clock.first_ply = clock.first_ply.min(ply);
            (clock, clock.after_move(&self.game, now))
        });
        self.game.play(played)?;
        if let Some((clock, left)) = timed {
            self.game.set_time_left(left);
            self.set_clock(clock, now);
        }
        self.is_paused = false;
        Ok(())
    }

    fn judge(&mut self) {
        // Two computers never agree to a draw, so they need the rules that end a game.
        let draws = if self.seats == Seats::PLAYERS {
            Draws::Imposed
        } else {
            Draws::ByTheRules
        };
        let (automatic, claim) = match self.game.trail().draw_rule(draws) {
            // Real games play on past a draw that nobody claimed.
            Some(DrawRule::Automatic(draw)) if !self.game.is_at_loaded_board() => {
                (Some(draw), None)
            }
            Some(DrawRule::Claimable(draw)) => (None, Some(draw)),
            _ => (None, None),
        };
        self.claim = claim;
        self.outcome = self
            .game
            .declared()
            .or_else(|| self.board().outcome())
            .or(automatic.map(Outcome::Draw));
    }

    fn declare(&mut self, outcome: Outcome) -> Result<Event, Refusal> {
        self.refuse_if_over()?;
        self.game.declare(outcome);
        Ok(Event::Changed)
    }

    /// Whether undo and redo stop so many plies away: against a player, only on the keyboard's turns.
    fn is_stop(&self, plies: usize) -> bool {
        let turn = self.board().turn();
        self.seats.opponent() != Some(if plies.is_multiple_of(2) { turn } else { !turn })
    }

    fn undo(&mut self, count: Count) -> Result<Event, Refusal> {
        let moves = (1..=self.game.ply()).filter(|&plies| self.is_stop(plies));
        let stops = self.game.declared().map(|_| 0).into_iter().chain(moves);
        self.game.back(nth_stop(stops, count, Stepping::Undo)?);
        self.pause_if_stepping();
        Ok(Event::Changed)
    }

    fn redo(&mut self, count: Count) -> Result<Event, Refusal> {
        let ahead = self.game.plies_ahead(most(count).saturating_mul(2));
        let moves = (1..=ahead).filter(|&plies| plies == ahead || self.is_stop(plies));
        let stops = moves.chain(self.game.has_declaration_ahead().then_some(ahead + 1));
        match nth_stop(stops, count, Stepping::Redo) {
            Err(Refusal::NothingTo(_))
                if self.is_paused && self.seats.has_player(self.board().turn()) =>
            {
                self.is_paused = false;
            }
            distance => self.game.forward(distance?),
        }
        self.pause_if_stepping();
        Ok(Event::Changed)
    }

    /// Two computers wait while someone steps through their game. Stopped clocks stay stopped.
    fn pause_if_stepping(&mut self) {
        self.is_paused = if self.seats == Seats::PLAYERS {
            self.game.plies_ahead(1) > 0
        } else {
            self.is_paused && self.clock.is_some()
        };
    }
}

const fn most(count: Count) -> usize {
    match count {
        Count::Exactly(count) => count,
        Count::All => usize::MAX,
    }
}

fn nth_stop(
    stops: impl Iterator<Item = usize>,
    count: Count,
    stepping: Stepping,
) -> Result<usize, Refusal> {
    match (stops.take(most(count)).zip(1..).last(), count) {
        (None, _) => Err(Refusal::NothingTo(stepping)),
        (Some((_, taken)), Count::Exactly(count)) if taken < count => {
            Err(Refusal::OnlySoMany(taken, stepping))
        }
        (Some((plies, _)), _) => Ok(plies),
    }
}
