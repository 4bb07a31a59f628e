//! What each round of training does. Early rounds are quick, since early weights are soon outdated.

use crate::engine::network::Family;

pub struct Plan {
    pub games: usize,
    pub nodes: u64,
    /// How many endings follow a game, on average.
    pub endings: f64,
    /// How many samples come from drills in the tables.
    pub table_sampler: usize,
    /// How many rounds' games are fitted, this one's included.
    pub window: u32,
    pub samples: usize,
    pub rate: f32,
}

impl Plan {
    /// From this round on, English games and drills know the result tables.
    pub const FIRST_WITH_RESULTS: u32 = 15;

    /// How many rounds a whole run has.
    pub const fn rounds(family: Family) -> u32 {
        match family {
            Family::English | Family::International => 19,
            _ => 6,
        }
    }

    pub const fn of(family: Family, round: u32) -> Self {
        let (games, nodes, window, millions, rate) = match family {
            Family::English => match round {
                0..=3 => (10_000, 400, 2, 6, 0.004),
                4..=7 => (30_000, 800, 3, 25, 0.003),
                8..=10 => (60_000, 1500, round - 5, 60, 0.002),
                11 => (60_000, 1500, 6, 200, 0.002),
                12 => (200_000, 600, 1, 100, 0.002),
                13 => (150_000, 600, 2, 100, 0.002),
                14 => (200_000, 600, 3, 400, 0.002),
                15 => (230_000, 400, 1, 300, 0.001),
                16 => (230_000, 400, 2, 120, 0.0006),
                17.. => (230_000, 400, 3, 400, 0.0009),
            },
            _ => match round {
                0..=2 => (3000, 200, 2, 2, 0.004),
                3..=5 => (10_000, 300, round - 1, 8, 0.003),
                6..=7 => (25_000, 400, 4, 25, 0.003),
                8..=10 => (50_000, 500, round - 4, 60, 0.002),
                11..=17 => (50_000, 500, round - 10, 30, 0.001),
                18.. => (50_000, 500, 8, 300, 0.001),
            },
        };
        let (endings, table_sampler) = match family {
            Family::English if round >= Self::FIRST_WITH_RESULTS => (2.0, 24_000_000),
            Family::English => (0.3, 10 * games),
            _ => (0.3, 0),
        };
        Self {
            games,
            nodes,
            endings,
            table_sampler,
            window,
            samples: millions * 1_000_000,
            rate,
        }
    }
}
