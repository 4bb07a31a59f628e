//! What each event comes to at the prompt: an `[OK]`, some words, and perhaps the board.
#![deny(clippy::wildcard_enum_match_arm)]

use std::io;

use owo_colors::Style;

use super::lines::{Detail, Printer};
use super::problems;
use crate::app::Snapshot;
use crate::catalog::Matches;
use crate::game::{Kind, Notation};
use crate::play::{
    Actor, Answer, BoardEvent, Confirmation, Event, FriendEvent, GameEvent, LinkEvent, Pairing,
    TakenBack, Tip,
};
use crate::record::Game;
use crate::render::{
    Effects, answers, brief, friend, move_list, notes, rules, study, welcome, words,
};

/// A terminal gets no more of a list than this, since it can be narrowed.
const LONGEST_LIST: usize = 10_000;
const SHORT_LIST: usize = 20;
const BELL: u8 = 7;

pub fn print(printer: &mut Printer, event: &Event, snapshot: &Snapshot) -> io::Result<()> {
    let Snapshot {
        notation,
        is_looking,
        ..
    } = *snapshot;
    let said = || answers::lines(event, notation);
    match event {
        Event::Game(event) => game_event(printer, event, said, snapshot),
        Event::Board(BoardEvent::Posed(problem)) => {
            problems::pose(printer, problem, &said(), snapshot)
        }
        Event::Board(event) => board_event(printer, event, &said(), snapshot),
        Event::Friend(event, pairing) => friend_event(printer, event, pairing, snapshot),
        Event::Done(done) => confirm(printer, done, &said(), snapshot),
        Event::Answer(Answer::Board) => printer.board(snapshot),
        Event::Answer(Answer::Found(matches)) => list(printer, matches),
        Event::Answer(Answer::Archive(..)) => {
            let mut entries = said();
            let request = Vec::from_iter(entries.pop());
            printer.list(entries, request)
        }
        Event::Answer(Answer::Games(_)) => printer.list(said(), Vec::new()),
        // What a script has always got stays as it is.
        Event::Answer(Answer::History(game))
            if game.has_moves() && (is_looking || printer.at_terminal && has_branches(game)) =>
        {
            printer.lines(&move_list::lines(game, notation))
        }
        Event::Answer(Answer::Rules(_)) => printer
            .lines(&said())
            .and_then(|()| printer.suggest(&rules::other_countries())),
        Event::Answer(Answer::Review(game, review)) => {
            // The chart is what was asked for, and the board can wait.
            if let Some(scrolling) = &mut printer.scrolling {
                scrolling.keep_answer_in_sight();
            }
            printer.lines(&if printer.is_spoken() {
                said()
            } else {
                answers::charted(review, game, notation, printer.look)
            })?;
            if review.mistakes.is_empty() {
                Ok(())
            } else {
                printer.suggest("Type next mistake to step through them, or retry to find better.")
            }
        }
        Event::Answer(Answer::Hint(.., reason)) => {
            printer.styled(said().concat(), Style::new().bold())?;
            reason.map_or(Ok(()), |reason| printer.suggest(&format!("  {reason}")))
        }
        Event::Answer(Answer::Lessons(lessons, variant)) => {
            problems::list_lessons(printer, lessons, *variant)
        }
        Event::Tip(Tip::Refuted(refutation)) => {
            problems::refute(printer, refutation, &said(), snapshot)
        }
        Event::Tip(Tip::Solved(..)) => problems::solved(printer, &said()),
        Event::Tip(Tip::Teaching(..)) if printer.has_words_beside => Ok(()),
        Event::Tip(Tip::Advice { .. } | Tip::StoppedShort(..) | Tip::Unsaved(_)) => {
            printer.styled(said().concat(), Style::new().bold())
        }
        // The drawing shows as much.
        Event::Tip(Tip::Arrived(..)) if !printer.is_spoken() || printer.presentation.quiet => {
            Ok(())
        }
        Event::Tip(Tip::ProblemClosed | Tip::Streak(_)) => printer.suggest(&said().concat()),
        Event::Answer(_) | Event::Tip(_) => printer.lines(&said()),
        Event::Chime => {
            printer.out.push(BELL);
            Ok(())
        }
        // The conversation deals with these.
        Event::Refused(..)
        | Event::Notice(_)
        | Event::Promotions(_)
        | Event::Began(_)
        | Event::Progressed
        | Event::Building(_)
        | Event::Quit => Ok(()),
    }
}

