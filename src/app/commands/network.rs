//! The commands of a network game, and when a script waits for its friend.

use std::time::{Duration, Instant};

use crate::app::context::{Call, Context};
use crate::app::mode::Mode;
use crate::app::network_game::{NetworkGame, Presence};
use crate::app::session::{Change, NetworkChange};
use crate::game::{Offer, SideWord};
use crate::net::{ActKind, Address, Connector, Failure, LONGEST_CHAT, News, Ticket};
use crate::play::{Actor, Event, FriendEvent, Input, LinkEvent, Pairing, Refusal, move_act};
use crate::time;

/// How long a script waits for a friend who is away.
const ABSENCE_MINUTES: u64 = 5;
const ABSENCE: Duration = Duration::from_mins(ABSENCE_MINUTES);
/// How long a script's answer after the game's end waits for its offer.
const OFFER_WAIT: Duration = Duration::from_secs(10);
/// How long a goodbye waits to be heard. A script's outlasts the time to notice a silent link.
const SCRIPT_PARTING: Duration = Duration::from_secs(8);
const TERMINAL_PARTING: Duration = Duration::from_secs(1);

fn commit(cx: &mut Context, change: NetworkChange) -> Result<(), Refusal> {
    cx.commit(Change::Network(change))
}

fn tell(cx: &mut Context, event: LinkEvent) {
    cx.tell(Event::Friend(
        FriendEvent::Link(event),
        Box::new(Pairing::of(&cx.session.table)),
    ));
}

/// Alone, while hosting, it only shows the invitation again.
pub fn host(
    cx: &mut Context,
    side: Option<SideWord>,
    address: Option<Address>,
) -> Result<(), Refusal> {
    if let (Mode::Hosting { listener, .. }, None, None) = (&cx.session.mode, side, &address)
        && let Some(invitation) = listener.invitation()
    {
        tell(cx, LinkEvent::Inviting(invitation));
        return Ok(());
    }
    cx.commit(Change::Host(side, address))
}

pub fn join(cx: &mut Context, code: &str, address: Option<Address>) -> Result<(), Refusal> {
    let code = code.parse()?;
    let ticket = Ticket::random()?;
    let mailbox = cx.thinking.jobs.waker().mailbox();
    tell(cx, LinkEvent::Calling(address.clone()));
    cx.call = Some(Call {
        is_search: address.is_none(),
        _connector: Connector::join(
            code,
            address,
            ticket,
            cx.session.settings.own_name.clone(),
            &mailbox,
        ),
        ticket,
        mailbox,
    });
    Ok(())
}

pub fn leave(cx: &mut Context) -> Result<(), Refusal> {
    if cx.call.take().is_none() {
        cx.commit(Change::Leave)?;
    }
    tell(cx, LinkEvent::HungUp);
    Ok(())
}

/// What the keyboard would do alone is sent to the friend, and some of it only as an offer.
pub fn propose(cx: &mut Context, input: Input) -> Result<(), Refusal> {
    let table = &cx.session.table;
    let kind = match input {
        Input::Move(played) => {
            table.may_move(Actor::Keyboard)?;
            move_act(table.board(), played)
        }
        Input::Undo(count) => ActKind::Offer(Offer::Undo(table.plies_to_undo(count)?)),
        Input::Redo(_) => return Err(Refusal::NotWithFriend("redo")),
        Input::Resign => ActKind::Resign,
        Input::Offer(offer) => ActKind::Offer(offer),
        Input::AnswerOffer { accepts: true } => ActKind::Accept,
        Input::AnswerOffer { accepts: false } => ActKind::Decline,
        Input::Pause(true) => ActKind::Offer(Offer::Pause),
        Input::Pause(false) => ActKind::Offer(Offer::PlayOn),
        Input::Flag => ActKind::Flag,
    };

    perform(cx, kind)
}

fn perform(cx: &mut Context, kind: ActKind) -> Result<(), Refusal> {
    cx.session.mode.network_game().ok_or(Refusal::NobodyYet)?;
    commit(cx, NetworkChange::Perform(kind))
}

pub fn answer_offer(cx: &mut Context, accepts: bool) -> Result<(), Refusal> {
    cx.session
        .table
        .offer_to_answer()
        .ok_or(Refusal::NothingOffered)?;
    propose(cx, Input::AnswerOffer { accepts })
}

pub fn say(cx: &mut Context, text: String) -> Result<(), Refusal> {
    require_length(&text, LONGEST_CHAT)?;
    perform(cx, ActKind::Say(text))
}

/// Tells the friend the keyboard's name.
pub fn introduce(cx: &mut Context, name: String) -> Result<(), Refusal> {
    perform(cx, ActKind::Name(name))
}

pub fn require_length(text: &str, limit: usize) -> Result<(), Refusal> {
    (text.chars().count() <= limit)
        .then_some(())
        .ok_or(Refusal::TextTooLong(limit))
}

