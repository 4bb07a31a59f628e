use std::fs;
use std::iter::successors;
use std::path::Path;

use fastrand::Rng;

use super::Trainer;
use super::model::Model;
use super::oracle::Oracle;
use super::plan::Plan;
use super::round::Round;
use super::samples::Storable;
use super::scale::HIDDEN_WIN;
use crate::checkers::CheckersBoard;
use crate::engine::endgames::{Prospect, Tables};
use crate::engine::network::{Evaluable, Evaluator, Family, Network};
use crate::game::Rules;

/// Boards of one phase, and more of them than fill a whole number of blocks.
fn openings(rng: &mut Rng) -> Vec<(CheckersBoard, f32)> {
    let mut opening = || {
        let step = |board: CheckersBoard, _| board.after(rng.choice(board.moves()).unwrap());
        let board = (0..3).fold(CheckersBoard::start(Rules::Standard), step);
        (board, rng.f32() - 0.5)
    };
    (0..21).map(|_| opening()).collect()
}

#[test]
fn the_gradient_agrees_with_small_nudges_of_the_weights() {
    let mut rng = Rng::with_seed(1);
    let mut model = Model::random(Family::English, &mut rng);
    let boards = openings(&mut rng);
    let phase = Family::English.phase(boards[0].0.piece_counts());
    let mut gradient = Model::zeroed(model.family);
    let mut spare = Model::zeroed(model.family);
    model.learn(phase, &boards, &mut gradient);
    let mut cross_entropy = |model: &Model| -> f64 {
        let of_board = |&(board, target): &(CheckersBoard, f32)| {
            // The squared error from a target of -1 gives the estimate away.
            let estimate = f64::from(model.learn(phase, &[(board, -1.0)], &mut spare)).sqrt() - 1.0;
            estimate.atanh().cosh().ln() - f64::from(target) * estimate.atanh()
        };
        boards.iter().map(of_board).sum()
    };
    let steep = |&place: &usize| gradient.numbers()[place].abs() > 0.02;
    let places: Vec<_> = (0..gradient.numbers().len()).filter(steep).collect();
    let mut miss = 0.0;
    let mut size = 0.0;
    for &place in places.iter().step_by(places.len() / 60) {
        let weight = model.numbers()[place];
        let [above, below] = [0.002, -0.002].map(|nudge| {
            model.numbers_mut()[place] = weight + nudge;
            cross_entropy(&model)
        });
        model.numbers_mut()[place] = weight;
        let slope = f64::from(gradient.numbers()[place]);
        miss += ((above - below) / 0.004 - slope).abs();
        size += slope.abs();
    }
    assert!(miss < 0.03 * size, "{miss} of {size}");
}

#[test]
fn the_rounded_weights_give_the_models_estimates() {
    let mut rng = Rng::with_seed(2);
    let mut model = Model::random(Family::English, &mut rng);
    // The heads start alike, which would hide a mix-up among them.
    for weight in model.numbers_mut() {
        *weight += 0.1 * (rng.f32() - 0.5);
    }
    let bytes = bytemuck::cast_slice(model.quantised().leak());
    let mut evaluator = Evaluator::new(Network::of_bytes(model.family, bytes));
    let mut spare = Model::zeroed(model.family);
    let mut step = |board: &CheckersBoard| Some(board.after(rng.choice(board.moves())?));
    let mut game = || -> Vec<_> {
        successors(Some(CheckersBoard::start(Rules::Standard)), &mut step).collect()
    };
    let boards = (0..10).flat_map(|_| game());
    for board in boards.filter(|board| !board.moves().is_empty()) {
        let rounded = evaluator.evaluate(&board, board.turn()).expectation() as f32;
        let phase = model.family.phase(board.piece_counts());
        assert!(model.learn(phase, &[(board, rounded)], &mut spare).sqrt() < 0.03);
    }
}

