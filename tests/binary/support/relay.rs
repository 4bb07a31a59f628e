//! Stands between a guest and a host on loopback, and cuts, delays, garbles and records.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Conditions {
    /// Each way.
    pub delay: Duration,
    /// Whether all bytes vanish, with no sign to either end.
    pub is_silent: bool,
    /// After how many bytes each connection is cut, from the last of these to the first.
    pub lifetimes: Vec<usize>,
    /// Put in place of the first bytes of what next goes to the host.
    pub forgery: Vec<u8>,
    pub cuts: usize,
    pub recording: Vec<u8>,
}

pub struct Relay {
    pub address: String,
    conditions: Arc<Mutex<Conditions>>,
}

impl Relay {
    pub fn to(host: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = host.to_owned();
        let relay = Self {
            address: listener.local_addr().unwrap().to_string(),
            conditions: Arc::default(),
        };
        let conditions = Arc::clone(&relay.conditions);
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(&host) else {
                    continue;
                };
                let lifetime = Arc::new(Mutex::new(
                    conditions
                        .lock()
                        .unwrap()
                        .lifetimes
                        .pop()
                        .unwrap_or(usize::MAX),
                ));
                let ends = [guest, host].map(Arc::new);
                for is_to_host in [true, false] {
                    let from = Arc::clone(&ends[usize::from(!is_to_host)]);
                    let to = Arc::clone(&ends[usize::from(is_to_host)]);
                    let conditions = Arc::clone(&conditions);
                    let lifetime = Arc::clone(&lifetime);
                    thread::spawn(move || carry(&from, to, is_to_host, &conditions, &lifetime));
                }
            }
        });
        relay
    }

    pub fn conditions(&self) -> MutexGuard<'_, Conditions> {
        self.conditions.lock().unwrap()
    }
}

fn carry(
    mut from: &TcpStream,
    to: Arc<TcpStream>,
    is_to_host: bool,
    conditions: &Mutex<Conditions>,
    lifetime: &Mutex<usize>,
) {
    let (sender, parcels) = mpsc::channel::<(Instant, Vec<u8>)>();
    to.set_nodelay(true).ok();
    thread::spawn(move || {
        for (due, bytes) in parcels {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            (&*to).write_all(&bytes).ok();
        }
        to.shutdown(Shutdown::Both).ok();
    });
    let mut chunk = [0; 4096];
    let mut has_lost_bytes = false;
    from.set_read_timeout(Some(POLL)).unwrap();
    loop {
        let read = from.read(&mut chunk);
        let mut conditions = conditions.lock().unwrap();
        let read = match read {
            // Once a silence is over, a call that it swallowed need not be waited out.
            _ if has_lost_bytes && !conditions.is_silent => return,
            Ok(read @ 1..) => read,
            Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
            _ => break,
        };
        let mut lifetime = lifetime.lock().unwrap();
        // A stream never goes on after a gap.
        has_lost_bytes |= conditions.is_silent;
        if has_lost_bytes {
            continue;
        }
        let mut bytes = chunk[..read.min(*lifetime)].to_vec();
        if is_to_host {
            bytes
                .iter_mut()
                .zip(std::mem::take(&mut conditions.forgery))
                .for_each(|(byte, forged)| *byte = forged);
        }
        *lifetime -= bytes.len();
        conditions.cuts += usize::from(*lifetime == 0 && !bytes.is_empty());
        conditions.recording.extend(&bytes);
        sender.send((Instant::now() + conditions.delay, bytes)).ok();
        if *lifetime == 0 {
            return;
        }
    }
    // Nor does the news of a closed end get through a silence.
    while conditions.lock().unwrap().is_silent {
        thread::sleep(POLL);
    }
}
