//! Beginning and ending a meeting: hosting, joining, resuming and leaving.

use std::time::Instant;

use super::Driver;
use crate::app::heading::Bookmark;
use crate::app::meeting::{Logbook, Meeting, Opening, Station};
use crate::app::storage::Origin;
use crate::app::{Presence, sitting};
use crate::game::SideWord;
use crate::net::{
    Address, Dial, Door, End, Failure, Invitation, MOST_PLIES_SO_FAR, Mailbox, News, Route, Ticket,
};
use crate::play::{Actor, Event, Notice, Refusal, Seats, Table, Tidings, table_by, terms_of};

/// A meeting that has yet to come about.
pub(super) struct Arrangement {
    pub mailbox: Mailbox,
    way: Way,
}

enum Way {
    Inviting(Door),
    Calling {
        _dial: Dial,
        ticket: Ticket,
        is_search: bool,
    },
}

impl Driver {
    /// Nothing, unless the network is in use.
    pub fn presence(&self) -> Option<Presence> {
        match self
            .arrangement
            .as_ref()
            .map(|arrangement| &arrangement.way)
        {
            Some(Way::Inviting(_)) => Some(Presence::Invited),
            Some(Way::Calling { .. }) => Some(Presence::Called),
            None => self.sitting.meeting.as_ref().map(Meeting::presence),
        }
    }

    /// What the host is to pass on, while nobody has joined.
    pub fn invitation(&self) -> Option<Invitation> {
        match &self.arrangement.as_ref()?.way {
            Way::Inviting(door) => door.invitation(),
            Way::Calling { .. } => None,
        }
    }

    /// Offers the game as it stands, or a new one if it is over. A friend who is away loses the seat.
    pub fn host(
        &mut self,
        side: Option<SideWord>,
        address: Option<Address>,
    ) -> Result<(), Refusal> {
        if let (Some(invitation), None, None) = (self.invitation(), side, &address) {
            self.events
                .push_back(Event::Link(Tidings::Inviting(invitation)));
            return Ok(());
        } else if self.presence() == Some(Presence::Present) {
            return Err(Refusal::NotWithFriend("host"));
        }
        let table = self.table_to_host(side)?;
        let wanted = address.or_else(|| self.settings().listen.clone());
        let (mailbox, door) = self.open_door(wanted.as_ref())?;
        if let Some(meeting) = self.sitting.meeting.take() {
            meeting.forget();
            self.storage.release(&self.sitting);
        }
        if self.table().outcome().is_some() || table.game().ply() != self.table().game().ply() {
            self.storage.put_aside(&self.sitting);
            self.storage.start_game(Origin::default());
        }
        self.sit_down(table);
        self.storage.autosave(&self.sitting);
        self.events.extend(
            door.invitation()
                .map(|invitation| Event::Link(Tidings::Inviting(invitation))),
        );
        self.arrangement = Some(Arrangement {
            mailbox,
            way: Way::Inviting(door),
        });
        Ok(())
    }

    /// The keyboard keeps its side if it has just one, and otherwise moves first.
    fn table_to_host(&self, side: Option<SideWord>) -> Result<Table, Refusal> {
        let (mut base, now) = (self.table().clone(), Instant::now());
        if base.seats().friend().is_some() && base.outcome().is_some() {
            base.start_rematch(now);
        }
        let seated = |mut table: Table| {
            let chosen = side
                .map(|word| table.game().variant().side(word))
                .transpose()
                .map_err(Refusal::NoSuchSide)?;
            table.reseat(Seats::with_friend(
                !chosen.unwrap_or(table.side_of(Actor::Keyboard)),
            ));
            Ok::<_, Refusal>(table)
        };
        let mut table = seated(base.clone())?;
        if table.outcome().is_some() {
            table = seated(Table::new(self.sitting.new_game(None), Seats::KEYBOARD))?;
            if let Some(clock) = self.sitting.new_clock(table.game()) {
                table.set_clock(clock, now);
            }
        }
        if table.game().ply() > MOST_PLIES_SO_FAR {
            return Err(Refusal::TooLongToHost(MOST_PLIES_SO_FAR));
        }
        table_by(&terms_of(&table, now), End::Guest, None, now).map_err(|_| Refusal::Unhostable)?;
        table.suspend(true, now);
        // Two friends who change places keep their names and their wins.
        if base.seats().friend().is_some() && base.seats() != table.seats() {
            table.carry_score(base.score().swapped());
            table.edit(|game| game.swap_names_of(base.game()));
        } else {
            table.carry_score(table.score());
        }
        if let Some(name) = &self.settings().own_name {
            let side = table.side_of(Actor::Keyboard);
            table.edit(|game| game.set_name(side, name));
        }
        Ok(table)
    }

