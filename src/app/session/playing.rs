//! Changes that play the game on at this keyboard.

use std::time::Duration;

use super::transaction::{Save, Transaction};
use crate::app::mode::Mode;
use crate::game::{Move, TimeControl};
use crate::play::{Actor, Clock, GameSettings, Input, Refusal, TableEvent};
use crate::store::Addition;
use crate::time;

pub fn apply(tx: &mut Transaction, actor: Actor, input: Input) -> Result<(), Refusal> {
    let before = tx.state.game().cursor();
    let event = tx.state.table.apply(actor, input, time::now())?;
    if event.as_ref().is_some_and(TableEvent::changes_game) {
        tx.play_on(matches!(input, Input::Move(_)) || tx.state.game().cursor() != before);
        tx.save = Save::Addition(Addition::Moves);
    } else {
        // The computer owes an answer now, or a move again.
        tx.state.revision += 1;
        tx.save = Save::Nothing;
    }
    if let Some(event) = event {
        tx.tell(event);
    }
    Ok(())
}

pub fn play_line(tx: &mut Transaction, moves: &[Move]) -> Result<(), Refusal> {
    let mut table = tx.state.table.clone();
    let now = time::now();
    if let Some(look) = &tx.state.look {
        table.edit(|game| game.rewind(look.game().cursor()))?;
        table.set_spent(Duration::ZERO, now);
    }
    for &played in moves {
        table.apply(
            Actor::Player(table.board().turn()),
            Input::Move(played),
            now,
        )?;
    }
    tx.state.table = table;
    tx.play_on(true);
    tx.tell(if moves.len() == 1 {
        TableEvent::Moved(Actor::Keyboard)
    } else {
        TableEvent::Changed
    });
    Ok(())
}

pub fn check_flag(tx: &mut Transaction) {
    let state = &mut *tx.state;
    let Some(flag) = state.table.check_flag(time::now()) else {
        tx.save = Save::Nothing;
        return;
    };
    if state.program().is_some() && state.table.seats().has_player(state.table.board().turn()) {
        tx.store.notices.push(state.blame(&"ran out of time"));
    }
    tx.play_on(false);
    tx.tell(flag);
}

pub fn halt(tx: &mut Transaction) {
    tx.state.table.pause(time::now());
}

/// Puts the game on a clock from its next move on.
pub fn start_clock(tx: &mut Transaction, control: TimeControl) {
    tx.state.settings.game.clock = Some(control);
    let clock = Clock::stopped(control, tx.state.game().ply(), Duration::ZERO);
    tx.state.table.set_clock(clock, time::now());
    tx.play_on(false);
}

pub fn reseat(tx: &mut Transaction, settings: GameSettings) {
    tx.reseat(settings.seats);
    tx.state.mode = Mode::Play;
    tx.state.interrupted_practice = None;
    tx.state.settings.game = settings;
    tx.play_on(false);
}
