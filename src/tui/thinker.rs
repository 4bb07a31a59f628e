//! Runs a job in the background, so that the board stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use super::Signal;
use crate::play::{Finding, Job, Watch};

/// The computer waits this long at least, so that the player sees the two moves apart.
const SHORTEST_MOVE: Duration = Duration::from_millis(300);

/// A running job. Dropping this stops it.
pub struct Thinker {
    pub number: u64,
    pub steps_done: u64,
    label: &'static str,
    steps: Option<u64>,
    stop: Arc<AtomicBool>,
}

impl Thinker {
    pub fn start(job: Job, number: u64, sender: Sender<Signal>) -> Self {
        let thinker = Self {
            number,
            steps_done: 0,
            label: job.label,
            steps: job.steps,
            stop: Arc::default(),
        };
        let stop = Arc::clone(&thinker.stop);
        thread::spawn(move || {
            let started = Instant::now();
            let finding = job.run(&Watch {
                stop: &stop,
                step: &|| sender.send(Signal::Step(number)).unwrap_or_default(),
            });
            if matches!(finding, Finding::Move(_)) {
                thread::sleep(SHORTEST_MOVE.saturating_sub(started.elapsed()));
            }
            sender.send(Signal::Found(number, finding)).ok();
        });
        thinker
    }

    pub fn describe(&self) -> String {
        match self.steps {
            Some(steps) => format!(
                "{} [{:<20}]",
                self.label,
                "=".repeat((20 * self.steps_done / steps.max(1)) as usize)
            ),
            None => format!("{}...", self.label),
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}
