//! The table: commands in, events out. It has no I/O, threads or time of its own.

mod clock;
mod command;
mod event;
mod refusal;
mod seats;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use clock::Clock;
pub use command::{Argument, COMMANDS, Command, Count, Spec, file_name};
pub use event::{Event, Notice, Task, Unfinished};
pub use refusal::{Refusal, Stepping};
pub use seats::{Actor, Seats};
pub use table::{Awaited, Input, Table};
pub use words::Words;
