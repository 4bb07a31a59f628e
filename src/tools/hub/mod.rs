//! The Hub protocol, by which programs drive a draughts engine.

mod client;
mod message;
mod server;

pub use client::{Client, ClientError};
pub use server::serve;
