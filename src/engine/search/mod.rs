//! The search for the best move.

mod best_lines;
mod hash;
mod leaves;
mod ordering;
mod pace;
mod root;
mod selection;
mod tabled;
#[cfg(test)]
mod tests;
mod tree;
mod window;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use hash::HashTable;
use ordering::CutoffCounts;
use selection::Selectivity;
use tabled::TableAccess;
use tree::Visit;

use super::endgames::{Prospect, Tables};
use super::network::{Evaluator, Family, Network};
use super::prover::Prover;
use super::{Resources, Score, Searchable};
use crate::cpu::Avx2;
use crate::game;

pub const MAX_DEPTH: u8 = 100;
const MAX_PLY: usize = 128;

/// A search ends at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// On a clock: what an ordinary move should take. The search spends more or less as it sees fit.
    pub usual_time: Option<Duration>,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::default()
        }
    }

    pub fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            ..Self::default()
        }
    }

    /// What is left of them, once some time has gone on other things.
    pub fn after(self, spent: Duration) -> Self {
        Self {
            time: self.time.map(|time| time.saturating_sub(spent)),
            usual_time: self.usual_time.map(|time| time.saturating_sub(spent)),
            ..self
        }
    }

    pub fn depth(depth: u8) -> Self {
        Self {
            depth: Some(depth),
            ..Self::default()
        }
    }
}

/// The ways in which a search may fall short of its best, as a person does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handicap {
    pub seed: u64,
    /// Nothing is seen past this many plies, not even a jump.
    pub foresight: Option<u8>,
    /// The largest error in an estimate.
    pub misjudgement: u16,
    /// The most that noise adds to a move's score, so that games vary.
    pub noise: u16,
}

/// What to search, and for how long.
#[derive(Clone, Copy)]
pub struct Request<'a, B> {
    /// The game so far. The last board is the one to move on.
    pub boards: &'a [B],
    pub limits: Limits,
    pub handicap: Handicap,
    pub endgames: Option<&'a Tables>,
    /// For play, not analysis: a draw in the tables is worth a little to the side that looks ahead.
    pub presses: bool,
    /// Set by another thread to end the search early.
    pub stop: &'a AtomicBool,
}

