//! `checkers hub`: the engine's side of the protocol.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::checkers::Board;
use crate::console;
use crate::engine::endgames::Tables;
use crate::engine::{Kit, Limits, MAX_DEPTH, Report, Resources};
use crate::game::Rules;
use crate::players::hub::{self, Message};
use crate::players::{Computer, Orders, Player, Turn};
use crate::text::{Escaped, LINE_LIMIT, Line, LineReader, excerpt};
use crate::trail::Trail;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const LONGEST_TIME: f64 = 86_400.0;
/// With a clock and no count of moves, the time is shared among this many.
const MOVES_AHEAD: f64 = 25.0;
/// Depths that end sooner than this are not reported, since there are so many.
const FIRST_REPORT: Duration = Duration::from_millis(50);

struct Search {
    stop: Arc<AtomicBool>,
    thread: JoinHandle<Computer>,
    is_endless: bool,
}

struct Server {
    threads: usize,
    tables: Option<Arc<Tables>>,
    uses_tables: bool,
    player: Option<Computer>,
    search: Option<Search>,
    /// Empty after a bad `pos`, so that no move is given for the wrong board.
    boards: Vec<Board>,
    limits: Limits,
    /// `level` lines add up until a search uses them.
    limits_are_used: bool,
}

pub fn serve(resources: &Resources) -> anyhow::Result<()> {
    let tables = resources.tables(Rules::Standard);
    let mut server = Server {
        threads: resources.threads,
        uses_tables: tables.is_some(),
        tables,
        player: None,
        search: None,
        boards: vec![Board::start(Rules::Standard)],
        limits: Limits::time(DEFAULT_TIME),
        limits_are_used: true,
    };
    let mut reader = LineReader::new(io::stdin().lock(), LINE_LIMIT);
    while let Some(line) = reader.next()? {
        let obeyed = match line {
            Line::TooLong => Err(format!("the line is too long (limit {LINE_LIMIT} bytes)")),
            Line::Text(bytes) => match Message::parse(&String::from_utf8_lossy(bytes)) {
                Message {
                    command: "quit", ..
                } => break,
                message => server.obey(&message),
            },
        };
        if let Err(problem) = obeyed {
            say(format_args!(
                "error message=\"{}\"",
                Escaped(problem.replace('"', "'"))
            ));
        }
    }
    server.stop();
    server.finish_search();
    Ok(())
}

/// A client that has gone away also closes stdin, which ends the program.
fn say(line: impl Display) {
    io::stdout().write_all(format!("{line}\n").as_bytes()).ok();
}

