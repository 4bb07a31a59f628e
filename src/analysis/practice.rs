//! Won endings to practise, with the computer to defend them.

use std::ops::RangeInclusive;

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use crate::checkers::CheckersBoard;
use crate::draughts::{Description, DraughtsBoard};
use crate::engine::endgames::{
    Force, Material, Patience, QUICK_BYTES, TableBoard, TableError, TableFolder, Tables, Verdict,
    file_len, random_board,
};
use crate::engine::{Limits, Request, Searchable};
use crate::game::Rules;
use crate::history::History;
use crate::text;

/// A table of up to so many pieces is built without asking, if it is quick to build.
const QUICK_PIECES: u8 = 5;
const MOST_TRIES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    Random(Difficulty),
    Classic(Ending),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    #[default]
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    TwoKings,
    ThreeKings,
    First,
    Second,
    Fourth,
    Trap,
    LongDiagonal,
    FourKings,
}

#[derive(Debug, thiserror::Error)]
pub enum PracticeError {
    #[error("no ending of that difficulty was found")]
    NoneFound,
    #[error("{} rules have no such ending; choose {}", .0.name(), Exercise::names_under(*.0))]
    OtherRules(Rules),
    #[error(transparent)]
    Tables(#[from] TableError),
}

/// An exercise's board, and lines that say what the task is.
pub struct PosedEnding {
    pub board: History,
    pub introduction: Vec<String>,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Flying kings win sooner, or not at all.
    const fn plies(self, rules: Rules) -> RangeInclusive<u16> {
        match (self, do_kings_fly(rules)) {
            (Self::Easy, false) => 5..=15,
            (Self::Medium, false) | (Self::Hard, true) => 17..=39,
            (Self::Hard, false) => 41..=79,
            (Self::Easy, true) => 5..=7,
            (Self::Medium, true) => 9..=15,
        }
    }
}

const fn do_kings_fly(rules: Rules) -> bool {
    rules.is_described() && Description::of(rules).kings_fly
}

impl Ending {
    pub const ALL: [Self; 8] = [
        Self::TwoKings,
        Self::ThreeKings,
        Self::First,
        Self::Second,
        Self::Fourth,
        Self::Trap,
        Self::LongDiagonal,
        Self::FourKings,
    ];

    const fn word_and_summary(self) -> (&'static str, &'static str) {
        match self {
            Self::TwoKings => ("two-kings", "Two kings against one"),
            Self::ThreeKings => ("three-kings", "Three kings against two"),
            Self::First => (
                "first",
                "First Position: two kings against a king and a man",
            ),
            Self::Second => ("second", "Second Position: a king and two men a side"),
            Self::Fourth => ("fourth", "Fourth Position: four pieces against three"),
            Self::Trap => ("trap", "Two flying kings trap one"),
            Self::LongDiagonal => (
                "long-diagonal",
                "Three kings with the long diagonal against one",
            ),
            Self::FourKings => ("four-kings", "Four flying kings against one"),
        }
    }

    const fn exists_under(self, rules: Rules) -> bool {
        let kings_fly = do_kings_fly(rules);
        match self {
            Self::TwoKings | Self::ThreeKings => !kings_fly,
            Self::First | Self::Second | Self::Fourth => !rules.is_described(),
            Self::Trap | Self::FourKings => kings_fly,
            // On a larger board, three kings only draw.
            Self::LongDiagonal => kings_fly && rules.geometry().size == 8,
        }
    }

    /// Its board in English checkers.
    const fn english_fen(self) -> Option<&'static str> {
        Some(match self {
            Self::TwoKings => "B:WK32:BK10,K11",
            Self::ThreeKings => "B:WK1,K32:BK14,K15,K18",
            Self::First => "W:WK19,K23:B12,K28",
            Self::Second => "W:W27,30,K32:B20,21,K25",
            Self::Fourth => "B:W30,K31,K32:BK20,21,K22,K23",
            Self::Trap | Self::LongDiagonal | Self::FourKings => return None,
        })
    }

