//! The traditional names. Each belongs to a board, since openings transpose.

use std::sync::LazyLock;

use super::key_of;
use crate::history::History;
use crate::sort::StableSort;

/// No named board lies further into a game.
const LONGEST: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub name: &'static str,
    /// The usual way to its board.
    pub line: &'static str,
}

pub(super) const NAMES: [(&str, &str); 59] = [
    ("Edinburgh", "9-13"),
    ("Double Corner", "9-14"),
    ("Denny", "10-14"),
    ("Kelso", "10-15"),
    ("Kelso Cross", "10-15 23-18"),
    ("Old Faithful", "11-15"),
    ("Bristol", "11-16"),
    ("Bristol Cross", "11-16 23-18"),
    ("Paisley", "11-16 24-19"),
    ("Dundee", "12-16"),
    ("Switcher", "11-15 21-17"),
    ("Single Corner", "11-15 22-18"),
    ("Cross", "11-15 23-18"),
    ("Second Double Corner", "11-15 24-19"),
    ("Ayrshire Lassie", "11-15 24-20"),
    ("Dyke", "11-15 22-17 15-19"),
    ("Boston", "11-15 22-17 9-13 17-14"),
    ("Will o' the Wisp", "11-15 23-19 9-13"),
    ("Defiance", "11-15 23-19 9-14 27-23"),
    ("Fife", "11-15 23-19 9-14 22-17 5-9"),
    ("Souter", "11-15 23-19 9-14 22-17 6-9"),
    ("Whilter", "11-15 23-19 9-14 22-17 7-11"),
    ("Nailor", "11-15 23-19 8-11 26-23"),
    ("Old Fourteenth", "11-15 23-19 8-11 22-17 4-8"),
    ("Alma", "11-15 23-19 8-11 22-17 3-8"),
    ("Glasgow", "11-15 23-19 8-11 22-17 11-16"),
    ("Centre", "11-15 23-19 8-11 22-17 15-18"),
    ("Laird and Lady", "11-15 23-19 8-11 22-17 9-13"),
    (
        "Laird and Lady Refused",
        "11-15 23-19 8-11 22-17 9-13 25-22",
    ),
    (
        "Black Doctor",
        "11-15 23-19 8-11 22-17 9-13 17-14 10x17 19x10 7x14",
    ),
    ("Waterloo", "11-15 23-18 8-11 18-14"),
    ("Slip Cross", "11-15 23-18 8-11 27-23 11-16"),
    ("Maid of the Mill", "11-15 22-17 8-11 17-13 15-18"),
    ("Douglas", "11-15 22-17 8-11 17-13 4-8 25-22"),
    ("Bristol", "11-16 24-20 16-19"),
    ("Dreaded Edinburgh", "9-13 22-18 6-9"),
    ("Inferno", "9-13 22-18 10-14"),
    ("Edinburgh Single", "9-13 22-18 11-15"),
    ("Wilderness I", "9-13 22-18 11-16"),
    ("Wilderness II", "9-13 23-18 11-16"),
    ("Twilight Zone", "9-13 24-20 11-16"),
    ("Double Cross", "9-14 23-18 14x23"),
    ("Black Hole", "10-14 22-17 9-13"),
    ("Gemini I", "10-14 22-17 11-16"),
    ("Gemini II", "10-15 23-19 11-16"),
    ("Fraser's Inferno", "10-14 22-18 7-10"),
    ("White Doctor", "10-14 22-18 12-16"),
    ("Diabolical Denny", "10-14 23-19 7-10"),
    ("Octopus", "10-15 21-17 7-10"),
    ("Octopus", "11-16 21-17 7-11"),
    ("Tyne", "10-15 21-17 9-13"),
    ("Skull-Cracker", "10-15 22-17 15-19"),
    ("Black Widow", "11-16 23-19 16x23"),
    ("Skunk", "12-16 24-20 10-15"),
    ("Dundee Barred", "9-13 24-20 12-16"),
    ("Rattlesnake", "9-14 23-19 10-15"),
    ("Nutcracker", "10-15 22-17 9-14"),
    ("Shark", "11-16 21-17 10-14"),
    ("Cheetah", "11-16 22-18 10-15"),
];

static BY_KEY: LazyLock<Vec<(u64, Opening)>> = LazyLock::new(|| {
    let mut openings: Vec<_> = NAMES
        .into_iter()
        .filter_map(|(name, line)| Some((key_of(line)?, Opening { name, line })))
        .collect();
    openings.stable_sort_by_key(|&(key, _)| key);
    openings
});

pub(super) fn of_board(key: u64) -> Option<Opening> {
    BY_KEY
        .binary_search_by_key(&key, |&(key, _)| key)
        .ok()
        .map(|at| BY_KEY[at].1)
}

/// The named boards of a history in their order, each after its ply. The last one names the game.
pub fn reached(history: &History) -> impl DoubleEndedIterator<Item = (usize, Opening)> {
    (0..=history.ply().min(LONGEST)).filter_map(|ply| Some((ply, of_board(history.key_at(ply))?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_is_legal_and_ends_on_its_own_name() {
        for (name, line) in NAMES {
            let (history, moves) = crate::openings::play(line).unwrap();
            assert_eq!(
                reached(&history).next_back(),
                Some((moves.len(), Opening { name, line }))
            );
        }
    }
}
