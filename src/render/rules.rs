//! Each game's rules, in a few lines.

use crate::game::{Kind, Rules, Side, Variant};

pub fn lines(variant: Variant) -> Vec<String> {
    let common: &[&str] = match variant.kind {
        Kind::Checkers => &[
            "A man steps one square diagonally forward. A king steps backward too.",
            "A jump goes over an enemy piece to the empty square behind, and takes it.",
            "If you can jump, you must, and you may pick any jump.",
            "A man that reaches the far rank is crowned a king, and its move ends.",
            "You win when the other side has no move, whether captured or blocked.",
        ],
        Kind::Chess => &[
            "A rook goes straight, a bishop diagonally, a queen both ways, a king one step.",
            "A knight leaps two squares and one aside. A pawn steps forward, two at first,",
            "takes diagonally, also en passant, and is promoted on the far rank.",
            "Castle by moving the king two squares towards a rook, if neither has moved.",
            "You win by checkmate. Stalemate, and too few pieces to mate, are draws.",
        ],
    };
    let own = match (variant.kind, variant.rules) {
        (Kind::Checkers, Rules::Casual) => {
            "A chain of jumps may stop after any jump. There is no automatic draw."
        }
        (Kind::Checkers, Rules::Standard) => {
            "Chains must be finished. A third repetition, or 40 moves of no progress, draws."
        }
        (Kind::Chess, Rules::Casual) => {
            "So are the same board three times, and 50 moves with no capture or pawn move."
        }
        (Kind::Chess, Rules::Standard) => {
            "You may claim a draw at the third repetition, or after 50 moves of no progress."
        }
    };
    let others: Vec<_> = Rules::ALL
        .into_iter()
        .filter(|&rules| rules != variant.rules)
        .map(|rules| format!("rules {}", rules.name()))
        .collect();
    let heading = format!(
        "These are the rules of {} {}. {} moves first.",
        variant.rules.name(),
        variant.kind.name(),
        variant.colour(Side::First)
    );
    let change = format!(
        "Type {} for a game by other rules.",
        crate::text::list(&others, "or")
    );
    [&[heading.as_str()], common, &[own, &change]]
        .concat()
        .into_iter()
        .map(str::to_owned)
        .collect()
}
