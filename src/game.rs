//! What a front end needs of any game: sides, squares, legal moves and the outcome.

mod history;
mod moves;
mod outcome;
mod piece;
mod square;

use std::any::Any;

pub use history::{History, Playable};
pub use moves::{Move, MoveError, RecordedMoveError};
pub use outcome::{Draw, DrawRule, Outcome, Victory};
pub use piece::{Colour, Piece, Role};
pub use square::{Side, Square};

/// Which game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    #[default]
    Checkers,
    Chess,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkers => "checkers",
            Self::Chess => "chess",
        }
    }
}

/// Which rule book is in force. Each game says what the two mean for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Rules {
    /// House rules: in checkers, a chain of jumps may stop early
    #[default]
    Casual,
    /// Tournament rules
    Standard,
}

impl Rules {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Casual => "casual",
            Self::Standard => "standard",
        }
    }
}

/// How moves are written for the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// Files and ranks: c3 d4
    #[default]
    Algebraic,
    /// The square numbers of checkers books: 11-15
    Numeric,
}

/// How to type a move.
pub struct Guide {
    pub example: &'static str,
    /// Lines for `help`.
    pub details: &'static [&'static str],
}

/// The pieces and the side to move, in any game. Methods that take a [`Move`] expect a legal one.
pub trait Board {
    fn kind(&self) -> Kind;
    fn rules(&self) -> Rules;
    fn turn(&self) -> Side;
    fn colour(&self, side: Side) -> Colour;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    /// The piece in ASCII.
    fn letter(&self, piece: Piece) -> u8;
    /// Every square in ASCII, by index: a letter, a dot if it is empty, or a space if it is not in play.
    fn diagram(&self) -> [u8; 64] {
        std::array::from_fn(|index| {
            self.piece_at(Square::from_index(index as u8))
                .map_or(b'.', |piece| self.letter(piece))
        })
    }
    /// Whether a piece can ever stand on the square.
    fn is_in_play(&self, square: Square) -> bool;
    /// The square's number, in a game that has numeric notation.
    fn number(&self, square: Square) -> Option<u8>;
    fn legal_moves(&self) -> Vec<Move>;
    /// The pieces of which the rules force one to move.
    fn compelled(&self) -> Vec<Square>;
    /// Where the mover's king is, if it is in check.
    fn check(&self) -> Option<Square>;
    /// How the game has ended, if this board shows that alone.
    fn outcome(&self) -> Option<Outcome>;
    fn fen(&self) -> String;
    /// The number of the move to be made, where a FEN carries one; otherwise 1.
    fn move_number(&self) -> usize;

    /// The number of move sequences of `depth` plies.
    fn perft(&self, depth: u8) -> u64;

    /// How to type a move in this game.
    fn guide(&self, notation: Notation) -> Guide;
    /// The legal move that a typed line names.
    fn read_move(&self, tokens: &[&str], notation: Notation) -> Result<Move, MoveError>;
    /// The rule that a well-formed line broke, and what can be played.
    fn explain(&self, tokens: &[&str], notation: Notation) -> Option<String>;
    /// Why there is no move from a square.
    fn explain_stuck(&self, square: Square, notation: Notation) -> String;
    /// A move as it would be typed.
    fn spell(&self, played: Move, notation: Notation) -> String;

    /// The legal move that a file names.
    fn read_recorded(&self, text: &str) -> Result<Move, RecordedMoveError>;
    /// A move as a file holds it.
    fn record(&self, played: Move) -> String;
    /// A move as a list of the game's moves shows it.
    fn list(&self, played: Move, notation: Notation) -> String {
        self.spell(played, notation)
    }

    /// A square as the player names it.
    fn name(&self, square: Square, notation: Notation) -> String {
        match self.number(square) {
            Some(number) if notation == Notation::Numeric => number.to_string(),
            _ => square.to_string(),
        }
    }

    /// Why a move cannot start on a square, if that is for want of the mover's piece there.
    fn explain_start(&self, square: Square, notation: Notation) -> Option<String> {
        let name = self.name(square, notation);
        match self.piece_at(square) {
            None => Some(format!("{name} is empty.")),
            Some(piece) if piece.side == self.turn() => None,
            Some(piece) => Some(format!(
                "{name} is {}'s, and {} is to move.",
                self.colour(piece.side),
                self.colour(self.turn())
            )),
        }
    }

    /// The moves from a square, or from all squares, as a sentence after a space. Nothing if
    /// there are none.
    fn offer(&self, from: Option<Square>, notation: Notation) -> String {
        let moves = self
            .legal_moves()
            .into_iter()
            .filter(|legal| from.is_none_or(|from| legal.from() == from));
        let spelt: Vec<_> = moves.map(|legal| self.spell(legal, notation)).collect();
        match spelt.len() {
            0 => String::new(),
            1..=4 => format!(" You can play {}.", crate::text::list(&spelt, "or")),
            _ => format!(
                " You can play {}, for example.",
                crate::text::list(&spelt[..3], "or")
            ),
        }
    }
}

/// A line of play, and a place in it. Moves after that place have been taken back.
pub trait Game: Any + Send + Sync {
    /// The board after so many plies, or the last one.
    fn board_at(&self, ply: usize) -> &dyn Board;
    /// The move that was made after so many plies.
    fn move_at(&self, ply: usize) -> Option<Move>;
    /// How many plies lead to the current board.
    fn ply(&self) -> usize;
    /// How many plies there are, with those taken back.
    fn last_ply(&self) -> usize;
    /// Goes back or forward along the line.
    fn seek(&mut self, ply: usize);
    /// Makes a move, and forgets those taken back.
    ///
    /// # Errors
    /// If the move is not legal.
    fn play(&mut self, played: Move) -> Result<(), MoveError>;
    /// Forgets the moves that were taken back.
    fn truncate(&mut self);
    /// The draw that `rules` give for the boards so far.
    fn draw_rule(&self, rules: Rules) -> Option<DrawRule>;
    fn duplicate(&self) -> Box<dyn Game>;

    fn board(&self) -> &dyn Board {
        self.board_at(self.ply())
    }

    fn last_move(&self) -> Option<Move> {
        self.move_at(self.ply().checked_sub(1)?)
    }

    /// The number that the move after so many plies has in a list.
    fn move_number(&self, ply: usize) -> usize {
        let start = self.board_at(0);
        start.move_number() + ply.midpoint(start.turn().index())
    }
}
