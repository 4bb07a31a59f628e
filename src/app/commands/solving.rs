//! Posing problems and puzzles, and judging the moves that are to solve them, or to better a mistake.

use std::path::Path;

use fastrand::Rng;

use super::{consulting, files};
use crate::analysis::{Exercise, Line, Problem, Refutation, Ruling, rule_on};
use crate::app::context::Context;
use crate::app::jobs::{JobResult, Work};
use crate::app::mode::PosedProblem;
use crate::app::problems::{Book, Drills, Lessons, NextProblem, ProblemSet, Puzzles, Source};
use crate::app::session::{Change, Start};
use crate::game::{Move, SideWord};
use crate::play::{Actor, BoardEvent, Event, Input, Numbered, PuzzleSource, Refusal, Task, Tip};
use crate::record::Edit;
use crate::store::in_home;
use crate::store::progress::ProgressFile;

/// Begins to look for the exercise's board.
pub fn prepare_ending(cx: &mut Context, exercise: Exercise) -> Result<(), Refusal> {
    let rules = cx.session.game().variant().rules.for_files();
    exercise.check(rules)?;
    let folder = cx
        .session
        .settings
        .resources
        .endgames
        .clone()
        .ok_or(Refusal::NoTables)?;
    let mut rng = Rng::with_seed(cx.session.seed());
    let known = cx.session.usual_settings().variant.rules;
    cx.begin(
        Task::Practice,
        Box::new(move |watch| {
            JobResult::Ending(exercise.set_up(&folder, rules, known, &mut rng, watch.stop))
        }),
    );
    Ok(())
}

pub fn open_book(cx: &mut Context, book: &Numbered) -> Result<(), Refusal> {
    let (path, number) = files::locate(cx, book)?;
    open(cx, Source::Book(Book::new(path, number)))
}

pub fn open_lessons(
    cx: &mut Context,
    file: Option<&Numbered>,
    number: Option<usize>,
) -> Result<(), Refusal> {
    let (path, number) = match file {
        Some(file) => files::locate(cx, file).map(|(path, number)| (Some(path), number))?,
        None => (None, number),
    };
    open(
        cx,
        Source::Lessons(Lessons::new(path, cx.session.exercise_variant(), number)),
    )
}

pub fn open_puzzles(cx: &mut Context, mut source: PuzzleSource) -> Result<(), Refusal> {
    let state = &*cx.session;
    if let PuzzleSource::Files(files) = &mut source {
        *files = files.iter().map(|path| in_home(path)).collect();
    }
    let puzzles = Puzzles::new(
        source,
        state.exercise_variant(),
        state.settings.folder.clone(),
        Rng::with_seed(state.seed()),
    );
    open(cx, Source::Puzzles(puzzles))
}

pub fn open_drill(cx: &mut Context, path: &Path, side: SideWord) -> Result<(), Refusal> {
    let (path, _) = files::locate(cx, &Numbered::exactly(path.to_owned(), None))?;
    open(
        cx,
        Source::Drills(Drills::new(path, side, Rng::with_seed(cx.session.seed()))),
    )
}

fn open(cx: &mut Context, source: Source) -> Result<(), Refusal> {
    let state = &*cx.session;
    let progress = ProgressFile::open(
        state.settings.folder.clone(),
        state.settings.own_name.clone(),
    );
    go_on_with(
        cx,
        ProblemSet {
            progress,
            options: state.read_options(),
            source,
        },
    )
}

/// Another player has their own place among the lessons, and their own puzzles.
pub fn restart_for_player(cx: &mut Context) -> Result<(), Refusal> {
    match cx
        .session
        .mode
        .problem()
        .map(|posed| &posed.problem_set.source)
    {
        Some(Source::Lessons(lessons)) => open(cx, Source::Lessons(lessons.restarted())),
        Some(Source::Puzzles(puzzles)) => open(cx, Source::Puzzles(puzzles.restarted())),
        Some(Source::Book(_) | Source::Drills(_)) | None => Ok(()),
    }
}

pub fn skip(cx: &mut Context) -> Result<(), Refusal> {
    let posed = cx.session.mode.problem().ok_or(Refusal::NoProblem)?;
    go_on_with(cx, posed.problem_set.clone())
}

