//! The two clocks, as they run.

use std::time::{Duration, Instant};

use ratatui::text::Span;

use super::theme::Theme;
use crate::game::Side;
use crate::play::Table;
use crate::render::status::{self, LAST_SECONDS};
use crate::time;

/// When the running clock will next show something else.
pub fn next_tick(table: &Table) -> Option<Instant> {
    let now = time::now();
    let left = table.deadline()?.checked_duration_since(now)?;
    let step = if left > LAST_SECONDS { 1000 } else { 100 };
    Some(now + Duration::from_millis(u64::from(left.subsec_millis() % step) + 1))
}

pub fn is_low(table: &Table, side: Side) -> bool {
    table
        .clock()
        .is_some_and(|clock| clock.left(table.game(), side, time::now()) <= clock.low_time())
}

/// A side's clock, if the game has one. A low one says so in words too.
pub fn face(table: &Table, side: Side, theme: Theme) -> Option<Span<'static>> {
    let clock = table.clock()?;
    let left = clock.left(table.game(), side, time::now());
    let is_low = is_low(table, side);
    let style = match (is_low, clock.is_running() && table.board().turn() == side) {
        (true, true) => theme.problem().reversed(),
        (true, false) => theme.problem(),
        (false, true) => theme.highlight(),
        (false, false) => theme.button(),
    };
    Some(Span::styled(
        format!(
            " {}{} ",
            if is_low { "low " } else { "" },
            status::time(left)
        ),
        style,
    ))
}
