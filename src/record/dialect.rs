//! What a game's `GameType` and `Variant` tags say: which game it is, and how its squares and its
//! players are named.

use super::error::Fault;
use super::item::{Entry, Item, MoveText, moves_of};
use super::{Cause, RawGame};
use crate::game::{Corner, Geometry, InPlay, Kind, Rules, Square, Variant};
use crate::text::excerpt;
use crate::trail::Trail;

const CHESS_NAMES: [&str; 4] = ["standard", "chess", "normal", "from position"];
/// A variant's name with one of these is ours, unless it has one of the others too.
const CHECKERS_WORDS: &str = "checkers draughts english american british";
const FOREIGN_WORDS: &str = "international polish russian brazilian pool italian spanish portuguese czech german \
    frisian frysk turkish canadian thai jamaican spantsiretti dameo breakthrough antidraughts anticheckers \
    giveaway suicide losing poddavki 10x10 12x12";

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

fn has_word(name: &str, among: &str) -> bool {
    words(name).any(|word| {
        among
            .split_whitespace()
            .any(|known| known.eq_ignore_ascii_case(word))
    })
}

/// The `Variant` tag of a game that is read as checkers, if that name says neither so nor otherwise.
pub fn unknown_variant(game: &RawGame) -> Option<(u64, &str)> {
    let is_known =
        |name| has_word(name, CHECKERS_WORDS) || has_word(name, "standard normal position");
    game.tag("Variant")
        .filter(|&(_, name)| game.tags.get("GameType").is_none() && !is_known(name))
}

/// Which game it is, if its own text tells.
pub fn evident_kind(game: &RawGame) -> Option<Kind> {
    let is_chess = if let Some(value) = game.tags.get("GameType") {
        value.split(',').next().map(str::trim) == Some("0")
    } else if game
        .tags
        .get("Variant")
        .is_some_and(|name| has_word(name, CHECKERS_WORDS) || has_word(name, FOREIGN_WORDS))
    {
        false
    } else if let Some((_, fen)) = game.fen() {
        fen.contains('/')
    } else {
        // `c3-d4` is the rare checkers move in letters.
        let (_, first) = moves_of(&game.items).next()?;
        !first.starts_with(|first: char| first.is_ascii_digit())
            && Trail::start(Variant::checkers(Rules::Standard))
                .board()
                .read_recorded(first)
                .is_err()
    };
    Some(if is_chess {
        Kind::Chess
    } else {
        Kind::Checkers
    })
}

/// How a file of checkers differs from the usual `21,B,8,8,N1,0`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    is_white_first: bool,
    /// Whether the board is the mirror image of ours.
    is_mirrored: bool,
    /// Where 1 is, as the first mover sees the board, and where `a1` is.
    numbers_from: Corner,
    letters_from: Corner,
}

const CORNERS: [Corner; 4] = [
    Corner {
        is_far: false,
        is_right: false,
    },
    Corner {
        is_far: false,
        is_right: true,
    },
    Corner {
        is_far: true,
        is_right: false,
    },
    Corner {
        is_far: true,
        is_right: true,
    },
];

impl Dialect {
    const USUAL: Self = Self {
        is_white_first: false,
        is_mirrored: false,
        numbers_from: CORNERS[1],
        letters_from: CORNERS[0],
    };

    /// Refuses a game that is not one of ours.
    pub fn of(game: &RawGame, kind: Kind) -> Result<Self, Fault> {
        match (kind, game.tag("GameType"), game.tag("Variant")) {
            (Kind::Chess, _, Some((line, name)))
                if !CHESS_NAMES
                    .iter()
                    .any(|known| name.eq_ignore_ascii_case(known)) =>
            {
                Err((line, Cause::ChessVariant(excerpt(name))))
            }
            (Kind::Checkers, Some((line, value)), _) => {
                Self::of_game_type(game, value).map_err(|cause| (line, cause))
            }
            (Kind::Checkers, None, Some((line, name))) if has_word(name, FOREIGN_WORDS) => {
                Err((line, Cause::DraughtsVariant(excerpt(name))))
            }
            _ => Ok(Self::USUAL),
        }
    }

    fn of_game_type(game: &RawGame, value: &str) -> Result<Self, Cause> {
        let mut fields = value.split(',').map(str::trim);
        if fields.next() != Some("21") {
            return Err(Cause::GameType(excerpt(value)));
        }
        let [colour, width, height, notation, mirroring] =
            [(); 5].map(|()| fields.next().filter(|field| !field.is_empty()));
        if [width, height]
            .into_iter()
            .flatten()
            .any(|size| size != "8")
        {
            return Err(Cause::BoardSize(excerpt(value)));
        }
        let is_white_first = colour.is_some_and(|colour| colour.eq_ignore_ascii_case("W"));
        let mut dialect = Self {
            is_white_first,
            is_mirrored: mirroring == Some("1"),
            ..Self::USUAL
        };
        match *notation.unwrap_or_default().as_bytes() {
            [b'N' | b'n', corner @ b'0'..=b'3'] => {
                dialect.numbers_from = CORNERS[usize::from(corner - b'0')];
            }
            [_, corner @ b'0'..=b'3'] => {
                dialect.letters_from = CORNERS[usize::from(corner - b'0')];
                // Beside moves in letters, a FEN's numbers give White the high ones, as ever.
                if is_white_first
                    && !moves_of(&game.items).any(|(_, text)| text.starts_with(char::is_numeric))
                {
                    dialect.numbers_from = CORNERS[2];
                }
            }
            _ => {}
        }
        Ok(dialect)
    }