#[allow(
    clippy::unnecessary_wraps,
    reason = "it is the last step of several commands"
)]
fn go_on_with(cx: &mut Context, mut problem_set: ProblemSet) -> Result<(), Refusal> {
    let mut judges = cx.judges();
    let task = if matches!(problem_set.source, Source::Puzzles(_)) {
        Task::Puzzle
    } else {
        Task::Practice
    };
    let work: Work = Box::new(move |watch| {
        let next_problem = problem_set.pose(&mut judges, watch.stop);
        JobResult::NextProblem(Box::new(problem_set), next_problem)
    });
    cx.begin(task, work);
    Ok(())
}

pub fn take_next_problem(
    cx: &mut Context,
    mut problem_set: ProblemSet,
    next_problem: Result<NextProblem, Refusal>,
) -> Result<(), Refusal> {
    cx.warn(problem_set.progress.take_notice());
    match next_problem? {
        NextProblem::Problem(mut problem, notices) => {
            // A script has always got a file's own colours, and a drill's side is named by them.
            if cx.session.settings.is_attended && problem.drill().is_none()
                || problem.lesson().is_some()
            {
                problem
                    .book
                    .take_colours_of(cx.session.usual_settings().variant.rules);
            }
            cx.warn(notices);
            // The score would give the result away.
            cx.live_eval = None;
            return pose(
                cx,
                PosedProblem {
                    problem_set,
                    problem: *problem,
                    is_open: true,
                    has_erred: false,
                    rating_change: None,
                },
            );
        }
        NextProblem::NoMore(remaining, notices) => {
            cx.warn(notices);
            cx.tell(Tip::NoMoreProblems(remaining));
        }
        NextProblem::Stopped => cx.tell(Tip::Stopped),
    }
    Ok(())
}

fn pose(cx: &mut Context, posed: PosedProblem) -> Result<(), Refusal> {
    let problem = &posed.problem;
    let event = BoardEvent::Posed(Box::new(problem.clone()));
    cx.commit_as(
        Change::Start(Start::Practice(
            problem.book.history().recent(0),
            Some(Box::new(posed)),
        )),
        Event::Board(event),
    )
}

/// Its first try is the one that counts.
pub fn pose_again(cx: &mut Context) -> Result<(), Refusal> {
    let posed = cx.session.mode.problem().ok_or(Refusal::NoProblem)?.clone();
    pose(
        cx,
        PosedProblem {
            is_open: true,
            has_erred: posed.has_erred || !posed.is_open,
            ..posed
        },
    )
}

/// If the book has only the result, the engine's line stands in.
pub fn show_solution(cx: &mut Context) -> Result<(), Refusal> {
    cx.commit(Change::ShowSolution)?;
    if !cx.session.game().has_moves() && cx.session.has_adviser() {
        consulting::analyze(cx, 1, None)
    } else {
        Ok(())
    }
}

pub fn attempt(cx: &mut Context, played: Move) -> Result<(), Refusal> {
    let state = &*cx.session;
    state.shown().may_move(Actor::Keyboard)?;
    let problem = state
        .mode
        .open_problem()
        .filter(|_| state.look.is_none())
        .map(|posed| &posed.problem);
    if problem.is_some_and(|problem| problem.has_in_book(state.game(), played)) {
        return accept(cx, played);
    } else if let Some((line, comments)) =
        problem.and_then(|problem| problem.wrong_line(state.game(), played))
    {
        return refute(
            cx,
            Refutation::of_lesson(state.game().history(), &line, comments),
        );
    } else if problem.is_some_and(|problem| {
        problem.lesson().is_some() && problem.next_in_book(state.game()).is_some()
    }) && state.game().board().longer_chain(played).is_some()
    {
        return refute(
            cx,
            Refutation::of_short_chain(state.game().history(), played),
        );
    } else if let Some(drill) = problem.and_then(Problem::drill) {
        let known = drill
            .moves(state.game().history())
            .map(|(played, comments)| (played, comments.to_vec()));
        let correction = Tip::Correction(state.shown_board(), known.collect());
        return correct(cx, Refusal::NotInRepertoire, correction);
    } else if !state.has_adviser() {
        return reject(cx, Refusal::NotTheSolution(None));
    }
    let history = state.shown_history();
    let goal = problem.and_then(Problem::goal);
    let is_lesson = problem.and_then(Problem::lesson).is_some();
    let work = cx.thinking.engines.advise(move |judge, watch| {
        rule_on(judge, &history, played, goal, is_lesson, watch.stop)
            .map(|(ruling, line)| JobResult::Ruling(ruling, line))
    });
    cx.begin(Task::Check, work);
    Ok(())
}

