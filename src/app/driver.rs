//! Feeds the table with lines and players' moves, saves what follows, and hands out the events.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use super::cast::Cast;
use super::jobs::{Arrival, Finding};
use super::sitting::Sitting;
use super::storage::{Opened, Origin, Storage, in_home};
use super::thinking::Thinking;
use super::{Bell, Coach, Job, Settings, inquiry};
use crate::analysis::Review;
use crate::disk;
use crate::engine::Level;
use crate::game::{Move, MoveError, Notation, Reading, Rules, Variant};
use crate::play::{
    Actor, Awaited, Clock, Command, Event, Input, Notice, Refusal, Seats, Table, Words,
};
use crate::players::{Program, Programs};
use crate::record::Game;
use crate::record::archive::Summary;
use crate::trail::Trail;

/// How many lines may be typed ahead of the computer.
const MOST_HELD: usize = 64;

pub struct Driver {
    sitting: Sitting,
    thinking: Thinking,
    storage: Storage,
    events: VecDeque<Event>,
    /// Lines that wait for the computer's move.
    held: VecDeque<String>,
}

/// Starting and leaving games.
impl Driver {
    pub fn new(settings: Settings) -> Self {
        let sitting = Sitting::new(settings);
        Self {
            thinking: Thinking::new(&sitting),
            storage: Storage::new(&sitting.settings),
            sitting,
            events: VecDeque::new(),
            held: VecDeque::new(),
        }
    }

    /// Makes a player wait this long at least, so that two moves can be seen apart.
    pub const fn pace_moves(&mut self, shortest: Duration) {
        self.thinking.shortest_move = shortest;
    }

    /// Starts a new game with other settings.
    pub fn restart_with(&mut self, settings: Settings) {
        self.storage.leave(&self.sitting);
        (self.sitting.settings, self.sitting.inherited_clock) = (settings, None);
        self.obey(Command::New);
    }

    /// Starts a new game, perhaps on a board that was set up.
    pub fn begin(&mut self, set_up: Option<&Trail>) {
        self.replace(
            self.sitting.new_game(set_up),
            Origin::default(),
            self.sitting.new_clock(),
        );
    }

    /// Turns to a file's game, or else returns the games to choose from.
    pub fn load(
        &mut self,
        path: &Path,
        number: Option<usize>,
        rules: Rules,
    ) -> Result<Option<Vec<Summary>>, Refusal> {
        match self.storage.load(
            path,
            number,
            Variant {
                rules,
                ..self.sitting.settings.variant
            },
        )? {
            Opened::Choice(listing) => return Ok(Some(listing)),
            Opened::Game(game, origin) => self.replace(*game, origin, None),
        }
        self.sitting.time_loaded_game();
        self.storage.autosave(&self.sitting);
        Ok(None)
    }

    pub fn resume(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        self.storage.leave(&self.sitting);
        let resumed = self.storage.resume(number)?;
        let settings = &mut self.sitting.settings;
        (settings.variant, settings.seats) = (resumed.game.variant(), resumed.seats);
        let control = resumed.clock.map(|clock| clock.control);
        if settings.clock.is_some_and(|chosen| Some(chosen) != control) {
            self.storage.notices.push(Notice::OwnClockKept);
        }
        self.sitting.inherited_clock = control;
        self.replace(resumed.game, resumed.origin, resumed.clock);
        let Sitting {
            table,
            settings,
            notation,
            ..
        } = &mut self.sitting;
        settings.skill.level = resumed.level.unwrap_or(settings.skill.level);
        *notation = settings.notation.unwrap_or(resumed.notation);
        if resumed.is_paused {
            table.pause(Instant::now());
        }
        Ok(())
    }

    /// Puts the settings' names, and perhaps other seats or another level, on the current game.
    pub fn amend(&mut self, seats: Option<Seats>, level: Option<Level>) {
        self.sitting.amend(seats);
        self.sitting.settings.skill.level = level.unwrap_or(self.sitting.settings.skill.level);
        if seats.is_some() || level.is_some() {
            self.storage.autosave(&self.sitting);
        }
    }

