//! The board and its moves in words, for those who hear the screen.

use crate::game::{Board, Notation, Piece, Role, Side};
use crate::record::Game;
use crate::text;

/// A sentence for each side: `Red has a king on b8, and 2 men on a1 and c1.`
pub fn pieces(board: &dyn Board, notation: Notation) -> [String; 2] {
    Side::BOTH.map(|side| {
        let group = |role: Role| {
            let mut squares: Vec<_> = board
                .geometry()
                .squares()
                .filter(|&at| board.piece_at(at) == Some(Piece { side, role }))
                .collect();
            if notation == Notation::Numeric {
                squares.sort_by_key(|&at| board.geometry().number(at));
            }
            let names: Vec<_> = squares
                .iter()
                .map(|&at| notation.square(board.geometry(), at))
                .collect();
            let count = if names.len() == 1 {
                "a".to_owned()
            } else {
                names.len().to_string()
            };
            (!names.is_empty()).then(|| {
                format!(
                    "{count} {} on {}",
                    role.noun(names.len()),
                    text::list(&names, "and")
                )
            })
        };
        let groups: Vec<_> = Role::ALL.into_iter().filter_map(group).collect();
        format!(
            "{} has {}.",
            board.variant().colour(side),
            if groups.is_empty() {
                "no pieces".to_owned()
            } else {
                groups.join("; ")
            }
        )
    })
}

/// The last move as a sentence, worked out from what changed on the board.
pub fn last_move(game: &Game, notation: Notation) -> Option<String> {
    let ((before, played), after) = (game.last_move()?, game.board());
    if played.is_pass() {
        return None;
    }
    let (piece, arrived) = (
        before.piece_at(played.from())?,
        after.piece_at(played.to())?,
    );
    let name = |square| notation.square(before.geometry(), square);
    let landings: Vec<_> = played.route()[1..]
        .iter()
        .map(|&square| name(square))
        .collect();
    let mut clauses = vec![format!(
        "{} moves a {} from {} to {}",
        before.variant().colour(piece.side),
        piece.role.name(),
        name(played.from()),
        landings.join(", then to ")
    )];

    let changed = || {
        before
            .geometry()
            .squares()
            .filter(|&at| before.piece_at(at) != after.piece_at(at))
    };
    let taken = changed().filter_map(|at| {
        Some((
            at,
            before
                .piece_at(at)
                .filter(|victim| victim.side != piece.side)?,
        ))
    });
    let taken: Vec<_> = taken
        .map(|(at, victim)| format!("the {} on {}", victim.role.name(), name(at)))
        .collect();
    if !taken.is_empty() {
        clauses.push(format!("takes {}", text::list(&taken, "and")));
    }
    for at in changed().filter(|&at| at != played.to()) {
        clauses.extend(
            after
                .piece_at(at)
                .map(|partner| format!("brings the {} to {}", partner.role.name(), name(at))),
        );
    }
    if arrived.role != piece.role {
        clauses.push(format!("makes it a {}", arrived.role.name()));
    }
    Some(format!("{}.", text::list(&clauses, "and")))
}
