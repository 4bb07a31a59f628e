//! Makes puzzles from the games of weak levels, checks them with a deep search, and rates them.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::RatedPuzzle;
use crate::analysis::material::{Forces, has_gained, lead_in_pieces, lead_in_worth};
use crate::analysis::rating::Rating;
use crate::engine::{LazyEngine, Level, Limits, Request, Resources, Searchable, Skill};
use crate::game::{Corner, FenPlacement, Move, Piece, Rules, Side, Variant};
use crate::history::{History, with_draughts};

/// For each of the two best moves: a glance, a second look, and the check that counts.
const GLANCE_NODES: u64 = 2_500;
const LOOK_NODES: u64 = 30_000;
const DEEP_NODES: u64 = 1_000_000;
/// Expected results, from -1 to 1. The gap between them keeps doubtful boards out.
const WINNING: f64 = 0.65;
const NOT_WINNING: f64 = 0.25;
const LONGEST_SOLUTION: usize = 12;
const LONGEST_GAME: usize = 160;
/// A game has to leave the opening before it gives a puzzle.
const FIRST_PLY: usize = 8;
const PLAYERS: std::ops::RangeInclusive<usize> = 1..=4;
/// So many times each level tries a puzzle, if it has any chance in its play.
const TRIES: u64 = 6;
/// The rating of a puzzle that every level solves, and what each level that fails adds to it.
const LOWEST_RATING: f64 = 500.0;
const RATING_FOR_A_LEVEL: f64 = 200.0;
/// Up to here a puzzle suits someone who has just finished the lessons.
const EASY: Rating = Rating(1000);
/// Most boards from weak games are easy, so those may fill only this many hundredths of a collection.
const EASY_SHARE: usize = 65;
const GAMES_PLAYED: &str = "# Games played: ";

/// Searches one set of rules.
struct Checker {
    rules: Rules,
    engine: LazyEngine,
}

impl Checker {
    fn new(resources: &Resources, rules: Rules) -> Self {
        let engine = LazyEngine::new(resources);
        Self { rules, engine }
    }

    /// Up to so many of the best moves, each with its expected result.
    fn best(&mut self, history: &History, count: usize, nodes: u64) -> Vec<(Move, f64)> {
        let found = with_draughts!(history, boards => {
            let board = boards.last();
            let never = &AtomicBool::new(false);
            let (engine, endgames) = self.engine.open_for(&boards[boards.len() - 1], None, never);
            let request = Request { endgames, ..Request::new(boards, Limits::nodes(nodes)) };
            let reports = engine.search_lines(request, count, &mut |_| ());
            let each = reports.iter().take(count);
            each.map(|report| Some((board?.general(report.best), report.score.expectation()))).collect()
        });
        found.unwrap_or_default()
    }

    /// The mover's only move, or else its only winning one.
    fn only_win(&mut self, history: &History, nodes: u64) -> Option<Move> {
        if let [only] = history.board().legal_moves()[..] {
            return Some(only);
        }
        match self.best(history, 2, nodes)[..] {
            [(best, worth), (_, next)] if worth >= WINNING && next <= NOT_WINNING => Some(best),
            _ => None,
        }
    }

    /// Only winning moves against the best defence, until the gain is on the board.
    fn solve(&mut self, start: &History) -> Option<Vec<Move>> {
        let solver = start.board().turn();
        let mut history = start.clone();
        let mut line = Vec::new();
        while !has_gained(start.board(), history.board()) {
            let next = match history.board().legal_moves()[..] {
                _ if line.len() == LONGEST_SOLUTION => return None,
                [only] => only,
                _ if history.board().turn() == solver => self.only_win(&history, LOOK_NODES)?,
                _ => self.best(&history, 1, LOOK_NODES).first()?.0,
            };
            history.push(next).ok()?;
            line.push(next);
        }
        (line.len() >= 3).then_some(line)
    }

    /// Whether each of the solver's moves in a line is the only one that wins under these rules.
    fn confirms(&mut self, fen: &str, line: &[Move], nodes: u64) -> bool {
        let Ok((mut history, _)) = History::set_up(Variant::checkers(self.rules), fen) else {
            return false;
        };
        line.iter().enumerate().all(|(ply, &played)| {
            (ply % 2 == 1 || self.only_win(&history, nodes) == Some(played))
                && history.push(played).is_ok()
        })
    }
}

/// A collection while it grows.
pub struct Composer {
    rules: Rules,
    wanted: usize,
    /// English puzzles must hold under casual rules too.
    checkers: Vec<Checker>,
    /// Its hash table is small, since a weak level clears that for each move.
    player: LazyEngine,
    lines: String,
    games: u64,
    boards: HashSet<String>,
    easy: usize,
}

impl Composer {
    /// It goes on from the text of an earlier run.
    pub fn new(resources: &Resources, rules: Rules, wanted: usize, earlier: &str) -> Self {
        let all_rules = [
            Some(rules),
            rules.is_file_default().then_some(Rules::Casual),
        ];
        let small = Resources {
            hash: 1,
            ..Resources::default()
        };
        let games = earlier
            .lines()
            .find_map(|line| line.strip_prefix(GAMES_PLAYED)?.parse().ok());
        let mut composer = Self {
            rules,
            wanted,
            checkers: all_rules
                .into_iter()
                .flatten()
                .map(|rules| Checker::new(resources, rules))
                .collect(),
            player: LazyEngine::new(&small),
            lines: String::new(),
            games: games.unwrap_or(0),
            boards: HashSet::new(),
            easy: 0,
        };
        RatedPuzzle::all_in(earlier).for_each(|puzzle| composer.add(puzzle));
        composer
    }