    /// Makes a program the engine for games like the current one.
    pub fn hire(&mut self, program: Program) {
        self.sitting.settings.programs =
            Programs::installed().with(self.table().game().variant().kind, program);
        self.thinking.cast = Cast::new(&self.sitting, Some(&self.thinking.cast));
    }

    fn replace(&mut self, game: Game, origin: Origin, clock: Option<Clock>) {
        self.storage.leave(&self.sitting);
        self.storage.start_game(origin);
        self.storage.notices.extend(self.sitting.seat(game, clock));
        self.thinking.start_game(&self.sitting);
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.storage.leave(&self.sitting);
    }
}

/// What a view can see.
impl Driver {
    pub const fn table(&self) -> &Table {
        &self.sitting.table
    }

    pub const fn settings(&self) -> &Settings {
        &self.sitting.settings
    }

    pub const fn notation(&self) -> Notation {
        self.sitting.notation
    }

    pub const fn job(&self) -> Option<&Job> {
        self.thinking.jobs.current.as_ref()
    }

    /// The file that `update` would write, and the game's number there.
    pub fn home(&self) -> Option<(&Path, usize)> {
        self.storage.home()
    }

    pub fn bell(&self) -> Bell {
        self.thinking.jobs.bell()
    }

    /// Whether to suggest `resume`. If finding out takes long, an event tells later.
    pub fn suggests_resuming(&self) -> bool {
        !self.sitting.table.game().has_moves() && self.storage.has_unfinished(self.bell())
    }

    /// The notices that have not been handed out as events yet.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.storage.notices)
    }
}

/// What the keyboard can ask. Every answer comes as an event.
impl Driver {
    pub fn enter(&mut self, words: &Words) {
        let answered = match Command::parse(words) {
            Ok(command) if self.must_wait(command.as_ref()) => self.hold(words.text),
            parsed => self.answer(parsed, words),
        };
        self.report(answered, words.text);
    }

    pub fn obey(&mut self, command: Command) {
        let obeyed = self.carry_out(command);
        self.report(obeyed, "");
    }

    pub fn play(&mut self, played: Move) {
        let made = self.apply(Actor::Keyboard, Input::Move(played));
        self.report(made, "");
    }

    /// Asks any job for its best answer so far.
    pub fn interrupt(&mut self) {
        self.thinking.jobs.interrupt();
    }

    /// Forgets the lines that wait for the computer's move.
    pub fn drop_held_lines(&mut self) {
        self.held.clear();
    }

    pub fn annotate(&mut self, review: &Review) {
        self.sitting.table.edit(|game| review.annotate(game));
    }

    fn report(&mut self, answered: Result<(), Refusal>, line: &str) {
        // Held lines were meant for the game as it was.
        if matches!(self.events.back(), Some(Event::Changed)) {
            self.held.clear();
        }
        if let Err(refusal) = answered {
            self.events
                .push_back(Event::Refused(refusal, line.to_owned()));
        }
    }

    /// A move, or a command that needs thought, waits for the computer, and for others that do.
    fn must_wait(&self, command: Option<&Command>) -> bool {
        let table = &self.sitting.table;
        let is_opponents_turn = table.seats().opponent().is_some()
            && matches!(table.awaited(), Some((_, Awaited::Move)));
        matches!(
            command,
            None | Some(Command::Hint | Command::Review | Command::Draw)
        ) && (is_opponents_turn || !self.held.is_empty())
    }

    fn hold(&mut self, line: &str) -> Result<(), Refusal> {
        if self.held.len() == MOST_HELD {
            return Err(Refusal::ComputersTurn);
        }
        self.held.push_back(line.to_owned());
        self.events.push_back(Event::Held(line.to_owned()));
        Ok(())
    }

