//! The table: commands in, events out. It has no I/O, threads or time of its own.

mod clock;
mod command;
mod draft;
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
pub use command::{
    Argument, COMMANDS, Command, Count, Group, MOST_LINES, Numbered, Spec, Study, Whither,
    file_name,
};
pub use draft::{Draft, Impossible, Wish};
pub use event::{Event, Notice, Opponent, Record, Studied, Subject, Task, Tidings, Unfinished};
pub use ledger::{Ledger, TRANSIT};
pub use meaning::{Unclear, lone_route, longer_chain, meaning};
pub use preference::{BadPreference, Palette, Preference, View};
pub use refusal::{Refusal, Stepping};
pub use seats::{Actor, Seats};
pub use table::{Awaited, Input, Table};
pub use terms::{spell_deed, table_by, terms_of};
pub use words::Words;
