//! The board without colour. Scripts compare it byte for byte.

use std::io::{self, Write};

use super::letters::letters;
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
    let (geometry, letter) = (board.geometry(), letters(board.variant()));
    let (columns, width) = (0..geometry.size, INDENT + 2 * usize::from(geometry.size));
    let (mut files, mut lines) = ([b' '; WIDEST], [[b' '; WIDEST]; Square::MOST_FILES]);
    // An empty board repeats itself every two rows.
    for (row, line) in (0..2).zip(&mut lines) {
        for column in columns.clone() {
            if geometry.is_in_play(square_at(geometry, column, row, flipped)) {
                line[INDENT + 2 * usize::from(column)] = b'.';
            }
        }
    }
    for row in 2..usize::from(geometry.size) {
        lines[row] = lines[row % 2];
    }
    let place = move |square| {
        let (column, row) = place_of(geometry, square, flipped);
        (usize::from(row), INDENT + 2 * usize::from(column))
    };
    board.for_each_piece(&mut |square, piece| {
        let (row, at) = place(square);
        lines[row][at] = letter(piece);
    });
    if let Some((row, at)) = board.check().map(place) {
        lines[row][at + 1] = b'!';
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
        if notation == Notation::Algebraic {
            line[end] = b'\n';
            out.write_all(&line[..=end])?;
        } else {
            out.write_all(&line[..end])?;
            let numbers = columns.clone().map(|column| {
                let number = geometry.number(square_at(geometry, column, row, flipped));
                number.map_or("  ".to_owned(), |number| format!("{number:>2}"))
            });
            let gap = " ".repeat(width + 7 - end);
            out.write_all((gap + &numbers.collect::<String>()).trim_end().as_bytes())?;
            out.write_all(b"\n")?;
        }
    }
    out.write_all(&files[..width])
}
