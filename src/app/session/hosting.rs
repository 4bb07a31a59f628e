//! Offering a game to a friend across a network, until one joins.

use super::saving::{self, Unkept};
use super::transaction::Transaction;
use crate::app::mode::Mode;
use crate::app::state::State;
use crate::game::SideWord;
use crate::net::{Address, End, Listener, MOST_PLIES_SO_FAR};
use crate::play::{Actor, LinkEvent, Refusal, Seats, Table, table_by, terms_of};
use crate::time;

/// Offers the game as it stands, or a new one if it is over. A friend who is away loses the seat.
pub fn host(
    tx: &mut Transaction,
    side: Option<SideWord>,
    address: Option<Address>,
) -> Result<(), Refusal> {
    let table = table_to_host(tx.state, side)?;
    let wanted = address.or_else(|| tx.state.settings.listen.clone());
    // A listener that is open already gives up its address, if that is the one wanted or none is.
    let mut freed = None;
    if let Mode::Network(network_game) = &mut tx.state.mode {
        freed = network_game.yield_listener(wanted.as_ref());
    } else if let Mode::Hosting { listener, .. } = &tx.state.mode
        && listener.is_in_the_way_of(wanted.as_ref())
    {
        freed = Some(listener.address());
        stop(tx);
    }
    let mailbox = tx.waker.mailbox();
    let listener = Listener::open(freed.or(wanted).as_ref(), None, &mailbox)?;
    if let Some(network_game) = tx.state.mode.take_network_game() {
        network_game.forget();
        saving::release(tx);
    }
    let is_same = tx.state.table.outcome().is_none() && table.game().ply() == tx.state.game().ply();
    if !is_same {
        saving::close(tx, Unkept::NextToResume);
    }
    sit_down(tx, table, is_same);
    listener
        .invitation()
        .into_iter()
        .for_each(|invitation| tx.tell(LinkEvent::Inviting(invitation).into()));
    tx.state.mode = Mode::Hosting { mailbox, listener };
    Ok(())
}

/// The keyboard keeps its side if it has just one, and otherwise moves first.
fn table_to_host(state: &State, side: Option<SideWord>) -> Result<Table, Refusal> {
    let mut base = state.table.clone();
    let now = time::now();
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
        table = seated(Table::new(state.new_game(None), Seats::KEYBOARD))?;
        if let Some(clock) = state.new_clock(table.game()) {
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
    if let Some(name) = &state.settings.own_name {
        let side = table.side_of(Actor::Keyboard);
        table.edit(|game| game.set_name(side, name));
    }
    Ok(table)
}

/// Turns to a table that has a friend's seat.
pub fn sit_down(tx: &mut Transaction, table: Table, is_same_game: bool) {
    tx.end_practice();
    tx.play_on(!is_same_game);
    tx.state.mode = Mode::Play;
    tx.state.table = table;
    tx.state.games += 1;
}

/// Gives the friend's seat back to whoever had it.
pub fn stop(tx: &mut Transaction) {
    if matches!(tx.state.mode, Mode::Hosting { .. }) {
        tx.state.mode = Mode::Play;
        unseat_friend(
            tx,
            if tx.state.has_engine() {
                tx.state.settings.game.seats
            } else {
                Seats::KEYBOARD
            },
        );
    }
}

pub fn unseat_friend(tx: &mut Transaction, seats: Seats) {
    tx.reseat(seats);
    tx.state.table.suspend(false, time::now());
}