#[test]
fn table_sampler_from_the_games_endings_give_each_board_its_true_result() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Standard, folder.path());
    let network = Network::embedded(Family::English);
    let round = Round {
        number: 0,
        plan: &Plan {
            games: 250,
            nodes: 20,
            table_sampler: 1,
            ..Plan::of(Family::English, 0)
        },
        rule_sets: &[Rules::Standard],
        learner: network,
        guide: network,
        tables: Some(&tables),
    };
    let mut seen = [0; 3];
    for sample in round.table_sampler::<CheckersBoard>(&round.games::<CheckersBoard>()) {
        let board = CheckersBoard::of_sets(sample.sets, Rules::Standard);
        let prospect = tables.prospect(&board).unwrap();
        let sign = i32::from(sample.target >= HIDDEN_WIN) - i32::from(sample.target <= -HIDDEN_WIN);
        assert_eq!((sign, board.must_jump()), (prospect.sign(), false));
        seen[prospect as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn results_without_distances_get_targets_apart_from_each_other_and_in_the_guides_order() {
    let folder = tempfile::tempdir().unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/results-v1");
    for file in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let tables = Tables::new(Rules::Standard, folder.path());
    let guide = || Evaluator::new(Network::embedded(Family::English));
    let mut oracle = Oracle {
        tables: &tables,
        guide: guide(),
    };
    let mut guide = guide();
    let mut rng = Rng::with_seed(3);
    let mut judged = [vec![], vec![], vec![]];
    for own_kings in [2, 3].repeat(10_000) {
        let mut cells: Vec<u64> = (0..32).map(|cell| 1 << cell).collect();
        rng.shuffle(&mut cells);
        let [own, enemy] = [&cells[..own_kings], &cells[own_kings..5]].map(|set| set.iter().sum());
        let board = CheckersBoard::of_sets([own, enemy, own | enemy], Rules::Standard);
        if !board.must_jump() {
            assert_eq!(tables.probe(&board), None);
            let (prospect, target) = oracle.judge(&board).unwrap();
            assert_eq!(Some(prospect), tables.prospect(&board));
            judged[prospect as usize].push((guide.evaluate(&board, board.turn()), target));
        }
    }
    for (prospect, band) in [
        (Prospect::Loss, -1.0..=-HIDDEN_WIN),
        (Prospect::Draw, -0.5 * HIDDEN_WIN..=0.5 * HIDDEN_WIN),
        (Prospect::Win, HIDDEN_WIN..=1.0),
    ] {
        let judged = &mut judged[prospect as usize];
        judged.sort_by_key(|&(estimate, _)| estimate);
        let mut targets: Vec<_> = judged.iter().map(|&(_, target)| target).collect();
        assert!(targets.iter().all(|target| band.contains(target)));
        assert!(targets.is_sorted(), "{prospect:?}");
        targets.dedup();
        assert!(targets.len() > 20, "{prospect:?}");
    }
}

#[test]
fn a_run_that_is_resumed_after_its_guide_is_made_ends_with_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let plan = Plan {
        games: 250,
        nodes: 5,
        endings: 0.0,
        table_sampler: 0,
        window: 1,
        samples: 20_000,
        rate: 0.1,
    };
    let last = Plan::FIRST_WITH_RESULTS;
    let trainer = || Trainer::new(folder.path(), Rules::Standard, None).unwrap();
    let run = || {
        let mut trainer = trainer();
        let fitted = [last - 1, last].map(|round| {
            let summary = trainer.round_on::<CheckersBoard>(round, &plan).unwrap();
            summary.is_some()
        });
        assert!(trainer.guide.is_some());
        (fitted, trainer.weights())
    };
    let (fitted, weights) = run();
    assert!(fitted == [true, true] && weights != trainer().weights());
    for kind in ["model", "samples"] {
        fs::remove_file(trainer().path(last, kind)).unwrap();
    }
    assert!(run() == ([false, true], weights));
}
