//! What the engine needs of a board, so that one search plays every kind of draughts.

mod english;
mod foreign;

use std::fmt::Debug;
use std::hash::Hash;

use arrayvec::ArrayVec;

use super::endgames::{Prospect, TableBoard, Tables, Verdict};
use super::network::Evaluable;
use crate::game::{self, Rules, Square};

/// The moves that a search considers. Only a board made for the purpose could have more.
pub type SearchMoves<M> = ArrayVec<M, 250>;

/// How many numbers [`Searchable::step_id`] has.
pub const STEP_IDS: usize = 512;

/// What a move takes.
#[derive(Clone, Copy)]
pub struct Captured {
    pub pieces: u32,
    pub kings: u32,
}

pub trait Searchable: TableBoard + Evaluable + Debug + Eq + Hash + 'static {
    type Move: Copy + Eq + Debug + Send + Sync;
    /// How far the endings that must be won in so many moves have run. Lesser ones leave more time.
    type Counts: Copy + Default + PartialOrd + Send;

    fn start(rules: Rules) -> Self;
    fn rules(&self) -> Rules;
    fn after(&self, played: Self::Move) -> Self;
    /// The same pieces with the other side to move.
    fn passed(&self) -> Self;
    #[cfg(test)]
    fn as_first_side(&self) -> Self;
    /// How many pieces the mover has, and the enemy.
    fn forces(&self) -> [u32; 2];
    fn salted_key(&self, salt: u64) -> u64;

    fn must_jump(&self) -> bool;
    fn has_move(&self) -> bool;
    fn for_each_jump(&self, visit: impl FnMut(Self::Move));
    fn for_each_step(&self, visit: impl FnMut(Self::Move));
    /// How many steps put their piece where it cannot be jumped.
    fn safe_steps(&self) -> u32;

    fn has_progressed_from(&self, earlier: &Self) -> bool;
    /// After so many plies without progress, a tournament game is drawn.
    fn quiet_plies_to_draw(&self) -> usize;
    fn counts_of(_boards: &[Self]) -> Self::Counts {
        Self::Counts::default()
    }
    #[inline(always)]
    fn counts_after(&self, _earlier: &Self, counts: Self::Counts) -> Self::Counts {
        counts
    }
    /// Until a count draws the game, if one runs.
    #[inline(always)]
    fn plies_left(&self, _counts: Self::Counts) -> Option<usize> {
        None
    }
    /// A win in so many plies or fewer meets no count, whether that runs already or begins on the way.
    #[inline(always)]
    fn plies_free_of_counts(&self, _counts: Self::Counts) -> usize {
        usize::MAX
    }
    /// A board that arises so many times draws a tournament game.
    fn repetitions_to_draw(&self) -> usize {
        3
    }
    /// As [`Tables::probe`], but any result tables count too.
    fn prospect(&self, tables: &Tables) -> Option<Prospect> {
        tables.probe(self).map(Verdict::prospect)
    }

    fn is_jump(played: Self::Move) -> bool;
    fn is_by_a_king(&self, played: Self::Move) -> bool;
    fn captured(&self, played: Self::Move) -> Captured;
    /// The same number for the same step on any board, below [`STEP_IDS`].
    fn step_id(&self, played: Self::Move) -> u16;
    fn ends(&self, played: Self::Move) -> [Square; 2];
    fn victims(&self, played: Self::Move) -> impl Iterator<Item = Square>;
    /// A legal move in the form that every game shares, and back.
    fn general(&self, played: Self::Move) -> game::Move;
    fn accept(&self, played: game::Move) -> Option<Self::Move>;

    /// Whether the enemy could jump, if it were the enemy's turn.
    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.passed().must_jump()
    }

    /// Fills a list in place, since it is too large to copy at every node.
    #[inline(always)]
    fn list_moves(&self, moves: &mut SearchMoves<Self::Move>) {
        if self.must_jump() {
            self.for_each_jump(
                #[inline(always)]
                |jump| _ = moves.try_push(jump),
            );
        } else {
            self.for_each_step(
                #[inline(always)]
                |step| _ = moves.try_push(step),
            );
        }
    }

    fn moves(&self) -> SearchMoves<Self::Move> {
        let mut moves = SearchMoves::new();
        self.list_moves(&mut moves);
        moves
    }

    /// Moves that follow one another from this board, in the form that every game shares.
    fn general_line(&self, line: &[Self::Move]) -> Vec<game::Move> {
        let mut board = *self;
        let step = |&played| {
            let general = board.general(played);
            board = board.after(played);
            general
        };
        line.iter().map(step).collect()
    }
}

/// Methods that a board has already, under the same name.
macro_rules! forward {
    ($($(#[$attribute:meta])* $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        $(#[$attribute])*
        #[inline(always)]
        fn $name(&self $(, $argument: $kind)*) -> $result {
            Self::$name(self $(, $argument)*)
        }
    )*};
}

/// All that both kinds of board do alike.
macro_rules! shared_methods {
    () => {
        super::forward! {
            rules() -> Rules;
            after(played: Self::Move) -> Self;
            passed() -> Self;
            #[cfg(test)]
            as_first_side() -> Self;
            must_jump() -> bool;
            has_move() -> bool;
            for_each_jump(visit: impl FnMut(Self::Move)) -> ();
            for_each_step(visit: impl FnMut(Self::Move)) -> ();
            safe_steps() -> u32;
            has_progressed_from(earlier: &Self) -> bool;
            accept(played: game::Move) -> Option<Self::Move>;
        }

        fn start(rules: Rules) -> Self {
            Self::start(rules)
        }

        #[inline(always)]
        fn forces(&self) -> [u32; 2] {
            [self.own().len(), self.enemy().len()]
        }

        #[inline(always)]
        fn is_jump(played: Self::Move) -> bool {
            played.is_jump()
        }

        #[inline(always)]
        fn is_by_a_king(&self, played: Self::Move) -> bool {
            self.kings().contains(played.from())
        }

        #[inline(always)]
        fn captured(&self, played: Self::Move) -> Captured {
            Captured {
                pieces: played.captured().len(),
                kings: (played.captured() & self.kings()).len(),
            }
        }
    };
}

use {forward, shared_methods};
