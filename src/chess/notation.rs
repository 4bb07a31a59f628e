//! Reads a chess move in any of its spellings: `e2 e4`, `e7 e8 queen`, `Nf3`, `O-O`, `e2e4`.

use super::ChessBoard;
use super::board::lettered;
use crate::game::{Board as _, Geometry, Move, MoveError, Reading, Role, Side, Spelling, Square};
use crate::position::Position;
use crate::sort::StableSort;

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// What a line says of a move. Parts that it leaves out match anything.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub role: Option<Role>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Role>,
    /// Whether the line asks for castling in so many words.
    pub castles: bool,
}

impl Pattern {
    pub fn between(from: Square, to: Square) -> Self {
        Self {
            role: None,
            file: Some(from.file()),
            rank: Some(from.rank()),
            to,
            promotion: None,
            castles: false,
        }
    }

    pub fn fits_piece(self, board: &ChessBoard, from: Square) -> bool {
        board.piece_on(from).is_some_and(|piece| {
            piece.side == board.turn() && self.role.is_none_or(|role| role == piece.role)
        }) && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
    }

    /// The start, if it is named in full.
    pub fn start(self) -> Option<Square> {
        Geometry::CHESS.square(self.file?, self.rank?)
    }
}

impl ChessBoard {
    /// What a line asks for, or nothing if it is well formed but can be no move at all.
    pub(super) fn parse_line(&self, tokens: &[&str]) -> Result<Option<Pattern>, MoveError> {
        if let [word] | [word, "e.p."] = tokens
            && let Some(pattern) = self.parse_word(word)
        {
            let names_own_piece = Geometry::CHESS
                .named(word)
                .and_then(|at| self.piece_on(at))
                .is_some_and(|piece| piece.side == self.turn());
            return if names_own_piece {
                Err(MoveError::TooFew)
            } else {
                Ok(Some(pattern))
            };
        }
        let (tokens, promotion) = match tokens {
            [_, _, choice] if let Some(role) = promotion_named(choice) => {
                (&tokens[..2], Some(role))
            }
            _ => (tokens, None),
        };
        match Position::parse_all(tokens).map_err(MoveError::Malformed)?[..] {
            [] | [_] => Err(MoveError::TooFew),
            [from, to] => {
                let ends = Geometry::CHESS.locate(from).zip(Geometry::CHESS.locate(to));
                Ok(ends.map(|(from, to)| Pattern {
                    promotion,
                    ..Pattern::between(from, to)
                }))
            }
            _ => Ok(None),
        }
    }

    /// Reads algebraic notation, short or long.
    pub(super) fn parse_word(&self, word: &str) -> Option<Pattern> {
        let word =
            Some(word.trim_end_matches(['+', '#', '!', '?'])).filter(|word| word.is_ascii())?;
        let castling_file = match word.to_ascii_uppercase().replace('0', "O").as_str() {
            "O-O" | "OO" => Some(6),
            "O-O-O" | "OOO" => Some(2),
            _ => None,
        };
        if let Some(file) = castling_file {
            let rank = if self.turn() == Side::First { 0 } else { 7 };
            return Some(Pattern {
                role: Some(Role::King),
                castles: true,
                ..Pattern::between(Square::new(4, rank), Square::new(file, rank))
            });
        }
        let (body, choice) = word.split_at(word.rfind(|letter: char| letter.is_ascii_digit())? + 1);
        let promotion = if choice.is_empty() {
            None
        } else {
            Some(promotion_named(choice.trim_start_matches('='))?)
        };
        let (start, to) = body.split_at(body.len().checked_sub(2)?);
        let start = start.strip_suffix(['x', 'X', '-', ':']).unwrap_or(start);
        let to = Geometry::CHESS.named(to)?;
        let pattern = |role: Option<Role>, origin: &str| {
            let (file, rank) = match origin.to_ascii_lowercase().into_bytes()[..] {
                [] => (None, None),
                [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
                [rank @ b'1'..=b'8'] if role.is_some() => (None, Some(rank - b'1')),
                [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
                _ => return None,
            };
            let role = role.or(rank.is_none().then_some(Role::Pawn));
            // A pawn's move that names no file is straight ahead.
            let file = file.or((role == Some(Role::Pawn)).then_some(to.file()));
            Some(Pattern {
                role,
                file,
                rank,
                to,
                promotion,
                castles: false,
            })
        };
        let as_piece = start
            .chars()
            .next()
            .and_then(lettered)
            .and_then(|(_, role)| pattern(Some(role), &start[1..]));
        let as_file = pattern(None, start);
        // `b` is a file first, and `B` a bishop, unless only the other reading gives a move.
        let is_file_first = start.starts_with('b') || Geometry::CHESS.named(start).is_some();
        let readings = if is_file_first {
            [as_file, as_piece]
        } else {
            [as_piece, as_file.filter(|_| !start.starts_with('B'))]
        };
        readings
            .iter()
            .flatten()
            .find(|reading| !self.matching(**reading).is_empty())
            .or(readings.iter().flatten().next())
            .copied()
    }

    /// The legal moves that fit a pattern.
    pub(super) fn matching(&self, pattern: Pattern) -> Vec<Move> {
        let mut moves: Vec<_> = self
            .moves()
            .into_iter()
            .map(|legal| self.to_ours(legal))
            .collect();
        moves.retain(|legal| {
            legal.to() == pattern.to
                && pattern.fits_piece(self, legal.from())
                && pattern
                    .promotion
                    .is_none_or(|role| legal.promotion == Some(role))
        });
        moves.stable_sort();
        moves
    }

    pub(super) fn choose(&self, pattern: Pattern) -> Result<Reading, MoveError> {
        let moves = self.matching(pattern);
        match moves[..] {
            [] => Err(MoveError::Illegal),
            [only] => Ok(Reading::Move(only)),
            [first, ..] if moves.iter().all(|legal| legal.from() == first.from()) => {
                Ok(Reading::Promotions(moves))
            }
            _ => Err(MoveError::Ambiguous(
                moves.iter().map(|&legal| self.record(legal)).collect(),
            )),
        }
    }
}

fn promotion_named(word: &str) -> Option<Role> {
    PROMOTIONS.into_iter().find(|role| role.is_named(word))
}