fn accept(cx: &mut Context, played: Move) -> Result<(), Refusal> {
    cx.commit(Change::FindMove(played))?;
    cx.commit(Change::Input(Actor::Keyboard, Input::Move(played)))?;
    cx.thinking.needs_coach = false;
    Ok(())
}

fn reject(cx: &mut Context, refusal: Refusal) -> Result<(), Refusal> {
    cx.held.clear();
    cx.commit(Change::FailProblem).and(Err(refusal))
}

/// The game stays as it is, and the views show what would have followed.
fn refute(cx: &mut Context, refutation: Refutation) -> Result<(), Refusal> {
    correct(
        cx,
        Refusal::WrongInLesson,
        Tip::Refuted(Box::new(refutation)),
    )
}

fn correct(cx: &mut Context, refusal: Refusal, correction: Tip) -> Result<(), Refusal> {
    cx.held.clear();
    cx.report(Err(refusal), "");
    cx.commit_as(Change::FailProblem, correction)
}

/// Passes on what a lesson says after its reply, unless the board is done.
pub fn teach(cx: &mut Context) {
    let game = cx.session.game();
    if let Some(posed) = cx.session.mode.open_problem()
        && let remarks = posed.problem.remarks(game)
        && !remarks.is_empty()
        && !posed.problem.is_settled(game)
    {
        cx.tell(Tip::Teaching(game.variant(), remarks));
    }
}

pub fn take_ruling(cx: &mut Context, ruling: Ruling, line: Line) -> Result<(), Refusal> {
    let state = &*cx.session;
    let played = line.moves[0];
    let retried = state.retried_mistake();
    // A book outweighs a doubt.
    let is_wrong = |posed: &PosedProblem| {
        posed.problem.is_strict(state.game())
            || matches!(ruling, Ruling::Unsure | Ruling::Slower)
                && posed.problem.next_in_book(state.game()).is_some()
    };
    if ruling == Ruling::Wrong
        || retried.map_or_else(
            || state.mode.problem().is_some_and(is_wrong),
            |mistake| mistake.played == played,
        )
    {
        let problem = state.mode.problem().map(|posed| &posed.problem);
        if let Some(problem) =
            problem.filter(|problem| retried.is_none() && problem.lesson().is_some())
        {
            return refute(
                cx,
                Refutation::of_search(state.game().history(), &line, ruling, problem.goal()),
            );
        }
        let mut after = state.shown_board();
        if after.board().longer_chain(played).is_some() {
            return reject(cx, Refusal::StoppedShort);
        }
        let reply = line.moves.get(1).filter(|_| after.push(played).is_ok());
        let reply = reply.map(|&reply| after.board().spell(reply, state.notation()));
        return reject(cx, Refusal::NotTheSolution(reply));
    } else if retried.is_some() && state.table.seats().friend().is_some() {
        return Err(Refusal::NotWithFriend("editing"));
    } else if retried.is_some() {
        cx.commit(Change::Edit(Edit::Line(vec![played])))?;
        cx.events.pop_back();
        cx.tell(BoardEvent::Bettered(cx.session.shown_board(), line));
        return Ok(());
    }
    accept(cx, played)?;
    cx.events.extend(match ruling {
        Ruling::Unsure => Some(Event::Tip(Tip::Unsure)),
        Ruling::Disproved(best) => Some(Event::Tip(Tip::Disproved(best))),
        Ruling::Right | Ruling::Slower | Ruling::Wrong => None,
    });
    Ok(())
}

/// Does what an open problem calls for now, if anything: says that it is solved, or makes the book's reply.
pub fn follow_problem(cx: &mut Context) -> bool {
    let state = &*cx.session;
    let Some(PosedProblem { problem, .. }) = state.mode.open_problem() else {
        return false;
    };
    let game = state.game();
    let is_solved = match state.table.outcome() {
        Some(outcome) => problem.is_reached_by(outcome),
        None => problem.is_settled(game),
    };
    if is_solved {
        return cx.commit(Change::SolveProblem).is_ok();
    }
    let side = game.board().turn();
    let is_due =
        state.table.outcome().is_none() && side != problem.solver() && state.look.is_none();
    let Some(reply) = problem.next_in_book(game).filter(|_| is_due) else {
        return false;
    };
    let began = cx.thinking.begin(
        Task::Move,
        Box::new(move |_| JobResult::Reply(side, Ok(Input::Move(reply)))),
        true,
    );
    cx.tell(began);
    true
}
