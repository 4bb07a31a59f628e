//! Tells a player who cannot see the clock that their time is low.

use std::time::Instant;

use super::state::State;
use crate::play::{Actor, Tip};
use crate::time;

/// For each side, the game in which it has been told, for as long as its time stays low.
#[derive(Default)]
pub struct TimeWarning([Option<u64>; 2]);

/// When the keyboard's time becomes low, if its clock is running.
fn low_at(state: &State) -> Option<Instant> {
    let table = &state.table;
    let clock = table
        .clock()
        .filter(|_| state.settings.appearance.is_spoken)?;
    table
        .may_move(Actor::Keyboard)
        .ok()
        .filter(|()| table.awaited().is_none())?;
    table.deadline()?.checked_sub(clock.low_time())
}

impl TimeWarning {
    /// When a warning is next due.
    pub fn deadline(&self, state: &State) -> Option<Instant> {
        low_at(state).filter(|_| self.0[state.table.board().turn().index()] != Some(state.games))
    }

    pub fn take(&mut self, state: &State) -> Option<Tip> {
        let is_low = low_at(state)? <= time::now();
        let side = state.table.board().turn();
        let told = std::mem::replace(&mut self.0[side.index()], is_low.then_some(state.games));
        let left = state.table.time_left(side, time::now())?.own;
        (is_low && told != Some(state.games))
            .then(|| Tip::TimeLow(state.game().variant().colour(side), left))
    }
}
