//! All that a view may read, besides its events.

use std::path::Path;

use super::context::Context;
use super::jobs::Job;
use super::mode::Mode;
use super::network_game::Presence;
use super::settings::Settings;
use crate::analysis::{Difficulty, Exercise, LONGEST_REVIEW, LessonBoard, Line, Mistake};
use crate::engine::Level;
use crate::game::{Notation, Outcome};
use crate::net::Invitation;
use crate::play::{
    Command, Exploration, GameSettings, ModeKind, Preference, SetupBoard, Streak, Study, Table,
    Unfinished,
};

/// What every drawing needs is a field. What costs more is worked out on request.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub table: &'a Table,
    /// The game's own table, or a copy whose cursor is elsewhere.
    pub shown: &'a Table,
    pub is_looking: bool,
    pub mode: ModeKind,
    pub setup: Option<&'a SetupBoard>,
    pub notation: Notation,
    pub settings: &'a Settings,
    /// Nothing, unless the network is in use.
    pub presence: Option<Presence>,
    pub job: Option<&'a Job>,
    pub has_events: bool,
    context: &'a Context,
}

impl<'a> Snapshot<'a> {
    #[inline]
    pub(super) fn of(context: &'a Context) -> Self {
        let state = &*context.session;
        Self {
            table: &state.table,
            shown: state.shown(),
            is_looking: state.look.is_some(),
            mode: state.mode.kind(),
            setup: state.mode.setup(),
            notation: state.notation(),
            settings: &state.settings,
            presence: context.presence(),
            job: context.thinking.jobs.current.as_ref(),
            has_events: !context.events.is_empty(),
            context,
        }
    }

    /// Whether a command works in this mode.
    pub fn allows(&self, command: &Command) -> bool {
        command.check_mode(self.mode).is_ok()
    }

    pub fn is_fresh(&self) -> bool {
        self.context.is_fresh()
    }

    /// What the host is to pass on, while nobody has joined.
    pub fn invitation(&self) -> Option<Invitation> {
        if let Mode::Hosting { listener, .. } = &self.context.session.mode {
            listener.invitation()
        } else {
            None
        }
    }

    pub fn engine_name(&self) -> String {
        self.context.session.engine_name()
    }

    /// Whether `hint` and `review` have an engine that they may ask.
    pub fn has_adviser(&self) -> bool {
        self.context.session.has_adviser()
    }

    pub fn usual_settings(&self) -> GameSettings {
        self.context.session.usual_settings()
    }

    /// Every setting, as it is now.
    pub fn preferences(&self) -> Vec<Preference> {
        self.settings.list(self.usual_settings(), self.notation)
    }

    /// The file that `update` would write, and the game's number there.
    pub fn source(&self) -> Option<(&'a Path, usize)> {
        self.context
            .session
            .store()
            .source()
            .map(|source| (source.path.as_path(), source.number))
    }

    /// The file that lacks the game's edits, if there is one.
    pub fn file_behind(&self) -> Option<&'a Path> {
        Some(
            self.source()
                .filter(|_| self.context.session.store().has_unfiled_edits)?
                .0,
        )
    }

    /// Whether the game as it stands is in its autosave.
    pub const fn is_saved(&self) -> bool {
        self.context.session.store().autosave.is_current()
    }

    /// The game that `resume` would continue. If finding out takes long, an event tells later.
    pub fn next_unfinished(&self) -> Option<Unfinished> {
        let waker = self.context.thinking.jobs.waker();
        self.context
            .session
            .store()
            .next_unfinished(move |game| waker.tell_of_unfinished_game(game))
    }

    pub fn has_archive(&self) -> bool {
        self.context.archive.is_some()
    }

    pub fn has_book(&self) -> bool {
        self.context.session.has_book()
    }

    /// The book's moves on the board that is shown, and the archive's once it has been searched.
    pub fn exploration(&self) -> Exploration {
        if self.table.seats().friend().is_some() {
            Exploration::default()
        } else {
            self.context
                .session
                .explore(self.context.catalog().map(|catalog| &**catalog))
        }
    }

    /// Nothing without a problem, and otherwise whether it is still to be solved.
    pub fn is_problem_open(&self) -> Option<bool> {
        self.context
            .session
            .mode
            .problem()
            .map(|posed| posed.is_open)
    }

    pub fn is_drill(&self) -> bool {
        let posed = self.context.session.mode.open_problem();
        posed.is_some_and(|posed| posed.problem.drill().is_some())
    }

    /// A lesson's board that is on the table, with what it last asked of the learner.
    pub fn lesson(&self) -> Option<(&'a LessonBoard, Vec<String>)> {
        let problem = &self.context.session.mode.problem()?.problem;
        let lesson = problem
            .lesson()
            .filter(|_| self.setup.is_none() && !self.table.game().is_loaded())?;
        let game = self.table.game();
        let is_midway = game.board().turn() == problem.solver() && !problem.is_settled(game);
        let remarks =
            Some(problem.remarks(game)).filter(|remarks| is_midway && !remarks.is_empty());
        Some((lesson, remarks.unwrap_or_else(|| lesson.task.clone())))
    }

    /// Whether the game has ended as a problem asks.
    pub fn ends_solved(&self) -> bool {
        let posed = self.context.session.mode.problem();
        posed
            .zip(self.table.outcome())
            .is_some_and(|(posed, outcome)| posed.problem.is_reached_by(outcome))
    }

    /// The level to turn to, once the game has ended in a second loss in a row.
    pub fn easier_level(&self) -> Option<Level> {
        match self.table.outcome().and(self.context.session.streak)? {
            Streak::Losses(level) => Some(level),
            Streak::Wins(_) => None,
        }
    }

    pub fn has_mistakes(&self) -> bool {
        self.context
            .session
            .review
            .as_ref()
            .is_some_and(|review| !review.mistakes.is_empty())
    }

    /// What the last review found wrong with the move that is shown.
    pub fn mistake_shown(&self) -> Option<&'a Mistake> {
        self.context.session.mistake_at(self.shown.game().cursor())
    }

    /// Whether there is a score to show beside this board.
    pub fn keeps_score(&self) -> bool {
        self.context.live_eval.is_some()
            && self.has_adviser()
            && self.setup.is_none()
            && self.shown.outcome().is_none()
    }

    /// A quick score, which is waited for.
    pub fn score_now(&self) -> Option<Line> {
        self.context
            .live_eval
            .as_ref()
            .filter(|_| self.keeps_score())?
            .glance(&self.context.session.shown_history())
    }

    pub fn latest_score(&self) -> Option<Line> {
        self.context.live_eval.as_ref()?.reading()
    }

    /// What is worth doing next, once a game has ended.
    pub fn sequels(&self) -> Vec<Command> {
        let table = self.table;
        let Some(outcome) = table.outcome() else {
            return Vec::new();
        };
        let is_beaten = |side| {
            table.seats().has_player(side)
                && matches!(outcome, Outcome::Win(winner, _) if winner != side)
        };
        let can_review = self.has_adviser() && (1..=LONGEST_REVIEW).contains(&table.game().ply());
        let onward = if self.is_problem_open().is_some() {
            Some(Study::Skip.into())
        } else if self.mode == ModeKind::Practice {
            Some(Command::Practice(Exercise::Random(Difficulty::Easy)))
        } else {
            let harder = self.settings.game.skill.level.harder();
            harder
                .filter(|_| table.seats().opponent().is_some_and(is_beaten))
                .map(|level| Command::Computer(Some(level), None))
        };
        [
            Some(Command::Rematch),
            can_review.then_some(Command::Review),
            onward,
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
