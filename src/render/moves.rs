//! Lists of moves: those that can be made, and those that were.

use crate::game::{Move, Notation, Spelling};
use crate::record::Game;
use crate::trail::Trail;

/// Legal moves as they would be typed, in the order of their squares' names.
pub fn typed(board: &dyn Spelling, moves: &[Move], notation: Notation) -> Vec<String> {
    let mut moves = moves.to_vec();
    if notation == Notation::Numeric {
        let number = |square| board.geometry().number(square);
        moves.sort_by_key(|legal| {
            legal
                .route()
                .iter()
                .copied()
                .map(number)
                .collect::<Vec<_>>()
        });
    }
    moves
        .into_iter()
        .map(|legal| board.spell(legal, notation))
        .collect()
}

/// Moves that follow one another from a trail's last board, as they would be typed.
pub fn line(start: &Trail, moves: &[Move], notation: Notation) -> Vec<String> {
    let mut trail = start.recent(0);
    let spell = |&played: &Move| {
        let spelt = trail.board().spell(played, notation);
        trail.push(played).ok().map(|()| spelt)
    };
    moves.iter().map_while(spell).collect()
}

/// A move's number, and the plies of the two sides.
pub type Row = (usize, [Option<String>; 2]);

/// The moves from a ply to the cursor. A chain that needs `width` or more is given by its ends.
pub fn rows(game: &Game, from_ply: usize, notation: Notation, width: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for (ply, played) in (from_ply..).zip(game.moves_since(from_ply)) {
        let (board, number) = (game.trail().board_at(ply), game.move_number(ply));
        let mut text = board.list(played, notation);
        if text.len() >= width && played.route().len() > 2 {
            let [from, to] =
                [played.from(), played.to()].map(|end| notation.square(board.geometry(), end));
            text = format!("{from}..{to}");
        }
        if rows.last().is_none_or(|row| row.0 != number) {
            rows.push((number, [None, None]));
        }
        if let Some((_, plies)) = rows.last_mut() {
            plies[board.turn().index()] = Some(text);
        }
    }
    rows
}

pub(super) fn history(game: &Game, notation: Notation) -> Vec<String> {
    if game.ply() == 0 {
        return vec!["No moves yet".to_owned()];
    }
    let line = |(number, [first, second]): Row| {
        let (first, second) = (
            first.as_deref().unwrap_or("..."),
            second.unwrap_or_default(),
        );
        format!("{number}. {first:<8}  {second}")
            .trim_end()
            .to_owned()
    };
    rows(game, 0, notation, usize::MAX)
        .into_iter()
        .map(line)
        .collect()
}