/// An `[OK]`, and for a person what it stands for.
fn ok_saying(printer: &mut Printer, said: &[String]) -> io::Result<()> {
    printer.ok()?;
    printer.suggest(&format!("  {}", said.concat()))
}

fn game_event(
    printer: &mut Printer,
    event: &GameEvent,
    said: impl Fn() -> Vec<String>,
    snapshot: &Snapshot,
) -> io::Result<()> {
    match event {
        GameEvent::Moved(actor, boards, played) => {
            if *actor == Actor::Keyboard {
                printer.ok()?;
            } else if printer.detail != Detail::Brief {
                printer.styled(said().concat(), Style::new().bold())?;
            }
            let has_computer = snapshot.table.seats().has_any_player();
            let narration = match printer.detail {
                Detail::Drawing => None,
                Detail::Words => words::moved(boards, *played, snapshot.notation),
                Detail::Brief => Effects::of(boards, *played).and_then(|effects| {
                    brief::moved(*actor, &effects, has_computer, snapshot.notation)
                }),
            };
            printer.lines(narration.as_slice())?;
        }
        GameEvent::Changed => printer.ok()?,
        GameEvent::Introduction(_) => {
            printer.ok()?;
            printer.lines(&said())?;
            return printer.new_board(snapshot);
        }
        GameEvent::Undone(taken_back) => printer
            .ok()
            .and_then(|()| tell_of_undoing(printer, taken_back, snapshot))?,
        GameEvent::Seated(..) => ok_saying(printer, &said())?,
        GameEvent::Ended(turn) => {
            return printer
                .ending(turn)
                .and_then(|()| follow_game(printer, snapshot));
        }
    }
    printer.after_change(snapshot)?;
    follow_game(printer, snapshot)
}

fn tell_of_undoing(
    printer: &mut Printer,
    taken_back: &TakenBack,
    snapshot: &Snapshot,
) -> io::Result<()> {
    if printer.detail == Detail::Brief || printer.is_chatty() {
        printer.line(words::taken_back(taken_back, snapshot.notation))
    } else {
        Ok(())
    }
}

/// What follows the board once the game has changed: its comments, and the words for its end.
fn follow_game(printer: &mut Printer, snapshot: &Snapshot) -> io::Result<()> {
    let table = snapshot.table;
    if printer.is_chatty() {
        printer.lines(&notes::comments(table.game()))?;
    }
    // A problem that is solved has its own last words.
    let is_solving = snapshot.ends_solved();
    if table.outcome().is_some() && !printer.presentation.quiet && !is_solving {
        printer.lines(
            welcome::verdict(table)
                .filter(|_| printer.at_terminal)
                .as_slice(),
        )?;
        printer.lines(
            Pairing::at(table)
                .as_ref()
                .and_then(friend::score)
                .as_slice(),
        )?;
        printer.suggest(&welcome::sequels(&snapshot.sequels()))?;
    }
    Ok(())
}

fn friend_event(
    printer: &mut Printer,
    event: &FriendEvent,
    pairing: &Pairing,
    snapshot: &Snapshot,
) -> io::Result<()> {
    let said = friend::lines(event, pairing);
    let quiet = printer.presentation.quiet;
    match event {
        FriendEvent::Offered(Actor::Keyboard, _) | FriendEvent::Link(LinkEvent::HungUp) => {
            ok_saying(printer, &said)?;
        }
        FriendEvent::Offered(..) => printer.styled(said.concat(), Style::new().bold())?,
        FriendEvent::Agreed(actor, _)
        | FriendEvent::Declined(actor, _)
        | FriendEvent::Said(actor, _)
        | FriendEvent::Named(actor) => {
            if *actor == Actor::Keyboard {
                printer.ok()?;
            }
            printer.lines(&said)?;
        }
        FriendEvent::Link(
            LinkEvent::Inviting(invitation) | LinkEvent::CodeUsedUp(Some(invitation)),
        ) if quiet => printer.line(invitation.to_string())?,
        FriendEvent::Link(
            LinkEvent::Inviting(_)
            | LinkEvent::CodeUsedUp(_)
            | LinkEvent::Met
            | LinkEvent::Overtaken,
        ) if !quiet => printer.lines(&said)?,
        FriendEvent::Link(_) => printer.aside(&said)?,
    }
    if let Some(taken_back) = &pairing.taken_back {
        tell_of_undoing(printer, taken_back, snapshot)?;
    }
    if event.changes_game() {
        printer.after_change(snapshot)?;
        follow_game(printer, snapshot)?;
    } else if matches!(event, FriendEvent::Link(LinkEvent::HungUp)) {
        printer.after_change(snapshot)?;
    }
    friend::tip(event, pairing).map_or(Ok(()), |tip| printer.suggest(tip))
}

