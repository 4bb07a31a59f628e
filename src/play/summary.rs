//! Small copies of how a table stands, which outlast its next change.

use std::time::Duration;

use super::seats::Actor;
use super::table::Table;
use crate::game::{Draw, MatchScore, Move, Offer, Outcome, Side, TimeControl, Variant};
use crate::history::History;
use crate::openings::Ballot;
use crate::record::Game;
use crate::time;

/// Whose turn it is, or how the game ended.
pub struct TurnStatus {
    pub variant: Variant,
    pub turn: Side,
    /// That of the player to move.
    pub name: Option<String>,
    pub is_check: bool,
    pub claim: Option<Draw>,
    pub outcome: Option<Outcome>,
    /// What each side has left, if the game is on a clock.
    pub times: Option<[Duration; 2]>,
    pub is_paused: bool,
}

impl TurnStatus {
    pub fn of(table: &Table) -> Self {
        let game = table.game();
        let board = game.board();
        let turn = board.turn();
        Self {
            variant: board.variant(),
            turn,
            name: game.name(turn).map(str::to_owned),
            is_check: board.check().is_some(),
            claim: table.claim(),
            outcome: table.outcome(),
            times: table
                .clock()
                .map(|clock| Side::BOTH.map(|side| clock.left(game, side, time::now()))),
            is_paused: table.is_paused() && table.clock().is_some(),
        }
    }
}

/// Moves that have just been taken back.
pub struct TakenBack {
    pub plies: usize,
    /// The board that the game is back at, and the first two of the moves.
    pub board: History,
    pub moves: Vec<Move>,
}

impl TakenBack {
    pub fn of(game: &Game, plies: usize) -> Self {
        Self {
            plies,
            board: game.history().recent(0),
            moves: game.moves_ahead(plies.min(2)),
        }
    }
}

/// Two friends across a network, and the game between them.
pub struct Pairing {
    pub variant: Variant,
    /// The keyboard's side.
    pub own: Side,
    pub names: [Option<String>; 2],
    pub score: MatchScore,
    pub offer: Option<(Side, Offer)>,
    pub control: Option<TimeControl>,
    pub ballot: Option<&'static Ballot>,
    /// Nothing before the first move.
    pub move_number: Option<usize>,
    /// What an offer that has just been accepted took back.
    pub taken_back: Option<TakenBack>,
    pub is_set_up: bool,
    pub is_over: bool,
    pub is_timing: bool,
}

impl Pairing {
    pub fn of(table: &Table) -> Self {
        let game = table.game();
        Self {
            variant: game.variant(),
            own: table.side_of(Actor::Keyboard),
            names: Side::BOTH.map(|side| game.name(side).map(str::to_owned)),
            score: table.score(),
            offer: table.offer(),
            control: table.clock().map(|clock| clock.control),
            ballot: Ballot::of_game(game),
            move_number: (game.ply() > 0).then(|| game.move_number(game.ply())),
            taken_back: None,
            is_set_up: game.history().board_at(0).fen()
                != History::start(game.variant()).board().fen(),
            is_over: table.outcome().is_some(),
            is_timing: table.is_timing(),
        }
    }

    /// Nothing, unless a friend has a seat.
    pub fn at(table: &Table) -> Option<Self> {
        table.seats().friend().map(|_| Self::of(table))
    }
}
