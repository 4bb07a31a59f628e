//! Checkers as the front ends see any game.

use super::draws::standard_draw;
use super::validate::{Attempt, Mismatch};
use super::{Board, Cell, Move};
use crate::game::{
    self, Colour, DrawRule, Guide, Kind, MoveError, Notation, Outcome, Piece, Playable,
    RecordedMoveError, Role, Rules, Side, Square, Victory,
};

impl game::Board for Board {
    fn kind(&self) -> Kind {
        Kind::Checkers
    }

    fn rules(&self) -> Rules {
        Self::rules(self)
    }

    fn turn(&self) -> Side {
        Self::turn(self)
    }

    fn colour(&self, side: Side) -> Colour {
        match (side, self.rules()) {
            (Side::First, _) => Colour::Red,
            (Side::Second, Rules::Casual) => Colour::Black,
            (Side::Second, Rules::Standard) => Colour::White,
        }
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        let cell = Cell::at(square).filter(|&cell| self.occupied().contains(cell))?;
        Some(Piece {
            side: if self.own().contains(cell) {
                self.turn()
            } else {
                !self.turn()
            },
            role: if self.kings().contains(cell) {
                Role::Crowned
            } else {
                Role::Man
            },
        })
    }

    fn letter(&self, piece: Piece) -> u8 {
        let capital = self.colour(piece.side).name().as_bytes()[0];
        if piece.role == Role::Man {
            capital.to_ascii_lowercase()
        } else {
            capital
        }
    }

    fn diagram(&self) -> [u8; 64] {
        const EMPTY: [u8; 64] =
            *b". . . .  . . . .. . . .  . . . .. . . .  . . . .. . . .  . . . .";
        let mut diagram = EMPTY;
        for square in self.occupied().into_iter().map(Cell::square) {
            diagram[square.index()] = self
                .piece_at(square)
                .map_or(b'.', |piece| self.letter(piece));
        }
        diagram
    }

    fn is_in_play(&self, square: Square) -> bool {
        square.is_dark()
    }

    fn number(&self, square: Square) -> Option<u8> {
        Cell::at(square).map(Cell::number)
    }

    fn legal_moves(&self) -> Vec<game::Move> {
        let mut moves: Vec<_> = self
            .moves()
            .iter()
            .map(|&legal| self.present(legal))
            .collect();
        moves.sort();
        moves
    }

    fn compelled(&self) -> Vec<Square> {
        self.jumpers().into_iter().map(Cell::square).collect()
    }

    fn check(&self) -> Option<Square> {
        None
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.own().is_empty() {
            Some(Outcome::Win(!self.turn(), Victory::NoPieces))
        } else if self.enemy().is_empty() {
            // Only a board that was set up can leave the winner to move.
            Some(Outcome::Win(self.turn(), Victory::NoPieces))
        } else {
            (!self.has_move()).then_some(Outcome::Win(!self.turn(), Victory::NoMove))
        }
    }

    fn fen(&self) -> String {
        self.to_fen()
    }

    fn move_number(&self) -> usize {
        1
    }

    fn perft(&self, depth: u8) -> u64 {
        super::perft::count(self, depth)
    }

    fn guide(&self, notation: Notation) -> Guide {
        match notation {
            Notation::Algebraic => Guide {
                example: "a3 b4",
                details: &[
                    "Type the piece's square, then each square that it lands on: a3 b4, or e7 c5 a3.",
                    "If you can jump, you must.",
                ],
            },
            Notation::Numeric => Guide {
                example: "11-15",
                details: &[
                    "Type a step as 11-15, and a jump as 15x24x31 or by its ends, 15x31.",
                    "If you can jump, you must.",
                ],
            },
        }
    }

    fn read_move(&self, tokens: &[&str], notation: Notation) -> Result<game::Move, MoveError> {
        match self.validate(&Attempt::parse(tokens, notation)?) {
            Ok(legal) => Ok(self.present(legal)),
            Err(Mismatch::Illegal) => Err(MoveError::Illegal),
            Err(Mismatch::MustJump) => Err(MoveError::MustJump),
            Err(Mismatch::Unfinished(_)) => Err(MoveError::MustCompleteJump),
            Err(Mismatch::Ambiguous(routes)) => Err(MoveError::Ambiguous(
                routes.iter().map(|route| route.spell(notation)).collect(),
            )),
        }
    }

    fn explain(&self, tokens: &[&str], notation: Notation) -> Option<String> {
        let attempt = Attempt::parse(tokens, notation).ok()?;
        Some(self.explain_mismatch(tokens, &attempt, &self.validate(&attempt).err()?, notation))
    }

    fn explain_stuck(&self, square: Square, notation: Notation) -> String {
        self.explain_start(square, notation).unwrap_or_else(|| {
            if self.must_jump() {
                self.compulsory_jumps(notation)
            } else {
                format!("The piece on {} is blocked.", self.name(square, notation))
            }
        })
    }

    fn spell(&self, played: game::Move, notation: Notation) -> String {
        self.accept(played)
            .map(|legal| legal.spell(notation))
            .unwrap_or_default()
    }

    fn read_recorded(&self, text: &str) -> Result<game::Move, RecordedMoveError> {
        let attempt = Attempt::parse(&[text], Notation::Numeric)
            .or_else(|_| {
                Attempt::parse(
                    &text.split(['-', 'x']).collect::<Vec<_>>(),
                    Notation::Algebraic,
                )
            })
            .map_err(|_| RecordedMoveError::Illegal("That is not a checkers move.".to_owned()))?;
        let attempt = Attempt {
            may_skip: true,
            ..attempt
        };
        match self.validate(&attempt) {
            Ok(legal) => Ok(self.present(legal)),
            Err(Mismatch::Ambiguous(routes)) => Err(RecordedMoveError::Ambiguous(
                routes.iter().map(|&route| self.present(route)).collect(),
            )),
            Err(mismatch) => Err(RecordedMoveError::Illegal(self.explain_mismatch(
                &[text],
                &attempt,
                &mismatch,
                Notation::Numeric,
            ))),
        }
    }

    fn record(&self, played: game::Move) -> String {
        self.accept(played)
            .map(|legal| self.shortest_spelling(legal))
            .unwrap_or_default()
    }
}

impl Playable for Board {
    type Move = Move;

    fn accept(&self, played: game::Move) -> Option<Move> {
        let mut found = None;
        self.for_each_move_from(Cell::at(played.from())?, |legal| {
            if legal.to().square() == played.to()
                && (!legal.is_jump() && played.route().len() == 2
                    || self.present(legal).route() == played.route())
            {
                found = Some(legal);
            }
        });
        found
    }

    fn present(&self, played: Move) -> game::Move {
        game::Move::new(
            played.from().square(),
            played.route().iter().skip(1).map(|cell| cell.square()),
        )
    }

    fn next(&self, played: Move) -> Self {
        self.after(played)
    }

    fn draw_rule(boards: &[Self], rules: Rules) -> Option<DrawRule> {
        match rules {
            Rules::Casual => None,
            Rules::Standard => standard_draw(boards).map(DrawRule::Automatic),
        }
    }
}
