//! Chess as the front ends see any game.

use cozy_chess as cozy;

use super::board::{side, square};
use super::{Board, endings};
use crate::game::{
    self, Colour, DrawRule, Guide, Kind, Move, MoveError, Notation, Outcome, Piece, Playable,
    RecordedMoveError, Rules, Side, Square,
};

impl game::Board for Board {
    fn kind(&self) -> Kind {
        Kind::Chess
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn turn(&self) -> Side {
        side(self.inner.side_to_move())
    }

    fn colour(&self, side: Side) -> Colour {
        match side {
            Side::First => Colour::White,
            Side::Second => Colour::Black,
        }
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.piece_on(square)
    }

    fn letter(&self, piece: Piece) -> u8 {
        let letter = piece.role.initial() as u8;
        if piece.side == Side::First {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    }

    fn is_in_play(&self, _: Square) -> bool {
        true
    }

    fn number(&self, _: Square) -> Option<u8> {
        None
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> = self
            .moves()
            .into_iter()
            .map(|legal| self.to_ours(legal))
            .collect();
        moves.sort();
        moves
    }

    fn compelled(&self) -> Vec<Square> {
        Vec::new()
    }

    fn check(&self) -> Option<Square> {
        (!self.inner.checkers().is_empty())
            .then(|| square(self.inner.king(self.inner.side_to_move())))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending()
    }

    fn fen(&self) -> String {
        self.to_fen()
    }

    fn move_number(&self) -> usize {
        self.move_number as usize
    }

    fn perft(&self, depth: u8) -> u64 {
        self.count_lines(depth)
    }

    fn guide(&self, _: Notation) -> Guide {
        Guide {
            example: "e2 e4",
            details: &[
                "Type the piece's square, then where it goes: e2 e4. Nf3, O-O and e2e4 work too.",
                "Castle with the king's move, e1 g1. Promote with e7 e8 q, or r, b or n.",
            ],
        }
    }

    fn read_move(&self, tokens: &[&str], _: Notation) -> Result<Move, MoveError> {
        self.choose(self.parse_line(tokens)?.ok_or(MoveError::Illegal)?)
    }

    fn explain(&self, tokens: &[&str], _: Notation) -> Option<String> {
        Some(match self.parse_line(tokens).ok()? {
            Some(pattern) => self.explain_pattern(pattern, &self.choose(pattern).err()?),
            None => "A move is two squares from a1 to h8: where the piece is, and where it goes."
                .to_owned(),
        })
    }

    fn explain_stuck(&self, square: Square, notation: Notation) -> String {
        self.explain_start(square, notation)
            .unwrap_or_else(|| self.explain_immobile(square))
    }

    fn spell(&self, played: Move, _: Notation) -> String {
        let choice = played
            .promotion
            .map(|role| format!(" {}", role.initial()))
            .unwrap_or_default();
        format!("{} {}{choice}", played.from(), played.to())
    }

    fn read_recorded(&self, text: &str) -> Result<Move, RecordedMoveError> {
        let pattern = self
            .parse_word(text)
            .ok_or_else(|| RecordedMoveError::Illegal("That is not a chess move.".to_owned()))?;
        self.choose(pattern).map_err(|error| match error {
            MoveError::Ambiguous(moves) => {
                RecordedMoveError::Illegal(format!("It could be {}.", moves.join(" or ")))
            }
            _ => RecordedMoveError::Illegal(self.explain_pattern(pattern, &error)),
        })
    }

    fn record(&self, played: Move) -> String {
        self.accept(played)
            .map(|legal| cozy::util::display_san_move(&self.inner, legal).to_string())
            .unwrap_or_default()
    }

    fn list(&self, played: Move, _: Notation) -> String {
        self.record(played)
    }
}

impl Playable for Board {
    type Move = cozy::Move;

    fn accept(&self, played: Move) -> Option<cozy::Move> {
        self.moves()
            .into_iter()
            .find(|&legal| square(legal.from) == played.from() && self.to_ours(legal) == played)
    }

    fn present(&self, played: cozy::Move) -> Move {
        self.to_ours(played)
    }

    fn next(&self, played: cozy::Move) -> Self {
        self.after(played)
    }

    fn draw_rule(boards: &[Self], rules: Rules) -> Option<DrawRule> {
        endings::draw_rule(boards, rules)
    }
}