    /// A door that is open already gives up its address, if that is the one wanted or none is.
    fn open_door(&mut self, wanted: Option<&Address>) -> Result<(Mailbox, Door), Failure> {
        let freed = match &self.arrangement {
            Some(Arrangement {
                way: Way::Inviting(door),
                ..
            }) if door.is_in_the_way_of(wanted) => {
                let address = door.address();
                self.stop_arranging();
                Some(address)
            }
            _ => self
                .sitting
                .meeting
                .as_mut()
                .and_then(|meeting| meeting.yield_door(wanted)),
        };
        let mailbox = self.mailbox();
        Door::open(freed.as_ref().or(wanted), None, &mailbox).map(|door| (mailbox, door))
    }

    /// Starts to call a host. The game on the table stays until one answers.
    pub fn join(&mut self, code: &str, address: Option<Address>) -> Result<(), Refusal> {
        self.refuse_with_friend("join")?;
        let (code, ticket, mailbox) = (code.parse()?, Ticket::random()?, self.mailbox());
        self.events
            .push_back(Event::Link(Tidings::Calling(address.clone())));
        let way = Way::Calling {
            is_search: address.is_none(),
            _dial: Dial::join(
                code,
                address,
                ticket,
                self.settings().own_name.clone(),
                &mailbox,
            ),
            ticket,
        };
        self.arrangement = Some(Arrangement { mailbox, way });
        Ok(())
    }

    /// Waits until a call has been answered, before there is a view to show how it goes.
    pub fn finish_joining(&mut self) -> Result<(), Refusal> {
        while self.presence() == Some(Presence::Called) {
            self.wait(None);
        }
        match self
            .events
            .pop_front_if(|event| matches!(event, Event::Refused(..)))
        {
            Some(Event::Refused(refusal, _)) => Err(refusal),
            _ => Ok(()),
        }
    }

    pub(super) fn arrange(&mut self, news: News) {
        let now = Instant::now();
        let arrangement = self.arrangement.take_if(|arrangement| match news {
            News::Failed(_) => matches!(arrangement.way, Way::Calling { .. }),
            _ => matches!(news, News::Guest { .. } | News::Host { .. }),
        });
        let Some(Arrangement { mailbox, way }) = arrangement else {
            return match news {
                // A script cannot be told to host again.
                News::CodeUsedUp(None) if !self.settings().is_attended => {
                    self.report(Err(Failure::Barred.into()), "");
                }
                News::CodeUsedUp(new) => {
                    self.events.push_back(Event::Link(Tidings::CodeUsedUp(new)));
                }
                News::Failed(failure) => self.storage.notices.push(Notice::Network(failure)),
                _ => {}
            };
        };
        match (way, &news) {
            (Way::Inviting(door), News::Guest { ticket, name, .. }) => {
                let table = &mut self.sitting.table;
                if let Some((side, name)) = table.seats().friend().zip(name.as_ref()) {
                    table.edit(|game| game.set_name(side, name));
                }
                let opening = Opening {
                    station: Station::Host(door.address()),
                    ticket: *ticket,
                    terms: terms_of(table, now),
                };
                self.meet(opening, Some(door), mailbox, news);
            }
            (
                Way::Calling {
                    ticket, is_search, ..
                },
                News::Host {
                    address,
                    terms: Some(terms),
                    ..
                },
            ) => {
                let mut table = match table_by(terms, End::Guest, None, now) {
                    Ok(table) => table,
                    Err(offence) => return self.report(Err(Failure::BadHost(offence).into()), ""),
                };
                table.edit(sitting::date);
                self.put_aside();
                self.storage.start_game(Origin::default());
                self.sit_down(table);
                let route = Route {
                    address: address.clone(),
                    was_found: is_search,
                };
                self.meet(
                    Opening {
                        station: Station::Guest(route),
                        ticket,
                        terms: (**terms).clone(),
                    },
                    None,
                    mailbox,
                    news,
                );
            }
            _ => {
                if let News::Failed(failure) = news {
                    self.report(Err(failure.into()), "");
                }
            }
        }
    }

