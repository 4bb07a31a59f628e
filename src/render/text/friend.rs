//! The words for what passes between two friends across a network.

#![deny(clippy::wildcard_enum_match_arm)]

use super::status;
use crate::game::{Bonus, MatchScore, Offer, Side, TimeControl};
use crate::net::{Invitation, MOST_GUESSES};
use crate::play::{Actor, FriendEvent, LinkEvent, Pairing};
use crate::text;

pub fn lines(event: &FriendEvent, pairing: &Pairing) -> Vec<String> {
    let player = |side| player(side, pairing);
    vec![match *event {
        FriendEvent::Link(ref link_event) => return told(link_event, pairing),
        FriendEvent::Offered(actor @ Actor::Keyboard, offer) => {
            format!("{}.", offering(actor, offer, pairing))
        }
        FriendEvent::Offered(actor, offer) => format!(
            "{}: type accept or decline",
            offering(actor, offer, pairing)
        ),
        // Its colour has just changed.
        FriendEvent::Agreed(Actor::Player(_), Offer::Rematch) => {
            return vec![
                "Your friend accepts the rematch".to_owned(),
                new_sides(pairing),
            ];
        }
        FriendEvent::Agreed(Actor::Keyboard, Offer::Rematch) => new_sides(pairing),
        FriendEvent::Agreed(Actor::Player(side), Offer::PlayOn) => {
            format!("{} plays on", player(side))
        }
        FriendEvent::Agreed(Actor::Player(side), offer) => {
            format!("{} accepts {}", player(side), named(offer))
        }
        FriendEvent::Declined(Actor::Player(side), offer) => {
            format!("{} declines {}", player(side), named(offer))
        }
        FriendEvent::Said(Actor::Player(side), ref text) => {
            format!("{} says: {text}", player(side))
        }
        FriendEvent::Named(Actor::Player(side)) => format!("Your opponent is {}", player(side)),
        FriendEvent::Agreed(Actor::Keyboard, _)
        | FriendEvent::Declined(Actor::Keyboard, _)
        | FriendEvent::Said(Actor::Keyboard, _)
        | FriendEvent::Named(Actor::Keyboard) => return Vec::new(),
    }]
}

/// The colour comes first, so that no name can pass for one of the program's own lines.
fn player(side: Side, pairing: &Pairing) -> String {
    let colour = pairing.variant.colour(side);
    pairing.names[side.index()]
        .as_ref()
        .map_or_else(|| colour.to_string(), |name| format!("{colour} ({name})"))
}

pub fn standing_offer(pairing: &Pairing) -> Option<String> {
    let (by, offer) = pairing.offer?;
    Some(offering(
        if by == pairing.own {
            Actor::Keyboard
        } else {
            Actor::Player(by)
        },
        offer,
        pairing,
    ))
}

/// As in `Black offers a draw`.
fn offering(actor: Actor, offer: Offer, pairing: &Pairing) -> String {
    let (verb, object) = match offer {
        Offer::Draw => ("offer", "a draw".to_owned()),
        Offer::Undo(0) => ("ask", "to take back the game's end".to_owned()),
        Offer::Undo(1) => ("ask", "to take back the last move".to_owned()),
        Offer::Undo(plies) => ("ask", format!("to take back the last {plies} moves")),
        Offer::Rematch if pairing.is_over => ("offer", "a rematch".to_owned()),
        Offer::Rematch => ("offer", "a new game, with the sides swapped".to_owned()),
        Offer::Pause => ("ask", "for a pause".to_owned()),
        Offer::PlayOn => ("ask", "to play on".to_owned()),
    };
    match actor {
        Actor::Keyboard => format!("You {verb} {object}"),
        Actor::Player(side) => format!("{} {verb}s {object}", player(side, pairing)),
    }
}

const fn named(offer: Offer) -> &'static str {
    match offer {
        Offer::Draw => "the draw",
        Offer::Undo(_) => "the take-back",
        Offer::Rematch => "the rematch",
        Offer::Pause => "the pause",
        Offer::PlayOn => "to play on",
    }
}

fn new_sides(pairing: &Pairing) -> String {
    let score = score(pairing).map(|score| format!(". {score}"));
    format!(
        "You now play {}{}",
        pairing.variant.colour(pairing.own),
        score.unwrap_or_default()
    )
}

