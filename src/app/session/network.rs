//! Changes to a game with a friend: its beginning, what passes between the two, and its end.

use std::time::Instant;

use super::change::NetworkChange;
use super::hosting;
use super::saving::{self, Unkept};
use super::transaction::{Save, Transaction};
use crate::app::mode::Mode;
use crate::app::network_game::NetworkGame;
use crate::net::{End, Failure, HostRoute, Listener, Mailbox, News};
use crate::play::{
    Actor, Event, FriendEvent, LinkEvent, Notice, Refusal, Table, TableEvent, table_by, terms_of,
};
use crate::record::Game;
use crate::store::logbook::{Endpoint, LogHeader, Logbook};
use crate::store::{Addition, Bookmark, Origin};
use crate::time;

pub fn apply(tx: &mut Transaction, change: NetworkChange) -> Result<(), Refusal> {
    tx.save = Save::Nothing;
    match change {
        NetworkChange::Join {
            news,
            mailbox,
            ticket,
            was_found,
        } => {
            let News::Host {
                address,
                terms: Some(terms),
                ..
            } = &news
            else {
                return Ok(());
            };
            let mut table =
                table_by(terms, End::Guest, None, time::now()).map_err(Failure::BadHost)?;
            table.edit(Game::date_today);
            if !hang_up(tx) {
                saving::close(tx, Unkept::NextToResume);
            }
            hosting::sit_down(tx, table, false);
            let endpoint = Endpoint::Guest(HostRoute {
                address: address.clone(),
                was_found,
            });
            meet(
                tx,
                LogHeader {
                    endpoint,
                    ticket,
                    terms: (**terms).clone(),
                },
                None,
                mailbox,
                news,
            )
        }
        NetworkChange::Perform(kind) => step(tx, |network_game, table, now| {
            network_game.perform(table, kind, now)
        }),
        NetworkChange::TakeNews if matches!(tx.state.mode, Mode::Hosting { .. }) => {
            answer_listener(tx)
        }
        NetworkChange::TakeNews => step(tx, |network_game, table, now| {
            Ok(network_game
                .mailbox
                .take()
                .map(|news| network_game.receive(table, news, now))
                .unwrap_or_default())
        }),
        NetworkChange::CheckFlag => step(tx, |network_game, table, now| {
            Ok(network_game.check_flag(table, now))
        }),
        NetworkChange::GiveUp => quietly(tx, NetworkGame::give_up),
        NetworkChange::ExpectOffer(until) => {
            quietly(tx, |network_game| network_game.offer_expected = until)
        }
        NetworkChange::SayGoodbye => quietly(tx, NetworkGame::say_goodbye),
        NetworkChange::HangUp => {
            hang_up(tx);
            saving::tidy(tx);
            Ok(())
        }
    }
}

/// A step that leaves the table alone.
fn quietly(tx: &mut Transaction, change: impl FnOnce(&mut NetworkGame)) -> Result<(), Refusal> {
    step(tx, |network_game, _, _| {
        change(network_game);
        Ok(Vec::new())
    })
}

fn answer_listener(tx: &mut Transaction) -> Result<(), Refusal> {
    let Mode::Hosting { mailbox, .. } = &tx.state.mode else {
        return Ok(());
    };
    let Some(news) = mailbox.take() else {
        return Ok(());
    };
    match news {
        // A script cannot be told to host again.
        News::CodeUsedUp(None) if !tx.state.settings.is_attended => {
            return Err(Failure::Barred.into());
        }
        News::CodeUsedUp(new) => tx.tell(LinkEvent::CodeUsedUp(new).into()),
        News::Failed(failure) => tx.store.notices.push(Notice::Network(failure)),
        News::Guest {
            ticket, ref name, ..
        } if let Mode::Hosting { mailbox, listener } = std::mem::take(&mut tx.state.mode) => {
            let table = &mut tx.state.table;
            if let Some((side, name)) = table.seats().friend().zip(name.as_ref()) {
                table.edit(|game| game.set_name(side, name));
            }
            let opening = LogHeader {
                endpoint: Endpoint::Host(listener.address()),
                ticket,
                terms: terms_of(table, time::now()),
            };
            return meet(tx, opening, Some(listener), mailbox, news);
        }
        News::Guest { .. } | News::Host { .. } | News::Message(..) | News::Closed(..) => {}
    }
    Ok(())
}

fn meet(
    tx: &mut Transaction,
    opening: LogHeader,
    listener: Option<Listener>,
    mailbox: Mailbox,
    first: News,
) -> Result<(), Refusal> {
    let logbook = tx.store.new_logbook(&opening);
    tx.state.mode = Mode::Network(Box::new(NetworkGame::new(
        opening,
        logbook,
        listener,
        mailbox,
        time::now(),
    )));
    tx.state.intended_seats = tx.state.table.seats();
    // Saved before the guest is welcomed, so that a guest never has a game that the host lacks.
    tx.save = Save::Whole;
    saving::save(tx);
    step(tx, |network_game, table, now| {
        let mut events = network_game.receive(table, first, now);
        events.retain(|event| {
            !matches!(
                event,
                TableEvent::Friend(FriendEvent::Link(LinkEvent::Back))
            )
        });
        events.insert(0, LinkEvent::Met.into());
        Ok(events)
    })
}

