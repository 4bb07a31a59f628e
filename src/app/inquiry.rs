//! Answers to the commands that only ask.

use crate::game::{MoveError, Notation};
use crate::play::{Event, Refusal, Spec, Table};
use crate::position::Position;
use crate::text::excerpt;

pub fn help(word: Option<&str>) -> Result<Event, Refusal> {
    let named = |word| Spec::named(word).ok_or_else(|| Refusal::UnknownCommand(excerpt(word)));
    word.map(named).transpose().map(Event::Help)
}

/// The legal moves, or those from the square that a token names.
pub fn moves(table: &Table, token: Option<&str>, notation: Notation) -> Result<Event, Refusal> {
    let (mut moves, geometry) = (table.legal_moves(), table.board().geometry());
    if let Some(token) = token {
        let start = match (notation, token.parse::<u64>()) {
            (Notation::Numeric, Ok(number)) => number
                .try_into()
                .ok()
                .and_then(|number| geometry.numbered(number)),
            _ => geometry
                .locate(Position::parse(token).map_err(|error| MoveError::Malformed(vec![error]))?),
        };
        moves.retain(|legal| Some(legal.from()) == start);
    }
    Ok(Event::Moves(moves))
}
