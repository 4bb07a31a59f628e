//! Where each board lies in its table.
//!
//! Only boards with the first side to move are stored; the rest are turned round. A table has
//! one half for each side's turn, a half has one block for each placement of the men, and a block
//! has one entry for each placement of the kings. Blocks in which men would overlap stay unused.

use super::board::{CellSet, Grid, Pieces, TableBoard};
use super::material::{MAX_PIECES, Material};
use crate::game::Rules;

const MOST_CELLS: usize = 50;

const BINOMIALS: [[u32; 8]; MOST_CELLS + 1] = {
    let mut table = [[0; 8]; MOST_CELLS + 1];
    let mut n = 0;
    while n <= MOST_CELLS {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= MAX_PIECES as usize {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

#[inline(always)]
pub fn choose(n: u8, k: u8) -> usize {
    BINOMIALS[usize::from(n)][usize::from(k) % 8] as usize
}

/// The place of `set` among the [`subsets`] of `free` that have its size.
#[inline(always)]
pub fn rank(set: CellSet, free: CellSet) -> usize {
    let mut rank = 0;
    let mut nth = 0;
    for cell in set.cells() {
        nth += 1;
        rank += choose((free & CellSet(cell.0 - 1)).len(), nth);
    }
    rank
}

/// Every set of `size` of the `free` cells, in ascending order of their bits.
#[inline(always)]
pub fn subsets(size: u8, free: CellSet) -> impl Iterator<Item = CellSet> {
    let lowest_free = move |count: u8| free.cells().take(count.into()).collect::<CellSet>();
    std::iter::successors(Some(lowest_free(size)), move |&set| {
        let carried = CellSet((set | !free).0.checked_add(set.cells().next()?.0)?) & free;
        Some(carried | lowest_free(size - carried.len()))
    })
}

/// The men of the first side, which is to move, and of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Men(CellSet, CellSet);

impl Men {
    #[inline(always)]
    pub fn all(self) -> CellSet {
        self.0 | self.1
    }

    /// The same men once the turn has passed, and the board is turned round.
    pub fn swapped<B: TableBoard>(self) -> Self {
        Self(B::turned_set(self.1), B::turned_set(self.0))
    }

    /// How many ranks the men have advanced in all. Every move of a man adds one.
    pub fn advancement<B: TableBoard>(self) -> usize {
        B::rank_sum(self.0) + B::rank_sum(B::turned_set(self.1))
    }
}

/// The layout of the half of a table that holds one material balance.
#[derive(Clone, Copy, Debug)]
pub struct Half {
    material: Material,
    rules: Rules,
    grid: Grid,
    start: usize,
    enemy_men_ways: usize,
    enemy_king_ways: usize,
    block_len: usize,
}

impl Half {
    #[inline(always)]
    pub fn of(material: Material, rules: Rules) -> Self {
        let grid = Grid::of(rules);
        let free = grid.cells.len() - material.men();
        let enemy_king_ways = choose(free - material.own.kings, material.enemy.kings);
        let first = Self {
            material,
            rules,
            grid,
            start: 0,
            enemy_men_ways: choose(grid.for_men[1].len(), material.enemy.men),
            enemy_king_ways,
            block_len: choose(free, material.own.kings) * enemy_king_ways,
        };
        // The two halves of a table are equally long.
        Self {
            start: if material == material.leader() {
                0
            } else {
                first.len()
            },
            ..first
        }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        choose(self.grid.for_men[0].len(), self.material.own.men)
            * self.enemy_men_ways
            * self.block_len
    }

    /// The number of entries in the whole table.
    pub fn table_len(&self) -> usize {
        if self.material == self.material.swapped() {
            self.len()
        } else {
            2 * self.len()
        }
    }

    pub const fn block_len(&self) -> usize {
        self.block_len
    }

    /// The entry of some pieces that have this material.
    #[inline(always)]
    pub fn index(&self, &Pieces { own, enemy, kings }: &Pieces) -> usize {
        let men = Men(own & !kings, enemy & !kings);
        self.block_start(men) + self.index_in_block(men, own & kings, enemy & kings)
    }

    #[inline(always)]
    pub fn block_start(&self, men: Men) -> usize {
        let own = rank(men.0, self.grid.for_men[0]);
        let enemy = rank(men.1, self.grid.for_men[1]);
        self.start + (own * self.enemy_men_ways + enemy) * self.block_len
    }

    #[inline(always)]
    pub fn index_in_block(&self, men: Men, own_kings: CellSet, enemy_kings: CellSet) -> usize {
        let free = self.grid.cells ^ men.all();
        rank(own_kings, free) * self.enemy_king_ways + rank(enemy_kings, free ^ own_kings)
    }

    /// The placements of the men: one for each block in use.
    pub fn blocks(&self) -> impl Iterator<Item = Men> + use<> {
        let Material { own, enemy } = self.material;
        let for_men = self.grid.for_men;
        subsets(own.men, for_men[0]).flat_map(move |own_men| {
            subsets(enemy.men, for_men[1] & !own_men).map(move |enemy_men| Men(own_men, enemy_men))
        })
    }

    /// Visits a block's boards, in the order of their entries.
    #[inline(always)]
    pub fn for_each_board<B: TableBoard>(&self, men: Men, mut visit: impl FnMut(B)) {
        let free = self.grid.cells ^ men.all();
        for own in subsets(self.material.own.kings, free) {
            for enemy in subsets(self.material.enemy.kings, free ^ own) {
                let pieces = Pieces {
                    own: men.0 | own,
                    enemy: men.1 | enemy,
                    kings: own | enemy,
                };
                visit(B::of_pieces(pieces, self.rules));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkers::CheckersBoard;
    use crate::draughts::DraughtsBoard;

    fn count_in_index_order<B: TableBoard>(rules: Rules, pieces: u8) -> usize {
        let mut boards = 0;
        for material in Material::up_to(pieces) {
            let half = Half::of(material, rules);
            for men in half.blocks() {
                let mut expected = half.block_start(men);
                half.for_each_board(men, |board: B| {
                    let pieces = board.pieces();
                    assert_eq!(
                        (Material::of(&pieces), half.index(&pieces)),
                        (material, expected)
                    );
                    expected += 1;
                    boards += 1;
                });
                assert!(expected <= half.table_len());
            }
        }
        boards
    }

    #[test]
    fn boards_come_in_index_order_and_number_as_published() {
        assert_eq!(
            count_in_index_order::<CheckersBoard>(Rules::Standard, 3),
            3488 + 2 * 98_016
        );
        assert_eq!(
            count_in_index_order::<DraughtsBoard>(Rules::Spanish, 3),
            3488 + 2 * 98_016
        );
        // Two kings, a king and a man either way round, and two men, who share 40 of their 45 cells.
        assert_eq!(
            count_in_index_order::<DraughtsBoard>(Rules::International, 2),
            50 * 49 + 2 * 45 * 49 + 45 * 45 - 40
        );
    }
}