impl<'a, B> Request<'a, B> {
    pub fn new(boards: &'a [B], limits: Limits) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            boards,
            limits,
            handicap: Handicap::default(),
            endgames: None,
            presses: false,
            stop: &NEVER,
        }
    }
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub struct Report<M> {
    pub best: M,
    /// The play expected, from the best move on.
    pub line: Vec<M>,
    pub score: Score,
    pub depth: u8,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl<M: Copy> Report<M> {
    /// The report on a board, with its moves in the form that every game shares.
    pub fn general<B: Searchable<Move = M>>(&self, board: &B) -> Report<game::Move> {
        Report {
            best: board.general(self.best),
            line: board.general_line(&self.line),
            score: self.score,
            depth: self.depth,
            nodes: self.nodes,
            elapsed: self.elapsed,
        }
    }
}

/// A searcher, with what it remembers from one move to the next.
pub struct Engine {
    table: HashTable,
    /// Mixed into every key.
    salt: u64,
    workers: Vec<WorkerState>,
}

impl Engine {
    pub fn new(resources: &Resources) -> Self {
        let hash_bytes = (resources.hash as usize).saturating_mul(1 << 20);
        Self::with_network(
            Network::embedded(Family::English),
            hash_bytes,
            resources.threads,
        )
    }

    /// The network serves its family. On any other board, the engine takes that family's own.
    pub fn with_network(network: Network, hash_bytes: usize, threads: usize) -> Self {
        let workers = (0..threads.max(1))
            .map(|_| WorkerState::new(network))
            .collect();
        Self {
            table: HashTable::new(hash_bytes),
            salt: 0,
            workers,
        }
    }

    pub const fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.salt = 0;
        for worker in &mut self.workers {
            *worker = WorkerState::new(worker.evaluator.network);
        }
    }

    /// Makes later searches miss all that is in the hash table, which is quicker than clearing it.
    pub const fn forget_boards(&mut self) {
        self.salt += 1;
    }

    /// The best move, or nothing if there is no move. `on_depth` hears of each depth's best.
    pub fn search<B: Searchable>(
        &mut self,
        request: Request<B>,
        on_depth: &mut dyn FnMut(&Report<B::Move>),
    ) -> Option<Report<B::Move>> {
        let board = request.boards.last()?;
        if let Some(report) = request.perfect_play() {
            on_depth(&report);
            return Some(report);
        }
        match request
            .endgames
            .and_then(|tables| tables.keeping_moves(board))
        {
            Some((Prospect::Draw, draws)) => self
                .search_draws(request, &draws)
                .inspect(|report| on_depth(report)),
            Some((_, moves)) => self.search_among(request, &moves, on_depth),
            None => self.search_among(request, &board.moves(), on_depth),
        }
    }

    /// As [`search`](Self::search), but only some of the legal moves are considered.
    pub fn search_among<B: Searchable>(
        &mut self,
        request: Request<B>,
        moves: &[B::Move],
        on_depth: &mut dyn FnMut(&Report<B::Move>),
    ) -> Option<Report<B::Move>> {
        self.search_with(request, moves, TableAccess::WithResults, on_depth)
    }

    fn search_with<B: Searchable>(
        &mut self,
        request: Request<B>,
        moves: &[B::Move],
        sight: TableAccess,
        on_depth: &mut dyn FnMut(&Report<B::Move>),
    ) -> Option<Report<B::Move>> {
        let board = request.boards.last().filter(|_| !moves.is_empty())?;
        let family = Family::of(board.rules());
        for worker in &mut self.workers {
            if worker.evaluator.network.family != family {
                *worker = WorkerState::new(Network::embedded(family));
            }
        }
        self.table.start_search();
        let shared = &SharedSearch {
            table: &self.table,
            // A score that knows the results must not be mixed with one that does not.
            salt: self.salt ^ u64::from(sight == TableAccess::WithoutResults) << 29,
            endgames: request.endgames,
            table_pieces: request
                .endgames
                .map_or(0, |tables| tables.most_pieces().into()),
            result_pieces: request
                .endgames
                .filter(|_| sight == TableAccess::WithResults)
                .map_or(0, |tables| tables.most_result_pieces().into()),
            presses: request.presses,
            limits: request.limits,
            handicap: request.handicap,
            horizon: request
                .handicap
                .foresight
                .map_or(MAX_PLY, usize::from)
                .clamp(1, MAX_PLY),
            stop: request.stop,
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            started: Instant::now(),
        };
        let (leader, helpers) = self.workers.split_first_mut()?;
        // Helpers search the same tree, and help by what they leave in the table.
        thread::scope(|scope| {
            for helper in helpers {
                let help = move || {
                    Worker::new(shared, helper, &request).deepen(board, moves, false, &mut |_| ())
                };
                // A thread that the system refuses only makes the search slower.
                thread::Builder::new().spawn_scoped(scope, help).ok();
            }
            let report = Worker::new(shared, leader, &request).deepen(board, moves, true, on_depth);
            shared.finished.store(true, Relaxed);
            Some(report)
        })
    }
}

/// What all the threads of one search see.
struct SharedSearch<'a> {
    table: &'a HashTable,
    salt: u64,
    endgames: Option<&'a Tables>,
    table_pieces: u32,
    result_pieces: u32,
    presses: bool,
    limits: Limits,
    handicap: Handicap,
    horizon: usize,
    stop: &'a AtomicBool,
    finished: AtomicBool,
    nodes: AtomicU64,
    started: Instant,
}

/// What a thread keeps between searches.
struct WorkerState {
    evaluator: Evaluator,
    history: CutoffCounts,
}

impl WorkerState {
    fn new(network: Network) -> Self {
        Self {
            evaluator: Evaluator::new(network),
            history: CutoffCounts::new(),
        }
    }
}

/// One thread's part in one search.
struct Worker<'a, B: Searchable> {
    shared: &'a SharedSearch<'a>,
    state: &'a mut WorkerState,
    features: Option<Avx2>,
    selectivity: Selectivity,
    prover: Option<Prover<'a, B>>,
    path: Vec<Visit<B::Counts>>,
    /// The length of the path at the root.
    root_len: usize,
    /// For each ply, the best line found from there.
    lines: Vec<Vec<B::Move>>,
    /// For each ply, the estimate of its board, if one was made.
    outlooks: [Option<Score>; MAX_PLY + 1],
    /// The one that is being searched from the root.
    depth: usize,
    nodes: u64,
    nodes_shared: u64,
    next_check: u64,
    stopped: bool,
}
