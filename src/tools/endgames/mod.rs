//! `checkers endgames`: builds, counts, checks and asks the tables.

mod results;
mod room;

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::bail;
use indicatif::{HumanBytes, ProgressBar};

use super::shared::unless_failed;
use crate::cli::{EndgamesTask, UsageError};
use crate::disk::shown;
use crate::engine::Searchable;
use crate::engine::endgames::{
    AUTOMATIC_PIECES, MAX_PIECES, Material, TableError, Tables, Totals, file_len, finish_writing,
    memory_to_solve,
};
use crate::game::{Rules, Variant};
use crate::history::{History, with_draughts};
use crate::text::{self, InputLine, LINE_LIMIT, LineReader};
use crate::{console, signals};

pub fn run(task: &EndgamesTask, folder: &Path, rules: Rules) -> anyhow::Result<()> {
    if let EndgamesTask::Build { pieces }
    | EndgamesTask::Stats {
        pieces: Some(pieces),
    }
    | EndgamesTask::Verify {
        pieces: Some(pieces),
    } = *task
        && rules.is_described()
        && pieces > rules.most_table_pieces()
    {
        bail!(UsageError(format!(
            "{} rules have tables of up to {} pieces",
            rules.name(),
            rules.most_table_pieces()
        )));
    }
    signals::before_ending(finish_writing)?;
    let mut tables = Tables::new(rules, folder);
    let done = match *task {
        EndgamesTask::Build { pieces } => build(&mut tables, pieces, folder),
        EndgamesTask::Stats { pieces } => {
            available(&tables, pieces).and_then(|materials| stats(&mut tables, &materials))
        }
        EndgamesTask::Verify { pieces } => verify(&mut tables, pieces),
        EndgamesTask::Probe => probe(&tables),
    };
    console::warn(tables.take_warnings());
    done
}

fn build(tables: &mut Tables, pieces: u8, folder: &Path) -> anyhow::Result<()> {
    let slices = results::slices(tables, pieces)?;
    let pieces = pieces.min(MAX_PIECES);
    let rules = tables.rules();
    let leaders = Material::leaders(pieces);
    let unbuilt = leaders
        .iter()
        .copied()
        .filter(|&leader| !tables.is_on_disk(leader));
    let all: u64 = leaders.iter().map(|&leader| file_len(leader, rules)).sum();
    let missing: u64 = unbuilt.clone().map(|leader| file_len(leader, rules)).sum();
    let mut needs = room::Needs {
        disk: missing,
        memory: unbuilt
            .map(|leader| memory_to_solve(leader, rules))
            .max()
            .unwrap_or(0),
    };
    let mut out = io::stdout();
    let rules = rules.name();
    let place = shown(folder);
    writeln!(
        out,
        "Up to {pieces} pieces under {rules} rules need {} of disk in {place}; {} is still to build.",
        HumanBytes(all),
        HumanBytes(missing)
    )?;
    if pieces > AUTOMATIC_PIECES && missing > 0 {
        writeln!(
            out,
            "Building them takes about {} of memory.",
            HumanBytes(needs.memory)
        )?;
    }
    if let Some(cost) = results::Cost::of(tables, &slices) {
        writeln!(out, "{cost}")?;
        needs.disk += cost.disk + cost.temporary_disk;
        needs.memory = needs.memory.max(cost.memory);
    }
    needs.check(folder)?;

    let started = Instant::now();
    let bar = console::progress_bar("Building", Some(missing));
    for &leader in &leaders {
        bar.set_message(leader.to_string());
        tables.build(leader, &|entries| bar.inc(entries))?;
        tables.release();
        warn_above(&bar, tables);
        if !tables.is_on_disk(leader) {
            bail!("cannot write the tables in {place}");
        }
    }
    bar.finish_and_clear();
    if !slices.is_empty() {
        results::build(tables, &slices)?;
    }
    Ok(writeln!(
        out,
        "{} ready after {:.1} s.",
        text::count(leaders.len() + slices.len(), "table"),
        started.elapsed().as_secs_f64()
    )?)
}

fn warn_above(bar: &ProgressBar, tables: &Tables) {
    bar.suspend(|| console::warn(tables.take_warnings()));
}

/// The material balances asked for, or else those of every size that is whole on disk.
fn available(tables: &Tables, pieces: Option<u8>) -> anyhow::Result<Vec<Material>> {
    let is_whole = |pieces| {
        Material::up_to(pieces)
            .into_iter()
            .all(|material| material.pieces() <= AUTOMATIC_PIECES || tables.is_on_disk(material))
    };
    let pieces = pieces.unwrap_or_else(|| {
        (AUTOMATIC_PIECES..=tables.most_pieces())
            .rfind(|&pieces| is_whole(pieces))
            .unwrap_or(AUTOMATIC_PIECES)
    });
    if !is_whole(pieces) {
        return Err(not_built(tables, pieces));
    }
    Ok(Material::up_to(pieces))
}

