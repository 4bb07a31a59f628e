//! The table: commands in, events out. It has no I/O, threads or time of its own.

mod clock;
mod command;
mod event;
mod ledger;
mod meaning;
mod preference;
mod refusal;
mod seats;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod words;

pub use clock::Clock;
pub use command::{Argument, COMMANDS, Command, Count, Group, Spec, file_name};
pub use event::{Event, Notice, Opponent, Record, Subject, Task, Tidings, Unfinished};
pub use ledger::{Ledger, TRANSIT};
pub use meaning::{Unclear, lone_route, longer_chain, meaning};
pub use preference::{BadPreference, Palette, Preference, View};
pub use refusal::{Refusal, Stepping};
pub use seats::{Actor, Seats};
pub use table::{Awaited, Input, Table};
pub use terms::{spell_deed, table_by, terms_of};
pub use words::Words;
