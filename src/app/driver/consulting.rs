//! Asking the engine about the board that is shown, and retrying a review's mistakes.

use super::Driver;
use crate::analysis::{Line, Mistake};
use crate::app::gauge::Gauge;
use crate::app::jobs::Finding;
use crate::app::judges::Judges;
use crate::game::NodeId;
use crate::play::{Refusal, Studied, Task};
use crate::trail::{PLIES_REMEMBERED, Trail};

/// For all the moves together, and for each at least.
const ANALYSIS_NODES: u64 = 6_000_000;
const LEAST_NODES: u64 = 400_000;

impl Driver {
    pub(super) fn shown_trail(&self) -> Trail {
        self.shown().game().trail().recent(PLIES_REMEMBERED)
    }

    pub(super) fn judges(&self) -> Judges {
        Judges::new(self.settings(), self.thinking.cast.tables.clone())
    }

    pub(super) fn analyze(&mut self, count: usize) -> Result<(), Refusal> {
        self.sitting.require_adviser("analyze")?;
        let trail = self.shown_trail();
        let count = count.min(trail.board().legal_moves().len());
        let nodes = ANALYSIS_NODES
            .checked_div(count as u64)
            .ok_or(Refusal::GameOver)?
            .max(LEAST_NODES);
        let work = self.thinking.cast.advise(move |judge, watch| {
            judge
                .lines(&trail, count, nodes, watch.stop)
                .map(Finding::Analysis)
        });
        let began = self.thinking.begin_now(Task::Analysis, work);
        self.events.push_back(began);
        Ok(())
    }

    pub(super) fn keep_score(&mut self, is_on: Option<bool>) -> Result<(), Refusal> {
        if is_on == Some(true) {
            self.sitting.require_adviser("eval")?;
        }
        if let Some(is_on) = is_on {
            self.gauge = is_on.then(|| Gauge::new(self.judges()));
        }
        self.inform(Studied::Eval {
            is_on: self.gauge.is_some(),
            is_new: is_on.is_some(),
        });
        Ok(())
    }

    /// Whether there is a score to show beside this board.
    pub fn keeps_score(&self) -> bool {
        self.gauge.is_some()
            && self.has_adviser()
            && self.draft().is_none()
            && self.shown().outcome().is_none()
    }

    /// A quick score, which is waited for.
    pub fn score_now(&self) -> Option<Line> {
        self.gauge
            .as_ref()
            .filter(|_| self.keeps_score())?
            .glance(&self.shown_trail())
    }

    /// Keeps a search going on the board that is shown, or ends that. Each better score ends a wait.
    pub fn deepen_score(&mut self, is_watched: bool) {
        let (trail, bell) = (
            (is_watched && self.keeps_score()).then(|| self.shown_trail()),
            self.bell(),
        );
        if let Some(gauge) = &mut self.gauge {
            gauge.watch(trail, bell);
        }
    }

    pub fn latest_score(&self) -> Option<Line> {
        self.gauge.as_ref()?.reading()
    }

    /// The mistake whose better move is wanted.
    pub(super) fn retried_mistake(&self) -> Option<&Mistake> {
        let (wanted, _) = self.desk.retried.filter(|(_, is_open)| *is_open)?;
        let mut mistakes = self.desk.mistakes.iter().flatten();
        Some(&mistakes.find(|(node, _)| *node == wanted)?.1)
    }

    /// Without a number: the mistake that is shown, or else the keyboard's next.
    pub(super) fn retry(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        let (mistakes, game) = (
            self.desk.mistakes.as_deref().ok_or(Refusal::Unreviewed)?,
            self.table().game(),
        );
        let place_of = |wanted: NodeId| mistakes.iter().position(|(node, _)| *node == wanted);
        let is_own = |&at: &usize| {
            let ply = game.tree().line_back_from(mistakes[at].0).count() - 2;
            !self
                .table()
                .seats()
                .has_player(game.trail().board_at(ply).turn())
        };
        let after = self
            .desk
            .retried
            .and_then(|(node, _)| place_of(node))
            .map_or(0, |at| at + 1);
        let at = match number {
            Some(number) => Some(number - 1),
            None => place_of(self.shown().game().cursor())
                .filter(|_| self.is_looking() && self.retried_mistake().is_none())
                .or_else(|| (after..mistakes.len()).chain(0..after).find(is_own)),
        };
        let (at, (node, mistake)) = at
            .and_then(|at| Some((at, mistakes.get(at)?)))
            .ok_or(Refusal::NoMistake)?;
        let (node, parent, retrying) = (
            *node,
            game.tree().parent(*node).unwrap_or(NodeId::ROOT),
            Studied::Retrying(at + 1, mistakes.len(), mistake.played),
        );
        self.show_node(parent);
        self.desk.retried = Some((node, true));
        self.inform(retrying);
        Ok(())
    }
}
