//! How much time the players have.

use std::fmt;
use std::time::Duration;

const SHORTEST: f64 = 0.1;
const LONGEST: f64 = 100.0 * 3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub start: Duration,
    pub bonus: Bonus,
}

/// The time that a side gains by moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    Increment(Duration),
    /// The starting time again, after each so many moves.
    Period(u16),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a clock is minutes plus seconds a move, such as 5+3, or moves in each so many minutes, such as 30/60, from a tenth of a second to 100 hours"
)]
pub struct NotATimeControl;

impl TimeControl {
    /// As players write it, with the main time in minutes.
    pub fn in_minutes(text: &str) -> Result<Self, NotATimeControl> {
        Self::parse(text, 60.0).ok_or(NotATimeControl)
    }

    /// As a `TimeControl` tag has it, which is how it is displayed.
    pub fn in_seconds(text: &str) -> Option<Self> {
        Self::parse(text, 1.0)
    }

    fn parse(text: &str, unit: f64) -> Option<Self> {
        let time = |text: &str, unit: f64, least: f64| {
            let seconds = text.trim().parse::<f64>().ok()? * unit;
            (least..=LONGEST)
                .contains(&seconds)
                .then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
        };
        let (start, bonus) = if let Some((moves, start)) = text.split_once('/') {
            (
                start,
                Bonus::Period(moves.trim().parse().ok().filter(|&moves| moves > 0)?),
            )
        } else {
            let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
            (start, Bonus::Increment(time(increment, 1.0, 0.0)?))
        };
        Some(Self {
            start: time(start, unit, SHORTEST)?,
            bonus,
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match self.bonus {
            Bonus::Increment(increment) => {
                write!(f, "{}+{}", seconds(self.start), seconds(increment))
            }
            Bonus::Period(moves) => write!(f, "{moves}/{}", seconds(self.start)),
        }
    }
}

/// The clocks, as a player sees them on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLeft {
    pub own: Duration,
    pub other: Duration,
    pub increment: Duration,
    /// How many moves, with this one, it has to make before it gets more time.
    pub moves: Option<u16>,
}
