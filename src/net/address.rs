//! Where a host listens, and where a guest calls.

use crate::sort::StableSort;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

const USUAL_PORT: u16 = 7464;
const LONGEST_NAME: usize = 253;

/// A machine's name or number, and a port.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    machine: String,
    port: u16,
}

#[derive(Debug, thiserror::Error)]
#[error("an address is a machine's name or number, and a port, such as 192.168.1.5:{USUAL_PORT}")]
pub struct NotAnAddress;

impl Address {
    /// Where a host that names no address tries to listen, in this order.
    pub(super) fn defaults() -> [Self; 2] {
        [USUAL_PORT, 0].map(|port| SocketAddr::from(([0; 4], port)).into())
    }

    /// This may ask a name server, and so take long.
    pub(super) fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        Ok((self.machine.as_str(), self.port)
            .to_socket_addrs()?
            .collect())
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self {
            machine: address.ip().to_string(),
            port: address.port(),
        }
    }
}

impl FromStr for Address {
    type Err = NotAnAddress;

    fn from_str(text: &str) -> Result<Self, NotAnAddress> {
        let (machine, port) = match text.rsplit_once(':') {
            Some((machine, port)) if !text.ends_with(']') && text.parse::<Ipv6Addr>().is_err() => {
                (machine, port.parse().map_err(|_| NotAnAddress)?)
            }
            _ => (text, USUAL_PORT),
        };
        let machine = machine.trim_matches(['[', ']']);
        // A number alone is a port without its machine, though the system would take it as one.
        let is_name = machine.len() <= LONGEST_NAME
            && machine.contains(|letter: char| letter.is_ascii_alphabetic())
            && machine
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        let unscoped = machine.split('%').next().unwrap_or(machine);
        if is_name || unscoped.parse::<IpAddr>().is_ok() {
            Ok(Self {
                machine: machine.to_owned(),
                port,
            })
        } else {
            Err(NotAnAddress)
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.machine.contains(':') {
            write!(f, "[{}]:{}", self.machine, self.port)
        } else {
            write!(f, "{}:{}", self.machine, self.port)
        }
    }
}

/// Whether it is an IPv6 address that means nothing without a zone, which differs between machines.
pub(super) const fn is_link_local(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
}

/// The addresses by which others may reach a listener, the likeliest first.
pub(super) fn reaching(listener: SocketAddr) -> Vec<SocketAddr> {
    if !listener.ip().is_unspecified() {
        return Vec::from_iter((!is_link_local(listener.ip())).then_some(listener));
    }
    // Outside Windows, a listener on every IPv6 address takes IPv4 calls too.
    let is_heard = |ip: IpAddr| ip.is_ipv4() == listener.is_ipv4() || (ip.is_ipv4() && cfg!(unix));
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| {
        !interface.is_loopback()
            && interface.is_oper_up()
            && is_heard(interface.ip())
            && !is_link_local(interface.ip())
    });
    // A machine's own card comes before the bridges and tunnels that programs add later.
    interfaces.stable_sort_by_key(|interface| {
        (
            interface.ip().is_ipv4() != listener.is_ipv4(),
            interface.is_link_local(),
            interface.is_p2p(),
            interface.index,
        )
    });
    match &interfaces[..] {
        [] => vec![from_here(listener)],
        found => found
            .iter()
            .map(|interface| SocketAddr::new(interface.ip(), listener.port()))
            .collect(),
    }
}

/// How this machine reaches a listener of its own.
pub(super) fn from_here(mut listener: SocketAddr) -> SocketAddr {
    match listener.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => listener.set_ip([127, 0, 0, 1].into()),
        IpAddr::V6(ip) if ip.is_unspecified() => listener.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    listener
}
