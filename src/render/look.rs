//! What the output can show.

use crate::play::Palette;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
    pub palette: Palette,
    /// Whether a person is looking at a terminal. What a pipe gets is fixed, its drawings too.
    pub is_live: bool,
}

impl Look {
    /// With the palette that a person has chosen, or without colour.
    pub fn in_palette(self, palette: Option<Palette>) -> Self {
        if self.is_live {
            Self {
                colour: palette.is_some(),
                palette: palette.unwrap_or_default(),
                ..self
            }
        } else {
            self
        }
    }
}