impl Server {
    fn obey(&mut self, message: &Message) -> Result<(), String> {
        match message.command {
            "" => {}
            "hub" => {
                say(concat!(
                    "id name=checkers version=",
                    env!("CARGO_PKG_VERSION")
                ));
                say("param name=variant value=english type=enum values=\"english\"");
                say(format_args!(
                    "param name=threads value={} type=int min=1 max=256",
                    self.threads
                ));
                say(format_args!(
                    "param name=endgames value={} type=bool",
                    self.uses_tables
                ));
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
                    self.tables
                        .iter()
                        .filter(|_| self.uses_tables)
                        .for_each(|tables| tables.prepare());
                    say("ready");
                }
            }
            "ping" => say("pong"),
            "pos" => {
                self.boards.clear();
                self.boards = read_game(message)?;
            }
            "level" => self.set_level(message)?,
            "go" => self.go(message.get("ponder").is_some())?,
            "stop" => self.stop(),
            "ponder-hit" => {
                if let Some(search) = &mut self.search {
                    let (stop, time) = (
                        Arc::clone(&search.stop),
                        self.limits.time.unwrap_or(DEFAULT_TIME),
                    );
                    search.is_endless = false;
                    thread::spawn(move || {
                        thread::sleep(time);
                        stop.store(true, Relaxed);
                    });
                }
            }
            unknown => return Err(format!("unknown command {}", excerpt(unknown))),
        }
        Ok(())
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        match (name, value, value.parse()) {
            ("variant", "english", _) => {}
            ("endgames", "true" | "false", _) => self.uses_tables = value == "true",
            ("threads", _, Ok(threads @ 1..=256)) => {
                self.finish_search();
                (self.threads, self.player) = (threads, None);
            }
            _ => {
                return Err(format!(
                    "cannot set {} to {}",
                    excerpt(name),
                    excerpt(value)
                ));
            }
        }
        Ok(())
    }

    fn set_level(&mut self, message: &Message) -> Result<(), String> {
        let number = |name| {
            let parse = |text: &str| {
                text.parse()
                    .ok()
                    .filter(|value: &f64| value.is_finite())
                    .ok_or_else(|| format!("{name} is not a number"))
            };
            message.get(name).map(parse).transpose()
        };
        let (moves, increment) = (
            number("moves")?
                .filter(|&moves| moves >= 1.0)
                .unwrap_or(MOVES_AHEAD),
            number("inc")?.unwrap_or(0.0),
        );
        let share =
            number("time")?.map(|left| (left / moves + increment).min((left + increment) * 0.8));
        let new = Limits {
            depth: number("depth")?.map(|depth| depth.clamp(1.0, MAX_DEPTH.into()) as u8),
            nodes: number("nodes")?.map(|nodes| nodes as u64),
            time: number("move-time")?
                .or(share)
                .map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_TIME))),
        };
        if new == Limits::default() && message.get("infinite").is_none() {
            return Err("level needs depth, nodes, move-time, time or infinite".to_owned());
        }
        let old = if std::mem::take(&mut self.limits_are_used) || new == Limits::default() {
            Limits::default()
        } else {
            self.limits
        };
        self.limits = Limits {
            depth: new.depth.or(old.depth),
            nodes: new.nodes.or(old.nodes),
            time: new.time.or(old.time),
        };
        Ok(())
    }

    fn go(&mut self, ponders: bool) -> Result<(), String> {
        let mut player = self.take_player();
        self.limits_are_used = true;
        let boards = self.boards.clone();
        player.0.tables = self.tables.clone().filter(|_| self.uses_tables);
        let mut limits = if ponders {
            Limits::default()
        } else {
            self.limits
        };
        if !ponders && boards.last().is_some_and(|board| board.count_moves() == 1) {
            limits.depth = Some(1);
        }
        let stop = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&stop);
        let search = move || {
            let on_report = |report: &Report| {
                if report.elapsed >= FIRST_REPORT {
                    say(info(report));
                }
            };
            let trail = (!boards.is_empty()).then_some(Trail::Checkers(boards));
            let choose = |trail| {
                let turn = Turn {
                    trail: &trail,
                    orders: Orders::Limits(limits),
                    stop: &flag,
                    on_report: &on_report,
                };
                player.choose(&turn).ok()?.report
            };
            match trail.and_then(choose) {
                Some(report) => {
                    let reply = report
                        .line
                        .get(1)
                        .map(|&reply| format!(" ponder={}", hub::write_move(reply)))
                        .unwrap_or_default();
                    say(format_args!(
                        "{}\ndone move={}{reply}",
                        info(&report),
                        hub::write_move(report.best)
                    ));
                }
                None => say("error message=\"there is no legal move\"\ndone"),
            }
            console::warn(
                player
                    .0
                    .tables
                    .iter()
                    .flat_map(|tables| tables.take_warnings()),
            );
            player
        };
        let thread = thread::Builder::new()
            .spawn(search)
            .map_err(|error| error.to_string())?;
        self.search = Some(Search {
            stop,
            thread,
            is_endless: limits == Limits::default(),
        });
        Ok(())
    }

    fn stop(&self) {
        self.search
            .iter()
            .for_each(|search| search.stop.store(true, Relaxed));
    }

    /// Waits for a search that will end by itself, and stops one that will not.
    fn finish_search(&mut self) {
        if let Some(search) = self.search.take() {
            search.stop.fetch_or(search.is_endless, Relaxed);
            self.player = search.thread.join().ok();
        }
    }

    fn take_player(&mut self) -> Computer {
        self.finish_search();
        self.player
            .take()
            .unwrap_or_else(|| Computer(Kit::new(self.threads, None)))
    }
}

fn read_game(message: &Message) -> Result<Vec<Board>, String> {
    let mut board = match message.get("pos") {
        None if message.get("start").is_some() => Board::start(Rules::Standard),
        text => text
            .and_then(hub::read_board)
            .ok_or("pos must be W or B, then 32 letters from wbWBe")?,
    };
    let mut boards = vec![board];
    for text in message.get("moves").unwrap_or_default().split_whitespace() {
        board = board.after(
            hub::read_move(&board, text)
                .ok_or_else(|| format!("illegal move {}", excerpt(text)))?,
        );
        boards.push(board);
    }
    Ok(boards)
}

fn info(report: &Report) -> String {
    let line: Vec<_> = report.line.iter().copied().map(hub::write_move).collect();
    let (depth, score, nodes, time) = (
        report.depth,
        report.score.in_men(),
        report.nodes,
        report.elapsed.as_secs_f64(),
    );
    format!(
        "info depth={depth} score={score:.2} nodes={nodes} time={time:.3} pv=\"{}\"",
        line.join(" ")
    )
}