    /// Its board elsewhere. The Russian board is the middle of every other, so its squares serve for all.
    fn foreign_board(self, rules: Rules) -> Option<DraughtsBoard> {
        let fen = match self {
            Self::TwoKings => "W:WKd4,Ke3:BKb8",
            Self::ThreeKings => "W:WKd4,Kf4,Ke5:BKg1,Kb8",
            Self::LongDiagonal => "W:WKd4,Kc1,Kh4:BKb8",
            Self::FourKings => "W:WKc1,Ke1,Kg1,Kh4:BKg7",
            Self::First | Self::Second | Self::Fourth | Self::Trap => return None,
        };
        let (board, _) = DraughtsBoard::from_fen(fen, Rules::Russian).ok()?;
        Some(DraughtsBoard::of_pieces(board.pieces(), rules))
    }
}

impl Exercise {
    pub fn all() -> impl Iterator<Item = Self> {
        Difficulty::ALL
            .map(Self::Random)
            .into_iter()
            .chain(Ending::ALL.map(Self::Classic))
    }

    pub fn under(rules: Rules) -> impl Iterator<Item = Self> {
        Self::all().filter(move |exercise| exercise.check(rules).is_ok())
    }

    fn names_under(rules: Rules) -> String {
        let names: Vec<_> = Self::under(rules).map(Self::word).collect();
        text::list(&names, "or")
    }

    pub const fn check(self, rules: Rules) -> Result<(), PracticeError> {
        match self {
            Self::Classic(ending) if !ending.exists_under(rules) => {
                Err(PracticeError::OtherRules(rules))
            }
            _ => Ok(()),
        }
    }

    /// What it is under some rules.
    pub fn summary(self, rules: Rules) -> String {
        match self {
            Self::Random(difficulty) => {
                let (least, most) = difficulty.plies(rules).into_inner();
                format!(
                    "A win in {} to {} moves",
                    least.div_ceil(2),
                    most.div_ceil(2)
                )
            }
            Self::Classic(ending) => ending.word_and_summary().1.to_owned(),
        }
    }

