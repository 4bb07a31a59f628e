//! The result tables against the tables of distances, which another solver makes.

use std::path::Path;

use fastrand::Rng;

use super::super::audit::random_board;
use super::super::index::Half;
use super::super::material::{Force, Material};
use super::super::{PageCache, Prospect, Tables};
use super::placement::SlotLayout;
use super::placement_set::PlacementSets;
use super::slice::{MOST_A_SIDE, Slice};
use super::store::Results;
use crate::checkers::CheckersBoard;
use crate::game::{Rules, Spelling as _};

fn built(slices: &[Slice], folder: &Path) -> Results {
    let results = Results::new(Rules::Standard, folder, &PageCache::new(1)).unwrap();
    results
        .build(slices, &|warning| panic!("{warning}"), &|_, _| ())
        .unwrap();
    results
}

fn slice(attacker: [u8; 2], defender: [u8; 2]) -> Slice {
    let [attacker, defender] = [attacker, defender].map(|[men, kings]| Force { men, kings });
    Slice { attacker, defender }
}

#[test]
fn every_placement_has_a_slot_of_its_own() {
    let placement_sets = PlacementSets::default();
    let counts = [0, 1, 2, 3, 4].map(|men| {
        let placement_set = placement_sets.of(Force {
            men,
            kings: 4 - men,
        });
        placement_set.placements.iter().flatten().count()
    });
    // The men choose among 28 cells, and the kings among those left of 32.
    assert_eq!(counts, [35_960, 28 * 4495, 378 * 435, 3276 * 29, 20_475]);
}

#[test]
fn a_step_never_leads_to_an_earlier_chunk() {
    let placement_sets = PlacementSets::default();
    for force in Force::up_to(MOST_A_SIDE) {
        let layout = SlotLayout::of(force);
        let chunk = |placement| layout.slot(placement) / layout.chunk_slots;
        for &placement in placement_sets
            .of(force)
            .placements
            .iter()
            .flatten()
            .step_by(7)
        {
            for next in placement.steps().filter(|next| next.force() == force) {
                assert!(chunk(next) >= chunk(placement), "{placement:?}");
            }
        }
    }
}

#[test]
fn every_result_of_up_to_four_pieces_is_that_of_the_distances() {
    let folder = tempfile::tempdir().unwrap();
    let results = built(&Slice::up_to(4), folder.path());
    let tables = Tables::new(Rules::Standard, folder.path());
    let mut counts = [0; 3];
    for material in Material::up_to(4) {
        let half = Half::of(material, Rules::Standard);
        for men in half.blocks() {
            half.for_each_board(men, |board: CheckersBoard| {
                if !board.must_jump() {
                    let expected = tables.probe(&board).unwrap().prospect();
                    let found = results.look_up(&board).unwrap();
                    assert_eq!(found, Some(expected), "{}", board.fen());
                    counts[expected as usize] += 1;
                }
            });
        }
    }
    assert!(counts.iter().all(|&count| count > 100_000), "{counts:?}");
}

/// Three pieces fill several chunks and several stretches, which fewer do not.
#[test]
fn results_of_five_pieces_are_the_best_of_their_moves() {
    let folder = tempfile::tempdir().unwrap();
    let mut five = Slice::up_to(5);
    five.retain(|slice| slice.material().pieces() == 5);
    built(&five, folder.path());
    let tables = Tables::new(Rules::Standard, folder.path());
    for material in five.iter().map(|slice| slice.material()) {
        assert_eq!(tables.verify_sample(material, 1000), None, "{material}");
    }
}

#[test]
fn a_slice_without_its_twin_gives_only_its_wins() {
    let folder = tempfile::tempdir().unwrap();
    let three_kings = slice([0, 3], [0, 2]);
    let results = built(&[three_kings], folder.path());
    let mut found: Vec<_> = (0..2000)
        .map(|seed| {
            random_board::<CheckersBoard>(
                three_kings.material(),
                Rules::Standard,
                &mut Rng::with_seed(seed),
            )
        })
        .filter(|board| !board.must_jump())
        .map(|board| results.look_up(&board).unwrap())
        .collect();
    found.sort();
    found.dedup();
    assert_eq!(found, [None, Some(Prospect::Win)]);
}

#[test]
fn version_one_is_still_what_is_written() {
    let folder = tempfile::tempdir().unwrap();
    built(
        &[slice([0, 3], [0, 2]), slice([0, 2], [0, 3])],
        folder.path(),
    );
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/results-v1");
    for name in ["standard-0m3k-0m2k.results", "standard-0m2k-0m3k.results"] {
        let [written, kept] =
            [folder.path(), &samples].map(|folder| std::fs::read(folder.join(name)).unwrap());
        assert!(written == kept, "{name}");
    }
}
