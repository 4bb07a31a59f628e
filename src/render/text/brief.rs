//! A game by ear, in few words: a move, its reply and the turn take 25 at most.

use super::{status, words};
use crate::game::{Notation, Role};
use crate::play::{Actor, Table, TurnStatus};
use crate::render::Effects;
use crate::text;
use crate::time;

/// More squares than this are not listed, and `last` or `moves` has them.
const LONGEST_LIST: usize = 2;

/// The last move. Whoever typed it knows where it went, and hears only what came of it.
pub fn moved(
    actor: Actor,
    effects: &Effects,
    has_computer: bool,
    notation: Notation,
) -> Option<String> {
    let Effects {
        before,
        played,
        piece,
        ref taken,
        ..
    } = *effects;
    let name = |square| notation.square(before.geometry(), square);
    let is_own = actor == Actor::Keyboard;
    let route = match played.route() {
        [from, _, _, .., to] => format!("{} to {}", name(*from), name(*to)),
        _ if piece.role.is_disc() => before.spell(played, notation),
        _ if piece.role.promotes() => format!("{} {}", name(played.from()), name(played.to())),
        _ => format!(
            "{} {} {}",
            piece.role.name(),
            name(played.from()),
            name(played.to())
        ),
    };
    let victims = match taken[..] {
        [] => None,
        [(_, victim)] if !victim.role.is_disc() => Some(victim.role.name().to_owned()),
        _ if is_own || taken.len() > LONGEST_LIST => Some(taken.len().to_string()),
        _ => Some(text::list(
            &taken.iter().map(|&(at, _)| name(at)).collect::<Vec<_>>(),
            "and",
        )),
    };
    let clauses = [
        (!is_own).then(|| format!("plays {route}")),
        victims.map(|victims| format!("takes {victims}")),
        effects.partner.map(|_| "castles".to_owned()),
        effects.becomes.map(|role| {
            if role == Role::Crowned {
                "crowns".to_owned()
            } else {
                format!("makes {}", role.name())
            }
        }),
        // Otherwise the turn line says so.
        (effects.gives_check && is_own && has_computer).then(|| "checks".to_owned()),
    ];
    let clauses: Vec<_> = clauses.into_iter().flatten().collect();
    (!clauses.is_empty()).then(|| {
        format!(
            "{} {}.",
            before.variant().colour(piece.side),
            clauses.join(", ")
        )
    })
}

/// Whose turn it is, what the rules force on them, and their time.
pub fn turn(table: &Table, notation: Notation) -> String {
    if table.outcome().is_some() {
        return status::turn_line(&TurnStatus::of(table));
    }
    let game = table.game();
    let side = table.board().turn();
    let compelled = words::compelled(table, notation);
    let duty = match compelled.len() {
        0 if table.board().check().is_some() => "is in check".to_owned(),
        0 => "to move".to_owned(),
        1..=LONGEST_LIST => format!("must jump: {}", text::list(&compelled, "or")),
        _ => "must jump".to_owned(),
    };
    let clauses = [
        Some(duty),
        table.claim().map(|_| "draw claimable".to_owned()),
        table.clock().map(|clock| {
            format!(
                "{} {}",
                status::time(clock.left(game, side, time::now())),
                if table.is_paused() { "paused" } else { "left" }
            )
        }),
    ];
    format!(
        "{} {}.",
        game.variant().colour(side),
        clauses.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;
    use crate::game::{Kind, Rules, Side, TimeControl, Variant};
    use crate::history::History;
    use crate::play::{Clock, Input, Seats};
    use crate::record::Game;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_move_and_its_reply_take_25_words_at_most([kind, rules] in [0..2_usize, 0..2], choices in prop::collection::vec(any::<prop::sample::Index>(), 160)) {
            let variant = Variant::new(Kind::ALL[kind], Rules::ALL[rules]);
            let mut table = Table::new(Game::new(&History::start(variant)), Seats::against(Side::Second));
            let now = time::now();
            table.set_clock(Clock::stopped(TimeControl::in_minutes("60+0").unwrap(), 0, Duration::ZERO), now);
            for pair in choices.chunks(2) {
                let mut heard = vec!["[OK]".to_owned()];
                for (choice, actor) in pair.iter().zip([Actor::Keyboard, Actor::Player(Side::Second)]) {
                    let legal = table.legal_moves();
                    if legal.is_empty() {
                        return Ok(());
                    }
                    table.apply(actor, Input::Move(*choice.get(&legal)), now).unwrap();
                    heard.extend(moved(actor, &Effects::of_last(table.game()).unwrap(), true, Notation::Algebraic));
                }
                heard.push(turn(&table, Notation::Algebraic));
                prop_assert!(heard.join(" ").split(' ').count() <= 25, "{heard:?}");
            }
        }
    }
}
