//! `checkers replay`: checks every game of some files, as a stream.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::bail;
use indicatif::ProgressBar;

use super::shared::unless_failed;
use crate::game::Variant;
use crate::record::{FileError, GameResult, RawGame, Reader, archive};
use crate::text::{self, Escaped};
use crate::{console, disk};

/// Games pass between the threads in batches of about this much text.
const BATCH_BYTES: usize = 32 * 1024;

struct Replay<W> {
    out: W,
    /// Whether the lines go to a terminal, where the bar must make way for them.
    shares_screen: bool,
    bar: ProgressBar,
    presumed: Variant,
    games: usize,
    failed: usize,
}

pub fn run(paths: &[PathBuf], presumed: Variant) -> anyhow::Result<()> {
    let sizes = paths.iter().map(|path| {
        path.metadata()
            .ok()
            .filter(std::fs::Metadata::is_file)
            .map(|file| file.len())
    });
    let bar = console::progress_bar("Replaying", sizes.sum());
    let mut replay = Replay {
        out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
        shares_screen: io::stdout().is_terminal(),
        bar,
        presumed,
        games: 0,
        failed: 0,
    };
    let mut bad_files = 0;
    let written = paths.iter().try_for_each(|path| {
        if let Err(error) = replay.file(path)? {
            replay
                .bar
                .suspend(|| console::note(format_args!("error: {error}")));
            bad_files += 1;
        }
        Ok(())
    });
    replay.bar.finish_and_clear();
    unless_failed(
        written.and_then(|()| replay.out.flush()),
        replay.failed + bad_files > 0,
    )?;
    let summary = format!(
        "{}, {} failed",
        text::count(replay.games, "game"),
        replay.failed
    );
    match (replay.failed, bad_files) {
        (0, 0) => console::note(summary),
        (_, 0) => bail!(summary),
        _ => bail!(
            "{summary}; {} could not be read",
            text::count(bad_files, "file")
        ),
    }
    Ok(())
}

impl<W: Write> Replay<W> {
    /// The outer error is in writing, and ends the run; the inner one is the file's.
    fn file(&mut self, path: &Path) -> io::Result<Result<(), FileError>> {
        let (source, path): (Box<dyn Read + Send>, _) = if path.as_os_str() == "-" {
            (Box::new(io::stdin()), Path::new("stdin"))
        } else {
            match archive::open(path) {
                Ok(file) => (Box::new(file), path),
                Err(error) => return Ok(Err(error)),
            }
        };
        let games_before = self.games;
        let (batches, spent) = read_ahead(self.bar.wrap_read(source));
        for mut batch in batches {
            for game in &mut batch {
                match game {
                    Ok(game) => self.game(game, path)?,
                    Err(error) => {
                        return Ok(Err(FileError::Unreadable(
                            path.to_owned(),
                            io::Error::other(error.to_string()),
                        )));
                    }
                }
            }
            spent.send(batch).ok();
        }
        Ok(if self.games == games_before {
            Err(FileError::Empty(path.to_owned()))
        } else {
            Ok(())
        })
    }

    fn game(&mut self, game: &mut RawGame, path: &Path) -> io::Result<()> {
        self.games += 1;
        let line = match game.resolve(archive::presume(path, self.presumed)) {
            Ok(mut record) => {
                // The tags go back with the batch, to be freed where they were made.
                game.tags = std::mem::take(&mut record.tags);
                format!(
                    "{}\t{}\t{}",
                    record.ply(),
                    GameResult::spell(game.result()),
                    record.board().fen()
                )
            }
            Err(error) => {
                self.failed += 1;
                let message = Escaped(FileError::BadGame(path.to_owned(), error)).to_string();
                format!("error\t{}", message.replace('\t', " "))
            }
        };
        if self.shares_screen {
            self.bar.suspend(|| {
                writeln!(self.out, "{}\t{line}", game.number).and_then(|()| self.out.flush())
            })?;
        } else {
            writeln!(self.out, "{}\t{line}", game.number)?;
        }
        if !game.warnings.is_empty() {
            let warnings = game
                .warnings
                .iter()
                .map(|warning| format!("{}, {warning}", disk::shown(path)));
            self.bar.suspend(|| console::warn(warnings));
        }
        Ok(())
    }
}

type Batch = Vec<io::Result<RawGame>>;

/// Reads on another thread, a little ahead of the playing, which takes about as long. Batches are
/// sent back to be freed, or the two threads would contend for the allocator's lock.
fn read_ahead(source: impl Read + Send + 'static) -> (Receiver<Batch>, Sender<Batch>) {
    let (sender, batches) = mpsc::sync_channel(2);
    let (spent, returned) = mpsc::channel();
    thread::spawn(move || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for game in Reader::new(source) {
            bytes += game.as_ref().map_or(BATCH_BYTES, |game| game.bytes);
            batch.push(game);
            if bytes >= BATCH_BYTES {
                sender.send(std::mem::take(&mut batch)).ok()?;
                returned.try_iter().for_each(drop);
                bytes = 0;
            }
        }
        sender.send(batch).ok()
    });
    (batches, spent)
}
