//! Runs one slow job at a time in the background, and waits for whatever comes next.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::problems::{NextProblem, ProblemSet};
use crate::analysis::{Line, Mistake, PosedEnding, PracticeError, Review, Ruling};
use crate::catalog::Catalog;
use crate::game::{Move, Side};
use crate::net::Mailbox;
use crate::play::{Input, Refusal, Study, Task, Unfinished};
use crate::players::Fault;
use crate::record::FileError;
use crate::store::FileStamp;
use crate::time;

/// What a job found. It holds only for the game as it was when the job began.
pub enum JobResult {
    Reply(Side, Result<Input, Fault>),
    /// The line that starts with the best move.
    Hint(Vec<Move>),
    Coaching(Option<Mistake>),
    Review(Option<Review>),
    NoAdvice(Fault),
    Ending(Result<PosedEnding, PracticeError>),
    Analysis(Vec<Line>),
    Ruling(Ruling, Line),
    /// With the command that needs it.
    Catalog(
        Result<Option<Box<Catalog>>, FileError>,
        Option<FileStamp>,
        Study,
    ),
    NextProblem(Box<ProblemSet>, Result<NextProblem, Refusal>),
}

/// How a job is followed.
pub struct JobControl<'a> {
    pub stop: &'a AtomicBool,
    /// Hears of each step that is finished.
    pub step: &'a (dyn Fn() + Sync),
}

pub type Work = Box<dyn FnOnce(&JobControl) -> JobResult + Send>;

enum JobMessage {
    /// From the job with this number.
    Step(u64),
    Done(u64, thread::Result<JobResult>),
    Building(Option<u8>),
    Interrupt,
    Wake,
    CanResume(Unfinished),
    News,
}

pub enum Arrival {
    Step,
    Building(Option<u8>),
    Found {
        result: JobResult,
        was_interrupted: bool,
    },
    Wake,
    CanResume(Unfinished),
    /// A mailbox has something from the network.
    News,
    /// The time that was waited for.
    Time,
}

/// Lets another thread wake the driver.
#[derive(Clone)]
pub struct Waker(Sender<JobMessage>);

impl Waker {
    /// Ends one wait of the driver's, since the view has something to do.
    pub fn wake(&self) {
        self.0.send(JobMessage::Wake).ok();
    }

    /// Asks any job for its best answer so far.
    pub fn interrupt(&self) {
        self.0.send(JobMessage::Interrupt).ok();
    }

    /// One that wakes the driver when it has news.
    pub(super) fn mailbox(&self) -> Mailbox {
        let waker = self.clone();
        Mailbox::new(move || waker.tell_of_news())
    }

    pub(super) fn tell_of_news(&self) {
        self.0.send(JobMessage::News).ok();
    }

    pub(super) fn tell_of_tables(&self, percent: Option<u8>) {
        self.0.send(JobMessage::Building(percent)).ok();
    }

    pub(super) fn tell_of_unfinished_game(&self, game: Unfinished) {
        self.0.send(JobMessage::CanResume(game)).ok();
    }
}

/// A job that has begun. Dropping it stops it.
pub struct Job {
    pub task: Task,
    pub steps_done: usize,
    /// While it waits for endgame tables, the percentage that is built.
    pub tables_built: Option<u8>,
    number: u64,
    stop: Arc<AtomicBool>,
    /// Its finding waits until then.
    due: Instant,
    result: Option<JobResult>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

pub struct Jobs {
    pub current: Option<Job>,
    begun: u64,
    waker: Waker,
    messages: Receiver<JobMessage>,
}

impl Jobs {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self {
            current: None,
            begun: 0,
            waker: Waker(sender),
            messages,
        }
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Begins a job in place of any other. Its finding does not arrive before `shortest` is over.
    pub fn begin(&mut self, task: Task, work: Work, shortest: Duration) {
        self.begun += 1;
        let number = self.begun;
        let stop = Arc::<AtomicBool>::default();
        let Waker(sender) = self.waker();
        self.current = Some(Job {
            task,
            steps_done: 0,
            tables_built: None,
            number,
            stop: Arc::clone(&stop),
            due: time::now() + shortest,
            result: None,
        });
        thread::spawn(move || {
            let on_step = || sender.send(JobMessage::Step(number)).unwrap_or_default();
            // A release aborts on a panic. Other builds pass it on, or the driver would wait for ever.
            let result = panic::catch_unwind(AssertUnwindSafe(|| {
                work(&JobControl {
                    stop: &stop,
                    step: &on_step,
                })
            }));
            sender.send(JobMessage::Done(number, result)).ok();
        });
    }

    pub fn interrupt(&mut self) {
        if let Some(job) = &mut self.current {
            job.stop.store(true, Relaxed);
            job.due = time::now();
        }
    }

    pub fn wait(&mut self, until: Option<Instant>) -> Arrival {
        loop {
            let due = self
                .current
                .as_ref()
                .filter(|job| job.result.is_some())
                .map(|job| job.due);
            let end = [due, until].into_iter().flatten().min();
            let message = match end {
                Some(end) => {
                    time::wait_until(end, |longest| self.messages.recv_timeout(longest).ok())
                }
                None => self.messages.recv().ok(),
            };
            match (message, &mut self.current) {
                (Some(JobMessage::Wake), _) => return Arrival::Wake,
                (Some(JobMessage::CanResume(game)), _) => return Arrival::CanResume(game),
                (Some(JobMessage::News), _) => return Arrival::News,
                (Some(JobMessage::Interrupt), _) => self.interrupt(),
                (Some(JobMessage::Done(_, Err(panic))), _) => panic::resume_unwind(panic),
                (Some(JobMessage::Done(number, Ok(result))), Some(job)) if job.number == number => {
                    job.result = Some(result);
                }
                (Some(JobMessage::Step(number)), Some(job)) if job.number == number => {
                    job.steps_done += 1;
                    return Arrival::Step;
                }
                (Some(JobMessage::Building(percent)), Some(job)) => {
                    job.tables_built = percent;
                    return Arrival::Building(percent);
                }
                (None, _) if end != due => return Arrival::Time,
                (None, Some(job)) => {
                    let was_interrupted = job.stop.load(Relaxed);
                    if let Some(result) = job.result.take() {
                        self.current = None;
                        return Arrival::Found {
                            result,
                            was_interrupted,
                        };
                    }
                }
                _ => {}
            }
        }
    }
}
