//! One side of a match: a level, or an outside engine.

use anyhow::{Context, bail};

use crate::cli::UsageError;
use crate::engine::{Kit, Level};
use crate::game::Rules;
use crate::players::{Computer, Outside, Player};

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
            split_command(text, cfg!(windows))
        };
        let command =
            words.ok_or_else(|| UsageError(format!("the command {text} has an open quote")))?;
        // A misspelt command is an error, and not a match of forfeits.
        Outside::new(command.clone())
            .try_start()
            .with_context(|| text.to_owned())?;
        Ok(Self::Program(command))
    }

    pub const fn level(&self) -> Option<Level> {
        match self {
            Self::Level(level) => Some(*level),
            Self::Program(_) => None,
        }
    }

    /// The entrant at one board.
    pub fn player(&self, kit: &Kit) -> Box<dyn Player> {
        match self {
            Self::Level(_) => Box::new(Computer(kit.fresh())),
            Self::Program(command) => Box::new(Outside::new(command.clone())),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Level(level) => format!("level {level}"),
            Self::Program(command) => command.join(" "),
        }
    }
}

/// A command's words. On Windows a backslash is part of a path, and escapes nothing.
fn split_command(text: &str, is_for_windows: bool) -> Option<Vec<String>> {
    if is_for_windows {
        Some(winsplit::split(text))
    } else {
        shlex::split(text)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words =
            super::split_command(r#""C:\Program Files\cake.exe" --book C:\O'Neil\book"#, true);
        assert_eq!(
            words.unwrap(),
            [r"C:\Program Files\cake.exe", "--book", r"C:\O'Neil\book"]
        );
    }
}
