//! `checkers practice`: sets up a won ending, with the computer to defend it.

use std::ops::RangeInclusive;

use anyhow::{Context, bail};
use fastrand::Rng;

use super::shared::board_from;
use crate::app::{Coach, DataFolder, Driver, Settings};
use crate::checkers::{Bitboard, Board, Cell};
use crate::cli::{Common, Difficulty, Ending, PracticeArgs, UsageError};
use crate::console;
use crate::engine::endgames::{MAX_PIECES, Material, Tables, Verdict};
use crate::game::{Board as _, Side};
use crate::play::Seats;
use crate::text;
use crate::trail::Trail;

/// Tables of this many pieces take seconds, so they are built without asking.
const QUICK_PIECES: u8 = 5;
const MOST_TRIES: usize = 1_000_000;

/// The driver, and lines that say what the task is.
pub fn set_up(args: &PracticeArgs, common: &Common) -> anyhow::Result<(Driver, Vec<String>)> {
    common.require_checkers("practice")?;
    let (rules, resources) = (common.tool_rules(), args.engine.resources());
    let Some(tables) = resources.tables(rules) else {
        bail!(UsageError("practice needs the endgame tables".to_owned()))
    };
    let (title, board) = match args.ending.map(classic) {
        Some((title, fen)) => (title, board_from(Some(fen), rules)?),
        None => (
            "A won ending",
            random_win(
                &tables,
                args.difficulty,
                &mut args.seed.map_or_else(Rng::new, Rng::with_seed),
            )?,
        ),
    };
    let material = Material::of(&board);
    if material.pieces() <= QUICK_PIECES {
        tables.build(material, &|_| ())?;
    }
    let player = board.variant().colour(board.turn());
    let introduction = if let Some(Verdict::Win(plies)) = tables.probe(&board) {
        vec![format!(
            "{title}: you are {player}, and can win in {} against a perfect defence.",
            text::count(usize::from(plies).div_ceil(2), "move")
        )]
    } else {
        let remedy = if material.pieces() <= MAX_PIECES {
            "`checkers endgames build --pieces 6` has run"
        } else {
            "pieces come off"
        };
        vec![
            format!("{title}: you are {player}, and can win."),
            format!("Until {remedy}, the defence and the coach rely on search, not on proof."),
        ]
    };
    console::warn(tables.take_warnings());
    let settings = Settings {
        notation: common.notation,
        seats: Seats::against(!board.turn()),
        coach: Coach::Practice(Trail::Checkers(vec![board])),
        ..Settings::unsaved(board.variant(), resources, DataFolder::of_user())
    };
    Ok((Driver::new(settings), introduction))
}

const fn classic(ending: Ending) -> (&'static str, &'static str) {
    match ending {
        Ending::TwoKings => ("Two kings against one", "B:WK32:BK10,K11"),
        Ending::ThreeKings => ("Three kings against two", "B:WK1,K32:BK14,K15,K18"),
        Ending::First => ("First Position", "W:WK19,K23:B12,K28"),
        Ending::Second => ("Second Position", "W:W27,30,K32:B20,21,K25"),
        Ending::Fourth => ("Fourth Position", "B:W30,K31,K32:BK20,21,K22,K23"),
    }
}

const fn plies(difficulty: Difficulty) -> RangeInclusive<u16> {
    match difficulty {
        Difficulty::Easy => 5..=15,
        Difficulty::Medium => 17..=39,
        Difficulty::Hard => 41..=79,
    }
}

/// Two pieces a side, where the first side wins, but can go wrong on its very first move.
fn random_win(tables: &Tables, difficulty: Difficulty, rng: &mut Rng) -> anyhow::Result<Board> {
    let mut cells: Vec<_> = Cell::all().collect();
    let boards = std::iter::repeat_with(|| {
        rng.shuffle(&mut cells);
        let pieces = [0, 2].map(|start| cells[start..start + 2].iter().copied().collect());
        Board::new(pieces, Bitboard(rng.u32(..)), Side::First, tables.rules())
    });
    let is_fit = |board: &Board| {
        matches!(tables.probe(board), Some(Verdict::Win(length)) if plies(difficulty).contains(&length))
            && !board.must_jump()
            && tables
                .judge_moves(board)
                .is_some_and(|moves| moves.iter().any(|&(_, verdict)| verdict <= Verdict::Draw))
    };
    boards
        .take(MOST_TRIES)
        .find(is_fit)
        .context("no ending of that difficulty was found")
}
