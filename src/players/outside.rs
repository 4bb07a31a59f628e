//! An outside Hub engine as a player. It may hang, die or talk nonsense.

use std::io::Write;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::hub::{self, Message};
use super::{Choice, Fault, Player, Turn};
use crate::checkers::{Board, Move};
use crate::text::{LINE_LIMIT, Line, LineReader, excerpt};

const USUAL_TIME: Duration = Duration::from_millis(100);
/// How long an engine has to obey `quit`.
const FAREWELL: Duration = Duration::from_secs(1);
const START_UP: Duration = Duration::from_secs(20);
/// An engine hangs if it takes three times its time, and this much more.
const GRACE: Duration = Duration::from_secs(2);

pub struct Outside {
    /// The program and its arguments.
    command: Vec<String>,
    /// Dropped after a fault, and started again for the next game.
    client: Option<Client>,
}

impl Outside {
    pub const fn new(command: Vec<String>) -> Self {
        Self {
            command,
            client: None,
        }
    }

    /// Whether the program can be started at all.
    pub fn try_start(&self) -> Result<(), Fault> {
        Client::spawn(&self.command).map(drop)
    }
}

impl Player for Outside {
    fn new_game(&mut self) -> Result<(), Fault> {
        let mut client = match self.client.take() {
            Some(client) => client,
            None => Client::spawn(&self.command)
                .and_then(|mut client| client.greet().map(|()| client))?,
        };
        // The ping keeps the time that clearing takes off the first move's clock.
        client.ask("new-game\nping", "pong", 2 * GRACE)?;
        self.client = Some(client);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Choice, Fault> {
        let mut client = self.client.take().ok_or(Fault::Died)?;
        let boards = turn.trail.checkers().ok_or(Fault::NoMove)?;
        let played = client.choose(boards, turn)?.general();
        self.client = Some(client);
        Ok(Choice {
            played,
            report: None,
        })
    }
}

struct Client {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    /// Starts the program. It is not yet known to speak Hub.
    fn spawn(command: &[String]) -> Result<Self, Fault> {
        let (program, arguments) = command.split_first().ok_or(Fault::Died)?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(Fault::Unstartable)?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(Fault::Died)?;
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

    fn greet(&mut self) -> Result<(), Fault> {
        self.ask("hub", "wait", START_UP)?;
        self.ask(
            "set-param name=variant value=english\ninit",
            "ready",
            START_UP,
        )
        .map(drop)
    }

    fn choose(&mut self, boards: &[Board], turn: &Turn) -> Result<Move, Fault> {
        let (first, last) = boards.first().zip(boards.last()).ok_or(Fault::NoMove)?;
        let between = |pair: &[Board]| {
            pair[0]
                .moves()
                .into_iter()
                .find(|&next| pair[0].after(next) == pair[1])
        };
        let moves: Vec<_> = boards
            .windows(2)
            .filter_map(between)
            .map(hub::write_move)
            .collect();
        let (level, patience) = match (turn.time_left, turn.orders.time().unwrap_or(USUAL_TIME)) {
            (Some(left), _) => {
                let period = left
                    .moves
                    .map(|moves| format!("moves={moves} "))
                    .unwrap_or_default();
                // Hub adds the increment before the move, where the clock adds it after.
                let (time, increment) = (
                    left.own.saturating_sub(left.increment),
                    left.increment.min(left.own),
                );
                (
                    format!(
                        "{period}time={:.3} inc={:.3}",
                        time.as_secs_f64(),
                        increment.as_secs_f64()
                    ),
                    left.own,
                )
            }
            (None, time) => (format!("move-time={}", time.as_secs_f64()), 3 * time),
        };
        let question = format!(
            "pos pos={} moves=\"{}\"\nlevel {level}\ngo think",
            hub::write_board(first),
            moves.join(" ")
        );
        let answer = self.ask(&question, "done", patience + GRACE)?;
        let text = Message::parse(&answer).get("move").unwrap_or_default();
        hub::read_move(last, text).ok_or_else(|| Fault::Illegal(excerpt(text)))
    }

    /// Sends lines, and returns the first line back that is `expected`.
    fn ask(&mut self, question: &str, expected: &str, patience: Duration) -> Result<String, Fault> {
        self.input
            .write_all(format!("{question}\n").as_bytes())
            .map_err(|_| Fault::Died)?;
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(Fault::Hung(patience))?;
            match self.lines.recv_timeout(left) {
                Ok(line) if line.split_whitespace().next() == Some(expected) => return Ok(line),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Died),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // An engine may have something to write before it goes.
        self.input.write_all(b"quit\n").ok();
        let deadline = Instant::now() + FAREWELL;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            self.lines.try_iter().take(64).for_each(drop);
            thread::sleep(Duration::from_millis(2));
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
