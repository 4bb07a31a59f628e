//! The guest's calls to the host, on a thread of their own.

use std::io;
use std::mem::discriminant;
use std::net::TcpStream;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::channel::ReadFailure;
use super::discovery::{FoundHost, HostSearch};
use super::handshake::{Challenge, Handshake, HandshakeError};
use super::{Address, Code, Failure, Mailbox, Message, News, Ticket, Violation};
use crate::time;

const CONNECTING: Duration = Duration::from_secs(4);
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// How often to search again for a host that has gone from its address.
const SEARCH_PAUSE: Duration = Duration::from_secs(10);
/// Each call may give a false host a guess at the code.
const MOST_FIRST_CALLS: usize = 5;
const MOST_ADDRESSES: usize = 32;

/// How a guest gets back to its host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostRoute {
    pub address: Address,
    /// Whether the address was found by a search, and so may be looked for again.
    pub was_found: bool,
}

/// Dropping it stops the calls.
pub struct Connector {
    _calling: Sender<()>,
}

struct Caller {
    code: Option<Code>,
    ticket: Ticket,
    hello: Message,
}

impl Connector {
    /// Calls the host at an address, or else those on the local network, and reports once.
    pub fn join(
        code: Code,
        address: Option<Address>,
        ticket: Ticket,
        name: Option<String>,
        mailbox: &Mailbox,
    ) -> Self {
        let (calling, stop) = mpsc::channel();
        let sender = mailbox.sender.clone();
        let caller = Caller {
            code: Some(code),
            ticket,
            hello: Message::Hello {
                ticket,
                name,
                seen: None,
            },
        };
        thread::spawn(move || {
            let is_wanted = || stop.try_recv() == Err(mpsc::TryRecvError::Empty);
            let welcome = match &address {
                Some(address) => caller.call_until_answered(address),
                None => caller.search(is_wanted),
            };
            sender.send(welcome.unwrap_or_else(News::Failed));
        });
        Self { _calling: calling }
    }

    /// Calls after a pause, and then ever less often, until the host welcomes it back.
    pub fn reconnect(
        route: HostRoute,
        ticket: Ticket,
        seen: usize,
        mut pause: Duration,
        mailbox: &Mailbox,
    ) -> Self {
        let (calling, stop) = mpsc::channel();
        let sender = mailbox.sender.clone();
        let caller = Caller {
            code: None,
            ticket,
            hello: Message::Hello {
                ticket,
                name: None,
                seen: Some(seen),
            },
        };
        thread::spawn(move || {
            let mut named = Vec::new();
            let mut searched = time::now();
            while stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let mut welcome = caller.call(&route.address);
                if welcome.is_err() && route.was_found && time::since(searched) > SEARCH_PAUSE {
                    welcome = caller.search(|| true).or(welcome);
                    searched = time::now();
                }
                match welcome {
                    Ok(news) => {
                        sender.send(news);
                        return;
                    }
                    Err(failure @ (Failure::Version(_) | Failure::Forgotten))
                        if !named.contains(&discriminant(&failure)) =>
                    {
                        named.push(discriminant(&failure));
                        sender.send(News::Failed(failure));
                    }
                    Err(_) => pause = Self::longer(pause),
                }
            }
        });
        Self { _calling: calling }
    }

    /// The pause that follows one after which a call came to nothing.
    pub fn longer(pause: Duration) -> Duration {
        (2 * pause).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }
}

impl Caller {
    /// Tries only the hosts with the code's number, and each once, since a wrong code counts against
    /// it. A ticket costs a host nothing, so that is shown to all.
    fn search(&self, is_wanted: impl Fn() -> bool) -> Result<News, Failure> {
        let mut answered = Vec::new();
        let wanted = self.code.as_ref().map(|code| code.number);
        let mut failure = match wanted {
            Some(None) => Failure::NoNumber,
            _ => Failure::NoHost,
        };
        let hosts = HostSearch::start()
            .into_iter()
            .flatten()
            .take_while(|_| is_wanted());
        let hosts = hosts.filter(|host| wanted.is_none_or(|number| number == host.number));
        let most = wanted.map_or(usize::MAX, |_| MOST_ADDRESSES);
        for FoundHost {
            name: host,
            address,
            ..
        } in hosts.take(most)
        {
            if answered.contains(&host) {
                continue;
            }
            match self.call_until_answered(&address.into()) {
                Ok(news) => return Ok(news),
                Err(unreached @ Failure::Unreachable(..)) if answered.is_empty() => {
                    failure = unreached;
                }
                Err(Failure::Unreachable(..)) => {}
                Err(refusal) => {
                    answered.push(host);
                    if !matches!(failure, Failure::WrongCode(_)) {
                        failure = refusal;
                    }
                }
            }
        }
        Err(failure)
    }

    fn call_until_answered(&self, address: &Address) -> Result<News, Failure> {
        let mut calls = (1..MOST_FIRST_CALLS).map(|_| self.call(address));
        let answered = calls.find(|call| !matches!(call, Err(Failure::Cut(_))));
        answered.unwrap_or_else(|| self.call(address))
    }

    fn call(&self, address: &Address) -> Result<News, Failure> {
        let explain = |handshake_error| match handshake_error {
            HandshakeError::ReadFailure(ReadFailure::Cut) => Failure::Cut(address.clone()),
            HandshakeError::ReadFailure(ReadFailure::Silence) => Failure::Silent(address.clone()),
            HandshakeError::ReadFailure(ReadFailure::Violation(violation)) => {
                Failure::BadHost(violation)
            }
            HandshakeError::Stranger => Failure::NotAHost(address.clone()),
            HandshakeError::Version(version) => Failure::Version(version),
            HandshakeError::WrongPassword => {
                Failure::WrongCode(self.code.as_ref().and_then(Code::respelt))
            }
        };
        let stream =
            connect(address).map_err(|error| Failure::Unreachable(address.clone(), error))?;
        let (handshake, challenge) = Handshake::knock(stream, &self.ticket).map_err(explain)?;
        let password = match (challenge, &self.code) {
            (Challenge::Secret, _) => self.ticket.secret.to_vec(),
            (Challenge::Code, Some(code)) => code.password(),
            (Challenge::Full, Some(_)) => return Err(Failure::Full),
            (Challenge::Barred, Some(_)) => return Err(Failure::Barred),
            (_, None) => return Err(Failure::Forgotten),
        };
        let deadline = handshake.deadline;
        let mut channel = handshake.prove(&password).map_err(explain)?;
        let reply = channel
            .send(&self.hello)
            .map_err(ReadFailure::from)
            .and_then(|()| channel.receive(deadline));
        match reply.map_err(|cause| explain(cause.into()))? {
            Message::Welcome(terms) if terms.is_some() == self.code.is_some() => Ok(News::Host {
                channel,
                address: address.clone(),
                terms,
            }),
            _ => Err(Failure::BadHost(Violation::Malformed)),
        }
    }
}

fn connect(address: &Address) -> io::Result<TcpStream> {
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for address in address.resolve()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECTING));
    }
    stream
}