    fn answer(
        &mut self,
        parsed: Result<Option<Command>, Refusal>,
        words: &Words,
    ) -> Result<(), Refusal> {
        if let Some(command) = parsed? {
            return self.carry_out(command);
        }
        match self
            .sitting
            .table
            .read_move(&words.tokens, self.sitting.notation)?
        {
            Reading::Move(played) => return self.apply(Actor::Keyboard, Input::Move(played)),
            Reading::Promotions(choices) if self.sitting.settings.is_attended => {
                self.events.push_back(Event::Promotions(choices));
            }
            Reading::Promotions(_) => return Err(MoveError::MustChoosePromotion.into()),
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        let sitting = &self.sitting;
        let event = match command {
            Command::Undo(count) => return self.apply(Actor::Keyboard, Input::Undo(count)),
            Command::Redo(count) => return self.apply(Actor::Keyboard, Input::Redo(count)),
            Command::Resign => return self.apply(Actor::Keyboard, Input::Resign),
            Command::Draw => return self.apply(Actor::Keyboard, Input::OfferDraw),
            Command::Pause | Command::Clock(None) if sitting.table.clock().is_none() => {
                return Err(Refusal::NoClock);
            }
            Command::Clock(None) => Event::Times,
            Command::Clock(Some(control)) => {
                self.sitting.settings.clock = Some(control);
                self.sitting.start_clock(control);
                self.follow(vec![Event::Changed]);
                return Ok(());
            }
            Command::Pause => {
                return self.apply(Actor::Keyboard, Input::Pause(!sitting.table.is_paused()));
            }
            Command::Resume(None)
                if sitting.table.is_paused() && sitting.table.clock().is_some() =>
            {
                return self.apply(Actor::Keyboard, Input::Pause(false));
            }
            Command::Hint => self.thinking.hint(sitting)?,
            Command::Review => self.thinking.review(sitting)?,
            Command::Level(level) => self.level(level)?,
            Command::Quit => Event::Quit,
            Command::Board => Event::Board,
            Command::Flip => Event::Flip,
            Command::Pieces => Event::Pieces,
            Command::Fen => Event::Fen,
            Command::History => Event::History,
            Command::Help(word) => inquiry::help(word.as_deref())?,
            Command::Moves(token) => {
                inquiry::moves(&self.sitting.table, token.as_deref(), self.sitting.notation)?
            }
            Command::Save(path) => self.storage.save(&path, false, sitting)?,
            Command::Replace(path) => self.storage.save(&path, true, sitting)?,
            Command::Append(path) => self.storage.append(&path, sitting)?,
            Command::Update => self.storage.update(sitting)?,
            Command::Games => Event::Games(self.storage.games()),
            Command::Resume(number) => self.resume(number).map(|()| Event::Changed)?,
            Command::New => {
                self.begin(None);
                Event::Changed
            }
            Command::Load {
                path,
                number,
                whole,
            } => {
                let whole = whole
                    .map(|whole| in_home(&whole))
                    .filter(|whole| whole.exists());
                let (path, number) =
                    whole.map_or_else(|| (in_home(&path), number), |whole| (whole, None));
                if self.sitting.settings.is_attended && disk::is_named_pipe(&path) {
                    return Err(Refusal::NamedPipe(path));
                }
                let listing = self.load(&path, number, Rules::Standard)?;
                listing.map_or(Event::Changed, |listing| Event::Archive(path, listing))
            }
        };
        self.events.push_back(event);
        Ok(())
    }

    fn apply(&mut self, actor: Actor, input: Input) -> Result<(), Refusal> {
        let events = self.sitting.table.apply(actor, input, Instant::now())?;
        self.follow(events);
        Ok(())
    }

    fn follow(&mut self, events: Vec<Event>) {
        self.thinking.follow(&events, &self.sitting);
        if matches!(
            events[..],
            [Event::Moved(_) | Event::Changed | Event::FlagFell]
        ) {
            self.storage.autosave(&self.sitting);
        }
        self.events.extend(events);
    }

    fn level(&mut self, level: Option<Level>) -> Result<Event, Refusal> {
        self.sitting.require_engine("level")?;
        match level {
            _ if self.sitting.table.seats() == Seats::KEYBOARD => Err(Refusal::NoComputer),
            None => Ok(Event::Level(self.sitting.settings.skill.level)),
            Some(level) => {
                self.sitting.settings.skill.level = level;
                self.storage.autosave(&self.sitting);
                Ok(Event::LevelSet)
            }
        }
    }
}

/// The pump. A view shows each event before it asks for the next, or enters anything.
impl Driver {
    /// The next event that needs no waiting.
    pub fn poll(&mut self) -> Option<Event> {
        loop {
            if !self.storage.notices.is_empty() {
                let notices = self.take_notices().into_iter().rev();
                notices.for_each(|notice| self.events.push_front(Event::Notice(notice)));
            }
            if let Some(event) = self.events.pop_front() {
                return Some(event);
            } else if self.thinking.jobs.current.is_some() {
                return None;
            } else if let Some(began) = self.thinking.begin_due_job(&self.sitting) {
                return Some(began);
            }
            let line = self.held.pop_front()?;
            let words = Words::of(&line);
            let answered = self.answer(Command::parse(&words), &words);
            if answered.is_err() {
                self.held.clear();
            }
            self.report(answered, &line);
        }
    }

