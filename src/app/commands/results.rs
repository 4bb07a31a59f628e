//! What follows when a job is done.

use super::{searching, solving};
use crate::analysis::Reason;
use crate::app::context::Context;
use crate::app::jobs::JobResult;
use crate::app::session::{Change, Start};
use crate::game::Side;
use crate::play::{Actor, Answer, Event, GameEvent, Input, Notice, Refusal, Seats, Tip};
use crate::players::Fault;

pub fn conclude(cx: &mut Context, result: JobResult, was_interrupted: bool) -> Result<(), Refusal> {
    let warnings = cx.session.settings.resources.take_warnings();
    cx.session
        .notices()
        .extend(warnings.into_iter().map(Notice::Tables));
    let state = &*cx.session;
    let event = match result {
        JobResult::Reply(side, reply) => return take_reply(cx, side, reply, was_interrupted),
        JobResult::Ending(Ok(ending)) if !was_interrupted => {
            cx.commit(Change::Start(Start::Practice(ending.board, None)))?;
            Event::Game(GameEvent::Introduction(ending.introduction))
        }
        JobResult::Ending(Err(error)) if !was_interrupted => return Err(error.into()),
        JobResult::Hint(line) => {
            let board = state.shown_board();
            let reason = Reason::of(&board, &line);
            line.first().map_or(Tip::Stopped.into(), |&best| {
                Answer::Hint(board, best, Some(reason)).into()
            })
        }
        JobResult::Analysis(lines) => Event::Answer(Answer::Analysis(state.shown_board(), lines)),
        JobResult::Review(Some(review)) => {
            cx.commit(Change::Reviewed(review.nodes(cx.session.game())))?;
            Event::Answer(Answer::Review(Box::new(cx.session.game().clone()), review))
        }
        JobResult::Ruling(ruling, line) if !was_interrupted => {
            return solving::take_ruling(cx, ruling, line);
        }
        JobResult::Catalog(Ok(Some(catalog)), stamp, command) => {
            return searching::take_catalog(cx, *catalog, stamp, command);
        }
        JobResult::Catalog(Err(error), ..) => return Err(error.into()),
        JobResult::NextProblem(problem_set, next_problem) => {
            return solving::take_next_problem(cx, *problem_set, next_problem);
        }
        JobResult::NoAdvice(fault) if !was_interrupted => {
            cx.warn([cx.session.blame(&fault)]);
            Event::Tip(Tip::Stopped)
        }
        JobResult::NoAdvice(_)
        | JobResult::Review(None)
        | JobResult::Ending(_)
        | JobResult::Ruling(..)
        | JobResult::Catalog(..) => Event::Tip(Tip::Stopped),
        JobResult::Coaching(Some(mistake)) if !was_interrupted => Event::Tip(Tip::Advice {
            board: state.game().board_before_last_move(),
            mistake: Box::new(mistake),
            is_practice: state.practice_start().is_some(),
        }),
        JobResult::Coaching(_) => return Ok(()),
    };
    cx.tell(event);
    Ok(())
}

fn take_reply(
    cx: &mut Context,
    side: Side,
    reply: Result<Input, Fault>,
    was_interrupted: bool,
) -> Result<(), Refusal> {
    let failure = match reply {
        Ok(input) => cx
            .commit(Change::Input(Actor::Player(side), input))
            .err()
            .map(|refusal| format!("was refused: {refusal}")),
        Err(fault) => Some(fault.to_string()),
    };
    // Two computers would go straight on, and leave no way to the prompt.
    let is_halted =
        failure.is_some() || was_interrupted && cx.session.table.seats() == Seats::PLAYERS;
    if is_halted && cx.session.table.outcome().is_none() {
        cx.warn(failure.map(|failure| cx.session.blame(&failure)));
        cx.commit_as(Change::Halt, Tip::Halted)?;
    }
    solving::teach(cx);
    Ok(())
}