    fn meet(&mut self, opening: Opening, door: Option<Door>, mailbox: Mailbox, first: News) {
        let (now, logbook) = (Instant::now(), self.storage.new_logbook(&opening));
        self.sitting.meeting = Some(Meeting::new(opening, logbook, door, mailbox, now));
        self.sitting.intended_seats = self.table().seats();
        // Saved before the guest is welcomed, so that a guest never has a game that the host lacks.
        self.storage.autosave(&self.sitting);
        self.with_meeting(|meeting, table, now| {
            let mut events = meeting.receive(table, first, now);
            events.retain(|event| !matches!(event, Event::Link(Tidings::Back)));
            events.insert(0, Event::Link(Tidings::Met));
            events
        });
    }

    /// Takes up the meeting that the game on the table, just resumed, was part of.
    pub(super) fn resume_meeting(
        &mut self,
        logbook: Logbook,
        bookmark: &Bookmark,
        listen: Option<&Address>,
    ) {
        let path = logbook.path().to_owned();
        match Meeting::restore(
            logbook,
            self.table().game(),
            bookmark.rematches == 0,
            self.mailbox(),
            Instant::now(),
        ) {
            Err(error) => self.storage.notices.push(Notice::BadLogbook(path, error)),
            // The two gave this game up for another.
            Ok((_, table)) if table.rematches() != bookmark.rematches => {}
            Ok((mut meeting, table)) => {
                self.was_resumed_over = table.outcome().is_some();
                self.sit_down(table);
                self.events.push_back(match meeting.reach_out(listen) {
                    Ok(()) => Event::Link(Tidings::Awaiting),
                    Err(failure) => Event::Refused(failure.into(), String::new()),
                });
                self.sitting.meeting = Some(meeting);
            }
        }
    }

    fn sit_down(&mut self, table: Table) {
        self.end_practice();
        (self.sitting.table, self.sitting.is_practice) = (table, false);
        self.held.clear();
        self.desk.start_game();
        self.thinking.start_game(&self.sitting);
    }

    /// An unfinished game is put aside for `resume`. Any other stays on the table.
    pub(super) fn leave(&mut self) -> Result<(), Refusal> {
        self.presence().ok_or(Refusal::NoFriend)?;
        if self.arrangement.is_some() {
            self.stop_arranging();
        } else if self.end_meeting() {
            self.begin(None);
        } else {
            self.unseat_friend(Seats::KEYBOARD);
        }
        Ok(())
    }

    pub(super) fn stop_arranging(&mut self) {
        if let Some(Way::Inviting(_)) = self.arrangement.take().map(|arrangement| arrangement.way) {
            let can_play = self
                .settings()
                .programs
                .can_play(self.table().game().variant());
            self.unseat_friend(if can_play {
                self.settings().seats
            } else {
                Seats::KEYBOARD
            });
        }
    }

    fn unseat_friend(&mut self, seats: Seats) {
        self.sitting.intended_seats = seats;
        self.sitting.table.reseat(seats);
        self.sitting.table.suspend(false, Instant::now());
    }

    /// Hangs up. True if the meeting can be resumed, and so its game must not go on here.
    pub(super) fn end_meeting(&mut self) -> bool {
        let table = &mut self.sitting.table;
        let Some(meeting) = &mut self.sitting.meeting else {
            return false;
        };
        meeting.hang_up(table, Instant::now());
        let is_open = table.outcome().is_none()
            || (meeting.has_undelivered_end(table) && !self.was_resumed_over);
        let is_kept = is_open && meeting.logbook().is_some();
        self.was_resumed_over = false;
        self.storage.leave(&self.sitting);
        if let Some(meeting) = self.sitting.meeting.take().filter(|_| !is_kept) {
            meeting.forget();
            self.storage.release(&self.sitting);
        } else {
            self.storage.start_game(Origin::default());
        }
        is_kept
    }

    pub(super) fn refuse_with_friend(&self, command: &'static str) -> Result<(), Refusal> {
        match self.presence() {
            Some(Presence::Present | Presence::Invited) => Err(Refusal::NotWithFriend(command)),
            _ => Ok(()),
        }
    }

    fn mailbox(&self) -> Mailbox {
        let bell = self.bell();
        Mailbox::new(move || bell.tell_of_news())
    }
}
