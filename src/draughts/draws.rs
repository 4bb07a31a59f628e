//! The draws that follow from the course of a game.

use std::cmp::Ordering;

use super::description::DrawnEnding;
use super::{DraughtsBoard, WideBitboard};
use crate::game::Draw;

/// No count is longer.
const MOST_PLIES: usize = 120;
/// No ending has more, unless a lone king faces them.
const MOST_PIECES: u32 = 7;

impl DraughtsBoard {
    /// The pieces that face a lone king, and that king. Of two lone kings, the mover's is first.
    #[inline(always)]
    fn hunt(&self) -> Option<(WideBitboard, WideBitboard)> {
        [(self.own, self.enemy), (self.enemy, self.own)]
            .into_iter()
            .find(|&(_, lone)| lone.len() == 1 && (lone & !self.kings).is_empty())
    }

    /// Whether any ending might hold.
    #[inline(always)]
    fn may_be_counted(&self) -> bool {
        !self.kings.is_empty() && (self.occupied().len() <= MOST_PIECES || self.hunt().is_some())
    }

    /// The fewest plies without progress that draw here. Counts that depend on where the pieces
    /// stand are left out.
    #[inline(always)]
    pub fn quiet_plies_to_draw(&self) -> usize {
        let mut moves = self.description().king_moves;
        if self.hunt().is_some() {
            for &(ending, allowed) in self.description().endings {
                if ending.depends_only_on_material() && ending.holds_on(self) {
                    moves = moves.min(allowed);
                }
            }
        }
        2 * usize::from(moves)
    }
}

impl DrawnEnding {
    const fn depends_only_on_material(self) -> bool {
        !matches!(
            self,
            Self::LoneKingOnTheLongDiagonal | Self::ThreeKingsWithTheLongDiagonal
        )
    }

    fn holds_on(self, board: &DraughtsBoard) -> bool {
        if let Self::KingsAmong(fewest, most) = self {
            let has_king = |pieces: WideBitboard| !(pieces & board.kings).is_empty();
            return (fewest..=most).contains(&board.occupied().len())
                && has_king(board.own)
                && has_king(board.enemy);
        }
        board.hunt().is_some_and(|(hunters, lone)| {
            let pieces = hunters.len();
            let kings = (hunters & board.kings).len();
            match self {
                Self::LoneKingAgainstUpToTwo => pieces <= 2 && kings > 0,
                Self::LoneKingAgainstThreePieces => pieces == 3 && kings > 0,
                Self::LoneKingAgainstKings => kings >= 3 && kings == pieces,
                Self::LoneKingOnTheLongDiagonal => {
                    pieces == 3
                        && kings > 0
                        && is_on_the_long_diagonal(lone)
                        && !is_on_the_long_diagonal(hunters)
                }
                _ => pieces == 3 && kings == 3,
            }
        })
    }

    /// Whether its count starts on a board where it holds.
    fn begins_on(self, board: &DraughtsBoard) -> bool {
        self != Self::ThreeKingsWithTheLongDiagonal
            || board
                .hunt()
                .is_some_and(|(hunters, _)| is_on_the_long_diagonal(hunters))
    }
}

/// For each of a rule set's endings, how many boards its count has run for. A man's step does not
/// restart these.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts([u8; 5]);

/// Some counts are less than others if none of them has run for longer.
impl PartialOrd for Counts {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut orders = self
            .0
            .iter()
            .zip(&other.0)
            .map(|(own, other)| own.cmp(other));
        orders.try_fold(Ordering::Equal, |all, order| {
            (all.is_eq() || order != all.reverse()).then(|| all.then(order))
        })
    }
}

impl Counts {
    /// Those on the last of a game's boards.
    pub fn of(boards: &[DraughtsBoard]) -> Self {
        let recent = boards.iter().rev().take(MOST_PLIES + 1);
        let run = recent.take_while(|board| board.may_be_counted()).count();
        let mut counts = Self::default();
        let mut earlier = None;
        for board in &boards[boards.len() - run..] {
            counts = counts.after(earlier.replace(board).unwrap_or(board), board);
        }
        counts
    }

    /// Those after a move from one board to the next.
    #[inline(always)]
    pub fn after(self, earlier: &DraughtsBoard, board: &DraughtsBoard) -> Self {
        if board.may_be_counted() {
            self.advanced(earlier, board)
        } else {
            Self::default()
        }
    }

    fn advanced(mut self, earlier: &DraughtsBoard, board: &DraughtsBoard) -> Self {
        let material = |board: &DraughtsBoard| (board.occupied().len(), board.kings.len());
        for (count, &(ending, _)) in self.0.iter_mut().zip(board.description().endings) {
            let restarts = matches!(ending, DrawnEnding::KingsAmong(..))
                && material(earlier) != material(board);
            *count = match *count {
                _ if !ending.holds_on(board) => 0,
                1.. if !restarts => count.saturating_add(1),
                _ => ending.begins_on(board).into(),
            };
        }
        self
    }

    /// The plies that are left under each count that runs, and the moves that it allows in all.
    fn left(self, board: &DraughtsBoard) -> impl Iterator<Item = (usize, u8)> {
        let counts = self.0.into_iter().zip(board.description().endings);
        counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, &(_, moves))| {
                (
                    (2 * usize::from(moves) + 1).saturating_sub(count.into()),
                    moves,
                )
            })
    }

    /// The plies until the first of them draws the game, if any runs.
    #[inline(always)]
    pub fn plies_left(self, board: &DraughtsBoard) -> Option<usize> {
        if self == Self::default() {
            return None;
        }
        self.left(board).map(|(plies, _)| plies).min()
    }

    /// For so many plies no count can draw the game, however it goes on.
    pub fn free_plies(self, board: &DraughtsBoard) -> usize {
        let whole = board
            .description()
            .endings
            .iter()
            .map(|&(_, moves)| 2 * usize::from(moves));
        whole
            .chain(self.plies_left(board))
            .min()
            .unwrap_or(usize::MAX)
    }
}

fn is_on_the_long_diagonal(pieces: WideBitboard) -> bool {
    !(pieces & WideBitboard::LONG_DIAGONAL).is_empty()
}

/// The draw that has come about on the last of a game's boards.
pub fn draw(boards: &[DraughtsBoard]) -> Option<Draw> {
    let boards = &boards[boards.len().saturating_sub(MOST_PLIES + 1)..];
    let (current, earlier) = boards.split_last()?;
    let rules = current.description();
    let quiet_run = earlier
        .iter()
        .rev()
        .take_while(|board| !current.has_progressed_from(board));
    if 1 + quiet_run.clone().filter(|board| *board == current).count() >= rules.repetitions {
        return Some(if rules.repetitions == 3 {
            Draw::Threefold
        } else {
            Draw::Fourfold
        });
    }
    let quiet_plies_left = (2 * usize::from(rules.king_moves)).saturating_sub(quiet_run.count());
    Counts::of(boards)
        .left(current)
        .chain([(quiet_plies_left, rules.king_moves)])
        .find(|&(plies, _)| plies == 0)
        .map(|(_, moves)| Draw::MoveRule(moves))
}