/// Nothing until a game with a friend has been finished.
pub fn score(pairing: &Pairing) -> Option<String> {
    let score = Some(pairing.score).filter(|&score| score != MatchScore::default())?;
    let friend = pairing.names[(!pairing.own).index()]
        .as_deref()
        .map_or_else(|| "your friend".to_owned(), text::excerpt);
    let draws = (score.draws > 0).then(|| format!(", drawn {}", score.draws));
    let draws = draws.unwrap_or_default();
    Some(format!(
        "Score: you {}, {friend} {}{draws}",
        score.wins(pairing.own),
        score.wins(!pairing.own)
    ))
}

fn told(link_event: &LinkEvent, pairing: &Pairing) -> Vec<String> {
    vec![match link_event {
        LinkEvent::Inviting(invitation) => {
            return inviting("Give this line to your friend:", invitation);
        }
        LinkEvent::CodeUsedUp(Some(invitation)) => {
            return inviting(
                &format!("{MOST_GUESSES} wrong codes were tried, so here is a new one:"),
                invitation,
            );
        }
        LinkEvent::CodeUsedUp(None) => {
            "Too many wrong codes were tried, so nobody can join. Type host to start again."
                .to_owned()
        }
        LinkEvent::Calling(Some(address)) => format!("Calling {address}..."),
        LinkEvent::Calling(None) => "Looking for the host on this network...".to_owned(),
        LinkEvent::Met => terms(pairing),
        LinkEvent::Awaiting => {
            let offer = standing_offer(pairing).map(|offer| offer + ".");
            let waiting = "Waiting for your friend to resume the game too.".to_owned();
            return [Some(terms(pairing)), offer, Some(waiting)]
                .into_iter()
                .flatten()
                .collect();
        }
        LinkEvent::Lost if pairing.is_timing => {
            "The link is lost. The clocks wait until it is back.".to_owned()
        }
        LinkEvent::Lost => "The link is lost. Play goes on when it is back.".to_owned(),
        LinkEvent::Back => "The link is back.".to_owned(),
        LinkEvent::Left if pairing.is_over => "Your friend has left.".to_owned(),
        LinkEvent::Left => "Your friend has left. Play goes on if they resume the game.".to_owned(),
        LinkEvent::HungUp => "You are off the network.".to_owned(),
        LinkEvent::Overtaken => {
            "The host's game went another way, so what happened here last does not count."
                .to_owned()
        }
    }]
}

fn inviting(heading: &str, invitation: &Invitation) -> Vec<String> {
    let others: Vec<_> = invitation
        .addresses
        .iter()
        .skip(1)
        .map(ToString::to_string)
        .collect();
    let mut lines = vec![heading.to_owned(), invitation.to_string()];
    lines.extend(
        (!others.is_empty())
            .then(|| format!("If that address fails, try {}.", text::list(&others, "or"))),
    );
    lines.push("Waiting for them to join.".to_owned());
    lines
}

fn terms(pairing: &Pairing) -> String {
    let mut terms = vec![
        pairing.variant.to_string(),
        pairing
            .control
            .map_or_else(|| "no clock".to_owned(), timing),
    ];
    terms.extend(
        pairing
            .is_set_up
            .then(|| "from a board that was set up".to_owned()),
    );
    terms.extend(
        pairing
            .ballot
            .map(|ballot| format!("ballot {} ({})", ballot.number, ballot.line)),
    );
    terms.extend(
        pairing
            .move_number
            .map(|number| format!("at move {number}")),
    );
    let own = pairing.variant.colour(pairing.own);
    format!(
        "You play {own} against {}: {}.",
        player(!pairing.own, pairing),
        terms.join(", ")
    )
}

fn timing(control: TimeControl) -> String {
    let start = status::time(control.start);
    match control.bonus {
        Bonus::Increment(increment) if increment.is_zero() => format!("{start} each"),
        Bonus::Increment(increment) => {
            format!("{start} each and {} s a move", increment.as_secs_f32())
        }
        Bonus::Period(moves) => format!("{start} for every {}", text::count(moves.into(), "move")),
    }
}

/// What a person may want to type after an event. A script is told none of this.
pub const fn tip(event: &FriendEvent, pairing: &Pairing) -> Option<&'static str> {
    let is_met = matches!(event, FriendEvent::Link(LinkEvent::Met));
    if is_met && pairing.names[pairing.own.index()].is_none() {
        Some("Type name NAME to say who you are, and say TEXT to chat.")
    } else if is_met {
        Some("Type say TEXT to chat.")
    } else if matches!(
        event,
        FriendEvent::Link(LinkEvent::Left | LinkEvent::Awaiting)
    ) && !pairing.is_over
    {
        Some("Type leave to put it aside, or host for a new code.")
    } else {
        None
    }
}