/// Takes up the network game that the game on the table, just resumed, was part of.
pub fn resume(tx: &mut Transaction, logbook: Logbook, bookmark: &Bookmark, is_at_launch: bool) {
    let path = logbook.path().to_owned();
    match NetworkGame::restore(
        logbook,
        tx.state.game(),
        bookmark.rematches == 0,
        tx.waker.mailbox(),
        time::now(),
    ) {
        Err(error) => tx.store.notices.push(Notice::BadLogbook(path, error)),
        // The two gave this game up for another.
        Ok((_, table)) if table.rematches() != bookmark.rematches => {}
        Ok((mut network_game, table)) => {
            network_game.was_resumed_over = table.outcome().is_some();
            hosting::sit_down(tx, table, false);
            let reached =
                network_game.reach_out(tx.state.settings.listen.as_ref().filter(|_| is_at_launch));
            tx.tell(reached.map_or_else(
                |failure| TableEvent::Refused(failure.into()),
                |()| LinkEvent::Awaiting.into(),
            ));
            tx.state.mode = Mode::Network(Box::new(network_game));
        }
    }
}

/// Lets the link change the table, and tells what follows.
fn step(
    tx: &mut Transaction,
    step: impl FnOnce(&mut NetworkGame, &mut Table, Instant) -> Result<Vec<TableEvent>, Refusal>,
) -> Result<(), Refusal> {
    let Mode::Network(network_game) = &mut tx.state.mode else {
        return Ok(());
    };
    let table = &mut tx.state.table;
    let rematches = table.rematches();
    let outlasted = network_game.outlasts_game(table);
    let before = table.is_rematch_offered().then(|| table.clone());
    let events = step(network_game, table, time::now())?;
    let is_changed = events.iter().any(TableEvent::changes_game);
    let is_named = events
        .iter()
        .any(|event| matches!(event, TableEvent::Friend(FriendEvent::Named(_))));
    if matches!(events[..], [TableEvent::Moved(_)]) {
        tx.save = Save::Addition(Addition::Moves);
    } else if is_changed || is_named || outlasted != network_game.outlasts_game(table) {
        tx.save = Save::Whole;
    }
    if table.rematches() != rematches {
        network_game.was_resumed_over = false;
        close_game(tx, before);
    }
    if is_changed {
        tx.play_on(true);
    }
    let settings = &tx.state.settings;
    if settings.rings_bell
        && settings.is_attended
        && events
            .iter()
            .any(|event| calls_for_keyboard(event, &tx.state.table))
    {
        tx.emit(Event::Chime);
    }
    for event in events {
        tx.tell(event);
    }
    Ok(())
}

/// Whether someone who has looked away should look back.
fn calls_for_keyboard(event: &TableEvent, table: &Table) -> bool {
    let is_new_turn = matches!(
        event,
        TableEvent::Friend(
            FriendEvent::Agreed(Actor::Player(_), _) | FriendEvent::Link(LinkEvent::Met)
        )
    );
    matches!(
        event,
        TableEvent::Moved(Actor::Player(_))
            | TableEvent::Friend(FriendEvent::Offered(Actor::Player(_), _))
    ) || is_new_turn && table.may_move(Actor::Keyboard).is_ok()
}

/// Leaves the autosave of the game before a rematch as that of any other game.
fn close_game(tx: &mut Transaction, earlier: Option<Table>) {
    if let Some(earlier) = earlier {
        let mode = std::mem::take(&mut tx.state.mode);
        let current = std::mem::replace(&mut tx.state.table, earlier);
        saving::release(tx);
        tx.state.mode = mode;
        tx.state.table = current;
    }
    tx.store.start_game(Origin::default());
}

/// True if the network game can be resumed, and so must not go on here.
pub fn hang_up(tx: &mut Transaction) -> bool {
    let Mode::Network(network_game) = &mut tx.state.mode else {
        return false;
    };
    let table = &mut tx.state.table;
    network_game.hang_up(table, time::now());
    let is_open = table.outcome().is_none()
        || network_game.has_undelivered_end(table) && !network_game.was_resumed_over;
    let is_kept = is_open && network_game.logbook().is_some();
    saving::tidy(tx);
    if let Some(network_game) = tx.state.mode.take_network_game().filter(|_| !is_kept) {
        network_game.forget();
        saving::release(tx);
    } else {
        tx.store.start_game(Origin::default());
    }
    is_kept
}
