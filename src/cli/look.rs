//! Decides, once, whether to colour and whether to keep to ASCII.

use std::env;
use std::io::{self, IsTerminal};

use super::Common;
use crate::render::Look;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

impl Common {
    pub fn look(&self) -> Look {
        let colour = match self.color {
            ColorChoice::Auto => {
                io::stdout().is_terminal()
                    && variable("NO_COLOR").is_none()
                    && variable("TERM").is_none_or(|term| term != "dumb")
            }
            choice => choice == ColorChoice::Always,
        };
        Look {
            colour,
            ascii: self.ascii || !has_utf8_locale(),
        }
    }
}

/// A variable that is set and not empty.
fn variable(name: &str) -> Option<String> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(|value| value.to_string_lossy().to_ascii_lowercase())
}

/// Windows sets no locale, and its terminals take Unicode.
fn has_utf8_locale() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable);
    locale.map_or(cfg!(windows), |locale| {
        locale.contains("utf-8") || locale.contains("utf8")
    })
}
