//! A channel in use: one thread reads it and one writes it, so that the driver never waits for it.

use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::channel::{Cipher, DeadlineReader, ReadFailure};
use super::mailbox::{LinkId, MailSender};
use super::{Channel, Mailbox, Message, News, RateLimit, Violation};
use crate::time;

/// An end that has had nothing to say for this long sends a ping.
const PULSE: Duration = Duration::from_secs(1);
/// A link that brings nothing for this long is lost.
const SILENCE: Duration = Duration::from_secs(6);
/// How long a link that is being closed has for its last messages.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// Dropping it cuts the connection.
pub struct Link {
    pub id: LinkId,
    stream: Arc<TcpStream>,
    /// Nothing asks the writer to stop.
    outbox: Sender<Option<Message>>,
    /// Disconnects once the writer has stopped.
    writing: Receiver<()>,
    heard: Arc<Mutex<Instant>>,
}

impl Link {
    pub fn open(channel: Channel, mailbox: &Mailbox) -> Self {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let (outbox, messages) = mpsc::channel();
        let (is_writing, writing) = mpsc::channel();
        let link = Self {
            id: LinkId(OPENED.fetch_add(1, Relaxed)),
            stream: Arc::new(channel.stream),
            outbox,
            writing,
            heard: Arc::new(Mutex::new(time::now())),
        };
        let stream = Arc::clone(&link.stream);
        thread::spawn(move || {
            write(&stream, channel.writing, &messages);
            drop(is_writing);
        });
        let id = link.id;
        let stream = Arc::clone(&link.stream);
        let heard = Arc::clone(&link.heard);
        let sender = mailbox.sender.clone();
        thread::spawn(move || {
            let violation = read(id, &stream, channel.reading, &heard, &sender);
            sender.send(News::Closed(id, violation));
        });
        link
    }

    pub fn send(&self, message: Message) {
        self.outbox.send(Some(message)).ok();
    }

    /// When the other end last gave a sign of life.
    pub fn last_heard(&self) -> Instant {
        *self.heard.lock()
    }

    /// Whether it is as good as lost, though its reader has yet to say so.
    pub fn is_overdue(&self, now: Instant) -> bool {
        self.last_heard() + SILENCE <= now
    }

    /// Cuts the connection once what was sent has gone out.
    pub fn close(self) {
        self.outbox.send(None).ok();
        self.writing.recv_timeout(LAST_WORDS).ok();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}

/// A failure needs no report, since the reader meets it too.
fn write(stream: &TcpStream, mut cipher: Cipher, messages: &Receiver<Option<Message>>) {
    stream.set_write_timeout(Some(SILENCE)).ok();
    loop {
        let message = match messages.recv_timeout(PULSE) {
            Ok(Some(message)) => message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return,
        };
        if cipher.write(stream, &message).is_err() {
            return stream.shutdown(Shutdown::Write).unwrap_or_default();
        }
    }
}

fn read(
    id: LinkId,
    stream: &TcpStream,
    mut cipher: Cipher,
    heard: &Mutex<Instant>,
    sender: &MailSender,
) -> Option<Violation> {
    let mut pings = RateLimit::OTHER;
    let last_heard = || heard.lock();
    loop {
        // Not from now, since this program may be stopped at any point, and not only while it reads.
        let deadline = *last_heard() + SILENCE;
        let read = cipher.read(&mut DeadlineReader(stream, deadline));
        let now = time::now();
        let message = match read {
            // It was stopped, and the other has given up on it.
            Ok(_) if now > deadline => return None,
            Ok(message) => message,
            Err(ReadFailure::Violation(violation)) => return Some(violation),
            Err(ReadFailure::Cut | ReadFailure::Silence) => return None,
        };
        *last_heard() = now;
        if message == Message::Ping {
            if !pings.take(now) {
                return Some(Violation::Flood);
            }
        } else if !sender.send(News::Message(id, message)) {
            return None;
        }
    }
}
