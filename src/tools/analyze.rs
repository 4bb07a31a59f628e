//! `checkers analyze`: each depth's score and line, then the best move.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};

use super::shared::{history_from, load_one};
use crate::app::{Driver, Settings};
use crate::cli::{AnalyzeArgs, Common};
use crate::console;
use crate::engine::endgames::{Patience, Verdict};
use crate::engine::{Engine, Limits, Report, Request, Searchable};
use crate::game::Notation;
use crate::history::{History, with_draughts};
use crate::store::DataFolder;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
pub fn run(args: &AnalyzeArgs, common: &Common) -> anyhow::Result<()> {
    let history = history(args, common)?;
    let notation = common.notation_for(history.board().variant());
    with_draughts!(&history, boards => Some(analyze(boards, args, notation)))
        .context("analyze is for checkers only; in chess, type it after checkers study")?
}

fn analyze<B: Searchable>(
    boards: &[B],
    args: &AnalyzeArgs,
    notation: Notation,
) -> anyhow::Result<()> {
    let resources = args.engine.resources();
    let board = boards[boards.len() - 1];
    let count = args.lines.map_or(1, usize::from);
    let mut out = io::stdout();
    let stop = AtomicBool::new(false);
    let patience = args
        .time
        .map_or(Patience::Unlimited, |time| Patience::Brief(time / 2));
    let tables = resources.endgames.as_ref().and_then(|folder| {
        let bar = console::TablesBar::new(false);
        folder.on_wait(move |percent| bar.show(percent));
        folder.for_search(&board, patience, &stop)
    });

    let limits = args.depth.map_or(
        Limits::time(
            args.time.unwrap_or(DEFAULT_TIME) / count.min(board.moves().len()).max(1) as u32,
        ),
        Limits::depth,
    );
    let mut depths = Vec::new();
    let request = Request {
        endgames: tables,
        stop: &stop,
        ..Request::new(boards, limits)
    };
    let mut on_depth = |report: &Report<B::Move>| {
        if args.json {
            depths.push(to_json(&board, report, notation));
        } else if writeln!(out, "{}", describe(&board, report, notation)).is_err() {
            stop.store(true, Relaxed);
        }
    };
    let reports = Engine::new(&resources).search_lines(request, count, &mut on_depth);
    let report = reports.first();
    console::warn(resources.take_warnings());

    let best = report
        .as_ref()
        .map(|report| board.spell(board.general(report.best), notation));
    if args.json {
        let mut whole = report
            .as_ref()
            .map_or_else(|| json!({"depth": null, "score": null, "proven": null, "nodes": null, "time_ms": null, "line": null}), |report| to_json(&board, report, notation));
        for (key, value) in [
            ("fen", json!(board.fen())),
            ("best", json!(best)),
            ("outcome", json!(outcome(&board))),
            ("depths", json!(depths)),
            (
                "lines",
                reports
                    .iter()
                    .map(|report| to_json(&board, report, notation))
                    .collect(),
            ),
        ] {
            whole[key] = value;
        }
        writeln!(out, "{whole}")?;
    } else if let Some(best) = best {
        for (rank, report) in (1..).zip(&reports).filter(|_| args.lines.is_some()) {
            writeln!(out, "{rank}. {}", describe(&board, report, notation))?;
        }
        writeln!(out, "Best move: {best}")?;
    } else {
        writeln!(out, "Game over: {}", outcome(&board).unwrap_or_default())?;
    }
    Ok(())
}

/// The game so far.
fn history(args: &AnalyzeArgs, common: &Common) -> anyhow::Result<History> {
    let Some(path) = &args.load else {
        return Ok(history_from(args.fen.as_deref(), common.tool_variant())?);
    };
    let mut driver = Driver::new(Settings::unsaved(
        common.tool_variant(),
        args.engine.resources(),
        DataFolder(None),
    ));
    load_one(&mut driver, path, args.number, common.read_options())?;
    console::warn(driver.notices());
    Ok(driver.snapshot().table.game().history().clone())
}

fn outcome(board: &impl Searchable) -> Option<String> {
    board
        .outcome()
        .map(|outcome| outcome.describe(board.variant()))
}

/// A report of depth zero is straight from the tables, where a draw is proven too.
fn proof<M>(report: &Report<M>) -> Option<String> {
    match report.score.prospect() {
        Some(_) => Some(report.score.to_string()),
        None => (report.depth == 0 && report.score.unsure_prospect().is_none())
            .then(|| Verdict::Draw.to_string()),
    }
}

fn line<B: Searchable>(board: &B, report: &Report<B::Move>, notation: Notation) -> Vec<String> {
    let mut board = *board;
    let step = |&next| {
        let spelt = board.spell(board.general(next), notation);
        board = board.after(next);
        spelt
    };
    report.line.iter().map(step).collect()
}

fn describe<B: Searchable>(board: &B, report: &Report<B::Move>, notation: Notation) -> String {
    let score = proof(report).unwrap_or_else(|| report.score.to_string());
    let line = line(board, report, notation).join(if notation == Notation::Numeric {
        " "
    } else {
        ", "
    });
    match report.depth {
        0 => format!("tables  score {score}  line {line}"),
        depth => format!(
            "depth {depth:>2}  score {score:>6}  nodes {:>9}  time {:>5} ms  line {line}",
            report.nodes,
            report.elapsed.as_millis()
        ),
    }
}

fn to_json<B: Searchable>(board: &B, report: &Report<B::Move>, notation: Notation) -> Value {
    json!({
        "depth": report.depth,
        "score": report.score.in_men_rounded(),
        "proven": proof(report),
        "nodes": report.nodes,
        "time_ms": report.elapsed.as_millis() as u64,
        "line": line(board, report, notation),
    })
}
