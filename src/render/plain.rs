//! The board without colour. Scripts compare it byte for byte.

use std::io::{self, Write};

use super::letters::letter;
use super::scene::{place_of, square_at};
use crate::game::{Board, Notation, Square};

/// The columns before the first square.
const INDENT: usize = 4;
const WIDEST: usize = 2 * (INDENT + Square::MOST_FILES);

/// A king in check has `!` after it. With numeric notation, a key to the squares' numbers stands
/// to the right.
pub fn write(
    out: &mut impl Write,
    board: &dyn Board,
    flipped: bool,
    notation: Notation,
) -> io::Result<()> {
    let (geometry, variant) = (board.geometry(), board.variant());
    let (columns, width) = (0..geometry.size, INDENT + 2 * usize::from(geometry.size));
    let (mut files, mut lines) = ([b' '; WIDEST], [[b' '; WIDEST]; Square::MOST_FILES]);
    let mut put = |square, after: usize, symbol| {
        let (column, row) = place_of(geometry, square, flipped);
        lines[usize::from(row)][INDENT + 2 * usize::from(column) + after] = symbol;
    };
    for rank in columns.clone() {
        for square in columns.clone().map(|file| Square::new(file, rank)) {
            put(
                square,
                0,
                if geometry.is_in_play(square) {
                    b'.'
                } else {
                    b' '
                },
            );
        }
    }
    board.for_each_piece(&mut |square, piece| put(square, 0, letter(variant, piece)));
    if let Some(king) = board.check() {
        put(king, 1, b'!');
    }
    for column in columns.clone() {
        files[INDENT + 2 * usize::from(column)] =
            b'A' + square_at(geometry, column, 0, flipped).file();
    }
    files[width - 1] = b'\n';

    out.write_all(&files[..width])?;
    for (row, line) in columns.clone().zip(&mut lines) {
        let rank = square_at(geometry, 0, row, flipped).rank() + 1;
        let label = [if rank < 10 { b' ' } else { b'1' }, b'0' + rank % 10];
        let end = width + 2 + usize::from(rank >= 10);
        line[..2].copy_from_slice(&label);
        line[end - 2..end].copy_from_slice(&label);
        out.write_all(&line[..end])?;
        if notation == Notation::Numeric {
            let numbers = columns.clone().map(|column| {
                let number = geometry.number(square_at(geometry, column, row, flipped));
                number.map_or("  ".to_owned(), |number| format!("{number:>2}"))
            });
            let gap = " ".repeat(width + 7 - end);
            out.write_all((gap + &numbers.collect::<String>()).trim_end().as_bytes())?;
        }
        out.write_all(b"\n")?;
    }
    out.write_all(&files[..width])
}