    /// The next event, or nothing once it is up to the keyboard.
    pub fn settle(&mut self) -> Option<Event> {
        loop {
            match self.poll() {
                None if self.thinking.jobs.current.is_some() => self.wait(None),
                event => return event,
            };
        }
    }

    /// Waits until there may be more to poll, or until a time. False means that the bell rang.
    pub fn wait(&mut self, until: Option<Instant>) -> bool {
        match self.thinking.jobs.wait(
            [until, self.sitting.table.deadline()]
                .into_iter()
                .flatten()
                .min(),
        ) {
            Arrival::Time => {
                if let Some(flag) = self.sitting.table.check_flag(Instant::now()) {
                    self.held.clear();
                    self.follow(vec![flag]);
                }
            }
            Arrival::Ring => return false,
            Arrival::Step => self.events.push_back(Event::Progressed),
            Arrival::CanResume if self.sitting.table.game().has_moves() => {}
            Arrival::CanResume => self.events.push_back(Event::CanResume),
            Arrival::Found {
                finding,
                was_interrupted,
            } => self.conclude(finding, was_interrupted),
        }
        true
    }

    fn conclude(&mut self, finding: Finding, was_interrupted: bool) {
        self.storage
            .notices
            .extend(self.thinking.cast.take_notices());
        let event = match finding {
            Finding::Reply(side, reply) => {
                let failure = reply.map_err(|fault| fault.to_string()).and_then(|input| {
                    self.apply(Actor::Player(side), input)
                        .map_err(|refusal| format!("was refused: {refusal}"))
                });
                // Two computers would go straight on, and leave no way to the prompt.
                let is_halted = was_interrupted && self.sitting.table.seats() == Seats::PLAYERS;
                if (failure.is_err() || is_halted) && self.sitting.table.outcome().is_none() {
                    self.storage
                        .notices
                        .extend(failure.err().map(|failure| self.sitting.blame(&failure)));
                    self.sitting.table.pause(Instant::now());
                    self.events.push_back(Event::Halted);
                }
                return;
            }
            Finding::Hint(best) => Event::Hint(best),
            Finding::Review(Some(review)) => Event::Review(review),
            Finding::NoAdvice(fault) if !was_interrupted => {
                self.storage.notices.push(self.sitting.blame(&fault));
                Event::Stopped
            }
            Finding::NoAdvice(_) | Finding::Review(None) => Event::Stopped,
            Finding::Coaching(Some(mistake)) if !was_interrupted => Event::Advice {
                mistake,
                is_practice: matches!(self.sitting.settings.coach, Coach::Practice(_)),
            },
            Finding::Coaching(_) => return,
        };
        self.events.push_back(event);
    }
}