fn not_built(tables: &Tables, pieces: u8) -> anyhow::Error {
    anyhow::anyhow!(
        "those tables are not all built: run `checkers endgames build --pieces {pieces} --rules {}`",
        tables.rules().name()
    )
}

fn stats(tables: &mut Tables, materials: &[Material]) -> anyhow::Result<()> {
    let mut balances = BTreeMap::<_, Totals>::new();
    for &material in materials {
        let balance = (
            material.pieces(),
            material.enemy.pieces(),
            material.own.pieces(),
        );
        let _spinner = spinner_for(tables, material);
        tables.count(material, balances.entry(balance).or_default())?;
        tables.release();
    }
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{:<8}{:>12}{:>12}{:>12}{:>13}",
        "balance", "wins", "losses", "draws", "longest win"
    )?;
    for (
        (_, enemy, own),
        Totals {
            wins,
            losses,
            draws,
            longest_win,
        },
    ) in balances
    {
        writeln!(
            out,
            "{own} v {enemy}   {wins:>12}{losses:>12}{draws:>12}{longest_win:>13}"
        )?;
    }
    Ok(())
}

/// The tables asked for, or else those of every size that is whole on disk.
fn verify(tables: &mut Tables, pieces: Option<u8>) -> anyhow::Result<()> {
    let mut slices = Vec::new();
    let most = pieces.unwrap_or_else(|| tables.most_result_pieces());
    for size in MAX_PIECES + 1..=most {
        let up_to_size = results::slices(tables, size)?;
        if results::are_on_disk(tables, &up_to_size) {
            slices = up_to_size;
        } else if pieces.is_some() {
            return Err(not_built(tables, most));
        }
    }
    let with_distances = if slices.is_empty() {
        pieces
    } else {
        Some(MAX_PIECES)
    };
    verify_distances(tables, &available(tables, with_distances)?)?;
    if !slices.is_empty() {
        results::verify(tables, &slices)?;
    }
    Ok(())
}

fn verify_distances(tables: &mut Tables, materials: &[Material]) -> anyhow::Result<()> {
    let bar = console::progress_bar(
        "Verifying",
        Some(
            materials
                .iter()
                .map(|&material| file_len(material, tables.rules()))
                .sum(),
        ),
    );
    let mut boards = 0;
    for &material in materials {
        boards += tables.verify(material)?;
        bar.inc(file_len(material, tables.rules()));
        tables.release();
        warn_above(&bar, tables);
    }
    bar.finish_and_clear();
    Ok(writeln!(
        io::stdout(),
        "All {boards} entries agree with their successors."
    )?)
}

/// Every line gets one line back, so that the two can be pasted side by side.
fn probe(tables: &Tables) -> anyhow::Result<()> {
    let mut bad_lines = 0;
    unless_failed(answer_lines(tables, &mut bad_lines), bad_lines > 0)?;
    if bad_lines > 0 {
        bail!("{} could not be read", text::count(bad_lines, "line"));
    }
    Ok(())
}

fn answer_lines(tables: &Tables, bad_lines: &mut usize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut reader = LineReader::new(io::stdin().lock(), LINE_LIMIT);
    while let Some(line) = reader.next_by(|read| out.flush().and_then(|()| read()))? {
        let board = match line {
            InputLine::Text(text) if text.trim_ascii().is_empty() => continue,
            InputLine::Text(text) => History::set_up(
                Variant::checkers(tables.rules()),
                &String::from_utf8_lossy(text),
            )
            .map_err(anyhow::Error::from),
            InputLine::TooLong => Err(anyhow::anyhow!("too long (limit {LINE_LIMIT} bytes)")),
        };
        match board {
            Ok((history, _)) => {
                let answer = with_draughts!(&history, boards => boards.last().map(|board| answer(tables, board)));
                writeln!(
                    out,
                    "{}",
                    answer
                        .transpose()
                        .map_err(io::Error::other)?
                        .unwrap_or_default()
                )?;
            }
            Err(error) => {
                *bad_lines += 1;
                writeln!(out, "error")?;
                console::note(format_args!("error: line {}: {error:#}", reader.number()));
            }
        }
    }
    out.flush()
}

fn answer(tables: &Tables, board: &impl Searchable) -> Result<String, TableError> {
    let _spinner = spinner_for(tables, Material::of(&board.pieces()));
    let verdict = tables
        .probe_rebuilding(board)?
        .map(|verdict| verdict.to_string());
    let known = verdict.or_else(|| Some(board.prospect(tables)?.to_string()));
    Ok(known.unwrap_or_else(|| "unknown".to_owned()))
}

/// Shows that a small table is being built on first need.
fn spinner_for(tables: &Tables, material: Material) -> Option<ProgressBar> {
    let has_both_sides = material.own.pieces() > 0 && material.enemy.pieces() > 0;
    let is_due =
        has_both_sides && material.pieces() <= AUTOMATIC_PIECES && !tables.is_on_disk(material);
    is_due.then(|| console::spinner(console::BUILDING_TABLES))
}
