//! What several subcommands do with their flags.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;

use crate::app::{Change, Driver, Setting, Start};
use crate::cli::UsageError;
use crate::game::{Notation, Rules, Variant};
use crate::history::{History, SetupError};
use crate::play::{Command, Event, Task};
use crate::players::Program;
use crate::record::{FileError, GameFile, ReadOptions, archive};
use crate::render::answers;
use crate::store::{DataFolder, keep_copy};
use crate::{console, disk};

/// The start that a `--fen` flag gives.
pub fn history_from(fen: Option<&str>, variant: Variant) -> Result<History, UsageError> {
    let Some(fen) = fen else {
        return Ok(History::start(variant));
    };
    let (history, warnings) = History::set_up(variant, fen).map_err(|error| {
        let is_for_chess = matches!(error, SetupError::Checkers(_)) && fen.contains('/');
        UsageError(if is_for_chess {
            "that FEN is for chess: add --game chess".to_owned()
        } else if variant.playable().rules.is_file_default() && is_on_ten_by_ten(fen) {
            format!("{error} (it fits --rules international)")
        } else {
            error.to_string()
        })
    })?;
    console::warn(warnings);
    Ok(history)
}

/// One square beyond 32 may be a slip of the finger.
fn is_on_ten_by_ten(fen: &str) -> bool {
    History::set_up(Variant::checkers(Rules::International), fen).is_ok_and(|(history, _)| {
        let board = history.board();
        let beyond =
            (33..=50).filter_map(|number| board.piece_at(board.geometry().numbered(number)?));
        beyond.count() > 1
    })
}

/// Loads the game that a `--number` flag chooses, or else lists the file's games and fails.
pub fn load_one(
    driver: &mut Driver,
    path: &Path,
    number: Option<usize>,
    options: ReadOptions,
) -> anyhow::Result<()> {
    load_or_list(driver, path, number, options, &mut io::stdout())
}

/// The same, with the list written elsewhere.
pub fn load_or_list(
    driver: &mut Driver,
    path: &Path,
    number: Option<usize>,
    options: ReadOptions,
    out: &mut dyn Write,
) -> anyhow::Result<()> {
    driver.prepare(Change::Start(Start::Load(path.to_owned(), number, options)))?;
    if driver.snapshot().has_events
        && let Some(listing) =
            std::iter::from_fn(|| driver.poll()).find(|event| matches!(event, Event::Answer(_)))
    {
        // It is a failure even if nobody reads the list.
        writeln!(
            out,
            "{}",
            answers::lines(&listing, Notation::Algebraic).join("\n")
        )
        .ok();
        bail!("the file holds several games: choose one with --number");
    }
    Ok(())
}

/// Refuses, before any work is done, an `--output` that would replace a file or cannot be made.
pub fn check_output(path: &Path, force: bool) -> anyhow::Result<()> {
    archive::check_writable(path)?;
    if path.exists() && !force {
        bail!("{} already exists; --force replaces it", disk::shown(path));
    }
    if disk::names_a_folder(path) || !disk::destination(path).parent().is_some_and(Path::is_dir) {
        bail!("Cannot write {}: No such folder", disk::shown(path));
    }
    Ok(())
}

/// A closed stdout ends the program quietly, but must not hide a failure that was already seen.
pub fn unless_failed(written: io::Result<()>, has_failed: bool) -> io::Result<()> {
    match written {
        Err(error) if has_failed && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Makes a program the engine for the driver's game. A misspelt command is an error at once.
pub fn hire(driver: &mut Driver, program: &Program) -> anyhow::Result<()> {
    driver.prepare(Change::Set(Setting::Engine(program.clone())))?;
    if driver
        .snapshot()
        .settings
        .programs
        .of(driver.snapshot().table.game().variant())
        .is_none()
    {
        bail!(UsageError(
            "Hub engines play only by standard rules".to_owned()
        ));
    }
    program
        .check(driver.snapshot().table.game().variant())
        .with_context(|| format!("the engine {program}"))
}

/// A file of games, or stdin for `-`. The bar follows its reading.
pub fn open_games(path: &Path, bar: &ProgressBar) -> Result<GameFile, FileError> {
    if path.as_os_str() == "-" {
        GameFile::of(Pipe(bar.wrap_read(io::stdin())), Path::new("stdin"))
    } else {
        GameFile::of(bar.wrap_read(archive::open_bytes(path)?), path)
    }
}

struct Pipe<R>(R);

impl<R: Read> Read for Pipe<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.read(into)
    }
}

impl<R> Seek for Pipe<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

/// A bar for the bytes of some files.
pub fn bar_for(label: &'static str, paths: &[PathBuf]) -> ProgressBar {
    let size = |path: &PathBuf| {
        path.metadata()
            .ok()
            .filter(std::fs::Metadata::is_file)
            .map(|file| file.len())
    };
    console::progress_bar(label, paths.iter().map(size).sum())
}

/// The command's answer.
pub fn obey(driver: &mut Driver, command: Command) -> anyhow::Result<Option<Event>> {
    driver.obey(command);
    let mut bar = ProgressBar::hidden();
    while let Some(event) = driver.settle() {
        match event {
            Event::Began(task @ Task::Review { plies }) => {
                bar = console::progress_bar(answers::label(task), Some(plies as u64));
            }
            Event::Progressed => bar.inc(1),
            Event::Building(percent) => bar.set_message(console::tables_message(percent)),
            Event::Notice(notice) => bar.suspend(|| console::warn([notice])),
            Event::Refused(refusal, _) => return Err(refusal.into()),
            answer => return Ok(Some(answer)),
        }
    }
    Ok(None)
}

/// Writes the texts of some games, and keeps a copy of a file of others that this replaces.
pub fn write_games(output: &Path, texts: &[String]) -> Result<(), FileError> {
    let unwritable = |error| FileError::Unwritable(output.to_owned(), error);
    console::warn(keep_copy(output, &DataFolder::of_user()).map_err(unwritable)?);
    disk::write(output, texts.join("\n").as_bytes()).map_err(unwritable)
}
