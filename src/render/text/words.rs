//! The board and its moves in words, for those who hear the screen.

use super::moves;
use crate::game::{Board, Geometry, Move, Notation, Piece, Role, Side, Square};
use crate::history::History;
use crate::play::{Table, TakenBack};
use crate::render::Effects;
use crate::sort::StableSort;
use crate::text;

/// A sentence for each side: `Red has a king on b8, and 2 men on a1 and c1.`
pub fn pieces(board: &dyn Board, notation: Notation) -> [String; 2] {
    Side::BOTH.map(|side| pieces_of(board, side, notation))
}

pub fn pieces_of(board: &dyn Board, side: Side, notation: Notation) -> String {
    let groups: Vec<_> = Role::ALL
        .into_iter()
        .filter_map(|role| group(board, Piece { side, role }, notation))
        .collect();
    let held = if groups.is_empty() {
        "no pieces".to_owned()
    } else {
        groups.join("; ")
    };
    format!("{} has {held}.", board.variant().colour(side))
}

/// A sentence for each side: `Red has a king on b8.`
pub fn pieces_in_role(board: &dyn Board, role: Role, notation: Notation) -> [String; 2] {
    Side::BOTH.map(|side| {
        let held = group(board, Piece { side, role }, notation)
            .unwrap_or_else(|| format!("no {}", role.noun(0)));
        format!("{} has {held}.", board.variant().colour(side))
    })
}

/// `2 men on a1 and c1`, unless the board has no such piece.
fn group(board: &dyn Board, piece: Piece, notation: Notation) -> Option<String> {
    let geometry = board.geometry();
    let mut squares: Vec<_> = geometry
        .squares()
        .filter(|&at| board.piece_at(at) == Some(piece))
        .collect();
    if notation == Notation::Numeric {
        squares.stable_sort_by_key(|&at| geometry.number(at));
    }
    let names: Vec<_> = squares
        .iter()
        .map(|&at| notation.square(geometry, at))
        .collect();
    let count = if names.len() == 1 {
        "a".to_owned()
    } else {
        names.len().to_string()
    };
    (!names.is_empty()).then(|| {
        format!(
            "{count} {} on {}",
            piece.role.noun(names.len()),
            text::list(&names, "and")
        )
    })
}

/// `Rank 3 has a Red man on a3 and a Black king on e3.`
pub fn along(
    board: &dyn Board,
    name: &str,
    holds: impl Fn(Square) -> bool,
    notation: Notation,
) -> String {
    let describe = |at| {
        let piece = board.piece_at(at)?;
        Some(format!(
            "a {} {} on {}",
            board.variant().colour(piece.side),
            piece.role.name(),
            notation.square(board.geometry(), at)
        ))
    };
    let pieces: Vec<_> = board
        .geometry()
        .squares()
        .filter(|&at| holds(at))
        .filter_map(describe)
        .collect();
    if pieces.is_empty() {
        format!("{name} is empty.")
    } else {
        format!("{name} has {}.", text::list(&pieces, "and"))
    }
}

/// How the squares are numbered, by their letters.
pub fn numbering(geometry: &Geometry) -> String {
    let in_a_row = geometry.size / 2;
    let last = geometry.last_number();
    let name = |number| {
        geometry
            .numbered(number)
            .map(|square| square.to_string())
            .unwrap_or_default()
    };
    format!(
        "The dark squares are numbered 1 to {last}, row by row. 1 to {in_a_row} run from {} to {}, {} is {}, and {last} is {}.",
        name(1),
        name(in_a_row),
        in_a_row + 1,
        name(in_a_row + 1),
        name(last)
    )
}

/// `d4 has a Red man.`
pub fn square(board: &dyn Board, square: Square, notation: Notation) -> String {
    let name = notation.square(board.geometry(), square);
    match board.piece_at(square) {
        Some(piece) => format!(
            "{name} has a {} {}.",
            board.variant().colour(piece.side),
            piece.role.name()
        ),
        None if board.geometry().is_in_play(square) => format!("{name} is empty."),
        None => format!("{name} is a light square, where no piece goes."),
    }
}

/// `Red has 9 men and 1 king. Black has 8 men.`
pub fn material(board: &dyn Board) -> String {
    let sentence = |side| {
        let group = |role: Role| {
            let count = board
                .geometry()
                .squares()
                .filter(|&at| board.piece_at(at) == Some(Piece { side, role }))
                .count();
            (count > 0).then(|| format!("{count} {}", role.noun(count)))
        };
        let groups: Vec<_> = Role::ALL.into_iter().filter_map(group).collect();
        let held = if groups.is_empty() {
            "no pieces".to_owned()
        } else {
            text::list(&groups, "and")
        };
        format!("{} has {held}.", board.variant().colour(side))
    };
    Side::BOTH.map(sentence).join(" ")
}

/// The move that led to a history's last board, as a sentence.
pub fn moved(boards: &History, played: Move, notation: Notation) -> Option<String> {
    let effects = Effects::of(boards, played)?;
    let name = |&square: &Square| notation.square(boards.board().geometry(), square);
    let landings: Vec<_> = effects.played.route()[1..].iter().map(name).collect();
    let moved = format!(
        "{} moves a {} from {} to {}",
        boards.board().variant().colour(effects.piece.side),
        effects.piece.role.name(),
        name(&effects.played.from()),
        landings.join(", then to ")
    );
    Some(format!(
        "{}.",
        text::list(
            &[vec![moved], side_effects(&effects, notation)].concat(),
            "and"
        )
    ))
}

/// What a move did besides going somewhere, as clauses.
pub fn side_effects(effects: &Effects, notation: Notation) -> Vec<String> {
    let name = |square| notation.square(effects.before.geometry(), square);
    let taken: Vec<_> = effects
        .taken
        .iter()
        .map(|&(at, victim)| format!("the {} on {}", victim.role.name(), name(at)))
        .collect();
    [
        (!taken.is_empty()).then(|| format!("takes {}", text::list(&taken, "and"))),
        effects
            .partner
            .map(|(at, partner)| format!("brings the {} to {}", partner.role.name(), name(at))),
        effects
            .becomes
            .map(|role| format!("makes it a {}", role.name())),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn taken_back(taken_back: &TakenBack, notation: Notation) -> String {
    let TakenBack {
        plies,
        ref board,
        ref moves,
    } = *taken_back;
    if plies == 0 {
        return "Took back the end of the game.".to_owned();
    } else if plies > 2 {
        return format!("Took back {plies} moves.");
    }
    let spelt = moves::line(board, moves, notation);
    let sides = [board.board().turn(), !board.board().turn()];
    let named: Vec<_> = sides
        .into_iter()
        .zip(spelt)
        .map(|(side, spelt)| format!("{}'s {spelt}", board.board().variant().colour(side)))
        .collect();
    format!("Took back {}.", text::list(&named, "and"))
}

/// The squares of the pieces of which one must jump.
pub fn compelled(table: &Table, notation: Notation) -> Vec<String> {
    let board = table.board();
    let mut names: Vec<_> = board
        .compelled()
        .into_iter()
        .filter(|_| table.outcome().is_none())
        .map(|square| notation.square(board.geometry(), square))
        .collect();
    names.stable_sort();
    names
}
