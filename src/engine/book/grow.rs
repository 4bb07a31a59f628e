//! Grows a book by drop-out expansion (Thomas Lincke, "Strategies for the automatic construction
//! of opening books").

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Book, BookMove};
use crate::checkers::CheckersBoard;
use crate::engine::{LazyEngine, Limits, Request, Score, Searchable, three_move_openings};
use crate::game::{Board, Rules};

/// Every board up to so many plies from the start is in the book.
const FULL_PLIES: usize = 4;
/// A move whose expected result is so much below the best counts as one ply deeper.
const DROP_PER_PLY: f64 = 0.005;
/// A line ends once a side is this far ahead, or fewer pieces than these are left.
const DECIDED: Score = Score::MAN;
const FEWEST_PIECES: u32 = 10;
/// The share of a level opening, where one that is as likely to be won as drawn has 1.
const LEAST_SHARE: f64 = 0.1;

/// The leaf to expand below a board, and the sum of its depth and the weighted drops on its path.
#[derive(Clone, Copy)]
struct Expansion {
    cost: f64,
    board: CheckersBoard,
}

pub struct Grower {
    pub book: Book,
    /// Each searches other boards, on a thread of its own.
    engines: Vec<LazyEngine>,
    limits: Limits,
    ballots: Vec<CheckersBoard>,
}

impl Grower {
    pub fn new(book: Book, engines: Vec<LazyEngine>, nodes: u64) -> Self {
        let start = CheckersBoard::start(Rules::Standard);
        let ballots = three_move_openings(Rules::Standard)
            .into_iter()
            .filter_map(|line| {
                line.into_iter()
                    .try_fold(start, |board, played| board.next(played))
            });
        Self {
            book,
            engines,
            limits: Limits::nodes(nodes),
            ballots: ballots.collect(),
        }
    }

    pub fn boards(&self) -> usize {
        self.book.nodes.len()
    }

    /// Expands a leaf under the start, and under each ballot whose turn it is.
    pub fn grow(&mut self) {
        if self.book.nodes.is_empty() {
            self.add_all(CheckersBoard::start(Rules::Standard), FULL_PLIES);
        } else {
            for board in self.next_boards() {
                self.add_with_forced_moves(board);
            }
        }
        self.search_leaves();
        self.book.back_up();
    }

    fn add_all(&mut self, board: CheckersBoard, plies: usize) {
        self.book.insert(board, None);
        if let Some(fewer) = plies.checked_sub(1) {
            for played in board.moves() {
                self.add_all(board.after(played), fewer);
            }
        }
    }

    /// A board with one move needs no search of its own.
    fn add_with_forced_moves(&mut self, board: CheckersBoard) {
        self.book.insert(board, None);
        if let [only] = board.moves()[..]
            && only.is_jump()
        {
            self.add_with_forced_moves(board.after(only));
        }
    }

    fn next_boards(&self) -> Vec<CheckersBoard> {
        let book = &self.book;
        let mut rng = fastrand::Rng::with_seed(book.nodes.len() as u64);
        let ballots = self.ballots.iter().filter_map(|ballot| book.place(ballot));
        let chosen = ballots.filter(|&place| rng.f64() < share(book.nodes[place].score));
        let start = book.place(&CheckersBoard::start(Rules::Standard));
        let mut known = vec![Cheapest::Unknown; book.nodes.len()];
        chosen
            .chain(start)
            .filter_map(|root| Some(cheapest(book, root, &mut known)?.board))
            .collect()
    }

    /// Finds a leaf for each board that is new, or whose leaf has joined the book.
    fn search_leaves(&mut self) {
        let book = &self.book;
        let limits = self.limits;
        let taken = AtomicUsize::new(0);
        let work = |engine: &mut LazyEngine| -> Vec<_> {
            let places = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
            let nodes = places.map_while(|place| Some((place, book.nodes.get(place)?)));
            nodes
                .filter(|(_, node)| {
                    node.leaf
                        .is_none_or(|leaf| book.child(&node.board, leaf.played).is_some())
                })
                .map(|(place, node)| (place, best_leaf(book, node.board, engine, limits)))
                .collect()
        };
        let found: Vec<_> = self.engines.par_iter_mut().flat_map_iter(work).collect();
        for (place, leaf) in found {
            self.book.nodes[place].leaf = leaf;
        }
    }
}

fn best_leaf(
    book: &Book,
    board: CheckersBoard,
    engine: &mut LazyEngine,
    limits: Limits,
) -> Option<BookMove> {
    let (engine, endgames) = engine.open_for(&board, None, &AtomicBool::new(false));
    let outside: Vec<_> = board
        .moves()
        .into_iter()
        .filter(|&played| book.child(&board, played).is_none())
        .collect();
    let boards = [board];
    let request = Request {
        endgames,
        ..Request::new(&boards, limits)
    };
    let report = engine.search_among(request, &outside, &mut |_| ())?;
    Some(BookMove {
        played: report.best,
        score: report.score,
    })
}

/// The work goes where the result is most in doubt.
fn share(score: Score) -> f64 {
    let win = score.expectation().abs();
    LEAST_SHARE + (1.0 - LEAST_SHARE) * (4.0 * win * (1.0 - win)).powi(2)
}

#[derive(Clone, Copy)]
enum Cheapest {
    Unknown,
    Known(Option<Expansion>),
}

fn cheapest(book: &Book, place: usize, known: &mut [Cheapest]) -> Option<Expansion> {
    if let Cheapest::Known(expansion) = known[place] {
        return expansion;
    }
    let node = &book.nodes[place];
    let depth = f64::from(node.board.moves().len() > 1);
    let step =
        |score: Score| depth + (node.score.expectation() - score.expectation()) / DROP_PER_PLY;
    let own = node.leaf.and_then(|leaf| {
        let board = node.board.after(leaf.played);
        let is_open = leaf.score.0.abs() < DECIDED.0
            && board.occupied().len() >= FEWEST_PIECES
            && Searchable::has_progressed_from(&board, &node.board);
        is_open.then(|| Expansion {
            cost: step(leaf.score),
            board,
        })
    });
    let below = book.children(&node.board).filter_map(|(_, child)| {
        let expansion = cheapest(book, child, known)?;
        Some(Expansion {
            cost: expansion.cost + step(-book.nodes[child].score),
            ..expansion
        })
    });
    let best = below
        .chain(own)
        .min_by(|one, other| one.cost.total_cmp(&other.cost));
    known[place] = Cheapest::Known(best);
    best
}
