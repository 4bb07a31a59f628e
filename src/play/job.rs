//! Thinking that takes time. A front end runs it where it likes, and may stop it.

use std::sync::atomic::AtomicBool;

use super::Review;
use crate::checkers::Move;
use crate::engine::review::Mistake;

/// How a front end follows a job.
pub struct Watch<'a> {
    pub stop: &'a AtomicBool,
    /// Hears of each step that is finished.
    pub step: &'a dyn Fn(),
}

pub struct Job {
    /// What to call it while it runs.
    pub label: &'static str,
    /// How many steps it has, if it is worth a progress bar.
    pub steps: Option<u64>,
    pub(super) work: Box<dyn FnOnce(&Watch) -> Finding + Send>,
}

impl Job {
    pub fn run(self, watch: &Watch) -> Finding {
        (self.work)(watch)
    }

    /// Runs it to its end on this thread, with a progress bar if it has steps.
    pub fn run_here(self) -> Finding {
        let bar = self
            .steps
            .map(|steps| crate::console::progress_bar(self.label, Some(steps)));
        self.run(&Watch {
            stop: &AtomicBool::new(false),
            step: &|| bar.iter().for_each(|bar| bar.inc(1)),
        })
    }
}

/// What a job found. It holds only for the game as it was when the job was made.
pub enum Finding {
    Move(Option<Move>),
    Hint(Option<Move>),
    DrawOffer { accepted: bool },
    Coaching(Option<Mistake>),
    Review(Review),
}
