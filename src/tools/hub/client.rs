//! Drives an outside Hub engine, which may hang, die or talk nonsense.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::message::{self, Message};
use crate::checkers::{History, Move};
use crate::text::{LINE_LIMIT, Line, LineReader, excerpt};

const START_UP: Duration = Duration::from_secs(20);
/// An engine hangs if it takes three times its time, and this much more.
const GRACE: Duration = Duration::from_secs(2);

/// Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("cannot be started: {}", crate::record::files::reason(.0))]
    Unstartable(io::Error),
    #[error("died")]
    Died,
    #[error("did not answer within {:.1} s", .0.as_secs_f64())]
    Hung(Duration),
    #[error("made the illegal move '{0}'")]
    Illegal(String),
}

pub struct Client {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    /// Starts the program. It is not yet known to speak Hub.
    pub fn spawn(command: &[String]) -> Result<Self, ClientError> {
        let (program, arguments) = command.split_first().ok_or(ClientError::Died)?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(ClientError::Unstartable)?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(ClientError::Died)?;
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut reader = LineReader::new(output, LINE_LIMIT);
            while let Ok(Some(line)) = reader.next() {
                if let Line::Text(bytes) = line
                    && sender
                        .send(String::from_utf8_lossy(bytes).into_owned())
                        .is_err()
                {
                    break;
                }
            }
        });
        Ok(Self {
            child,
            input,
            lines,
        })
    }

    pub fn greet(&mut self) -> Result<(), ClientError> {
        self.ask("hub", "wait", START_UP)?;
        self.ask(
            "set-param name=variant value=english\ninit",
            "ready",
            START_UP,
        )
        .map(drop)
    }

    /// The ping keeps the time that clearing takes off the first move's clock.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.ask("new-game\nping", "pong", 2 * GRACE).map(drop)
    }

    pub fn choose(&mut self, game: &History, time: Duration) -> Result<Move, ClientError> {
        let moves: Vec<_> = game
            .moves()
            .iter()
            .copied()
            .map(message::write_move)
            .collect();
        let (start, seconds) = (message::write_board(&game.boards()[0]), time.as_secs_f64());
        let question = format!(
            "pos pos={start} moves=\"{}\"\nlevel move-time={seconds}\ngo think",
            moves.join(" ")
        );
        let answer = self.ask(&question, "done", 3 * time + GRACE)?;
        let text = Message::parse(&answer).get("move").unwrap_or_default();
        message::read_move(game.current(), text).ok_or_else(|| ClientError::Illegal(excerpt(text)))
    }

    /// Sends lines, and returns the first line back that is `expected`.
    fn ask(
        &mut self,
        question: &str,
        expected: &str,
        patience: Duration,
    ) -> Result<String, ClientError> {
        self.input
            .write_all(format!("{question}\n").as_bytes())
            .map_err(|_| ClientError::Died)?;
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(ClientError::Hung(patience))?;
            match self.lines.recv_timeout(left) {
                Ok(line) if line.split_whitespace().next() == Some(expected) => return Ok(line),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(ClientError::Died),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
