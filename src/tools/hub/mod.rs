//! `checkers hub`: the engine's side of the protocol.

mod lines;
mod parameters;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use crate::console;
use crate::engine::{LazyEngine, Limits, Report, Resources};
use crate::game::{Move, Rules, Variant};
use crate::history::History;
use crate::players::hub::HubLine;
use crate::players::{Computer, Player, SearchBudget, Turn};
use crate::text::{Escaped, InputLine, LINE_LIMIT, LineReader, excerpt};
use parameters::{Outdated, Parameters};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Depths that end sooner than this are not reported, since there are so many.
const FIRST_REPORT: Duration = Duration::from_millis(50);
/// How many bytes of lines may wait for a search to end.
const MOST_WAITING: usize = 16 << 20;

enum HubInput {
    /// Nothing, if it is too long.
    Line(Option<String>),
    EndOfInput(io::Result<()>),
    Searched(Computer, Option<Report<Move>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchMode {
    /// It ends by itself, within its limits.
    Think,
    Analyze,
    /// It gives no move until it is asked for one.
    Ponder,
    /// A ponder that is being stopped, to go on within the limits.
    Hit(Limits),
}

struct RunningSearch {
    mode: SearchMode,
    history: Option<History>,
    stop: Arc<AtomicBool>,
    /// What it found, once its thread has ended.
    found: Option<String>,
}

struct Server {
    parameters: Parameters,
    player: Option<Computer>,
    search: Option<RunningSearch>,
    /// Lines that need the engine while it searches, and all those behind them.
    waiting: VecDeque<String>,
    waiting_bytes: usize,
    /// Nothing after a bad `pos`, so that no move is given for the wrong board.
    history: Option<History>,
    limits: Limits,
    /// `level` lines add up until a search uses them.
    limits_are_used: bool,
    /// How many of the waiting lines came before the last `stop`.
    stopped_ahead: usize,
    sender: SyncSender<HubInput>,
}

pub fn serve(resources: &Resources, rules: Rules) -> anyhow::Result<()> {
    let (sender, arrivals) = mpsc::sync_channel(16);
    listen(sender.clone());
    let mut server = Server {
        parameters: Parameters::new(resources, rules),
        player: None,
        search: None,
        waiting: VecDeque::new(),
        waiting_bytes: 0,
        history: Some(History::start(Variant::checkers(rules))),
        limits: Limits::time(DEFAULT_TIME),
        limits_are_used: true,
        stopped_ahead: 0,
        sender,
    };
    let mut ending = None;
    while ending.is_none() || server.search.is_some() {
        match arrivals.recv()? {
            HubInput::Line(None) => {
                complain(&format!("the line is too long (limit {LINE_LIMIT} bytes)"));
            }
            HubInput::Line(Some(line)) => server.hear(line),
            HubInput::Searched(player, report) => server.searched(player, report.as_ref()),
            HubInput::EndOfInput(read) => {
                server.stop();
                ending = Some(read);
            }
        }
        server.catch_up();
    }
    Ok(ending.unwrap_or(Ok(()))?)
}

/// Reads on a thread of its own, so that no search can keep a line from being heard.
fn listen(sender: SyncSender<HubInput>) {
    thread::spawn(move || {
        let mut reader = LineReader::new(io::stdin().lock(), LINE_LIMIT);
        let read = loop {
            let line = match reader.next() {
                Ok(Some(InputLine::Text(bytes))) => {
                    Some(String::from_utf8_lossy(bytes).into_owned())
                }
                Ok(Some(InputLine::TooLong)) => None,
                end => break end.map(drop),
            };
            if line
                .as_ref()
                .is_some_and(|line| HubLine::parse(line).command == "quit")
            {
                break Ok(());
            }
            sender.send(HubInput::Line(line)).ok();
        };
        sender.send(HubInput::EndOfInput(read)).ok();
    });
}

/// A client that has gone away also closes stdin, which ends the program.
fn say(line: impl Display) {
    io::stdout().write_all(format!("{line}\n").as_bytes()).ok();
}

fn complain(problem: &str) {
    say(format_args!(
        "error message=\"{}\"",
        Escaped(problem.replace('"', "'"))
    ));
}

impl Server {
    fn hear(&mut self, line: String) {
        match HubLine::parse(&line).command {
            "ping" => say("pong"),
            "stop" => self.stop(),
            _ if self.waiting_bytes > MOST_WAITING => {
                complain(&format!(
                    "too many lines wait for the search (limit {MOST_WAITING} bytes)"
                ));
            }
            _ => {
                self.waiting_bytes += line.len() + 1;
                self.waiting.push_back(line);
            }
        }
    }

    /// Obeys the lines that can be obeyed now, in order.
    fn catch_up(&mut self) {
        while let Some(line) = self.waiting.pop_front() {
            let message = HubLine::parse(&line);
            if matches!(message.command, "go" | "new-game" | "init" | "set-param") {
                // A search that would never end by itself makes way.
                if self.search.as_ref().is_some_and(|search| {
                    matches!(search.mode, SearchMode::Analyze | SearchMode::Ponder)
                }) {
                    self.stop_search();
                }
                if self.search.is_some() {
                    return self.waiting.push_front(line);
                }
            }
            self.waiting_bytes -= line.len() + 1;
            self.obey(&message)
                .unwrap_or_else(|problem| complain(&problem));
            if self.stopped_ahead > 0 {
                self.stopped_ahead -= 1;
                self.stop_search();
            }
        }
    }

    fn obey(&mut self, message: &HubLine) -> Result<(), String> {
        match message.command {
            "" => {}
            "hub" => {
                say(concat!(
                    "id name=checkers version=",
                    env!("CARGO_PKG_VERSION")
                ));
                self.parameters.lines().into_iter().for_each(say);
                say("wait");
            }
            "set-param" => self.set_param(
                message.get("name").unwrap_or_default(),
                message.get("value").unwrap_or_default(),
            )?,
            "init" | "new-game" => {
                let mut player = self.take_player();
                player.new_game().map_err(|fault| fault.to_string())?;
                self.player = Some(player);
                if message.command == "init" {
                    if let Some(folder) = self.parameters.resources().endgames {
                        folder.prepare_for_game(self.parameters.rules);
                    }
                    say("ready");
                }
            }
            "pos" => {
                self.history = None;
                self.history = Some(lines::read_game(message, self.parameters.rules)?);
            }
            "level" => self.add_limits(lines::read_level(message)?),
            "go" if let Some(name) = &self.parameters.refused_variant => {
                complain(&format!("the variant {name} is not supported"));
                say("done");
            }
            "go" => {
                self.go(
                    self.history.clone(),
                    message.get("ponder").is_none().then_some(self.limits),
                    message.get("analyze").is_none(),
                );
            }
            "ponder-hit" => {
                if let Some(search) = self
                    .search
                    .as_mut()
                    .filter(|search| search.mode == SearchMode::Ponder)
                {
                    let limits = Some(self.limits).filter(|&limits| limits != Limits::default());
                    search.mode = SearchMode::Hit(limits.unwrap_or(Limits::time(DEFAULT_TIME)));
                    search.stop.store(true, Relaxed);
                    self.conclude();
                }
            }
            unknown => return Err(format!("unknown command {}", excerpt(unknown))),
        }
        Ok(())
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        match self.parameters.set(name, value)? {
            Outdated::Nothing => {}
            Outdated::Board => {
                self.history = Some(History::start(Variant::checkers(self.parameters.rules)));
            }
            Outdated::Engine => self.player = None,
        }
        Ok(())
    }

    fn add_limits(&mut self, new: Limits) {
        let old = if std::mem::take(&mut self.limits_are_used) || new == Limits::default() {
            Limits::default()
        } else {
            self.limits
        };
        self.limits = Limits {
            depth: new.depth.or(old.depth),
            nodes: new.nodes.or(old.nodes),
            time: new.time.or(old.time),
            usual_time: if new.time.is_some() {
                new.usual_time
            } else {
                old.usual_time
            },
        };
    }

    /// Starts a search. Without limits, it ponders.
    fn go(&mut self, history: Option<History>, limits: Option<Limits>, is_playing: bool) {
        let mut player = self.take_player();
        let sender = self.sender.clone();
        let stop = Arc::<AtomicBool>::default();
        self.limits_are_used = true;
        let is_forced = history
            .as_ref()
            .is_some_and(|history| history.board().legal_moves().len() == 1);
        let (mode, limits) = match limits {
            None => (SearchMode::Ponder, Limits::default()),
            Some(limits) if is_forced => (
                SearchMode::Think,
                Limits {
                    depth: Some(1),
                    ..limits
                },
            ),
            Some(limits) if limits == Limits::default() => (SearchMode::Analyze, limits),
            Some(limits) => (SearchMode::Think, limits),
        };
        player.0.resources.has_book &= is_playing && mode == SearchMode::Think;
        self.search = Some(RunningSearch {
            mode,
            history: history.clone(),
            stop: Arc::clone(&stop),
            found: None,
        });
        thread::spawn(move || {
            let report = history.and_then(|history| {
                let on_report = |report: &Report<Move>| {
                    if report.elapsed >= FIRST_REPORT {
                        say(lines::info(&history, report));
                    }
                };
                let turn = Turn {
                    history: &history,
                    orders: SearchBudget::Limits(limits),
                    time_left: None,
                    stop: &stop,
                    on_report: &on_report,
                };
                player.choose(&turn).ok()?.report
            });
            sender.send(HubInput::Searched(player, report)).ok();
        });
    }

    fn searched(&mut self, player: Computer, report: Option<&Report<Move>>) {
        console::warn(self.parameters.resources().take_warnings());
        self.player = Some(player);
        if let Some(search) = &mut self.search {
            search.found = Some(lines::done(search.history.as_ref().zip(report)));
        }
        self.conclude();
    }

    /// Acts on a search whose thread has ended, unless it is a ponder that nobody has asked about.
    fn conclude(&mut self) {
        match self
            .search
            .take_if(|search| search.found.is_some() && search.mode != SearchMode::Ponder)
        {
            // The hash table keeps what the ponder found.
            Some(RunningSearch {
                mode: SearchMode::Hit(limits),
                history,
                ..
            }) => self.go(history, Some(limits), true),
            Some(RunningSearch { found, .. }) => found.into_iter().for_each(say),
            None => {}
        }
    }

    /// Stops the search, and those that wait for it.
    fn stop(&mut self) {
        self.stopped_ahead = self.waiting.len();
        self.stop_search();
    }

    fn stop_search(&mut self) {
        if let Some(search) = &mut self.search {
            search.mode = SearchMode::Think;
            search.stop.store(true, Relaxed);
        }
        self.conclude();
    }

    fn take_player(&mut self) -> Computer {
        let resources = self.parameters.resources();
        let mut player = self
            .player
            .take()
            .unwrap_or_else(|| Computer(LazyEngine::new(&resources)));
        player.0.resources = resources;
        player
    }
}