fn confirm(
    printer: &mut Printer,
    done: &Confirmation,
    said: &[String],
    snapshot: &Snapshot,
) -> io::Result<()> {
    let shows_board = match done {
        Confirmation::SetForLater | Confirmation::Written(..) | Confirmation::Named(_) => {
            return ok_saying(printer, said);
        }
        Confirmation::Set | Confirmation::Noted => false,
        Confirmation::Eval(is_on) => *is_on,
        Confirmation::Flipped => {
            printer.drawing.flipped ^= true;
            true
        }
        Confirmation::Restyled => {
            printer.restyle(snapshot);
            printer.at_terminal && !snapshot.settings.appearance.is_full_screen
        }
    };
    printer.ok()?;
    if shows_board {
        printer.after_change(snapshot)
    } else {
        Ok(())
    }
}

/// The words come last, so that the board does not push them off the screen.
fn board_event(
    printer: &mut Printer,
    event: &BoardEvent,
    said: &[String],
    snapshot: &Snapshot,
) -> io::Result<()> {
    let game = snapshot.shown.game();
    let notation = snapshot.notation;
    if !matches!(event, BoardEvent::Solution(_) | BoardEvent::Opened(_)) {
        printer.ok()?;
    }
    printer.after_change(snapshot)?;
    let notes = || notes::all(game, snapshot.mistake_shown(), notation);
    match event {
        BoardEvent::Looked { .. } | BoardEvent::Reverted(_) => {
            printer.styled(notes::heading(game, notation), Style::new().bold())?;
            said.iter().try_for_each(|line| printer.suggest(line))?;
            printer.lines(&notes())
        }
        BoardEvent::Opened(_) => {
            printer.lines(&[said, &notes()].concat())?;
            printer.suggest(
                "Enter goes through it. Type back, goto 12, analyze, play on, or help for more.",
            )?;
            let has_numbers =
                game.variant().kind == Kind::Checkers && !game.variant().rules.is_lettered();
            if has_numbers && notation == Notation::Algebraic {
                printer.suggest("For moves as books print them, type set notation numeric.")
            } else {
                Ok(())
            }
        }
        BoardEvent::SetupBegan(_) | BoardEvent::SetupChanged => {
            said.iter().try_for_each(|line| printer.suggest(line))
        }
        BoardEvent::Retrying { .. }
        | BoardEvent::Bettered(..)
        | BoardEvent::Balloted(..)
        | BoardEvent::Posed(..)
        | BoardEvent::Solution(_) => printer.lines(said),
    }
}

fn list(printer: &mut Printer, matches: &Matches) -> io::Result<()> {
    let most = if printer.at_terminal {
        LONGEST_LIST
    } else {
        usize::MAX
    };
    let count = matches.cards().len();
    let mut footer = vec![study::count_of(matches)];
    if count > most || (printer.is_chatty() && count > SHORT_LIST) {
        footer.push(
            "To narrow the list, type find and a name, an event, a year or an opening.".to_owned(),
        );
    }
    printer.list(matches.cards().take(most).map(study::entry), footer)
}

/// Whether there is more to a game than the moves that lead to its cursor.
fn has_branches(game: &Game) -> bool {
    let tree = game.tree();
    tree.kept_children(game.cursor()).next().is_some()
        || tree
            .line_back_from(game.cursor())
            .any(|node| tree.children(node).nth(1).is_some())
}
