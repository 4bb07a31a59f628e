//! When a game is autosaved, and what is kept of one that is left.

use std::path::Path;

use super::transaction::{Save, Transaction};
use crate::app::mode::Mode;
use crate::app::network_game::NetworkGame;
use crate::app::state::State;
use crate::game::Side;
use crate::play::{Clock, Confirmation, Notice, Refusal, Streak};
use crate::players::Program;
use crate::record::player_tag;
use crate::store::results::FinishedGame;
use crate::store::{Bookmark, Checkpoint, Metadata, Origin, Store, WriteMode};
use crate::time;

fn is_only_looked_at(state: &State) -> bool {
    matches!(state.mode.of_game(), Mode::Study { is_changed: false })
}

/// Whether the moves alone are worth keeping.
fn is_played(state: &State) -> bool {
    state.game().has_moves() && !state.mode.is_practice() && !is_only_looked_at(state)
}

/// A game that has a file keeps it up to date. The autosave is also the way back to a logbook.
fn is_wanted(state: &State, store: &Store) -> bool {
    state
        .mode
        .network_game()
        .and_then(NetworkGame::logbook)
        .is_some()
        || store.autosave.is_keeping()
            && (store.autosave.path().is_some()
                || store.autosave.is_behind()
                || store.has_unfiled_edits
                || is_played(state))
}

/// A game that is being left also keeps the time that its turn has taken.
fn checkpoint<'a>(state: &'a State, store: &Store, is_leaving: bool) -> Checkpoint<'a> {
    let table = &state.table;
    let network_game = state.mode.network_game();
    let logbook = network_game
        .and_then(NetworkGame::logbook)
        .and_then(Path::file_name);
    let mut tags = table.tags();
    // Otherwise a kill at this moment would leave the friend waiting for ever.
    if logbook.is_some()
        && network_game.is_some_and(|network_game| network_game.outlasts_game(table))
    {
        tags.set("Result", "*");
    }
    let spent = |clock: &Clock| {
        if is_leaving {
            clock.spent_by(time::now())
        } else {
            clock.spent
        }
    };
    let metadata = Metadata {
        seats: state.intended_seats,
        level: Some(state.level()),
        engine: state.program().map(Program::name),
        player: state.player.clone(),
        notation: Some(state.notation())
            .filter(|&notation| notation != state.game().variant().usual_notation()),
        clock: table
            .clock()
            .map(|clock| Clock::stopped(clock.control, clock.first_ply, spent(clock))),
        is_paused: table.clock().is_some() && table.is_paused(),
        source: store.source().cloned(),
        bookmark: logbook.map(|name| Bookmark {
            logbook: name.display().to_string(),
            rematches: table.rematches(),
        }),
        is_edited: store.has_unfiled_edits,
        is_practice: state.mode.is_practice(),
        is_study: state.mode.is_study(),
    };
    Checkpoint {
        game: table.game(),
        tags,
        metadata,
    }
}

pub fn save(tx: &mut Transaction) {
    let addition = match std::mem::replace(&mut tx.save, Save::Nothing) {
        Save::Nothing => return,
        Save::Always if tx.store.autosave.is_keeping() => None,
        _ if !is_wanted(tx.state, tx.store) => return,
        Save::Addition(addition) => Some(addition),
        Save::Whole | Save::Always => None,
    };
    let failure = tx
        .store
        .autosave
        .save(checkpoint(tx.state, tx.store, false), addition);
    tx.store.notices.extend(failure);
}

fn save_now(tx: &mut Transaction, is_leaving: bool) {
    let failure = tx
        .store
        .autosave
        .save_now(checkpoint(tx.state, tx.store, is_leaving), None);
    tx.store.notices.extend(failure);
}

pub fn try_again(tx: &mut Transaction) {
    tx.save = Save::Nothing;
    tx.store.save_aside();
    if tx.store.autosave.is_behind() {
        save_now(tx, false);
    }
}

/// Leaves the autosave as an ordinary file that is up to date.
pub fn tidy(tx: &mut Transaction) {
    let is_timing = tx.state.table.clock().is_some_and(Clock::is_running);
    if tx.store.autosave.is_untidy(is_timing) {
        save_now(tx, true);
    }
}

/// Saves a game that is no longer played across a network. One with no move needs no file any more.
pub fn release(tx: &mut Transaction) {
    if !tx.state.game().has_moves() && tx.state.table.outcome().is_none() {
        tx.store.autosave.delete();
    } else if tx.store.autosave.path().is_some() {
        save_now(tx, false);
    }
}

/// What becomes of an unfinished game that is left, and that no autosave has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unkept {
    Dropped,
    NextToResume,
    LastToResume,
}

/// To be called once for each game that is left.
pub fn close(tx: &mut Transaction, unkept: Unkept) {
    tidy(tx);
    let state = &*tx.state;
    let store = &mut *tx.store;
    if store.has_unfiled_edits {
        store.notices.push(Notice::UnfiledNotes(
            store.source().map(|source| source.path.clone()),
        ));
    }
    let is_unfinished = is_played(state) && state.table.outcome().is_none();
    let is_kept = unkept != Unkept::Dropped && (is_unfinished || store.has_unfiled_edits);
    if store.is_unsaved() || is_kept && !store.autosave.is_current() {
        store.set_aside(
            checkpoint(state, store, true),
            unkept == Unkept::LastToResume,
        );
    } else {
        store.unsaved_results.extend(unsaved_result(state, store));
    }
    store.last_result = result(state, store).or(store.last_result.take());
    store.start_game(Origin::default());
}

/// The result of the game on the table, if it is against the computer.
fn result(state: &State, store: &Store) -> Option<FinishedGame> {
    let outcome = state
        .table
        .outcome()
        .filter(|_| state.table.seats().has_any_player())?;
    FinishedGame::of(
        state.game(),
        &checkpoint(state, store, false).metadata,
        outcome.into(),
    )
}

/// The same, if it is in no autosave.
pub fn unsaved_result(state: &State, store: &Store) -> Option<FinishedGame> {
    result(state, store).filter(|_| !store.autosave.is_current())
}

/// Only at a terminal do the games of earlier runs count.
pub fn streak(state: &State, store: &Store) -> Option<Streak> {
    let game = result(state, store)?;
    let in_this_run = store.last_result.clone().filter(|last| last.is_like(&game));
    let saved = || {
        state
            .settings
            .is_attended
            .then(|| store.saved_result_before(&game))?
    };
    game.streak_after(&in_this_run.or_else(saved)?)
}

/// Writes the game to a file of the user's, in which the computer has a name too.
pub fn write(tx: &mut Transaction, mode: &WriteMode) -> Result<(), Refusal> {
    let state = &*tx.state;
    let mut tags = state.table.tags();
    for side in Side::BOTH {
        if state.table.seats().has_player(side) && state.game().name(side).is_none() {
            let name = format!("{} (level {})", state.engine_name(), state.level());
            tags.set(player_tag(state.game().variant(), side), name);
        }
    }
    let (path, number) = tx.store.write(mode, state.game(), tags)?;
    tx.emit(Confirmation::Written(path, number));
    Ok(())
}
