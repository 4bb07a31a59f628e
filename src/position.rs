//! Board positions as typed: letters for the file, then digits for the rank.

use crate::game::Square;
use crate::text::Escaped;

/// A well-formed name of a square, which may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    pub typed: &'a str,
    pub square: Option<Square>,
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

impl<'a> Position<'a> {
    pub fn parse(typed: &'a str) -> Result<Self, PositionError> {
        let (file, rest) =
            typed.split_at(typed.bytes().take_while(u8::is_ascii_alphabetic).count());
        let (rank, extra) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if let Some(invalid) = extra.chars().next() {
            return Err(PositionError::InvalidCharacter(typed.to_owned(), invalid));
        }
        let square = match (file.as_bytes(), rank.trim_start_matches('0').as_bytes()) {
            ([], _) => return Err(PositionError::NoFile(typed.to_owned())),
            _ if rank.is_empty() => return Err(PositionError::NoRank(typed.to_owned())),
            (_, []) => return Err(PositionError::RankZero(typed.to_owned())),
            ([file], [rank]) => Square::new(file.to_ascii_lowercase() - b'a', rank - b'1'),
            _ => None,
        };
        Ok(Self { typed, square })
    }

    /// All of a line's positions, or an error for each bad token.
    pub fn parse_all(tokens: &[&'a str]) -> Result<Vec<Self>, Vec<PositionError>> {
        let parsed = || tokens.iter().map(|token| Self::parse(token));
        parsed()
            .collect::<Result<_, _>>()
            .map_err(|_| parsed().filter_map(Result::err).collect())
    }

    /// The square that a token names, if it is well formed and on the board.
    pub fn square_of(token: &str) -> Option<Square> {
        Position::parse(token).ok()?.square
    }
}
