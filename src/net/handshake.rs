//! From a connection to a channel. SPAKE2 turns a password into a key, which is Noise's shared one.
//!
//! So a connection gets one guess at the password, and a recording gets none.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::{DeadlineReader, ReadFailure, frame, read_array, read_frame};
use super::{Channel, End, Ticket, Violation};
use crate::time;

pub const VERSION: u16 = 1;
/// For the whole of a handshake, and the first message each way.
pub const PATIENCE: Duration = Duration::from_secs(10);
const MAGIC: [u8; 8] = *b"checkers";
const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// More than either of the pattern's messages.
const ROOM: usize = 128;

/// How the host answers a ticket's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    Code,
    Secret,
    Full,
    Barred,
}

impl Challenge {
    const ALL: [Self; 4] = [Self::Code, Self::Secret, Self::Full, Self::Barred];
}

/// Why a handshake failed.
#[derive(Debug)]
pub enum HandshakeError {
    ReadFailure(ReadFailure),
    /// The other end is some other program.
    Stranger,
    Version(u16),
    WrongPassword,
}

impl<E: Into<ReadFailure>> From<E> for HandshakeError {
    fn from(cause: E) -> Self {
        Self::ReadFailure(cause.into())
    }
}

impl From<snow::Error> for ReadFailure {
    fn from(_: snow::Error) -> Self {
        Self::Violation(Violation::Garbled)
    }
}

/// A connection on which each end has said what it is.
pub struct Handshake {
    stream: TcpStream,
    pub deadline: Instant,
    /// The ticket's number.
    pub number: [u8; 8],
}

impl Handshake {
    /// The guest's first step.
    pub fn knock(
        mut stream: TcpStream,
        ticket: &Ticket,
    ) -> Result<(Self, Challenge), HandshakeError> {
        let deadline = time::now() + PATIENCE;
        stream.set_nodelay(true)?;
        stream.write_all(&[&greeting(), &ticket.number[..]].concat())?;
        let mut source = DeadlineReader(&stream, deadline);
        read_greeting(&mut source)?;
        let [challenge] = read_array(&mut source)?;
        let challenge = *Challenge::ALL
            .get(usize::from(challenge))
            .ok_or(HandshakeError::Stranger)?;
        Ok((
            Self {
                stream,
                deadline,
                number: ticket.number,
            },
            challenge,
        ))
    }

    /// The guest's second step.
    pub fn prove(mut self, password: &[u8]) -> Result<Channel, HandshakeError> {
        let (exchange, own) = Spake2::<Ed25519Group>::start_a(
            &Password::new(password),
            &Identity::new(b"guest"),
            &Identity::new(b"host"),
        );
        let key = exchange
            .finish(&self.read()?)
            .map_err(|_| HandshakeError::Stranger)?;
        let mut noise = self.noise(&key, End::Guest)?;
        self.stream
            .write_all(&[frame(&own), next_frame(&mut noise)?].concat())?;
        match &self.read()?[..] {
            [] => Err(HandshakeError::WrongPassword),
            reply => {
                noise.read_message(reply, &mut [0; ROOM])?;
                Ok(Channel::new(
                    self.stream,
                    noise.into_stateless_transport_mode()?,
                ))
            }
        }
    }

    /// The host's first step.
    pub fn answer(stream: TcpStream) -> Result<Self, HandshakeError> {
        let deadline = time::now() + PATIENCE;
        stream.set_nodelay(true)?;
        let mut source = DeadlineReader(&stream, deadline);
        if let Err(handshake_error) = read_greeting(&mut source) {
            if matches!(handshake_error, HandshakeError::Version(_)) {
                (&stream).write_all(&greeting())?;
                // Closing with bytes unread would reset the connection, and could lose the answer.
                stream.shutdown(Shutdown::Write)?;
                io::copy(&mut source.take(ROOM as u64), &mut io::sink()).ok();
            }
            return Err(handshake_error);
        }
        let number = read_array(&mut source)?;
        Ok(Self {
            stream,
            deadline,
            number,
        })
    }

    /// The host's second step, if it has no seat to give.
    pub fn turn_away(mut self, challenge: Challenge) {
        self.stream
            .write_all(&[&greeting(), &[challenge as u8][..]].concat())
            .ok();
    }

    /// The host's second step. `admits` hears whether the guest has the password, before the guest does.
    pub fn challenge(
        mut self,
        challenge: Challenge,
        password: &[u8],
        admits: impl FnOnce(bool) -> bool,
    ) -> Result<Channel, HandshakeError> {
        let (exchange, own) = Spake2::<Ed25519Group>::start_b(
            &Password::new(password),
            &Identity::new(b"guest"),
            &Identity::new(b"host"),
        );
        self.stream
            .write_all(&[&greeting(), &[challenge as u8][..], &frame(&own)].concat())?;
        let key = exchange
            .finish(&self.read()?)
            .map_err(|_| HandshakeError::Stranger)?;
        let mut noise = self.noise(&key, End::Host)?;
        if !admits(noise.read_message(&self.read()?, &mut [0; ROOM]).is_ok()) {
            self.stream.write_all(&frame(&[]))?;
            return Err(HandshakeError::WrongPassword);
        }
        self.stream.write_all(&next_frame(&mut noise)?)?;
        Ok(Channel::new(
            self.stream,
            noise.into_stateless_transport_mode()?,
        ))
    }

    fn read(&self) -> Result<Vec<u8>, ReadFailure> {
        read_frame(&mut DeadlineReader(&self.stream, self.deadline))
    }

    fn noise(&self, key: &[u8], end: End) -> Result<HandshakeState, snow::Error> {
        let key = key.try_into().map_err(|_| snow::Error::Input)?;
        let prologue = [&greeting(), &self.number[..]].concat();
        let builder = snow::Builder::new(PATTERN.parse()?)
            .psk(0, key)?
            .prologue(&prologue)?;
        match end {
            End::Guest => builder.build_initiator(),
            End::Host => builder.build_responder(),
        }
    }
}

/// How every version starts, so that any two can name each other.
fn greeting() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_be_bytes()].concat()
}

fn read_greeting(source: &mut impl Read) -> Result<(), HandshakeError> {
    if read_array(source)? != MAGIC {
        return Err(HandshakeError::Stranger);
    }
    match u16::from_be_bytes(read_array(source)?) {
        VERSION => Ok(()),
        other => Err(HandshakeError::Version(other)),
    }
}

fn next_frame(noise: &mut HandshakeState) -> Result<Vec<u8>, snow::Error> {
    let mut message = [0; ROOM];
    let len = noise.write_message(&[], &mut message)?;
    Ok(frame(&message[..len]))
}