    /// A fault in a translated game, with a word on its squares if they are not the file's.
    pub fn own_up(self, (line, cause): Fault) -> Fault {
        let has_our_squares = Self {
            is_white_first: false,
            ..self
        } == Self::USUAL;
        match cause {
            Cause::Illegal(..) if !has_our_squares => (
                line,
                Cause::Hinted(
                    Box::new(cause),
                    "Squares are named here as in GameType 21,B,8,8,N1,0.",
                ),
            ),
            _ => (line, cause),
        }
    }

    /// Rewrites a game in the usual terms.
    pub fn translate(self, game: &mut RawGame) {
        // One site calls the players by their order of play.
        for (theirs, ours) in [("P1", "Black"), ("P2", "White")] {
            if let Some(name) = game.tags.get(theirs).map(str::to_owned)
                && game.evident_kind == Some(Kind::Checkers)
                && game.tags.get(ours).is_none()
                && !self.is_white_first
            {
                game.tags.set(ours, name);
            }
        }
        if self == Self::USUAL {
            return;
        }
        self.translate_moves(&mut game.items);
        game.setup = game.fen().map(|(line, fen)| (line, self.fen(fen)));
        for (name, _) in game.tags.0.iter_mut().filter(|_| self.is_white_first) {
            let colour = name.get(..5).map(str::to_ascii_lowercase);
            match colour.as_deref() {
                Some("white") => name.replace_range(..5, "Black"),
                Some("black") => name.replace_range(..5, "White"),
                _ => {}
            }
        }
    }

    fn translate_moves(self, items: &mut [Entry]) {
        for (_, item) in items {
            match item {
                Item::Move(text) => {
                    let ours = text.split_inclusive(['-', 'x', ':']).map(|part| {
                        let square = part.trim_end_matches(['-', 'x', ':']);
                        self.square(square) + &part[square.len()..]
                    });
                    *text = MoveText::from(&ours.collect::<String>()).unwrap_or(*text);
                }
                Item::Variation(items) => self.translate_moves(items),
                Item::Doubt(doubt) => self.translate_moves(&mut doubt.items),
                Item::Remark(_) | Item::Setup(_) | Item::Garbled(_) => {}
            }
        }
    }

    /// Anything that is not a square stays as it is, to be refused in the file's own words.
    fn square(self, name: &str) -> String {
        let geometry = Geometry {
            size: 8,
            is_a1_dark: !self.is_mirrored,
            in_play: InPlay::Dark(self.numbers_from),
        };
        let ours =
            |square: Square| geometry.seen_from(CORNERS[usize::from(self.is_mirrored)], square);
        let numbered = name
            .parse()
            .ok()
            .and_then(|number| Geometry::CHECKERS.number(ours(geometry.numbered(number)?)));
        let lettered = || {
            geometry
                .named(name)
                .map(|square| ours(geometry.seen_from(self.letters_from, square)).to_string())
        };
        numbered
            .map(|number| number.to_string())
            .or_else(lettered)
            .unwrap_or_else(|| name.to_owned())
    }

    fn fen(self, fen: &str) -> String {
        let field = |field: &str| {
            let (side, list) = field.split_at_checked(1).unwrap_or_default();
            let side = match side {
                "W" if self.is_white_first => "B",
                "B" if self.is_white_first => "W",
                other => other,
            };
            let pieces = list.split(',').flat_map(|item| {
                let (crown, squares) = item.split_at(usize::from(item.starts_with('K')));
                let range = squares
                    .split_once('-')
                    .and_then(|(low, high)| Some(low.parse::<u8>().ok()?..=high.parse().ok()?));
                let names = range.map_or_else(
                    || vec![squares.to_owned()],
                    |range| range.map(|number| number.to_string()).collect(),
                );
                names
                    .into_iter()
                    .map(move |name| crown.to_owned() + &self.square(&name))
            });
            side.to_owned() + &pieces.take(MOST_PIECES).collect::<Vec<_>>().join(",")
        };
        let tidy = fen
            .split_whitespace()
            .collect::<String>()
            .to_ascii_uppercase();
        tidy.trim_end_matches('.')
            .split(':')
            .take(MOST_PIECES)
            .map(field)
            .collect::<Vec<_>>()
            .join(":")
    }
}

/// Enough for a list that is too long to be refused still.
const MOST_PIECES: usize = 64;
