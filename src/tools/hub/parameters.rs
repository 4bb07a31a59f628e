//! What a client can choose with `set-param`.

use crate::engine::Resources;
use crate::game::Rules;
use crate::players::hub;
use crate::text::excerpt;

const MOST_THREADS: u32 = Resources::MOST_THREADS as u32;

pub struct Parameters {
    pub rules: Rules,
    /// The last variant that was asked for, if it was refused. No move is given until another is set.
    pub refused_variant: Option<String>,
    resources: Resources,
    uses_tables: bool,
}

/// What a new value puts out of date.
pub enum Outdated {
    Nothing,
    Board,
    Engine,
}

impl Parameters {
    pub fn new(resources: &Resources, rules: Rules) -> Self {
        Self {
            rules,
            refused_variant: None,
            resources: resources.clone(),
            uses_tables: resources.endgames.is_some(),
        }
    }

    /// What a search may use.
    pub fn resources(&self) -> Resources {
        Resources {
            endgames: self.resources.endgames.clone().filter(|_| self.uses_tables),
            ..self.resources.clone()
        }
    }

    /// The `param` lines that answer `hub`.
    pub fn lines(&self) -> [String; 5] {
        let variants: Vec<_> = Rules::official().map(hub::variant_name).collect();
        [
            format!(
                "param name=variant value={} type=enum values=\"{}\"",
                hub::variant_name(self.rules),
                variants.join(" ")
            ),
            format!(
                "param name=threads value={} type=int min=1 max={MOST_THREADS}",
                self.resources.threads
            ),
            format!(
                "param name=hash value={} type=int min=1 max={}",
                self.resources.hash,
                Resources::MOST_HASH
            ),
            format!("param name=endgames value={} type=bool", self.uses_tables),
            format!(
                "param name=book value={} type=bool",
                self.resources.has_book
            ),
        ]
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<Outdated, String> {
        if name == "variant" {
            self.refused_variant = hub::rules_named(value).is_none().then(|| excerpt(value));
        }
        match (name, value, value.parse()) {
            ("variant", ..) if let Some(rules) = hub::rules_named(value) => {
                if std::mem::replace(&mut self.rules, rules) != rules {
                    return Ok(Outdated::Board);
                }
            }
            ("endgames", "true" | "false", _) => self.uses_tables = value == "true",
            ("book", "true" | "false", _) => self.resources.has_book = value == "true",
            ("threads", _, Ok(threads @ 1..=MOST_THREADS)) => {
                self.resources.threads = threads as usize;
                return Ok(Outdated::Engine);
            }
            ("hash", _, Ok(hash @ 1..=Resources::MOST_HASH)) => {
                self.resources.hash = hash;
                return Ok(Outdated::Engine);
            }
            _ => {
                return Err(format!(
                    "cannot set {} to {}",
                    excerpt(name),
                    excerpt(value)
                ));
            }
        }
        Ok(Outdated::Nothing)
    }
}
