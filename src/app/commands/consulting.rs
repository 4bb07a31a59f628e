//! Asking the engine about the game, and retrying a review's mistakes.

use std::time::Duration;

use super::looking;
use crate::analysis::{LONGEST_REVIEW, ProblemKind};
use crate::app::context::Context;
use crate::app::jobs::JobResult;
use crate::app::live_eval::LiveEval;
use crate::app::session::Change;
use crate::game::NodeId;
use crate::play::{Actor, BoardEvent, Confirmation, Refusal, Task};

/// For all the moves together, and for each at least.
const ANALYSIS_NODES: u64 = 6_000_000;
const LEAST_NODES: u64 = 400_000;

pub fn hint(cx: &mut Context) -> Result<(), Refusal> {
    cx.session.require_adviser("hint")?;
    cx.session.shown().may_move(Actor::Keyboard)?;
    let state = &*cx.session;
    // A book may be wrong, but a lesson or a puzzle wants its own move.
    let problem = state
        .mode
        .open_problem()
        .map(|posed| &posed.problem)
        .filter(|problem| !matches!(problem.kind, ProblemKind::Book));
    let known = problem
        .map(|problem| problem.line_in_book(state.shown().game()))
        .unwrap_or_default();
    cx.begin(
        Task::Hint,
        cx.thinking.engines.hint(state.shown().game(), known),
    );
    Ok(())
}

pub fn review(cx: &mut Context) -> Result<(), Refusal> {
    cx.session.require_adviser("review")?;
    match cx.session.game().ply() {
        0 => return Err(Refusal::NothingToReview),
        plies @ 1..=LONGEST_REVIEW => cx.begin(
            Task::Review { plies },
            cx.thinking.engines.review(cx.session.game()),
        ),
        _ => return Err(Refusal::TooLongToReview(LONGEST_REVIEW)),
    }
    Ok(())
}

pub fn analyze(cx: &mut Context, count: usize, time: Option<Duration>) -> Result<(), Refusal> {
    cx.session.require_adviser("analyze")?;
    let history = cx.session.shown_history();
    let count = count.min(history.board().legal_moves().len());
    let nodes = ANALYSIS_NODES
        .checked_div(count as u64)
        .ok_or(Refusal::GameOver)?
        .max(LEAST_NODES);
    let work = cx.thinking.engines.advise(move |judge, watch| {
        let lines = match time {
            Some(time) => judge.lines_in(&history, count, time, watch.stop),
            None => judge.lines(&history, count, nodes, watch.stop),
        };
        lines.map(JobResult::Analysis)
    });
    cx.begin(Task::Analysis, work);
    Ok(())
}

pub fn keep_score(cx: &mut Context, is_on: bool) -> Result<(), Refusal> {
    if is_on {
        cx.session.require_adviser("eval")?;
    }
    cx.live_eval = is_on.then(|| LiveEval::new(cx.judges().hurried()));
    cx.tell(Confirmation::Eval(is_on));
    Ok(())
}

/// Without a number: the mistake that is shown, or else the keyboard's next.
pub fn retry(cx: &mut Context, number: Option<usize>) -> Result<(), Refusal> {
    let state = &*cx.session;
    let mistakes = state.mistakes()?;
    let game = state.game();
    let count = mistakes.len();
    let place_of = |wanted: NodeId| mistakes.iter().position(|(node, _)| *node == wanted);
    let is_own = |&at: &usize| {
        let ply = game.tree().line_back_from(mistakes[at].0).count() - 2;
        !state
            .table
            .seats()
            .has_player(game.history().board_at(ply).turn())
    };
    let after = state
        .review
        .as_ref()
        .and_then(|review| place_of(review.retried?))
        .map_or(0, |at| at + 1);
    let shown = place_of(state.shown().game().cursor())
        .filter(|_| state.look.is_some() && state.retried_mistake().is_none());
    let at = number
        .map(|number| number - 1)
        .or(shown)
        .or_else(|| (after..count).chain(0..after).find(is_own));
    let at = at.filter(|&at| at < count).ok_or(Refusal::NoMistake)?;
    let played = mistakes[at].1.played;
    cx.commit(Change::Retry(mistakes[at].0))?;
    looking::look_away(cx);
    let shown = cx.session.shown().game();
    let move_number = shown.move_number(shown.ply());
    cx.tell(BoardEvent::Retrying {
        nth: at + 1,
        count,
        move_number,
        board: cx.session.shown_board(),
        played,
    });
    Ok(())
}