/// Acts on one piece of news from the network.
pub fn take_news(cx: &mut Context) -> Result<(), Refusal> {
    if let Some(news) = cx.call.as_ref().and_then(|call| call.mailbox.take()) {
        let call = cx
            .call
            .take_if(|_| matches!(news, News::Failed(_) | News::Host { .. }));
        return match (call, news) {
            (_, News::Failed(failure)) => Err(failure.into()),
            (
                Some(Call {
                    mailbox,
                    ticket,
                    is_search,
                    ..
                }),
                news,
            ) => commit(
                cx,
                NetworkChange::Join {
                    news,
                    mailbox,
                    ticket,
                    was_found: is_search,
                },
            ),
            (None, _) => Ok(()),
        };
    }
    commit(cx, NetworkChange::TakeNews)?;
    // With nobody left to agree, undo and new are the keyboard's own again.
    let state = &*cx.session;
    let is_done = |network_game: &NetworkGame| {
        network_game.is_gone() && !network_game.has_undelivered_end(&state.table)
    };
    if state.settings.is_attended
        && state.table.outcome().is_some()
        && state.mode.network_game().is_some_and(is_done)
    {
        cx.commit(Change::Leave)?;
    }
    Ok(())
}

/// Whether a script's next line must wait for the friend.
pub fn holds_script(cx: &Context) -> bool {
    let table = &cx.session.table;
    match cx.session.mode.network_game() {
        _ if cx.session.settings.is_attended => false,
        _ if matches!(cx.presence(), Some(Presence::Called | Presence::Invited)) => true,
        None => false,
        Some(network_game) if network_game.is_gone() => false,
        Some(network_game) if network_game.is_awaited() => true,
        Some(_) if table.offer().is_some() => table.offer_to_answer().is_none(),
        Some(network_game) if table.outcome().is_some() => network_game.offer_expected.is_some(),
        Some(_) => table.may_move(Actor::Keyboard).is_err(),
    }
}

/// After the game's end both scripts read on, so an answer could otherwise come before its offer.
pub fn expect_offer(cx: &mut Context) {
    if cx.session.table.outcome().is_some() && cx.session.table.offer().is_none() {
        commit(
            cx,
            NetworkChange::ExpectOffer(Some(time::now() + OFFER_WAIT)),
        )
        .ok();
    }
}

pub fn stop_expecting_offer(cx: &mut Context) {
    if cx
        .session
        .mode
        .network_game()
        .is_some_and(|network_game| network_game.offer_expected.is_some())
    {
        commit(cx, NetworkChange::ExpectOffer(None)).ok();
    }
}

/// When a script stops waiting for a friend who is away.
fn end_of_patience(cx: &Context) -> Option<Instant> {
    Some(
        cx.session
            .mode
            .network_game()?
            .missed_since()
            .filter(|_| holds_script(cx))?
            + ABSENCE,
    )
}

/// When something is due, though no news comes.
pub fn deadline(cx: &Context) -> Option<Instant> {
    let network_game = cx.session.mode.network_game()?;
    let flag = network_game.flag_time(&cx.session.table, time::now());
    [flag, end_of_patience(cx), network_game.offer_expected]
        .into_iter()
        .flatten()
        .min()
}

pub fn meet_deadlines(cx: &mut Context) -> Result<(), Refusal> {
    let is_past = |time: Option<Instant>| time.is_some_and(|time| time <= time::now());
    if is_past(
        cx.session
            .mode
            .network_game()
            .and_then(|network_game| network_game.offer_expected),
    ) {
        stop_expecting_offer(cx);
    }
    if is_past(end_of_patience(cx)) {
        return commit(cx, NetworkChange::GiveUp)
            .and(Err(Failure::Abandoned(ABSENCE_MINUTES).into()));
    }
    commit(cx, NetworkChange::CheckFlag)
}

/// Whether a script has made a move that its friend, who has been there, may lack.
pub fn owes_play(cx: &Context) -> bool {
    !cx.session.settings.is_attended
        && cx
            .session
            .mode
            .network_game()
            .is_some_and(|network_game| !network_game.is_awaited() && network_game.owes_play())
}

/// Says goodbye once the friend has everything. Returns how long to wait for that, unless it is done.
pub fn say_goodbye(cx: &mut Context) -> Option<Duration> {
    commit(cx, NetworkChange::SayGoodbye).ok()?;
    let network_game = cx
        .session
        .mode
        .network_game()
        .filter(|network_game| !network_game.is_awaited() && !network_game.has_parted())?;
    match network_game.presence() {
        _ if owes_play(cx) => Some(ABSENCE),
        _ if !cx.session.settings.is_attended => Some(SCRIPT_PARTING),
        presence => (presence == Presence::Present).then_some(TERMINAL_PARTING),
    }
}
