//! Board positions as typed: letters for the file, then digits for the rank.

use crate::text::Escaped;

/// A well-formed name of a square, which may lie off the board. Both parts count from zero, and
/// stop far outside any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: u8,
    pub rank: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("Board position '{}' contains invalid character '{}'", Escaped(.0), Escaped(.1))]
    InvalidCharacter(String, char),
    #[error("Board position '{0}' must specify file")]
    NoFile(String),
    #[error("Board position '{0}' must specify rank")]
    NoRank(String),
    #[error("Rank cannot be zero: '{0}'")]
    RankZero(String),
}

impl Position {
    pub fn parse(typed: &str) -> Result<Self, PositionError> {
        let (letters, rest) =
            typed.split_at(typed.bytes().take_while(u8::is_ascii_alphabetic).count());
        let (digits, extra) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if let Some(invalid) = extra.chars().next() {
            return Err(PositionError::InvalidCharacter(typed.to_owned(), invalid));
        }
        let file = match letters.as_bytes() {
            [] => return Err(PositionError::NoFile(typed.to_owned())),
            _ if digits.is_empty() => return Err(PositionError::NoRank(typed.to_owned())),
            [letter] => letter.to_ascii_lowercase() - b'a',
            _ => u8::MAX,
        };
        let rank = digits.parse().unwrap_or(u8::MAX).checked_sub(1);
        let rank = rank.ok_or_else(|| PositionError::RankZero(typed.to_owned()))?;
        Ok(Self { file, rank })
    }

    /// All of a line's positions, or an error for each bad token.
    pub fn parse_all(tokens: &[&str]) -> Result<Vec<Self>, Vec<PositionError>> {
        let parsed = || tokens.iter().map(|token| Self::parse(token));
        parsed()
            .collect::<Result<_, _>>()
            .map_err(|_| parsed().filter_map(Result::err).collect())
    }
}
