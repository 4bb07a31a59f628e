//! The flags of `host` and `join`.

use clap::Args;

use super::parsers::name;
use super::{SavingArgs, StartArgs, ViewArgs};
use crate::game::SideWord;
use crate::net::Address;

#[derive(Args, Debug)]
pub struct HostArgs {
    /// Where to listen; port 0 picks a free one [default: every IPv4 address, on port 7464 if it is free]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub listen: Option<Address>,
    /// Your side [default: the one to move]
    #[arg(long, value_enum, ignore_case = true)]
    pub side: Option<SideWord>,
    /// Your name
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args, Debug)]
pub struct JoinArgs {
    /// The host's code, such as 7-peanut-marble-lemon
    pub code: String,
    /// Where the host listens [default: look for it on the local network]
    #[arg(value_name = "ADDRESS:PORT")]
    pub address: Option<Address>,
    /// Your name
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    #[command(flatten)]
    pub saving: SavingArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}
