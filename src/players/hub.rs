//! Hub's lines, and its spellings of boards and moves for English draughts.

use std::collections::HashMap;

use crate::checkers::{Bitboard, Board, Cell, Move};
use crate::game::{Rules, Side};

/// A line such as `pos pos=W... moves="11-15 22-18"`.
pub struct Message<'a> {
    pub command: &'a str,
    /// A name without `=` has an empty value.
    pub fields: HashMap<&'a str, &'a str>,
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Self {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (command, mut rest) = word(line.trim());
        let mut fields = HashMap::new();
        while !rest.trim().is_empty() {
            rest = rest.trim_start();
            let (name, after) = rest.split_at(
                rest.find(|letter: char| letter == '=' || letter.is_whitespace())
                    .unwrap_or(rest.len()),
            );
            let value;
            (value, rest) = match after.strip_prefix('=') {
                Some(text) => text.strip_prefix('"').map_or_else(
                    || word(text),
                    |quoted| quoted.split_once('"').unwrap_or((quoted, "")),
                ),
                None => ("", after),
            };
            fields.insert(name, value);
        }
        Self { command, fields }
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.fields.get(name).copied()
    }
}

/// Hub calls the first mover White, and lists the squares from 32 down to 1.
pub fn write_board(board: &Board) -> String {
    let letter = |cell: Cell| match (
        board.pieces(Side::First).contains(cell),
        board.kings().contains(cell),
    ) {
        _ if !board.occupied().contains(cell) => 'e',
        (true, false) => 'w',
        (true, true) => 'W',
        (false, false) => 'b',
        (false, true) => 'B',
    };
    std::iter::once(['W', 'B'][board.turn().index()])
        .chain(Cell::all().rev().map(letter))
        .collect()
}

pub fn read_board(text: &str) -> Option<Board> {
    let (turn, squares) = text
        .as_bytes()
        .split_first()
        .filter(|(_, squares)| squares.len() == 32)?;
    let side = |letter: u8| {
        Side::BOTH
            .into_iter()
            .find(|side| letter == b"WB"[side.index()])
    };
    let (mut pieces, mut kings) = ([Bitboard::EMPTY; 2], Bitboard::EMPTY);
    for (cell, letter) in Cell::all()
        .rev()
        .zip(squares)
        .filter(|&(_, &letter)| letter != b'e')
    {
        pieces[side(letter.to_ascii_uppercase())?.index()] |= cell.bit();
        kings |= cell.bit().only_if(letter.is_ascii_uppercase());
    }
    Some(Board::new(pieces, kings, side(*turn)?, Rules::Standard))
}

/// A jump is its start, its end, then the squares captured.
pub fn write_move(played: Move) -> String {
    let mut captured: Vec<_> = played.captured().into_iter().map(Cell::number).collect();
    captured.sort_unstable();
    let numbers = [played.from().number(), played.to().number()]
        .into_iter()
        .chain(captured)
        .map(|number| number.to_string());
    numbers
        .collect::<Vec<_>>()
        .join(if played.is_jump() { "x" } else { "-" })
}

/// The captured squares may come in any order, or be left out if that leaves no doubt.
pub fn read_move(board: &Board, text: &str) -> Option<Move> {
    let cells: Vec<_> = text
        .split(['-', 'x'])
        .map(|number| Cell::numbered(number.parse().ok()?))
        .collect::<Option<_>>()?;
    let [from, to, ref captured @ ..] = cells[..] else {
        return None;
    };
    let captured: Bitboard = captured.iter().copied().collect();
    let mut fitting = board.moves();
    fitting.retain(|legal| {
        (legal.from(), legal.to()) == (from, to)
            && (captured.is_empty() || legal.captured() == captured)
    });
    fitting.first().copied().filter(|first| {
        fitting
            .iter()
            .all(|other| other.captured() == first.captured())
    })
}
