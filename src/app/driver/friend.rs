//! A meeting in progress: what the keyboard sends to it, what comes back, and when a script waits.

use std::time::{Duration, Instant};

use super::Driver;
use crate::app::Presence;
use crate::app::meeting::Meeting;
use crate::app::storage::Origin;
use crate::game::Offer;
use crate::net::{Deed, Failure, LONGEST_CHAT};
use crate::play::{Actor, Event, Input, Refusal, Table, Tidings, spell_deed};
use crate::text::LONGEST_NAME;

/// How long a script waits for a friend who is away.
const ABSENCE_MINUTES: u64 = 5;
const ABSENCE: Duration = Duration::from_mins(ABSENCE_MINUTES);
/// How long a script's answer after the game's end waits for its offer.
const OFFER_WAIT: Duration = Duration::from_secs(10);
/// How long a goodbye waits to be heard. A script's outlasts the time to notice a silent link.
const SCRIPT_PARTING: Duration = Duration::from_secs(8);
const TERMINAL_PARTING: Duration = Duration::from_secs(1);

impl Driver {
    /// What the keyboard would do alone becomes a deed, and some of it only an offer.
    pub(super) fn propose(&mut self, input: Input) -> Result<(), Refusal> {
        let table = self.table();
        let deed = match input {
            Input::Move(played) => {
                table.may_move(Actor::Keyboard)?;
                spell_deed(table.board(), played)
            }
            Input::Undo(count) => Deed::Offer(Offer::Undo(table.plies_to_undo(count)?)),
            Input::Redo(_) => return Err(Refusal::NotWithFriend("redo")),
            Input::Resign => Deed::Resign,
            Input::Offer(offer) => Deed::Offer(offer),
            Input::AnswerOffer { accepts: true } => Deed::Accept,
            Input::AnswerOffer { accepts: false } => Deed::Decline,
            Input::Pause(true) => Deed::Offer(Offer::Pause),
            Input::Pause(false) => Deed::Offer(Offer::PlayOn),
            Input::Flag => Deed::Flag,
        };
        self.perform(deed)
    }

    pub(super) fn say(&mut self, text: String) -> Result<(), Refusal> {
        require_length(&text, LONGEST_CHAT)?;
        self.perform(Deed::Say(text))
    }

    pub(super) fn rename(&mut self, name: String) -> Result<(), Refusal> {
        require_length(&name, LONGEST_NAME)?;
        if self.sitting.meeting.is_some() {
            self.perform(Deed::Name(name.clone()))?;
        } else {
            if let Some(friend) = self.table().seats().friend() {
                self.sitting
                    .table
                    .edit(|game| game.set_name(!friend, &name));
            }
            self.events.push_back(Event::Set);
        }
        self.sitting.settings.own_name = Some(name);
        Ok(())
    }

    fn perform(&mut self, deed: Deed) -> Result<(), Refusal> {
        let mut answer = Err(if self.presence() == Some(Presence::Invited) {
            Refusal::NobodyYet
        } else {
            Refusal::NoFriend
        });
        self.with_meeting(|meeting, table, now| {
            let mut events = Vec::new();
            answer = meeting
                .perform(table, deed, now)
                .map(|performed| events = performed);
            events
        });
        answer
    }

    /// Acts on one piece of news from the network.
    pub(super) fn take_news(&mut self) {
        if let Some(news) = self
            .arrangement
            .as_ref()
            .and_then(|arrangement| arrangement.mailbox.take())
        {
            return self.arrange(news);
        }
        self.with_meeting(|meeting, table, now| {
            meeting
                .mailbox
                .take()
                .map(|news| meeting.receive(table, news, now))
                .unwrap_or_default()
        });
        // With nobody left to agree, undo and new are the keyboard's own again.
        let is_done =
            |meeting: &Meeting| meeting.is_gone() && !meeting.has_undelivered_end(self.table());
        if self.settings().is_attended
            && self.table().outcome().is_some()
            && self.sitting.meeting.as_ref().is_some_and(is_done)
        {
            self.leave().ok();
        }
    }

    /// Lets the meeting change the table, and saves and tells what follows.
    pub(super) fn with_meeting(
        &mut self,
        step: impl FnOnce(&mut Meeting, &mut Table, Instant) -> Vec<Event>,
    ) {
        let (Some(meeting), table) = (&mut self.sitting.meeting, &mut self.sitting.table) else {
            return;
        };
        let (rematches, outlasted) = (table.rematches(), meeting.outlasts_game(table));
        let before = table.is_rematch_offered().then(|| table.clone());
        let events = step(meeting, table, Instant::now());
        let is_changed = events.iter().any(Event::changes_game);
        let needs_saving = is_changed
            || outlasted != meeting.outlasts_game(table)
            || events.iter().any(|event| matches!(event, Event::Named(_)));
        if table.rematches() != rematches {
            self.close_game(before);
        }
        if is_changed {
            self.thinking.follow(&events, &self.sitting);
        }
        if needs_saving {
            self.storage.autosave(&self.sitting);
        }
        if self.settings().rings_bell
            && self.settings().is_attended
            && events
                .iter()
                .any(|event| calls_for_keyboard(event, self.table()))
        {
            self.events.push_back(Event::Chime);
        }
        self.tell(events);
    }

