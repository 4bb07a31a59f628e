//! How to type a move, and what the commands do.

use crate::game::{Kind, Notation};
use crate::play::{COMMANDS, Spec};

const COMPULSORY: &str = "If you can jump, you must.";

/// A first move, as it is typed.
pub const fn example(kind: Kind, notation: Notation) -> &'static str {
    match (kind, notation) {
        (Kind::Checkers, Notation::Algebraic) => "a3 b4",
        (Kind::Checkers, Notation::Numeric) => "11-15",
        (Kind::Chess, _) => "e2 e4",
    }
}

pub(super) fn overview(kind: Kind, notation: Notation) -> Vec<String> {
    let moves = match (kind, notation) {
        (Kind::Checkers, Notation::Algebraic) => [
            "Type the piece's square, then each square that it lands on: a3 b4, or e7 c5 a3.",
            COMPULSORY,
        ],
        (Kind::Checkers, Notation::Numeric) => [
            "Type a step as 11-15, and a jump as 15x24x31 or by its ends, 15x31.",
            COMPULSORY,
        ],
        (Kind::Chess, _) => [
            "Type the piece's square, then where it goes: e2 e4. Nf3, O-O and e2e4 work too.",
            "Castle with the king's move, e1 g1. Promote with e7 e8 q, or r, b or n.",
        ],
    };
    let commands = COMMANDS
        .iter()
        .map(|spec| format!("  {:<18}{}", spec.usage, spec.summary));
    moves
        .into_iter()
        .map(str::to_owned)
        .chain(commands)
        .collect()
}

pub(super) fn on(spec: &Spec) -> Vec<String> {
    let mut lines = vec![format!("{}: {}.", spec.usage, spec.summary)];
    lines.extend((!spec.detail.is_empty()).then(|| spec.detail.to_owned()));
    lines
}