    fn add(&mut self, RatedPuzzle { rating, fen, moves }: RatedPuzzle) {
        writeln!(self.lines, "{rating}\t{fen}\t{moves}").ok();
        self.boards.insert(fen.to_owned());
        self.easy += usize::from(rating <= EASY);
    }

    pub fn count(&self) -> usize {
        self.boards.len()
    }

    pub fn text(&self) -> String {
        format!("{GAMES_PLAYED}{}\n{}", self.games, self.lines)
    }

    /// Plays games until one gives a puzzle. No game gives two, since they would be much alike.
    pub fn add_one(&mut self) {
        loop {
            self.games += 1;
            let game = self.play_game();
            if (FIRST_PLY..=game.ply()).any(|ply| self.try_board(&game.part(ply, ply)).is_some()) {
                return;
            }
        }
    }

    fn move_of(&mut self, history: &History, level: Level, seed: u64) -> Option<Move> {
        let skill = Skill {
            level,
            time: None,
            seed,
        };
        let engine = self.player.open();
        with_draughts!(history, boards => {
            let chosen = engine.choose(boards, skill, None, None, &AtomicBool::new(false));
            boards.last().zip(chosen).map(|(board, chosen)| board.general(chosen))
        })
    }

    /// It ends once a side is far ahead, or has few pieces.
    fn play_game(&mut self) -> History {
        let mut rng = Rng::with_seed(self.games);
        let level = Level::all()
            .nth(rng.usize(PLAYERS))
            .unwrap_or(Level::DEFAULT);
        let mut history = History::start(Variant::checkers(self.rules));
        let is_open = |history: &History| {
            let board = history.board();
            history.ply() < LONGEST_GAME
                && Side::BOTH
                    .iter()
                    .all(|&side| Forces::of(board, side).pieces > 2)
                && (lead_in_pieces(board, Side::First).abs() < 3 || !board.compelled().is_empty())
        };
        while is_open(&history)
            && let Some(next) = self.move_of(&history, level, rng.u64(..))
            && history.push(next).is_ok()
        {}
        history
    }

    fn try_board(&mut self, seen: &History) -> Option<()> {
        let board = seen.board();
        let is_fit = board.compelled().is_empty()
            && board.legal_moves().len() > 1
            && lead_in_pieces(board, board.turn()) <= 0
            && lead_in_worth(board, board.turn()) <= 0;
        let checker = self.checkers.first_mut().filter(|_| is_fit)?;
        checker
            .best(seen, 1, GLANCE_NODES)
            .first()
            .filter(|best| best.1 >= WINNING)?;
        let start = as_first_side(seen)?;
        let fen = start.board().fen();
        checker
            .only_win(&start, 2 * GLANCE_NODES)
            .filter(|_| !self.boards.contains(&fen))?;
        let line = checker.solve(&start)?;
        self.confirms(&fen, &line, LOOK_NODES).then_some(())?;
        let rating = self.rate(&start, &line);
        let has_room = rating > EASY || 100 * self.easy < EASY_SHARE * self.wanted;
        (has_room && self.confirms(&fen, &line, DEEP_NODES)).then_some(())?;
        let mut history = start;
        let record =
            |&played| Some(history.board().record(played)).filter(|_| history.push(played).is_ok());
        let moves = line
            .iter()
            .map(record)
            .collect::<Option<Vec<_>>>()?
            .join(" ");
        self.add(RatedPuzzle {
            rating,
            fen: &fen,
            moves: &moves,
        });
        Some(())
    }

    fn confirms(&mut self, fen: &str, line: &[Move], nodes: u64) -> bool {
        self.checkers
            .iter_mut()
            .all(|checker| checker.confirms(fen, line, nodes))
    }

    /// By how often levels 2 to 9 fail to find the whole solution.
    fn rate(&mut self, start: &History, line: &[Move]) -> Rating {
        let mut failures = 0.0;
        for level in Level::all().filter(|&level| level.index() > 0 && level < Level::TOP) {
            let tries = if level.has_chance() { TRIES } else { 1 };
            let failed = (0..tries).filter(|&seed| !self.solves(start, line, level, seed));
            failures += failed.count() as f64 / tries as f64;
        }
        Rating(((LOWEST_RATING + RATING_FOR_A_LEVEL * failures) / 10.0).round() as u16 * 10)
    }

    fn solves(&mut self, start: &History, line: &[Move], level: Level, seed: u64) -> bool {
        let mut history = start.clone();
        self.player.open().clear();
        line.iter().enumerate().all(|(ply, &played)| {
            (ply % 2 == 1 || self.move_of(&history, level, seed) == Some(played))
                && history.push(played).is_ok()
        })
    }
}

/// The board turned round if need be, so that the solver always sits at the bottom.
fn as_first_side(history: &History) -> Option<History> {
    let board = history.board();
    if board.turn() == Side::First {
        return Some(history.clone());
    }
    let mut pieces = Vec::new();
    board.for_each_piece(&mut |square, Piece { side, role }| {
        pieces.push((
            board.geometry().seen_from(Corner::FAR_RIGHT, square),
            Piece { side: !side, role },
        ));
    });
    let turned = FenPlacement {
        turn: Side::First,
        pieces,
    };
    Some(History::of_placement(board.variant(), &turned).ok()?.0)
}
