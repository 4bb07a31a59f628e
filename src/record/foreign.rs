//! Recognises the draughts of other countries in a game that failed.

use super::dialect::unknown_variant;
use super::error::Fault;
use super::item::moves_of;
use super::{Cause, RawGame};
use crate::game::Kind;
use crate::text::excerpt;

const INTERNATIONAL_OPENINGS: [&str; 9] = [
    "31-26", "31-27", "32-27", "32-28", "33-28", "33-29", "34-29", "34-30", "35-30",
];
const ITALIAN_OPENINGS: [&str; 7] = [
    "21-17", "21-18", "22-18", "22-19", "23-19", "23-20", "24-20",
];

/// The fault of a game after so many good plies, with other rules as its cause if they seem to be.
pub fn diagnose(game: &RawGame, kind: Kind, (line, cause): Fault, plies: usize) -> Fault {
    if kind != Kind::Checkers {
        return (line, cause);
    }
    if let Some((line, name)) = unknown_variant(game) {
        return (line, Cause::DraughtsVariant(excerpt(name)));
    }
    let names_rules = ["GameType", "Variant", "Rules"]
        .into_iter()
        .any(|name| game.tags.get(name).is_some());
    let moves: Vec<_> = moves_of(&game.items)
        .map(|(_, text)| text.as_str())
        .collect();
    let fen = game.fen().map(|(_, fen)| fen);
    let numbers = fen
        .iter()
        .chain(&moves)
        .flat_map(|text| text.split(|letter: char| !letter.is_ascii_digit()));
    // One such square may be a slip of the pen.
    let beyond_ours = numbers
        .filter(|number| matches!(number.parse(), Ok(33..=50_u8)))
        .count();
    let opens_with = |openings: &[&str]| {
        fen.is_none() && moves.first().is_some_and(|first| openings.contains(first))
    };
    let hint = match cause {
        _ if plies <= 1 && (beyond_ours > 1 || opens_with(&INTERNATIONAL_OPENINGS)) => {
            return (line, Cause::International);
        }
        _ if names_rules => return (line, cause),
        Cause::Illegal(..) if opens_with(&ITALIAN_OPENINGS) && moves.len() > 1 => {
            "White starts under Italian rules, which are not supported."
        }
        Cause::Illegal(..)
            if moves
                .first()
                .is_some_and(|first| first.starts_with(char::is_alphabetic)) =>
        {
            "Games in letters are often under Russian or Czech rules, which are not supported."
        }
        _ => return (line, cause),
    };
    (line, Cause::Hinted(Box::new(cause), hint))
}
