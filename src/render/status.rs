//! How a game stands, in a line.

use crate::play::Table;
use crate::record::{Game, GameResult};
use crate::text::Escaped;

/// Whose turn it is, or how the game ended.
pub fn turn_line(table: &Table) -> String {
    let (board, variant) = (table.board(), table.game().variant());
    if let Some(outcome) = table.outcome() {
        return format!("Game over: {}", outcome.describe(variant));
    }
    let mut status = String::with_capacity(16);
    status.extend([variant.colour(board.turn()).name(), " to move"]);
    status.extend(
        table
            .game()
            .name(board.turn())
            .map(|name| format!(" ({})", Escaped(name))),
    );
    status.extend(board.check().map(|_| ", in check"));
    status.extend(
        table
            .claim()
            .map(|draw| format!(", and a draw can be claimed ({draw})")),
    );
    status
}

/// The result that a loaded file gave, while the moves are still the file's.
pub fn recorded_result(game: &Game) -> Option<String> {
    let result = game.recorded_result()?;
    Some(match result {
        GameResult::Win(side) => format!(
            "Recorded result: {result} ({} wins)",
            game.variant().colour(side)
        ),
        GameResult::Draw => format!("Recorded result: {result} (draw)"),
    })
}
