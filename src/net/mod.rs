//! The link to a friend: finding the host, proving the code, and messages that nobody else can read.
//!
//! It knows nothing of the rules. `docs/protocol.md` describes what goes over the wire.

mod address;
mod allowance;
mod channel;
mod code;
mod dial;
mod discovery;
mod door;
mod failure;
mod handshake;
mod link;
mod mailbox;
mod message;
#[cfg(test)]
mod tests;

pub use address::Address;
pub use allowance::Allowance;
pub use channel::Channel;
pub use code::{Code, Ticket};
pub use dial::{Dial, Route};
pub use door::{Door, Invitation, MOST_GUESSES};
pub use failure::{Failure, Offence};
pub use link::Link;
pub use mailbox::{Mailbox, News};
pub use message::{Act, Deed, End, LONGEST_CHAT, MOST_PLIES_SO_FAR, Message, Terms, Timing};
