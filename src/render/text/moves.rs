//! Lists of moves: those that can be made, and those that were.

use crate::game::{AnyBoard, Move, Notation, Spelling};
use crate::history::History;
use crate::record::Game;
use crate::sort::StableSort;

/// Legal moves as they would be typed, in the order of their squares' names.
pub fn typed(board: &dyn Spelling, moves: &[Move], notation: Notation) -> Vec<String> {
    let mut moves = moves.to_vec();
    if notation == Notation::Numeric {
        let number = |square| board.geometry().number(square);
        moves.stable_sort_by_key(|legal| {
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

/// Moves that follow one another from a history's last board, as they would be typed.
pub fn line(start: &History, moves: &[Move], notation: Notation) -> Vec<String> {
    along(start, moves, |board, played| board.spell(played, notation))
}

/// The same, as a list of the game's moves shows them.
pub fn listed(start: &History, moves: &[Move], notation: Notation) -> Vec<String> {
    along(start, moves, |board, played| board.list(played, notation))
}

fn along(
    start: &History,
    moves: &[Move],
    spell: impl Fn(&dyn AnyBoard, Move) -> String,
) -> Vec<String> {
    let mut history = start.recent(0);
    moves
        .iter()
        .map_while(|&played| {
            Some(spell(history.board(), played)).filter(|_| history.push(played).is_ok())
        })
        .collect()
}

/// A line for each number, as far as the cursor.
pub(super) fn history(game: &Game, notation: Notation) -> Vec<String> {
    if game.ply() == 0 {
        return vec!["No moves yet".to_owned()];
    }
    let mut rows: Vec<(usize, [Option<String>; 2])> = Vec::new();
    for (ply, played) in game.moves_since(0).into_iter().enumerate() {
        let board = game.history().board_at(ply);
        let number = game.move_number(ply);
        if rows.last().is_none_or(|row| row.0 != number) {
            rows.push((number, [None, None]));
        }
        if let Some((_, plies)) = rows.last_mut() {
            plies[board.turn().index()] = Some(board.list(played, notation));
        }
    }
    let line = |(number, [first, second]): (usize, [Option<String>; 2])| {
        format!(
            "{number}. {:<8}  {}",
            first.as_deref().unwrap_or("..."),
            second.unwrap_or_default()
        )
        .trim_end()
        .to_owned()
    };
    rows.into_iter().map(line).collect()
}
