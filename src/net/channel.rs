//! Messages over a connection whose ends share a key: each is a length, then a Noise message.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Instant;

use snow::StatelessTransportState;

use super::message::LONGEST_MESSAGE;
use super::{Message, Violation};
use crate::time;

/// What Noise adds to a message.
const TAG: usize = 16;

/// Why no more can be read.
#[derive(Debug)]
pub enum ReadFailure {
    Cut,
    Silence,
    Violation(Violation),
}

impl From<io::Error> for ReadFailure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut => Self::Silence,
            _ => Self::Cut,
        }
    }
}

/// A connection that is read until a time, so that a trickle of bytes cannot hold it.
pub struct DeadlineReader<'a>(pub &'a TcpStream, pub Instant);

impl Read for DeadlineReader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Self(stream, deadline) = self;
        let read = time::wait_until(*deadline, |longest| {
            match stream.set_read_timeout(Some(longest)) {
                // macOS refuses this once the connection has closed, when its last bytes can still be read.
                Err(error) if error.kind() != io::ErrorKind::InvalidInput => Some(Err(error)),
                _ => Some(stream.read(into)).filter(|read| !read.as_ref().is_err_and(is_timeout)),
            }
        });
        read.unwrap_or_else(|| Err(io::ErrorKind::TimedOut.into()))
    }
}

/// Systems differ in which they report.
fn is_timeout(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock
    )
}

pub fn frame(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_be_bytes(), bytes].concat()
}

pub fn read_array<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}

pub fn read_frame(source: &mut impl Read) -> Result<Vec<u8>, ReadFailure> {
    let len = u16::from_be_bytes(read_array(source)?).into();
    if len > LONGEST_MESSAGE {
        return Err(ReadFailure::Violation(Violation::Oversized(len)));
    }
    let mut bytes = vec![0; len];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// One direction of a channel.
pub struct Cipher {
    noise: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Cipher {
    /// For reading, and for writing.
    pub fn pair(noise: StatelessTransportState) -> [Self; 2] {
        let noise = Arc::new(noise);
        [Arc::clone(&noise), noise].map(|noise| Self { noise, nonce: 0 })
    }

    pub fn read(&mut self, source: &mut impl Read) -> Result<Message, ReadFailure> {
        let sealed = read_frame(source)?;
        let mut plain = vec![0; sealed.len()];
        let opened = self.noise.read_message(self.nonce, &sealed, &mut plain);
        let len = opened.map_err(|_| ReadFailure::Violation(Violation::Garbled))?;
        self.nonce += 1;
        Message::decode(&plain[..len]).map_err(ReadFailure::Violation)
    }

    pub fn write(&mut self, sink: impl Write, message: &Message) -> io::Result<()> {
        self.write_bytes(sink, &serde_json::to_vec(message)?)
    }

    pub fn write_bytes(&mut self, mut sink: impl Write, plain: &[u8]) -> io::Result<()> {
        let mut sealed = vec![0; plain.len() + TAG];
        self.noise
            .write_message(self.nonce, plain, &mut sealed)
            .map_err(io::Error::other)?;
        self.nonce += 1;
        sink.write_all(&frame(&sealed))
    }
}

/// A connection whose handshake is over.
pub struct Channel {
    pub(super) stream: TcpStream,
    pub(super) reading: Cipher,
    pub(super) writing: Cipher,
}

impl Channel {
    pub(super) fn new(stream: TcpStream, noise: StatelessTransportState) -> Self {
        let [reading, writing] = Cipher::pair(noise);
        Self {
            stream,
            reading,
            writing,
        }
    }

    pub(super) fn send(&mut self, message: &Message) -> io::Result<()> {
        self.writing.write(&self.stream, message)
    }

    /// The next message that is no ping.
    pub(super) fn receive(&mut self, deadline: Instant) -> Result<Message, ReadFailure> {
        loop {
            match self
                .reading
                .read(&mut DeadlineReader(&self.stream, deadline))?
            {
                Message::Ping => {}
                message => return Ok(message),
            }
        }
    }
}
