//! One side of a match: a level, or an outside engine.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, bail};

use crate::checkers::{History, Move};
use crate::cli::{MatchArgs, UsageError};
use crate::engine::endgames::Tables;
use crate::engine::{Engine, Level, Style};
use crate::game::Rules;
use crate::tools::hub::{Client, ClientError};

const ENGINE_TIME: Duration = Duration::from_millis(100);

pub enum Entrant {
    Level(Level),
    /// A program and its arguments.
    Program(Vec<String>),
}

impl Entrant {
    pub fn parse(text: &str, rules: Rules) -> anyhow::Result<Self> {
        let number = text
            .trim_start_matches("level")
            .trim_start_matches([':', '=', ' ']);
        if number.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self::Level(
                number
                    .parse::<Level>()
                    .map_err(|error| UsageError(error.to_string()))?,
            ));
        }
        if rules != Rules::Standard {
            bail!(UsageError(
                "Hub engines play only by standard rules".to_owned()
            ));
        }
        let is_path = std::path::Path::new(text).is_file();
        let words = if is_path {
            Some(vec![text.to_owned()])
        } else {
            shlex::split(text)
        };
        let command =
            words.ok_or_else(|| UsageError(format!("the command {text} has an open quote")))?;
        // A misspelt command is an error, and not a match of forfeits.
        Client::spawn(&command).with_context(|| text.to_owned())?;
        Ok(Self::Program(command))
    }

    pub const fn is_level(&self) -> bool {
        matches!(self, Self::Level(_))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Level(level) => format!("level {level}"),
            Self::Program(command) => command.join(" "),
        }
    }
}

/// An entrant at one board.
pub struct Contestant<'a> {
    entrant: &'a Entrant,
    args: &'a MatchArgs,
    tables: Option<&'a Tables>,
    seed: u64,
    engine: Option<Engine>,
    /// Dropped after a fault, and started again for the next game.
    client: Option<Client>,
}

impl<'a> Contestant<'a> {
    pub const fn new(
        entrant: &'a Entrant,
        args: &'a MatchArgs,
        tables: Option<&'a Tables>,
    ) -> Self {
        Self {
            entrant,
            args,
            tables,
            seed: 0,
            engine: None,
            client: None,
        }
    }

    pub fn name(&self) -> String {
        self.entrant.name()
    }

    pub fn new_game(&mut self, index: usize) -> Result<(), ClientError> {
        self.seed = self
            .args
            .seed
            .wrapping_mul(1_000_003)
            .wrapping_add(index as u64);
        let Entrant::Program(command) = self.entrant else {
            self.engine
                .get_or_insert_with(|| Engine::new(self.args.engine.resources().threads))
                .clear();
            return Ok(());
        };
        let mut client = match self.client.take() {
            Some(client) => client,
            None => {
                Client::spawn(command).and_then(|mut client| client.greet().map(|()| client))?
            }
        };
        client.new_game()?;
        self.client = Some(client);
        Ok(())
    }

    pub fn choose(&mut self, game: &History) -> Result<Move, ClientError> {
        if let (Entrant::Level(level), Some(engine)) = (self.entrant, &mut self.engine) {
            let style = Style {
                level: *level,
                time: self.args.time,
                seed: self.seed,
            };
            return engine
                .choose(game.boards(), style, self.tables, &AtomicBool::new(false))
                .ok_or(ClientError::Died);
        }
        let mut client = self.client.take().ok_or(ClientError::Died)?;
        let chosen = client.choose(game, self.args.time.unwrap_or(ENGINE_TIME))?;
        self.client = Some(client);
        Ok(chosen)
    }
}
