//! Finding a host on the local network, by multicast DNS. Of a code it sends only the number.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mdns_sd::{IfKind, Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::address::is_link_local;
use super::code::HostNumber;
use crate::sort::StableSort;

const SERVICE: &str = "_checkers._tcp.local.";
const SEARCH_TIME: Duration = Duration::from_secs(5);
/// A network may hold anything, so a search stops after so many addresses.
const MOST_ADDRESSES: usize = 1024;

struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

/// Says that there is a host here, until it is dropped.
pub struct Advertisement {
    _daemon: Daemon,
}

impl Advertisement {
    /// Nothing for a loopback address, or without multicast. The printed address works without it.
    pub fn start(listener: SocketAddr, number: Option<HostNumber>) -> Option<Self> {
        let ip = Some(listener.ip().to_canonical()).filter(|ip| !ip.is_loopback())?;
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        daemon.0.disable_interface(IfKind::All).ok()?;
        let number = number
            .map(|number| format!("-{number}"))
            .unwrap_or_default();
        let name = format!("checkers-{:08x}{number}", fastrand::u32(..));
        let machine = format!("{name}.local.");
        let (interfaces, service) = if ip.is_unspecified() {
            let service = ServiceInfo::new(SERVICE, &name, &machine, (), listener.port(), None);
            (
                if ip.is_ipv4() {
                    IfKind::IPv4
                } else {
                    IfKind::All
                },
                service.map(ServiceInfo::enable_addr_auto),
            )
        } else {
            (
                IfKind::Addr(ip),
                ServiceInfo::new(SERVICE, &name, &machine, ip, listener.port(), None),
            )
        };
        daemon.0.enable_interface(interfaces).ok()?;
        daemon.0.register(service.ok()?).ok()?;
        Some(Self { _daemon: daemon })
    }
}

/// One address of a host.
#[derive(Clone)]
pub struct FoundHost {
    /// It tells one host from another.
    pub name: String,
    /// Nothing, for one that has resumed a game.
    pub number: Option<HostNumber>,
    pub address: SocketAddr,
}

/// The addresses of hosts as they are found.
pub struct HostSearch {
    events: Receiver<ServiceEvent>,
    deadline: Instant,
    found: Vec<FoundHost>,
    given: usize,
    _daemon: Daemon,
}

impl HostSearch {
    pub fn start() -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        Some(Self {
            events: daemon.0.browse(SERVICE).ok()?,
            deadline: Instant::now() + SEARCH_TIME,
            found: Vec::new(),
            given: 0,
            _daemon: daemon,
        })
    }
}

impl Iterator for HostSearch {
    type Item = FoundHost;

    fn next(&mut self) -> Option<Self::Item> {
        while self.given == self.found.len() {
            let ServiceEvent::ServiceResolved(host) =
                self.events.recv_deadline(self.deadline).ok()?
            else {
                continue;
            };
            let number = host
                .fullname
                .split(['-', '.'])
                .nth(2)
                .and_then(HostNumber::parse);
            let mut addresses: Vec<_> = host
                .addresses
                .iter()
                .map(|ip| SocketAddr::new(ip.to_ip_addr(), host.port))
                .filter(|address| !is_link_local(address.ip()))
                .collect();
            addresses.stable_sort();
            for address in addresses {
                let is_known =
                    |known: &FoundHost| known.address == address && known.name == host.fullname;
                if !self.found.iter().any(is_known) {
                    let name = host.fullname.clone();
                    self.found.push(FoundHost {
                        name,
                        number,
                        address,
                    });
                }
            }
        }
        self.given += 1;
        self.found
            .get(self.given - 1)
            .filter(|_| self.given <= MOST_ADDRESSES)
            .cloned()
    }
}
