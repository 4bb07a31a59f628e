//! A channel in use: one thread reads it and one writes it, so that the driver never waits for it.

use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Break, Cipher, Until};
use super::mailbox::{LinkId, Post};
use super::{Allowance, Channel, Mailbox, Message, News, Offence};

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
        let ((outbox, messages), (is_writing, writing)) = (mpsc::channel(), mpsc::channel());
        let link = Self {
            id: LinkId(OPENED.fetch_add(1, Relaxed)),
            stream: Arc::new(channel.stream),
            outbox,
            writing,
            heard: Arc::new(Mutex::new(Instant::now())),
        };
        let stream = Arc::clone(&link.stream);
        thread::spawn(move || {
            write(&stream, channel.writing, &messages);
            drop(is_writing);
        });
        let (id, stream, heard, post) = (
            link.id,
            Arc::clone(&link.stream),
            Arc::clone(&link.heard),
            mailbox.post.clone(),
        );
        thread::spawn(move || {
            let offence = read(id, &stream, channel.reading, &heard, &post);
            post.send(News::Closed(id, offence));
        });
        link
    }

    pub fn send(&self, message: Message) {
        self.outbox.send(Some(message)).ok();
    }

    /// When the other end last gave a sign of life.
    pub fn last_heard(&self) -> Instant {
        *self.heard.lock().unwrap_or_else(PoisonError::into_inner)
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
    post: &Post,
) -> Option<Offence> {
    let mut pings = Allowance::OTHER;
    let last_heard = || heard.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        // Not from now, since this program may be stopped at any point, and not only while it reads.
        let deadline = *last_heard() + SILENCE;
        let (read, now) = (cipher.read(&mut Until(stream, deadline)), Instant::now());
        let message = match read {
            // It was stopped, and the other has given up on it.
            Ok(_) if now > deadline => return None,
            Ok(message) => message,
            Err(Break::Offence(offence)) => return Some(offence),
            Err(Break::Cut | Break::Silence) => return None,
        };
        *last_heard() = now;
        if message == Message::Ping {
            if !pings.take(now) {
                return Some(Offence::Flood);
            }
        } else if !post.send(News::Message(id, message)) {
            return None;
        }
    }
}