    pub const fn word(self) -> &'static str {
        match self {
            Self::Random(Difficulty::Easy) => "easy",
            Self::Random(Difficulty::Medium) => "medium",
            Self::Random(Difficulty::Hard) => "hard",
            Self::Classic(ending) => ending.word_and_summary().0,
        }
    }

    /// The sides have the colours of the rules that the player knows. This may build tables, and so take seconds.
    pub fn set_up(
        self,
        folder: &TableFolder,
        rules: Rules,
        known: Rules,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> Result<PosedEnding, PracticeError> {
        let ending = match self {
            Self::Classic(ending) => Some(ending),
            Self::Random(_) => None,
        };
        let (mut history, task) = if rules.is_described() {
            let board = ending.and_then(|ending| ending.foreign_board(rules));
            let board = board.or_else(|| self.random_win(folder, rules, rng, stop));
            let board = board.ok_or(PracticeError::NoneFound)?;
            (History::Draughts(vec![board]), task(&board, folder, stop)?)
        } else {
            let read = ending
                .and_then(|ending| CheckersBoard::from_fen(ending.english_fen()?, rules).ok());
            let board = read
                .map(|read| read.0)
                .or_else(|| self.random_win(folder, rules, rng, stop));
            let board = board.ok_or(PracticeError::NoneFound)?;
            (History::Checkers(vec![board]), task(&board, folder, stop)?)
        };
        history.take_colours_of(known);
        let player = history.board().variant().colour(history.board().turn());
        let title = ending
            .and_then(|ending| ending.word_and_summary().1.split(':').next())
            .unwrap_or("A won ending");
        let (goal, caveat) = task;
        let first = format!("{title}: you are {player}, and can {goal}.");
        Ok(PosedEnding {
            board: history,
            introduction: std::iter::once(first).chain(caveat).collect(),
        })
    }

    /// The first side wins in time, but can go wrong on its very first move.
    fn random_win<B: Searchable>(
        self,
        folder: &TableFolder,
        rules: Rules,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> Option<B> {
        let kings = |kings| Force { men: 0, kings };
        let (materials, plies) = match self {
            Self::Random(difficulty) => {
                let mut materials = Material::up_to(4);
                materials
                    .retain(|material| material.own.pieces() == 2 && material.enemy.pieces() == 2);
                (materials, difficulty.plies(rules))
            }
            Self::Classic(_) => (
                vec![Material {
                    own: kings(2),
                    enemy: kings(1),
                }],
                5..=9,
            ),
        };
        // The last can turn into all the others.
        let richest: B = random_board(*materials.last()?, rules, rng);
        let tables = folder.for_search(&richest, Patience::Unlimited, stop)?;
        let boards = std::iter::repeat_with(|| {
            random_board::<B>(materials[rng.usize(..materials.len())], rules, rng)
        });
        let is_fit = |board: &B| {
            matches!(tables.probe(board), Some(Verdict::Win(length)) if plies.contains(&length))
                && !board.must_jump()
                && tables
                    .judge_moves(board)
                    .is_some_and(|moves| moves.iter().any(|&(_, verdict)| verdict <= Verdict::Draw))
                && proven_verdict(board, tables) == tables.probe(board)
        };
        boards.take(MOST_TRIES).find(is_fit)
    }
}

/// Under the draw rules, in a game that starts on this board.
fn proven_verdict<B: Searchable>(board: &B, tables: &Tables) -> Option<Verdict> {
    let request = Request {
        endgames: Some(tables),
        ..Request::new(std::slice::from_ref(board), Limits::default())
    };
    request.perfect_play()?.score.proof()
}

/// What the mover can do, and what the defence lacks, if anything.
fn task<B: Searchable>(
    board: &B,
    folder: &TableFolder,
    stop: &AtomicBool,
) -> Result<(String, Option<String>), PracticeError> {
    let rules = board.rules();
    let tables = folder
        .for_search(board, Patience::Unlimited, stop)
        .ok_or(PracticeError::NoneFound)?;
    let material = Material::of(&board.pieces());
    let pieces = material.pieces();
    if pieces <= QUICK_PIECES && file_len(material, rules) <= QUICK_BYTES {
        tables.build(material, &|_| ())?;
    }
    let caveat = if let Some(Verdict::Win(plies)) = tables.probe(board) {
        let moves = text::count(usize::from(plies).div_ceil(2), "move");
        return Ok((format!("win in {moves} against a perfect defence"), None));
    } else if board.prospect(tables).is_some() {
        "The coach knows which moves keep the win. The defence relies on search.".to_owned()
    } else {
        let flag = if rules.is_described() {
            format!(" --rules {}", rules.name())
        } else {
            String::new()
        };
        let built = format!("`checkers endgames build --pieces {pieces}{flag}` has run");
        let remedy = if pieces <= rules.most_table_pieces() {
            built
        } else if tables.results().is_some() {
            format!("pieces come off or {built}")
        } else {
            "pieces come off".to_owned()
        };
        format!("Until {remedy}, the defence and the coach rely on search, not on proof.")
    };
    Ok(("win".to_owned(), Some(caveat)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_classic_ending_of_another_country_is_won_within_its_counts() {
        let path = tempfile::tempdir().unwrap();
        let folder = TableFolder::new(path.path().to_owned(), 1);
        let mut rng = Rng::with_seed(1);
        let mut proven = 0;
        for rules in Rules::described() {
            for exercise in Exercise::under(rules).skip(Difficulty::ALL.len()) {
                // On 10 by 10 this table is built only on request.
                if (rules, exercise) == (Rules::International, Exercise::Classic(Ending::FourKings))
                {
                    continue;
                }
                let posed =
                    exercise.set_up(&folder, rules, rules, &mut rng, &AtomicBool::new(false));
                let History::Draughts(boards) = posed.unwrap().board else {
                    panic!()
                };
                let tables = folder
                    .for_search(&boards[0], Patience::Unlimited, &AtomicBool::new(false))
                    .unwrap();
                let verdict = proven_verdict(&boards[0], tables);
                assert!(
                    matches!(verdict, Some(Verdict::Win(3..))),
                    "{rules:?} {exercise:?}"
                );
                assert_eq!(verdict, tables.probe(&boards[0]), "{rules:?} {exercise:?}");
                proven += 1;
            }
        }
        assert_eq!(proven, 1 + 5 * 3 + 2);
    }
}
