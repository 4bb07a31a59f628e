//! What a command works with: the session, the jobs, and the queue of events.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::jobs::{Jobs, Work};
use super::judges::Judges;
use super::live_eval::LiveEval;
use super::mode::Mode;
use super::network_game::{NetworkGame, Presence};
use super::session::{Change, Session, Setting};
use super::settings::Settings;
use super::thinking::Thinking;
use super::time_warning::TimeWarning;
use crate::catalog::Catalog;
use crate::net::{Connector, Mailbox, Ticket};
use crate::play::{Actor, Event, GameEvent, Input, Notice, Refusal, Task};
use crate::store::FileStamp;

pub struct Context {
    pub session: Session,
    pub thinking: Thinking,
    pub events: VecDeque<Event>,
    /// Lines that wait for the computer's move.
    pub held: VecDeque<String>,
    pub archive: Option<Archive>,
    /// Whether a list of games is the last answer, so that a number alone chooses one.
    pub is_choosing: bool,
    /// While `eval` is on.
    pub live_eval: Option<LiveEval>,
    /// The game on the table goes on until a host answers.
    pub call: Option<Call>,
    /// The revision at which `q` was put off, since the work was not saved.
    pub warned_at: Option<u64>,
    pub time_warning: TimeWarning,
}

pub struct Archive {
    pub path: PathBuf,
    /// With the file's state when it was made.
    pub catalog: Option<(Arc<Catalog>, Option<FileStamp>)>,
}

pub struct Call {
    pub mailbox: Mailbox,
    pub ticket: Ticket,
    pub is_search: bool,
    pub _connector: Connector,
}

impl Context {
    pub fn new(settings: Settings) -> Self {
        let jobs = Jobs::new();
        if let Some(folder) = &settings.resources.endgames {
            let waker = jobs.waker();
            folder.on_wait(move |percent| waker.tell_of_tables(percent));
        }
        let session = Session::new(settings, jobs.waker());
        Self {
            thinking: Thinking::new(jobs, &session),
            session,
            events: VecDeque::new(),
            held: VecDeque::new(),
            archive: None,
            is_choosing: false,
            live_eval: None,
            call: None,
            warned_at: None,
            time_warning: TimeWarning::default(),
        }
    }

    /// Commits a change, and drops the work that was meant for the game as it stood.
    pub fn commit(&mut self, change: Change) -> Result<(), Refusal> {
        let games = self.session.games;
        let revision = self.session.revision;
        let first = self.events.len();
        let is_new_engine = matches!(change, Change::Set(Setting::Engine(_)));
        let is_expected = matches!(
            change,
            Change::Input(
                _,
                Input::Move(_) | Input::Offer(_) | Input::AnswerOffer { .. }
            )
        );
        self.session.commit(change, &mut self.events)?;
        if games != self.session.games || is_new_engine {
            self.thinking.start_game(&self.session);
            self.call = None;
        }
        if revision != self.session.revision {
            let is_own_move = matches!(
                self.events.get(first),
                Some(Event::Game(GameEvent::Moved(Actor::Keyboard, ..)))
            );
            self.thinking.follow(is_own_move, &self.session);
            self.held.retain(|_| is_expected);
        }
        Ok(())
    }

    /// The same, with the event that confirms it.
    pub fn commit_as(&mut self, change: Change, event: impl Into<Event>) -> Result<(), Refusal> {
        self.commit(change).map(|()| self.tell(event))
    }

    pub fn tell(&mut self, event: impl Into<Event>) {
        self.events.push_back(event.into());
    }

    pub fn report(&mut self, answered: Result<(), Refusal>, line: &str) {
        if let Err(refusal) = answered {
            self.tell(Event::Refused(refusal, line.to_owned()));
        }
    }

    pub fn warn(&mut self, notices: impl IntoIterator<Item = Notice>) {
        self.session.warn(notices);
    }

    /// Begins a job that the keyboard waits for.
    pub fn begin(&mut self, task: Task, work: Work) {
        let began = self.thinking.begin(task, work, false);
        self.events.push_back(began);
    }

    pub fn judges(&self) -> Judges {
        Judges::new(&self.session.settings)
    }

    pub fn catalog(&self) -> Option<&Arc<Catalog>> {
        Some(&self.archive.as_ref()?.catalog.as_ref()?.0)
    }

    /// Nothing, unless the network is in use.
    pub fn presence(&self) -> Option<Presence> {
        if self.call.is_some() {
            Some(Presence::Called)
        } else if matches!(self.session.mode, Mode::Hosting { .. }) {
            Some(Presence::Invited)
        } else {
            self.session.mode.network_game().map(NetworkGame::presence)
        }
    }

    /// Whether nothing has begun here yet, so that another game may be suggested.
    pub fn is_fresh(&self) -> bool {
        !self.session.game().has_moves()
            && self.presence().is_none()
            && !self.session.mode.is_practice()
    }
}
