//! A running outside engine, which is asked and answers in lines. It may hang or die.

use std::io::{Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;

use super::child::{self, ProcessGroup};
use super::hub::HubLine;
use super::{Fault, Program};
use crate::text::{InputLine, LINE_LIMIT, LineReader};
use crate::time;

pub(super) const START_UP: Duration = Duration::from_secs(20);
/// An engine hangs if it takes three times its time, and this much more.
pub(super) const GRACE: Duration = Duration::from_secs(2);
/// How long an engine has to obey `quit`.
const FAREWELL: Duration = Duration::from_secs(1);
/// How often a wait looks whether it is to stop.
const GLANCE: Duration = Duration::from_millis(20);

/// How long the last words of an engine that has died may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// How many characters of an engine's own words are quoted.
const LONGEST_QUOTE: usize = 300;

pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// The first error that it has reported since it was last asked something.
    complaint: Option<String>,
    last_of_stderr: Arc<Mutex<Option<String>>>,
    stderr_reader: JoinHandle<()>,
    _group: ProcessGroup,
}

/// Passes on a stream's lines for as long as they are wanted.
fn read_lines(
    source: impl Read + Send + 'static,
    mut take: impl FnMut(String) -> bool + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut reader = LineReader::new(source, LINE_LIMIT);
        while let Ok(Some(line)) = reader.next() {
            if let InputLine::Text(bytes) = line
                && !take(String::from_utf8_lossy(bytes).into_owned())
            {
                break;
            }
        }
    })
}

/// The message of a line that reports an error, in Hub's way or in Stockfish's.
fn complaint_in(line: &str) -> Option<&str> {
    let line = line.trim();
    match line.strip_prefix("error ") {
        Some(words) => HubLine::parse(line).get("message").or(Some(words)),
        None => line
            .strip_prefix("info string ")
            .filter(|words| words.starts_with("ERROR")),
    }
}

impl Process {
    /// Starts the program. It is not yet known to speak any protocol.
    pub fn spawn(program: &Program) -> Result<Self, Fault> {
        let mut command = Command::new(program.location());
        command
            .args(&program.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let (mut child, group) = child::spawn(&mut command).map_err(Fault::Unstartable)?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Fault::Died);
        };
        let (sender, lines) = mpsc::sync_channel(64);
        read_lines(output, move |line| sender.send(line).is_ok());
        let last_of_stderr = Arc::<Mutex<_>>::default();
        let last = Arc::clone(&last_of_stderr);
        let stderr_reader = read_lines(errors, move |line| {
            if !line.trim().is_empty() {
                *last.lock() = Some(line);
            }
            true
        });
        Ok(Self {
            child,
            input,
            lines,
            complaint: None,
            last_of_stderr,
            stderr_reader,
            _group: group,
        })
    }

    /// A fault with the engine's own words on it: its error message, or its last line of stderr.
    pub fn explain(&self, fault: Fault) -> Fault {
        let deadline = time::now() + LAST_WORDS;
        while matches!(fault, Fault::Died)
            && !self.stderr_reader.is_finished()
            && time::now() < deadline
        {
            thread::sleep(Duration::from_millis(2));
        }
        let words = self.complaint.clone();
        match words.or_else(|| self.last_of_stderr.lock().clone()) {
            Some(words) => Fault::Explained(
                Box::new(fault),
                words.trim().chars().take(LONGEST_QUOTE).collect(),
            ),
            None => fault,
        }
    }

    /// Sends lines, and returns the first line back whose first word is `expected`. `hear` gets
    /// those before it. Once `stop` is set, the engine is told to stop, and has little time left.
    pub fn ask(
        &mut self,
        question: &str,
        expected: &str,
        mut patience: Duration,
        stop: &AtomicBool,
        hear: &mut dyn FnMut(&str),
    ) -> Result<String, Fault> {
        self.complaint = None;
        self.tell(question);
        let asked = time::now();
        let mut was_told = false;
        while let Some(left) = patience.checked_sub(time::since(asked)) {
            if !was_told && stop.load(Relaxed) {
                self.tell("stop");
                was_told = true;
                patience = patience.min(time::since(asked) + GRACE);
            }
            match self.lines.recv_timeout(left.min(GLANCE)) {
                Ok(line) if line.split_whitespace().next() == Some(expected) => return Ok(line),
                Ok(line) => {
                    if self.complaint.is_none() {
                        self.complaint = complaint_in(&line).map(str::to_owned);
                    }
                    hear(&line);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.explain(Fault::Died)),
            }
        }
        Err(self.explain(Fault::Hung(patience)))
    }

    /// A question that has nothing but its answer to hear.
    pub fn confirm(
        &mut self,
        question: &str,
        expected: &str,
        patience: Duration,
        stop: &AtomicBool,
    ) -> Result<(), Fault> {
        self.ask(question, expected, patience, stop, &mut |_| ())
            .map(drop)
    }

    /// An engine that has died shows that by the end of its output, after its last words.
    fn tell(&mut self, lines: &str) {
        self.input.write_all(format!("{lines}\n").as_bytes()).ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // An engine may have something to write before it goes.
        self.tell("quit");
        let deadline = time::now() + FAREWELL;
        while matches!(self.child.try_wait(), Ok(None)) && time::now() < deadline {
            self.lines.try_iter().take(64).for_each(drop);
            thread::sleep(Duration::from_millis(2));
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
