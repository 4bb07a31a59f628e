//! Decides, once, whether to colour and whether to keep to ASCII.

use std::env;
use std::io::{self, IsTerminal};

use anstream::AutoStream;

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
            // The crate takes any value as a yes, and that would put colours into a pipe.
            ColorChoice::Auto
                if env::var_os("CLICOLOR_FORCE").is_some_and(|force| force == "0")
                    && !io::stdout().is_terminal() =>
            {
                false
            }
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        // Making the stream turns on a Windows console's escape codes, if it has any.
        let has_escape_codes =
            AutoStream::always(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi;
        Look {
            colour: colour && has_escape_codes,
            ascii: self.ascii || !supports_unicode::supports_unicode(),
            is_live: has_escape_codes
                && io::stdin().is_terminal()
                && io::stdout().is_terminal()
                && env::var_os("TERM").is_none_or(|term| term != "dumb"),
            ..Look::default()
        }
    }
}
