//! The board and its moves in words, for those who hear the screen.

use crate::game::{Board, Game, Notation, Piece, Role, Side, Square};
use crate::text;

/// A sentence for each side: `Red has a king on b8, and 2 men on a1 and c1.`
pub fn pieces(board: &dyn Board, notation: Notation) -> [String; 2] {
    Side::BOTH.map(|side| {
        let group = |role: Role| {
            let mut squares: Vec<_> = Square::all()
                .filter(|&at| board.piece_at(at) == Some(Piece { side, role }))
                .collect();
            if notation == Notation::Numeric {
                squares.sort_by_key(|&at| board.number(at));
            }
            let names: Vec<_> = squares.iter().map(|&at| board.name(at, notation)).collect();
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
            board.colour(side),
            if groups.is_empty() {
                "no pieces".to_owned()
            } else {
                groups.join("; ")
            }
        )
    })
}

/// The last move as a sentence, worked out from what changed on the board.
pub fn last_move(game: &dyn Game, notation: Notation) -> Option<String> {
    let played = game.last_move()?;
    let (before, after) = (game.board_at(game.ply() - 1), game.board());
    let (piece, arrived) = (
        before.piece_at(played.from())?,
        after.piece_at(played.to())?,
    );
    let name = |square| before.name(square, notation);
    let landings: Vec<_> = played.route()[1..]
        .iter()
        .map(|&square| name(square))
        .collect();
    let mut clauses = vec![format!(
        "{} moves a {} from {} to {}",
        before.colour(piece.side),
        piece.role.name(),
        name(played.from()),
        landings.join(", then to ")
    )];

    let changed = || Square::all().filter(|&at| before.piece_at(at) != after.piece_at(at));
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