    /// Leaves the autosave of the game before a rematch as that of any other game.
    fn close_game(&mut self, earlier: Option<Table>) {
        if let Some(earlier) = earlier {
            let (meeting, current) = (
                self.sitting.meeting.take(),
                std::mem::replace(&mut self.sitting.table, earlier),
            );
            self.storage.release(&self.sitting);
            (self.sitting.meeting, self.sitting.table) = (meeting, current);
        }
        self.was_resumed_over = false;
        self.storage.start_game(Origin::default());
    }

    /// Whether a script's next line must wait for the friend.
    pub(super) fn holds_script(&self) -> bool {
        let table = self.table();
        match &self.sitting.meeting {
            _ if self.settings().is_attended => false,
            _ if self.arrangement.is_some() => true,
            None => false,
            Some(meeting) if meeting.is_gone() => false,
            Some(meeting) if meeting.is_awaited() => true,
            Some(_) if table.offer().is_some() => table.offer_to_answer().is_none(),
            Some(_) if table.outcome().is_some() => self.offer_expected.is_some(),
            Some(_) => table.may_move(Actor::Keyboard).is_err(),
        }
    }

    /// After the game's end both scripts read on, so an answer could otherwise come before its offer.
    pub fn expect_offer(&mut self) {
        if self.sitting.meeting.is_some()
            && self.table().outcome().is_some()
            && self.table().offer().is_none()
        {
            self.offer_expected = Some(Instant::now() + OFFER_WAIT);
        }
    }

    /// When something is due in the meeting, though no news comes.
    pub(super) fn meeting_deadline(&self, meeting: &Meeting) -> Option<Instant> {
        let absence = meeting
            .missed_since()
            .filter(|_| self.holds_script())
            .map(|since| since + ABSENCE);
        [
            meeting.flag_time(self.table(), Instant::now()),
            absence,
            self.offer_expected,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub(super) fn meet_deadlines(&mut self) {
        self.offer_expected
            .take_if(|until| *until <= Instant::now());
        let is_held = self.holds_script();
        self.with_meeting(|meeting, table, now| {
            if is_held
                && meeting
                    .missed_since()
                    .is_some_and(|since| since + ABSENCE <= now)
            {
                meeting.give_up();
                return vec![Event::Refused(
                    Failure::Abandoned(ABSENCE_MINUTES).into(),
                    String::new(),
                )];
            }
            meeting.check_flag(table, now)
        });
    }

    /// Before the program ends: waits until the friend has all that was done here, and says goodbye.
    /// For a script it is a failure if a move never arrives.
    pub fn part(&mut self) -> Result<(), Failure> {
        let is_attended = self.settings().is_attended;
        let mut since = Instant::now();
        self.arrangement = None;
        while let Some(meeting) = self
            .sitting
            .meeting
            .as_mut()
            .filter(|meeting| !meeting.is_awaited())
        {
            let is_owing = meeting.owes_play() && !is_attended;
            let patience = match meeting.presence() {
                _ if is_owing => ABSENCE,
                _ if !is_attended => SCRIPT_PARTING,
                Presence::Present => TERMINAL_PARTING,
                _ => Duration::ZERO,
            };
            if meeting.part() || since.elapsed() >= patience {
                return if is_owing {
                    Err(Failure::Undelivered)
                } else {
                    Ok(())
                };
            }
            self.wait(Some(since + patience));
            if is_owing
                && !self
                    .sitting
                    .meeting
                    .as_ref()
                    .is_some_and(Meeting::owes_play)
            {
                since = Instant::now();
            }
        }
        Ok(())
    }
}

fn require_length(text: &str, limit: usize) -> Result<(), Refusal> {
    (text.chars().count() <= limit)
        .then_some(())
        .ok_or(Refusal::TextTooLong(limit))
}

/// Whether someone who has looked away should look back.
fn calls_for_keyboard(event: &Event, table: &Table) -> bool {
    match event {
        Event::Moved(Actor::Player(_)) | Event::Offered(Actor::Player(_), _) => true,
        Event::Agreed(Actor::Player(_), _) | Event::Link(Tidings::Met) => {
            table.may_move(Actor::Keyboard).is_ok()
        }
        _ => false,
    }
}
