//! A second implementation of `docs/protocol.md`, which knows the code and sends whatever it is told.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::PATIENCE;

const GREETING: &[u8] = b"checkers\0\x01";
const NUMBER: [u8; 8] = [7; 8];
const SECRET: [u8; 32] = [9; 32];

pub struct Impostor {
    stream: TcpStream,
    noise: snow::TransportState,
}

impl Impostor {
    /// Joins with a code, or else comes back with so many acts. The host's welcome comes with it.
    pub fn guest(address: &str, code: &str, seen: Option<usize>) -> (Self, Value) {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let opening = [GREETING, &NUMBER].concat();
        stream.write_all(&opening).unwrap();
        assert_eq!(
            read(&mut stream, 11),
            [GREETING, &[u8::from(seen.is_some())]].concat()
        );
        let password = Password::new(if seen.is_some() {
            &SECRET
        } else {
            code.as_bytes()
        });
        let (exchange, own) = Spake2::<Ed25519Group>::start_a(
            &password,
            &Identity::new(b"guest"),
            &Identity::new(b"host"),
        );
        let mut noise = noise(
            &exchange.finish(&read_frame(&mut stream)).unwrap(),
            &opening,
            true,
        );
        write_frame(&mut stream, &own);
        shake(&mut stream, &mut noise);
        noise
            .read_message(&read_frame(&mut stream), &mut [])
            .unwrap();
        let mut guest = Self {
            stream,
            noise: noise.into_transport_mode().unwrap(),
        };
        guest.send(&json!({"hello": {"ticket": {"number": NUMBER, "secret": SECRET}, "name": null, "seen": seen}}));
        let welcome = guest.receive();
        (guest, welcome)
    }

    /// Lets in the next caller, and welcomes it with some terms.
    pub fn host(listener: &TcpListener, code: &str, terms: &Value) -> Self {
        let mut stream = listener.accept().unwrap().0;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let opening = read(&mut stream, 18);
        let (exchange, own) = Spake2::<Ed25519Group>::start_b(
            &Password::new(code),
            &Identity::new(b"guest"),
            &Identity::new(b"host"),
        );
        stream.write_all(&[GREETING, &[0]].concat()).unwrap();
        write_frame(&mut stream, &own);
        let mut noise = noise(
            &exchange.finish(&read_frame(&mut stream)).unwrap(),
            &opening,
            false,
        );
        noise
            .read_message(&read_frame(&mut stream), &mut [])
            .unwrap();
        shake(&mut stream, &mut noise);
        let mut host = Self {
            stream,
            noise: noise.into_transport_mode().unwrap(),
        };
        assert!(host.receive().get("hello").is_some());
        host.send(&json!({"welcome": terms}));
        host
    }

    pub fn send(&mut self, message: &Value) {
        let mut sealed = vec![0; 65_535];
        let len = self
            .noise
            .write_message(message.to_string().as_bytes(), &mut sealed)
            .unwrap();
        write_frame(&mut self.stream, &sealed[..len]);
    }

    /// The next message that is no ping. Pings are answered, so that the link lasts.
    pub fn receive(&mut self) -> Value {
        let mut plain = vec![0; 65_535];
        let len = self
            .noise
            .read_message(&read_frame(&mut self.stream), &mut plain)
            .unwrap();
        match serde_json::from_slice::<Value>(&plain[..len]).unwrap() {
            ping if ping == "ping" => {
                self.send(&ping);
                self.receive()
            }
            message => message,
        }
    }
}

fn noise(key: &[u8], prologue: &[u8], is_guest: bool) -> snow::HandshakeState {
    let builder = snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_SHA256".parse().unwrap());
    let builder = builder
        .psk(0, key.try_into().unwrap())
        .unwrap()
        .prologue(prologue)
        .unwrap();
    if is_guest {
        builder.build_initiator()
    } else {
        builder.build_responder()
    }
    .unwrap()
}

fn shake(stream: &mut TcpStream, noise: &mut snow::HandshakeState) {
    let mut message = [0; 128];
    let len = noise.write_message(&[], &mut message).unwrap();
    write_frame(stream, &message[..len]);
}

fn read(stream: &mut TcpStream, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

fn read_frame(stream: &mut TcpStream) -> Vec<u8> {
    let len = u16::from_be_bytes(read(stream, 2).try_into().unwrap());
    read(stream, len.into())
}

/// The other end may rightly have hung up.
fn write_frame(stream: &mut TcpStream, bytes: &[u8]) {
    stream
        .write_all(&[&u16::try_from(bytes.len()).unwrap().to_be_bytes(), bytes].concat())
        .ok();
}
