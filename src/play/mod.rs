//! A game in progress: who plays each side, undo, saving and the commands. The prompt and the
//! full-screen board are two views of this. Answers are values, which the views show.

mod advice;
mod answer;
mod autosave;
mod command;
mod computer;
mod dispatch;
mod job;
mod review;
mod session;
mod settings;
mod storage;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Refusal};
pub use command::{COMMANDS, Command, Words};
pub use job::{Finding, Job, Watch};
pub use review::Review;
pub use session::Session;
pub use settings::{Autosave, Coach, Resources, Seats, Settings};
