//! Decides, once, whether to colour and whether to keep to ASCII.

use std::io;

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
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        Look {
            colour,
            ascii: self.ascii || !supports_unicode::supports_unicode(),
        }
    }
}
