//! The board without colour. Scripts compare it byte for byte.

use std::io::{self, Write};

use super::scene::square_at;
use crate::game::{Board, Notation};

/// A king in check has `!` after it. With numeric notation,, a key to the squares' numbers stands to the right.
pub fn write(
    out: &mut impl Write,
    board: &dyn Board,
    flipped: bool,
    notation: Notation,
) -> io::Result<()> {
    let files = if flipped {
        b"    H G F E D C B A\n"
    } else {
        b"    A B C D E F G H\n"
    };
    out.write_all(files)?;
    let (diagram, check) = (board.diagram(), board.check());
    for row in 0..8 {
        let squares = || (0..8).map(|column| square_at(column, row, flipped));
        let mut line = [b' '; 22];
        let rank = b'1' + square_at(0, row, flipped).rank();
        (line[1], line[21]) = (rank, rank);
        for (letter, square) in line[4..].iter_mut().step_by(2).zip(squares()) {
            *letter = diagram[square.index()];
        }
        if let Some(column) = check.and_then(|king| squares().position(|square| square == king)) {
            line[5 + 2 * column] = b'!';
        }
        out.write_all(&line)?;
        if notation == Notation::Numeric {
            let numbers = squares().map(|square| {
                board
                    .number(square)
                    .map_or("  ".to_owned(), |number| format!("{number:>2}"))
            });
            out.write_all(
                format!("     {}", numbers.collect::<String>())
                    .trim_end()
                    .as_bytes(),
            )?;
        }
        out.write_all(b"\n")?;
    }
    out.write_all(files)
}
