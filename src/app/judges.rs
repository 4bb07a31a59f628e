//! Makes judges for work that goes on beside the game's own.

use super::settings::Settings;
use crate::analysis::Judge;
use crate::engine::{LazyEngine, Resources};
use crate::game::{Kind, Variant};
use crate::players::{Programs, UciEngine};

pub struct Judges {
    resources: Resources,
    programs: Programs,
    current: Option<(Variant, Box<dyn Judge>)>,
}

impl Judges {
    pub fn new(settings: &Settings) -> Self {
        Self {
            resources: settings.resources.clone(),
            programs: settings.programs.clone(),
            current: None,
        }
    }

    /// They do without tables that would take long to build.
    pub fn hurried(self) -> Self {
        Self {
            resources: self.resources.hurried(),
            ..self
        }
    }

    /// One like this for each core, with a thread each.
    pub fn team(&self) -> Vec<Self> {
        let resources = Resources {
            threads: 1,
            ..self.resources.clone()
        };
        let member = |_| Self {
            resources: resources.clone(),
            programs: self.programs.clone(),
            current: None,
        };
        (0..rayon::current_num_threads()).map(member).collect()
    }

    /// Nothing, for chess without an engine.
    pub fn of(&mut self, variant: Variant) -> Option<&mut dyn Judge> {
        if self
            .current
            .as_ref()
            .is_none_or(|(current, _)| *current != variant)
        {
            let judge: Box<dyn Judge> = match variant.kind {
                Kind::Chess => Box::new(UciEngine::new(
                    self.programs.of(variant)?.clone(),
                    self.resources.threads,
                )),
                Kind::Checkers => Box::new(LazyEngine::new(&self.resources)),
            };
            self.current = Some((variant, judge));
        }
        Some(&mut *self.current.as_mut()?.1)
    }
}
